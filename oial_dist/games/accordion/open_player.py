"""The player of the open game."""

from collections.abc import Mapping, Sequence

from oial_dist.cards import Card
from oial_dist.games.accordion import open_search
from oial_dist.games.accordion.players import Player
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.choices import Turn
from oial_dist.games.kernels import Codes, Scores
from oial_dist.games.scorekeeping import UNDECIDED
from oial_dist.games.steps import Move


class Open(Player, name="open"):
    """Has all cards dealt before the first move, and ends with the fewest piles that any moves leave."""

    deals_first = True
    searches = True
    is_symmetric = True
    growth = 0  # A short row is often lost, and the proof of that takes longer than finding a win in a long one.

    def choose(self, rules: Rules, turn: Turn) -> Sequence[Move]:
        from oial_dist.games.accordion.scalar.open_search import best_line

        return best_line(rules, [pile[-1] for pile in turn.last.row])

    def gives_up(self, rules: Rules, cards: Sequence[Card]) -> bool:
        return rules.kernels.score(cards) == UNDECIDED

    def speeds(self, rules: Rules) -> Mapping[str, float]:
        # Where no line reaches the floor, the search must try them all, and a long row then fills its table.
        is_easy = rules.moves == "pile" and not rules.kept_apart and sum(distance <= 3 for distance in rules.reach) > 1
        effort = 1 if is_easy or rules.deck.size <= 20 else 10_000
        return {"scalar": 2e3 / effort, "reference": 10 / effort}

    def reference_score(self, rules: Rules, cards: Sequence[Card], seed: int, index: int) -> int:
        return len(cards) - len(open_search.best_line(rules, cards))

    def scalar_kernel(self, rules: Rules, decks: Codes, seed: int, first_index: int) -> Scores:
        from oial_dist.games.accordion.scalar.open_search import score_open

        return score_open(rules, decks)
