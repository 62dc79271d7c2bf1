"""The config.yaml that is saved with every record, given back as `rules=PATH` or by `--config-name`."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from oial_dist.base.configurable import SUFFIXES
from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.config.files import read_yaml
from oial_dist.config.game_files import beside, is_function
from oial_dist.readers.text import name_of
from oial_dist.store.formats import DamageError, unseal

# These say where and how the games were played. The answer does not depend on them, and they may be another's.
_SETTING = ("engine", "store", "cluster", "tracking")
COMMAND = "command"  # A file has it if the answer depends on more than its keys.


def is_saved(fields: Mapping[str, object]) -> bool:
    """Whether a file holds a whole configuration, and not just rules."""
    return "variants" in fields or any(isinstance(fields.get(section), Mapping) for section in ("rules", "sweep"))


def deciding_fields(fields: Mapping[str, object]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in (*_SETTING, COMMAND)}


def check_kind(path: Path, fields: Mapping[str, object], to_play: bool) -> None:
    """Only a run's or a sweep's file can be played again by `oial run`."""
    if to_play and COMMAND in fields:
        raise InputError(
            f"{name_of(path)} lacks part of the request. To reproduce it: {printable(str(fields[COMMAND]), 10_000)}"
        )
    command = _other_command(path, fields) if to_play or "variants" in fields else None
    if command:
        raise InputError(f"{name_of(path)} is not from `oial run`. To reproduce it: {printable(command, 10_000)}")


def _other_command(path: Path, fields: Mapping[str, object]) -> str | None:
    if "variants" in fields:
        return shlex.join(["oial", "compare", str(path)])
    # Only the record beside it tells that of another study, or of a sweep of one, from a run's.
    with suppress(OSError, DamageError):
        record = unseal(path.with_name("run.json").read_bytes(), name_of(path))
        if path.name == "config.yaml":
            return None if record["command"].split()[:2] == ["oial", "run"] else str(record["command"])
    return shlex.join(["oial", "exact", f"rules={path}"]) if fields.keys() == {"rules", "target", *_SETTING} else None


def is_comparison(given: object) -> bool:
    """Whether this is the path of a comparison's file."""
    with suppress(InputError):
        return str(given).lower().endswith(SUFFIXES) and "variants" in read_yaml(Path(str(given)).expanduser())[0]
    return False


def read_comparison(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its keys, and its arguments. A function is played from the copy that lies beside the file."""
    fields = read_yaml(path)[0]
    try:
        variants = [{key: one for key, one in its["rules"].items() if key != "code"} for its in fields["variants"]]
        for rules in (rules for rules in variants if is_function(rules["game"])):
            rules["game"] = beside(path, rules["game"])
        target, *others = {its["target"] for its in fields["variants"]}
        keys = {"games": fields["games"], "seed": fields["seed"], "target": None if others else target}
        keys["until.margin"] = fields.get("until", {}).get("margin")
        arguments = {"variants": variants, "all_pairs": fields["all_pairs"] == "true", "on": fields.get("on")}
    except (LookupError, TypeError, AttributeError, ValueError):
        raise InputError(f"{name_of(path)}: it has `variants`, but is not as a comparison saved it.") from None
    return {key: value for key, value in keys.items() if value is not None}, arguments
