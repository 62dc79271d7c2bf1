"""Dicts and sets: entries in the order of their insertion, and an index of their addresses by hash."""

from collections import Counter, defaultdict
from typing import Any

from oial_dist.engines.translating.library.comparing import hash_of, same
from oial_dist.engines.translating.library.memory import *
from oial_dist.engines.translating.tags import *

CHANGED = "a change to what a loop runs over"

_ENTRY_BYTES = 16 * ENTRY_SLOTS
_ADDRESS = 2**48 - 1  # The other bits of a word of the index are from the hash, which spares most looks at entries.
_GOLDEN = 0x9E3779B97F4A7C15 - 2**64


@shared
def new_table(its_tag: int) -> Any:
    table = made(its_tag, allocate(4))
    set_word(table, LENGTH, 0)
    set_word(table, ITEMS, 0)
    set_word(table, USED, 0)
    set_word(table, STAMP, 0)
    set_word(table, FACTORY, 0)
    set_word(table, ORDER, AS_ADDED)
    set_word(table, ROOM, 0)
    set_word(table, INDEX, state() + 8 * EMPTY_INDEX)
    return table


def entries(table: Any) -> Any:
    stamp = word(table, STAMP)
    for place in range(word(table, USED)):
        entry = raw("add", word(table, ITEMS), raw("mul", place, _ENTRY_BYTES))
        if kind(slot(entry, KEY)) != UNSET:
            yield entry
            require(word(table, STAMP) == stamp, CHANGED)


def _home(table: Any, code: int) -> Any:
    """A small number is at its own place in the index."""
    return raw("add", code, raw("lshr", raw("mul", raw("lshr", code, 6), _GOLDEN), 32)) & _mask(table)


def _mark(code: int) -> Any:
    return raw("mul", code, _GOLDEN) & ~_ADDRESS


def _mask(table: Any) -> Any:
    return raw("sub", raw("shl", word(table, ROOM), 1), word(table, ROOM) != 0) | SMALL - 1


def _next(table: Any, at: int) -> Any:
    return raw("add", at, 1) & _mask(table)


def _add_entry(table: Any, code: int, key: Any, value: Any) -> Any:
    entry = raw("add", word(table, ITEMS), raw("mul", word(table, USED), _ENTRY_BYTES))
    set_slot(entry, HASH, code)
    set_slot(entry, KEY, key)
    set_slot(entry, VALUE, value)
    set_word(table, USED, raw("add", word(table, USED), 1))
    at: int = _home(table, code)
    while word(word(table, INDEX), at):
        at = _next(table, at)
    set_word(word(table, INDEX), at, entry | _mark(code))
    return entry


@shared
def _rebuild(table: Any) -> None:
    """With room to grow, and without the entries that were deleted."""
    old, used = word(table, ITEMS), word(table, USED)
    room: int = 8
    while room < length(table) * (4 if room < 2**20 else 2):
        room *= 2
    require(room < MOST_ITEMS, "so large a dict or set")
    set_word(table, ITEMS, allocate(room * ENTRY_SLOTS))
    set_word(table, ROOM, room)
    set_word(table, INDEX, allocate(_mask(table) // 2 + 1))
    set_word(table, USED, 0)
    for at in range(_mask(table) + 1):
        set_word(word(table, INDEX), at, 0)
    for place in range(used):
        entry = raw("add", old, place * _ENTRY_BYTES)
        if kind(slot(entry, KEY)) != UNSET:
            _add_entry(table, bits(slot(entry, HASH)), slot(entry, KEY), slot(entry, VALUE))


@shared
def index_constant(table: Any) -> None:
    for entry in entries(table):
        set_slot(entry, HASH, hash_of(slot(entry, KEY)))
    _rebuild(table)


def _search(table: Any, key: Any, code: int) -> Any:
    at: int = _home(table, code)
    while True:
        marked = word(word(table, INDEX), at)
        entry = marked & _ADDRESS
        if not marked or (
            marked ^ entry == _mark(code) and bits(slot(entry, HASH)) == code and same(slot(entry, KEY), key)
        ):
            return entry
        at = _next(table, at)


def find(table: Any, key: Any) -> Any:
    """The address of its entry, or 0."""
    if count_of(key) >= 0:
        return _search(table, key, hash_of(key))
    if raw("and", kind(key) | 1 == CARD, raw("ult", key, SMALL)):
        entry = word(word(table, INDEX), _home(table, key)) & _ADDRESS
        if not entry or likely(tag(slot(entry, KEY)) == tag(key) and bits(slot(entry, KEY)) == bits(key)):
            return entry
    return _find(table, key)


@shared
def _find(table: Any, key: Any) -> int:
    return int(_search(table, key, hash_of(key)))


@shared
def entry_for(table: Any, key: Any, value: Any) -> int:
    """A key that is new gets this value."""
    changing(table)
    code = hash_of(key)
    entry = _search(table, key, code)
    if entry:
        return int(entry)
    if word(table, USED) == word(table, ROOM):
        _rebuild(table)
    set_word(table, LENGTH, length(table) + 1)
    set_word(table, STAMP, word(table, STAMP) + 1)
    return int(_add_entry(table, code, key, value))


def store(table: Any, key: Any, value: Any) -> None:
    set_slot(entry_for(table, key, value), VALUE, value)


@shared
def take(table: Any, key: Any) -> Any:
    """Its value, or one that is unset."""
    changing(table)
    entry = find(table, key)
    if not entry:
        return made(UNSET, 0)
    _unindex(table, entry)
    set_slot(entry, KEY, made(UNSET, 0))
    set_word(table, LENGTH, length(table) - 1)
    set_word(table, STAMP, word(table, STAMP) + 1)
    set_word(table, ORDER, UNKNOWN)
    return slot(entry, VALUE)


def _unindex(table: Any, entry: int) -> None:
    """Those that had to pass over its place move back."""
    index = word(table, INDEX)
    gap: int = _home(table, slot(entry, HASH))
    while word(index, gap) & _ADDRESS != entry:
        gap = _next(table, gap)
    at: int = _next(table, gap)
    while word(index, at):
        if (at - _home(table, slot(word(index, at) & _ADDRESS, HASH))) & _mask(table) >= (at - gap) & _mask(table):
            set_word(index, gap, word(index, at))
            gap = at
        at = _next(table, at)
    set_word(index, gap, 0)


def look_up(table: Any, key: Any) -> Any:
    entry = find(table, key)
    return slot(entry, VALUE) if likely(entry) else present(_for_missing(table, key))


@shared
def _for_missing(table: Any, key: Any) -> Any:
    if class_of(table) == COUNTER:
        return 0
    if class_of(table) == DICT:
        return made(UNSET, 0)
    value = special("__call__", slot(word(table, FACTORY), 0))
    store(table, key, value)
    return value


def present(found: Any) -> Any:
    expect(kind(found) != UNSET, KeyError)
    return found


def or_else(found: Any, otherwise: Any) -> Any:
    return otherwise if kind(found) == UNSET else found


def require_unchanged_keys(table: Any) -> None:
    """Python copies, clears and combines tables by the hashes that it stored, whatever has become of their keys."""
    if word(state(), USERS_HASHES):
        _find_every_key(table)


@shared
def _find_every_key(table: Any) -> None:
    for entry in entries(table):
        require(_find(table, slot(entry, KEY)) == entry, "a key that has changed inside a dict or a set")


@shared
def stored_keys(table: Any) -> Any:
    require_unchanged_keys(table)
    return [slot(entry, KEY) for entry in entries(table)]


class Table(Methods):
    @shared
    def __eq__(self: Any, other: Any, /) -> bool:
        require(kind(self) == kind(other) and not class_of(self) == class_of(other) == COUNTER, "this comparison")
        if length(self) != length(other):
            return False
        require_unchanged_keys(self)
        require_unchanged_keys(other)
        for entry in entries(self):
            twin = find(other, slot(entry, KEY))
            if not twin or not same(slot(entry, VALUE), slot(twin, VALUE)):
                return False
        return True


class Changeable(Table):
    @shared
    def clear(self: Any, /) -> None:
        for key in stored_keys(self):
            take(self, key)
        changing(self)
        set_word(self, ORDER, AS_ADDED)

    @shared
    def copy(self: Any, /) -> Any:
        require_unchanged_keys(self)
        found = new_table(class_of(self))
        for entry in entries(self):
            store(found, slot(entry, KEY), slot(entry, VALUE))
        set_word(found, ORDER, UNKNOWN)
        set_word(found, FACTORY, word(self, FACTORY))
        return found


# Dicts.


class Dict(Changeable, of=(dict, defaultdict)):
    @Traits(is_view=True)
    def keys(self: Any, /) -> Any:
        for entry in entries(self):
            yield slot(entry, KEY)

    @Traits(is_view=True)
    def values(self: Any, /) -> Any:
        for entry in entries(self):
            yield slot(entry, VALUE)

    @Traits(is_view=True)
    def items(self: Any, /) -> Any:
        for entry in entries(self):
            yield slot(entry, KEY), slot(entry, VALUE)

    def get(self: Any, key: Any, otherwise: Any = None, /) -> Any:
        entry = find(self, key)
        return slot(entry, VALUE) if entry else otherwise

    def setdefault(self: Any, key: Any, value: Any = None, /) -> Any:
        return slot(entry_for(self, key, value), VALUE)

    def pop(self: Any, key: Any, otherwise: Any = NotImplemented, /) -> Any:
        found = take(self, key)
        return present(found) if otherwise is NotImplemented else or_else(found, otherwise)

    def update(self: Any, pairs: Any, /) -> None:
        changing(self)
        if not is_lazy(pairs) and kind(pairs) == DICT:
            require_unchanged_keys(pairs)
            for key, value in Dict.items(pairs):
                store(self, key, value)
        else:
            require(is_lazy(pairs) or kind(pairs) != OBJECT, "a dict that is made of an object")
            for key, value in pairs:
                store(self, key, value)


class Counts(Dict, of=(Counter,)):
    def update(self: Any, items: Any, /) -> None:
        changing(self)
        require(is_lazy(items) or kind(items) != DICT, "a Counter that is made of a dict")
        for item in items:
            entry = entry_for(self, item, 0)
            set_slot(entry, VALUE, slot(entry, VALUE) + 1)

    def total(self: Any, /) -> Any:
        return sum(Dict.values(self))

    @shared
    def most_common(self: Any, /, n: Any = None) -> Any:
        return sorted(Dict.items(self), key=lambda pair: pair[1], reverse=True)[: None if n is None else max(n, 0)]


@stands_for(dict, DICT, Dict.update)
@stands_for(Counter, COUNTER, Counts.update)
def _dict(its_tag: int, update: Any, items: Any = (), /) -> Any:
    table = made(its_tag, new_table(its_tag))
    update(table, items)
    return table


def from_keys(keys: Any, value: Any = None, /) -> Any:
    if not is_lazy(keys) and kind(keys) == DICT:
        require_unchanged_keys(keys)
    held = kept(value)
    return {key: held for key in keys}  # noqa: C420 - This is `dict.fromkeys`.


@stands_for(defaultdict)
def _defaultdict(factory: Any, /) -> Any:
    require(kind(factory) == FUNCTION)
    table, held = made(DEFAULTDICT, new_table(DEFAULTDICT)), allocate(1)
    set_slot(held, 0, factory)
    set_word(table, FACTORY, held)
    return table


# Sets.


class FrozenSet(Table, of=(frozenset,)):
    def union(self: Any, items: Any, /) -> Any:
        return combined(self, set(items), True, True, True)

    def intersection(self: Any, items: Any, /) -> Any:
        return combined(self, set(items), False, True, False)

    def difference(self: Any, items: Any, /) -> Any:
        return combined(self, set(items), True, False, False)

    def issubset(self: Any, items: Any, /) -> Any:
        return not FrozenSet.difference(self, items)


class Set(FrozenSet, Changeable, of=(set,)):
    def add(self: Any, item: Any, /) -> None:
        entry_for(self, item, None)

    def update(self: Any, items: Any, /) -> None:
        changing(self)
        if not is_lazy(items) and DICT <= kind(items) <= SET:
            require_unchanged_keys(items)
            set_word(self, ORDER, UNKNOWN)
        for item in unordered(items):
            Set.add(self, item)

    def discard(self: Any, item: Any, /) -> None:
        take(self, item)

    def remove(self: Any, item: Any, /) -> None:
        present(take(self, item))


def unordered(items: Any) -> Any:
    """For a use in which the order cannot matter."""
    return items if is_lazy(items) or kind(items) != SET else stored_keys(items)


@shared
def keys_in_order(table: Any) -> Any:
    """For a set, this follows CPython's own table through the same insertions."""
    keys = stored_keys(table)
    if kind(table) == DICT or length(table) < 2 or word(table, ORDER) == AS_STORED:
        return keys
    require(word(table, ORDER) == AS_ADDED, "the order of this set")
    places = [-1] * 8
    codes = [hash(key) for key in keys]
    for count in range(1, length(keys) + 1):
        _settle(places, codes, count - 1)
        if count * 5 >= (length(places) - 1) * 3:
            earlier, size = places, 8
            while size <= count * (2 if count > 50_000 else 4):
                size *= 2
            places = [-1] * size
            for number in earlier:
                if number >= 0:
                    _settle(places, codes, number)
    return [keys[number] for number in places if number >= 0]


@shared
def _settle(places: Any, codes: Any, number: int) -> None:
    mask = length(places) - 1
    shaken: int = bits(codes[number])
    at: int = shaken & mask
    while True:
        for place in range(at, at + (10 if at + 9 <= mask else 1)):
            if places[place] < 0:
                places[place] = number
                return
        shaken = raw("lshr", shaken, 5)
        at = (at * 5 + 1 + shaken) & mask


@stands_for(set, SET)
@stands_for(frozenset, FROZENSET)
def _set(its_tag: int, items: Any = (), /) -> Any:
    members = made(its_tag, new_table(its_tag))
    Set.update(members, items)
    return members


@shared
def combined(one: Any, other: Any, only_first: bool, both: bool, only_second: bool) -> Any:
    require(kind(one) == SET and kind(other) == SET, "this operation on values of these types")
    require_unchanged_keys(one)
    require_unchanged_keys(other)
    found = new_table(class_of(one))
    set_word(found, ORDER, UNKNOWN)
    if length(one) > length(other) and not (only_first or only_second):
        one, other = other, one
    for key in Dict.keys(one):
        twin = find(other, key)
        # Of two members that are equal and yet differ, as 1 and True do, Python keeps either.
        require(not (twin and both) or only_first or _are_alike(key, slot(twin, KEY)), "this intersection")
        if both if twin else only_first:
            Set.add(found, key)
    if only_second:
        for key in Dict.keys(other):
            if not find(one, key):
                Set.add(found, key)
    return found


@shared
def _are_alike(one: Any, other: Any) -> bool:
    if kind(one) == TUPLE and are_of_one_class(one, other):
        return all(_are_alike(one[place], other[place]) for place in range(length(one)))
    return bool(are_of_one_class(one, other) and (kind(one) == STR or bits(one) == bits(other)))
