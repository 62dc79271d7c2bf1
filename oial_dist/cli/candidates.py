"""What a word of the command line may become. Nothing is run, and only the first lines of presets are read."""

import os
from argparse import Action
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from oial_dist.base.configurable import KEYS, SUFFIXES, all_configs
from oial_dist.base.errors import InputError
from oial_dist.cli import listing_keys
from oial_dist.cli.command import COMMANDS
from oial_dist.cli.parsing import OVERRIDE, Parser

Found = dict[str, str]  # Whole words, each with a few words about it.


def candidates(earlier: Sequence[str], word: str, line: Sequence[str]) -> Found:
    """`earlier` are the words between `oial` and this one."""
    found = {}
    if not earlier:
        found = {"--help": "", "--version": ""} if word[:1] == "-" else {n: c.summary for n, c in COMMANDS.items()}
    elif earlier[0] in COMMANDS:
        with suppress(InputError):
            found = _Line(earlier[0], list(map(os.path.expandvars, line))).candidates(earlier, word)
    return {name: about for name, about in found.items() if name.startswith(word)}


class _Line(Parser):
    def candidates(self, earlier: Sequence[str], word: str) -> Found:
        previous, (name, equals, value) = earlier[-1], word.partition("=")
        if previous in (">", ">>", "<"):
            return _paths(word)
        if self.takes_value(previous):
            return self._arguments(self.flags[previous], word)
        if name in self.flags and equals:
            return _after(f"{name}=", self._arguments(self.flags[name], value))
        if word.startswith("-"):
            return {flag: action.help or "" for flag, action in self.flags.items()}
        if OVERRIDE.match(word):
            last = value.rpartition(",")[2]
            return _after(word.removesuffix(last), self._values(name.lstrip("+~"), last))
        pairs = pairwise(earlier)
        given = sum(not (one.startswith("-") or OVERRIDE.match(one) or self.takes_value(flag)) for flag, one in pairs)
        awaited = [one for place, one in enumerate(self.positionals) if place >= given or one.nargs in ("*", "+")]
        if previous in self.flags and self.flags[previous].nargs == "?":
            awaited = [self.flags[previous]]
        found = self._arguments(awaited[0], word) if awaited else {}
        return found if (found and not word) or not self.command.takes_keys else found | self._keys(word)

    @property
    def _folder(self) -> str | None:
        return self.value_of("-cd", "--config-dir")

    def _arguments(self, action: Action, word: str) -> Found:
        """An argument's metavar says what it takes."""
        kind = str(action.metavar)
        if action.choices:
            return dict.fromkeys(map(str, action.choices), "")
        if action.dest == "config_name":
            return {
                name: listing_keys.about(file) for name, file in all_configs(self._folder).items() if "/" not in name
            }
        if kind == "RUN":
            runs = f"{self.value_of('store') or KEYS['store'].default}/runs/"
            return {path.removeprefix(runs).rstrip("/"): "" for path in _paths(runs + word, ())}
        if kind == "VARIANT":
            return self._values("rules", word)
        if kind == "KEY" and action.dest == "package":
            return {key: "" for name in listing_keys.plain_keys() for key in (name, name.rpartition(".")[0]) if key}
        return _paths(word, ()) if kind == "DIR" else _paths(word) if "FILE" in kind or "PATH" in kind else {}

    def _keys(self, word: str) -> Found:
        """One level at a time, as `rules.` and then `rules.deck.`."""
        groups = {name: key for name, (key, _) in listing_keys.groups(self._folder).items()}
        found, typed = {}, word.lstrip("+~")
        for name, key in (groups | listing_keys.plain_keys()).items():
            section, dot, _ = name[len(typed) :].partition(".")
            if name.startswith(typed):
                found[word + section + (dot or "=")] = "" if dot else key.about
        return found

    def _values(self, key: str, word: str) -> Found:
        groups, keys = listing_keys.groups(self._folder), listing_keys.plain_keys()
        found = dict.fromkeys(keys[key].options if key in keys else (), "")
        if key in groups:
            found = {name: listing_keys.about(file) for name, file in groups[key][1].items() if name.startswith(word)}
        if key in ("rules", "rules.game") and word:
            found |= _paths(word, (*SUFFIXES, ".py"))
        return _paths(word, ()) if key == "store" else found


def _after(start: str, found: Found) -> Found:
    return {start + name: about for name, about in found.items()}


def _paths(word: str, endings: tuple[str, ...] = ("",)) -> Found:
    """The folders that begin so, and the files with one of these endings."""
    folder, slash, start = word.rpartition("/")
    found = {}
    with suppress(OSError, RuntimeError), os.scandir(Path(os.path.expandvars(folder + slash)).expanduser()) as entries:
        for entry in entries:
            is_meant = entry.name.startswith(start) and (start or not entry.name.startswith("."))
            if is_meant and ((is_folder := os.path.isdir(entry)) or entry.name.lower().endswith(endings)):  # noqa: PTH112
                found[f"{folder}{slash}{entry.name}{'/' if is_folder else ''}"] = ""
    return found
