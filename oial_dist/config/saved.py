"""The config.yaml that is saved with every record, given back as `rules=PATH` or by `--config-name`."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.games import parse_variant
from oial_dist.readers.text import name_of
from oial_dist.store.formats import DamageError, unseal

# These say where and how the games were played. The answer does not depend on them, and they may be another's.
_SETTING = ("engine", "store", "cluster", "tracking")
COMMAND = "command"  # A file has it if the answer depends on arguments that are no keys.


def is_saved(fields: Mapping[str, object]) -> bool:
    """Whether a file holds a whole configuration, and not just rules."""
    return "variants" in fields or any(isinstance(fields.get(section), Mapping) for section in ("rules", "sweep"))


def deciding_fields(fields: Mapping[str, object]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in (*_SETTING, COMMAND)}


def check_kind(path: Path, fields: Mapping[str, object], to_play: bool) -> None:
    """Only a run's or a sweep's file can be played again by `oial run`."""
    if to_play and COMMAND in fields:
        raise InputError(
            f"{name_of(path)} lacks some arguments. To reproduce it: {printable(str(fields[COMMAND]), 10_000)}"
        )
    command = _other_command(path, fields) if to_play or "variants" in fields else None
    if command:
        raise InputError(f"{name_of(path)} is not from a run or a sweep. To reproduce it: {printable(command, 10_000)}")


def _other_command(path: Path, fields: Mapping[str, object]) -> str | None:
    # Only the record beside it tells a verification's or a benchmark's from a run's.
    with suppress(OSError, DamageError):
        record = unseal(path.with_name("run.json").read_bytes(), name_of(path))
        if path.name == "config.yaml":
            return None if record["kind"] in ("run", "sweep") else str(record["command"])
    if fields.keys() == {"rules", "target", *_SETTING}:
        return shlex.join(["oial", "exact", f"rules={path}"])
    with suppress(LookupError, TypeError):  # Then its keys are refused like any others that are unknown.
        return _comparison(fields)
    return None


def _comparison(fields: Mapping[str, Any]) -> str:
    words, targets = [], set()
    for entrant in fields["variants"]:
        variant = parse_variant(entrant["rules"])
        fields_given = [
            word for word in variant.overrides() if not (variant.function and word.startswith("rules.game="))
        ]
        preset = variant.function.origin if variant.function else "classic"
        words.append(" ".join([preset, *(word.removeprefix("rules.") for word in fields_given)]))
        if entrant["target"] not in (None, str(variant.win)):
            targets.add(f"target={entrant['target']}")
    if fields["all_pairs"] == "true":
        words.append("--all-pairs")
    if "until" in fields:
        words += ["--on", fields["on"], f"until.margin={fields['until']['margin']}"]
    return shlex.join(["oial", "compare", *words, f"games={fields['games']}", f"seed={fields['seed']}", *targets])
