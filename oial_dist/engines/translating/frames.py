"""The groundwork of translating one function: values that are known while compiling, variables, and giving up."""

import ast
import builtins
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.assembly import Assembly, Join, Operand, Tagged
from oial_dist.engines.translating.classes import MISSING
from oial_dist.engines.translating.constants import FOREIGN
from oial_dist.engines.translating.library import memory, numbers
from oial_dist.engines.translating.program import Method, Translation
from oial_dist.engines.translating.routines import Comprehension, Function, Routine, Variables, free_names, variables_of

STATE = "ptrtoint (ptr @state to i64)"


@dataclass
class Known:
    value: Any


@dataclass
class Packed:
    """A tuple that has not yet been put in memory."""

    items: Sequence["Item"]


@dataclass
class Bound:
    function: object
    first: "Item"


@dataclass
class Lazy:
    """A generator that has not begun. `feed` writes its code, with that of a consumer wherever it has an item."""

    feed: Callable[[Callable[["Item"], None]], object]
    traits: memory.Traits = field(default_factory=memory.Traits)
    given: Sequence["Item"] = ()


Item = Tagged | Known | Packed | Bound | Lazy
NONE = Known(None)


@dataclass
class Local:
    place: tuple[str, str] | Operand  # Two of LLVM's own variables, or the address of a cell that functions share.
    tag: int | None = None  # If it is always the same.


@dataclass
class Scope:
    facts: Variables | None
    variables: dict[str, Local]
    outer: "Scope | None"
    surely_set: dict[str, Item | None] = field(default_factory=dict)  # With the value, if it is set only once.


@dataclass
class Frame:
    routine: Routine
    scope: Scope
    caller: "Frame | None"
    returns: Join
    consume: Callable[[Item], None] | None = None  # If it is a generator.
    loops: list[tuple[str, str]] = field(default_factory=list)  # Where `break` and `continue` lead.
    nesting: int = 0
    result: Item | None = None  # If every way through it ends in one `return`.


class Frames(ABC):
    frame: Frame

    def __init__(self, program: Translation) -> None:
        self.program, self.code = program, Assembly()
        self.place = 0  # The user's line. 0 stands for the one from which shared code was last called.
        self.depth: Operand = "%depth"
        self.handler: Join | None = None  # Where an exception leads, if not out of the deal.

    @abstractmethod
    def evaluate(self, node: ast.expr) -> Item: ...

    @abstractmethod
    def call(self, function: Item, given: Sequence[Item], named: Mapping[str, Item] = {}) -> Item: ...

    @abstractmethod
    def run(self, statements: Sequence[ast.stmt]) -> None: ...

    def use(self, function: object, *given: Item | int) -> Item:
        return self.call(Known(function), [Known(one) if isinstance(one, int) else one for one in given])

    @property
    def is_users(self) -> bool:
        return self.frame.routine.file is not None

    def give_up(self, cause: str) -> Item:
        if self.code.block:
            text = self.program.causes.setdefault(cause, f"@cause{len(self.program.causes)}")
            self.code.do(f"call void @give_up(i64 {self.place}, ptr {text})")
            self.code.end("unreachable")
        return NONE

    def throw(self, exception: Tagged) -> None:
        if self.handler:
            self.note_place()
            self.handler.arrive(exception)
        self.give_up(memory.ERROR)

    def note_place(self) -> None:
        if self.place:
            self.code.set_word(STATE, tags.PLACE, self.place)

    def require(self, holds: Operand, cause: str) -> None:
        self.code.fork(holds, onwards := self.code.label(), otherwise := self.code.label())
        self.code.enter(otherwise)
        self.give_up(cause)
        self.code.enter(onwards)

    @contextmanager
    def at(self, node: ast.AST) -> Iterator[None]:
        earlier = self.place
        if file := self.frame.routine.file:
            self.place = self.program.place(file, node.lineno)  # type: ignore[attr-defined]
        yield
        self.place = earlier

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        earlier, self.frame = getattr(self, "frame", frame), frame
        yield
        self.frame = earlier

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For code that may be passed over."""
        frame, earlier = self.frame, dict(self.frame.scope.surely_set)
        frame.nesting += 1
        yield
        frame.nesting -= 1
        frame.scope.surely_set = earlier

    def value(self, item: Item) -> Tagged:
        match item:
            case Known(constant):
                if (found := self.program.constants.value(constant)) == FOREIGN:
                    self.give_up(
                        numbers.BEYOND if type(constant) is int else f"an object of type {type(constant).__name__}"
                    )
                return found
            case Packed(items) if all(isinstance(one, Known) for one in items):
                return self.value(Known(tuple(one.value for one in items)))  # type: ignore[union-attr]
            case Packed(items):
                return self.sequence(tags.TUPLE, items, len(items))
            case Bound(function, first):
                return Tagged(self.program.tag_of_function(Method(function)), self.slots([self.value(first)]))
            case Lazy(_, traits, given) if traits.keeper:
                return self.value(self.use(traits.keeper, *given))
            case Lazy():
                return self.value(self.give_up("a generator or a view that is not used up at once"))
        return item

    def sequence(self, tag: int, items: Sequence[Item], room: int) -> Tagged:
        values = list(map(self.value, items))
        found = self.value(self.use(memory.new_sequence, tag, len(items), room))
        for place, value in enumerate(values, 2):
            self.code.set_slot(found.bits, place, value)
        return found

    def slots(self, values: Sequence[Tagged]) -> Operand:
        address = self.value(self.use(memory.allocate, max(len(values), 1))).bits
        for place, value in enumerate(values):
            self.code.set_slot(address, place, value)
        return address

    def steady(self, item: Item) -> Item:
        """The user's code may use a value any number of times, and so cannot be given a generator to run."""
        return self.value(item) if isinstance(item, Lazy) and self.is_users else item

    # Variables.

    def open_scope(self, node: Function | Comprehension, outer: Scope | None) -> None:
        facts = variables_of(node)
        self.frame.scope = scope = Scope(facts, {}, outer)
        for name in facts.names:
            tag = tags.INT if name in facts.whole and not self.is_users else None
            tag = self.program.tag_of_function(facts.functions[name]) if name in facts.functions else tag
            if name in facts.captured:
                scope.variables[name] = Local(self.slots([Tagged(tags.UNSET, 0)]), tag)
            elif self.is_users or name not in facts.set_once:
                scope.variables[name] = Local((self.code.local(), self.code.local()), tag)
                self._write(scope.variables[name], Tagged(tags.UNSET, 0))
        for function in facts.functions.values():
            self.closure(function)

    def closure(self, node: Function) -> tuple[int, Routine]:
        tag, around = self.program.tag_of_function(node), self.frame.routine
        if self.program.callables[tag] is node:
            scopes = ((name, self.scope_of(name)) for name in free_names(node))
            cells = {name: scope.variables[name].tag for name, scope in scopes if scope}
            self.program.callables[tag] = Routine(node, around.file, around.module, around.outer, cells=cells)
        return tag, self.program.callables[tag]

    def scope_of(self, name: str) -> Scope | None:
        scope: Scope | None = self.frame.scope
        while scope and name not in scope.variables and name not in scope.surely_set:
            scope = None if scope.facts and name in scope.facts.global_names else scope.outer
        return scope

    def load(self, name: str) -> Item:
        if not (scope := self.scope_of(name)):
            routine = self.frame.routine
            return Known(routine.outer[name]) if name in routine.outer else self.load_global(routine.module, name)
        if known := scope.surely_set.get(name):
            return known
        variable = scope.variables[name]
        if isinstance(variable.place, tuple):
            found = Tagged(*(self.code.get(f"load i64, ptr {half}") for half in variable.place))
        else:
            found = self.code.slot(variable.place)
        if name not in scope.surely_set:
            self.require(self.code.operate("ne", found.tag, tags.UNSET), memory.ERROR)
        return Tagged(variable.tag or found.tag, found.bits)

    def load_global(self, module: dict[str, Any], name: str) -> Item:
        first = module.get(name, vars(builtins).get(name, MISSING))
        if name not in self.program.rebound or not self.is_users:
            return self.give_up(memory.ERROR) if first is MISSING else Known(first)
        found = self.code.slot(self.program.address_of_global((id(module), name), first))
        self.require(self.code.operate("ne", found.tag, tags.UNSET), "a global that is read before the deal sets it")
        return found

    def store(self, name: str, item: Item, is_sure: bool = True) -> None:
        item, scope = self.steady(item), self.frame.scope
        is_own = is_sure and scope.facts is not None and name in scope.facts.names
        if home := scope if is_own else self.scope_of(name):
            if name in home.variables:
                self._write(home.variables[name], value := self.value(item))
                item = value if isinstance(item, Packed) else item
            if is_own and scope.facts:
                scope.surely_set[name] = item if name in scope.facts.set_once else None
        elif name in self.frame.routine.outer:
            self.give_up("a change to a variable that was made outside the function")
        else:
            key = id(self.frame.routine.module), name
            self.code.set_slot(self.program.address_of_global(key, MISSING), 0, self.value(item))
            self.program.globals[key] = self.program.globals[key][0], MISSING

    def _write(self, variable: Local, value: Tagged) -> None:
        if isinstance(variable.place, tuple):
            for word, half in zip(value, variable.place, strict=True):
                self.code.do(f"store i64 {word}, ptr {half}")
        else:
            self.code.set_slot(variable.place, 0, value)
