"""The scales of a report's charts. Each places its values from 0 to 1."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from oial_dist.present.scale import Scale as RoundScale
from oial_dist.present.scale import multiples

_MOST_TICKS = 8


class Axis(Struct, frozen=True):
    title: str
    ticks: list[tuple[float, str]]


class Scale(NamedTuple):
    start: float
    stop: float
    is_log: bool = False

    def place(self, value: float) -> float:
        if self.is_log:
            value = math.log10(value) if value else self.start
        return round(min(max((value - self.start) / (self.stop - self.start), 0), 1), 4)

    def axis(self, title: str, ticks: Iterable[tuple[float, str]]) -> Axis:
        return Axis(title, [(self.place(value), label) for value, label in ticks])


def of_names(title: str, names: Sequence[str]) -> tuple[Scale, Axis]:
    scale = Scale(-0.5, len(names) - 0.5)
    return scale, scale.axis(title, enumerate(names))


def of_shares(title: str, highest: float) -> tuple[Scale, Axis]:
    scale = Scale(0, 1.05 * highest)
    return scale, scale.axis(title, ((share, f"{100 * share:.6g}%") for share in multiples(0, scale.stop, _MOST_TICKS)))


def of_odds(title: str, rates: Iterable[float]) -> tuple[Scale, Axis]:
    odds = RoundScale.of([math.log10(rate) for rate in rates if rate])
    scale = Scale(odds.low, odds.high, is_log=True)
    return scale, scale.axis(title, ((10**place, label) for place, label in reversed(odds.ticks(_MOST_TICKS))))
