"""From a command's words to its points: one for a plain run, and one for every combination in a sweep."""

import math
import os
import re
import secrets
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from operator import attrgetter
from pathlib import Path

from oial_dist.base.configurable import ConfigDir, PrimaryConfig
from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import without_credentials
from oial_dist.config.catalogue import Catalogue, GameFile, Purpose
from oial_dist.config.composing import Composer
from oial_dist.config.keys import shown
from oial_dist.config.overrides import MAX_POINTS, Word, parse_word
from oial_dist.config.settings import Settings, validate

# These say where a sweep is played and kept, so its points share them and its answer does not depend on them.
_PLACES = ("store", "cluster", "tracking")
# Spaces part the words of a named sweep's line, except inside brackets and quotes.
_LINE_WORD = re.compile(
    r"""(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^][]*]|\{[^{}]*}|'(?:\\.|[^'\\])*'|"[^"]*"|,\s+|\S)+"""
)


@dataclass(frozen=True)
class Point:
    settings: Settings
    swept: dict[str, str]  # The keys that tell it from other points, with their values.

    @property
    def name(self) -> str:
        """The label, and whatever else bears on the answer or was swept: `classic deck.ranks=13 target=2`."""
        name, fields = self.settings.rules.name, self.settings.variant.flat_fields()
        words = [*self.settings.label.removeprefix(name).split(), *self.settings.win_words]
        values = dict(word.split("=") for word in words)
        for key, value in self.swept.items():
            if key not in ("rules", "rules.name"):
                values.setdefault(key.removeprefix("rules."), fields.get(key.removeprefix("rules."), value))
        return " ".join([name, *(f"{key}={value}" for key, value in values.items())])


@dataclass(frozen=True)
class Sweep:
    name: str
    points: tuple[Point, ...]
    is_single: bool  # A plain run, which has no parent record.
    command: str  # Reproduces it, on any store and cluster.
    again: str  # Repeats it here, and so resumes it.
    words: tuple[str, ...]  # Any primary config's name, and the overrides with any random seed filled in.
    configs_read: dict[str, Path]  # Of the user's folder, by name.
    rule_files: dict[str, Path]  # The files that `rules=PATH` named, by the path as it was typed.
    game_files: Sequence[GameFile]


def load_sweep(
    overrides: Sequence[str],
    config_dir: ConfigDir = None,
    multirun: bool = True,
    purpose: Purpose = "play",
    verb: Sequence[str] = ("run",),
) -> Sweep:
    """Every point, validated. Without `multirun`, only a named or saved sweep may have more than one."""
    catalogue = Catalogue(config_dir, purpose)
    composer = Composer(catalogue)
    words = [parse_word(text, catalogue, multirun) for text in overrides]
    _check_sweeping(words, multirun, verb[0])
    first_values = [word.assignments[0] for word in words]
    listed = composer.sweep_lines(first_values)
    if not listed and any(word.key == "sweep" and word.text != "sweep=null" for word in words):
        raise InputError("sweep.points: a named sweep needs at least one line of overrides.")
    # The file of a saved sweep gives the lines, each of which has its own rules.
    common = [word for word in words if not _is_saved_sweep(word, composer)]
    lines = [_line(text, common, catalogue) for text in listed] or [words]
    size = sum(math.prod(word.size for word in line) for line in lines)
    if size > MAX_POINTS:
        raise InputError(f"this sweep has {size:,} points, and the limit is {MAX_POINTS:,}. Split it into several.")

    drawn_seed = secrets.randbits(64)
    shared = {word.text for word in words if not word.sweeps}
    points = tuple(point for line in lines for point in _points(line, shared, composer, drawn_seed))
    if len({attrgetter(*_PLACES)(point.settings) for point in points}) > 1:
        raise InputError(f"the points of a sweep must have the same {', '.join(_PLACES)}.")

    is_single = not multirun and not listed
    start = ["oial", *verb, *(["-m"] if multirun else []), *folder_words(config_dir)]
    texts = [(word.key, word.text) for word in words]
    if any(point.settings.seed == drawn_seed for point in points):
        texts = _pin_seed(texts, drawn_seed)
    portable = [text for key, text in texts if key.partition(".")[0] not in _PLACES]
    return Sweep(
        name=_name(words, points),
        points=points,
        is_single=is_single,
        command=points[0].settings.command if is_single else shlex.join([*start, *portable]),
        again=shlex.join([*start, *(without_credentials(text) for _, text in texts)]),
        words=(*_name_words(config_dir), *(text for _, text in texts)),
        configs_read=catalogue.configs_read,
        rule_files=catalogue.rule_files,
        game_files=catalogue.game_files,
    )


def folder_words(config_dir: ConfigDir) -> list[str]:
    return [] if config_dir is None else ["--config-dir", os.fspath(config_dir), *_name_words(config_dir)]


def _name_words(config_dir: ConfigDir) -> list[str]:
    return [f"--config-name={config_dir.name}"] if isinstance(config_dir, PrimaryConfig) else []


def _is_saved_sweep(word: Word, composer: Composer) -> bool:
    is_saved = word.key == "rules" and any(map(composer.is_saved_sweep, word.assignments))
    if is_saved and word.sweeps:
        raise InputError(f"{shown(word.text)}: a saved sweep cannot be one point of another.")
    return is_saved


def _check_sweeping(words: Sequence[Word], multirun: bool, verb: str = "run") -> None:
    for word in words:
        if not word.sweeps:
            continue
        text = shown(word.text)
        if word.key.partition(".")[0] in (*_PLACES, "sweep"):
            raise InputError(f"{text}: {word.key} cannot be swept. If the comma is part of the value, quote the value.")
        if not multirun:
            as_list = f", or write {text.replace('=', '=[', 1)}] for one list" if word.key == "rules.reach" else ""
            raise InputError(f"{text}: this is a sweep, which takes `oial {verb} -m`{as_list}.")
        if sum(other.key == word.key for other in words) > 1:
            raise InputError(f"{text}: {word.key} is swept, so it can be given only once.")


def _line(text: str, common: Sequence[Word], catalogue: Catalogue) -> list[Word]:
    """A named sweep's line, in which the command's own words win."""
    try:
        words = [parse_word(_unquote(word), catalogue, True) for word in _LINE_WORD.findall(text)]
        _check_sweeping(words, multirun=True)
        if any(word.key.partition(".")[0] == "sweep" for word in words):
            raise InputError("a sweep cannot name another.")
    except InputError as error:
        raise InputError(f"in the sweep's line `{shown(text)}`: {error}") from None
    given = {word.key for word in common}
    if "budget" in given:
        given.add("games")
    return [*(word for word in words if word.key not in given), *common]


def _unquote(word: str) -> str:
    """Lines are often copied from a shell, where a sweep, list or mapping needs quotes around it."""
    return re.sub(r"""^(?!rules\.name=)([\w.]+=)?(['"])((?:[\w.]+=)?(?:\w+\(.*\)|\[.*]|\{.*}))\2$""", r"\1\3", word)


def _points(line: Sequence[Word], shared: set[str], composer: Composer, drawn_seed: int) -> Iterator[Point]:
    telling = {word.key for word in line if word.text not in shared and (word.sweeps or word.key != "games")}
    for assignments in product(*(word.assignments for word in line)):
        swept = {one.key: shown(one.value) for one in assignments if one.key in telling}
        try:
            settings = validate(composer.compose(assignments), drawn_seed)
        except InputError as error:
            if not swept:
                raise
            place = " ".join(f"{key}={value}" for key, value in swept.items())
            raise InputError(str(error) if str(error).startswith(place) else f"at {place}: {error}") from None
        canonical = {"games": str(settings.games), "seed": str(settings.seed)}
        yield Point(settings, {key: canonical.get(key, value) for key, value in swept.items()})


def _pin_seed(texts: list[tuple[str, str]], seed: int) -> list[tuple[str, str]]:
    if all(key != "seed" for key, _ in texts):
        return [*texts, ("seed", f"seed={seed}")]
    return [(key, re.sub("(?i)random", str(seed), text) if key == "seed" else text) for key, text in texts]


def _name(words: Sequence[Word], points: Sequence[Point]) -> str:
    """Such as `sweep over deck.ranks: far_first target=2`: what is swept, and what all points have in common."""
    named = [shown(word.assignments[0].value) for word in words if word.key == "sweep"]
    swept = [word.key.removeprefix("rules.") for word in words if word.sweeps]
    everywhere = set.intersection(*(set(point.name.split()) for point in points))
    common = " ".join(word for word in points[0].name.split() if word in everywhere)
    name = " ".join(["sweep", *named[-1:], *(["over", " × ".join(swept)] if swept else [])])
    return f"{name}: {common}" if common else name
