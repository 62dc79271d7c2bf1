"""Whole modules in LLVM's language: the library's shared code, and a game."""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import FunctionType

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.assembly import METADATA, PAIR, Join, Tagged
from oial_dist.engines.translating.calls import promised_tag
from oial_dist.engines.translating.classes import MISSING
from oial_dist.engines.translating.frames import NONE, Frame, Item, Known, Scope
from oial_dist.engines.translating.library import copying, memory, operators, tables
from oial_dist.engines.translating.program import Shape, Translation
from oial_dist.engines.translating.routines import Routine
from oial_dist.engines.translating.statements import Translator

_DEEPEST = 600  # Calls. Python is allowed several times as many, since it needs more for the same program.

_SHARED_START = f"""
@state = global [{tags.STATE_WORDS} x i64] zeroinitializer
@special = global [{len(tags.SPECIAL)} x ptr] zeroinitializer
@escape = global [128 x i64] zeroinitializer, align 16
declare void @_longjmp(ptr, i32) noreturn
define void @give_up(i64 %place, ptr %cause) noreturn cold noinline nounwind {{
  %at = getelementptr i64, ptr @state, i64 {tags.PLACE}
  %last = load i64, ptr %at
  %is_unknown = icmp eq i64 %place, 0
  %known = select i1 %is_unknown, i64 %last, i64 %place
  store volatile i64 %known, ptr %at
  store volatile ptr %cause, ptr getelementptr (i64, ptr @state, i64 {tags.CAUSE})
  call void @_longjmp(ptr @escape, i32 1)
  unreachable
}}
"""
# `play` scores the rows of `decks` from `row` up to `count`, and returns early if it gives one up.
_GAME_START = f"""
@state = external global [{tags.STATE_WORDS} x i64]
@special = external global [{len(tags.SPECIAL)} x ptr]
@escape = external global [128 x i64]
declare void @give_up(i64, ptr) noreturn cold nounwind
declare i32 @_setjmp(ptr) returns_twice
define void @start() {{
  %escaped = call i32 @_setjmp(ptr @escape)
  switch i32 %escaped, label %end [i32 0, label %begin]
begin:
  call {PAIR} @index(i64 0, i64 0)
  br label %end
end:
  ret void
}}
define void @play(i64 %decks, i64 %size, ptr %row, i64 %count, ptr %scores, i64 %fields) {{
  %top = getelementptr i64, ptr @state, i64 {tags.TOP}
  %base = load volatile i64, ptr %top
  %escaped = call i32 @_setjmp(ptr @escape)
  switch i32 %escaped, label %end [i32 0, label %next]
next:
  %at = load volatile i64, ptr %row
  %is_left = icmp slt i64 %at, %count
  br i1 %is_left, label %deal, label %end
deal:
  store volatile i64 %base, ptr %top
  %skipped = mul i64 %at, %size
  %codes = add i64 %decks, %skipped
  %pair = call {PAIR} @deal(i64 0, i64 %fields, i64 {tags.INT}, i64 %codes, i64 {tags.INT}, i64 %size) noinline
  %score = extractvalue {PAIR} %pair, 1
  %short = trunc i64 %score to i16
  %target = getelementptr i16, ptr %scores, i64 %at
  store i16 %short, ptr %target
  %later = add i64 %at, 1
  store volatile i64 %later, ptr %row
  br label %next
end:
  store volatile i64 %base, ptr %top
  ret void
}}
"""


def shared_module() -> str:
    program = Translation({}, (), memory.STAND_INS)
    for routine in filter(None, map(program.routine, memory.SHARED)):
        program.name_of(routine)
    return "\n".join([_SHARED_START, *_functions(program, is_shared=True), *_data(program)])


def game_module(program: Translation, game: FunctionType, fields: Sequence[str], measure: str | None) -> str:
    def deal(translator: Translator, given: Sequence[Tagged]) -> Item:
        translator.code.call("@reset", 0, 0, [])
        cards = translator.use(operators.deal_from, *given)
        slots = (translator.code.slot("%cells", place) for place in range(len(fields)))
        named = {name: translator.use(copying.afresh, slot) for name, slot in zip(fields, slots, strict=True)}
        translator.place = program.place(game.__code__.co_filename, game.__code__.co_firstlineno)
        score = translator.call(Known(game), [cards], named)
        # A wrong guess between a named tuple and a dict only leaves the deal to Python.
        if measure and any(one.kind == tags.TUPLE and measure in one.slots for one in program.classes.values()):
            score = translator.attribute(translator.value(score), measure)
        elif measure:
            score = translator.use(operators.get_item, translator.value(score), Known(measure))
        return translator.use(operators.checked_score, score)

    def reset(translator: Translator, _given: Sequence[Tagged]) -> Item:
        for key, (_, first) in program.globals.items():
            value = Tagged(tags.UNSET, 0) if first is MISSING else program.constants.value(first)
            translator.code.set_slot(program.address_of_global(key, first), 0, value)
        return NONE

    def index(translator: Translator, _given: Sequence[Tagged]) -> Item:
        for place in range(len(tags.SPECIAL)):
            translator.code.do(f"store ptr @special{place}, ptr getelementptr (ptr, ptr @special, i64 {place})")
        translator.place = 1
        for table in program.constants.tables:
            translator.use(tables.index_constant, table)
        return NONE

    parts = [_function(program, "@deal", 2, deal)]
    for place, (name, count) in enumerate(tags.SPECIAL.items()):
        parts.append(_function(program, f"@special{place}", count + 1, partial(_special, name)))
    parts += _functions(program, is_shared=False, also=partial(_function, program, "@reset", 0, reset))
    parts.append(_function(program, "@index", 0, index))
    shared = ((name, len(one.signature.parameters)) for one, name in program.functions.items() if one.is_shared)
    declared = (f"declare {_head(name, count)}" for name, count in shared)
    return "\n".join([_GAME_START, *parts, *declared, *_data(program)])


def _functions(program: Translation, is_shared: bool, also: Callable[[], str] = str) -> list[str]:
    """Writing one function may call for more, and for more cases in those that call a function by its tag."""
    written: dict[object, str] = {}
    sizes = None
    while sizes != (sizes := (len(program.functions), len(program.shapes), len(program.callables))):
        for routine, name in list(program.functions.items()):
            if routine not in written and (is_shared or not routine.is_shared):
                count = len(routine.signature.parameters)
                written[routine] = _function(program, name, count, partial(_body, routine), routine.is_shared)
        for shape, name in list(program.shapes.items()):
            written[shape] = _function(program, name, 1 + shape.positional + len(shape.named), partial(_by_tag, shape))
        written[also] = also()
    return list(written.values())


def _head(name: str, count: int) -> str:
    words = "".join(f", i64 %tag{place}, i64 %bits{place}" for place in range(count))
    return f"{PAIR} {name}(i64 %depth, i64 %cells{words}) nounwind"


def _function(
    program: Translation,
    name: str,
    count: int,
    write: Callable[[Translator, Sequence[Tagged]], Item],
    is_shared: bool = False,
) -> str:
    translator = Translator(program)
    nowhere = Routine(ast.parse("lambda: 0").body[0].value, None, {})  # type: ignore[attr-defined]
    translator.frame = Frame(nowhere, Scope(None, {}, None), None, None)  # type: ignore[arg-type]
    found = write(translator, [Tagged(f"%tag{place}", f"%bits{place}") for place in range(count)])
    translator.code.give(translator.value(found))
    return translator.code.text(("" if is_shared else "internal ") + _head(name, count))


def _body(routine: Routine, translator: Translator, given: Sequence[Tagged]) -> Item:
    code, written = translator.code, routine.node.args
    if routine.file:
        translator.place = translator.program.place(routine.file, routine.node.lineno)
    translator.require(code.operate("slt", "%depth", _DEEPEST), "so many calls inside each other")
    translator.depth = code.operate("add", "%depth", 1)
    promised = {one.arg: promised_tag(routine, one.annotation) for one in (*written.posonlyargs, *written.args)}
    pairs = zip(routine.signature.parameters, given, strict=True)
    arguments = {name: Tagged(promised.get(name) or tag, bits) for name, (tag, bits) in pairs}
    return _passing_on(translator, partial(translator.inline, routine, arguments, "%cells", None))


def _passing_on(translator: Translator, write: Callable[[], Item]) -> Item:
    """An exception is returned, for the caller to throw again."""
    ends = Join(translator.code)
    translator.handler = ends if translator.program.catches else None
    ends.arrive(translator.value(write()))
    return ends.close()


def _by_tag(shape: Shape, translator: Translator, given: Sequence[Tagged]) -> Item:
    (tag, bits), *arguments = given
    named = dict(zip(shape.named, arguments[shape.positional :], strict=True))
    ways = {
        one: (one, partial(translator.call, Tagged(one, bits), arguments[: shape.positional], named))
        for one in translator.program.callables
    }
    otherwise = "a call of a value of this type"
    return _passing_on(translator, partial(translator.by_class, Tagged(tag, bits), ways, otherwise))


def _special(name: str, translator: Translator, given: Sequence[Tagged]) -> Item:
    if name == "__call__":
        return translator.call(given[0], [])
    members = {one.tag: one.member(name) for one in translator.program.classes.values() if one.kind == tags.OBJECT}
    ways = {
        tag: (id(member), partial(translator.use, member, *given))
        for tag, member in members.items()
        if member is not MISSING
    }
    return translator.by_class(given[0], ways, Known(NotImplemented))


def _data(program: Translation) -> Iterator[str]:
    yield from program.constants.definitions
    for name, _ in program.globals.values():
        yield f"{name} = internal global [2 x i64] zeroinitializer"
    for cause, name in program.causes.items():
        text = "".join(f"\\{byte:02x}" for byte in cause.encode(errors="replace") + b"\0")
        yield f'{name} = private constant [{len(text) // 3} x i8] c"{text}"'
    yield METADATA
