"""From rule fields as users write them to one canonical Variant, or to a message that names the cause."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from oial_dist.errors import InputError, suggest
from oial_dist.games.cards import MAX_PACKS, RANKS, SUITS, Deck
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant

CHOICES = {
    "game": tuple(GAMES),
    "match": ("rank_or_suit", "suit", "rank"),
    "moves": ("pile", "top_card"),
    "cascade": ("leftmost", "rightmost", "none"),
    "prefer": ("near", "far", "random"),
    "player": ("fixed", "greedy", "hindsight"),
}
DECK_LIMITS = {"ranks": len(RANKS), "suits": len(SUITS), "packs": MAX_PACKS}
MAX_DISTANCE = 8


def parse_variant(given: Mapping[str, Any]) -> Variant:
    """Validate rule fields. Missing ones take their defaults, and `name`, a mere label, is passed over."""
    values: dict[str, Any] = {}
    for name, value in given.items():
        if name in CHOICES:
            values[name] = _choice(name, value)
        elif name == "deck":
            values[name] = _deck(value)
        elif name == "reach":
            values[name] = _reach(value)
        elif name != "name":
            known = [field.name for field in fields(Variant)]
            raise InputError(f"rules.{name}: no such field. {suggest(str(name), known)}")
    variant = Variant(**values)
    if len(variant.reach) == 1:
        variant = replace(variant, prefer="near")
    _refuse_meaningless(variant)
    return variant


def _choice(name: str, value: Any) -> str:
    word = re.sub(r"[\s-]+", "_", str(value).strip().lower())
    # An empty YAML value must not pass for `cascade: none`.
    if value is None or word not in CHOICES[name]:
        raise InputError(f"rules.{name}={'' if value is None else value}: choose from {', '.join(CHOICES[name])}.")
    return word


def _whole(value: Any, highest: int) -> int | None:
    digits = re.fullmatch(r"\s*([0-9]{1,9})(?:\.0*)?\s*", str(value))
    return int(digits[1]) if digits and 1 <= int(digits[1]) <= highest else None


def _deck(given: Any) -> Deck:
    if not isinstance(given, Mapping):
        raise InputError(f"rules.deck={given}: a deck has the fields ranks, suits and packs, as in rules.deck.ranks=8.")
    counts = {}
    for name, value in given.items():
        if name not in DECK_LIMITS:
            raise InputError(f"rules.deck.{name}: no such field. {suggest(str(name), DECK_LIMITS)}")
        count = _whole(value, DECK_LIMITS[name])
        if count is None:
            raise InputError(f"rules.deck.{name}={value}: give a whole number from 1 to {DECK_LIMITS[name]}.")
        counts[name] = count
    return Deck(**counts)


def _reach(given: Any) -> tuple[int, ...]:
    if isinstance(given, Sequence) and not isinstance(given, str):
        items = list(given)
    else:
        items = [] if given is None else re.findall(r"[^\s,;\[\]()]+", str(given))
    if not items:
        raise InputError(f"rules.reach=[]: give at least one distance from 1 to {MAX_DISTANCE}, as in [1,3].")
    distances = {_whole(item, MAX_DISTANCE) for item in items}
    if None in distances:
        raise InputError(f"rules.reach=[{','.join(map(str, items))}]: distances run from 1 to {MAX_DISTANCE}.")
    return tuple(sorted(filter(None, distances)))


def _refuse_meaningless(variant: Variant) -> None:
    defaults = Variant().flat_fields()
    allowed = GAMES[variant.game].fields
    for name, value in variant.flat_fields().items():
        if name == "game" or value == defaults[name]:
            continue
        if name not in allowed:
            raise InputError(f"rules.{name}={value}: game={variant.game} takes only {', '.join(allowed)}.")
        if variant.player != "fixed" and name in ("moves", "cascade", "prefer"):
            raise InputError(
                f"rules.{name}={value}: player={variant.player} makes its own choices and needs "
                f"{name}={defaults[name]}."
            )
    if variant.game == "original" and variant.prefer == "random":
        raise InputError("rules.prefer=random: game=original takes prefer=near or prefer=far.")
