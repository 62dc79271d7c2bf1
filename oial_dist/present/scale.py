"""The range over which a chart's values are drawn, and its round ticks."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from oial_dist.present import text
from oial_dist.present.charts import Chart, Mark, Measure, multiples


class Scale(NamedTuple):
    measure: Measure
    low: float
    high: float
    floor: float | None  # Where the marks stand that have no number.

    @classmethod
    def of(cls, measure: Measure, marks: Sequence[Mark]) -> Self:
        values = [measure.reference, *(end for mark in marks for end in (mark.value, *(mark.interval or ())))]
        places = [place for one in values if one is not None and math.isfinite(place := _place(measure, one))]
        low, high = min(places, default=-2), max(places, default=0)
        if measure.scale == "share":
            return cls(measure, 0, min(1.05 * high, 1) or 1, 0)
        margin = 0.07 * (high - low) or 0.3
        floor = low - 2 * margin if any(mark.value is None for mark in marks) else None
        return cls(measure, low - margin, high + margin, floor)

    @property
    def extent(self) -> tuple[float, float]:
        return self.low if self.floor is None else 2 * self.floor - self.low, self.high

    def holds(self, value: float | None) -> bool:
        """A logarithmic scale has no zero."""
        return value is None or math.isfinite(_place(self.measure, value))

    def place(self, value: float | None) -> float:
        start, stop = self.extent
        return self.floor or 0 if value is None else min(max(_place(self.measure, value), start), stop)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """From the lowest up, each with its label."""
        if self.measure.scale == "odds":
            chosen = _round_amounts(10 ** -min(self.high, 0), 10**-self.low, most)
            return [(-math.log10(odds), f"1 in {_count(odds)}") for odds in reversed(chosen)]
        if self.measure.scale == "ratio":
            return [(math.log10(one), f"{one:,.10g}") for one in _round_amounts(10**self.low, 10**self.high, most)]
        label = _share if self.measure.scale == "share" else "{:,.12g}".format
        return [(value, label(value)) for value in multiples(self.low, self.high, most)]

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


def scales_of(chart: Chart) -> dict[Measure, Scale]:
    return {
        measure: Scale.of(measure, [mark for one in chart.panels if one.measure == measure for mark in one.marks])
        for measure in dict.fromkeys(panel.measure for panel in chart.panels)
    }


def _place(measure: Measure, value: float) -> float:
    if measure.scale in ("odds", "ratio"):
        return math.log10(value) if value else -math.inf
    return value


def _round_amounts(low: float, high: float, most: int) -> list[float]:
    """For a logarithmic scale."""
    if high / low < 6:
        return multiples(low, high, most)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    ways = [[digit * 10.0**power for power in powers for digit in digits] for digits in ((1, 2, 5), (1, 3))]
    ways += [[10.0**power for power in powers if power % step == 0] for step in (1, 2, 3, 5, 10, 20, 50, 500)]
    return next(amounts for way in ways if len(amounts := [one for one in way if low <= one <= high]) <= most)


def _share(share: float) -> str:
    return text.one_in(share) if 0 < share < 1e-6 else f"{100 * share:.6g}%"


def _count(odds: float) -> str:
    """With every digit that tells it from its neighbours."""
    digits = len(f"{odds:.9e}".partition("e")[0].replace(".", "").rstrip("0"))
    return text.round_count(odds) if digits == 1 or (odds < 1e15 and digits < 5) else text.figure(odds, digits)
