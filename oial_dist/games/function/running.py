"""Scoring deals under one set of rules, and saying what is wrong where a game fails."""

import ctypes
from array import array
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from oial_dist.base.errors import InputError, MiscompiledError
from oial_dist.games.function.code import MODULE
from oial_dist.games.function.declaring import Limits
from oial_dist.games.function.definition import Definition
from oial_dist.games.function.discovering import unsteady
from oial_dist.games.function.guest.protocol import COMPILED, MOST_ROWS, DifferenceError, FaultError, Terms
from oial_dist.games.function.host import StoppedError, host_of
from oial_dist.games.function.live import LIVE_FUNCTIONS

_SECOND_LOOK_SECONDS = 3.0


class _FailureError(Exception):
    """What the guest raised, the row that it had reached, and what it was doing there."""


class Runner(NamedTuple):
    """Decks are an array with a row for each deal, or a list of bytes."""

    definition: Definition
    arguments: dict[str, object]
    measure: str | None
    highest: int
    deal_in_words: Callable[[int, bytes], str]  # From its row and its cards.

    def score(self, decks: Any, may_compile: bool) -> "array[int]":
        code, scores = self.definition.code, array("H")
        for first in range(0, len(decks), MOST_ROWS):
            part = decks[first : first + MOST_ROWS]
            scores.frombytes(self.ask("play", part, may_compile and code.may_be_compiled, first=first))
        if (original := LIVE_FUNCTIONS.get(code)) and (
            found := original.difference(decks, scores, self.arguments, self.measure)
        ):
            assert code.kept
            fault = unsteady(code.kept, found[1], scores[found[0]])
            if not fault.line:
                fault = FaultError(
                    f"{code.name} gives {found[1]}, and the copy that workers would get gives {scores[found[0]]}. "
                    "Put the game in a file and give its path, so that nothing need be copied"
                )
            raise self._refusal(fault, found[0], decks[found[0]])
        return scores

    def ask(self, request: str, decks: Any, *more: object, first: int = 0) -> Any:
        """The guest's answer, or else the scores as bytes. `first` is the row of the first deck."""
        try:
            return self._ask(request, decks, more, self.definition.code.limits)
        except _FailureError as failure:
            error, row, doing = failure.args
        if isinstance(error, DifferenceError):
            raise self._miscompiled("scores {}, and Python {}".format(*error.args), first + row, decks[row])
        if isinstance(error, StoppedError) and doing == COMPILED:
            error = self._second_look(error, decks[row])
        if error is None:
            raise self._miscompiled("gives no score, and Python does", first + row, decks[row])
        raise self._refusal(error, first + row, decks[row])

    def _second_look(self, stopped: StoppedError, deck: Any) -> FaultError | None:
        """Python either gives the line at which compiled code was stopped, or shows that only that code fails."""
        seconds, megabytes = self.definition.code.limits
        try:
            self._ask("play", [bytes(deck)], [False], Limits(min(seconds, _SECOND_LOOK_SECONDS), megabytes))
        except _FailureError as failure:
            fault: FaultError = failure.args[0]
            return FaultError(stopped.problem, fault.file, fault.line) if isinstance(fault, StoppedError) else fault
        return None

    def _ask(self, request: str, decks: Any, more: Sequence[object], limits: Limits) -> Any:
        code, told, host = self.definition.code, self.definition.told, None
        takes_truths = told.win == 0 or told.higher_is_better or code.is_rebuilt
        takes_truths |= self.measure in self.definition.measures[1:]
        terms = Terms(self.arguments, len(decks[0]), self.highest, takes_truths, self.measure)
        assert code.trusted.kept
        try:
            with host_of(code.trusted.kept, code.trusted.game) as host:
                cards = b"".join(decks) if isinstance(decks, list) else decks.ctypes.data
                ctypes.memmove(host.board.decks, cards, len(decks) * terms.cards)
                answer = host.ask(request, terms, len(decks), *more, limits=limits)
                return ctypes.string_at(host.board.scores, 2 * len(decks)) if answer is None else answer
        except (FaultError, DifferenceError) as error:
            if host:
                raise _FailureError(error, min(host.board.row, len(decks) - 1), host.board.doing) from None
            assert isinstance(error, FaultError)  # The file could not be loaded.
            raise InputError(f"{code.place(error.line, error.file or MODULE)}: {error.problem}.") from None

    def _refusal(self, fault: FaultError, row: int, deck: Any) -> InputError:
        place = self.definition.code.place(fault.line, fault.file or MODULE)
        return InputError(f"{place}: {fault.problem}. The deal is {self.deal_in_words(row, bytes(deck))}")

    def _miscompiled(self, how: str, row: int, deck: Any) -> MiscompiledError:
        code = self.definition.code
        code.keep_to_python()
        reason = f"oial-dist has compiled {code.name} wrongly: for one deal its code {how}."
        return MiscompiledError(f"{reason} The deal is {self.deal_in_words(row, bytes(deck))}.", code.scorer)
