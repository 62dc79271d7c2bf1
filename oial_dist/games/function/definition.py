"""A game that was written as a function: its code, what `@game` said, and its fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from oial_dist.base.errors import InputError
from oial_dist.games.fields import DEALT, DECK_FIELDS, Field
from oial_dist.games.function.code import Code
from oial_dist.games.function.declaring import Declared, game
from oial_dist.games.function.describing import field_of, frozen, objection
from oial_dist.games.function.kept import Kept
from oial_dist.games.function.rebuilt import read_rebuilt

GAME_NAME = re.compile(r"\w+@[0-9a-f]{16}(?:[0-9a-f]{4})?")
FILE_NAME = r"(?P<file>.+\.[pP][yY])(?::(?P<name>\w+))?"

_KNOWN: dict[str, "Definition"] = {}


@dataclass(frozen=True)
class Definition:
    code: Code
    told: Declared = field(compare=False)
    defaults: Mapping[str, object] = field(compare=False)

    @classmethod
    def of(cls, kept: Kept, file: str, places: tuple[str, ...] = ()) -> Self:
        return cls(Code(kept.game, kept.source, file, places), kept.description.told, kept.description.defaults)

    @classmethod
    def of_kept(cls, source: str, file: str) -> Self | None:
        """From text in the form that is kept with a run, if it has that form. Nothing of it is run."""
        if kept := Kept.read(source):
            return cls.of(kept, file)
        if rebuilt := read_rebuilt(source):
            name, told, defaults = rebuilt
            return cls(Code(name, source, file), told, {name: frozen(value) for name, value in defaults.items()})
        return None

    @staticmethod
    def known_as(name: str) -> "Definition":
        if name not in _KNOWN or _KNOWN[name].code.is_rebuilt:
            file = f"{name.partition('@')[0]}.py"
            raise InputError(f"rules.game={name}: give its file, as in rules.game={file}. It is kept with its runs.")
        return _KNOWN[name]

    def to_dict(self) -> dict[str, object]:
        defaults = {name: list(value) if isinstance(value, tuple) else value for name, value in self.defaults.items()}
        return {"file": self.code.file, **self.told._asdict(), "defaults": defaults, "source": self.code.source}

    @classmethod
    def from_dict(cls, name: object, stored: Any) -> Self:
        """Nothing of it is run."""
        try:
            told = Declared(*(stored[key] for key in Declared._fields))
            game(**told._asdict())
            defaults = {key: frozen(value) for key, value in stored["defaults"].items()}
            definition = cls(Code(str(name), str(stored["source"]), str(stored["file"])), told, defaults)
        except (KeyError, TypeError, AttributeError):
            definition = None
        # These go into paths, and into commands that are printed.
        if not (
            definition
            and GAME_NAME.fullmatch(str(name))
            and re.fullmatch(FILE_NAME, definition.code.file)
            and not any(objection(*item) for item in definition.defaults.items())
        ):
            raise InputError("rules.code: this is not the code of a game.")
        if not (definition.code.is_trusted and definition.code.game in _KNOWN):
            _KNOWN[definition.code.game] = definition
        return definition

    @property
    def origin(self) -> str:
        """What `rules=` takes to find it."""
        return self.code.file if self.code.is_rebuilt else f"{self.code.file}@{self.code.digest}"

    @property
    def sources(self) -> dict[str, str]:
        """The text to keep with a run, by file name."""
        return {f"{self.code.name}.py": self.code.source}

    @property
    def is_intact(self) -> bool:
        """Whether the source gives the digest, the declarations and the defaults that are stored beside it."""
        kept = self.of_kept(self.code.source, self.code.file)
        return kept is not None and _spelt(kept) == _spelt(self)

    def trust(self) -> Self:
        self.code.trust()
        _KNOWN[self.code.game] = self
        return self

    @property
    def fields(self) -> dict[str, Field]:
        choices = self.code.kept.description.choices if self.code.kept else {}
        own = {name: field_of(default, choices.get(name, ())) for name, default in self.defaults.items()}
        return DECK_FIELDS | own | self.added_fields

    @property
    def measures(self) -> tuple[str, ...]:
        return self.code.kept.description.measures if self.code.kept else ()

    @property
    def added_fields(self) -> dict[str, Field]:
        """Those that are none of its arguments. An argument keeps its name, and its meaning."""
        added = {"dealt": DEALT} | ({"score": field_of(self.measures[0], self.measures)} if self.measures else {})
        return {name: field for name, field in added.items() if name not in self.defaults}


def _spelt(definition: Definition) -> object:
    """1 and True are equal, and are not the same default."""
    return definition.code.game, definition.told, {name: repr(value) for name, value in definition.defaults.items()}
