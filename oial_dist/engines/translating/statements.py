"""Statements."""

import ast
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.assembly import Join, Tagged
from oial_dist.engines.translating.calls import classes_in
from oial_dist.engines.translating.expressions import Expressions, in_words
from oial_dist.engines.translating.frames import NONE, Item, Known, Packed
from oial_dist.engines.translating.library import iterating, memory, operators, sequences


class Translator(Expressions):
    def run(self, statements: Sequence[ast.stmt]) -> None:
        """A node goes to the method that has its name, such as `_while`."""
        for node in statements:
            if self.code.block and not self.frame.result:
                with self.at(node):
                    method = getattr(self, f"_{type(node).__name__.lower()}", None)
                    method(node) if method else self.give_up(in_words(node))

    def _pass(self, _node: ast.stmt) -> None:
        pass

    _global = _nonlocal = _pass

    def _expr(self, node: ast.Expr) -> None:
        consume = self.frame.consume
        if consume and isinstance(node.value, ast.Yield):
            consume(self.steady(self.evaluate(node.value.value)) if node.value.value else NONE)
        elif consume and isinstance(node.value, ast.YieldFrom):
            self.iterate(self.iterable(node.value.value), consume)
        else:
            self.steady(self.evaluate(node.value))

    def _return(self, node: ast.Return) -> None:
        frame, found = self.frame, self.steady(self.evaluate(node.value)) if node.value else NONE
        if frame.nesting or frame.returns.arrivals:
            frame.returns.arrive(self.value(found))
        else:
            frame.result = found

    def _raise(self, node: ast.Raise) -> None:
        call = node.exc if isinstance(node.exc, ast.Call) else ast.Call(node.exc, [], [])  # type: ignore[arg-type]
        if self.handler and node.exc and not node.cause and not call.keywords:
            for raised in set(classes_in([self.evaluate(call.func)])) & set(self.program.exceptions):
                for argument in call.args:
                    self.value(self.evaluate(argument))
                self.use(memory.fail, Known(raised))
        self.give_up(memory.ERROR)

    def _assert(self, node: ast.Assert) -> None:
        self.branch(node.test, holds := self.code.label(), fails := self.code.label())
        self.code.enter(fails)
        self.give_up(memory.ERROR)
        self.code.enter(holds)

    def _try(self, node: ast.Try) -> None:
        if node.finalbody:
            self.give_up("`finally`")
        outer, end = self.handler, self.code.label()
        self.handler = caught = Join(self.code)
        with self.aside():
            self.run(node.body)
            self.handler = outer
            self.run(node.orelse)
        self.code.jump(end)
        exception = caught.close()
        for clause in node.handlers:
            named = clause.type.elts if isinstance(clause.type, ast.Tuple) else [clause.type]
            bases = classes_in([self.evaluate(one) if one else Known(BaseException) for one in named])
            if not (bases and all(issubclass(one, BaseException) for one in bases)):
                self.give_up("this `except`")
            numbers = tuple(number for number, one in enumerate(self.program.exceptions) if issubclass(one, bases))
            no = self.code.only_if(self.truth(self.operate(ast.In, Tagged(tags.INT, exception.bits), Known(numbers))))
            with self.aside():
                if clause.name:
                    self.store(clause.name, Tagged(tags.UNSET, 0), is_sure=False)
                self.run(clause.body)
            self.code.jump(end)
            self.code.enter(no)
        self.throw(exception)
        self.code.enter(end)

    def _match(self, node: ast.Match) -> None:
        subject, end = self.value(self.evaluate(node.subject)), self.code.label()
        for case in node.cases:
            with self.aside():
                self._try_pattern(case.pattern, subject, other := self.code.label())
                if case.guard:
                    self.provided(case.guard, other)
                self.run(case.body)
            self.code.jump(end)
            self.code.enter(other)
        self.code.enter(end)

    def _try_pattern(self, pattern: ast.pattern, subject: Tagged, otherwise: str) -> None:
        fits = self.code.label()
        match pattern:
            case ast.MatchValue(value):
                self.code.fork(self.truth(self.operate(ast.Eq, subject, self.evaluate(value))), fits, otherwise)
            case ast.MatchSingleton(constant):
                self.code.fork(self.truth(self.operate(ast.Is, subject, Known(constant))), fits, otherwise)
            case ast.MatchAs(None, name):
                if name:
                    self.store(name, subject, is_sure=False)
            case ast.MatchOr(options):
                for option in options:
                    self._try_pattern(option, subject, other := self.code.label())
                    self.code.jump(fits)
                    self.code.enter(other)
                self.code.jump(otherwise)
            case _:
                self.give_up(f"the pattern {in_words(pattern)}")
        self.code.enter(fits)

    def _if(self, node: ast.If) -> None:
        self.branch(node.test, yes := self.code.label(), no := self.code.label())
        end, is_open = self.code.label(), self.code.is_reached(yes) and self.code.is_reached(no)
        for label, body in ((yes, node.body), (no, node.orelse)):
            self.code.enter(label)
            with self.aside() if is_open else nullcontext():
                self.run(body)
            self.code.jump(end)
        self.code.enter(end)

    def _turn(self, body: Sequence[ast.stmt], end: str) -> None:
        self.frame.loops.append((end, onwards := self.code.label()))
        self.run(body)
        self.frame.loops.pop()
        self.code.enter(onwards)

    def _after_loop(self, orelse: Sequence[ast.stmt], end: str) -> None:
        with self.aside():
            self.run(orelse)
        self.code.enter(end)

    def _while(self, node: ast.While) -> None:
        top, done, end = (self.code.label() for _ in range(3))
        self.code.enter(top)
        self.provided(node.test, done)
        with self.aside():
            self._turn(node.body, end)
        self.code.jump(top)
        self.code.enter(done)
        self._after_loop(node.orelse, end)

    def _for(self, node: ast.For) -> None:
        def turn(item: Item) -> None:
            self.assign(node.target, item)
            self._turn(node.body, end)

        end = self.code.label()
        self.iterate(self.iterable(node.iter), turn)
        self._after_loop(node.orelse, end)

    def _break(self, _node: ast.Break) -> None:
        self.code.jump(self.frame.loops[-1][0])

    def _continue(self, _node: ast.Continue) -> None:
        self.code.jump(self.frame.loops[-1][1])

    def _functiondef(self, node: ast.FunctionDef) -> None:
        decorators, function = list(map(self.evaluate, node.decorator_list)), self._lambda(node)
        for decorator in reversed(decorators):
            function = self.call(decorator, [function])
        self.store(node.name, function)

    def _importfrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            found = self.attribute(self._module(node, "" if node.level else node.module or ""), alias.name)
            self.store(alias.asname or alias.name, found)

    def _import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.store(alias.asname or alias.name, self._module(node, "" if "." in alias.name else alias.name))

    def _module(self, node: ast.stmt, name: str) -> Item:
        return Known(sys.modules[name]) if name in sys.modules else self.give_up(in_words(node))

    # Assignments.

    def _assign(self, node: ast.Assign) -> None:
        item = self.evaluate(node.value)
        item = self.value(item) if len(node.targets) > 1 else item
        for target in node.targets:
            self.assign(target, item)

    def _annassign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.evaluate(node.value))

    def assign(self, target: ast.expr, item: Item) -> None:
        match target:
            case ast.Name(name):
                self.store(name, item)
            case ast.Tuple(targets) | ast.List(targets):
                for one, part in zip(targets, self._parts(item, targets), strict=True):
                    self.assign(one.value if isinstance(one, ast.Starred) else one, part)
            case ast.Subscript(items, ast.Slice() as part):
                self.use(sequences.set_slice, self.value(self.evaluate(items)), *self.ends(part), item)
            case _:
                value = self.value(item)
                self._access(target)[1](value)

    def _parts(self, item: Item, targets: Sequence[ast.expr]) -> Sequence[Item]:
        count = len(targets)
        star = next((place for place, one in enumerate(targets) if isinstance(one, ast.Starred)), count)
        if isinstance(item, Packed) and len(item.items) == count == star:
            return item.items
        items = self.value(item) if isinstance(item, Packed) else item
        whole = self.use(iterating.unpacked, items, count - (star < count), Known(star < count))
        before = [self.use(memory.item_at, whole, place) for place in range(star)]
        if star == count:
            return before
        rest = self.use(sequences.get_slice, self.use(list, whole), star, Known(star + 1 - count or None), NONE)
        return [*before, rest, *(self.use(operators.get_item, whole, place) for place in range(star + 1 - count, 0))]

    def _access(self, target: ast.expr) -> tuple[Callable[[], Item], Callable[[Item], Any]]:
        """How to read it, and how to set it."""
        match target:
            case ast.Attribute(written, name):
                owner = self.steady(self.evaluate(written))
                return partial(self.attribute, owner, name), partial(self.set_attribute, owner, name)
            case ast.Subscript(written, index):
                place = self.value(self.evaluate(written)), self.value(self.evaluate(index))
                return partial(self.use, operators.get_item, *place), partial(self.use, operators.set_item, *place)
        return partial(self.load, target.id), partial(self.store, target.id)  # type: ignore[attr-defined]

    def _augassign(self, node: ast.AugAssign) -> None:
        read, write = self._access(node.target)
        old, other = self.value(read()), self.evaluate(node.value)
        if isinstance(node.op, ast.Add):
            write(self.use(operators.add_to, old, self.value(other) if isinstance(other, Packed) else other))
        else:
            write(self.use(operators.in_place, old, self.operate(type(node.op), old, other)))

    def _delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if not isinstance(target, ast.Subscript):
                self.give_up("this use of `del`")
            elif isinstance(target.slice, ast.Slice):
                self.use(sequences.delete_slice, self.value(self.evaluate(target.value)), *self.ends(target.slice))
            else:
                self.use(
                    operators.delete_item, *(self.value(self.evaluate(one)) for one in (target.value, target.slice))
                )
