"""Numbers and names in words, for the terminal, pages and plots alike. Estimates go through `rounding`."""

import math
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal

from oial_dist.base.quantities import MAX_GAMES, amount
from oial_dist.games import Variant

DOWN, NEAREST, UP = -1, 0, 1  # The ways to round.
LEAST_PERCENTAGE = 0.1  # People give a smaller chance as odds.
VERDICTS = {"pass": "passed", "fail": "failed", "inconclusive": "was inconclusive"}

_ROUNDINGS = {DOWN: ROUND_FLOOR, NEAREST: ROUND_HALF_UP, UP: ROUND_CEILING}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def to_place(value: float, place: int, way: int) -> float:
    """A multiple of this power of ten."""
    units = Decimal(f"{value:.15g}").scaleb(-place)  # Further digits are the noise of arithmetic, as in 1 / (1 / 49).
    return float(Decimal(int(units.to_integral_value(_ROUNDINGS[way]))).scaleb(place))


def magnitude(value: float) -> int:
    """The power of ten of the first digit."""
    return Decimal(f"{value:.15g}").adjusted()


def significant(value: float, digits: int, way: int = NEAREST) -> float:
    return to_place(value, magnitude(value) - digits + 1, way)


def figure(value: float, digits: int = 3, way: int = NEAREST) -> str:
    """At least `digits` significant digits, with thousands separated, and a power of ten at the extremes."""
    if value == 0:
        return "0"
    if way:
        value = significant(value, max(digits, magnitude(value) + 1) if abs(value) < 1e14 else digits, way)
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if not -6 <= int(exponent) < 15:
        return f"{mantissa} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    return f"{value:,.{max(0, digits - 1 - int(exponent))}f}"


def rounded(value: float, digits: int = 3, way: int = NEAREST) -> str:
    """As `figure`, but the other digits are zeros, so that nobody takes them for known."""
    return figure(significant(value, digits, way), digits)


def plural(number: float, noun: str) -> str:
    return noun if number == 1 else f"{noun}s"


def count(number: int) -> str:
    return f"{number:,}" if number <= MAX_GAMES else figure(number, 6)


def counted(number: int, noun: str) -> str:
    """`1 game`, `1,000 games`."""
    return amount(count(number), f"{noun}s")


def listed(items: Sequence[str], most: int, separator: str = ", ", more: str = "...") -> str:
    return separator.join([*items[:most], more] if len(items) > most else items)


def compact(value: float) -> str:
    """`950`, `12.3k`, `1.50B`: a count at a glance."""
    rounded = float(f"{value:.3g}")
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if rounded >= size:
            return figure(rounded / size) + suffix
    return f"{rounded:g}"


def round_count(value: float) -> str:
    """`2,000`, `10 million`: a round number on an axis."""
    if value >= 1e15:
        return figure(value, 1).removeprefix("1 × ")
    for size, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"), (1, "")):
        if round(value) >= size:
            return f"{round(value / size, 4):,.10g} {word}".rstrip()
    return f"{value:g}"


def duration(seconds: float) -> str:
    for size, unit in ((365.25 * 86400, "years"), (86400, "days"), (3600, "h"), (60, "min")):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{math.ceil(seconds)} s"


def percent(share: float, digits: int = 3, way: int = NEAREST) -> str:
    return f"{figure(100 * share, digits, way)}%"


def share_as_typed(share: float) -> str:
    return f"{100 * share:.10g}%"


def one_in(rate: float, digits: int = 3, way: int = NEAREST) -> str:
    """A positive rate as `1 in 1,730`. It is the rate that is rounded this `way`."""
    return f"1 in {rounded(1 / rate, digits, -way)}"


def chance(rate: float, digits: int = 3, way: int = NEAREST) -> str:
    """A positive rate as people say it: `63.2%`, or `1 in 1,730` when it is rare."""
    return (percent if rate >= LEAST_PERCENTAGE else one_in)(rate, digits, way)


def p_value(p: float, is_bound: bool = False) -> str:
    return f"p < {significant(max(p, 1e-300), 2, UP):g}" if is_bound or p <= 1e-300 else f"p = {p:.2g}"


def score_in_words(variant: Variant, score: int) -> str:
    """`1 pile`, `3 pairs`."""
    if variant.is_undecided(score):
        return "undecided, since the search outgrew its budget"
    return amount(score, variant.unit)


def win_in_words(variant: Variant, target: int) -> str:
    """What counts as a win: `1 pile`, `2 piles or fewer`, `1 pair or more`."""
    further = " or more" if variant.higher_is_better else " or fewer"
    return score_in_words(variant, target) + ("" if target == variant.scale[0] else further)
