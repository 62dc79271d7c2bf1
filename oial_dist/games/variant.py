"""The fields that tell one set of rules from another."""

from dataclasses import asdict, dataclass, field
from typing import Any

from oial_dist.games.cards import Deck


@dataclass(frozen=True)
class Variant:
    """Immutable rules. Users' values go through `model.validation.parse_variant`, which makes equal rules equal."""

    game: str = "accordion"
    deck: Deck = field(default_factory=Deck)
    reach: tuple[int, ...] = (1, 3)
    match: str = "rank_or_suit"
    moves: str = "pile"
    cascade: str = "leftmost"
    prefer: str = "near"
    player: str = "fixed"

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"reach": list(self.reach)}

    def overrides(self, base: "Variant | None" = None) -> list[str]:
        """The command-line overrides that turn `base`, the classic rules by default, into this variant."""
        others = (base or Variant()).flat_fields()
        return [f"rules.{name}={value}" for name, value in self.flat_fields().items() if value != others[name]]

    def flat_fields(self) -> dict[str, str]:
        """Every field as users type it: `deck.ranks` is `13` and `reach` is `[1,3]`."""
        fields = self.to_dict()
        fields |= {f"deck.{name}": value for name, value in fields.pop("deck").items()}
        return {name: str(value).replace(" ", "") for name, value in fields.items()}
