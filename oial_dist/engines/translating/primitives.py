"""The operations that the library cannot write in Python."""

from oial_dist.engines.translating import tags
from oial_dist.engines.translating.assembly import COMPARISONS, Operand, Tagged
from oial_dist.engines.translating.frames import NONE, STATE, Bound, Frames, Item, Known, Lazy, Packed
from oial_dist.engines.translating.library.numbers import BEYOND


def _whole(bits: Operand) -> Tagged:
    return Tagged(tags.INT, bits)


class Primitives:
    """A number or an address is taken from any value's bits, unchecked."""

    def __init__(self, translator: Frames) -> None:
        self._translator, self._code, self.kept = translator, translator.code, translator.value

    def _bits(self, *items: Item) -> list[Operand]:
        return [self.kept(item).bits for item in items]

    def tag(self, value: Item) -> Item:
        return _whole(self.kept(value).tag)

    def kind(self, value: Item) -> Item:
        return _whole(self._code.operate("and", self.kept(value).tag, tags.KIND))

    def bits(self, value: Item) -> Item:
        return _whole(*self._bits(value))

    def made(self, tag: Item, bits: Item) -> Item:
        return Tagged(*self._bits(tag, bits))

    def raw(self, name: Known, one: Item, other: Item) -> Item:
        """An instruction of LLVM on 64 bits."""
        result = self._code.operate(name.value, *self._bits(one, other))
        return Tagged(tags.BOOL if name.value in COMPARISONS else tags.INT, result)

    def checked(self, name: Known, one: Item, other: Item) -> Item:
        """One that gives up where it overflows."""
        first, second = self._bits(one, other)
        pair = self._code.get(f"call {{i64, i1}} @llvm.{name.value}.with.overflow.i64(i64 {first}, i64 {second})")
        overflows = self._code.get(f"extractvalue {{i64, i1}} {pair}, 1")
        self._translator.require(self._code.widened(self._code.get(f"xor i1 {overflows}, true")), BEYOND)
        return _whole(self._code.get(f"extractvalue {{i64, i1}} {pair}, 0"))

    def _double(self, value: Item) -> str:
        return self._code.get(f"bitcast i64 {self.kept(value).bits} to double")

    def _float(self, instruction: str) -> Item:
        return Tagged(tags.FLOAT, self._code.get(f"bitcast double {self._code.get(instruction)} to i64"))

    def floating(self, name: Known, one: Item, other: Item) -> Item:
        return self._float(f"{name.value} double {self._double(one)}, {self._double(other)}")

    def root(self, value: Item) -> Item:
        return self._float(f"call double @llvm.sqrt.f64(double {self._double(value)})")

    def to_float(self, value: Item) -> Item:
        return self._float(f"sitofp i64 {self.kept(value).bits} to double")

    def to_whole(self, value: Item) -> Item:
        return _whole(self._code.get(f"fptosi double {self._double(value)} to i64"))

    def byte(self, address: Item, place: Item) -> Item:
        return _whole(self._code.byte(*self._bits(address, place)))

    def word(self, address: Item, place: Item) -> Item:
        return _whole(self._code.word(*self._bits(address, place)))

    def set_word(self, address: Item, place: Item, word: Item) -> Item:
        self._code.set_word(*self._bits(address, place, word))
        return NONE

    def slot(self, address: Item, place: Item) -> Item:
        return self._code.slot(*self._bits(address, place))

    def set_slot(self, address: Item, place: Item, value: Item) -> Item:
        self._code.set_slot(self.kept(address).bits, self.kept(place).bits, self.kept(value))
        return NONE

    def state(self) -> Item:
        return _whole(STATE)

    def likely(self, test: Item) -> Item:
        self._code.likely.add(self.kept(test).bits)
        return test

    def give_up(self, cause: Known) -> Item:
        return self._translator.give_up(cause.value)

    def fail(self, exception: Known) -> Item:
        """Unlike giving up, this can be caught. In shared code it cannot."""
        self._translator.throw(Tagged(tags.RAISED, self._translator.program.exceptions.index(exception.value)))
        return NONE

    def special(self, name: Known, *given: Item) -> Item:
        """A method of a user's class, or NotImplemented. Shared code reaches it through the game's table."""
        place = self._code.get(f"getelementptr ptr, ptr @special, i64 {list(tags.SPECIAL).index(name.value)}")
        function = self._code.get(f"load ptr, ptr {place}")
        return self._code.call(function, self._translator.depth, 0, list(map(self.kept, given)))

    def bound(self, function: Known, first: Item) -> Item:
        return Bound(function.value, first)

    # What is known while compiling.

    def is_lazy(self, value: Item) -> Item:
        return Known(isinstance(value, Lazy))

    def is_iterator(self, value: Item) -> Item:
        return Known(isinstance(value, Lazy) and not value.traits.is_view)

    def is_known(self, value: Item) -> Item:
        return Known(isinstance(value, Known))

    def count_of(self, value: Item) -> Item:
        return Known(len(value.items) if isinstance(value, Packed) else -1)
