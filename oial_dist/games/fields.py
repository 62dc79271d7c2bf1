"""The fields of a game's rules: how each is declared, and read as users write it."""

import dataclasses
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from oial_dist.base.errors import InputError
from oial_dist.cards import MAX_CARDS, MAX_JOKERS, MAX_PACKS, RANKS, SUITS


class Field(NamedTuple):
    default: object
    about: str
    parse: Callable[[object], object]  # Raises ValueError with what is allowed.
    options: Collection[str] = ()  # They may grow after the field is declared, as the players do.

    def read(self, name: str, value: object) -> object:
        try:
            return self.parse(value)
        except ValueError as allowed:
            raise InputError(f"rules.{name}={spelt(value)}: {allowed}.") from None

    def declared(self, name: str | None = None) -> Any:
        """This field, for the body of a game's class. Users type `name`, where that cannot be the attribute's."""
        return dataclasses.field(default=self.default, metadata={"field": self, "name": name})


def choice(options: Collection[str], about: str) -> Field:
    """One of some words, by default the first. A mapping gives what each word stands for."""

    def parse(value: object) -> object:
        word = re.sub(r"[\s-]+", "_", str(value).strip().lower())
        # An empty YAML value must not pass for `cascade: none`.
        if value is None or word not in options:
            raise ValueError(f"choose from {', '.join(options)}")
        return options[word] if isinstance(options, Mapping) else word

    return Field(parse(next(iter(options))), about, parse, options)


def whole(default: int, lowest: int, highest: int, about: str) -> Field:
    def parse(value: object) -> int:
        digits = re.fullmatch(r"\s*(-?[0-9]{1,18})(?:\.0*)?\s*", str(value))
        if not digits or not lowest <= int(digits[1]) <= highest:
            raise ValueError(f"give a whole number from {lowest} to {highest}")
        return int(digits[1])

    return Field(default, f"{about}: {lowest} to {highest}", parse)


def spelt(value: object) -> str:
    """A field's value as users type it."""
    if isinstance(value, list | tuple):
        return f"[{','.join(map(spelt, value))}]"
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}:{spelt(item)}" for key, item in value.items()) + "}"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _parse_dealt(value: object) -> object:
    try:
        return "all" if str(value).strip().lower() == "all" else whole(1, 1, MAX_CARDS, "").parse(value)
    except ValueError:
        raise ValueError("give all, or a whole number from 1 to the size of the deck") from None


DEALT = Field("all", "the cards that are played: all, or only the first so many", _parse_dealt)
DECK_FIELDS = {
    "deck.ranks": whole(len(RANKS), 1, len(RANKS), "ranks, from the ace up"),
    "deck.suits": whole(len(SUITS), 1, len(SUITS), "suits, in the order C D H S"),
    "deck.packs": whole(1, 1, MAX_PACKS, "copies of each card"),
    "deck.jokers": whole(0, 0, MAX_JOKERS, "jokers in the whole deck"),
}
