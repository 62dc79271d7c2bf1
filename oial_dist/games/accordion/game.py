"""Once In A Lifetime, known elsewhere as Accordion: its rules in the hands of a player."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, Any, Self

from oial_dist.base.errors import InputError
from oial_dist.cards import MAX_JOKERS, Card
from oial_dist.games.accordion.match import MATCHES, as_match
from oial_dist.games.accordion.measures import MEASURES
from oial_dist.games.accordion.players import PLAYERS, Fixed, Player
from oial_dist.games.accordion.rules import CASCADES, MOVES, Rules, every_aim
from oial_dist.games.accordion.search import few_piles
from oial_dist.games.choices import BestPlay, GameOfChoices, Prospects, Turn
from oial_dist.games.fields import DEALT, choice
from oial_dist.games.kernels import Codes, Kernels, Scores
from oial_dist.games.partial import PartialDeals
from oial_dist.games.scorekeeping import UNDECIDED
from oial_dist.games.steps import Move, Playthrough, Step, Tableau
from oial_dist.games.variant import Variant

if TYPE_CHECKING:
    from oial_dist.engines.sliced.pipeline import Pipeline
    from oial_dist.engines.sliced.stages import Buffer
    from oial_dist.games.browser import BrowserRules

_ROWS_FOLLOWED = 1500  # For one card, which keeps the search for a person's best game to a few seconds.


@dataclass(frozen=True)
class Accordion(Rules, GameOfChoices, game="accordion"):
    player: Player = choice(PLAYERS, "who chooses the moves").declared()  # noqa: RUF009
    dealt: int | str = DEALT.declared()
    measure: str = choice(MEASURES.keys(), "what is scored").declared("score")

    added_later = ("dealt", "score")

    def __post_init__(self) -> None:
        measure = MEASURES[self.measure]
        vars(self).update(unit=measure.unit, higher_is_better=measure.higher_is_better)

    def checked(self) -> Self:
        variant = super().checked()
        self.player.check(variant)
        if (self.sees_undealt or self.player.deals_first) and self.measure not in ("piles", "moves"):
            raise InputError(
                f"rules.score={self.measure}: player={self.player} has many equally good ways to play a deal, "
                "which agree only in their piles and moves."
            )
        return variant

    def play(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> Playthrough:
        if not self.has_win:
            played = self.for_piles.play(cards, seed, index)
            return played._replace(score=MEASURES[self.measure].of_game(self, played.steps)) if played.steps else played
        if self.player.may_give_up and self.kernels.score(cards) == UNDECIDED:
            return Playthrough(UNDECIDED, (), ())
        return super().play(cards, seed, index)

    @property
    def has_win(self) -> bool:
        return self.measure == "piles"

    @property
    def for_piles(self) -> Self:
        """The game that is played, since a measure never changes a move."""
        return replace(self, measure="piles")

    @property
    def scores(self) -> range:
        if self.measure in ("piles", "widest_row"):
            return super().scores
        cards = self.cards_played
        if self.cascade == "none":
            return range(min(cards, 2) if self.measure == "longest_cascade" else cards)
        # A single card may move once for each that was dealt before it.
        return range(cards * (cards - 1) // 2 + 1 if self.moves == "top_card" else cards)

    @property
    def _departure(self) -> str | None:
        """The field, if there is one, by which this is not a whole deal that is played for its piles."""
        if self.cards_played < self.deck.size:
            return f"dealt={self.dealt} plays only part of a deal"
        return None if self.has_win else f"score={self.measure} does not count the piles at the end"

    def choose(self, turn: Turn) -> Sequence[Move]:
        return self.player.choose(self, turn)

    def outlook(self, last: Step, left: Sequence[Card], target: int, seed: int, games: int | None) -> Prospects:
        from oial_dist.games.accordion.outlook import outlook

        return outlook(self, last, left, target, seed, games)

    @property
    def why_no_advice(self) -> str | None:
        """`prefer` and the order of a cascade are mere habits, which advice ignores."""
        if self._departure:
            return f"advice is for the piles at the end of a whole deal, and {self._departure}"
        return None if self._can_be_searched else "advice needs whole piles that move, and a cascade"

    @property
    def version(self) -> int:  # type: ignore[override]
        return self.player.version

    def hindsight(self, cards: Sequence[Card]) -> BestPlay:
        found = BestPlay(*few_piles(self, cards, _ROWS_FOLLOWED))
        if found.score == 1:  # With several packs, the whole search could take half a minute to say so.
            return found._replace(is_best=True)
        if self._can_be_searched and not found.is_best:
            knowing = replace(self, cascade="leftmost", prefer="near", player=PLAYERS["hindsight"])
            if (fewest := knowing.kernels.score(cards)) != UNDECIDED:
                return BestPlay(fewest, True, [step.move for step in knowing.play(cards).steps if step.move])
        return found

    @property
    def _can_be_searched(self) -> bool:
        return self.moves != "top_card" and self.cascade != "none"

    @property
    def in_words(self) -> str:
        return f"{self.play_in_words} One pile wins." if self.has_win else self.play_in_words

    @property
    def play_in_words(self) -> str:
        whole = "A top card" if self.moves == "top_card" else "A pile"
        mover, aims = "The card just dealt" if self.cascade == "none" else whole, []
        for test in dict.fromkeys(self.tests.values()):
            *nearer, farthest = (str(distance) for distance in self.reach if self.tests[distance] == test)
            distances = f"{', '.join(nearer)} or {farthest}" if nearer else farthest
            aims.append(f"the pile {distances} to its left if the top cards share their {test.replace('_', ' ')}")
        jokers = " A joker (JK) matches every card." if self.deck.jokers else ""
        duty = (
            "All cards are dealt first."
            if self.tableau.deals_first
            else "Every move must be made before the next card."
        )
        part = f" The game ends after card {self.dealt}." if self.cards_played < self.deck.size else ""
        score = "" if self.has_win else f" The score is the number of {self.unit}."
        return f"{mover} goes {self.tableau.preposition} {', or '.join(aims)}.{jokers} {duty}{part}{score}"

    def why_impossible(self, target: int) -> str | None:
        return self.why_too_few(target) if self.has_win else None

    @property
    def why_unsplittable(self) -> str | None:
        if self._departure or self.player.has_partial_kernel:
            return self._departure
        if self.sees_undealt or self.player.deals_first:
            return f"player={self.player} looks at cards that are still to come, so a part of a deal has no row"
        return f"player={self.player} has no kernel that plays one card at a time"

    @property
    def partial_deals(self) -> PartialDeals:
        from oial_dist.games.accordion.partial import PartialRows

        return PartialRows(self, self.player, self.play_on)

    @property
    def why_not_in_browser(self) -> str | None:
        if self.moves == "top_card":
            return "the page moves whole piles, and moves=top_card moves single cards"
        return self._departure

    @property
    def browser_rules(self) -> "BrowserRules":
        from oial_dist.games.accordion.browser import browser_rules

        return browser_rules(self)

    @property
    def random_choice(self) -> str | None:
        return "rules.prefer=random" if self.prefer == "random" else None

    @classmethod
    def suspects(cls, claimed: Variant) -> list[Variant]:
        if not isinstance(claimed, Rules):
            return []
        # Every combination would be too many, so the house rules are tried with the claimed reach or as claimed.
        retested = [as_match({**claimed.tests, distance: test}) for distance in claimed.reach for test in MATCHES]
        own_aims = [aim for aim in every_aim() if aim[0] == claimed.reach]
        tried = [
            *product(every_aim(), ("rank_or_suit", "suit", "rank"), ("pile", "top_card")),
            *product(every_aim() if claimed.match in MATCHES else [], [claimed.match], [claimed.moves]),
            *product(own_aims, [*MATCHES, *retested], MOVES),
        ]
        scoring: dict[str, Any] = {"dealt": claimed.dealt, "measure": claimed.measure} if type(claimed) is cls else {}
        habits: list[Variant] = [
            cls(claimed.deck, reach, match, moves, cascade, prefer, **scoring)
            for ((reach, prefer), match, moves), cascade in product(dict.fromkeys(tried), CASCADES)
            if prefer != "random" or (moves, cascade) == ("pile", "leftmost")
        ]
        habits += [replace(claimed, deck=replace(claimed.deck, jokers=jokers)) for jokers in range(MAX_JOKERS + 1)]
        # With more distances a search takes too long to try on the off chance.
        moves = "under" if claimed.moves == "under" else "pile"
        players = (one for one in PLAYERS.values() if not one.deals_first)  # The open game is tried as a preset.
        skilled = [cls(claimed.deck, claimed.reach, claimed.match, moves, player=one, **scoring) for one in players]
        return [*habits, *(skilled if claimed.has_win else [])]

    @property
    def sees_undealt(self) -> bool:
        return self.player.sees_undealt

    @property
    def tableau(self) -> Tableau:
        return super().tableau._replace(deals_first=self.player.deals_first)

    @property
    def is_symmetric(self) -> bool:
        return self.player.is_symmetric and super().is_symmetric

    @property
    def searches(self) -> bool:
        return self.player.searches

    def reference_score(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> int:
        if not self.has_win:
            return self.play(cards, seed, index).score
        return self.player.reference_score(self, cards[self.cut], seed, index)

    @property
    def kernels(self) -> "_AccordionKernels":
        return _AccordionKernels(self) if self.has_win else _MeasureKernels(self)


class _AccordionKernels(Kernels[Accordion]):
    @property
    def speeds(self) -> Mapping[str, float]:
        return self.variant.player.speeds(self.variant)

    def seconds(self, engine: str) -> float:
        rules = self.variant
        effort = 5 if rules.moves == "top_card" and engine == "sliced" else 1
        return effort * max(rules.cards_played / 52, 0.3) ** rules.player.growth / self.speeds[engine]

    @property
    def scalar_name(self) -> str:
        return f"{self.variant.game} {self.variant.player.name}"

    def scalar(self, decks: Codes, seed: int, first_index: int) -> Scores:
        return self.variant.player.scalar_kernel(self.variant, decks, seed, first_index)

    def endings(self, decks: Codes, seed: int, first_index: int) -> list[Playthrough] | None:
        return self.variant.player.endings(self.variant, decks[:, self.variant.cut].copy(), seed, first_index)

    def sliced(self, pipeline: "Pipeline") -> "Buffer":
        from oial_dist.games.accordion.sliced import top_card, whole_piles
        from oial_dist.games.accordion.sliced.preference import specialise

        rules = self.variant
        kernel: Callable[..., None] = whole_piles.leftmost if rules.cascade == "leftmost" else whole_piles.rightmost
        if rules.cascade == "none":  # The card just dealt is a whole pile, even with `moves: top_card`.
            kernel = whole_piles.no_cascade
        elif rules.moves == "top_card":
            kernel = top_card.top_card
        cards = pipeline.dealt()
        orders = pipeline.random_orders(len(rules.reach)) if rules.prefer == "random" else cards
        return pipeline.add_game(kernel, specialise(rules), cards, orders, cards=rules.cards_played)


class _MeasureKernels(_AccordionKernels):
    """The fixed player's kernel counts every measure. The others give only their piles, and so their moves."""

    @property
    def speeds(self) -> Mapping[str, float]:
        rules, of_piles = self.variant, super().speeds
        is_compiled = isinstance(rules.player, Fixed) or rules.measure == "moves"
        return {"scalar": of_piles["scalar" if is_compiled else "reference"], "reference": of_piles["reference"]}

    def scalar(self, decks: Codes, seed: int, first_index: int) -> Scores:
        import numpy as np

        from oial_dist.games.accordion.scalar.fixed import score_fixed

        rules = self.variant
        if isinstance(rules.player, Fixed):
            return score_fixed(rules, decks, seed, first_index, measure=rules.measure)
        if rules.measure != "moves":
            return Kernels(rules).scalar(decks, seed, first_index)
        piles = rules.for_piles.kernels.scalar(decks, seed, first_index)
        return np.where(piles == UNDECIDED, piles, decks.shape[1] - piles)

    def endings(self, decks: Codes, seed: int, first_index: int) -> list[Playthrough] | None:
        if not (endings := self.variant.for_piles.kernels.endings(decks, seed, first_index)):
            return None
        scores = self.score_decks(decks, seed, first_index).tolist()
        return [ending._replace(score=score) for ending, score in zip(endings, scores, strict=True)]
