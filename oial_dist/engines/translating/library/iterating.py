"""Loops, and the built-ins that feed and consume them. A generator is woven into the loop that uses it."""

import itertools
from operator import itemgetter
from typing import Any

from oial_dist.engines.translating.library.comparing import less, more
from oial_dist.engines.translating.library.memory import *
from oial_dist.engines.translating.library.numbers import code_of, whole
from oial_dist.engines.translating.library.sequences import List, new_list, push
from oial_dist.engines.translating.library.tables import CHANGED, keys_in_order, stored_keys, unordered
from oial_dist.engines.translating.library.text import character_at
from oial_dist.engines.translating.tags import *

# The slots of a cursor, which is an iterator that can be kept in a variable.
_SOURCE, _ITEMS, _PLACE, _STEP, _STAMP, _CURSOR_SLOTS = range(6)


@stands_for(iter)
@shared
def cursor_of(source: Any, /) -> Any:
    if kind(source) == CURSOR:
        return source
    if kind(source) == OBJECT:
        own = special("__iter__", source)
        require(kind(own) == CURSOR, "a loop over such an object")
        return own
    require(kind(source) >= DICT, "a loop over a value of this type")
    cursor = made(CURSOR, allocate(_CURSOR_SLOTS))
    set_slot(cursor, _SOURCE, source)
    set_slot(cursor, _ITEMS, keys_in_order(source) if kind(source) <= SET else source)
    set_slot(cursor, _PLACE, 0)
    set_slot(cursor, _STEP, 1)
    set_slot(cursor, _STAMP, word(source, STAMP))
    return cursor


@shared
def advance(cursor: Any) -> Any:
    """The next item, or else a value that is unset."""
    items, place = slot(cursor, _ITEMS), bits(slot(cursor, _PLACE))
    require(word(slot(cursor, _SOURCE), STAMP) == bits(slot(cursor, _STAMP)), CHANGED)
    if not raw("ult", place, length(items)):
        set_slot(cursor, _PLACE, -1)
        return made(UNSET, 0)
    set_slot(cursor, _PLACE, place + bits(slot(cursor, _STEP)))
    return character_at(items, place) if kind(items) == STR else item_at(items, place)


def each(source: Any) -> Any:
    is_plain, is_dict = is_indexed(source), kind(source) == DICT
    mark = word(source, STAMP) if is_plain or is_dict else bits(cursor_of(source))
    place: int = 0
    item = None
    while True:
        if kind(source) == DEQUE or is_dict:
            require(word(source, STAMP) == mark, CHANGED)
        if is_plain:
            if place >= length(source):
                return
            item = item_at(source, place)
        elif is_dict:
            if place >= word(source, USED):
                return
            item = item_at(source, raw("add", raw("mul", place, ENTRY_SLOTS), KEY))
        else:
            item = advance(mark)
            if kind(item) == UNSET:
                return
        place = raw("add", place, 1)
        if is_plain or kind(item) != UNSET:
            yield item


def unpacked(items: Any, count: int, has_more: bool) -> Any:
    found = items if not is_lazy(items) and is_indexed(items) else list(items) if is_lazy(items) else _listed(items)
    require(length(found) >= count if has_more else length(found) == count)
    return found


@shared
def _listed(items: Any) -> Any:
    return list(items)


@shared
def _whole_range(start: Any, stop: Any = None, step: Any = 1, /) -> Any:
    found = new_sequence(RANGE, 0, 8)
    for number in _range(start, stop, step):
        require(length(found) < 100_000, "so long a range")
        push(found, number)
    return found


def _is_in_range(wanted: Any, start: Any, stop: Any = None, step: Any = 1, /) -> Any:
    first, end = (0, whole(start)) if stop is None else (whole(start), whole(stop))
    require(whole(step) != 0)
    if wanted is None:
        return False
    return (first <= whole(wanted) < end if step > 0 else end < whole(wanted) <= first) and (wanted - first) % step == 0


@stands_for(range)
@Traits(is_view=True, keeper=_whole_range, searcher=_is_in_range)
def _range(start: Any, stop: Any = None, step: Any = 1, /) -> Any:
    number: int = 0 if stop is None else code_of(start)
    end, stride = code_of(start if stop is None else stop), code_of(step)
    require(stride != 0)
    while number < end if stride > 0 else number > end:
        yield number
        number += stride


def _backwards(items: Any, last: int, _stamp: int) -> Any:
    cursor = cursor_of(items)
    set_slot(cursor, _PLACE, last)
    set_slot(cursor, _STEP, -1)
    return cursor


@Traits(keeper=_backwards)
def _counted_down(items: Any, last: int, stamp: int) -> Any:
    place: int = last
    while raw("ult", place, length(items)):
        yield character_at(items, place) if kind(items) == STR else item_at(items, place)
        require(word(items, STAMP) == stamp, CHANGED)
        place = raw("sub", place, 1)


@stands_for(reversed)
def _reversed(items: Any, /) -> Any:
    held = kept(items)
    require(kind(held) >= LIST, "`reversed` of a value of this type")
    return _counted_down(held, length(held) - 1, word(held, STAMP))


@stands_for(enumerate)
def _enumerate(iterable: Any, start: Any = 0) -> Any:
    number: int = code_of(start)
    for item in iterable:
        yield number, item
        number += 1


@stands_for(zip)
def _zip(first: Any, second: Any, third: Any = NotImplemented, /) -> Any:
    seconds, thirds = cursor_of(second), None if third is NotImplemented else cursor_of(third)
    for one in first:
        other = advance(seconds)
        if kind(other) == UNSET:
            return
        if is_known(third) and third is NotImplemented:
            yield one, other
        else:
            last = advance(thirds)
            if kind(last) == UNSET:
                return
            yield one, other, last


def transposed(rows: Any) -> Any:
    """As `zip(*rows)`."""
    cursors = [cursor_of(row) for row in rows]
    return _columns(cursors)


def _columns(cursors: Any) -> Any:
    while cursors:
        column = new_list()
        for cursor in cursors:
            item = advance(cursor)
            if kind(item) == UNSET:
                return
            push(column, item)
        yield made(TUPLE, column)


@stands_for(map)
def _map(function: Any, items: Any, /) -> Any:
    for item in items:
        yield function(item)


@stands_for(filter)
def _filter(test: Any, items: Any, /) -> Any:
    for item in items:
        if item if test is None else test(item):
            yield item


@stands_for(next)
def _next(items: Any, otherwise: Any = NotImplemented, /) -> Any:
    require(is_iterator(items) or (not is_lazy(items) and kind(items) == CURSOR))
    for item in items:
        return item
    expect(otherwise is not NotImplemented, StopIteration)
    return otherwise


@stands_for(any)
def _any(items: Any, /) -> Any:
    for item in items:  # noqa: SIM110 - This is `any`.
        if item:
            return True
    return False


@stands_for(all)
def _all(items: Any, /) -> Any:
    return not any(not item for item in items)


@stands_for(sum)
def _sum(items: Any, /, start: Any = 0) -> Any:
    total = start
    for item in unordered(items):
        # Python's own sum of floats differs between its versions.
        require(kind(item) == INT or kind(item) == LIST, "a sum of values of this type")
        total = total + item
    require(kind(total) != STR)
    return total


@stands_for(min, less)
@stands_for(max, more)
def _best(is_better: Any, /, *given: Any, key: Any = None, default: Any = NotImplemented) -> Any:
    if count_of(given) == 2 and key is None and default is NotImplemented:
        return given[1] if is_better(given[1], given[0]) else given[0]
    is_one = count_of(given) == 1
    require(is_one or (count_of(given) > 1 and default is NotImplemented))
    best = best_key = default
    is_first = True
    for item in (given[0] if key is not None else _ranked(given[0])) if is_one else given:
        its_key = item if key is None else key(item)
        if is_first or is_better(its_key, best_key):
            best, best_key = item, its_key
        is_first = False
    expect(best is not NotImplemented, ValueError)
    return best


def _ranked(items: Any) -> Any:
    """A set's order cannot matter if its members can be sorted."""
    return items if is_lazy(items) or kind(items) != SET else _sorted_members(items)


@shared
def _sorted_members(members: Any) -> Any:
    found = stored_keys(members)
    List.sort(found)
    require(all(found[place - 1] < found[place] for place in range(1, length(found))), "the order of this set")
    return found


@stands_for(sorted)
def _sorted(items: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    found = list(items if key is not None else _ranked(items))
    List.sort(found, key=key, reverse=reverse)
    return found


def _item_of(place: Any, value: Any) -> Any:
    return value[place]


@stands_for(itemgetter)
def _item_getter(place: Any, /) -> Any:
    return bound(_item_of, place)


@stands_for(itertools.chain)
def _chain(*parts: Any) -> Any:
    for part in parts:
        yield from part


@stands_for(itertools.count)
def _count(start: Any = 0, step: Any = 1) -> Any:
    number: int = whole(start)
    require(tag(start) == INT)
    while True:
        yield number
        number += whole(step)


@stands_for(itertools.pairwise)
def _pairwise(items: Any, /) -> Any:
    last = NotImplemented
    for item in items:
        if last is not NotImplemented:
            yield last, item
        last = item


@stands_for(itertools.islice)
def _first_few(items: Any, count: Any, /) -> Any:
    left: int = whole(count)
    require(left >= 0)
    if left:
        for item in items:
            yield item
            left -= 1
            if not left:
                return


@stands_for(itertools.product)
def _product(first: Any, second: Any = NotImplemented, third: Any = NotImplemented, /, *, repeat: Any = 1) -> Any:
    require(repeat == (2 if second is NotImplemented else 1), "this use of `product`")
    ones = tuple(first)
    others = ones if second is NotImplemented else tuple(second)
    if is_known(third) and third is NotImplemented:
        return ((one, other) for one in ones for other in others)
    lasts = tuple(third)
    return ((one, other, last) for one in ones for other in others for last in lasts)


@stands_for(itertools.permutations)
def _permutations(iterable: Any, r: Any) -> Any:
    require(r == 2, "`permutations` of other than two items")
    pool = tuple(iterable)
    return ((one, other) for at, one in enumerate(pool) for to, other in enumerate(pool) if at != to)


@stands_for(itertools.combinations)
def _combinations(iterable: Any, r: Any) -> Any:
    pool = tuple(iterable)
    return _pairs_of(pool) if is_known(r) and r == 2 else _choices_of(pool, whole(r))


def _pairs_of(pool: Any) -> Any:
    for first in range(length(pool)):
        for second in range(first + 1, length(pool)):
            yield item_at(pool, first), item_at(pool, second)


def _choices_of(pool: Any, count: int) -> Any:
    require(count >= 0)
    places = list(range(count))
    moved: int = 0 if count <= length(pool) else -1
    while moved >= 0:
        yield tuple([item_at(pool, place) for place in places])
        moved = count - 1
        while moved >= 0 and places[moved] == length(pool) - count + moved:
            moved -= 1
        for later in range(moved, count if moved >= 0 else -1):
            places[later] = places[later] + 1 if later == moved else places[later - 1] + 1
