"""From a command's words to its points: one for a plain run, and one for every combination in a sweep."""

import math
import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from operator import attrgetter

from oial_dist.base.configurable import ConfigDir
from oial_dist.base.errors import InputError, join
from oial_dist.config.arguments import override, sweeping
from oial_dist.config.catalogue import Catalogue, Purpose, UserFiles
from oial_dist.config.composing import Composer
from oial_dist.config.keys import shown
from oial_dist.config.names import apart, in_order, name_of
from oial_dist.config.overrides import MAX_POINTS, Assignment, Override, Word, parse_word
from oial_dist.config.settings import Settings, validate

# These say where a sweep is played and kept, so its points share them and its answer does not depend on them.
PLACES = ("store", "cluster", "tracking")
# Spaces part the words of a named sweep's line, except inside brackets and quotes.
_LINE_WORD = re.compile(
    r"""(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^][]*]|\{[^{}]*}|'(?:\\.|[^'\\])*'|"[^"]*"|,\s+|\S)+"""
)


@dataclass(frozen=True)
class Point:
    settings: Settings
    swept: dict[str, str]  # The keys that tell it from other points, with their values.
    name: str  # Such as `classic deck.ranks=13 target=2`.

    @property
    def line(self) -> str:
        """As in a named sweep. A swept field is there even at its default, so that the lines still make a grid."""
        words, fields = self.settings.words, self.settings.variant.flat_fields()
        lacking = {f"rules.{name}" for name in fields.keys() - {"game"}} - {word.partition("=")[0] for word in words}
        return " ".join([*words, *(f"{key}={value}" for key, value in self.swept.items() if key in lacking)])


@dataclass(frozen=True)
class LeftOut:
    """A corner of a grid, whose values make no sense together."""

    place: str  # Such as `rules.player=greedy rules.prefer=far`.
    reason: str

    def __str__(self) -> str:
        return self.reason if self.reason.startswith(self.place) else f"at {self.place}: {self.reason}"


def left_out_in_words(left_out: Iterable[LeftOut]) -> list[str]:
    """A sentence for each reason, which names the first few of its points."""
    places: dict[str, list[str]] = {}
    for corner in left_out:
        places.setdefault(corner.reason, []).append(f"({corner.place})")
    return [f"Left out {join(some)}. {reason}" for reason, some in places.items()]


@dataclass(frozen=True)
class Loaded:
    points: tuple[Point, ...]
    is_single: bool  # A plain run, which has no parent record.
    overrides: Sequence[Override]  # With any random seed filled in.
    files: UserFiles
    left_out: tuple[LeftOut, ...] = ()

    @property
    def name(self) -> str:
        """Such as `sweep over deck.ranks: far_first target=2`: what is swept, and what all points have in common."""
        named = [shown(word.assignments[0].value) for word in self.overrides if word.key == "sweep"]
        swept = in_order(word.key.removeprefix("rules.") for word in self.overrides if word.sweeps)
        names = [point.name for point in self.points]
        common = apart(names, room=0).shared if len(set(names)) > 1 else names[0]
        name = " ".join(["sweep", *named[-1:], *(["over", " × ".join(swept)] if swept else [])])
        return f"{name}: {common}" if common else name


def load_sweep(
    overrides: Sequence[Word],
    config_dir: ConfigDir = None,
    multirun: bool = True,
    purpose: Purpose = "play",
    verb: str | None = "run",
) -> Loaded:
    """Every point that makes sense. Without `multirun`, only a named or saved sweep may have more than one.

    `verb` is the command that would sweep. With none, any sweep is refused.
    """
    catalogue = Catalogue(config_dir, purpose)
    composer = Composer(catalogue)
    words = [parse_word(text, catalogue, multirun) for text in overrides]
    _check_sweeping(words, multirun, verb or "run")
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
    points, left_out = _sensible_points(lines, shared, composer, drawn_seed)
    if len({attrgetter(*PLACES)(point.settings) for point in points}) > 1:
        raise InputError(f"the points of a sweep must have the same {', '.join(PLACES)}.")

    if any(point.settings.seed == drawn_seed for point in points):
        words = _pin_seed(words, drawn_seed)
    loaded = Loaded(points, not multirun and not listed, words, catalogue.files_read, left_out)
    if verb is None and not loaded.is_single:
        raise InputError(f"{loaded.name}: only `oial run`, `oial rare` and `oial submit` take a sweep.")
    return loaded


def _is_saved_sweep(word: Override, composer: Composer) -> bool:
    is_saved = word.key == "rules" and any(map(composer.is_saved_sweep, word.assignments))
    if is_saved and word.sweeps:
        raise InputError(f"{shown(word.text)}: a saved sweep cannot be one point of another.")
    return is_saved


def _check_sweeping(words: Sequence[Override], multirun: bool, verb: str = "run") -> None:
    for word in words:
        if not word.sweeps:
            continue
        text = shown(word.text)
        if word.key.partition(".")[0] in (*PLACES, "sweep"):
            raise InputError(f"{text}: {word.key} cannot be swept. If the comma is part of the value, quote the value.")
        if not multirun:
            as_list = f", or write {text.replace('=', '=[', 1)}] for one list" if word.key == "rules.reach" else ""
            raise InputError(f"{text}: this is a sweep, which takes `oial {verb} -m`{as_list}.")
        if sum(other.key == word.key for other in words) > 1:
            raise InputError(f"{text}: {word.key} is swept, so it can be given only once.")


def _line(text: str, common: Sequence[Override], catalogue: Catalogue) -> list[Override]:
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


def _sensible_points(
    lines: Sequence[Sequence[Override]], shared: set[str], composer: Composer, drawn_seed: int
) -> tuple[tuple[Point, ...], tuple[LeftOut, ...]]:
    """A point is left out only if each of its values serves in another. Otherwise that value is at fault."""
    points: list[Point] = []
    faults: list[tuple[LeftOut, set[int]]] = []
    serving: set[int] = set()  # By identity, so that a line's values must serve in that line, and the command's in any.
    for line in lines:
        telling = {word.key for word in line if word.text not in shared and (word.sweeps or word.key != "games")}
        for assignments in product(*(word.assignments for word in line)):
            swept = {one.key: shown(one.value) for one in assignments if one.key in telling}
            values = {id(line), *map(id, assignments)}
            if isinstance(point := _point(assignments, swept, composer, drawn_seed), LeftOut):
                faults.append((point, values))
            else:
                points.append(point)
                serving |= values
    if refused := [fault for fault, values in faults if not values <= serving]:
        # A bad value may first be met in a corner that is senseless anyway, whose reason would mislead.
        of_corners = {fault.reason for fault, values in faults if values <= serving}
        raise InputError(str(min(refused, key=lambda fault: fault.reason in of_corners)))
    names = apart([one.name for one in points], [one.settings.variant.flat_fields() for one in points], math.inf).names
    return tuple(replace(one, name=name) for one, name in zip(points, names, strict=True)), tuple(
        fault for fault, _ in faults
    )


def _point(
    assignments: Sequence[Assignment], swept: dict[str, str], composer: Composer, drawn_seed: int
) -> Point | LeftOut:
    place, composed = " ".join(f"{key}={value}" for key, value in swept.items()), None
    try:
        composed = composer.compose(assignments)
        settings = validate(composed, drawn_seed)
    except InputError as error:
        if composed is None:  # A bad key or file is no corner, and a file may be slow to fail at every point.
            raise InputError(str(LeftOut(place, str(error)))) from None
        return LeftOut(place, str(error))
    canonical = {"games": str(settings.games), "seed": str(settings.seed)}
    swept = {key: canonical.get(key, value) for key, value in swept.items()}
    return Point(settings, swept, _name(settings, swept))


def _name(settings: Settings, swept: dict[str, str]) -> str:
    """The label, and whatever else bears on the answer or was swept."""
    fields, values = settings.variant.flat_fields(), {**settings.changes, **settings.win_values}
    for key, value in swept.items():
        if not key.startswith("rules"):
            values.setdefault(key, value)
        elif (field := key.removeprefix("rules.")) not in ("rules", "name") and "rules.name" not in swept:
            values.setdefault(field, fields.get(field, value))
    # A function's fields stand as it declares them, whether they were changed or only swept.
    return name_of(settings.rules.name, {field: values[field] for field in fields if field in values} | values)


def _pin_seed(words: Sequence[Override], seed: int) -> list[Override]:
    def pinned(word: Override) -> Override:
        values = [seed if str(one.value).lower() == "random" else one.value for one in word.assignments]
        return sweeping("seed", values) if word.sweeps else override("seed", values[0])

    if all(word.key != "seed" for word in words):
        return [*words, override("seed", seed)]
    return [pinned(word) if word.key == "seed" else word for word in words]
