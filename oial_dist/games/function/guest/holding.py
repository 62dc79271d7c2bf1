"""Holding the board's scores against the function itself: all of the first deals, and then a sample."""

import ctypes
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass

from oial_dist.games.function import clock
from oial_dist.games.function.dealt import Refusal
from oial_dist.games.function.guest.protocol import PREPARING, Blackboard, DifferenceError, FaultError, Terms
from oial_dist.games.function.guest.python import CHANCE, Impatience, Script, at_most, quietly

_SHARE = 0.03  # Of the time spent playing.
_FIRST_DEALS = 10_000  # A slip in 1 deal of 1,000 escapes so many once in 22,000 times.
_FIRST_SECONDS = 10.0
_LEAST_CREDIT = 0.002  # Seconds. Less would go on choosing the sample.
_LONGEST_HOLD = 5.0  # Seconds. A deal that Python takes longer over is let go.
_SECOND_LOOKS = 4


@dataclass
class _Allowance:
    deals: int
    seconds: float


class Holder:
    """For one set of rules. Those of a sweep share one kernel, so the higher its `number`, the less it is allowed."""

    def __init__(self, script: Script, board: Blackboard, terms: Terms, number: int) -> None:
        self._script, self._board, self._terms = script, board, terms
        self._compiled, self._left = (_Allowance(_FIRST_DEALS // number, _FIRST_SECONDS / number) for _ in range(2))
        self._credit = 0.0
        self._held = Counter[int]()  # By the low byte of the score, which is quick to find and limits the work.

    def hold(self, count: int, seconds: float, left: Set[int]) -> None:
        """The board's first rows have been played in so many seconds, those that were `left` by Python."""
        self._credit += _SHARE * seconds
        began = time.process_time()
        self._spend(self._compiled, (row for row in range(count) if row not in left), left)
        self._spend(self._left, sorted(left), left)
        clock.add(began - time.process_time())  # It is paid once, and so is no part of a speed.
        low_bytes = ctypes.string_at(self._board.scores, 2 * count)[::2]
        for new in set(low_bytes.translate(None, bytes(self._held.keys()))):
            self.hold_one(low_bytes.index(new), low_bytes.index(new) in left)
        if self._credit > _LEAST_CREDIT:
            began = time.perf_counter()
            if left:  # What one deal leaves for the next shows only beside a file that has played none.
                self._board.doing = PREPARING
                with quietly():
                    self._script.load()
            self._spend(_Allowance(count, self._credit), self._sample(low_bytes), left)
            self._credit -= time.perf_counter() - began

    def _spend(self, allowance: _Allowance, rows: Iterable[int], left: Set[int]) -> None:
        for row in rows:
            if allowance.deals <= 0 or allowance.seconds <= 0:
                return
            began = time.perf_counter()
            self.hold_one(row, row in left)
            allowance.deals -= 1
            allowance.seconds -= time.perf_counter() - began

    def _sample(self, low_bytes: bytes) -> Iterator[int]:
        """By turns a deal at random, and one with a score that has seldom been held, as a rare win is."""
        chance, seldom = random.Random(), sorted(set(low_bytes), key=self._held.__getitem__, reverse=True)
        while True:
            yield chance.randrange(len(low_bytes))
            if seldom:
                yield low_bytes.index(seldom.pop())

    def hold_one(self, row: int, was_left: bool) -> None:
        given = self._board.scores[row]
        self._held[given % 256] += 1
        with quietly(), suppress(Impatience), at_most(_LONGEST_HOLD):
            try:
                if self._script.score_row(self._board, row, self._terms, is_guarded=True) == given:
                    return
            except FaultError:
                if Refusal.latest:
                    raise
            # Guarded cards are of another type, which a function may notice. Plain ones decide.
            scores = {self._script.score_row(self._board, row, self._terms) for _ in range(_SECOND_LOOKS)}
            if len(unlike := scores | {given} if was_left else scores) > 1:
                raise FaultError(
                    f"{self._script.name} gave one deal two scores, {min(unlike)} and {max(unlike)}. {CHANCE}"
                )
            if scores != {given}:
                raise DifferenceError(given, *scores)
