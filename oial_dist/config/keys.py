"""Every key of the configuration with its default, and what is said of a key or a value that does not fit."""

from collections.abc import Callable, Mapping
from typing import Any

from oial_dist.base.configurable import GROUPS as GROUPS
from oial_dist.base.configurable import KEYS
from oial_dist.base.errors import InputError, suggest
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.games import all_fields
from oial_dist.games.fields import spelt
from oial_dist.games.function.definition import Definition

LINES = "sweep.points"  # Lines of overrides, each of which may sweep.
MATCH = "rules.match"  # A mapping under this key is its value, and no section.
NO_HYDRA = "Hydra's own settings have no effect here. `store`, `cluster` and `sweep` take their place."


def flatten(tree: Mapping[str, object], prefix: str = "") -> dict[str, Any]:
    """A tree's leaves by their dotted keys."""
    flat: dict[str, object] = {}
    for key, value in tree.items():
        dotted = f"{prefix}{key}"
        flat |= flatten(value, f"{dotted}.") if isinstance(value, Mapping) and dotted != MATCH else {dotted: value}
    return flat


def nest(flat: Mapping[str, object]) -> dict[str, Any]:
    """The inverse of `flatten`."""
    tree: dict[str, Any] = {}
    for key, value in flat.items():
        *sections, name = key.split(".")
        branch = tree
        for section in sections:
            branch = branch.setdefault(section, {})
        branch[name] = value
    return tree


DEFAULTS = {name: key.default for name, key in KEYS.items()}
SECTIONS = list(dict.fromkeys(key.partition(".")[0] for key in DEFAULTS))


def all_defaults(function: Definition | None) -> dict[str, object]:
    """With the keys that the games declare."""
    rules = {f"rules.{name}": field.default for name, field in all_fields(function).items()}
    typed = {key: list(value) if isinstance(value, tuple) else spelt(value) or None for key, value in rules.items()}
    return {**typed, **DEFAULTS}


def with_leaves(value: Any, change: Callable[[Any], object]) -> Any:
    """The same lists and mappings, with all else in them changed."""
    if isinstance(value, dict):
        return {key: with_leaves(item, change) for key, item in value.items()}
    return [with_leaves(item, change) for item in value] if isinstance(value, list) else change(value)


def shown(value: object, spell: Callable[[str], str] = lambda text: printable(without_credentials(text))) -> str:
    """A value on one line, as it would be typed."""
    if isinstance(value, list):
        return f"[{','.join(shown(item, spell) for item in value)}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}:{shown(item, spell)}" for key, item in value.items()) + "}"
    return "null" if value is None else spell(str(value))


def check_fields(fields: Mapping[str, object], defaults: Mapping[str, object]) -> None:
    """Refuse unknown keys and values of the wrong shape."""
    for key, value in fields.items():
        if key not in defaults:
            raise InputError(_unknown(key, value, defaults))
        if key == LINES:
            if not isinstance(value, list) or not all(isinstance(line, str) for line in value):
                raise InputError("sweep.points: give a list of lines of overrides, as in `- rules=classic games=1e9`.")
        elif value is None and defaults[key] is not None:
            raise InputError(f"{key}: give it a value, such as {shown(defaults[key])}, or leave it out.")
        elif isinstance(value, list) and not isinstance(defaults[key], list):
            raise InputError(f"{key}={shown(value)}: give a single value. To sweep, write {key}=A,B and add -m.")


def _unknown(key: str, value: object, defaults: Mapping[str, object]) -> str:
    section, _, name = key.rpartition(".")
    if key.partition(".")[0] == "hydra":
        return f"{printable(key)}: {NO_HYDRA}"
    if key in GROUPS and isinstance(value, str):
        return (
            f"{key}: {shown(value)}: a file chooses a preset in its `defaults` list, and sets only fields outside it."
        )
    if inside := [known for known in defaults if known.startswith(f"{key}.")]:
        return f"{key}={shown(value)}: set one of its fields: {', '.join(inside)}."
    if section in defaults:
        return f"{section}: it has no fields. Give it a value, such as {shown(defaults[section])}."
    if namesakes := [known for known in defaults if known.rpartition(".")[2] == name.lower()]:
        hint = f"Did you mean {' or '.join(namesakes)}?"
        if section == "rules" and not namesakes[0].startswith("rules."):
            hint = f"{namesakes[0]} is not one of the rules: give it on the command line."
    elif siblings := [known for known in defaults if known.startswith(f"{section}.")]:
        hint = suggest(name, dict.fromkeys(known.removeprefix(f"{section}.") for known in siblings))
    else:
        hint = suggest(key, [*defaults, *GROUPS])
        if not hint.startswith("Did you mean"):
            hint = suggest(key, dict.fromkeys([*SECTIONS, *GROUPS]))
    return f"{printable(key)}: no such key. {hint}"
