"""Naming variants: a preset's name and some fields, as in `classic prefer=far deck.ranks=8`.

A stored name stands alone. Where several stand side by side, each shows what sets it apart, and that is never cut.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from oial_dist.games import all_fields
from oial_dist.games.fields import DECK_FIELDS

BEFORE_A_FIELD = re.compile(r"\s+(?=[\w.]+=)")

_AT_A_GLANCE = 32  # Letters.
_LAST_KEYS = (*DECK_FIELDS, "target", "until.wins", "until.precision", "seed", "games")


class Apart(NamedTuple):
    names: list[str]
    shared: str  # What they all have in common and leave out, to be said once.


@cache
def _places() -> dict[str, int]:
    first = ["rules", *(name for name in all_fields() if name not in _LAST_KEYS)]
    return {key: place for place, key in enumerate([*first, "", *_LAST_KEYS])}


def in_order(keys: Iterable[str]) -> list[str]:
    """The preset, the game's fields, those of a function, the deck, and then what is asked of the run."""
    return sorted(keys, key=lambda key: _places().get(key.removeprefix("rules."), _places()[""]))


def name_of(preset: str, fields: Mapping[str, object]) -> str:
    return " ".join(filter(None, [preset, *(f"{key}={fields[key]}" for key in in_order(fields))]))


def parts_of(name: str) -> tuple[str, dict[str, str]]:
    """What `name_of` was given. A store keeps only the name."""
    preset, *words = BEFORE_A_FIELD.split(name)
    return preset, dict(word.partition("=")[::2] for word in words)


def saved_sweep_in(name: str) -> str:
    """`habits`, for `sweep habits over seed: classic`. Empty if the sweep or race was not a named one."""
    _kind, *words = name.partition(": ")[0].partition(" over ")[0].split()
    return " ".join(words)


def apart(
    names: Sequence[str], fields: Sequence[Mapping[str, str]] = (), room: float = _AT_A_GLANCE, terse: bool = False
) -> Apart:
    """Each name by what sets it apart from the others. Names that all fit the `room` lose nothing.

    `fields` has all those of each variant, which tell equal names apart. `terse` is for a narrow place under a heading
    that lists the keys: there a value that is no number stands without its key.
    """
    presets, told, twins = list[str](), list[dict[str, str]](), defaultdict[str, list[int]](list)
    for at, name in enumerate(names):
        preset, named = parts_of(name)
        presets.append(preset)
        told.append(named)
        twins[name].append(at)
    for alike in twins.values() if fields else ():
        everywhere = set.intersection(*(set(fields[at].items()) for at in alike))
        for at in alike:
            told[at] |= {key: value for key, value in fields[at].items() if (key, value) not in everywhere}
    whole = list(map(name_of, presets, told))
    if len(set(whole)) < 2 or max(map(len, whole)) <= room:
        return Apart(whole, "")

    shared = {key: value for key, value in told[0].items() if all(its.get(key) == value for its in told)}
    own = [{key: its[key] for key in in_order(its) if key not in shared} for its in told]
    preset = presets[0] if len(set(presets)) == 1 and all(own) else ""
    presets = ["" if preset else one for one in presets]
    short = list(map(name_of, presets, own))
    if terse and max(map(len, short)) > room and len(set(map(tuple, own))) == 1:
        short = [" ".join([one, *map(_tersely, its.items())]).strip() for one, its in zip(presets, own, strict=True)]
    return Apart(short, name_of(preset, shared))


def _tersely(field: tuple[str, str]) -> str:
    key, value = field
    return f"{key.removeprefix('deck.')}={value}" if re.fullmatch(r"[-\d.e]*|true|false", value) else value
