"""From a function in this process to the source of one module with all that it uses.

Names are followed by their values, so a constant that was computed, or changed later, is written as what it came to.
"""

import ast
import copy
import dis
import inspect
import linecache
import math
import random
import re
import sys
from collections import Counter, namedtuple
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum, EnumType
from importlib.util import find_spec
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.engines.translating.routines import written_defaults
from oial_dist.games.function.declaring import declared
from oial_dist.games.function.guest.confining import is_users
from oial_dist.games.function.kept import meaning

_HEADER = "from __future__ import annotations\n"  # Annotations may name what the module lacks.
_PLAIN: tuple[type, ...] = (NoneType, bool, int, float, str, bytes, range)
_HOLDERS: tuple[type, ...] = (list, tuple, set, frozenset, dict)
_MADE_BY_PYTHON = re.compile(r"__\w+__|_abc_impl|_fields|_field_defaults|_is_protocol|declared|limits")
_NOT_THE_USERS = ("__wrapped__", "cache_parameters", "__annotate_func__")  # Though they hold functions.
_ORDERS_TRIED = 500


def place_of(function: FunctionType) -> str:
    return f"{printable(function.__code__.co_filename, 300)}, line {function.__code__.co_firstlineno}"


def extract(function: Any) -> tuple[str, tuple[str, ...]]:
    """The text, and where the user wrote each of its lines."""
    survey = _Module(function, set())
    survey.definition(function)
    module = _Module(function, {held for held, count in Counter(map(id, survey.changeable)).items() if count > 1})
    text, places = module.definition(function)
    arguments = ", ".join(
        f"{name}={value!r}" for one in (function.declared, function.limits) for name, value in one._asdict().items()
    )
    decorator = "oial_game" if "game" in module.values else "game"
    module.add(f"from oial_dist import game{'' if decorator == 'game' else f' as {decorator}'}")
    module.add(f"\n\n@{decorator}({arguments})")
    module.add(text, places)
    module.add_attributes(function.__name__, function)
    return "\n".join(module.lines) + "\n", tuple(module.places)


class _Module:
    def __init__(self, main: FunctionType, shared: set[int]) -> None:
        """`shared` has the ids of lists, sets and dicts that are held in several places, and must stay one."""
        self._main, self._place, self._shared = main, place_of(main), shared
        self._shared_names: dict[int, str] = {}
        self._alive: list[object] = []  # So that their ids stay their own.
        self.changeable: list[object] = []
        self.values: dict[str, object] = {main.__name__: main}
        self.lines: list[str] = []
        self.places: list[str] = []
        self.add(_HEADER)

    def add(self, text: str, places: list[str] | None = None) -> None:
        lines = text.split("\n")
        self.lines += lines
        self.places += places or [self._place] * len(lines)

    def definition(self, value: Any) -> tuple[str, list[str]]:
        """The text of a function or class and where its lines are from. All that it uses is added first."""
        plain = inspect.unwrap(value)
        try:
            file, lines, first = _source_of(plain)
            indent = len(lines[0]) - len(lines[0].lstrip())
            written = ast.parse(("if 1:\n" if indent else "") + "".join(lines)).body[0]
            text = "".join(re.sub(rf"^[ \t]{{0,{indent}}}", "", line) for line in lines)
            node: Any = ast.parse(text).body[0]
        except (OSError, TypeError, SyntaxError):
            raise self._refusal(
                f"Python has no source for {plain.__name__}. Put its `def` or `class` in a file"
            ) from None
        for member in [plain, *(vars(plain).values() if isinstance(plain, type) else ())]:
            if _is_edited(getattr(member, "fget", getattr(member, "__func__", member))):
                raise InputError(f"{file} has been edited since Python read {plain.__name__} from it. Load it again.")
        is_same = meaning(written.body[0] if isinstance(written, ast.If) else written) == meaning(node)
        is_wrapped_unseen = value is not plain and not getattr(node, "decorator_list", None)
        if getattr(node, "name", None) != plain.__name__ or is_wrapped_unseen or not is_same:
            raise self._refusal(f"write {plain.__name__} as a plain `def` or `class` at the top of its file")
        skipped = node.lineno - 1 if declared(value) else 0
        text = text.split("\n", skipped)[-1].rstrip()
        outer, self._place = self._place, f"{file}, line {first + skipped}"
        text = self._with_defaults(text, plain) if isinstance(plain, FunctionType) else text
        is_beside_the_game = isinstance(plain, type) and plain.__module__ == self._main.__module__
        self._add_what_it_uses(text, self._main.__globals__ if is_beside_the_game else _scope(plain))
        self._place = outer
        return text, [f"{file}, line {first + skipped + line}" for line in range(text.count("\n") + 1)]

    def add_attributes(self, name: str, value: Any) -> None:
        """Those of a function or a class, which may have been set since its text was run."""
        for key, one in list(vars(value).items()):
            inner = getattr(one, "fget", getattr(one, "__func__", getattr(one, "func", one)))
            inner = getattr(inner, "__wrapped__", inner)
            if isinstance(inner, FunctionType | type):
                is_made_up = is_library(inner.__module__ or "sys") or "<" in inner.__qualname__.removesuffix("<lambda>")
                is_written = inner.__qualname__ == f"{value.__qualname__}.{key}" or (key[0] == "_" and is_made_up)
            else:
                is_written = hasattr(one, "__get__") or bool(_MADE_BY_PYTHON.fullmatch(key))
            if not (is_written or key in _NOT_THE_USERS or isinstance(value, EnumType)):
                wrapper = type(one).__name__ if isinstance(one, property | staticmethod | classmethod) else ""
                self.add(f"{name}.{key} = {wrapper}({self._expression(key, inner if wrapper else one)})")

    def _with_defaults(self, text: str, function: FunctionType) -> str:
        """A default that was computed is written as what it came to, since its names may have changed since."""
        node: Any = ast.parse(text).body[0]
        given = inspect.signature(function).parameters.values()
        values = {one.name: one.default for one in given if one.default is not one.empty}
        if function is self._main:  # Its defaults are fields, which each deal gets afresh.
            values = {name: copy.copy(value) for name, value in values.items()}
        lines = [line.encode() for line in text.split("\n")]
        for name, default in reversed(written_defaults(node).items()):
            is_computed = any(isinstance(part, ast.Name | ast.BinOp) for part in ast.walk(default))
            if is_computed and name in values and not isinstance(default, ast.Lambda):
                first, last = default.lineno - 1, (default.end_lineno or 0) - 1
                value = self._expression(name, values[name]).encode() + b"\n" * (last - first)
                changed = lines[first][: default.col_offset] + value + lines[last][default.end_col_offset :]
                lines[first : last + 1] = changed.split(b"\n")
        return b"\n".join(lines).decode()

    def _add_what_it_uses(self, text: str, scope: Mapping[str, object]) -> None:
        try:
            codes = _codes(compile(_HEADER + text, "", "exec"))
        except SyntaxError as error:
            raise self._refusal(error.msg) from None
        instructions = [one for code in codes for one in dis.get_instructions(code)]
        for module in {one.argval for one in instructions if one.opname == "IMPORT_NAME"}:
            if not is_library(module):  # A worker would import it afresh, without the changes made to it here.
                raise self._refusal(f"import {module} at the top of the file, and not inside a function")
        used = {one.argval for one in instructions if one.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        attributes = {one.argval for one in instructions if one.opname in ("LOAD_ATTR", "LOAD_METHOD")}
        for name in sorted(used & scope.keys() - {"__name__", "__annotations__"}):
            self._define(name, value := scope[name])
            if isinstance(value, ModuleType) and not is_library(value.__name__):
                for key in sorted(attributes & vars(value).keys()):
                    self.add(f"{name}.{key} = {self._expression(key, vars(value)[key])}")

    def _define(self, name: str, value: Any) -> None:
        if name in self.values:
            if self.values[name] is not value:
                raise self._refusal(f"the game uses two different things named {name}. Rename one")
            return
        self.values[name] = value
        if isinstance(value, ModuleType) and not is_library(value.__name__):
            self.add(f"import types\n{name} = types.ModuleType({value.__name__!r})")
        elif isinstance(value, ModuleType):
            self.add(f"import {value.__name__}" + ("" if name == value.__name__ else f" as {name}"))
        elif not callable(value) or name != getattr(value, "__name__", None):
            self.add(f"{name} = {self._expression(name, value)}")
        elif home := self._library_of(value):
            self.add(f"from {home} import {name}")
        elif isinstance(value, type) and (made := self._made_by_a_call(value)):
            self.add(f"{name} = {made}")
        else:
            text, places = self.definition(value)
            self.add("\n")
            self.add(text, places)
            self.add("\n")
            self.add_attributes(name, value)

    def _made_by_a_call(self, value: Any) -> str | None:
        """A named tuple or an Enum that has no `class` statement."""
        with suppress(OSError, TypeError):
            _source_of(value)
            return None
        if issubclass(value, Enum):
            maker, given = value.__base__, {name: one.value for name, one in value.__members__.items()}
        elif value.__bases__ == (tuple,) and hasattr(value, "_fields"):
            maker, given = namedtuple, value._fields
        else:
            return None
        defaults = self._expression("defaults", [*value._field_defaults.values()]) if maker is namedtuple else ""
        arguments = f"{value.__name__!r}, {self._expression(value.__name__, given)}"
        return f"{self._expression('', maker)}({arguments}{defaults and f', defaults={defaults}'})"

    def _expression(self, name: str, value: Any, depth: int = 0) -> str:
        kind = type(value)
        if kind is float and not math.isfinite(value):
            return f"float('{value}')"
        if kind in _PLAIN:
            return repr(value)
        if callable(value) and str(getattr(value, "__name__", "")).isidentifier():
            self._define(value.__name__, value)
            return str(value.__name__)
        if depth > 50 or isinstance(value, FunctionType | ModuleType):
            raise self._unkeepable(name, value)
        if kind not in _HOLDERS:
            return self._shared_names.get(id(value)) or self._object(name, value, depth + 1)
        if kind in (list, set, dict):
            self.changeable.append(value)
        if id(value) not in self._shared:
            return self._holder(name, value, depth)
        if id(value) not in self._shared_names:
            written = self._holder(name, value, depth)
            self._shared_names[id(value)] = f"_shared_{len(self._shared_names)}"
            self.add(f"{self._shared_names[id(value)]} = {written}")
        return self._shared_names[id(value)]

    def _object(self, name: str, value: Any, depth: int) -> str:
        """Written as the steps by which `pickle` would make it again."""
        try:
            maker, given, state, items, pairs = (*value.__reduce_ex__(4), None, None, None)[:5]
        except (TypeError, ValueError):
            raise self._unkeepable(name, value) from None
        self._alive.append((value, given, state))
        made = f"{self._expression(name, maker, depth)}(*{self._expression(name, given, depth)})"
        own = self._shared_names[id(value)] = f"_shared_{len(self._shared_names)}"
        self.add(f"{own} = {made}")
        if state is not None and hasattr(value, "__setstate__"):
            self.add(f"{own}.__setstate__({self._expression(name, state, depth)})")
        elif state is not None:
            for key, one in (
                item for part in (state if isinstance(state, tuple) else [state]) for item in (part or {}).items()
            ):
                self.add(f"object.__setattr__({own}, {key!r}, {self._expression(key, one, depth)})")
        if items is not None:
            self.add(f"{own}.extend({self._expression(name, list(items), depth)})")
        for key, one in pairs or ():
            self.add(f"{own}[{self._expression(name, key, depth)}] = {self._expression(name, one, depth)}")
        return own

    def _holder(self, name: str, value: Any, depth: int) -> str:
        kind, items = type(value), [self._expression(name, item, depth + 1) for item in value]
        if kind is dict:
            held = (self._expression(name, item, depth + 1) for item in value.values())
            return "{" + ", ".join(map("{}: {}".format, items, held)) + "}"
        if kind is tuple:
            return f"({', '.join(items)}{',' if len(items) == 1 else ''})"
        if kind is list:
            return f"[{', '.join(items)}]"
        if not _is_whole_numbers(tuple(value)):  # Then it has no order to keep.
            return f"{kind.__name__}([{', '.join(sorted(items))}])"
        members, chance = list(value), random.Random(0)
        for _ in range(_ORDERS_TRIED if len(value) < 100 else 1):
            for form in ("{}({})", "{}(set({}))"):
                if list(eval(written := form.format(kind.__name__, members))) == list(value):
                    return written
            chance.shuffle(members)
        # It can still be searched.
        unordered = f"type('SetWhoseOrderCannotBeKept', ({kind.__name__},), {{'__iter__': None}})"
        return f"{unordered}([{', '.join(sorted(items))}])"

    def _library_of(self, value: Any) -> str | None:
        """The most public module that offers it, which is the least likely to change."""
        module = getattr(value, "__module__", None) or type(getattr(value, "__self__", None)).__module__
        if module != self._main.__module__ and is_library(module):
            for home in (module.partition(".")[0].lstrip("_"), module):
                if getattr(sys.modules.get(home), value.__name__, None) == value:
                    return str(home)
            raise self._refusal(f"{value.__name__} cannot be imported by its name. Make it inside the function")
        return None

    def _unkeepable(self, name: str, value: object) -> InputError:
        advice = "Make it inside the function, or put the game in a file and give its path"
        return self._refusal(f"{name} holds a {type(value).__name__}, which cannot be kept with a run. {advice}")

    def _refusal(self, problem: str) -> InputError:
        return InputError(f"{self._place}: {problem}.")


def _is_whole_numbers(value: object) -> bool:
    return type(value) is int or (type(value) is tuple and all(map(_is_whole_numbers, value)))


def _source_of(value: Any) -> tuple[str, list[str], int]:
    """Its file, its lines, and the number of the first. A notebook's class is in the latest cell that has its name."""
    try:
        lines, first = inspect.getsourcelines(value)
        if isinstance(value, type) and not re.search(rf"\bclass\s+{value.__name__}\b", "".join(lines)):
            raise OSError  # From 3.13 on, Python gives whatever stands at that line of the main file.
        return printable(inspect.getfile(value), 300), lines, first
    except (OSError, TypeError):
        files = {one.__code__.co_filename for one in vars(value).values() if isinstance(one, FunctionType)}
        cells = [(file, entry[2]) for file, entry in linecache.cache.items() if len(entry) == 4 and entry[1] is None]
        for file, lines in reversed(
            sorted(cells, key=lambda cell: cell[0] in files) if isinstance(value, type) else []
        ):
            if re.search(rf"(?m)^class {value.__name__}\b", text := "".join(lines)):
                node = [one for one in ast.parse(text).body if getattr(one, "name", "") == value.__name__][-1]
                first = min(one.lineno for one in [node, *getattr(node, "decorator_list", ())])
                return printable(file, 300), lines[first - 1 : node.end_lineno], first
        raise


def _is_edited(function: object) -> bool:
    """Whether its file no longer gives its code. A notebook's cells never change, and pytest rewrites code."""
    code: Any = function.__code__ if isinstance(function, FunctionType) else None
    entry: Any = code and linecache.getlines(code.co_filename) and linecache.cache.get(code.co_filename)
    if not entry or entry[1] is None or is_library(function.__module__ or "sys") or "@pytest_ar" in code.co_names:
        return False
    with suppress(SyntaxError):
        return code not in _codes(compile("".join(entry[2]), code.co_filename, "exec", dont_inherit=True))
    return True


def _scope(plain: Any) -> Mapping[str, object]:
    if not isinstance(plain, FunctionType):
        return vars(sys.modules[plain.__module__])
    return plain.__globals__ | dict(inspect.getclosurevars(plain).nonlocals)


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _codes(inner)


def is_library(module: str) -> bool:
    """Whether every node can be expected to have it."""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names or top == "oial_dist":
        return True
    spec = getattr(sys.modules[top], "__spec__", None) if top in sys.modules else top and find_spec(top)
    return bool(spec and not is_users(spec.origin or ""))
