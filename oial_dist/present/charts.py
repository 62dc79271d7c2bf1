"""What a figure shows, whatever draws it: Matplotlib in `drawing.py`, or a report's script."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, Self

INTERVALS = "Lines through the marks are 95% intervals, and a mark may hide a narrow one."

Kind = Literal["estimate", "at most", "at least", "impossible", "unknown"]


class Mark(NamedTuple):
    place: float  # Along the axis.
    value: float | None
    interval: tuple[float, float] | None = None  # An end that is off the scale runs to its edge.
    series: int = 0
    words: Sequence[str] = ()  # What it stands for, its value, and any more. A page tells them to a pointer.
    caption: str = ""  # Its value in brief, for the end of its row.
    kind: Kind = "estimate"
    width: float = 0.8  # Of a bar, along the axis.


class Layer(NamedTuple):
    name: str = ""  # Without one, it is not in the legend.
    form: Literal["marks", "line", "bars", "band"] = "marks"  # A band is a smooth curve within its intervals.


class Measure(NamedTuple):
    """What the marks' values are. Odds are rates, and like ratios they are placed by their logarithms."""

    label: str
    scale: Literal["odds", "ratio", "share", "number"] = "number"
    reference: float | None = None  # A value that has a line.


class Axis(NamedTuple):
    label: str
    ticks: Sequence[tuple[float, str]]  # In order. Those for which there is no room are left out.
    extent: tuple[float, float]

    @classmethod
    def of_names(cls, label: str, names: Sequence[str]) -> Self:
        return cls(label, list(enumerate(names)), (-0.55, len(names) - 0.45))

    @classmethod
    def of_numbers(cls, label: str, start: float, stop: float, finest: float = 1) -> Self:
        """With ticks at round numbers, which are no closer than the `finest`."""
        numbers = multiples(start, stop, 14, finest)
        return cls(label, [(number, f"{number:,.12g}") for number in numbers], (start, stop))

    def spaced_ticks(self, letters: float) -> list[tuple[float, str]]:
        """Those whose labels fit side by side on an axis that is so many letters long."""
        (start, stop), gap = self.extent, least_gap(self.ticks)
        needed = (stop - start) * (max(len(label) for _, label in self.ticks) + 1) / letters / gap
        step = next(step for power in range(400) for digit in (1, 2, 5) if (step := digit * 10**power) >= needed)
        kept = [self.ticks[0]]
        for tick in self.ticks[1:]:
            overhang = len(tick[1]) / 2 - letters * (stop - tick[0]) / (stop - start)
            if tick[0] - kept[-1][0] >= (step - 0.01) * gap and overhang < 2:
                kept.append(tick)
        return kept


class Panel(NamedTuple):
    axis: Axis
    measure: Measure  # Panels with the same one share a scale.
    marks: Sequence[Mark]  # Those of each series are in the order of their places.
    title: str = ""


class Chart(NamedTuple):
    caption: str
    panels: Sequence[Panel]
    series: Sequence[Layer] = (Layer(),)
    legend: str = ""  # What the series differ in.
    is_sideways: bool = False  # Whether each tick is a row, with the values running across.
    columns: int = 1  # Of panels.
    title: str = ""  # What tells it from the other charts of its plot.
    note: str = ""

    @property
    def marks(self) -> list[Mark]:
        return [mark for panel in self.panels for mark in panel.marks]


class Plot(NamedTuple):
    """Charts that stand one below another."""

    title: str
    subtitle: str
    charts: Sequence[Chart]


def least_gap(ticks: Sequence[tuple[float, str]]) -> float:
    return min((high - low for (low, _), (high, _) in pairwise(ticks) if high > low), default=1)


def multiples(low: float, high: float, most: int, finest: float = 0) -> list[float]:
    """Those in between of the smallest round number that has at most so many."""
    power = math.floor(math.log10(max((high - low) / most, finest)))
    steps = (digit * 10.0 ** (power + more) for more in range(3) for digit in (1, 2, 5))
    ways = ([step * times for times in range(math.ceil(low / step), math.floor(high / step) + 1)] for step in steps)
    return next(way for way in ways if len(way) <= most)
