"""A game as machine code in this process. One thread at a time may use it."""

import ctypes
import hashlib
import mmap
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import llvmlite
from llvmlite import binding as llvm

from oial_dist.engines.machine import cache_folder, compiled_name, cpu_features
from oial_dist.engines.translating import tags
from oial_dist.engines.translating.constants import plain

_MEMORY_KEPT = 2**29  # What a deal has used beyond this is given back.
_PLAY = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 6)


class Setback(NamedTuple):
    """Why a deal was given up, and where."""

    cause: str
    file: str
    line: int


class Kernel:
    def __init__(
        self,
        game: FunctionType,
        fields: Sequence[str],
        sources: Mapping[str, str],
        modules: Iterable[ModuleType],
        readers: tuple[object, object],
        room: int,
        measure: str | None = None,
    ) -> None:
        """`sources` are the user's, by file, and `modules` what they made. `readers` are `rank` and `suit`.

        `measure` picks the score from several named numbers. A deal that needs more than `room` bytes is given up.
        """
        from oial_dist.engines.translating.library import memory, numbers
        from oial_dist.engines.translating.modules import game_module, shared_module
        from oial_dist.engines.translating.program import Translation

        stand_ins = memory.STAND_INS | {id(readers[0]): numbers.rank_of, id(readers[1]): numbers.suit_of}
        program = Translation(sources, modules, stand_ins)
        text = game_module(program, game, fields, measure)
        self._places = list(program.places)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
        for code in (_shared(shared_module), _cached(text, lambda: text)):
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._play = _PLAY(self._engine.get_function_address("play"))
        self._state = (ctypes.c_int64 * tags.STATE_WORDS).from_address(self._engine.get_global_value_address("state"))
        self._memory = mmap.mmap(-1, room, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS)
        with suppress(AttributeError, OSError):  # Only Linux has large pages, which speed up a search's large sets.
            self._memory.madvise(mmap.MADV_HUGEPAGE, 2**22)
        self._state[tags.TOP] = start = address_of(self._memory)
        self._state[tags.END] = start + room
        ctypes.CFUNCTYPE(None)(self._engine.get_function_address("start"))()
        self._lasting = self._setback()
        self._first_spare = (self._state[tags.TOP] - start + min(_MEMORY_KEPT, room // 4)) & -mmap.PAGESIZE

    def for_rules(self, fields: Sequence[object], highest: int, takes_truths: bool) -> None:
        self._state[tags.HIGHEST], self._state[tags.TAKES_TRUTHS] = highest, takes_truths
        self._arrays: list[Any] = []
        self._fields = self._in_memory([word for field in fields for word in self._slot(field)])

    def play(self, decks: int, size: int, row: ctypes.c_int64, count: int, scores: int) -> Setback | None:
        """Score the rows from `row` on, which is kept up to date, until one is given up. Scores have two bytes."""
        if self._lasting:
            return self._lasting
        self._play(decks, size, ctypes.addressof(row), count, scores, self._fields)
        return self._setback()

    def tidy(self) -> None:
        if self._first_spare < len(self._memory):
            self._memory.madvise(mmap.MADV_DONTNEED, self._first_spare)

    def _setback(self) -> Setback | None:
        cause, self._state[tags.CAUSE] = self._state[tags.CAUSE], 0
        return Setback(ctypes.string_at(cause).decode(), *self._places[self._state[tags.PLACE] - 1]) if cause else None

    def _slot(self, field: Any) -> Sequence[Any]:
        if found := plain(field):
            return found
        items = [word for item in field for word in self._slot(ord(item) if isinstance(item, str) else item)]
        return tags.BUILT_IN[type(field)], self._in_memory([len(field), self._in_memory(items), len(field), 0])

    def _in_memory(self, words: Sequence[int]) -> int:
        self._arrays.append((ctypes.c_int64 * len(words))(*words))
        return ctypes.addressof(self._arrays[-1])


def address_of(buffer: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = ",".join(f"+{name}" for name in sorted(cpu_features()))
    target = llvm.Target.from_default_triple()
    return target.create_target_machine(features=features, opt=2, codemodel="jitdefault", jit=True)


def _compiled(text: str) -> bytes:
    machine, module = _machine(), llvm.parse_assembly(text, llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.loop_interleaving = tuning.loop_unrolling = False  # Games' loops are short.
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


@cache
def _shared(write: Callable[[], str]) -> bytes:
    return _cached("shared", write)


def _cached(key: str, write: Callable[[], str]) -> bytes:
    """The name of a file covers all that went into it, and its first bytes are a digest of the rest."""
    name, folder = compiled_name(f"{llvmlite.__version__} {key}"), cache_folder()
    with suppress(OSError):
        stored = (folder / name).read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            return stored[32:]
    code = _compiled(write())
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(hashlib.sha256(code).digest() + code)
    return code
