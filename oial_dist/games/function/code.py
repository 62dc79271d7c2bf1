"""A game's code under its name, and whether it may be run and compiled.

Code is trusted once the user has given it, as a file or a function. Code that was read from a store is only text.
"""

import re
from dataclasses import astuple, dataclass, field
from functools import cached_property
from pathlib import PurePath

from oial_dist.base.errors import InputError
from oial_dist.games.function.declaring import Limits
from oial_dist.games.function.kept import SCORING_DIGITS, Kept

MODULE = "oial_rules"  # The name under which the game's own file runs.

_TRUSTED: dict[str, "Code"] = {}
_MISCOMPILED: set[str] = set()


@dataclass(frozen=True, eq=False)
class Code:
    """Two are equal if they give the same scores."""

    game: str  # NAME@DIGEST.
    source: str = field(repr=False)
    file: str  # As `rules=` takes it.
    places: tuple[str, ...] = field(default=(), repr=False)  # Of its lines, if they were gathered from elsewhere.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Code) and self.scorer == other.scorer

    def __hash__(self) -> int:
        return hash(self.scorer)

    @property
    def name(self) -> str:
        return self.game.partition("@")[0]

    @property
    def digest(self) -> str:
        return self.game.partition("@")[2]

    @cached_property
    def scorer(self) -> str:
        """The name, less what tells of `win` and the like."""
        return f"{self.name}@{self.digest[:SCORING_DIGITS]}"

    @property
    def is_rebuilt(self) -> bool:
        """Whether it is from version 1, which played a rebuilt copy and never held that against the user's function."""
        return len(self.digest) == SCORING_DIGITS

    @cached_property
    def kept(self) -> Kept | None:
        return Kept.read(self.source)

    @property
    def limits(self) -> Limits:
        return self.kept.description.limits if self.kept else Limits()

    @property
    def is_trusted(self) -> bool:
        return self.scorer in _TRUSTED

    @property
    def trusted(self) -> "Code":
        """The code that the user gave. A store's text could be other than its digest says."""
        if not self.is_trusted:
            raise InputError(
                f"{self.game} is code from a store, which is not run unasked. "
                f"Read {self.name}.py among its run's files, and give that as rules=."
            )
        return _TRUSTED[self.scorer]

    def trust(self, stand_in: "Code | None" = None) -> "Code":
        _TRUSTED[self.scorer] = stand_in or self
        return self

    @property
    def may_be_compiled(self) -> bool:
        return self.scorer not in _MISCOMPILED

    def keep_to_python(self) -> None:
        _MISCOMPILED.add(self.scorer)

    def place(self, line: int | None = None, file: str = MODULE) -> str:
        """Where the user wrote this line of the code that runs, or else the game's `def`."""
        code = _TRUSTED.get(self.scorer, self)
        if PurePath(file).stem != MODULE:
            return f"{PurePath(file).name}, line {line}"
        starts = [found.start() for found in re.finditer(rf"\bdef {code.name}\b", code.source)]
        line = line or code.source[: starts[0] if starts else 0].count("\n") + 1
        return code.places[line - 1] if line <= len(code.places) else f"{code.file.rpartition('.')[0]}.py, line {line}"

    def __reduce__(self) -> tuple[object, ...]:
        """Workers run what the driver would."""
        if not self.is_trusted:
            return Code, astuple(self)
        return _received, (astuple(self), astuple(self.trusted), self.may_be_compiled)


def _received(own: tuple[str, str, str], trusted: tuple[str, str, str], may_be_compiled: bool) -> Code:
    code = Code(*own).trust(Code(*trusted))
    if not may_be_compiled:
        code.keep_to_python()
    return code
