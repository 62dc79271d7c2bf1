"""The range of an axis of odds or of scores, and its round ticks. Odds are placed by their logarithms."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from oial_dist.present import text

_ROUND = (1, 2, 5)


class Scale(NamedTuple):
    is_odds: bool
    low: float
    high: float
    floor: float | None  # Where the points stand that have no number.

    @classmethod
    def of(cls, places: Sequence[float], is_odds: bool = True, has_floor: bool = False) -> Self:
        low, high = min(places, default=-2), max(places, default=0)
        margin = 0.07 * (high - low) or 0.3
        return cls(is_odds, low - margin, high + margin, low - 2 * margin if has_floor else None)

    @property
    def label(self) -> str:
        return "chance of a win" if self.is_odds else "mean score"

    @property
    def extent(self) -> tuple[float, float]:
        return self.low if self.floor is None else 2 * self.floor - self.low, self.high

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """At round odds or round scores, each with its label."""
        if not self.is_odds:
            return [(score, f"{score:,.12g}") for score in multiples(self.low, self.high, most)]
        low, high = 10 ** -min(self.high, 0), 10**-self.low
        if high / low < 6:
            chosen = multiples(low, high, most)
        else:
            powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
            ways = [[digit * 10.0**power for power in powers for digit in digits] for digits in (_ROUND, (1, 3))]
            ways += [[10.0**power for power in powers if power % step == 0] for step in (1, 2, 3, 5, 10, 20, 50, 500)]
            chosen = next(odds for way in ways if len(odds := [one for one in way if low <= one <= high]) <= most)
        return [(-math.log10(odds), f"1 in {_count(odds)}") for odds in chosen]

    def ticks_across(self, letters: float) -> list[tuple[float, str]]:
        """As many as fit side by side on an axis that is so many letters long."""
        start, stop = self.extent
        for most in range(8, 1, -1):
            # A label must not hang over the next panel's.
            ticks = [
                (place, label)
                for place, label in self.ticks(most)
                if len(label) / 2 - 1 < min(place - start, stop - place) * letters / (stop - start)
            ]
            if all(
                abs(one - other) * letters / (stop - start) >= (len(label) + len(next_label)) / 2 + 1
                for (one, label), (other, next_label) in pairwise(ticks)
            ):
                return ticks
        return ticks[:1]


def _count(odds: float) -> str:
    """With every digit that tells it from its neighbours."""
    digits = len(f"{odds:.9e}".partition("e")[0].replace(".", "").rstrip("0"))
    return text.round_count(odds) if digits == 1 or (odds < 1e15 and digits < 5) else text.figure(odds, digits)


def multiples(low: float, high: float, most: int) -> list[float]:
    """Those in between of the smallest round number that has at most so many."""
    power = math.floor(math.log10((high - low) / most))
    steps = (digit * 10.0 ** (power + more) for more in range(3) for digit in (1, 2, 2.5, 5))
    ways = ([step * times for times in range(math.ceil(low / step), math.floor(high / step) + 1)] for step in steps)
    return next(way for way in ways if len(way) <= most)
