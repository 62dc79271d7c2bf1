"""Hydra's composition: groups and overrides in, one plain tree of values out."""

import copy
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.defaults_list import create_defaults_list
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from oial_dist.config.catalogue import ROOT, Catalogue
from oial_dist.config.schema import Schema
from oial_dist.config.words import Assignment, shown
from oial_dist.errors import InputError, OialError, suggest
from oial_dist.model.validation import parse_variant
from oial_dist.readers.text import printable


def flatten(tree: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """A tree's leaves by their dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in tree.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, Mapping) and value else {f"{prefix}{key}": value}
    return flat


def _plain(config: DictConfig, resolve: bool) -> dict[str, Any]:
    return OmegaConf.to_container(config, resolve=resolve, throw_on_missing=resolve)  # type: ignore[return-value]


KEYS = tuple(flatten(_plain(OmegaConf.structured(Schema), resolve=False)))
_SECTIONS = {key.rpartition(".")[0] for key in KEYS} - {""}


@dataclass(frozen=True)
class Composed:
    values: dict[str, Any]  # By dotted key.
    preset: Path | None  # The file that the rules came from.
    overridden: frozenset[str]  # The keys whose values the command line changed.


class Composer:
    """Composes each choice of groups once, since the points of a sweep mostly differ in plain values."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._bases: dict[str, tuple[DictConfig, dict[str, Any], Path | None]] = {}

    def compose(self, assignments: Sequence[Assignment]) -> Composed:
        groups = [one for one in assignments if self._chooses_group(one)]
        if repr(groups) not in self._bases:
            self._bases[repr(groups)] = self._compose_groups(groups)
        base, before, preset = self._bases[repr(groups)]
        config = copy.deepcopy(base)
        for assignment in assignments:
            if not self._chooses_group(assignment):
                self._apply(assignment, config)
        with _explained():
            values = flatten(_plain(config, resolve=True))
        values = {key: values.get(key) for key in KEYS}
        changed = frozenset(key for key in KEYS if shown(values[key]) != shown(before.get(key)))
        return Composed(values, preset, changed)

    def _chooses_group(self, assignment: Assignment) -> bool:
        return self._catalogue.group_exists(assignment.key) and not isinstance(assignment.value, dict)

    def _compose_groups(self, groups: Sequence[Assignment]) -> tuple[DictConfig, dict[str, Any], Path | None]:
        overrides = [self._resolve_choice(group).to_hydra() for group in groups]
        config: DictConfig = OmegaConf.structured(Schema)
        with _explained():
            listed = create_defaults_list(self._catalogue, ROOT, overrides, prepend_hydra=False, skip_missing=False)
        for default in listed.defaults:
            loaded = self._catalogue.load_config(default.config_path or "")
            if loaded is None or default.config_path == "schema":
                continue
            fields = _plain(DictConfig(loaded.config), resolve=False)
            for part in reversed(default.package.split(".") if default.package else []):
                fields = {part: fields}
            with _explained(f"{loaded.path}: "):
                _check_fields(fields)
                config.merge_with(fields)
        preset = self._catalogue.file_of(f"rules/{listed.overrides.known_choices.get('rules')}")
        return config, flatten(_plain(config, resolve=False)), preset

    def _resolve_choice(self, group: Assignment) -> Assignment:
        if group.prefix == "~" or group.value is None:
            return Assignment("~", group.key, None)
        # The root's own groups are chosen, and the user's groups appended, with or without a plus.
        prefix = "" if group.key in (*_SECTIONS, "budget") else "+"
        return Assignment(prefix, group.key, self._catalogue.choose(group.key, _as_text(group.value)))

    def _apply(self, assignment: Assignment, config: DictConfig) -> None:
        with _explained():
            _check_fields({assignment.key: assignment.value})
            ConfigLoaderImpl._apply_overrides_to_config([assignment.to_hydra()], config)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else shown(value)


def _check_fields(fields: Mapping[str, Any]) -> None:
    """Refuse what does not fit the schema, in plainer words than OmegaConf has."""
    for key, value in flatten(fields).items():
        if key in _SECTIONS:
            inside = ", ".join(known for known in KEYS if known.rpartition(".")[0] == key)
            raise InputError(f"{key}={shown(value)}: set one of its fields: {inside}.")
        if key not in KEYS:
            raise InputError(f"{printable(key)}: no such key. {_suggest_key(key)}")
        if key == "sweep.points" and not (isinstance(value, list) and all(isinstance(line, str) for line in value)):
            raise InputError("sweep.points: give a list of lines of overrides, such as `- rules=classic games=1e9`.")
        if key not in ("rules.reach", "sweep.points") and isinstance(value, list | dict | bool):
            raise InputError(f"{key}={shown(value)}: give a single value. To sweep, write {key}=A,B and add -m.")
        if value is None and key.startswith("rules.") and key not in ("rules.name", "rules.games"):
            section, _, name = key.removeprefix("rules.").rpartition(".")
            parse_variant({section: {name: ""}} if section else {name: None})


def _suggest_key(key: str) -> str:
    section, _, name = key.rpartition(".")
    if elsewhere := [known for known in KEYS if known.endswith(f".{name.lower()}") or known == name.lower()]:
        return f"Did you mean {' or '.join(elsewhere)}?"
    nearby = {known.removeprefix(f"{section}.") for known in KEYS if known.startswith(f"{section}.")}
    if nearby:
        return suggest(name, sorted(nearby))
    hint = suggest(key, [*KEYS, "rules", "cluster", "sweep", "budget"])
    return hint if hint.startswith("Did") else suggest(key, [*Schema.__annotations__, "budget"])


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
        raise InputError(f"{place}a `defaults` list includes itself.") from None
    except (HydraException, OmegaConfBaseException, ValueError) as error:
        cause = error.__cause__ if isinstance(error.__cause__, OmegaConfBaseException) else error
        key = getattr(cause, "full_key", None)
        problem = re.split(r"\n\s*(?:full_key|Available options|Config search path)", str(cause))[0]
        problem = printable(" ".join(problem.split()).rstrip("."), 300)
        raise InputError(f"{place}{f'{key}: ' if key else ''}{problem}.") from None
