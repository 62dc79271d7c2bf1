"""Stages: traced kernels compiled by Numba, and the loop that takes each block of games through a list of them.

Stages meet only in buffers, so any variants can follow one deal with no kernel compiled for the combination.
"""

import ctypes
import hashlib
import inspect
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from oial_dist.engines.compiling import with_cache
from oial_dist.engines.sliced import vectors
from oial_dist.engines.sliced.vectors import Memory, Value

Buffer = NDArray[np.uint64]

_SIGNATURE = types.void(types.CPointer(types.int64), types.int64)
_INT = ir.IntType(64)
_emitters: dict[str, Callable[[Any, Any, Any], None]] = {}


@intrinsic(prefer_literal=True)
def _emit(_typing: Any, arguments: Any, block: Any, name: Any) -> tuple[Any, Callable[..., Any]]:
    def generate(_context: Any, builder: Any, _signature: Any, values: Sequence[Any]) -> None:
        _emitters[name.literal_value](builder, *values[:2])

    return types.void(arguments, block, name), generate


def _compile(name: str, emitter: Callable[[Any, Any, Any], None]) -> Any:
    # The closure holds a name, not the emitter, since Numba pickles closures into its cache key.
    def stage(arguments: Any, block: int) -> None:
        _emit(arguments, block, name)

    _emitters[name] = emitter
    return with_cache(partial(numba.cfunc, _SIGNATURE), stage, name)


@cache
def compile_stage(kernel: Callable[..., None], specialised_for: Hashable, vector_bits: int) -> Any:
    """Machine code for `kernel(specialised_for, block, *arguments)`, whose arguments are 64-bit integers."""

    def emitter(builder: Any, arguments: Any, block: Any) -> None:
        vectors.begin_trace(builder, vector_bits)
        given, count = Memory(arguments, _INT), len(inspect.signature(kernel).parameters) - 2
        kernel(specialised_for, Value(block), *[given[number] for number in range(count)])

    # The build does not cover a kernel outside the package.
    source = hashlib.sha256(Path(inspect.getfile(kernel)).read_bytes()).hexdigest()
    return _compile(f"{source} {kernel.__name__} {specialised_for!r} {vector_bits}", emitter)


@cache
def _block_loop() -> Any:
    def emitter(builder: Any, program: Any, blocks: Any) -> None:
        vectors.begin_trace(builder, 0)
        table = Memory(program, _INT)
        callable_stage = ir.FunctionType(ir.VoidType(), [_INT, _INT]).as_pointer()
        for block in vectors.loop(0, Value(blocks)):
            for entry in vectors.loop(1, table[0], 2):
                builder.call(builder.inttoptr(table[entry].code, callable_stage), [table[entry + 1].code, block.code])

    return _compile("block loop", emitter)


def buffer(count: int, vector_bits: int, make: Callable[..., Buffer] = np.zeros) -> Buffer:
    """Room for `count` vectors, starting on a cache line."""
    words = count * vector_bits // 64
    roomy = make(words + 8, np.uint64)
    start = -roomy.ctypes.data % 64 // 8
    return roomy[start : start + words]


class Stage:
    """A compiled kernel with its arguments. Arrays are passed by address."""

    def __init__(
        self, kernel: Callable[..., None], specialised_for: Hashable, vector_bits: int, *arguments: int | NDArray[Any]
    ) -> None:
        self.name = kernel.__name__
        self.code = compile_stage(kernel, specialised_for, vector_bits)
        self._kept_alive = arguments
        addresses = [one.ctypes.data if isinstance(one, np.ndarray) else one for one in arguments]
        self.arguments = np.array(addresses, np.uint64)


def run(stages: Sequence[Stage], blocks: int) -> None:
    """Take blocks 0 … `blocks` - 1 through the stages, one block at a time, so that its cards stay in cache."""
    entries = [address for stage in stages for address in (stage.code.address, stage.arguments.ctypes.data)]
    program = np.array([len(entries), *entries], np.uint64)
    # A call through ctypes releases the GIL.
    ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64)(_block_loop().address)(program.ctypes.data, blocks)
