"""Users' classes: which are compiled, the slots of their instances, and the methods that a dataclass is given."""

import ast
import dataclasses
import dis
from abc import ABC, ABCMeta
from enum import Enum, EnumType, IntEnum
from functools import cache, cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.library.memory import are_of_one_class
from oial_dist.engines.translating.routines import Routine

MISSING: Any = dataclasses.MISSING

_BASES = {object: tags.OBJECT, ABC: tags.OBJECT, Enum: tags.OBJECT, IntEnum: tags.INT, tuple: tags.TUPLE}
# These would change what the compiler takes for granted.
_MEDDLING = {"__getattr__", "__getattribute__", "__setattr__", "__new__", "__ne__", "__del__", "__get__", "_missing_"}
_MEDDLING |= {"__new_member__", "__format__", "__copy__", "__deepcopy__", "__reduce__", "__getstate__"}
_SIGNS = {"__eq__": "==", "__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}


@dataclasses.dataclass(eq=False)
class Class:
    type: Any
    kind: int
    number: int
    lineage: list[type]  # Itself and those of its bases that the user wrote.

    @classmethod
    def of(cls, given: type, number: int, files: Any) -> "Class | None":
        """None if its instances would not behave as compiled ones do. `files` are the user's."""
        lineage, base = [], given
        while base not in _BASES:
            if len(base.__bases__) != 1 or type(base) not in (type, ABCMeta, EnumType):
                return None
            lineage.append(base)
            base = base.__bases__[0]
        for name, member in (item for one in lineage for item in vars(one).items()):
            code = getattr(getattr(member, "__func__", member), "__code__", None)
            is_operator = name.startswith("__") and name not in ("__repr__", "__str__")
            if (
                code
                and code.co_filename in files
                and (name in _MEDDLING or (is_operator and _BASES[base] != tags.OBJECT))
            ):
                return None
        if base is tuple and not hasattr(given, "_fields"):
            return None
        return cls(given, _BASES[base], number, lineage)

    @cached_property
    def tag(self) -> int:
        copied = max(len(self.slots), 1) if self.kind == tags.OBJECT and not issubclass(self.type, Enum) else 0
        return self.kind + tags.FIRST_CLASS + self.number * tags.CLASS + copied * tags.SLOTS

    @property
    def is_frozen(self) -> bool:
        return self.kind != tags.OBJECT or getattr(getattr(self.type, "__dataclass_params__", None), "frozen", False)

    @cached_property
    def slots(self) -> list[str]:
        """The fields of an instance: every attribute that one of its methods sets, on whatever object."""
        if self.kind != tags.OBJECT:
            return list(getattr(self.type, "_fields", ()))
        names = [one.name for one in dataclasses.fields(self.type)] if dataclasses.is_dataclass(self.type) else []
        for member in (member for one in self.lineage for member in vars(one).values()):
            if isinstance(function := getattr(member, "fset", member), FunctionType):
                names += [one.argval for one in dis.get_instructions(function) if one.opname == "STORE_ATTR"]
        names += ["name", "value"] if issubclass(self.type, Enum) else []
        return [name for name in dict.fromkeys(names) if not hasattr(self.member(name), "__set__")]

    def member(self, name: str, after: type | None = None) -> Any:
        """What the user's classes have under this name, from the one past `after` on."""
        for one in self.lineage[self.lineage.index(after) + 1 if after else 0 :]:
            if name in vars(one) and not isinstance(member := vars(one)[name], MemberDescriptorType):
                is_made_up = isinstance(member, FunctionType) and member.__code__.co_filename == "<string>"
                return (_made_up(one, name) if is_made_up and "__dataclass_fields__" in vars(one) else None) or member
        return MISSING


@cache
def _made_up(owner: Any, name: str) -> Routine | None:
    """A method as `dataclass` writes it."""
    fields, names = dataclasses.fields(owner), {"_owner": owner, "_missing": MISSING}

    def values(of: str) -> str:
        counted = (one for one in fields if (one.hash if name == "__hash__" and one.hash is not None else one.compare))
        return f"({''.join(f'{of}.{one.name}, ' for one in counted)})"

    defaults = {}
    if name in _SIGNS:
        test = f"{values('self')} {_SIGNS[name]} {values('other')}"
        text = f"def compare(self, other): return {test} if _are_of_one_class(self, other) else NotImplemented"
    elif name == "__hash__":
        text = f"def __hash__(self): return hash({values('self')})"
    elif name == "__init__" and len(fields) == len(owner.__dataclass_fields__) - _class_variables(owner):
        given, lines = {False: [], True: []}, ["pass"]  # type: ignore[var-annotated]
        for one in fields:
            names[f"_new_{one.name}"], names[f"_usual_{one.name}"] = one.default_factory, one.default
            usual = f"_usual_{one.name}" if one.default_factory is MISSING else f"_new_{one.name}()"
            is_needed = one.default is MISSING and one.default_factory is MISSING
            if one.init:
                given[one.kw_only is True].append(one.name if is_needed else f"{one.name}=...")
                defaults[one.name] = NotImplemented
                lines.append(
                    f"self.{one.name} = {one.name}"
                    + ("" if is_needed else f" if {one.name} is not NotImplemented else {usual}")
                )
            elif not is_needed:
                lines.append(f"self.{one.name} = {usual}")
        lines += ["self.__post_init__()"] if hasattr(owner, "__post_init__") else []
        arguments = ["self", *given[False], *(["*", *given[True]] if given[True] else [])]
        text = f"def __init__({', '.join(arguments)}): {'; '.join(lines)}"
    else:
        return None
    node: Any = ast.parse(text).body[0]
    return Routine(node, None, names | {"_are_of_one_class": are_of_one_class}, defaults=defaults)


def _class_variables(owner: Any) -> int:
    return sum("ClassVar" in str(one.type) for one in owner.__dataclass_fields__.values())
