"""Playing the board's deals in compiled code where that can, and holding the scores against the function itself."""

import ctypes
import random
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from oial_dist.games.function.dealt import CARDS, Refusal
from oial_dist.games.function.declaring import rank, suit
from oial_dist.games.function.guest.protocol import (
    COMPILED,
    IN_PYTHON,
    PREPARING,
    Board,
    DifferenceError,
    FaultError,
    Rules,
    Speed,
)
from oial_dist.games.function.guest.python import CHANCE, FILE, Impatience, Script, at_most, quietly, shared_chance

if TYPE_CHECKING:
    from oial_dist.engines.translating.linking import Kernel, Setback

_SHARE = 0.03  # Of the time spent playing, for holding.
# The first deals are all held. A slip in 1 deal of 1,000 escapes so many once in 22,000 times.
_FIRST_DEALS = 10_000
_FIRST_SECONDS = 10.0
_LONGEST_HOLD = 5.0  # Seconds. A deal that Python takes longer over is let go.
_SECOND_LOOKS = 4
_MOST_ROOM = 2**31
_TRIAL_SECONDS = 0.2


@dataclass
class _Account:
    """Of the holding under one set of rules."""

    # What is left of the first deals and their time, for compiled deals and for those that Python has played.
    first_deals: list[int]
    first_seconds: list[float]
    credit: float = 0.0
    held: Counter[int] = field(default_factory=Counter)  # By score.


class Player:
    def __init__(self, script: Script, board: Board, megabytes: int) -> None:
        self._script, self._board, self._room = script, board, min(_MOST_ROOM, megabytes * 2**19)
        self._row = ctypes.c_int64.from_buffer(board)
        self._accounts: dict[str, _Account] = {}
        self._seeds_its_chance = False

    @cached_property
    def _kernel(self) -> "Kernel | None":
        from oial_dist.engines.translating.linking import Kernel

        script, self._board.doing = self._script, PREPARING
        with quietly():
            script.load()
        modules = [script.module, *script.confinement.users_modules().values()]
        sources = {file: Path(file).read_text() for one in modules[1:] if (file := one.__file__ or "").endswith(".py")}
        fields = list(script.function.__code__.co_varnames[1 : _arguments_of(script.function)])
        try:
            return Kernel(script.function, fields, sources | {FILE: script.text}, modules, (rank, suit), self._room)
        except Exception:  # Python can play whatever is too much for the compiler.
            return None
        finally:
            script.confinement.pass_over_new_modules()

    def _in_python(self, row: int, rules: Rules, is_guarded: bool = False) -> int:
        board = self._board
        board.row, board.doing, board.calls = row, IN_PYTHON, board.calls + 1
        codes = board.decks[row * rules.cards : (row + 1) * rules.cards]
        return self._script.score([CARDS[code] for code in codes] if is_guarded else codes, rules)

    def _setbacks(self, rules: Rules, first: int, count: int) -> Iterator[tuple[int, "Setback"]]:
        """Play in compiled code, and give the rows that it leaves."""
        assert self._kernel
        board, start = self._board, ctypes.addressof(self._board)
        self._kernel.for_rules(list(self._script.arguments(rules).values()), rules.highest, rules.takes_truths)
        while first < count:
            board.row, board.doing = first, COMPILED
            setback = self._kernel.play(
                start + Board.decks.offset, rules.cards, self._row, count, start + Board.scores.offset
            )
            first = board.row + 1
            if setback:
                if "memory" in setback.cause:
                    self._kernel.tidy()
                yield first - 1, setback
        board.doing = PREPARING

    def try_python(self, rules: Rules, count: int) -> float:
        """The seconds that a deal takes."""
        began, played = time.perf_counter(), 0
        while played < count and time.perf_counter() < began + _TRIAL_SECONDS:
            self.play(rules, played + 1, may_compile=False, is_held=False, first=played)
            played += 1
        seconds = (time.perf_counter() - began) / played
        with quietly():
            self._hold_one(rules, 0, True, _Account([], []))
        return seconds

    def try_compiled(self, rules: Rules, count: int) -> Speed:
        if not self._kernel:
            return Speed(0.0, 1.0, None)
        began, played, setbacks = time.perf_counter(), 0, Counter["Setback"]()
        while played < count and time.perf_counter() < began + _TRIAL_SECONDS:
            first, played = played, min(2 * played + 1, count)
            setbacks.update(setback for _, setback in self._setbacks(rules, first, played))
        commonest = tuple(setbacks.most_common(1)[0][0]) if setbacks else None
        return Speed((time.perf_counter() - began) / played, setbacks.total() / played, commonest)  # type: ignore[arg-type]

    def play(self, rules: Rules, count: int, may_compile: bool, is_held: bool = True, first: int = 0) -> None:
        kernel = self._kernel if may_compile else None
        began, chance, left = time.perf_counter(), shared_chance(), []
        for row in (row for row, _ in self._setbacks(rules, first, count)) if kernel else range(first, count):
            self._board.scores[row] = self._in_python(row, rules)
            left.append(row)
        seconds = time.perf_counter() - began
        if kernel and seconds > _TRIAL_SECONDS:
            kernel.tidy()
        if left:
            self._script.check_imports()
            if not self._seeds_its_chance and shared_chance() != chance:
                self._check_chance(rules, left)
        if is_held:
            with quietly():
                self._hold(rules, count, seconds, set(left))

    def _check_chance(self, rules: Rules, rows: list[int]) -> None:
        """A deal that seeds the shared generator leaves it in the same state each time."""
        for row in rows:
            states = [shared_chance()]
            while len(states) < 3 and len(set(states)) == len(states):
                with quietly():
                    self._in_python(row, rules)
                states.append(shared_chance())
            if len(set(states)) == 3:
                raise FaultError(f"{self._script.name} uses `random`. {CHANCE}")
            if len(set(states)) == 2:
                self._seeds_its_chance = True
                return

    def _hold(self, rules: Rules, count: int, seconds: float, left: set[int]) -> None:
        # The rules of a sweep share one kernel, so each later set of them is given less.
        number = len(self._accounts) + 1
        first = _Account([_FIRST_DEALS // number] * 2, [_FIRST_SECONDS / number] * 2)
        account = self._accounts.setdefault(repr(rules), first)
        account.credit += _SHARE * seconds
        for was_in_python, rows in enumerate(((row for row in range(count) if row not in left), sorted(left))):
            began = time.perf_counter()
            for row in rows:
                if (
                    not account.first_deals[was_in_python]
                    or time.perf_counter() > began + account.first_seconds[was_in_python]
                ):
                    break
                account.first_deals[was_in_python] -= 1
                self._hold_one(rules, row, bool(was_in_python), account)
            account.first_seconds[was_in_python] -= time.perf_counter() - began
        # A score that has not yet been held always is. Only low bytes are looked at, which is quick and sets a limit.
        low_bytes = ctypes.string_at(self._board.scores, 2 * count)[::2]
        for new in set(low_bytes.translate(None, bytes({score % 256 for score in account.held}))):
            if (row := low_bytes.index(new)) not in left:
                self._hold_one(rules, row, False, account)
        if account.credit > 0:
            began = time.perf_counter()
            if left:
                self._board.doing = PREPARING
                self._script.load()  # What one deal leaves for the next shows only beside a file that has played none.
            for row in self._sample(count, account):
                self._hold_one(rules, row, row in left, account)
                if time.perf_counter() > began + account.credit:
                    break
            account.credit -= time.perf_counter() - began

    def _sample(self, count: int, account: _Account) -> Iterator[int]:
        """By turns a deal at random, and one with a score that has seldom been held, as a rare win is."""
        chance, scores = random.Random(), self._board.scores[:count]
        for score in sorted(set(scores), key=account.held.__getitem__):
            yield from chance.sample([scores.index(score), chance.randrange(count)], 2)
        for _ in range(count // 8):
            yield chance.randrange(count)

    def _hold_one(self, rules: Rules, row: int, was_in_python: bool, account: _Account) -> None:
        given = self._board.scores[row]
        account.held[given] += 1
        with suppress(Impatience), at_most(_LONGEST_HOLD):
            try:
                if self._in_python(row, rules, is_guarded=True) == given:
                    return
            except FaultError:
                if Refusal.latest:
                    raise
            # Guarded cards are of another type, which a function may notice. Plain ones decide.
            scores = [self._in_python(row, rules) for _ in range(_SECOND_LOOKS)]
            if len(unlike := {*scores, *[given] * was_in_python}) > 1:
                raise FaultError(
                    f"{self._script.name} gave one deal two scores, {min(unlike)} and {max(unlike)}. {CHANCE}"
                )
            if scores[0] != given:
                raise DifferenceError(given, scores[0])


def _arguments_of(function: object) -> int:
    code = function.__code__  # type: ignore[attr-defined]
    return int(code.co_argcount + code.co_kwonlyargcount)
