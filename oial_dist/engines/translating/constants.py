"""What existed before the deal, as data in a compiled module."""

import struct
from collections.abc import Callable, Sequence
from typing import Any

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.assembly import Operand, Tagged
from oial_dist.engines.translating.classes import MISSING, Class

FOREIGN = Tagged(tags.FOREIGN, 0)


def plain(value: object) -> Tagged | None:
    """Of a value that needs no memory."""
    if value is None or value is NotImplemented:
        return Tagged(tags.NONE if value is None else tags.NOT_IMPLEMENTED, 0)
    if type(value) is float:
        return Tagged(tags.FLOAT, struct.unpack("q", struct.pack("d", value))[0]) if value == value else FOREIGN
    if type(value) is int or type(value) is bool:
        return Tagged(tags.BUILT_IN[type(value)], int(value)) if -(2**63) <= value < 2**63 else FOREIGN
    return None


class Constants:
    def __init__(self, classes: dict[type, Class], tag_of_function: Callable[[object], int]) -> None:
        self._classes, self._tag_of_function = classes, tag_of_function
        self._values: dict[int, tuple[Tagged, object]] = {}  # Holding an object keeps its id its own.
        self.definitions: list[str] = []
        self.tables: list[Tagged] = []  # They must be indexed before use, in this order.

    def value(self, given: Any) -> Tagged:
        if found := plain(given):
            return found
        if id(given) in self._values:
            return self._values[id(given)][0]
        own = self._classes.get(type(given))
        if not own and callable(given):
            return Tagged(self._tag_of_function(given), 0)
        tag = own.tag if own else tags.BUILT_IN.get(type(given), tags.FOREIGN)
        if tag & tags.KIND == tags.INT:
            return Tagged(tag, int(given))
        if tag == tags.FOREIGN or (tag == tags.RANGE and given[100_000:]) or getattr(given, "maxlen", None) is not None:
            return FOREIGN
        if own and own.kind == tags.OBJECT and any(own.member(name) is not MISSING for name in _extra(given, own)):
            return FOREIGN
        name = f"@constant{len(self._values)}"
        self._values[id(given)] = (found := Tagged(tag | tags.FROZEN, _address(name))), given
        if own and own.kind == tags.OBJECT:
            fields = (getattr(given, slot, MISSING) for slot in own.slots)
            self._define(name, [(tags.UNSET, 0) if one is MISSING else self.value(one) for one in fields])
        elif tag & tags.KIND >= tags.LIST:
            items = list(map(self.value, map(ord, given) if tag == tags.STR else given))
            self._define(name, [(len(items), _address(name, 4)), (len(items), 0), *items])
        else:
            self._define_table(name, given)
            self.tables.append(found)
        return found

    def _define_table(self, name: str, table: Any) -> None:
        pairs = table.items() if isinstance(table, dict) else dict.fromkeys(table).items()
        entries = [self.value(one) for pair in pairs for one in (0, *pair)]
        header: list[tuple[Operand, Operand]] = [
            (len(table), _address(name, 10)),
            (0, 0),
            (len(table), 0),
            (tags.AS_STORED, _address(name, 8)),
        ]
        self._define(name, [*header, self.value(getattr(table, "default_factory", None)), *entries], "global")

    def _define(self, name: str, slots: Sequence[tuple[Operand, Operand]], sort: str = "constant") -> None:
        words = [f"i64 {word}" for slot in slots or [(0, 0)] for word in slot]
        self.definitions.append(f"{name} = internal {sort} [{len(words)} x i64] [{', '.join(words)}]")


def _address(name: str, word: int = 0) -> str:
    return f"ptrtoint (ptr getelementptr (i64, ptr {name}, i64 {word}) to i64)"


def _extra(instance: object, own: Class) -> set[str]:
    """Attributes that it has no slots for."""
    return getattr(instance, "__dict__", {}).keys() - {*own.slots, "__objclass__"}
