"""What the rest of the library is built of: the compiler's own operations, and room for a deal's objects."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeVar

from oial_dist.engines.translating.tags import END, FROZEN, INT, ITEMS, LENGTH, LIST, ROOM, STAMP, TOP

Function = TypeVar("Function", bound=Callable[..., Any])


class Traits(NamedTuple):
    """Of a generator. The functions are given its arguments."""

    is_view: bool = False  # What it stands for can be looped over, but is no iterator.
    keeper: Callable[..., Any] | None = None  # It has the items where they are not used up at once.
    searcher: Callable[..., Any] | None = None  # It answers `in` without a loop, and is first given what is sought.

    def __call__(self, generator: Function) -> Function:
        TRAITS[generator] = self
        return generator


STAND_INS: dict[int, Callable[..., Any]] = {}  # By the id of what they stand for.
METHODS: dict[str, dict[type, Callable[..., Any]]] = {}  # By their name, and the type that has them.
TRAITS: dict[Callable[..., Any], Traits] = {}
SHARED: list[Callable[..., Any]] = []

ERROR = "an exception"
MOST_ITEMS = 2**27


def shared(function: Function) -> Function:
    vars(function)["is_shared"] = True
    SHARED.append(function)
    return function


def stands_for(original: object, *first: object) -> Callable[[Function], Function]:
    """The function is given `first`, and then the original's arguments."""

    def register(function: Function) -> Function:
        STAND_INS[id(original)] = partial(function, *first)
        return function

    return register


class Methods:
    """A subclass has the methods of the built-in types that it is `of`. It has no instances."""

    def __init_subclass__(cls, of: tuple[type, ...] = ()) -> None:
        for name, function in inspect.getmembers(cls, inspect.isfunction):
            METHODS.setdefault(name, {}).update(dict.fromkeys(of, function))


class Primitive:
    """Carried out by the method of this name in `primitives.py`, which says what it does."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *_: object) -> Any:
        raise NotImplementedError


tag, kind, bits, made, raw, checked = map(Primitive, ("tag", "kind", "bits", "made", "raw", "checked"))
floating, root, to_float, to_whole = map(Primitive, ("floating", "root", "to_float", "to_whole"))
byte, word, set_word, slot, set_slot = map(Primitive, ("byte", "word", "set_word", "slot", "set_slot"))
state, likely, special, bound, kept = map(Primitive, ("state", "likely", "special", "bound", "kept"))
is_lazy, is_iterator, is_known, count_of = map(Primitive, ("is_lazy", "is_iterator", "is_known", "count_of"))
fail: Callable[[type], NoReturn] = Primitive("fail")
give_up: Callable[[str], NoReturn] = Primitive("give_up")


def require(holds: Any, cause: str = ERROR) -> None:
    if not likely(holds):
        give_up(cause)


def expect(holds: Any, exception: type) -> None:
    if not likely(holds):
        fail(exception)


def class_of(value: Any) -> Any:
    return raw("and", tag(value), ~FROZEN)


def are_of_one_class(one: Any, other: Any) -> Any:
    return class_of(one) == class_of(other)


def are_whole(one: Any, other: Any) -> Any:
    return likely(raw("and", kind(one) == INT, kind(other) == INT))


def is_indexed(value: Any) -> Any:
    """A list, a tuple, a range or a deque."""
    return likely(raw("ult", raw("xor", kind(value), LIST), 4))


def changing(value: Any) -> None:
    require(raw("and", tag(value), FROZEN) == 0, "a change to something that was made outside the function")


def allocate(slots: int) -> Any:
    """Nothing is freed until the deal is over, and then everything is."""
    start = word(state(), TOP)
    end = raw("add", start, raw("shl", slots, 4))
    require(end <= word(state(), END), "a deal that needs so much memory")
    set_word(state(), TOP, end)
    return start


def new_sequence(its_tag: int, length: int, room: int) -> Any:
    header = allocate(raw("add", room, 2))
    set_word(header, LENGTH, length)
    set_word(header, ITEMS, raw("add", header, 32))
    set_word(header, ROOM, room)
    set_word(header, STAMP, 0)
    return made(its_tag, header)


def length(items: Any) -> Any:
    return word(items, LENGTH)


def item_at(items: Any, place: int) -> Any:
    return slot(word(items, ITEMS), place)


def put_at(items: Any, place: int, item: Any) -> None:
    set_slot(word(items, ITEMS), place, item)


def copy_slots(target: int, first: int, source: int, start: int, count: int) -> None:
    """From the front, so it may also move slots towards the front."""
    place: int = 0
    while place < count:
        set_slot(target, raw("add", first, place), slot(source, raw("add", start, place)))
        place = raw("add", place, 1)
