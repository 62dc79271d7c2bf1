"""The vector plumbing: ordinary Python that runs once, while Numba compiles, and leaves machine code behind.

Operators on a `Value` emit LLVM instructions. Python's own loops and conditions are therefore unrolled or decided
at compile time, which is how one kernel is specialised for each variant; `loop` and `when` happen at run time.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from llvmlite import ir

from oial_dist.engines.machine import cpu_features

_INT = ir.IntType(64)


@dataclass
class _Trace:
    builder: Any = None
    width: int = 0
    parts: int = 1  # Of a stored vector. See `in_parts`.
    loop_exits: list[Any] = field(default_factory=list)


_trace = _Trace()  # Numba compiles under a global lock, so there is one trace at a time.


def begin_trace(builder: Any, vector_bits: int) -> None:
    _trace.builder, _trace.width, _trace.parts, _trace.loop_exits = builder, vector_bits, 1, []
    if vector_bits:
        # LLVM aligns the stack only for a variable that stays there. Else spilt vectors straddle cache lines.
        slot = _on_stack(_vector(64))
        builder.asm(ir.FunctionType(ir.VoidType(), [slot.type]), "", "r", [slot], side_effect=True)


def width() -> int:
    return _trace.width


def has_avx512() -> bool:
    """It has 32 registers and three-way logic, but slow stores and comparisons."""
    return width() == 512 and "avx512bw" in cpu_features()


def stores_stall_logic() -> bool:
    """On Zen 5, a store takes the time of five operations amid three-way logic, and none amid two-way logic."""
    return has_avx512() and {"sse4a", "avx512vp2intersect"} <= cpu_features()


def _vector(lane_bits: int) -> Any:
    return ir.VectorType(ir.IntType(lane_bits), width() // lane_bits)


def _operator(instruction: str) -> Callable[["Value", "Value | int"], "Value"]:
    return lambda left, right: Value(getattr(_trace.builder, instruction)(left.code, left.like(right).code))


def _comparison(relation: str, signed: bool = False) -> Callable[["Value", "Value | int"], "Value"]:
    def compare(left: "Value", right: "Value | int") -> "Value":
        emit = _trace.builder.icmp_signed if signed else _trace.builder.icmp_unsigned
        return Value(_trace.builder.sext(emit(relation, left.code, left.like(right).code), left.code.type))

    return compare


class Value:
    """A 64-bit integer, or a vector of unsigned lanes. A comparison gives all ones where it holds."""

    def __init__(self, code: Any) -> None:
        self.code = code

    __and__, __or__, __xor__ = _operator("and_"), _operator("or_"), _operator("xor")
    __add__, __sub__, __mul__ = _operator("add"), _operator("sub"), _operator("mul")
    __floordiv__, __mod__ = _operator("udiv"), _operator("urem")
    __lshift__, __rshift__ = _operator("shl"), _operator("lshr")
    __lt__, __gt__, above_signed = _comparison("<"), _comparison(">"), _comparison(">", signed=True)
    equals = _comparison("==")

    def __invert__(self) -> "Value":
        return self ^ -1

    def __bool__(self) -> bool:
        raise TypeError("this value is known only at run time: use `when`")

    @property
    def lane_bits(self) -> int:
        return int(getattr(self.code.type, "element", self.code.type).width)

    def like(self, other: "Value | int") -> "Value":
        return other if isinstance(other, Value) else Value(ir.Constant(self.code.type, other))

    def lanes(self, lane_bits: int) -> "Value":
        """The same bits, cut into lanes of another size."""
        return Value(_trace.builder.bitcast(self.code, _vector(lane_bits)))

    def spread(self, lane_bits: int) -> "Value":
        """An integer's low bits in every lane."""
        builder, blank = _trace.builder, ir.Constant(_vector(lane_bits), ir.Undefined)
        first = builder.insert_element(blank, builder.trunc(self.code, blank.type.element), _INT(0))
        all_from_first = ir.Constant(ir.VectorType(ir.IntType(32), blank.type.count), 0)
        return Value(builder.shuffle_vector(first, blank, all_from_first))

    def first(self) -> "Value":
        """A vector's first lane, in every lane."""
        return Value(_trace.builder.extract_element(self.code, _INT(0))).spread(self.lane_bits)

    def rotated(self, turn: int) -> "Value":
        return self << turn | self >> self.lane_bits - turn

    def times_high(self, factor: int) -> "Value":
        """The upper half of each lane's full product."""
        doubled = ir.VectorType(ir.IntType(2 * self.lane_bits), self.code.type.count)
        product = Value(_trace.builder.zext(self.code, doubled)) * factor
        return Value(_trace.builder.trunc((product >> self.lane_bits).code, self.code.type))

    def bits(self) -> "Value":
        """An integer with bit n set where byte n of a comparison of 64 bytes holds."""
        return Value(_trace.builder.bitcast(_trace.builder.icmp_signed("<", self.code, self.like(0).code), _INT))

    def lowest_bit(self) -> "Value":
        """The number of an integer's lowest set bit."""
        return Value(_trace.builder.cttz(self.code, ir.IntType(1)(0)))

    def reduced(self, operation: str) -> "Value":
        """An integer: all lanes joined by `or` or `add`."""
        builder, kind = _trace.builder, self.code.type
        name = f"llvm.vector.reduce.{operation}.v{kind.count}i{self.lane_bits}"
        join = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(kind.element, [kind]))
        return Value(builder.zext(builder.call(join, [self.code]), _INT))

    def is_zero(self) -> "Value":
        """An integer that is true when no bit of the vector is set."""
        if has_avx512():  # In a condition with other parts, LLVM would take the vector apart word by word.
            is_set = _trace.builder.icmp_unsigned("!=", self.lanes(32).code, constant(0, 32).code)
            lanes = _trace.builder.zext(_trace.builder.bitcast(is_set, ir.IntType(16)), _INT)
            return unbranched(Value(lanes)).equals(0)
        whole = _trace.builder.bitcast(self.code, ir.IntType(width()))
        return Value(_trace.builder.sext(_trace.builder.icmp_unsigned("==", whole, whole.type(0)), _INT))


def integer(number: "Value | int") -> Value:
    return number if isinstance(number, Value) else Value(_INT(number))


def constant(lanes: int | Sequence[int], lane_bits: int = 64) -> Value:
    """A vector of these lanes, or of one number in every lane."""
    return Value(ir.Constant(_vector(lane_bits), lanes if isinstance(lanes, int) else list(lanes)))


def three_way(logic: Callable[[int, int, int], int], *vectors: Value) -> Value:
    """Any logic of three bits as one instruction of AVX-512, which overwrites the first."""
    kind, table = _vector(64), ir.IntType(32)(logic(0xF0, 0xCC, 0xAA) & 0xFF)
    name, signature = "llvm.x86.avx512.pternlog.q.512", ir.FunctionType(kind, [kind, kind, kind, table.type])
    instruction = _trace.builder.module.declare_intrinsic(name, fnty=signature)
    return Value(_trace.builder.call(instruction, [*(vector.code for vector in vectors), table]))


def select(mask: Value, chosen: Value, otherwise: Value) -> Value:
    """Bit by bit."""
    if has_avx512() and mask.code.type == chosen.code.type == _vector(64):
        # Left to itself, LLVM shares the XOR below, and then cannot fold it into the comparison's instructions.
        return three_way(lambda otherwise, mask, chosen: mask & chosen | ~mask & otherwise, otherwise, mask, chosen)
    # This form shares its XOR with a comparison of the same two values.
    return chosen ^ ((chosen ^ otherwise) & ~mask)


class Memory:
    """An array of vectors, or of integers."""

    def __init__(self, pointer: Any, element: Any, stride: int = 1) -> None:
        self._pointer, self._element = _trace.builder.bitcast(pointer, element.as_pointer()), element
        self._stride = stride

    @classmethod
    def at(cls, address: Value, lane_bits: int = 64) -> "Memory":
        """Vectors at an address that is a multiple of their size."""
        return cls(_trace.builder.inttoptr(address.code, _INT.as_pointer()), _vector(lane_bits), _trace.parts)

    @classmethod
    def integers_at(cls, address: Value) -> "Memory":
        return cls(_trace.builder.inttoptr(address.code, _INT.as_pointer()), _INT)

    @classmethod
    def scratch(cls, length: int, lane_bits: int = 64) -> "Memory":
        return cls(_on_stack(ir.ArrayType(_vector(lane_bits), length)), _vector(lane_bits))

    @classmethod
    def integers(cls, length: int) -> "Memory":
        return cls(_on_stack(ir.ArrayType(_INT, length)), _INT)

    def _address(self, index: Value | int) -> Any:
        return _trace.builder.gep(self._pointer, [integer(index * self._stride).code], inbounds=True)

    def __getitem__(self, index: Value | int) -> Value:
        return Value(_trace.builder.load(self._address(index)))

    def __setitem__(self, index: Value | int, value: Value) -> None:
        _trace.builder.store(_trace.builder.bitcast(value.code, self._element), self._address(index))


def load_bytes(address: Value) -> Value:
    """A vector from any address."""
    return Value(_trace.builder.load(_trace.builder.inttoptr(address.code, _vector(8).as_pointer()), align=1))


def gather(addresses_at: Value, offset: Value) -> Value:
    """Each word of the vector from an address of its own."""
    builder, words = _trace.builder, constant(0).code
    for word in range(width() // 64):
        pointer = builder.inttoptr((Memory.integers_at(addresses_at)[word] + offset).code, _INT.as_pointer())
        words = builder.insert_element(words, builder.load(pointer, align=1), _INT(word))
    return Value(words)


def _on_stack(kind: Any) -> Any:
    entry = ir.IRBuilder()
    entry.position_at_start(_trace.builder.function.entry_basic_block)
    return entry.alloca(kind)


class Variable:
    """A value that changes from one turn of a `loop` to the next. LLVM keeps it in a register."""

    def __init__(self, initial: Value) -> None:
        self._slot = _on_stack(initial.code.type)
        self.value = initial

    @property
    def value(self) -> Value:
        return Value(_trace.builder.load(self._slot))

    @value.setter
    def value(self, new: Value) -> None:
        _trace.builder.store(new.code, self._slot)


def _is_true(condition: Value) -> Any:
    return _trace.builder.icmp_unsigned("!=", condition.code, _INT(0))


@contextmanager
def when(condition: Value) -> Iterator[None]:
    with _trace.builder.if_then(_is_true(condition)):
        yield


def loop(start: Value | int, stop: Value | int, step: int = 1, copies: int = 1) -> Iterator[Value]:
    """Like `range`, but the body is emitted once, or in so many copies, and repeats at run time."""
    builder, counter = _trace.builder, Variable(integer(start))
    top, end = builder.append_basic_block("loop"), builder.append_basic_block("after")
    builder.branch(top)
    builder.position_at_end(top)
    _trace.loop_exits.append(end)
    for _ in range(copies):
        low, high = (counter.value, integer(stop)) if step > 0 else (integer(stop), counter.value)
        break_if(~high.above_signed(low))
        yield counter.value
        counter.value += step
    builder.branch(top)
    builder.position_at_end(_trace.loop_exits.pop())


def in_parts(most_bits: int) -> Iterator[Value]:
    """A `loop` over the parts of every vector, for work within lanes. It gives the bytes to add to each address."""
    whole, _trace.width = width(), min(width(), most_bits)
    _trace.parts = whole // width()
    yield from loop(0, whole // 8, width() // 8)
    _trace.width, _trace.parts = whole, 1


def break_if(condition: Value) -> None:
    """Leave the innermost `loop`."""
    onward = _trace.builder.append_basic_block("onward")
    _trace.builder.cbranch(_is_true(condition), _trace.loop_exits[-1], onward)
    _trace.builder.position_at_end(onward)


def unbranched(comparison: Value) -> Value:
    """The same integer, but the compiler forgets that it is a comparison, and so turns no use of it into a branch."""
    return Value(_trace.builder.asm(ir.FunctionType(_INT, [_INT]), "", "=r,0", [comparison.code], side_effect=False))


def unfused(logic: Value) -> Value:
    """The same vector, but the compiler forgets how it was made, and so joins that with no later operation."""
    if not (has_avx512() or (width() == 256 and "avx2" in cpu_features())):  # It must fit one of x86's registers.
        return logic
    kind = logic.code.type
    return Value(_trace.builder.asm(ir.FunctionType(kind, [kind]), "", "=v,0", [logic.code], side_effect=False))


def fence() -> None:
    """Keep the compiler from moving loads and stores across this point. It emits no instruction."""
    _trace.builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)
