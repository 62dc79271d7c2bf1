"""The mean of independent, unbiased estimates that are skewed to the right, and whether to trust its interval."""

from collections.abc import Sequence
from fractions import Fraction
from math import hypot, sqrt
from typing import NamedTuple

from scipy.special import stdtrit

from oial_dist.stats.intervals import Z

FEWEST = 64
FEWEST_EFFECTIVE = 48
LARGEST_SHARE = 0.05
MOST_SKEW = 0.25  # Of the mean. Cochran's rule for trusting a normal interval comes to 0.2, and ours allows for skew.

_TAIL = 0.025
_UNSEEN = 3.7  # So many in all deals may be of a kind that was never met.


class Judged(NamedTuple):
    mean: float
    interval: tuple[float, float]
    is_reliable: bool
    effective: float  # The number of equal estimates that would be as even as these.
    largest_share: float

    @property
    def precision(self) -> float:
        """Half of the interval's width, over the mean."""
        return (self.interval[1] - self.interval[0]) / 2 / self.mean

    @property
    def plain_games(self) -> float:
        """How many games plain sampling needs for as narrow an interval."""
        return (1 - self.mean) / self.mean * (Z / self.precision) ** 2


def judge(count: int, powers: Sequence[Fraction], largest: float, deals: int) -> Judged:
    """From the sums of the estimates, of their squares and of their cubes. `deals` is the number behind them all."""
    total, squares, cubes = powers
    if not total:
        return Judged(0.0, (0.0, 1.0), False, 0.0, 0.0)
    # Of the mean of the estimates, in units of itself. Floats would lose the squares of the smallest chances.
    variance = squares / total**2 - Fraction(1, count)
    third = cubes / total**3 - 3 * variance / count - Fraction(1, count**2)
    seen = float(third / variance) / sqrt(variance) if variance else 0.0
    # A sample shows its spread sooner than its tail. An estimate is a product of many factors, so it is taken to be at
    # least as skewed as a lognormal one of that spread.
    skew = max(seen, (3 + float(count * variance)) * sqrt(variance))
    mean, effective, share = float(total / count), float(total**2 / squares), float(Fraction(largest) / total)
    if count < FEWEST or effective < FEWEST_EFFECTIVE or share > LARGEST_SHARE or skew > MOST_SKEW:
        # Markov's inequality holds for any unbiased estimate. Nothing bounds what has not been seen.
        return Judged(min(mean, 1.0), (mean * _TAIL, 1.0), False, effective, share)
    error, quantile = sqrt(variance * count / (count - 1)), float(stdtrit(count - 1, 1 - _TAIL))
    # A sample that lacks its large values has both a low mean and a small error. Edgeworth's term allows for that.
    below, above = (max(error * reach, _UNSEEN / deals) for reach in (quantile, quantile + skew * (2 * Z**2 + 1) / 6))
    return Judged(min(mean, 1.0), (min(mean, 1.0) * (1 - below), min(mean * (1 + above), 1.0)), True, effective, share)


def added(parts: Sequence[Judged]) -> tuple[float, float, float]:
    """The sum of independent means, and the ends of its interval. Their margins add in quadrature."""
    total = sum(part.mean for part in parts)
    below, above = (hypot(*(part.interval[end] - part.mean for part in parts)) for end in (0, 1))
    return total, total - below, total + above
