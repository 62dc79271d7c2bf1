"""Confidence intervals for one variant's win rate and mean score.

Each end of an interval counts the undecided games in the way that moves it outwards.
"""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from scipy.special import gammainc, gammaincc

from oial_dist.stats.bounded import lower_limit, upper_limit
from oial_dist.stats.roots import root
from oial_dist.stats.tails import at_least, at_most

LEVEL = 0.95
TAIL = (1 - LEVEL) / 2
Z = 1.959963984540054  # The normal deviate of that tail.


class MeanEstimate(NamedTuple):
    mean: float
    low: float
    high: float


# The limits are searched for on the tails themselves, because SciPy 1.17's inverse, `betaincinv`, is far off for
# some large arguments: for 1,000 wins in 10^9 games its lower limit lies above the rate.
def _lowest_rate(wins: int, games: int, tail: float) -> float:
    return root(lambda rate: at_least(wins, games, rate) - tail, 0.0, wins / games) if wins else 0.0


def _highest_rate(wins: int, games: int, tail: float) -> float:
    if wins == games:
        return 1.0
    return root(lambda rate: at_most(wins, games, rate) - tail, wins / games, min(1.0, (2 * wins + 100) / games))


def win_interval(wins: int, games: int, level: float = LEVEL, *, undecided: int = 0) -> tuple[float, float]:
    """The exact (Clopper-Pearson) interval for a number of games that was fixed in advance."""
    tail = (1 - level) / 2
    return _lowest_rate(wins, games, tail), _highest_rate(wins + undecided, games, tail)


def stopped_interval(wins: int, games: int, *, undecided: int = 0) -> tuple[float, float]:
    """The exact (negative binomial) interval when play ended at win number `wins`.

    A search that reaches its cap first takes `win_interval`, and the two together keep the level.
    """
    # To need this many games or more is to have had fewer wins than that in the games before the last.
    return _lowest_rate(wins, games, TAIL), _highest_rate(wins + undecided - 1, games - 1, TAIL)


def wins_for_precision(precision: float) -> int:
    """The fewest wins at which the stopped interval's half-width is at most `precision` × the rate, for any rate."""

    # The interval is widest for the rarest wins, where its limits are gamma quantiles.
    def half_width(wins: int) -> float:
        low = root(lambda mean: float(gammainc(wins, mean)) - TAIL, 0.0, wins)
        high = root(lambda mean: float(gammaincc(wins, mean)) - TAIL, wins, 2.0 * wins + 100)
        return (high - low) / (2 * wins)

    too_few, enough = 0, ceil(4 / precision**2) + 1
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if half_width(middle) <= precision else (middle, enough)
    return enough


def mean_interval(histogram: Mapping[int, int], scale: range, level: float = LEVEL) -> MeanEstimate:
    """The mean score with Gaffke's interval. `scale` holds every score that a game could have."""
    return bounded_mean(list(histogram.items()), scale[0], scale[-1], level)


def widened_mean_interval(histogram: Mapping[int, int], scale: range, undecided: int) -> tuple[float, float]:
    """For the mean of all games, when those that are undecided may have any score."""
    seen, ends = list(histogram.items()), (scale[0], scale[-1])
    lowest, highest = (bounded_mean([*seen, (end, undecided)], *ends, LEVEL) for end in ends)
    return lowest.low, highest.high


def bounded_mean(seen: Sequence[tuple[int, int]], lowest: int, highest: int, level: float) -> MeanEstimate:
    """From values, each with its number of games."""
    listed, games_of_each = np.array([item for item in seen if item[1]], dtype=np.float64).T
    # Sums of floats depend on their order, and the same games must give the same bits.
    values, places = np.unique(listed, return_inverse=True)
    counts = np.bincount(places, games_of_each).astype(np.float64)
    mean = sum(value * games for value, games in seen) / sum(games for _, games in seen)
    tail = (1 - level) / 2
    low, high = lower_limit(values, counts, lowest, tail), upper_limit(values, counts, highest, tail)
    return MeanEstimate(mean, float(min(low, mean)), float(max(high, mean)))
