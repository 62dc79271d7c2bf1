"""The text of one function in LLVM's language. Nothing is written for code that cannot be reached."""

import operator
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from oial_dist.engines.translating.tags import EMPTY_INDEX, UNSET

Operand = int | str  # A number that is known now, or LLVM's name for one that will be.

COMPARISONS: dict[str, Callable[[int, int], int]] = {"eq": operator.eq, "ne": operator.ne, "slt": operator.lt}
COMPARISONS |= {"sle": operator.le, "sgt": operator.gt, "sge": operator.ge, "ult": lambda a, b: a % 2**64 < b % 2**64}
_FOLDED = COMPARISONS | {"and": operator.and_, "or": operator.or_, "xor": operator.xor}

_LONGEST = 100_000  # Instructions. Loops over generators, inside each other, can multiply without end.
PAIR = "{i64, i64}"
# Memory is read as it was written: as a slot, as a word of a table, or as the word that has one fixed place.
_SLOT, _ANY_WORD = EMPTY_INDEX, EMPTY_INDEX + 1
METADATA = '!90 = !{!"memory"}\n!91 = !{!"branch_weights", i32 2000, i32 1}\n' + "".join(
    f'!{100 + use} = !{{!"use {use}", !90}}\n!{use} = !{{!{100 + use}, !{100 + use}, i64 0}}\n'
    for use in range(_ANY_WORD + 1)
)


class Tagged(NamedTuple):
    tag: Operand
    bits: Operand


class Assembly:
    def __init__(self) -> None:
        self._numbers = count()
        self._locals: list[str] = []
        self._lines = ["br label %start", "start:"]
        self._reached: set[str] = set()
        self._truths: dict[Operand, str] = {}
        self.block: str | None = "start"  # None after a jump.
        self.likely: set[Operand] = set()

    def text(self, head: str) -> str:
        return "\n".join([f"define {head} {{", *self._locals, *self._lines, "}"])

    def do(self, instruction: str) -> None:
        if self.block:
            self._lines.append(instruction)
            if len(self._lines) > _LONGEST:
                raise OverflowError

    def get(self, instruction: str) -> str:
        name = f"%v{next(self._numbers)}"
        self.do(f"{name} = {instruction}")
        return name

    def end(self, instruction: str) -> None:
        self.do(instruction)
        self.block = None

    def local(self) -> str:
        name = f"%v{next(self._numbers)}"
        self._locals.append(f"{name} = alloca i64")
        return name

    def operate(self, name: str, one: Operand, other: Operand) -> Operand:
        """A comparison gives 0 or 1."""
        if isinstance(one, int) and isinstance(other, int) and name in _FOLDED:
            return int(_FOLDED[name](one, other))
        if name == "and" and 0 in (one, other):
            return 0
        if name not in COMPARISONS:
            return self.get(f"{name} i64 {one}, {other}")
        return self.widened(self.get(f"icmp {name} i64 {one}, {other}"))

    def widened(self, truth: str) -> str:
        self._truths[name := self.get(f"zext i1 {truth} to i64")] = truth
        return name

    def call(self, function: str, depth: Operand, environment: Operand, values: Sequence[Tagged]) -> Tagged:
        words = ", ".join(f"i64 {word}" for word in (depth, environment, *(word for one in values for word in one)))
        pair = self.get(f"call {PAIR} {function}({words})")
        return Tagged(self.get(f"extractvalue {PAIR} {pair}, 0"), self.get(f"extractvalue {PAIR} {pair}, 1"))

    def give(self, value: Tagged) -> None:
        half = self.get(f"insertvalue {PAIR} poison, i64 {value.tag}, 0")
        self.end(f"ret {PAIR} {self.get(f'insertvalue {PAIR} {half}, i64 {value.bits}, 1')}")

    # Blocks.

    def label(self) -> str:
        return f"b{next(self._numbers)}"

    def jump(self, label: str) -> None:
        if self.block:
            self._reached.add(label)
        self.end(f"br label %{label}")

    def fork(self, test: Operand, yes: str, no: str) -> None:
        if isinstance(test, int):
            self.jump(yes if test else no)
        elif self.block:
            self._reached |= {yes, no}
            truth = self._truths.get(test) or self.get(f"icmp ne i64 {test}, 0")
            self.end(f"br i1 {truth}, label %{yes}, label %{no}" + (", !prof !91" if test in self.likely else ""))

    def only_if(self, test: Operand) -> str:
        """Go on where the test holds. The label is for where it does not."""
        self.fork(test, yes := self.label(), no := self.label())
        self.enter(yes)
        return no

    def is_reached(self, label: str) -> bool:
        return label in self._reached

    def enter(self, label: str) -> None:
        self.jump(label)
        if label in self._reached:
            self._lines.append(f"{label}:")
            self.block = label

    # Memory.

    def _pointer(self, address: Operand, unit: str, place: Operand) -> str:
        return self.get(f"getelementptr {unit}, ptr {self.get(f'inttoptr i64 {address} to ptr')}, i64 {place}")

    def _word(self, address: Operand, place: Operand) -> str:
        return f"ptr {self._pointer(address, 'i64', place)}, !tbaa !{place if isinstance(place, int) else _ANY_WORD}"

    def _halves(self, address: Operand, place: Operand) -> list[str]:
        tag = self._pointer(address, PAIR, place)
        return [f"ptr {half}, !tbaa !{_SLOT}" for half in (tag, self.get(f"getelementptr i64, ptr {tag}, i64 1"))]

    def byte(self, address: Operand, place: Operand) -> str:
        byte = self.get(f"load i8, ptr {self._pointer(address, 'i8', place)}, !tbaa !{_ANY_WORD}")
        return self.get(f"zext i8 {byte} to i64")

    def word(self, address: Operand, place: Operand) -> str:
        return self.get(f"load i64, {self._word(address, place)}")

    def set_word(self, address: Operand, place: Operand, word: Operand) -> None:
        self.do(f"store i64 {word}, {self._word(address, place)}")

    def slot(self, address: Operand, place: Operand = 0) -> Tagged:
        return Tagged(*(self.get(f"load i64, {half}") for half in self._halves(address, place)))

    def set_slot(self, address: Operand, place: Operand, value: Tagged) -> None:
        for word, half in zip(value, self._halves(address, place), strict=True):
            self.do(f"store i64 {word}, {half}")


class Join:
    """Where several ways meet, each with a value."""

    def __init__(self, assembly: Assembly) -> None:
        self._assembly, self._label = assembly, assembly.label()
        self.arrivals: dict[str, Tagged] = {}

    def arrive(self, value: Tagged) -> None:
        if self._assembly.block:
            self.arrivals[self._assembly.block] = value
            self._assembly.jump(self._label)

    def close(self) -> Tagged:
        self._assembly.enter(self._label)
        halves = zip(*self.arrivals.values(), strict=True)
        return Tagged(*map(self._merged, halves)) if self.arrivals else Tagged(UNSET, 0)

    def _merged(self, words: Sequence[Operand]) -> Operand:
        if len(set(words)) == 1:
            return words[0]
        ways = (f"[{word}, %{block}]" for word, block in zip(words, self.arrivals, strict=True))
        return self._assembly.get(f"phi i64 {', '.join(ways)}")
