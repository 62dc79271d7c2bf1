"""Instructions that Numba does not offer. All CPUs that Numba supports are little-endian."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_WORD = ir.IntType(64)
_ZERO_IS_DEFINED = ir.IntType(1)(0)

# Numba compiles a function once more for each constant that it is called with, unless the constant goes through this.
as_word = cast(Callable[[int], int], np.int64)


@intrinsic
def count_bits(_typing: Any, word: Any) -> Any:
    return types.int64(word), lambda _context, builder, _signature, values: builder.ctpop(values[0])


@intrinsic
def lowest_bit(_typing: Any, word: Any) -> Any:
    return types.int64(word), lambda _context, builder, _signature, values: builder.cttz(values[0], _ZERO_IS_DEFINED)


@intrinsic
def highest_bit(_typing: Any, word: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.sub(_WORD(63), builder.ctlz(values[0], _ZERO_IS_DEFINED))

    return types.int64(word), generate


def _data(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    """Numba documents no way from an array to its first item. Its `ctypes.data` would hide the pointer from LLVM."""
    return context.make_array(array_type)(context, builder, array).data


def _address(context: Any, builder: Any, signature: Any, values: Any, kind: Any = _WORD) -> Any:
    data = _data(context, builder, signature.args[0], values[0])
    return builder.bitcast(builder.gep(data, [values[1]]), kind.as_pointer())


@intrinsic
def load_word(_typing: Any, array: Any, _offset: Any) -> Any:
    """Eight bytes of a byte array from any offset, the first lowest. Bounds are not checked."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=1)

    return types.int64(array, types.int64), generate


@intrinsic
def store_word(_typing: Any, array: Any, _offset: Any, _word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values), align=1)

    return types.void(array, types.int64, types.int64), generate


@intrinsic
def store_bytes(_typing: Any, array: Any, _offset: Any, words: Any, _stride: Any) -> Any:
    """64 bytes, of which byte n has bit n of each of eight words that lie `stride` apart."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row, first = ir.VectorType(ir.IntType(8), 64), _data(context, builder, words, values[2])
        total = row(None)
        for bit in range(8):
            word = builder.load(builder.gep(first, [builder.mul(values[3], _WORD(bit))]))
            is_set = builder.bitcast(word, ir.VectorType(ir.IntType(1), 64))
            total = builder.or_(total, builder.select(is_set, row([1 << bit] * 64), row(None)))
        builder.store(total, _address(context, builder, signature, values, row), align=1)

    return types.void(array, types.int64, words, types.int64), generate


@intrinsic(prefer_literal=True)
def add_rows(_typing: Any, table: Any, _start: Any, width: Any, terms: Any, _end: Any, sums: Any) -> Any:
    """Fill `sums` with a weighted sum of rows. `terms` has the number of a row and its weight, in turn, up to `end`.

    All are int32. The rows begin at `start` of the table, and have a constant width, so the sums stay in registers.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row = ir.VectorType(ir.IntType(32), width.literal_value)
        rows = _address(context, builder, signature, values, row)
        pairs, out = (_data(context, builder, terms, values[at]) for at in (3, 5))
        before, top, body, after = builder.block, *(builder.append_basic_block() for _ in range(3))
        builder.branch(top)
        builder.position_at_end(top)
        at, total = builder.phi(_WORD), builder.phi(row)
        at.add_incoming(_WORD(0), before)
        total.add_incoming(row(None), before)
        builder.cbranch(builder.icmp_signed("<", at, values[4]), body, after)
        builder.position_at_end(body)
        number, weight = (builder.load(builder.gep(pairs, [builder.add(at, _WORD(part))])) for part in (0, 1))
        weights = builder.shuffle_vector(builder.insert_element(row(None), weight, _WORD(0)), row(None), row(None))
        term = builder.mul(weights, builder.load(builder.gep(rows, [number]), align=4))
        at.add_incoming(builder.add(at, _WORD(2), flags=["nsw"]), body)
        total.add_incoming(builder.add(total, term), body)
        builder.branch(top)
        builder.position_at_end(after)
        builder.store(total, builder.bitcast(out, row.as_pointer()), align=4)

    return types.void(table, types.int64, width, terms, types.int64, sums), generate
