"""The scales of a report's charts. Each places its values from 0 to 1."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from oial_dist.render import text

_MOST_TICKS = 7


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
    return scale, scale.axis(title, ((share, f"{100 * share:.6g}%") for share in _round_numbers(0, scale.stop)))


def of_odds(title: str, rates: Iterable[float]) -> tuple[Scale, Axis]:
    powers = [math.log10(rate) for rate in rates if rate] or [0]
    margin = 0.04 * (max(powers) - min(powers)) or 0.1
    scale = Scale(min(powers) - margin, max(powers) + margin, is_log=True)
    least, most = max(1, 10**-scale.stop), 10**-scale.start
    decades = range(math.floor(math.log10(least)), math.ceil(math.log10(most)) + 1)
    if most > 300 * least:
        odds = [10.0**power for power in decades[:: math.ceil(len(decades) / _MOST_TICKS)]]
    elif most > 5 * least:
        odds = [digit * 10.0**power for power in decades for digit in (1, 2, 5)]
    else:
        odds = _round_numbers(least, most)
    return scale, scale.axis(title, ((1 / one, _one_in(one)) for one in reversed(odds) if least <= one <= most))


def _one_in(odds: float) -> str:
    """Past the trillions, `round_count` keeps one digit, which close ticks would share."""
    is_round = odds < 1e15 or math.isclose(odds, float(f"{odds:.0e}"))
    return "always" if odds == 1 else f"1 in {text.round_count(odds) if is_round else text.figure(odds)}"


def _round_numbers(low: float, high: float) -> list[float]:
    unit = 10.0 ** math.floor(math.log10((high - low) / _MOST_TICKS))
    step = next(unit * digit for digit in (1, 2, 5, 10) if unit * digit * _MOST_TICKS >= 0.999 * (high - low))
    return [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
