"""A variant as data: its fields, as they are declared, typed, stored and keyed."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from oial_dist.cards import Deck
from oial_dist.games.fields import DECK_FIELDS, Field, spelt

DEFAULT_GAME = "accordion"

# The first release wrote these fields for each of its games, and its stores are keyed by them.
RELEASED_FIELDS = {"reach": (1, 3), "match": "rank_or_suit", "moves": "pile"}
RELEASED_FIELDS |= {"cascade": "leftmost", "prefer": "near", "player": "fixed"}


@dataclasses.dataclass(frozen=True)
class RuleFields:
    deck: Deck = dataclasses.field(default_factory=Deck)

    game: ClassVar[str]
    version: ClassVar[int] = 1  # Changes with behaviour or a default, never with speed. It is part of every series key.
    locked: ClassVar[tuple[str, ...]] = ()  # Inherited fields that must keep their defaults.
    always_written: ClassVar[Mapping[str, object]] = {}
    added_later: ClassVar[tuple[str, ...]] = ()  # Fields that the game did not have when it was first released.

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field]:
        """By the name that follows `rules.`. Config, validation and `--help` all take them from here."""
        return DECK_FIELDS | {name: one.metadata["field"] for name, one in cls.attributes().items()}

    @classmethod
    @cache
    def attributes(cls) -> dict[str, dataclasses.Field[Any]]:
        """Those of the fields but the deck, by the same names."""
        return {one.metadata["name"] or one.name: one for one in dataclasses.fields(cls) if one.metadata}

    def own_values(self) -> dict[str, object]:
        """The fields but the deck."""
        return {name: getattr(self, one.name) for name, one in self.attributes().items()}

    def to_dict(self) -> dict[str, Any]:
        return self.identity()

    def identity(self) -> dict[str, Any]:
        """What a series key covers. A field at its default is left out, so that a new field changes no key."""
        told = {name: value for name, value in self.own_values().items() if value != self.fields()[name].default}
        written = {name: _as_json(value) for name, value in {**self.always_written, **told}.items()}
        deck = {name: count for name, count in dataclasses.asdict(self.deck).items() if count}  # Only jokers can be 0.
        return {"game": self.game, "deck": deck, **written}

    def flat_fields(self) -> dict[str, str]:
        """Every field as users type it: `deck.ranks` is `13` and `reach` is `[1,3]`."""
        own = self.own_values()
        deck = {f"deck.{name}": count for name, count in dataclasses.asdict(self.deck).items()}
        return {name: spelt(value) for name, value in {"game": self.game, **self.always_written, **own, **deck}.items()}

    def recorded_fields(self) -> dict[str, str]:
        """For MLflow. Audits compare these with copies that were made before some of the fields were added."""
        unsaid = {name: spelt(self.fields()[name].default) for name in ("deck.jokers", *self.added_later)}
        return {name: value for name, value in self.flat_fields().items() if value != unsaid.get(name)}

    def changes(self, base: "RuleFields | None" = None) -> dict[str, str]:
        """The fields that turn `base`, the classic rules by default, into this variant."""
        others = type(self)().flat_fields() | (base.flat_fields() if base else {"game": DEFAULT_GAME})
        return {name: value for name, value in self.flat_fields().items() if value != others[name]}

    def overrides(self, base: "RuleFields | None" = None) -> list[str]:
        return [f"rules.{name}={value}" for name, value in self.changes(base).items()]


def _as_json(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value if isinstance(value, int | float) else str(value)
