"""Lists, tuples, ranges and deques, and strings as far as they are like these: their items are characters' numbers."""

from collections import deque
from typing import Any

from oial_dist.engines.translating.library.comparing import RANKING, are_plain, ordered, same
from oial_dist.engines.translating.library.memory import *
from oial_dist.engines.translating.library.numbers import code_of, whole
from oial_dist.engines.translating.tags import *


def new_list() -> Any:
    return new_sequence(LIST, 0, 8)


def place_in(items: Any, index: Any) -> Any:
    place = code_of(index)
    if not raw("ult", place, length(items)):
        from_the_end = raw("add", place, length(items))
        expect(raw("ult", from_the_end, length(items)), IndexError)
        return from_the_end
    return place


@shared
def _grow(items: Any, by: int) -> None:
    room = 2 * (length(items) + by) + 48
    require(room < MOST_ITEMS, "so long a list")
    moved = allocate(room)
    copy_slots(moved, 0, word(items, ITEMS), 0, length(items))
    set_word(items, ITEMS, moved)
    set_word(items, ROOM, room)


def push(items: Any, item: Any) -> None:
    count = length(items)
    if count == word(items, ROOM):
        _grow(items, 1)
    put_at(items, count, item)
    set_word(items, LENGTH, raw("add", count, 1))


def cut(items: Any, start: int, count: int) -> None:
    """Remove items that lie inside the list."""
    left = raw("sub", length(items), count)
    copy_slots(word(items, ITEMS), start, word(items, ITEMS), raw("add", start, count), raw("sub", left, start))
    set_word(items, LENGTH, left)


def altering(items: Any) -> None:
    """Python ends a loop over a deque whose length has been touched."""
    changing(items)
    if kind(items) == DEQUE:
        set_word(items, STAMP, word(items, STAMP) + 1)


@shared
def copy_of(its_tag: int, items: Any) -> Any:
    found = new_sequence(its_tag, length(items), length(items) + 1)
    copy_slots(word(found, ITEMS), 0, word(items, ITEMS), 0, length(items))
    return found


@shared
def push_all(items: Any, more: Any) -> None:
    count = length(more)
    if length(items) + count > word(items, ROOM):
        _grow(items, count)
    copy_slots(word(items, ITEMS), length(items), word(more, ITEMS), 0, count)
    set_word(items, LENGTH, length(items) + count)


@shared
def repeated(items: Any, times: int) -> Any:
    count = length(items) * max(times, 0)
    require(count < MOST_ITEMS, "so long a list")
    found = new_sequence(kind(items), count, count)
    start: int = 0
    while start < count:
        copy_slots(word(found, ITEMS), start, word(items, ITEMS), 0, length(items))
        start += length(items)
    return found


# Slices.


def _end(given: Any, size: int, step: int, otherwise: int) -> Any:
    if given is None:
        return otherwise
    place = code_of(given) + size if code_of(given) < 0 else code_of(given)
    return min(max(place, -1), size - 1) if step < 0 else min(max(place, 0), size)


def _slice(items: Any, start: Any, stop: Any, every: Any) -> Any:
    """Its first place, its step, and how many items it has."""
    require(kind(items) >= LIST and kind(items) != DEQUE, "a slice of this")
    size, step = length(items), 1 if every is None else code_of(every)
    require(step != 0)
    first = _end(start, size, step, size - 1 if step < 0 else 0)
    reach = _end(stop, size, step, -1 if step < 0 else size) - first
    return first, step, max(0, reach if step == 1 else -(-reach // step))


def get_slice(items: Any, start: Any, stop: Any, every: Any) -> Any:
    first, step, count = _slice(items, start, stop, every)
    found = new_sequence(kind(items), count, count)
    for place in range(count):
        put_at(found, place, item_at(items, raw("add", first, raw("mul", place, step))))
    return found


def delete_slice(items: Any, start: Any, stop: Any, every: Any) -> None:
    first, step, count = _slice(items, start, stop, every)
    require(kind(items) == LIST)
    changing(items)
    if step == 1:
        cut(items, first, count)
    else:
        for gone in range(count):
            cut(items, first + gone * step - (gone if step > 0 else 0), 1)


def set_slice(items: Any, start: Any, stop: Any, every: Any, given: Any) -> None:
    size = len(items)
    new = list(given)
    require(len(items) == size and kind(items) == LIST)
    _replace(items, start, stop, every, new)


@shared
def _replace(items: Any, start: Any, stop: Any, every: Any, new: Any) -> None:
    first, step, count = _slice(items, start, stop, every)
    changing(items)
    if step == 1:
        push_all(new, items[first + count :])
        set_word(items, LENGTH, first)
        push_all(items, new)
    else:
        require(count == length(new))
        for place in range(count):
            put_at(items, first + place * step, item_at(new, place))


# Searching.


def plain_count(items: Any, wanted: Any) -> Any:
    """With no branch for each item. It is -1 unless all are cards or all are whole numbers."""
    found: int = 0
    unlike: int = (kind(wanted) | 1) ^ CARD
    for place in range(length(items)):
        found = raw("add", found, bits(item_at(items, place)) == bits(wanted))
        unlike |= kind(item_at(items, place)) ^ kind(wanted)
    return -1 if unlike else found


def place_of(items: Any, wanted: Any) -> Any:
    place: int = 0
    while place < length(items):
        if same(item_at(items, place), wanted):
            return place
        place += 1
    return -1


# Methods.


class Sequence(Methods, of=(tuple, range)):
    def index(self: Any, wanted: Any, /) -> Any:
        place = place_of(self, wanted)
        expect(place >= 0, ValueError)
        return place

    @shared
    def count(self: Any, wanted: Any, /) -> int:
        found = plain_count(self, wanted)
        return int(found if found >= 0 else sum(same(item, wanted) for item in self))


class Mutable(Sequence):
    def append(self: Any, item: Any, /) -> None:
        altering(self)
        push(self, item)

    def extend(self: Any, more: Any, /) -> None:
        altering(self)
        if not is_lazy(more) and is_indexed(more):
            push_all(self, more)
        else:
            for item in more:
                Mutable.append(self, item)

    @shared
    def insert(self: Any, index: Any, item: Any, /) -> None:
        place = _end(code_of(index), length(self), 1, 0)
        Mutable.append(self, item)
        for later in range(length(self) - 1, place, -1):
            put_at(self, later, item_at(self, later - 1))
        put_at(self, place, item)

    def remove(self: Any, wanted: Any, /) -> None:
        altering(self)
        cut(self, Sequence.index(self, wanted), 1)

    def clear(self: Any, /) -> None:
        altering(self)
        set_word(self, LENGTH, 0)

    def copy(self: Any, /) -> Any:
        return copy_of(kind(self), self)

    @shared
    def reverse(self: Any, /) -> None:
        altering(self)
        for place in range(length(self) // 2):
            self[place], self[-1 - place] = self[-1 - place], self[place]


class List(Mutable, of=(list,)):
    def pop(self: Any, index: Any = -1, /) -> Any:
        changing(self)
        place = place_in(self, index)
        item = item_at(self, place)
        if is_known(index) and index == 0:
            set_word(self, ITEMS, raw("add", word(self, ITEMS), 16))
            set_word(self, ROOM, raw("sub", word(self, ROOM), 1))
        elif not (is_known(index) and index == -1):
            copy_slots(word(self, ITEMS), place, word(self, ITEMS), raw("add", place, 1), length(self) - place - 1)
        set_word(self, LENGTH, raw("sub", length(self), 1))
        return item

    def sort(self: Any, /, *, key: Any = None, reverse: Any = False) -> None:
        changing(self)
        taken = copy_of(LIST, self)
        set_word(self, LENGTH, 0)  # As in Python, the list looks empty to `key`.
        places = _sorted_places(taken if key is None else [key(item) for item in taken], code_of(reverse) != 0)
        require(length(self) == 0)
        for place in places:
            push(self, item_at(taken, place))


class Deque(Mutable, of=(deque,)):
    def pop(self: Any, /) -> Any:
        altering(self)
        return List.pop(self)

    def popleft(self: Any, /) -> Any:
        altering(self)
        return List.pop(self, 0)

    def appendleft(self: Any, item: Any, /) -> None:
        Mutable.insert(self, 0, item)

    def extendleft(self: Any, more: Any, /) -> None:
        for item in more:
            Mutable.insert(self, 0, item)

    @shared
    def rotate(self: Any, steps: Any = 1, /) -> None:
        altering(self)
        for _ in range(-code_of(steps) % length(self) if length(self) else 0):
            Mutable.append(self, Deque.popleft(self))


# Sorting.


@shared
def _sorted_places(keys: Any, is_reversed: bool) -> Any:
    """All stable sorts agree, as long as the order is a strict one that ranks every pair."""
    places = list(range(length(keys)))
    asked = word(state(), OWN_ORDERS)
    if is_reversed:
        List.reverse(places)
    _merge_sort(keys, places, 0, length(keys))
    if word(state(), OWN_ORDERS) != asked:
        _require_ranked(keys, places)
    if is_reversed:
        List.reverse(places)
    return places


def _require_ranked(keys: Any, places: Any) -> None:
    """A `__lt__` of the user's own need not be such an order."""
    first_equal: int = 0
    for at, place in enumerate(places):
        if at and _is_before(keys, places[at - 1], place):
            first_equal = at
        for earlier in range(at + 1):
            is_right = _is_before(keys, places[earlier], place) == (earlier < first_equal)
            require(is_right and not _is_before(keys, place, places[earlier]), "sorting by an order that is not strict")


def _is_before(keys: Any, one: Any, other: Any) -> Any:
    first, second = item_at(keys, one), item_at(keys, other)
    return bits(first) < bits(second) if are_plain(first, second) else ordered(RANKING, first, second)


@shared
def _merge_sort(keys: Any, places: Any, start: int, stop: int) -> None:
    if stop - start < 12:
        for unsorted in range(start + 1, stop):
            moved = item_at(places, unsorted)
            gap: int = unsorted
            while gap > start and _is_before(keys, moved, item_at(places, gap - 1)):
                put_at(places, gap, item_at(places, gap - 1))
                gap -= 1
            put_at(places, gap, moved)
        return
    middle = (start + stop) // 2
    _merge_sort(keys, places, start, middle)
    _merge_sort(keys, places, middle, stop)
    later = get_slice(places, middle, stop, None)
    left: int = middle - 1
    right: int = length(later) - 1
    while right >= 0:
        if left >= start and _is_before(keys, item_at(later, right), item_at(places, left)):
            put_at(places, left + right + 1, item_at(places, left))
            left -= 1
        else:
            put_at(places, left + right + 1, item_at(later, right))
            right -= 1


@stands_for(len)
def size_of(value: Any, /) -> Any:
    return length(value) if likely(kind(value) >= DICT) else _size_of_object(value)


@shared
def _size_of_object(value: Any) -> int:
    require(kind(value) == OBJECT, "`len` of this")
    size = whole(special("__len__", value))
    require(size >= 0)
    return int(size)


@stands_for(list, LIST)
@stands_for(tuple, TUPLE)
@stands_for(deque, DEQUE)
def _gathered(its_tag: int, items: Any = (), /) -> Any:
    if not is_lazy(items) and is_indexed(items):
        return made(its_tag, copy_of(its_tag, items))
    return made(its_tag, [item for item in items])  # noqa: C416 - This is what `list` is made of.
