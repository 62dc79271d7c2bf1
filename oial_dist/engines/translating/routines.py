"""Functions as the compiler sees them: their syntax, their variables, and where their other names lead."""

import ast
import inspect
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from types import FunctionType
from typing import Any

Function = ast.FunctionDef | ast.Lambda
Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp

LIBRARY = Path(__file__).with_name("library")


@dataclass(eq=False)
class Routine:
    node: Function
    file: str | None  # None for the library's, and for what is made up for a dataclass.
    module: dict[str, Any]
    outer: Mapping[str, Any] = field(default_factory=dict)  # What a function that exists already has closed over.
    defaults: Mapping[str, object] = field(default_factory=dict)
    # A function that is made during a deal has an environment: a cell for each of these, then its defaults.
    cells: Mapping[str, int | None] = field(default_factory=dict)  # With the tag, if it is always the same.
    is_shared: bool = False

    @property
    def name(self) -> str:
        return getattr(self.node, "name", "lambda")

    @cached_property
    def body(self) -> list[ast.stmt]:
        body = self.node.body
        return body if isinstance(body, list) else [ast.copy_location(ast.Return(body), body)]

    @property
    def is_generator(self) -> bool:
        return variables_of(self.node).yields

    @cached_property
    def signature(self) -> inspect.Signature:
        """A default is its syntax."""
        given, one = self.node.args, inspect.Parameter
        kinds = {
            one.POSITIONAL_ONLY: given.posonlyargs,
            one.POSITIONAL_OR_KEYWORD: given.args,
            one.VAR_POSITIONAL: [given.vararg] if given.vararg else [],
            one.KEYWORD_ONLY: given.kwonlyargs,
        }
        return inspect.Signature(
            [
                one(each.arg, kind, default=written_defaults(self.node).get(each.arg, one.empty))
                for kind, arguments in kinds.items()
                for each in arguments
            ]
        )


@lru_cache(maxsize=4096)
def written_defaults(function: Function) -> dict[str, ast.expr]:
    given = function.args
    last = [*given.posonlyargs, *given.args][len(given.posonlyargs) + len(given.args) - len(given.defaults) :]
    pairs = zip([*last, *given.kwonlyargs], [*given.defaults, *given.kw_defaults], strict=True)
    return {argument.arg: default for argument, default in pairs if default}


def routine_of(function: FunctionType, sources: Mapping[str, str]) -> Routine | None:
    """None unless it is the library's, or `sources` has its file."""
    code = function.__code__
    is_ours = code.co_filename.startswith(str(LIBRARY))
    if not is_ours and code.co_filename not in sources:
        return None
    text = _library_text(code.co_filename) if is_ours else sources[code.co_filename]
    found = _functions(text).get((code.co_firstlineno, code.co_name), [])
    if len(found) > 1:  # Of several lambdas on a line, it is the outermost in which all its instructions lie.
        places = {(line, column) for line, _, column, end in code.co_positions() if end}
        found = [one for one in found if places and all(_is_inside(place, one.body) for place in places)][-1:]
    if not found:
        return None
    outer = {}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The cell is empty.
            outer[name] = cell.cell_contents
    positional = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
    file, is_shared = None if is_ours else code.co_filename, is_ours and hasattr(function, "is_shared")
    return Routine(
        found[0], file, function.__globals__, outer, defaults | (function.__kwdefaults__ or {}), {}, is_shared
    )


def _is_inside(place: tuple[Any, Any], node: Any) -> bool:
    return bool((node.lineno, node.col_offset) <= place < (node.end_lineno, node.end_col_offset))


@cache
def _library_text(file: str) -> str:
    return Path(file).read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def _functions(text: str) -> dict[tuple[int, str], list[Function]]:
    """By their first lines and their names, outer ones first."""
    found: dict[tuple[int, str], list[Function]] = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, Function):
            first = min(one.lineno for one in [node, *getattr(node, "decorator_list", ())])
            found.setdefault((first, getattr(node, "name", "<lambda>")), []).append(node)
    return found


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All below it, but not inside other functions or among a comprehension's variables."""
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.comprehension) and child is node.target):
            yield child
            if not isinstance(child, Function | ast.ClassDef):
                yield from own_nodes(child)


@dataclass(frozen=True)
class Variables:
    """Those of a function or a comprehension."""

    names: tuple[str, ...]
    set_once: frozenset[str]  # In one place of the text.
    captured: frozenset[str]  # By a function inside.
    global_names: frozenset[str]
    functions: Mapping[str, ast.FunctionDef]  # Those that are only ever a plain `def`.
    yields: bool
    whole: frozenset[str]  # Those that are declared as `int`, which the library alone is trusted to mean.


@lru_cache(maxsize=4096)
def variables_of(scope: Function | Comprehension) -> Variables:
    if isinstance(scope, Function):
        nodes = list(own_nodes(scope))
    else:
        nodes = [node for loop in scope.generators for node in ast.walk(loop.target)]
    times = Counter(name for node in nodes for name in _names_set(node))
    elsewhere = {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
    unsteady = {name for node in ast.walk(scope) if isinstance(node, ast.Nonlocal) for name in node.names}
    unsteady |= {node.target.id for node in nodes if isinstance(node, ast.NamedExpr)}
    unsteady |= {
        name for node in nodes if isinstance(node, ast.ExceptHandler | ast.MatchAs) for name in _names_set(node)
    }
    once = frozenset(name for name in times.keys() - unsteady - elsewhere if times[name] == 1)
    inner = (node for node in ast.walk(scope) if isinstance(node, Function) and node is not scope)
    typed = (node for node in nodes if getattr(getattr(node, "annotation", None), "id", None) == "int")
    return Variables(
        tuple(name for name in times if name not in elsewhere),
        once,
        frozenset(name for function in inner for name in free_names(function)),
        frozenset(name for node in nodes if isinstance(node, ast.Global) for name in node.names),
        {
            one.name: one
            for one in nodes
            if isinstance(one, ast.FunctionDef) and one.name in once and not one.decorator_list
        },
        any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes),
        frozenset(name for node in typed for name in _names_set(getattr(node, "target", node))),
    )


def free_names(function: Function) -> list[str]:
    """Those that it may take from the function around it."""
    own = variables_of(function)
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    used |= {name for node in ast.walk(function) if isinstance(node, ast.Nonlocal) for name in node.names}
    return sorted(used - {*own.names, *own.global_names})


def _names_set(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
            return [name]
        case ast.alias(name, other):
            return [other or name.partition(".")[0]]
    return []
