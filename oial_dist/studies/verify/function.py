"""A Python function in the place of an outside program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from oial_dist.base.safe_text import printable
from oial_dist.games.function.declaring import HIGHEST_SCORE, declared
from oial_dist.readers.cards import spell
from oial_dist.studies.verify.program import Program, ProgramError

Scorer = Callable[[list[Any]], int]


@dataclass(frozen=True, kw_only=True)
class Function(Program):
    """It gets the cards' names, as a program does, or their numbers if it has `@game`. No time limit can stop it."""

    function: Scorer

    def scores(self, decks: Sequence[bytes]) -> list[int]:
        return list(map(self._score, decks))

    def _score(self, deck: bytes) -> int:
        try:
            score = self.function(list(deck) if declared(self.function) else spell(deck).split())
        except Exception as error:
            raise ProgramError(f"raised {printable(repr(error))} on {spell(deck)}.") from error
        if not (isinstance(score, Integral) and 0 <= score <= HIGHEST_SCORE):
            raise ProgramError(f"returned {printable(repr(score), 60)}, which is no score, on {spell(deck)}.")
        return int(score)
