"""Limits and tests that hold at every count of games at once, so that play may stop whenever they suffice.

A gambler bets on each game against a claim, such as "the second variant wins at most 1.02 times as often as the first".
If the claim is true the bets are at best fair, and by Ville's inequality the chance that their fortune ever grows
20-fold is at most 1 in 20. The fortune is shared among many fixed stakes, so it follows from a histogram alone.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import exp, log
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from oial_dist.stats.bounded import Floats, at_most_so_many_values
from oial_dist.stats.roots import root

# The logits of the share of a fortune that is staked. For rare wins, the best share is about the relative difference.
_LOGITS = np.array([24, 19, 15, 12, 9, 7, 5, *np.arange(4, -19, -0.4)])
_SHARES = 1 / (9 + (_LOGITS + 2) ** 2)
_LOG_SHARES = np.log(_SHARES / _SHARES.sum())
_LEAST_LOSS = 1e-40
_ONE = range(1, 2)


class Contest(NamedTuple):
    """Games by two quantities, neither ever negative: one that the gambler backs, and its rival."""

    backed: Floats
    rival: Floats
    counts: Floats
    least: int  # That the backed one can be.
    width: int  # Of the backed one's scale.
    most: int  # That the rival can be.

    @classmethod
    def paired(cls, games: Iterable[tuple[int, int, int]], backed: range, rival: range) -> Self:
        """From the two quantities of some games with how many games had them, and their scales."""
        columns = np.array(sorted(games), np.float64).T
        return cls(columns[0], columns[1], columns[2], backed[0], len(backed) - 1, max(rival[-1], 1))

    @classmethod
    def unpaired(cls, backed: Mapping[int, int], rival: Mapping[int, int], *scales: range) -> Self:
        """From two histograms of as many games. Pairing high with low gives the least fortune that any pairing can."""
        sides = np.array(sorted(backed.items())).T, np.array(sorted(rival.items(), reverse=True)).T
        ends = np.union1d(*(counts.cumsum() for _, counts in sides))
        met = (values[counts.cumsum().searchsorted(ends)] for values, counts in sides)
        return cls.paired(zip(*met, np.diff(ends, prepend=0), strict=True), *scales)

    def log_fortune(self, ratio: float) -> float:
        """From betting that the backed mean is more than `ratio` times the rival's."""
        return self._log_fortune(max(ratio * self.most - self.least, _LEAST_LOSS))

    def _log_fortune(self, worst_loss: float) -> float:
        # This is (backed - ratio × rival) / worst_loss, in a form that rounding cannot take below -1.
        rival = self.rival / self.most
        gains = (self.backed - self.least * rival) / worst_loss - rival
        gains, counts = at_most_so_many_values(gains, self.counts)
        stakes = expit(_LOGITS + log(worst_loss / max(worst_loss, self.width)))  # Long odds call for small stakes.
        return float(np.logaddexp.reduce(_LOG_SHARES + np.log1p(np.outer(stakes, gains)) @ counts))

    def exceeds(self, ratio: float, tail: float) -> bool:
        """The chance that this is ever true when the ratio is no more than `ratio` is at most `tail`."""
        return self.log_fortune(ratio) >= -log(tail)

    def lowest_ratio(self, tail: float) -> float:
        """The greatest that it `exceeds`."""

        def surplus(log_loss: float) -> float:
            return self._log_fortune(exp(log_loss)) + log(tail)

        # No fortune is made at the estimate, and none that is worth much where one game can lose all that was won.
        backed, rival = float(self.backed @ self.counts), float(self.rival @ self.counts)
        too_high = log(max(min(backed, backed / rival * self.most - self.least) if rival else backed, _LEAST_LOSS))
        for too_low in (too_high - 0.1, too_high - 2, log(_LEAST_LOSS)):
            if surplus(too_low) > 0:
                return (exp(root(surplus, too_low, too_high)) + self.least) / self.most
            too_high = too_low
        return self.least / self.most

    def lowest_difference(self, tail: float) -> float:
        shift = self.most - self.least
        shifted = Contest(self.backed - self.rival + shift, np.ones_like(self.rival), self.counts, 0, self.width, 1)
        return shifted.lowest_ratio(tail) - shift


def mean_limits(histogram: Mapping[int, int], scale: range, undecided: int, tail: float) -> tuple[float, float]:
    """The chance that the mean ever lies below the first is at most `tail`, and so is that of above the second."""
    lowest, highest, seen = scale[0], scale[-1], histogram.items()
    below = Contest.paired([*((value, 1, games) for value, games in seen), (lowest, 1, undecided)], scale, _ONE)
    above = Contest.paired([*((1, value, games) for value, games in seen), (1, highest, undecided)], _ONE, scale)
    return below.lowest_ratio(tail), min(1 / above.lowest_ratio(tail), float(highest))


@lru_cache(4096)  # Early in a race, many points have equally few wins.
def rate_limits(wins: int, games: int, undecided: int, tail: float) -> tuple[float, float]:
    return mean_limits({1: wins, 0: games - wins - undecided}, range(2), undecided, tail)
