"""KEY=VALUE words in Hydra's override syntax, each with the values that it sweeps over."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, OverrideType, QuotedString, RangeSweep, ValueType
from hydra.core.override_parser.types import Override as HydraOverride
from hydra.errors import HydraException

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import without_interpolation
from oial_dist.config.catalogue import Catalogue
from oial_dist.config.keys import NO_HYDRA, shown, with_leaves

MAX_POINTS = 10_000
RULES = ("rules", "rules.name")  # For `refuse_unused`: what a command uses that plays by some rules,
FILTERS = ("rules", "games", "seed", "target", "until")  # and one that chooses among past runs.

_PREFIXES = {"": OverrideType.CHANGE, "+": OverrideType.ADD, "++": OverrideType.FORCE_ADD, "~": OverrideType.DEL}
_WORD = re.compile(r"(\+{0,2}|~)([A-Za-z_][\w./]*)(?:=(.*))?", re.DOTALL)
# Values that need Hydra's grammar. All others are taken as they stand, so paths and numbers keep their spelling.
_STRUCTURED = re.compile(r"""^\s*(?:['"\[{]|\w+\(.*\)\s*$)|\$\{|,\s*['"\[{]|\\[ ,]""")
# What a command must use, to take a key or a section. Any takes the others, which say where things are kept or run.
_SETTINGS = {key: key for key in (*RULES, "rules.games", "games", "seed", "target", "until", "until.margin")}
_SETTINGS |= {"budget": "games", "cluster.address": "workers", "cluster.workers": "workers"}
_COUNTS = ("games", "rules.games", "until.wins", "cluster.shard_games")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")


@dataclass(frozen=True)
class Assignment:
    prefix: str
    key: str
    value: Any

    def to_hydra(self) -> HydraOverride:
        line = f"{self.prefix}{self.key}={shown(self.value)}"
        return HydraOverride(_PREFIXES[self.prefix], self.key, ValueType.ELEMENT, self.value, input_line=line)


@dataclass(frozen=True)
class Override:
    text: str
    key: str
    assignments: list[Assignment]  # Only the first ones, of a range that is too long to be played.
    size: int
    sweeps: bool

    def __str__(self) -> str:
        return self.text


Word = str | Override  # As it was typed, or as it was made from a value in Python.


def quoted(text: str, among_others: bool = False) -> str:
    """A value that reads back as exactly this text, alone or `among_others` in a list or a sweep."""
    bare = r"[1-9][0-9]*|[A-Za-z_]+" if among_others else r"[\w./:@+-]+"
    if re.fullmatch(bare, text) and text.lower() not in ("null", "true", "false", "inf", "nan"):
        return text
    text = without_interpolation(text)
    return "'" + re.sub(r"(\\*)('|\Z)", lambda found: found[1] * 2 + ("\\'" if found[2] else ""), text) + "'"


def key_of(word: Word) -> str:
    """As it is typed. `Settings.was_given` also sees into mappings, groups and files."""
    return word.key if isinstance(word, Override) else parts[2] if (parts := _WORD.fullmatch(word)) else ""


def refuse_unused(overrides: Iterable[Word], command: str, *used: str) -> None:
    """Refuse a typed key that the command would not act on. A file may serve several commands, and is not judged."""
    for key in sorted(map(key_of, overrides)):
        section = key.partition(".")[0]
        if (setting := _SETTINGS.get(key) or _SETTINGS.get(section)) and setting not in used:
            raise InputError(f"{key}: it would have no effect on {command}. Leave it out.")


def parse_word(text: Word, catalogue: Catalogue, multirun: bool) -> Override:
    if isinstance(text, Override):
        return text
    parts = _WORD.fullmatch(text)
    if not parts or (parts[3] is None and parts[1] != "~"):
        raise InputError(f"{shown(text)}: write an override as KEY=VALUE, such as games=1e9.")
    prefix, key, value = parts.groups()
    if re.match(r"hydra\b", key):
        raise InputError(f"{key}: {NO_HYDRA}")
    values: Sequence[object]
    if value is None:
        values, size, sweeps = [None], 1, False
    elif _STRUCTURED.search(value):
        values, size, sweeps = _parse_structured(text, catalogue)
    else:
        choices = [value.replace(",", "")] if _is_one_count(key, value, multirun) else value.split(",")
        values = [None if choice.strip().lower() == "null" else choice.strip() for choice in choices]
        size, sweeps = len(values), len(values) > 1
    return Override(text, key, [Assignment(prefix, key, one) for one in values], size, sweeps)


def _is_one_count(key: str, value: str, multirun: bool) -> bool:
    """Whether the commas separate thousands rather than the values of a sweep."""
    if key not in _COUNTS or not _THOUSANDS.fullmatch(value):
        return False
    if not multirun or ",0" in value:
        return True
    if key == "games" and value.index(",") < 3:
        raise InputError(f"{key}={value}: write {value.replace(',', '')} for one count, or choice({value}) to sweep.")
    return False


def _parse_structured(text: str, catalogue: Catalogue) -> tuple[list[Any], int, bool]:
    try:
        override = OverridesParser.create().parse_override(text) if len(text) < 200_000 else None
    except (HydraException, RecursionError):
        override = None
    if override is None:
        raise InputError(
            f"{shown(text)}: this is not a value, a list such as [1,3], or a sweep such as 8,13 or range(4,14). "
            "Put plain text in quotes."
        )
    swept = override.value()
    if not override.is_sweep_override():
        return [swept], 1, False
    if override.is_interval_sweep():
        raise InputError(f"{shown(text)}: an interval has no end of points. Use range(START,STOP,STEP).")
    values: list[Any]
    if isinstance(swept, RangeSweep):
        values = list(islice(swept.range(), MAX_POINTS + 1)) if _range_size(swept) > 0 else []
    elif isinstance(swept, Glob):
        values = swept.filter(catalogue.get_group_options(override.key_or_group))
    else:
        values = list(override.sweep_iterator(_unquoted))
    if not values:
        raise InputError(f"{shown(text)}: this sweep has no points.")
    size = _range_size(swept) if isinstance(swept, RangeSweep) and len(values) > MAX_POINTS else len(values)
    return values, size, True


def _unquoted(value: Any) -> Any:
    return with_leaves(value, lambda leaf: leaf.text if isinstance(leaf, QuotedString) else leaf)


def _range_size(sweep: RangeSweep) -> int:
    start, stop, step = sweep.start or 0, sweep.stop or 0, sweep.step
    if step == 0 or not all(isinstance(end, int) or math.isfinite(end) for end in (start, stop, step)):
        return 0
    return int(-((start - stop) // step))
