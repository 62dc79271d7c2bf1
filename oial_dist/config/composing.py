"""Composition: Hydra picks and orders the files, their keys are checked, and the overrides' values go on top."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from oial_dist.base.configurable import GROUPS, ROOT
from oial_dist.base.errors import InputError, OialError
from oial_dist.base.safe_text import printable
from oial_dist.config.catalogue import Catalogue
from oial_dist.config.hydra_private import DefaultsList, create_defaults_list
from oial_dist.config.keys import DEFAULTS, LINES, MATCH, all_defaults, check_fields, flatten, nest, shown
from oial_dist.config.overrides import Assignment
from oial_dist.games.function.definition import Definition


class Composed(NamedTuple):
    values: dict[str, Any]  # By dotted key. A field of the rules that nobody set is missing or None.
    preset: Path | None  # The file that the rules came from.
    preset_values: dict[str, object]  # As that preset alone has them.
    given: frozenset[str]  # The keys that the user set: by a word, a mapping, a choice of group or a file.
    function: Definition | None  # The game, if it is one.
    defaults: dict[str, object]  # Of every key that there is for this game.

    @property
    def overridden(self) -> set[str]:
        """The keys of the rules that were changed from the preset, by whatever means."""
        rules = {key: value for key, value in self.values.items() if key.startswith("rules.")}
        return {key for key, value in rules.items() if shown(value) != shown(self.preset_values[key])}


class Composer:
    """Composes each choice of groups once, since the points of a sweep mostly differ in plain values."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._bases: dict[str, Composed] = {}

    def compose(self, assignments: Sequence[Assignment]) -> Composed:
        base, changes = self._base(assignments), self._changes(assignments)
        values = base.values | changes
        del values[LINES]
        if any("${" in str(value) or value == "???" for value in values.values()):
            with _explained():
                filled = base.defaults | {key: value for key, value in values.items() if value is not None}
                resolved = flatten(_plain(DictConfig(nest(filled)), resolve=True))
                check_fields(resolved, base.defaults)
                values = {key: value if value is None else resolved[key] for key, value in values.items()}
        given = frozenset(key for key in base.given.union(changes) if values.get(key, "") is not None)
        return base._replace(values=values, given=given)

    def sweep_lines(self, assignments: Sequence[Assignment]) -> list[str]:
        """The lines of the named sweep, if there is one."""
        return list((self._base(assignments).values | self._changes(assignments))[LINES])

    def is_saved_sweep(self, rules: Assignment) -> bool:
        base = self._base([rules])
        return base.preset in self._catalogue.saved and bool(base.values[LINES])

    def _chooses_group(self, assignment: Assignment) -> bool:
        return self._catalogue.group_exists(assignment.key) and not isinstance(assignment.value, dict)

    def _changes(self, assignments: Sequence[Assignment]) -> dict[str, Any]:
        """Every key exists already, so `+` and `++` change nothing, and `~` goes back to the default."""
        changes: dict[str, object] = {}
        base = self._base(assignments)
        defaults = base.defaults
        for one in assignments:
            if not base.function and (entry := _entry_of_match(one)):
                so_far = (base.values | changes).get(MATCH) or defaults[MATCH]
                changes[MATCH] = _with_entry(shown(so_far), entry)
            elif not self._chooses_group(one):
                dropped = {key: DEFAULTS.get(key) for key in defaults if f"{key}.".startswith(f"{one.key}.")}
                if one.prefix != "~" or not dropped:
                    with _explained(f"{base.function.code.place()}: " if base.function and "rules" in one.key else ""):
                        check_fields(dropped := flatten({one.key: one.value}), defaults)
                changes |= dropped
        return changes

    def _base(self, assignments: Sequence[Assignment]) -> Composed:
        groups = [one for one in assignments if self._chooses_group(one)]
        game = flatten({one.key: one.value for one in assignments}).get("rules.game")
        if (key := repr((groups, game))) not in self._bases:
            self._bases[key] = self._merge_files(self.defaults_list(groups), game)
        return self._bases[key]

    def defaults_list(self, assignments: Sequence[Assignment]) -> DefaultsList:
        """The files that these choices of groups bring in, in Hydra's order."""
        choices = filter(None, (self._choice(one) for one in assignments if self._chooses_group(one)))
        return self._listed(list(choices), skip_missing=False)

    def _listed(self, choices: Sequence[Assignment], skip_missing: bool) -> DefaultsList:
        with _explained():
            overrides = [choice.to_hydra() for choice in choices]
            return create_defaults_list(self._catalogue, self._catalogue.root, overrides, False, skip_missing)

    @cached_property
    def _roots_groups(self) -> set[str]:
        return set(self._listed([], skip_missing=True).overrides.known_choices)

    def _choice(self, group: Assignment) -> Assignment | None:
        is_listed = group.key in self._roots_groups
        if group.prefix == "~" or group.value is None:
            return Assignment("~", group.key, None) if is_listed else None
        option = self._catalogue.choose(group.key, group.value if isinstance(group.value, str) else shown(group.value))
        if group.key == "rules" and not is_listed:
            # A preset holds only what differs from `classic`, so it would leave most of a saved file's rules standing.
            place, fields = self._fields_of(self._catalogue.root, None)
            if "rules.name" in fields:
                raise InputError(f"{place}it has rules of its own in place of a preset. Change them by rules.FIELD=.")
        # The root's own groups are chosen, and the others appended, with or without a plus.
        return Assignment("" if is_listed else "+", group.key, option)

    def _merge_files(self, listed: DefaultsList, game: object) -> Composed:
        """`game` is the one that an override names. It, or else the files' own, decides which fields there are."""
        preset = self._catalogue.file_of(f"rules/{listed.overrides.known_choices.get('rules')}")
        files = [(default, *self._fields_of(default.config_path, default.package)) for default in listed.defaults]
        named = [fields["rules.game"] for _, _, fields in files if "rules.game" in fields]
        function = self._catalogue.function(game or (named[-1] if named else None))
        defaults = all_defaults(function)
        values, preset_values = dict(DEFAULTS), dict(defaults)
        # What the built-in root chooses is no choice of the user's, but what a primary config chooses is.
        chosen = {_group_of(one.config_path) for one in listed.defaults if one.parent == self._catalogue.root != ROOT}
        chosen |= {f"{group}/" for group in listed.overrides.override_choices}
        unchosen = {ROOT} | ({f"{group}/" for group in GROUPS} - chosen)
        given = set() if "rules/" in unchosen else {key for key in defaults if key.startswith("rules.")}
        for default, place, fields in files:
            file = self._catalogue.file_of(default.config_path or "")
            with _explained(place):
                check_fields(fields, defaults)
            if default.package == "rules" and file != preset:
                # The count of a preset that this one builds on may be far too large for its rules.
                fields.pop("rules.games", None)
            values |= fields
            group, parent = _group_of(default.config_path), _group_of(default.parent)
            if not {group, parent} <= unchosen:
                given.update(fields)
            if group == "rules/" and file not in self._catalogue.saved:
                preset_values |= fields
        return Composed(values, preset, preset_values, frozenset(given), function, defaults)

    def _fields_of(self, config_path: str | None, package: str | None) -> tuple[str, dict[str, object]]:
        """What to call a file in a message, and its fields."""
        loaded = self._catalogue.load_config(config_path or "")
        assert loaded
        with _explained(place := f"{loaded.path}: "):
            return place, flatten(_plain(loaded.config), f"{package}." if package else "")


def _group_of(config_path: str | None) -> str:
    """With its slash, since a primary config may have a group's name. A file of no group stands for itself."""
    return "".join((config_path or ROOT).partition("/")[:2])


def _entry_of_match(one: Assignment) -> str | None:
    """The `1:colour` of `rules.match.1=colour`, or of `rules.match=1:colour`, which a shell makes of bare braces."""
    if one.key.startswith(f"{MATCH}.") and one.prefix != "~":
        return f"{one.key.removeprefix(f'{MATCH}.')}:{shown(one.value)}"
    return shown(one.value) if one.key == MATCH and re.match(r"\w+:", shown(one.value)) else None


def _with_entry(match: str, entry: str) -> dict[str, str]:
    """The other distances keep their tests."""
    entries = match.strip("{}").split(",") if ":" in match else [f"others:{match}"]
    return {distance.strip(): test for distance, _, test in (one.partition(":") for one in [*entries, entry])}


def _plain(config: object, resolve: bool = False) -> Any:
    return OmegaConf.to_container(config, resolve=resolve, throw_on_missing=resolve)


@contextmanager
def _explained(place: str = "") -> Iterator[None]:
    """Turn Hydra's and OmegaConf's failures into one line."""
    try:
        with warnings.catch_warnings():
            # Hydra's advice on its own upgrades means nothing to our users.
            warnings.simplefilter("ignore")
            yield
    except OialError as error:
        raise InputError(f"{place}{error}") from None
    except RecursionError:
        raise InputError(f"{place}a preset's `defaults` list leads back to that preset.") from None
    except (HydraException, OmegaConfBaseException, ValueError) as error:
        key = getattr(error, "full_key", None)
        problem = re.split(r"\n\s*(?:full_key|Available options|Config search path)", str(error))[0]
        problem = printable(" ".join(problem.split()).rstrip("."), 300)
        raise InputError(f"{place}{f'{key}: ' if key else ''}{problem}.") from None
