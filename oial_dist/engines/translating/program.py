"""One module of compiled code while it is being written: what its functions share, and what is still to be done."""

import ast
import builtins
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, partial
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.classes import Class
from oial_dist.engines.translating.constants import Constants
from oial_dist.engines.translating.routines import Routine, routine_of


class Shape(NamedTuple):
    """Of a call of a function that is not known until it is made."""

    positional: int
    named: tuple[str, ...]


class Method(NamedTuple):
    """As a value, it has the address of a slot with its first argument."""

    function: object


class Translation:
    def __init__(self, sources: Mapping[str, str], modules: Iterable[ModuleType], stand_ins: Mapping[int, Any]) -> None:
        """`sources` are the user's, by the names of their files, and `modules` are what they made."""
        self.routine, self.stand_ins = cache(partial(routine_of, sources=sources)), stand_ins
        homes = {module.__name__: module for module in modules}
        found = (one for module in homes.values() for one in vars(module).values() if isinstance(one, type))
        own = dict.fromkeys(one for one in found if one.__module__ in homes)
        classes = (Class.of(one, number, sources) for number, one in enumerate(own))
        self.classes = {one.type: one for one in classes if one}
        self.constants = Constants(self.classes, self.tag_of_function)
        nodes = [node for text in sources.values() for node in ast.walk(ast.parse(text))]
        self.catches = any(isinstance(node, ast.Try) for node in nodes)
        errors = (one for one in (*vars(builtins).values(), *own) if isinstance(one, type))
        # Those that can be raised and caught. None runs code of the user's as it is made.
        self.exceptions = [one for one in errors if issubclass(one, BaseException) and not _has_own_start(one)]
        self.rebound = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        self._function_tags: dict[Hashable, tuple[int, object]] = {}  # Holding an object keeps its id its own.
        self.callables: dict[int, Any] = {}  # What each tag of a function stands for.
        self.functions: dict[Routine, str] = {}  # Those that are called by name, and not copied into their callers.
        self.shapes: dict[Shape, str] = {}
        self.places: dict[tuple[str, int], int] = {}  # The user's files and lines.
        self.causes: dict[str, str] = {}
        self.globals: dict[Hashable, tuple[str, object]] = {}  # The slots, and what each holds as a deal begins.

    def tag_of_function(self, function: object) -> int:
        key = (id(function.function),) if isinstance(function, Method) else id(function)
        if key not in self._function_tags:
            self._function_tags[key] = tags.FUNCTION + len(self.callables) * tags.CLASS, function
            self.callables[self._function_tags[key][0]] = function
        return self._function_tags[key][0]

    def place(self, file: str, line: int) -> int:
        """The number of a line of the user's, from 1."""
        return self.places.setdefault((file, line), len(self.places) + 1)

    def name_of(self, routine: Routine) -> str:
        shared = f"@{routine.module.get('__name__', '').rpartition('.')[2]}.{routine.name}"
        return self.functions.setdefault(routine, shared if routine.is_shared else f"@function{len(self.functions)}")

    def address_of_global(self, key: Hashable, first: object) -> str:
        name, _ = self.globals.setdefault(key, (f"@global{len(self.globals)}", first))
        return f"ptrtoint (ptr {name} to i64)"


def _has_own_start(exception: type) -> bool:
    return any(isinstance(getattr(exception, name), FunctionType) for name in ("__init__", "__new__"))
