"""Arithmetic. Whole numbers have 64 bits, and a float is never NaN: a deal that needs more is left to Python."""

import math
from typing import Any

from oial_dist.engines.translating.library.memory import *
from oial_dist.engines.translating.tags import *

BEYOND = "a number beyond 64 bits"
_EXACT = 2**53
_SIZE = 2**63 - 1  # A float's bits but its sign.
_INFINITY = 0x7FF << 52


def whole(value: Any, cause: str = "this use of what is not a whole number") -> Any:
    require(kind(value) == INT, cause)
    return bits(value)


def code_of(value: Any) -> Any:
    """Of a card, or of a number."""
    if not likely(tag(value) == CARD):
        require(kind(value) == INT, ERROR)
    return bits(value)


def rank_of(card: Any) -> Any:
    return raw("add", code_of(card) & 15, 1)


def suit_of(card: Any) -> Any:
    return raw("ashr", code_of(card), 4)


def as_float(value: Any) -> Any:
    if kind(value) == FLOAT:
        return value
    require(-_EXACT <= whole(value, "this operation on values of these types") <= _EXACT, BEYOND)
    return to_float(value)


def with_floats(instruction: str, one: Any, other: Any) -> Any:
    result = floating(instruction, as_float(one), as_float(other))
    require(bits(result) & _SIZE <= _INFINITY, "a float that is not a number")
    return result


def float_order(value: Any) -> Any:
    """A whole number that is ordered as the floats are."""
    pattern = bits(as_float(value))
    return pattern if pattern >= 0 else -(pattern & _SIZE)


@shared
def divide(one: Any, other: Any) -> Any:
    require(float_order(other) != 0)
    return with_floats("fdiv", one, other)


@stands_for(divmod)
def divide_with_remainder(one: Any, other: Any, /) -> Any:
    require(whole(other) != 0)
    require(whole(one) != -_SIZE - 1, BEYOND)
    times, rest = raw("sdiv", one, other), raw("srem", one, other)
    is_short = raw("and", rest != 0, (rest ^ bits(other)) < 0)  # Python rounds down, and machines towards 0.
    return raw("sub", times, is_short), raw("add", rest, raw("mul", other, is_short))


def part_of_division(part: int, one: Any, other: Any) -> Any:
    return divide_with_remainder(one, other)[part]


def power(base: Any, exponent: Any) -> Any:
    require(0 <= whole(exponent) < 64, "such a power")
    factor = whole(base)
    result: int = 1
    for _ in range(exponent):
        result *= factor
    return result


def shift_left(number: Any, places: Any) -> Any:
    require(raw("ult", code_of(places), 64), BEYOND)
    shifted = raw("shl", whole(number), places)
    require(raw("ashr", shifted, places) == bits(number), BEYOND)
    return shifted


def shift_right(number: Any, places: Any) -> Any:
    require(code_of(places) >= 0)
    return raw("ashr", whole(number), places if bits(places) < 63 else 63)


def negative(value: Any) -> Any:
    if kind(value) == FLOAT:
        return made(FLOAT, bits(value) ^ ~_SIZE)
    return checked("ssub", 0, whole(value))


def positive(value: Any) -> Any:
    return value if kind(value) == FLOAT else whole(value)


def inverted(value: Any) -> Any:
    return whole(value) ^ -1


@stands_for(abs)
def absolute(value: Any) -> Any:
    if kind(value) == FLOAT:
        return made(FLOAT, bits(value) & _SIZE)
    return checked("ssub", 0, value) if whole(value) < 0 else bits(value)


@shared
def truncated(value: Any) -> int:
    if kind(value) != FLOAT:
        return int(code_of(value))
    require(-_EXACT < value < _EXACT, BEYOND)
    return int(to_whole(value))


@stands_for(math.floor)
@shared
def floor(value: Any) -> int:
    found = truncated(positive(value))
    return found - 1 if found > value else found


@stands_for(math.ceil)
def ceiling(value: Any) -> Any:
    return -floor(-value)


@stands_for(round)
@shared
def rounded(value: Any) -> int:
    """Halves go to the even number."""
    size = abs(value)
    below = floor(size)
    found = below + (size - below > 0.5 or (size - below == 0.5 and below & 1 == 1))
    return int(-found if value < 0 else found)


@stands_for(math.fabs)
def _size_as_a_float(value: Any, /) -> Any:
    return abs(as_float(value))


@stands_for(math.sqrt)
def square_root(value: Any, /) -> Any:
    require(value >= 0)
    return root(as_float(value))


@stands_for(float)
def to_a_float(value: Any = 0) -> Any:
    if value == "inf" or value == "-inf":
        return math.inf if value == "inf" else -math.inf
    if kind(value) == CARD:
        give_up("this use of a card")
    return as_float(value)
