"""How rare each score is: by the game's law where it has one, and otherwise in a sample by the rules' own player."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import factorial
from typing import NamedTuple

from msgspec import Struct

from oial_dist.games import Variant
from oial_dist.games.playing import affordable, score_span
from oial_dist.present import text
from oial_dist.series import Span

_USUAL_GAMES = 500_000
_FIRST_RUNGS = 5  # With every tenth and the last, these stand for a whole ladder.


class Rarity(Struct, frozen=True):
    share: float  # Of games that score as well or better.
    games: int | None  # The sample behind it, or None for an exact law.
    undecided: int = 0  # Of those games. The share leaves them out.


class Luckiest(Struct, frozen=True):
    index: int
    score: int


class LadderStep(NamedTuple):
    score: int
    odds: str  # Of this score or a better one.
    is_main: bool


@dataclass(frozen=True)
class Chances:
    variant: Variant
    histogram: Mapping[int, int]
    luckiest: Luckiest | None  # The first of a sample's best games. None for a law.

    def rarity(self, score: int) -> Rarity:
        total, undecided = sum(self.histogram.values()), self.variant.split(self.histogram)[1]
        share = self.variant.count_wins(self.histogram, score) / total
        return Rarity(share, total if self.luckiest else None, undecided)

    def basis(self, fixed_player: str = "the fixed player") -> str:
        rarity = self.rarity(self.variant.scale[0])
        if rarity.games is None:
            return "exact"
        player = self.variant.flat_fields().get("player", "fixed")
        who = fixed_player if player == "fixed" else f"the {player} player"
        undecided = f", {rarity.undecided:,} of them undecided" if rarity.undecided else ""
        return f"{text.counted(rarity.games, 'game')} by {who}{undecided}"

    def in_words(self, score: int) -> str:
        """`about 1 in 24 of all games end with 3 piles or fewer`."""
        rarity, outcome = self.rarity(score), text.win_in_words(self.variant, score)
        if rarity.games is None and score == self.variant.scale[-1]:  # Every game does as well as the worst.
            share = self.histogram.get(score, 0) / sum(self.histogram.values())
            return f"{text.percent(share)} of all games end with {text.score_in_words(self.variant, score)}"
        if not rarity.share:
            return f"not one sampled game ended with {outcome}"
        about = "" if rarity.games is None else "at least " if rarity.undecided else "about "
        return f"{about}{self._odds(score)} of all games end with {outcome}"

    def ladder(self) -> list[LadderStep]:
        """Every possible score but the worst, lowest first."""
        scores = sorted(set(self.variant.possible_scores()) - {self.variant.scale[-1]})
        size, rungs = self.variant.deck.size, []
        for score in scores:
            rarity, odds = self.rarity(score), self._odds(score)
            if rarity.games is None and size > 3 and rarity.share == 1 / factorial(size):
                odds = f"1 in {size}! = {odds.removeprefix('1 in ')}"
            is_landmark = score % 10 == 0 or score == scores[-1]
            rungs.append(
                LadderStep(score, odds, score in scores[:_FIRST_RUNGS] or (is_landmark and rarity.share < 0.99))
            )
        return rungs

    def _odds(self, score: int) -> str:
        share, games = self.rarity(score).share, self.rarity(score).games
        if games is None:  # An exact count keeps its units while they are few.
            odds = f"1 in {text.figure(1 / share)}" if 1e-6 < share < text.LEAST_PERCENTAGE else text.chance(share)
            return odds.removesuffix(".0")
        if not share:
            return "never seen"
        digits = 2 if share * games >= 100 else 1  # What the games that did so well earn.
        way = text.DOWN if self.rarity(score).undecided else text.NEAREST  # Then it is only a bound.
        return f"1 in {text.significant(1 / share, digits, -way):,.0f}" if share < 0.1 else text.percent(share, 2, way)


@lru_cache(maxsize=1)  # For the next game at the same sitting.
def chances(variant: Variant, seed: int, games: int | None = None) -> Chances:
    if law := variant.law():
        return Chances(variant, law, None)
    games = games or min(_USUAL_GAMES, affordable(variant, 1.5))
    scores = score_span(variant, seed, Span(0, games), "scalar").tolist()
    histogram = Counter(scores)
    best = next((score for score in variant.scale if score in histogram), scores[0])
    return Chances(variant, histogram, Luckiest(scores.index(best), best))
