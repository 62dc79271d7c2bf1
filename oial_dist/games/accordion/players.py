"""Who chooses the moves. A subclass of `Player` with a name and `choose` is all that a new one needs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from oial_dist.base.errors import InputError
from oial_dist.cards import Card, Deck
from oial_dist.cards.deal import preference
from oial_dist.games.accordion import open_search, search
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.choices import Turn
from oial_dist.games.kernels import KERNEL_SPEEDS, Codes, Kernels, Scores
from oial_dist.games.partial import Numbers
from oial_dist.games.steps import Move, Playthrough, Row

PLAYERS: dict[str, "Player"] = {}


@dataclass(frozen=True)
class Player(ABC):
    name: ClassVar[str]
    sees_undealt: ClassVar[bool] = False
    deals_first: ClassVar[bool] = False
    searches: ClassVar[bool] = False
    may_give_up: ClassVar[bool] = False  # Whether a deal that its kernel leaves undecided has no moves to show.
    is_symmetric: ClassVar[bool] = False  # Whether it would choose alike with the ranks, or the suits, renamed.
    has_partial_kernel: ClassVar[bool] = False
    version: ClassVar[int] = 1  # Changes with any move that it makes. It is part of the key of its series.
    growth: ClassVar[int] = 2  # The power of the deck's size that a game's time grows with.

    def __init_subclass__(cls, name: str) -> None:
        cls.name = name
        PLAYERS[name] = cls()

    def __str__(self) -> str:
        return self.name

    @abstractmethod
    def choose(self, rules: Rules, turn: Turn) -> Sequence[Move]:
        """One of `turn.moves`, and perhaps the moves that are to follow it."""

    def check(self, rules: Rules) -> None:
        for name, allowed in (("moves", ["pile", "under"]), ("cascade", ["leftmost"]), ("prefer", ["near"])):
            if (value := getattr(rules, name)) not in allowed:
                needs = f"{name}={' or '.join(allowed)}"
                raise InputError(f"rules.{name}={value}: player={self} makes its own choices and needs {needs}.")

    def speeds(self, rules: Rules) -> Mapping[str, float]:
        return {"scalar": 1e3, "reference": 500.0}

    def reference_score(self, rules: Rules, cards: Sequence[Card], seed: int, index: int) -> int:
        return rules.play(cards, seed, index).score

    def scalar_kernel(self, rules: Rules, decks: Codes, seed: int, first_index: int) -> Scores:
        return Kernels(rules).scalar(decks, seed, first_index)

    def endings(self, rules: Rules, decks: Codes, seed: int, first_index: int) -> list[Playthrough] | None:
        return None

    def partial_kernel(
        self, rules: Rules, tables: Codes, piles: Numbers, cards: Codes, dealt: int, stop: int, seed: int
    ) -> None:
        """Play more cards of many partial deals, which are laid out as in `scalar/partial.py`."""
        raise NotImplementedError


class Fixed(Player, name="fixed"):
    """Follows `cascade` and `prefer`."""

    is_symmetric = True
    has_partial_kernel = True

    def choose(self, rules: Rules, turn: Turn) -> Sequence[Move]:
        source = turn.moves[-1 if rules.cascade == "rightmost" else 0].source
        options = [move for move in turn.moves if move.source == source]
        if rules.prefer == "random" and len(options) > 1:
            toss = turn.last.dealt - 1 if rules.cascade == "none" else turn.moves_made
            order = preference(rules.deck, rules.reach, turn.seed, turn.game_index, toss)
            options.sort(key=lambda move: order.index(move.source - move.target))
        return [options[-1 if rules.prefer == "far" else 0]]

    def check(self, rules: Rules) -> None:
        """Every setting of the fields means something."""

    def speeds(self, rules: Rules) -> Mapping[str, float]:
        buries = rules.moves == "top_card" and rules.cascade != "none"
        can_slice = not buries or (rules.cascade == "leftmost" and rules.prefer != "random")
        return {engine: speed for engine, speed in KERNEL_SPEEDS.items() if can_slice or engine != "sliced"}

    def scalar_kernel(self, rules: Rules, decks: Codes, seed: int, first_index: int) -> Scores:
        from oial_dist.games.accordion.scalar.fixed import score_fixed

        return score_fixed(rules, decks, seed, first_index)

    def endings(self, rules: Rules, decks: Codes, seed: int, first_index: int) -> list[Playthrough]:
        from oial_dist.games.accordion.scalar.fixed import score_fixed

        scores = score_fixed(rules, decks, seed, first_index, sizes := decks.copy()).tolist()
        return [Playthrough(score, tuple(row[:score]), ()) for score, row in zip(scores, sizes.tolist(), strict=True)]

    def partial_kernel(
        self, rules: Rules, tables: Codes, piles: Numbers, cards: Codes, dealt: int, stop: int, seed: int
    ) -> None:
        from oial_dist.games.accordion.scalar.partial import lay_fixed

        lay_fixed(rules, tables, piles, cards, dealt, stop, seed)


class Greedy(Player, name="greedy"):
    """Leaves the fewest piles after each card."""

    searches = True
    is_symmetric = True
    has_partial_kernel = True

    def choose(self, rules: Rules, turn: Turn) -> Sequence[Move]:
        return search.best_line(rules, turn.last, len)

    def speeds(self, rules: Rules) -> Mapping[str, float]:
        return {"scalar": 1e5, "reference": 200.0}

    def scalar_kernel(self, rules: Rules, decks: Codes, seed: int, first_index: int) -> Scores:
        from oial_dist.games.accordion.scalar.search import score_searching

        return score_searching(rules, decks, foresight=decks.shape[1] if self.sees_undealt else 1)

    def partial_kernel(
        self, rules: Rules, tables: Codes, piles: Numbers, cards: Codes, dealt: int, stop: int, seed: int
    ) -> None:
        from oial_dist.games.accordion.scalar.partial import lay_greedily

        lay_greedily(rules, tables, piles, cards, dealt, stop)


class Expert(Player, name="expert"):
    """Counts the cards, never sees their order, and plays to win."""

    searches = True
    is_symmetric = True

    def choose(self, rules: Rules, turn: Turn) -> Sequence[Move]:
        from oial_dist.games.accordion.expert.lookahead import best_line

        return best_line(rules, turn.last, turn.last.cards_left(rules.deck))

    def speeds(self, rules: Rules) -> Mapping[str, float]:
        return {"scalar": 5e3, "reference": 10.0}

    def scalar_kernel(self, rules: Rules, decks: Codes, seed: int, first_index: int) -> Scores:
        from oial_dist.games.accordion.scalar.expert import score_expert

        return score_expert(rules, decks)


class Hindsight(Greedy, name="hindsight"):
    """Knows the whole deck, and ends with the fewest piles that any choices leave."""

    sees_undealt = True
    may_give_up = True
    has_partial_kernel = False
    growth = 4

    def choose(self, rules: Rules, turn: Turn) -> Sequence[Move]:
        """It looks ahead with the compiled search, which copes with deals that Python's cannot."""

        def final_score(settled: Row) -> int:
            # Dealt one by one, a settled row's top cards make no move, so they and the rest are a deal of their own.
            return rules.kernels.score([*(pile[-1] for pile in settled), *turn.undealt])

        return search.best_line(rules, turn.last, final_score, lowest=1)

    def speeds(self, rules: Rules) -> Mapping[str, float]:
        effort = 50 if rules.cards_played > 52 else 1  # Jokers and further packs bring searches that fill the budget.
        return {"scalar": 1e3 / effort, "reference": 5.0 / effort}

    def reference_score(self, rules: Rules, cards: Sequence[Card], seed: int, index: int) -> int:
        return search.fewest_piles(rules, cards)


class Open(Player, name="open"):
    """Has all cards dealt before the first move, and ends with the fewest piles that any moves leave."""

    deals_first = True
    may_give_up = True
    searches = True
    is_symmetric = True
    growth = 0  # A short row is often lost, and the proof of that takes longer than finding a win in a long one.

    def choose(self, rules: Rules, turn: Turn) -> Sequence[Move]:
        from oial_dist.games.accordion.scalar.open_search import best_line

        return best_line(rules, turn.last.tops)

    def speeds(self, rules: Rules) -> Mapping[str, float]:
        if self._has_short_rows(rules):
            ease = min(1.6 ** (18 - rules.cards_played), 50)
            return {"scalar": 2e4 * ease, "reference": 3 * ease}
        # Where no line reaches the floor, the search must try them all, and a long row then fills its table.
        is_easy = rules.moves == "pile" and not rules.kept_apart and sum(distance <= 3 for distance in rules.reach) > 1
        effort = 1 if is_easy or rules.cards_played <= 20 else 10_000
        return {"scalar": 2e3 / effort, "reference": 10 / effort}

    def reference_score(self, rules: Rules, cards: Sequence[Card], seed: int, index: int) -> int:
        return len(cards) - len(open_search.best_line(rules, cards))

    def scalar_kernel(self, rules: Rules, decks: Codes, seed: int, first_index: int) -> Scores:
        from oial_dist.games.accordion.scalar.open_search import score_open
        from oial_dist.games.accordion.scalar.short_rows import score_short_rows

        is_short = self._has_short_rows(rules) and decks.shape[1] <= rules.cards_played
        return score_short_rows(decks) if is_short else score_open(rules, decks)

    def _has_short_rows(self, rules: Rules) -> bool:
        """Whether they are of the kind that `scalar/short_rows.py` scores."""
        classic = Deck(rules.deck.ranks), (1, 3), "rank_or_suit", "pile"
        return (rules.deck, rules.reach, rules.match, rules.moves) == classic and rules.cards_played <= 20
