"""Copies, shallow and deep."""

import copy
from typing import Any

from oial_dist.engines.translating.library.memory import *
from oial_dist.engines.translating.library.sequences import copy_of
from oial_dist.engines.translating.library.tables import entries
from oial_dist.engines.translating.tags import *


def afresh(field: Any) -> Any:
    return copy_of(LIST, field) if kind(field) == LIST else field


@stands_for(copy.copy)
@shared
def _shallow(value: Any, /) -> Any:
    slots = tag(value) // SLOTS
    if slots:
        found = made(class_of(value), allocate(slots))
        copy_slots(found, 0, value, 0, slots)
        return found
    is_plain = class_of(value) <= DEFAULTDICT and kind(value) not in (CURSOR, FOREIGN, FUNCTION, SET)
    require(is_plain or kind(value) in (INT, OBJECT), "a copy of a value of this type")
    return value.copy() if kind(value) in (LIST, DEQUE, DICT) else value


@stands_for(copy.deepcopy)
def _deep(value: Any, /) -> Any:
    return _deep_copy(value, {})


@shared
def _deep_copy(value: Any, copies: Any) -> Any:
    """`copies` are by the addresses of their originals, so that what was one object stays one."""
    if kind(value) <= FLOAT or kind(value) == STR:
        return value
    if bits(value) in copies:
        return copies[bits(value)]
    if kind(value) == TUPLE:
        return copies.setdefault(bits(value), made(class_of(value), [_deep_copy(one, copies) for one in value]))
    found = copies[bits(value)] = _shallow(value)
    if kind(found) == DICT:
        for entry in entries(found):
            require(kind(slot(entry, KEY)) in (INT, CARD, STR), "a deep copy of a dict with such keys")
            set_slot(entry, VALUE, _deep_copy(slot(entry, VALUE), copies))
    start, count = (word(found, ITEMS), length(found)) if kind(found) >= LIST else (bits(found), tag(found) // SLOTS)
    for place in range(0 if kind(found) == RANGE else count):
        set_slot(start, place, _deep_copy(slot(start, place), copies))
    return found
