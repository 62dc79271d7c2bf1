"""What a user asks of a study. The command line and the API both build it, and it alone turns it into words."""

import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from oial_dist import config
from oial_dist.base.configurable import PrimaryConfig
from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.config.catalogue import Purpose
from oial_dist.config.overrides import Override
from oial_dist.studies.commands import StudyCommand, commands


@dataclass(frozen=True)
class Request:
    kind: str
    overrides: Sequence[config.Word] = ()
    arguments: Mapping[str, Any] = field(default_factory=dict)  # The study's own, by their names in Python.
    config_dir: config.ConfigDir = None
    multirun: bool = False
    tags: Mapping[str, str] = field(default_factory=dict)

    @property
    def declared(self) -> StudyCommand:
        return commands()[self.kind]

    def load(self, purpose: Purpose = "read", more: Iterable[config.Word] = ()) -> config.Loaded:
        """Its settings. Only a study that sweeps gets more than one point."""
        verb = self.kind if self.declared.sweeps else None
        return config.load_sweep([*self.overrides, *more], self.config_dir, self.multirun, purpose, verb)

    def refuse_unused(self) -> None:
        config.refuse_unused(self.overrides, f"`oial {self.kind}`", *config.RULES, "workers", *self.declared.uses)

    def spelt_out(self, words: Iterable[str], **arguments: object) -> Self:
        """The request that gives the same answer on any machine, from the words of its validated settings."""
        return type(self)(self.kind, list(words), {**self.arguments, **arguments})

    def without(self, *keys: str) -> Self:
        """Less the overrides of these keys and sections."""
        starts = tuple(f"{key}." for key in keys)
        return replace(
            self, overrides=[one for one in self.overrides if not f"{config.key_of(one)}.".startswith(starts)]
        )

    def with_paths(self, moved: Mapping[str, str]) -> Self:
        """With other paths in place of those of some files of rules."""
        unmoved = set(moved)

        def move(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(move, value))
            # A file's path may be followed by a function's name, a digest or fields.
            for path in (path for path in moved if f"{value} ".startswith((f"{path} ", f"{path}:", f"{path}@"))):
                unmoved.discard(path)
                return moved[path] + value.removeprefix(path)
            return value

        def move_values(word: config.Word) -> config.Word:
            if not isinstance(word, Override) or word.key not in ("rules", "rules.game"):
                return word
            if (values := move(before := [one.value for one in word.assignments])) == before:
                return word
            return config.sweeping(word.key, values) if word.sweeps else config.override(word.key, values[0])

        arguments = {name: move(value) for name, value in self.arguments.items()}
        overrides = list(map(move_values, self.overrides))
        if unmoved:
            raise InputError(f"rules={printable(min(unmoved))}: a job cannot take this file along. Make it a preset.")
        return replace(self, overrides=overrides, arguments=arguments)

    def words(self) -> list[str]:
        """Those that follow `oial`, without credentials."""
        words = [word for one in self.declared.options for word in one.words(self.arguments.get(one.name))]
        words += [word for tag in self.tags.items() for word in ("--tag", "=".join(tag))]
        words += ["-m"] if self.multirun else []
        words += [] if self.config_dir is None else ["--config-dir", os.fspath(self.config_dir)]
        words += [f"--config-name={self.config_dir.name}"] if isinstance(self.config_dir, PrimaryConfig) else []
        return [self.kind, *(without_credentials(str(word)) for word in (*words, *self.overrides))]

    def command(self) -> str:
        return shlex.join(["oial", *self.words()])
