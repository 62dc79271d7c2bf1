"""Strings, as far as games use them: to name cards and positions."""

from typing import Any

from oial_dist.engines.translating.library.memory import *
from oial_dist.engines.translating.library.numbers import truncated
from oial_dist.engines.translating.library.sequences import push, push_all
from oial_dist.engines.translating.tags import *


def character_at(text: Any, place: int) -> Any:
    found = new_sequence(STR, 1, 1)
    put_at(found, 0, item_at(text, place))
    return found


@stands_for(str)
@shared
def text_of(value: Any = "", /) -> Any:
    if kind(value) == STR:
        return value
    if kind(value) == OBJECT:
        own = special("__str__", value)
        require(kind(own) == STR, "the text of such an object")
        return own
    if value is None or tag(value) == BOOL:
        return "None" if value is None else "True" if value else "False"
    require(tag(value) == INT or tag(value) == CARD, "the text of a value of this type")
    digits = new_sequence(STR, 0, 20)
    left: int = abs(bits(value))
    while left or not digits:
        push(digits, ord("0") + left % 10)
        left //= 10
    if bits(value) < 0:
        push(digits, ord("-"))
    return digits[::-1]


@stands_for(ord)
def _code_point(text: Any, /) -> Any:
    require(kind(text) == STR and length(text) == 1)
    return bits(item_at(text, 0))


@shared
def number_in(text: Any) -> int:
    require(length(text) > 0)
    found: int = 0
    for place in range(length(text)):
        digit = bits(item_at(text, place)) - ord("0")
        require(0 <= digit <= 9, "`int` of such text")
        found = found * 10 + digit
    return found


@stands_for(int)
def _int(value: Any = 0, /) -> Any:
    if likely(kind(value) == INT):
        return bits(value)
    return number_in(value) if kind(value) == STR else truncated(value)


@shared
def joined(between: Any, parts: Any) -> Any:
    found = new_sequence(STR, 0, 8)
    for place, part in enumerate(parts):
        require(kind(part) == STR)
        if place:
            push_all(found, between)
        push_all(found, part)
    return found


class Text(Methods, of=(str,)):
    def join(self: Any, parts: Any, /) -> Any:
        return joined(self, list(parts))

    @shared
    def find(self: Any, part: Any, /) -> int:
        require(kind(part) == STR)
        for start in range(length(self) - length(part) + 1):
            if all(item_at(self, start + place) == item_at(part, place) for place in range(length(part))):
                return start
        return -1

    def index(self: Any, part: Any, /) -> Any:
        place = Text.find(self, part)
        require(place >= 0)
        return place
