"""The two-deck matching games, whose laws are known exactly. Each step lays one pair of cards side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb, factorial
from typing import TYPE_CHECKING, ClassVar

from oial_dist.cards import Card
from oial_dist.games.kernels import KERNEL_SPEEDS, Codes, Kernels, Scores
from oial_dist.games.partial import PartialDeals
from oial_dist.games.rule_fields import RELEASED_FIELDS
from oial_dist.games.steps import Playthrough, Step, Tableau
from oial_dist.games.variant import Variant

if TYPE_CHECKING:
    from oial_dist.engines.sliced.pipeline import Pipeline
    from oial_dist.engines.sliced.stages import Buffer
    from oial_dist.games.browser import BrowserRules


@dataclass(frozen=True)
class _Matching(Variant):
    unit = "pairs"
    decks = 2
    higher_is_better = True
    locked = ("deck.packs", "deck.jokers")
    always_written = RELEASED_FIELDS
    tableau = Tableau(in_pairs=True)
    why_unsplittable = None
    why_not_in_browser = None
    ends_at_a_miss: ClassVar[bool]

    def play(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> Playthrough:
        half, steps, pairs = len(cards) // 2, [], 0
        for turned, (one, other) in enumerate(zip(cards[:half], cards[half:], strict=True), 1):
            steps.append(Step(turned, None, ((one,), (other,))))
            pairs += one == other
            if one != other and self.ends_at_a_miss:
                break
        return Playthrough(pairs, (), tuple(steps))

    def score(self, cards: Sequence[Card]) -> int:
        return self.play(cards).score

    @property
    def scores(self) -> range:
        return range(self.deck.size + 1)

    @property
    def partial_deals(self) -> PartialDeals:
        from oial_dist.games.matching.partial import PartialPairs

        return PartialPairs(self.deck, self.ends_at_a_miss)

    @property
    def browser_rules(self) -> "BrowserRules":
        from oial_dist.games.matching.browser import browser_rules

        return browser_rules(self.deck, self.ends_at_a_miss)

    @property
    def kernels(self) -> "_MatchingKernels":
        return _MatchingKernels(self)


class _MatchingKernels(Kernels[_Matching]):
    speeds = KERNEL_SPEEDS

    def scalar(self, decks: Codes, seed: int, first_index: int) -> Scores:
        import numpy as np

        pairs = np.equal(*np.hsplit(decks, 2))
        counted = np.logical_and.accumulate(pairs, axis=1) if self.variant.ends_at_a_miss else pairs
        return np.asarray(counted.sum(axis=1), np.uint8)

    def sliced(self, pipeline: "Pipeline") -> "Buffer":
        from oial_dist.games.matching import sliced

        kernel = sliced.until_miss if self.variant.ends_at_a_miss else sliced.all_pairs
        return pipeline.add_game(kernel, None, pipeline.dealt(0), pipeline.dealt(1))


class UntilMiss(_Matching, game="until_miss"):
    """Two decks are turned over in pairs. Score a point for each identical pair before the first miss."""

    ends_at_a_miss = True

    def law(self) -> dict[int, int]:
        """How many of the size! orders of the second deck give each possible score."""
        at_least = [factorial(self.deck.size - score) for score in self.scores] + [0]
        return {score: orders for score in self.scores if (orders := at_least[score] - at_least[score + 1])}


class AllPairs(_Matching, game="all_pairs"):
    """Two decks are turned over in pairs. Score a point for each identical pair."""

    ends_at_a_miss = False
    win = 1

    def law(self) -> dict[int, int]:
        size, derangements = self.deck.size, [1, 0]
        for cards in range(2, size + 1):
            derangements.append((cards - 1) * (derangements[-1] + derangements[-2]))
        return {score: orders for score in self.scores if (orders := comb(size, score) * derangements[size - score])}
