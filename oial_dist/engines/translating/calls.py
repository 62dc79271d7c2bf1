"""Calls and attributes. The library and all generators are copied into their callers."""

import inspect
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import EnumType
from functools import partial, reduce
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType
from typing import Any

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.assembly import Join, Operand, Tagged
from oial_dist.engines.translating.classes import MISSING, Class
from oial_dist.engines.translating.frames import (
    NONE,
    Bound,
    Frame,
    Frames,
    Item,
    Known,
    Lazy,
    Local,
    Packed,
    Scope,
)
from oial_dist.engines.translating.library import comparing, memory, operators, tables
from oial_dist.engines.translating.primitives import Primitives
from oial_dist.engines.translating.program import Method, Shape
from oial_dist.engines.translating.routines import Routine, written_defaults

Ways = Mapping[int, tuple[Hashable, Callable[[], Item]]]  # By tag. Those with one key are written once.


def _as_it_is(found: Item) -> Item:
    return found


class Calls(Frames):
    called = "this call"  # As the user wrote it, for the cause of giving up.

    def call(self, function: Item, given: Sequence[Item], named: Mapping[str, Item] = {}) -> Item:
        if not self.code.block:
            return NONE
        if isinstance(function, Known):
            return self._call_known(function.value, given, named)
        if isinstance(function, Bound):
            return self._call_known(function.function, [function.first, *given], named)
        tag, bits = self.value(function)
        if isinstance(tag, str):
            name = self.program.shapes.setdefault(Shape(len(given), tuple(named)), f"@call{len(self.program.shapes)}")
            values = [Tagged(tag, bits), *map(self.value, (*given, *named.values()))]
            self.note_place()
            return self._rethrown(self.code.call(name, self.depth, 0, values))
        target = self.program.callables.get(tag)
        if isinstance(target, Method):
            return self._call_known(target.function, [self.code.slot(bits), *given], named)
        return self._call_known(target, given, named, bits)

    def _call_known(self, function: Any, given: Sequence[Item], named: Mapping[str, Item], cells: Operand = 0) -> Item:
        if function is hash and self.frame.routine.name == "__hash__":
            function = comparing.hash_of  # Any hash serves a dict, if it is always the same.
        function = self.program.stand_ins.get(id(function), function)
        if isinstance(function, memory.Primitive):
            return getattr(Primitives(self), function.name)(*given)  # type: ignore[no-any-return]
        if routine := self.program.routine(function) if isinstance(function, FunctionType) else None:
            found, traits = self._call_routine(routine, given, named, 0), memory.TRAITS.get(function)
            return Lazy(found.feed, traits, given) if traits and isinstance(found, Lazy) else found
        if type(function) is partial and not function.keywords:
            return self._call_known(function.func, [*map(Known, function.args), *given], named)
        if isinstance(function, Routine):
            return self._call_routine(function, given, named, cells)
        if isinstance(function, MethodType):
            return self._call_known(function.__func__, [Known(function.__self__), *given], named)
        if isinstance(function, BuiltinMethodType) and function == dict.fromkeys:
            return self._call_known(tables.from_keys, given, named)
        if isinstance(function, BuiltinMethodType) and type(function.__self__) in tags.BUILT_IN:
            return self.attribute(Known(function.__self__), function.__name__, lambda one: self.call(one, given, named))
        if isinstance(function, type) and function in self.program.classes:
            return self._instance(self.program.classes[function], given, named)
        if function is isinstance and len(given) == 2:
            return self._is_instance(self.value(given[0]), given[1])
        if hasattr(function, "cache_info") and not named:
            answers = Tagged(tags.INT, self.program.address_of_global(id(function), MISSING))
            most, wrapped = Known(function.cache_info().maxsize), Known(function.__wrapped__)
            return self.use(operators.remembered_for_the_deal, answers, most, wrapped, *given)
        return self.give_up(self.called)

    def _call_routine(self, routine: Routine, given: Sequence[Item], named: Mapping[str, Item], cells: Operand) -> Item:
        try:
            arguments = routine.signature.bind(*given, **named).arguments
        except TypeError:
            return self.give_up(self.called)
        if routine.node.args.kwarg:
            return self.give_up("a function with `**`")
        for place, name in enumerate(written_defaults(routine.node), len(routine.cells)):
            if name not in arguments:
                arguments[name] = (
                    Known(routine.defaults[name]) if name in routine.defaults else self.code.slot(cells, place)
                )
        if vararg := routine.node.args.vararg:
            arguments[vararg.arg] = Packed(arguments.get(vararg.arg, ()))
        if routine.is_generator:
            return Lazy(partial(self.inline, routine, arguments, cells, self.frame))
        # A class method is copied too, so that it knows its class.
        if classes_in(given[:1]) if routine.file else not (routine.is_shared or routine.cells):
            return self.inline(routine, arguments, cells, self.frame)
        values = [self.value(arguments[name]) for name in routine.signature.parameters]
        if routine.is_shared:
            self.note_place()
        tag, bits = self.code.call(self.program.name_of(routine), self.depth, cells, values)
        if not routine.is_shared:
            return self._rethrown(Tagged(tag, bits))
        return Tagged(promised_tag(routine, getattr(routine.node, "returns", None)) or tag, bits)

    def _rethrown(self, result: Tagged) -> Tagged:
        if self.program.catches:
            fine = self.code.only_if(self.code.operate("eq", result.tag, tags.RAISED))
            self.throw(result)
            self.code.enter(fine)
        return result

    def inline(
        self,
        routine: Routine,
        arguments: Mapping[str, Item],
        cells: Operand,
        caller: Frame | None,
        consume: Callable[[Item], None] | None = None,
    ) -> Item:
        ancestor = caller if routine.file else None
        while ancestor and ancestor.routine is not routine:
            ancestor = ancestor.caller
        if ancestor and (routine.is_generator or ancestor.caller):
            return self.give_up("a generator or a class method that calls itself")
        shared = {
            name: Local(self.code.slot(cells, at).bits, tag) for at, (name, tag) in enumerate(routine.cells.items())
        }
        frame = Frame(routine, Scope(None, shared, None), caller, Join(self.code), consume)
        with self.inside(frame):
            self.open_scope(routine.node, frame.scope)
            for name, item in arguments.items():
                self.store(name, item)
            self.run(routine.body)
            if frame.result or not frame.returns.arrivals:
                return frame.result or NONE
            frame.returns.arrive(self.value(NONE))
            return frame.returns.close()

    def _instance(self, its_class: Class, given: Sequence[Item], named: Mapping[str, Item]) -> Item:
        if isinstance(its_class.type, EnumType):
            return self.call(Known(operators.member_with), [Known(tuple(its_class.type)), *given], named)
        if its_class.kind == tags.TUPLE:
            try:
                arguments = inspect.signature(its_class.type).bind(*given, **named).arguments
            except TypeError:
                return self.give_up(memory.ERROR)
            usual = inspect.signature(its_class.type).parameters
            fields = [arguments.get(name) or Known(usual[name].default) for name in its_class.slots]
            return self.sequence(its_class.tag, fields, len(fields))
        instance = Tagged(its_class.tag, self.slots([Tagged(tags.UNSET, 0)] * len(its_class.slots)))
        if (start := its_class.member("__init__")) is not MISSING:
            result = self.value(self._call_known(start, [instance, *given], named))
            self.require(self.is_tagged(result, [tags.NONE]), memory.ERROR)
        elif given or named:
            self.give_up(memory.ERROR)
        return self.give_up(memory.ERROR) if inspect.isabstract(its_class.type) else instance

    def _is_instance(self, value: Tagged, wanted: Item) -> Item:
        if not (bases := classes_in(wanted.items if isinstance(wanted, Packed) else [wanted])):
            return self.give_up(self.called)
        known = [*tags.BUILT_IN.items(), (int, tags.CARD)]
        known += [(one.type, one.tag) for one in self.program.classes.values()]
        self.require(self.is_tagged(value, [tag for _, tag in known]), self.called)
        return Tagged(tags.BOOL, self.is_tagged(value, [tag for one, tag in known if issubclass(one, bases)]))

    def is_tagged(self, value: Tagged, options: Sequence[int]) -> Operand:
        its_class = self.code.operate("and", value.tag, ~tags.FROZEN)
        tests = [self.code.operate("eq", its_class, tag) for tag in options]
        return reduce(partial(self.code.operate, "or"), tests) if tests else 0

    def by_class(self, value: Tagged, ways: Ways, otherwise: Item | str) -> Item:
        """For any other class, the result is `otherwise`, or that is the cause of giving up."""
        groups: dict[Hashable, list[int]] = {}
        for tag, (key, _) in ways.items():
            if isinstance(value.tag, str) or tag == value.tag & ~tags.FROZEN:
                groups.setdefault(key, []).append(tag)
        if len(groups) == 1 and isinstance(otherwise, str):  # With one way, the result may be a generator.
            (group,) = groups.values()
            self.require(self.is_tagged(value, group), otherwise)
            return ways[group[0]][1]()
        join = Join(self.code)
        for group in groups.values():
            other = self.code.only_if(self.is_tagged(value, group))
            join.arrive(self.value(ways[group[0]][1]()))
            self.code.enter(other)
        join.arrive(self.value(self.give_up(otherwise) if isinstance(otherwise, str) else otherwise))
        return join.close()

    def attribute(self, owner: Item, name: str, then: Callable[[Item], Item] = _as_it_is) -> Item:
        """`then` is written for each class that has the attribute, and so knows which method it is."""
        if isinstance(owner, Known) and isinstance(owner.value, ModuleType) and name in vars(owner.value):
            return then(self.load_global(vars(owner.value), name))
        if isinstance(owner, Known) and isinstance(owner.value, type | FunctionType | ModuleType):
            found = getattr(owner.value, name, MISSING)
            return self.give_up(memory.ERROR) if found is MISSING else then(Known(found))
        if name.startswith("__") and not name.endswith("__"):
            return self.give_up("a name that begins with `__`")
        value, ways = self.value(owner), dict[int, tuple[Hashable, Callable[[], Item]]]()
        for its_type, function in memory.METHODS.get(name, {}).items():
            ways[tags.BUILT_IN[its_type]] = function, partial(then, Bound(function, value))
        is_of_a_view = any(key in memory.TRAITS for key, _ in ways.values()) and then is not _as_it_is
        for its_class in self.program.classes.values():
            # A field that is named `items` is unlikely to be called, and would stand in the way of `dict.items()`.
            if (way := self._way_to(its_class, value, name)) and not (is_of_a_view and name in its_class.slots):
                ways[its_class.tag] = way[0], partial(lambda get: then(get()), way[1])
        return self.by_class(value, ways, f"`.{name}` of a value of this type")

    def _way_to(self, its_class: Class, owner: Tagged, name: str) -> tuple[Hashable, Callable[[], Item]] | None:
        member = its_class.member(name)
        if name in its_class.slots and its_class.kind == tags.OBJECT:
            place = its_class.slots.index(name)
            return (place, id(member)), partial(self._field, owner, place, member)
        if name in its_class.slots and not isinstance(member, property | FunctionType):
            return (its_class.slots.index(name),), partial(self.use, memory.item_at, owner, its_class.slots.index(name))
        if member is not MISSING:
            key = its_class if isinstance(member, classmethod) else id(member)
            return key, partial(self.as_member, member, owner, its_class.type)
        if its_class.kind == tags.INT and name in ("name", "value"):
            table = Known({one: getattr(one, name) for one in its_class.type})
            return its_class, partial(self.use, operators.get_item, table, owner)
        return None

    def _field(self, owner: Tagged, place: int, of_class: object) -> Item:
        found = self.code.slot(owner.bits, place)
        if of_class is MISSING or hasattr(of_class, "__get__"):
            self.require(self.code.operate("ne", found.tag, tags.UNSET), memory.ERROR)
            return found
        return self.use(tables.or_else, found, Known(of_class))

    def as_member(self, member: Any, owner: Item, its_type: type) -> Item:
        if isinstance(member, FunctionType | Routine):
            return Bound(member, owner)
        if type(member) is property:
            return self.use(member.fget, owner)
        if isinstance(member, staticmethod | classmethod):
            return Known(member.__get__(None, its_type))
        if hasattr(member, "__get__"):
            return self.give_up(f"an attribute of type {type(member).__name__}")
        return Known(member)

    def set_attribute(self, owner: Item, name: str, item: Item) -> None:
        value, target, ways = self.value(item), self.value(owner), dict[int, tuple[Hashable, Callable[[], Item]]]()
        for its_class in self.program.classes.values():
            if type(member := its_class.member(name)) is property:
                ways[its_class.tag] = id(member), partial(self.use, member.fset, target, value)
            elif name in its_class.slots and not (its_class.is_frozen and self.is_users) and not name.startswith("__"):
                place = its_class.slots.index(name)
                ways[its_class.tag] = (place,), partial(self.use, operators.set_field, target, place, value)
        self.by_class(target, ways, f"setting `.{name}` here")


def promised_tag(routine: Routine, annotation: Any) -> int | None:
    return {"int": tags.INT, "bool": tags.BOOL}.get(getattr(annotation, "id", "")) if routine.is_shared else None


def classes_in(items: Sequence[Item]) -> tuple[type, ...]:
    """None of them, unless all are known to be classes."""
    found = tuple(one.value for one in items if isinstance(one, Known) and isinstance(one.value, type))
    return found if len(found) == len(items) else ()
