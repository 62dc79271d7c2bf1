"""The one rule by which estimates are rounded for readers.

A value and its limits end at the place where the interval is 4 to 40 units wide, and the limits are rounded outwards.
An exact value is given with an interval of no width, and comes back with none.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from oial_dist.base.quantities import amount
from oial_dist.present import text

_FEWEST_DIGITS = 2
_MOST_DIGITS = 12
_EXACT_DIGITS = 6
_MOST_DECIMALS = 15


class Rounded(NamedTuple):
    value: str
    interval: str = ""

    def __str__(self) -> str:
        return f"{self.value} (95% interval: {self.interval})" if self.interval else self.value

    def followed_by(self, words: str) -> "Rounded":
        return Rounded(f"{self.value}{words}", self.interval)

    def of(self, unit: str) -> "Rounded":
        return Rounded(amount(self.value, unit), self.interval)


def _last_place(value: float, low: float, high: float) -> int:
    """A power of ten. A lopsided interval counts as four times its shorter side, which its far end must not blur."""
    shorter = min(value - low, high - value)
    return math.floor(math.log10(min((high - low) / 4, shorter if shorter > 0 else math.inf)))


def ratio(value: float, interval: Sequence[float]) -> Rounded:
    """`1,740` and `1,600 to 1,900`, for an amount that cannot be negative. A small one keeps two digits."""
    low, high = interval
    if low == high:
        return _exact(value)
    place = _last_place(value, low, high)
    most = min(max(text.magnitude(value) - place + 1, _FEWEST_DIGITS) + 2, _MOST_DIGITS)

    def digits(number: float) -> int:
        return min(max(text.magnitude(number) - place + 1, _FEWEST_DIGITS), most)

    def shown(number: float, way: int) -> str:
        rounded = text.significant(number, digits(number), way)
        return text.figure(rounded, digits(rounded))

    return Rounded(shown(value, text.NEAREST), f"{shown(low, text.DOWN)} to {shown(high, text.UP)}")


def _exact(value: float) -> Rounded:
    """Zeros at the end are left out only if no other digit follows them."""
    if value < 1e15 and math.isclose(value, round(value), rel_tol=1e-14):
        return Rounded(f"{value:,.0f}")
    enough = (n for n in range(1, _EXACT_DIGITS) if math.isclose(value, float(f"{value:.{n}g}"), rel_tol=1e-14))
    return Rounded(text.figure(value, next(enough, _EXACT_DIGITS)))


def mean(value: float, interval: Sequence[float]) -> Rounded:
    """`12.64` and `12.61 to 12.67`, for a score or a difference. It keeps two digits, or else its units."""
    low, high = interval
    if low == high:
        return _exact(value)
    coarsest = text.magnitude(max(abs(value), 10)) + 1 - _FEWEST_DIGITS
    place = min(max(_last_place(value, low, high), -_MOST_DECIMALS), coarsest)

    def shown(number: float, way: int) -> str:
        return f"{text.to_place(number, place, way):,.{max(0, -place)}f}".replace("-", "−")

    return Rounded(shown(value, text.NEAREST), f"{shown(low, text.DOWN)} to {shown(high, text.UP)}")


def bound(value: float, way: int) -> str:
    """A limit that stands alone."""
    return text.rounded(value, _FEWEST_DIGITS, way)


def odds(rate: float, interval: Sequence[float]) -> Rounded:
    """`1 in 1,740` and `1,600 to 1,900`. Without a win, or without a loss, there is only a bound."""
    low, high = interval
    if not rate:
        return Rounded("no win", rarer_than(high))
    if rate == 1:
        return Rounded("no loss", f"a loss is {rarer_than(1 - low)}" if low < 1 else "")
    shown, ends = ratio(1 / rate, (1 / high, 1 / low))
    return Rounded(f"1 in {shown}", ends)


def rarer_than(rate: float) -> str:
    return f"rarer than 1 in {bound(1 / rate, text.DOWN)}" if rate else ""


def share(rate: float, interval: Sequence[float], least: float = 0.001) -> Rounded:
    """As a percentage or, below the `least`, as odds."""
    if rate < least:
        return odds(rate, interval) if rate else Rounded("none", rarer_than(interval[1]))
    shown, ends = ratio(100 * rate, [100 * end for end in interval])
    lowest, _, highest = ends.partition(" to ")
    ends = f"over {lowest}%" if highest.startswith("100") else ends and f"{ends}%"
    return Rounded(f"{shown}%" if not shown.startswith("100") else "100%" if rate == 1 else "over 99.999%", ends)


def chance(rate: float, interval: Sequence[float]) -> Rounded:
    """As people say it: `63%`, but `1 in 24`."""
    return share(rate, interval, text.LEAST_PERCENTAGE)
