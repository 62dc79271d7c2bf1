"""Declaring a command. Help and completion read every declaration, so none may import anything heavy."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError


@dataclass(frozen=True)
class Option:
    """An argument, as argparse takes it."""

    flags: Sequence[str]
    settings: dict[str, Any]

    def __call__(self, parser: argparse.ArgumentParser) -> object:
        return parser.add_argument(*self.flags, **self.settings)

    @property
    def name(self) -> str:
        """In Python."""
        return self.flags[-1].lstrip("-").replace("-", "_")

    @property
    def default(self) -> object:
        return self.settings.get("default", False if self.settings.get("action") == "store_true" else None)

    def read(self, value: object) -> object:
        """A value from Python, held to what the command line would take."""
        with suppress(ValueError):
            typed = value if value is None or "type" not in self.settings else self.settings["type"](str(value))
            if typed is None or typed in self.settings.get("choices", [typed]):
                return typed
        raise InputError(f"{argument(self.name, value)}: that is not one of its values ({self.settings.get('help')}).")

    def words(self, value: Any) -> list[str]:
        """Those that give it this value."""
        flag, values = self.flags[-1], value if isinstance(value, list | tuple) else [value]
        if value is None or isinstance(value, bool):
            return [flag] if value else []
        if not flag.startswith("-"):
            return list(map(str, values))
        # Argparse would take a value with a dash in front for another flag.
        given = ([f"{flag}={one}"] if one.startswith("-") and one != "-" else [flag, one] for one in map(str, values))
        return [word for words in given for word in words]


AddOptions = Callable[[argparse.ArgumentParser], object]


def option(*flags: str, **settings: Any) -> Option:
    return Option(flags, settings)


def switch(*flags: str, help: str) -> Option:
    return option(*flags, action="store_true", help=help)
