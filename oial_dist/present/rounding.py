"""Estimates for print, with no digit that their intervals do not earn. Each function gives a value and its interval.

An exact value is given with an interval of no width, and comes back with none.
"""

import math
from collections.abc import Sequence

from oial_dist.present import text

_FEWEST_DIGITS = 2
_MOST_DIGITS = 12
_EXACT_DIGITS = 6


def ratio(value: float, interval: Sequence[float]) -> tuple[str, str]:
    """`1,740` and `1,600 to 1,900`. All three end at one place, except that a small one keeps two digits."""
    low, high = interval
    if low == high:
        return _exact(value), ""
    place = text.last_place(low, high)
    return _to_place(value, place), " to ".join(text.outwards(interval, _to_place, place))


def _to_place(number: float, place: int, way: int = text.NEAREST) -> str:
    def digits(of: float) -> int:
        return min(max(text.magnitude(of) - place + 1, _FEWEST_DIGITS), _MOST_DIGITS)

    rounded = text.significant(number, digits(number), way)
    return text.figure(rounded, digits(rounded))


def _exact(value: float) -> str:
    return (
        f"{value:,.0f}"
        if value < 1e15 and math.isclose(value, round(value), rel_tol=1e-14)
        else text.figure(value, _EXACT_DIGITS)
    )


def mean(value: float, interval: Sequence[float]) -> tuple[str, str]:
    """`12.64` and `12.61 to 12.67`, for a score or a difference of scores."""
    if interval[0] == interval[1]:
        return _exact(value), ""
    shown = text.estimate(value, interval)
    return shown.value.replace("-", "−"), shown.interval.replace("-", "−")


def odds(rate: float, interval: Sequence[float]) -> tuple[str, str]:
    """`1 in 1,740` and `1,600 to 1,900`. Without a win, or without a loss, there is only a bound."""
    low, high = interval
    if not rate:
        return "no win", _rarer_than(high)
    if rate == 1:
        return "no loss", f"a loss is {_rarer_than(1 - low)}" if low < 1 else ""
    shown, ends = ratio(1 / rate, (1 / high, 1 / low))
    return f"1 in {shown}", ends


def _rarer_than(bound: float) -> str:
    return f"rarer than 1 in {_to_place(1 / bound, text.magnitude(1 / bound), text.DOWN)}" if bound else ""


def chance(rate: float, interval: Sequence[float]) -> tuple[str, str]:
    """As a percentage or, if it is rarer than one in a thousand, as odds."""
    if rate < 0.001:
        return odds(rate, interval) if rate else ("none", _rarer_than(interval[1]))
    shown, ends = ratio(100 * rate, [100 * end for end in interval])
    return f"{shown}%", ends and f"{ends}%"
