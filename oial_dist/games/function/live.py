"""Functions that are given from a script or a notebook. A copy is played, and held against the function itself."""

import inspect
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oial_dist.base.errors import InputError
from oial_dist.games.function.code import Code
from oial_dist.games.function.definition import Definition
from oial_dist.games.function.describing import describe, named_numbers, thawed
from oial_dist.games.function.discovering import discover
from oial_dist.games.function.extracting import extract, place_of

_SHARE = 0.02  # Of the time that passes.
_FIRST_SECONDS = 0.5

_calling = threading.Lock()  # A function may keep its scratch work in a global.


@dataclass
class LiveFunction:
    function: Any
    text: str  # Of its copy.
    paid_until: float  # Holding may go on while this is past.

    @property
    def has_time(self) -> bool:
        return time.monotonic() > self.paid_until

    def difference(
        self, decks: Any, scores: Sequence[int], arguments: dict[str, object], measure: str | None
    ) -> tuple[int, object] | None:
        """A row that the function scores otherwise, and its score, among as many rows as there is time for."""
        if not self.has_time:
            return None
        firsts = dict(zip(reversed(scores), range(len(scores) - 1, -1, -1), strict=True))
        with _calling:
            for row in dict.fromkeys([*firsts.values(), *range(len(scores))]):
                if (began := time.monotonic()) < self.paid_until:
                    break
                try:
                    score = self.function(list(map(int, decks[row])), **thawed(self.function, arguments))
                    score = named_numbers(score).get(measure, score)
                except Exception as error:
                    score = repr(error)
                self.paid_until = (
                    max(self.paid_until, began - _FIRST_SECONDS / _SHARE) + (time.monotonic() - began) / _SHARE
                )
                if score != scores[row]:
                    return (row, score) if self._is_unchanged() else None
        return None

    def _is_unchanged(self) -> bool:
        """The user may have changed it since, and asked for the earlier game by its name."""
        with suppress(InputError):
            if extract(self.function)[0] == self.text:
                return True
        self.paid_until = float("inf")
        return False


LIVE_FUNCTIONS: dict[Code, LiveFunction] = {}


def wants_holding(code: Code) -> bool:
    """Whether this process has the user's own function, and time to hold more games against it."""
    return code in LIVE_FUNCTIONS and LIVE_FUNCTIONS[code].has_time


def define(function: Any) -> Definition:
    name = getattr(function, "__name__", type(function).__name__)
    choices = describe(function, name, place_of(function) if inspect.isfunction(function) else "").choices
    text, places = extract(function)
    kept = discover(Code(f"{name}@", text, f"{name}.py", places), Path(f"{name}.py").absolute(), name)
    choices = {**choices, "return": kept.description.measures} if kept.description.measures else choices
    kept = kept._replace(description=kept.description._replace(choices=choices))
    definition = Definition.of(kept, f"{name}.py", places).trust()
    LIVE_FUNCTIONS[definition.code] = LiveFunction(function, text, time.monotonic() - _FIRST_SECONDS / _SHARE)
    return definition
