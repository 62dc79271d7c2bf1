"""Expressions, in the order in which Python evaluates them."""

import ast
import operator
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import EnumType
from functools import partial
from typing import Any

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.assembly import Join, Operand, Tagged
from oial_dist.engines.translating.calls import Calls
from oial_dist.engines.translating.classes import MISSING
from oial_dist.engines.translating.frames import NONE, Item, Known, Lazy, Packed
from oial_dist.engines.translating.library import comparing, iterating, memory, operators, sequences, tables, text
from oial_dist.engines.translating.routines import Comprehension, Function, written_defaults

_MOST_UNPACKED = 6  # Arguments from one `*`.
_MOST_COMPARED_IN_PLACE = 8
_PREDICATES = {ast.Eq: "eq", ast.Lt: "slt", ast.LtE: "sle", ast.Gt: "sgt", ast.GtE: "sge"}
_OPPOSITES: dict[type, type] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}
_LONE_TAGS = {id(None): tags.NONE, id(NotImplemented): tags.NOT_IMPLEMENTED}
_FOLDED: dict[type, Any] = {ast.Add: operator.add, ast.Sub: operator.sub, ast.USub: operator.neg}
_FOLDED |= {ast.Invert: operator.invert}


def in_words(node: ast.AST) -> str:
    return f"`{ast.unparse(node).splitlines()[0][:40]}`"


class Expressions(Calls):
    @abstractmethod
    def assign(self, target: ast.expr, item: Item) -> None: ...

    def evaluate(self, node: ast.expr) -> Item:
        """A node goes to the method that has its name, such as `_binop`."""
        if not self.code.block:
            return NONE
        method: Callable[[Any], Item] | None = getattr(self, f"_{type(node).__name__.lower()}", None)
        if method and not self.is_users:
            return method(node)
        with self.at(node):
            return method(node) if method else self.give_up(in_words(node))

    def _constant(self, node: ast.Constant) -> Item:
        return Known(node.value)

    def _name(self, node: ast.Name) -> Item:
        return self.load(node.id)

    def _namedexpr(self, node: ast.NamedExpr) -> Item:
        self.store(node.target.id, found := self.value(self.evaluate(node.value)), is_sure=False)
        return found

    def _attribute(self, node: ast.Attribute) -> Item:
        return self.attribute(self.evaluate(node.value), node.attr)

    def _subscript(self, node: ast.Subscript) -> Item:
        items = self.evaluate(node.value)
        if isinstance(node.slice, ast.Slice):
            return self.use(sequences.get_slice, self.steady(items), *self.ends(node.slice))
        index = self.steady(self.evaluate(node.slice))
        if isinstance(items, Packed) and isinstance(index, Known) and not self.is_users:
            return items.items[index.value] if index.value < len(items.items) else self.give_up(memory.ERROR)
        return self.use(operators.get_item, self.value(items), index)

    def ends(self, node: ast.Slice) -> list[Item]:
        return [self.steady(self.evaluate(end)) if end else NONE for end in (node.lower, node.upper, node.step)]

    # Truth.

    def truth(self, item: Item) -> Operand:
        value = self.value(item)
        return value.bits if _is_whole(value) else self.value(self.use(comparing.truth, value)).bits

    def branch(self, node: ast.expr, yes: str, no: str) -> None:
        if isinstance(node, ast.BoolOp):
            for part in node.values[:-1]:
                onwards = self.code.label()
                self.branch(part, *((onwards, no) if isinstance(node.op, ast.And) else (yes, onwards)))
                self.code.enter(onwards)
            self.branch(node.values[-1], yes, no)
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            self.branch(node.operand, no, yes)
        else:
            with self.at(node):
                self.code.fork(self.truth(self.evaluate(node)), yes, no)

    def provided(self, test: ast.expr, otherwise: str) -> None:
        self.branch(test, holds := self.code.label(), otherwise)
        self.code.enter(holds)

    def _either(self, test: ast.expr, then: Callable[[], Item], otherwise: Callable[[], Item]) -> Item:
        self.branch(test, yes := self.code.label(), no := self.code.label())
        join = Join(self.code)
        for label, way, other in ((yes, then, no), (no, otherwise, yes)):
            self.code.enter(label)
            if self.code.block and not self.code.is_reached(other):
                return way()
            join.arrive(self.value(way()))
        return join.close()

    def _ifexp(self, node: ast.IfExp) -> Item:
        return self._either(node.test, partial(self.evaluate, node.body), partial(self.evaluate, node.orelse))

    def _in_turn(self, parts: Sequence[Callable[[], Item]], goes_on_if: bool) -> Item:
        """The first that decides, or else the last."""
        join = Join(self.code)
        for part in parts[:-1]:
            found, onwards, decided = self.value(part()), self.code.label(), self.code.label()
            self.code.fork(self.truth(found), *((onwards, decided) if goes_on_if else (decided, onwards)))
            self.code.enter(decided)
            join.arrive(found)
            self.code.enter(onwards)
        join.arrive(self.value(parts[-1]()))
        return join.close()

    def _boolop(self, node: ast.BoolOp) -> Item:
        return self._in_turn([partial(self.evaluate, part) for part in node.values], isinstance(node.op, ast.And))

    # Operators.

    def operate(self, sign: type, *given: Item) -> Item:
        known = [one.value for one in given if isinstance(one, Known) and type(one.value) is int]
        if sign in _FOLDED and len(known) == len(given):
            return Known(_FOLDED[sign](*known))
        if sign in _OPPOSITES:
            return Tagged(
                tags.BOOL, self.code.operate("eq", self.value(self.operate(_OPPOSITES[sign], *given)).bits, 0)
            )
        if sign not in operators.OPERATORS:
            return self.give_up("this operator")
        if sign is ast.Is and (tag := _lone_tag(given[1])):
            is_it = self.is_tagged(given[0], [tag]) if isinstance(given[0], Tagged) else int(_lone_tag(given[0]) == tag)
            return Tagged(tags.BOOL, is_it)
        if sign is ast.In and isinstance(given[1], Lazy) and given[1].traits.searcher:
            return self.use(given[1].traits.searcher, given[0], *given[1].given)
        if sign is ast.In:
            return self.use(operators.OPERATORS[sign], given[0], _unpacked_if_short(given[1]))
        if sign is ast.Eq and isinstance(given[1], Packed):
            return self.use(operators.OPERATORS[sign], self.value(given[0]), given[1])
        values = list(map(self.value, given))
        if sign in _PREDICATES and all(map(_is_whole, values)):
            return Tagged(tags.BOOL, self.code.operate(_PREDICATES[sign], values[0].bits, values[1].bits))
        return self.use(operators.OPERATORS[sign], *values)

    def _binop(self, node: ast.BinOp) -> Item:
        return self.operate(type(node.op), self.steady(self.evaluate(node.left)), self.evaluate(node.right))

    def _unaryop(self, node: ast.UnaryOp) -> Item:
        if isinstance(node.op, ast.Not):
            return self._either(node.operand, lambda: Known(False), lambda: Known(True))
        return self.operate(type(node.op), self.evaluate(node.operand))

    def _compare(self, node: ast.Compare) -> Item:
        operands = [self.steady(self.evaluate(node.left))]

        def compare(sign: ast.cmpop, other: ast.expr) -> Item:
            is_searched = isinstance(sign, ast.In | ast.NotIn) and other is node.comparators[-1]
            if is_searched and isinstance(other, ast.Set) and all(isinstance(one, ast.Constant) for one in other.elts):
                operands.append(Known(frozenset(ast.literal_eval(other))))
            else:
                operands.append(self.iterable(other) if is_searched else self.steady(self.evaluate(other)))
            return self.operate(type(sign), *operands[-2:])

        return self._in_turn([partial(compare, *pair) for pair in zip(node.ops, node.comparators, strict=True)], True)

    # Containers.

    def iterable(self, node: ast.expr) -> Item:
        """For a loop or for `in`, to which a list that is written out is as good as a tuple."""
        return self._tuple(node) if isinstance(node, ast.List) else self.evaluate(node)

    def _tuple(self, node: ast.Tuple | ast.List | ast.Set) -> Item:
        if any(isinstance(one, ast.Starred) for one in node.elts):
            return self.use(tuple, self._list(node))
        return Packed([self.steady(self.evaluate(one)) for one in node.elts])

    def _list(self, node: ast.Tuple | ast.List | ast.Set) -> Item:
        if not any(isinstance(one, ast.Starred) for one in node.elts):
            items = [self.value(self.evaluate(one)) for one in node.elts]
            return self.sequence(tags.LIST, items, max(len(items), 8))
        found = self.use(sequences.new_list)
        for one in node.elts:
            if isinstance(one, ast.Starred):
                self.use(sequences.Mutable.extend, found, self.evaluate(one.value))
            else:
                self.use(sequences.push, found, self.value(self.evaluate(one)))
        return found

    def _set(self, node: ast.Set) -> Item:
        if any(isinstance(one, ast.Starred) for one in node.elts):
            return self.give_up(in_words(node))
        members = self.use(set, _one_by_one([self.value(self.evaluate(one)) for one in node.elts]))
        # Python makes a set of constants in another way, which gives it another order.
        return members if any(isinstance(one, ast.Name) for one in ast.walk(node)) else self.use(set, members)

    def _dict(self, node: ast.Dict) -> Item:
        if not all(node.keys):
            return self.give_up("`**`")
        pairs = zip(filter(None, node.keys), node.values, strict=True)
        return self.use(dict, _one_by_one([Packed([self.value(self.evaluate(one)) for one in pair]) for pair in pairs]))

    def _joinedstr(self, node: ast.JoinedStr) -> Item:
        return self.use(text.joined, Known(""), Packed(list(map(self.evaluate, node.values))))

    def _formattedvalue(self, node: ast.FormattedValue) -> Item:
        is_plain = node.conversion in (-1, ord("s")) and not node.format_spec
        return self.use(str, self.evaluate(node.value)) if is_plain else self.give_up("a format in an f-string")

    # Loops.

    def iterate(self, items: Item, consume: Callable[[Item], object]) -> None:
        frame, place, handler = self.frame, self.place, self.handler

        def as_consumer(item: Item) -> None:
            earlier, (self.place, self.handler) = (self.place, self.handler), (place, handler)
            with self.inside(frame), self.aside():
                consume(item)
            self.place, self.handler = earlier

        if isinstance(items, Known) and isinstance(items.value, EnumType):
            items = Known(tuple(items.value))
        if isinstance(items, Packed) and not self.is_users:
            items = _one_by_one(items.items)
        if not isinstance(items, Lazy):
            items = self.use(iterating.each, self.value(items))
        if isinstance(items, Lazy):
            self.handler = None  # Python treats some exceptions otherwise when they come out of a generator.
            items.feed(as_consumer)
            self.handler = handler

    def _generatorexp(self, node: Comprehension) -> Item:
        first, frame = self.iterable(node.generators[0].iter), self.frame

        def loop(level: int, consume: Callable[[Item], None]) -> None:
            def turn(item: Item) -> None:
                self.assign(node.generators[level].target, item)
                end = self.code.label()
                for test in node.generators[level].ifs:
                    self.provided(test, end)
                if level + 1 < len(node.generators):
                    loop(level + 1, consume)
                else:
                    pair = isinstance(node, ast.DictComp) and ast.copy_location(ast.Tuple([node.key, node.value]), node)
                    consume(self.steady(self.evaluate(pair or node.elt)))  # type: ignore[union-attr]
                self.code.enter(end)

            self.iterate(self.iterable(node.generators[level].iter) if level else first, turn)

        def feed(consume: Callable[[Item], None]) -> None:
            with self.inside(replace(frame)), self.at(node):
                self.open_scope(node, frame.scope)
                loop(0, consume)

        return Lazy(feed)

    def _listcomp(self, node: ast.ListComp) -> Item:
        items, found = self._generatorexp(node), self.use(sequences.new_list)
        self.iterate(items, lambda item: self.use(sequences.push, found, self.value(item)))
        return found

    def _setcomp(self, node: ast.SetComp) -> Item:
        return self.use(set, self._generatorexp(node))

    def _dictcomp(self, node: ast.DictComp) -> Item:
        return self.use(dict, self._generatorexp(node))

    # Functions.

    def _lambda(self, node: Function) -> Item:
        tag, routine = self.closure(node)
        if any(isinstance(one, ast.NamedExpr) for one in ast.walk(node.args)):
            return self.give_up("`:=` in a default")
        defaults = [self.value(self.evaluate(one)) for one in written_defaults(node).values()]
        homes: Any = {name: self.scope_of(name) for name in routine.cells}
        cells = [Tagged(tags.INT, scope.variables[name].place) for name, scope in homes.items()]
        return Tagged(tag, self.slots(cells + defaults) if cells or defaults else 0)

    def _call(self, node: ast.Call) -> Item:
        function, method = node.func, None
        if isinstance(function, ast.Attribute) and _is_super(function.value):
            owner = self._inherited(function.attr)
        elif isinstance(function, ast.Attribute) and not self._may_be_a_field(function.attr):
            owner, method = self.steady(self.evaluate(function.value)), function.attr
        else:
            owner = self.evaluate(function)
        starred = [place for place, one in enumerate(node.args) if isinstance(one, ast.Starred)]
        if len(starred) > 1 or not all(one.arg for one in node.keywords):
            return self.give_up("this use of `*`")
        given = [self._spread(one.value) if isinstance(one, ast.Starred) else self.evaluate(one) for one in node.args]
        named = {str(one.arg): self.evaluate(one.value) for one in node.keywords}

        def call(arguments: Sequence[Item]) -> Item:
            if self.is_users:
                self.called = f"this call of {in_words(function)}"
            if method:
                return self.attribute(owner, method, lambda found: self.call(found, arguments, named))
            return self.call(owner, arguments, named)

        if not starred:
            return call(given)
        before, spread, after = given[: starred[0]], given[starred[0]], given[starred[0] + 1 :]
        if isinstance(owner, Known) and owner.value is zip and not (method or before or after or named):
            return self.use(iterating.transposed, spread)
        if isinstance(spread, Packed):
            return call([*before, *spread.items, *after])
        items, join = self.value(spread), Join(self.code)
        for count in range(_MOST_UNPACKED + 1):
            no = self.code.only_if(self.code.operate("eq", self.code.word(items.bits, tags.LENGTH), count))
            unpacked = [self.use(memory.item_at, items, place) for place in range(count)]
            join.arrive(self.value(call([*before, *unpacked, *after])))
            self.code.enter(no)
        self.give_up("`*` with so many arguments")
        return join.close()

    def _may_be_a_field(self, name: str) -> bool:
        """Then it must be read before the arguments, which may change it. A field named `items` is never called."""
        return not hasattr(tables.Dict, name) and any(name in one.slots for one in self.program.classes.values())

    def _spread(self, node: ast.expr) -> Item:
        """As it stands now, whatever later arguments do to it."""
        found = self.evaluate(node)
        return found if isinstance(found, Packed) else self.use(tuple, found)

    def _inherited(self, name: str) -> Item:
        routine = self.frame.routine
        its_class = self.program.classes.get(routine.outer.get("__class__", object))
        if not (its_class and routine.node.args.args and routine.name in vars(its_class.type)):
            return self.give_up("this use of `super`")
        member = its_class.member(name, after=its_class.type)
        if member is MISSING or isinstance(member, classmethod):
            return Known(operators.do_nothing) if name == "__init__" else self.give_up("this use of `super`")
        return self.as_member(member, self.load(routine.node.args.args[0].arg), its_class.type)


def _is_super(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) == "super" and not node.args


def _lone_tag(item: Item) -> int | None:
    """Of a value that is the only one of its type."""
    return _LONE_TAGS.get(id(item.value)) if isinstance(item, Known) else None


def _is_whole(value: Tagged) -> bool:
    return isinstance(value.tag, int) and value.tag & tags.KIND == tags.INT


def _one_by_one(items: Sequence[Item]) -> Lazy:
    def feed(consume: Callable[[Item], None]) -> None:
        for item in items:
            consume(item)

    return Lazy(feed)


def _unpacked_if_short(items: Item) -> Item:
    if isinstance(items, Known) and type(items.value) in (tuple, list) and len(items.value) <= _MOST_COMPARED_IN_PLACE:
        return Packed(list(map(Known, items.value)))
    return items
