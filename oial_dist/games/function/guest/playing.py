"""Playing the board's deals in compiled code where that can, and otherwise in Python."""

import ctypes
import inspect
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from oial_dist.games.function.declaring import rank, suit
from oial_dist.games.function.describing import thawed
from oial_dist.games.function.guest.holding import Holder
from oial_dist.games.function.guest.protocol import COMPILED, PREPARING, Blackboard, FaultError, Speed, Terms
from oial_dist.games.function.guest.python import CHANCE, FILE, Script, quietly, shared_chance

if TYPE_CHECKING:
    from oial_dist.engines.translating.linking import Kernel, Setback

_MOST_ROOM = 2**31
_TRIAL_SECONDS = 0.2


class DealPlayer:
    def __init__(self, script: Script, board: Blackboard, megabytes: int) -> None:
        self._script, self._board, self._room = script, board, min(_MOST_ROOM, megabytes * 2**19)
        self._row = ctypes.c_int64.from_buffer(board)
        self._holders: dict[str, Holder] = {}
        self._kernel_for = cache(self._compile)
        self._seeds_its_chance = False

    def _compile(self, measure: str | None) -> "Kernel | None":
        from oial_dist.engines.translating.linking import Kernel

        script, self._board.doing = self._script, PREPARING
        with quietly():
            script.load()
        modules = [script.module, *script.confinement.users_modules().values()]
        sources = {file: Path(file).read_text() for one in modules[1:] if (file := one.__file__ or "").endswith(".py")}
        fields = list(inspect.signature(script.function).parameters)[1:]
        try:
            sources[FILE] = script.text
            return Kernel(script.function, fields, sources, modules, (rank, suit), self._room, measure)
        except Exception:  # Python can play whatever is too much for the compiler.
            return None
        finally:
            script.confinement.pass_over_new_modules()

    def _holder(self, terms: Terms) -> Holder:
        if repr(terms) not in self._holders:
            self._holders[repr(terms)] = Holder(self._script, self._board, terms, len(self._holders) + 1)
        return self._holders[repr(terms)]

    def _setbacks(self, kernel: "Kernel", terms: Terms, first: int, count: int) -> Iterator[tuple[int, "Setback"]]:
        """Play in compiled code, and give the rows that it leaves."""
        board = self._board
        decks, scores = ctypes.addressof(board.decks), ctypes.addressof(board.scores)
        fields = thawed(self._script.function, terms.arguments)
        kernel.for_rules(list(fields.values()), terms.highest, terms.takes_truths)
        while first < count:
            board.row, board.doing = first, COMPILED
            setback = kernel.play(decks, terms.cards, self._row, count, scores)
            first = board.row + 1
            if setback:
                if "memory" in setback.cause:
                    kernel.tidy()
                yield first - 1, setback
        board.doing = PREPARING

    def try_python(self, terms: Terms, count: int) -> float:
        """The seconds that a deal takes."""
        began, played = time.perf_counter(), 0
        while played < count and time.perf_counter() < began + _TRIAL_SECONDS:
            self.play(terms, played + 1, may_compile=False, is_held=False, first=played)
            played += 1
        seconds = (time.perf_counter() - began) / played
        Holder(self._script, self._board, terms, 1).hold_one(0, was_left=True)
        return seconds

    def try_compiled(self, terms: Terms, count: int) -> Speed:
        if not (kernel := self._kernel_for(terms.measure)):
            return Speed(0.0, 1.0, None)
        began, played, setbacks = time.perf_counter(), 0, Counter["Setback"]()
        while played < count and time.perf_counter() < began + _TRIAL_SECONDS:
            first, played = played, min(2 * played + 1, count)
            setbacks.update(setback for _, setback in self._setbacks(kernel, terms, first, played))
        commonest = tuple(setbacks.most_common(1)[0][0]) if setbacks else None
        return Speed((time.perf_counter() - began) / played, setbacks.total() / played, commonest)  # type: ignore[arg-type]

    def play(self, terms: Terms, count: int, may_compile: bool, is_held: bool = True, first: int = 0) -> None:
        kernel = self._kernel_for(terms.measure) if may_compile else None
        began, chance, left = time.perf_counter(), shared_chance(), []
        for row in (row for row, _ in self._setbacks(kernel, terms, first, count)) if kernel else range(first, count):
            self._board.scores[row] = self._script.score_row(self._board, row, terms)
            left.append(row)
        seconds = time.perf_counter() - began
        if kernel and seconds > _TRIAL_SECONDS:
            kernel.tidy()
        if left:
            self._script.check_imports()
            if not self._seeds_its_chance and shared_chance() != chance:
                self._check_chance(terms, left)
        if is_held:
            self._holder(terms).hold(count, seconds, set(left))

    def _check_chance(self, terms: Terms, rows: list[int]) -> None:
        """A deal that seeds the shared generator leaves it in the same state each time."""
        for row in rows:
            states = [shared_chance()]
            while len(states) < 3 and len(set(states)) == len(states):
                with quietly():
                    self._script.score_row(self._board, row, terms)
                states.append(shared_chance())
            if len(set(states)) == 3:
                raise FaultError(f"{self._script.name} uses `random`. {CHANCE}")
            if len(set(states)) == 2:
                self._seeds_its_chance = True
                return
