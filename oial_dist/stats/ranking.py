"""Ranking win rates, and which of them cannot be told apart.

Each interval is widened so that all hold at once at the usual level (Bonferroni), whatever deals the rates share.
Two rates differ if those intervals do not meet.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from scipy.special import stdtrit

from oial_dist.stats.intervals import LEVEL, TAIL, win_interval
from oial_dist.stats.replicates import FEWEST

Interval = tuple[float, float]


class Place(NamedTuple):
    rank: int  # 1 for the highest rate. Equal rates share a rank.
    groups: range  # Two rates share a group exactly if they cannot be told apart. Empty for one that stands alone.


def counted_among(rows: int, wins: int, games: int, undecided: int = 0) -> Interval:
    """It holds under a stop rule too, whose own interval lies inside this one."""
    return win_interval(wins, games, 1 - (1 - LEVEL) / rows, undecided=undecided)


def estimated_among(rows: int, rate: float, interval: Interval) -> Interval:
    """For a mean of replicates, whose margins grow as Student's quantile does."""
    growth = float(stdtrit(FEWEST - 1, TAIL / rows) / stdtrit(FEWEST - 1, TAIL))
    return max(0.0, rate - growth * (rate - interval[0])), min(1.0, rate + growth * (interval[1] - rate))


def mean_among(rows: int, mean: float, interval: Interval) -> Interval:
    """Its margins grow at most as the logarithm of the tail does, which is the case of a score that is never seen."""
    growth = log(TAIL / rows) / log(TAIL)
    return mean - growth * (mean - interval[0]), mean + growth * (interval[1] - mean)


def places(rates: Sequence[float], intervals: Sequence[Interval]) -> list[Place]:
    # Going down, a group is complete where an interval ends and another has begun since the last end.
    ends = sorted((-end, is_low) for low, high in intervals for end, is_low in ((high, False), (low, True)))
    shared, reaching, has_grown = [], 0, False
    for negated, is_low in ends:
        if is_low and has_grown and reaching > 1:
            shared.append(negated)
        reaching, has_grown = reaching + (-1 if is_low else 1), not is_low
    ordered = sorted(-rate for rate in rates)
    return [
        Place(bisect_left(ordered, -rate) + 1, range(bisect_left(shared, -high), bisect_right(shared, -low)))
        for rate, (low, high) in zip(rates, intervals, strict=True)
    ]
