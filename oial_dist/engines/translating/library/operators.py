"""The operators that serve several types: the commonest case in place, and the others in shared code."""

import ast
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from oial_dist.engines.translating.library import comparing, numbers, sequences
from oial_dist.engines.translating.library.memory import *
from oial_dist.engines.translating.library.numbers import whole, with_floats
from oial_dist.engines.translating.library.sequences import Mutable, place_in
from oial_dist.engines.translating.library.tables import Set, combined, find, look_up, store, take
from oial_dist.engines.translating.library.text import Text, character_at
from oial_dist.engines.translating.tags import *


def _arithmetic(instruction: str, otherwise: Any, one: Any, other: Any) -> Any:
    return checked(instruction, one, other) if are_whole(one, other) else otherwise(one, other)


@shared
def _add_others(one: Any, other: Any) -> Any:
    if kind(one) == kind(other) and kind(one) in (LIST, TUPLE, STR):
        first, second = length(one), length(other)
        found = new_sequence(kind(one), first + second, first + second)
        copy_slots(word(found, ITEMS), 0, word(one, ITEMS), 0, first)
        copy_slots(word(found, ITEMS), first, word(other, ITEMS), 0, second)
        return found
    return with_floats("fadd", one, other)


def add_to(one: Any, other: Any) -> Any:
    if is_lazy(other):
        require(kind(one) == LIST or kind(one) == DEQUE)
        Mutable.extend(one, other)
        return one
    return _arithmetic("sadd", _add_to_others, one, other)


@shared
def _add_to_others(one: Any, other: Any) -> Any:
    if kind(one) != LIST and kind(one) != DEQUE:
        return _add_others(one, other)
    Mutable.extend(one, other)
    return one


@shared
def _subtract_others(one: Any, other: Any) -> Any:
    return combined(one, other, True, False, False) if kind(one) == SET else with_floats("fsub", one, other)


@shared
def _multiply_others(one: Any, other: Any) -> Any:
    items, times = (one, other) if kind(one) >= LIST else (other, one)
    return (
        sequences.repeated(items, whole(times))
        if kind(items) in (LIST, TUPLE, STR)
        else with_floats("fmul", one, other)
    )


def _bitwise(instruction: str, one: Any, other: Any) -> Any:
    if are_whole(one, other):
        return made(BOOL if tag(one) == BOOL and tag(other) == BOOL else INT, raw(instruction, one, other))
    # A set treats its members as a number treats its bits.
    return combined(one, other, raw(instruction, 1, 0), raw(instruction, 1, 1), raw(instruction, 0, 1))


def in_place(one: Any, result: Any) -> Any:
    """For the operators but `+=`, which change a list or a set and make a new value of anything else."""
    return result if likely(kind(one) < SET) else _take_over(one, result)


@shared
def _take_over(one: Any, result: Any) -> Any:
    if class_of(one) != LIST and class_of(one) != SET:
        return result
    one.clear()
    if kind(one) == LIST:
        Mutable.extend(one, result)
    else:
        Set.update(one, result)
    return one


def get_item(items: Any, index: Any) -> Any:
    if count_of(index) < 0 and is_indexed(items):
        return item_at(items, place_in(items, index))
    return look_up(items, index) if kind(items) == DICT else _get_from_others(items, index)


@shared
def _get_from_others(items: Any, index: Any) -> Any:
    if kind(items) == STR:
        return character_at(items, place_in(items, index))
    found = special("__getitem__", items, index) if kind(items) == OBJECT else NotImplemented
    require(found is not NotImplemented, "indexing a value of this type")
    return found


def set_item(items: Any, index: Any, value: Any) -> None:
    if likely(tag(items) == LIST):
        put_at(items, place_in(items, index), value)
    else:
        _set_in_others(items, index, value)


@shared
def _set_in_others(items: Any, index: Any, value: Any) -> None:
    changing(items)
    if kind(items) == DEQUE:
        put_at(items, place_in(items, index), value)
    elif kind(items) == OBJECT:
        require(special("__setitem__", items, index, value) is not NotImplemented)
    else:
        require(kind(items) == DICT, "setting an item of a value of this type")
        store(items, index, value)


def delete_item(items: Any, index: Any) -> None:
    if kind(items) == DICT:
        expect(kind(take(items, index)) != UNSET or class_of(items) == COUNTER, KeyError)
    else:
        require(kind(items) == LIST or kind(items) == DEQUE)
        sequences.altering(items)
        sequences.cut(items, place_in(items, index), 1)


def _is_in(wanted: Any, items: Any) -> Any:
    if is_lazy(items) or count_of(items) >= 0:
        return any(comparing.same(item, wanted) for item in items)
    if count_of(wanted) < 0 and is_indexed(items) and kind(wanted) | 1 == CARD:
        count = sequences.plain_count(items, wanted)
        if likely(count >= 0):
            return count != 0
    return find(items, wanted) != 0 if kind(items) | 1 == SET else _is_in_others(wanted, items)


@shared
def _is_in_others(wanted: Any, items: Any) -> bool:
    if is_indexed(items):
        return bool(sequences.place_of(items, wanted) >= 0)
    if kind(items) == STR:
        return Text.find(items, wanted) >= 0
    found = special("__contains__", items, wanted) if kind(items) == OBJECT else NotImplemented
    require(found is not NotImplemented, "`in` with a value of this type")
    return bool(found)


def member_with(members: Any, value: Any) -> Any:
    """Of an Enum."""
    for member in members:
        if member.value == value or (kind(value) == OBJECT and member is value):
            return member
    return fail(ValueError)


@stands_for(lru_cache)
def _cached_with_a_limit(maxsize: Any = 128) -> Any:
    return _cached_up_to(128, maxsize) if kind(maxsize) == FUNCTION else bound(_cached_up_to, maxsize)


@stands_for(cache, None)
def _cached_up_to(most: Any, function: Any, /) -> Any:
    answers: Any = {}

    def remembering(*given: Any) -> Any:
        return _remembered(answers, most, function, *given)

    return remembering


def _remembered(answers: Any, most: Any, function: Any, *given: Any) -> Any:
    # Python tells a lone 1 from a lone True.
    key = kept((given[0], tag(given[0]) == INT) if count_of(given) == 1 else (given,))
    entry = find(answers, key)
    if entry:
        return slot(entry, VALUE)
    answer = function(*given)
    require(most is None or length(answers) < most, "a cache that is full")
    store(answers, key, answer)
    return answer


def remembered_for_the_deal(held: int, most: Any, function: Any, *given: Any) -> Any:
    if kind(slot(held, 0)) == UNSET:
        set_slot(held, 0, {})
    return _remembered(slot(held, 0), most, function, *given)


def set_field(instance: Any, place: int, value: Any) -> None:
    changing(instance)
    set_slot(instance, place, value)


def do_nothing() -> None:
    pass


def deal_from(codes: int, size: int) -> Any:
    cards = new_sequence(LIST, size, size)
    for place in range(size):
        put_at(cards, place, made(CARD, byte(codes, place)))
    return cards


def checked_score(score: Any) -> Any:
    is_number = kind(score) == INT and (tag(score) != BOOL or word(state(), TAKES_TRUTHS))
    require(is_number and 0 <= bits(score) <= word(state(), HIGHEST), "a score of this kind")
    return bits(score)


OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: partial(_arithmetic, "sadd", _add_others),
    ast.Sub: partial(_arithmetic, "ssub", _subtract_others),
    ast.Mult: partial(_arithmetic, "smul", _multiply_others),
    ast.FloorDiv: partial(numbers.part_of_division, 0),
    ast.Mod: partial(numbers.part_of_division, 1),
    ast.BitAnd: partial(_bitwise, "and"),
    ast.BitOr: partial(_bitwise, "or"),
    ast.BitXor: partial(_bitwise, "xor"),
}
OPERATORS |= {ast.Div: numbers.divide, ast.Pow: numbers.power, ast.USub: numbers.negative, ast.UAdd: numbers.positive}
OPERATORS |= {ast.LShift: numbers.shift_left, ast.RShift: numbers.shift_right, ast.Invert: numbers.inverted}
OPERATORS |= {ast.Lt: comparing.less, ast.LtE: comparing.at_most, ast.Gt: comparing.more, ast.GtE: comparing.at_least}
OPERATORS |= {ast.Eq: comparing.equal, ast.Is: comparing.identical, ast.In: _is_in}
