"""The rules that a wrong implementation may be playing instead, and how to name them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from oial_dist.config import NamedRules
from oial_dist.games import GAMES, Variant


def differences(one: Variant, other: Variant) -> int:
    """How many slips apart two variants are. Each item of a list that is added, dropped or moved is one."""
    ours, theirs = one.identity(), other.identity()
    pairs = [(ours.get(name), theirs.get(name)) for name in ours | theirs]
    return sum(
        max(len({*a} - {*b}), len({*b} - {*a})) if isinstance(a, list) and isinstance(b, list) else a != b
        for a, b in pairs
    )


@dataclass(frozen=True)
class Claim:
    """The rules that an implementation is said to play. Other rules are named in terms of these and the presets."""

    variant: Variant
    label: str
    words: list[str]
    presets: Mapping[str, Variant]

    def suspects(self) -> tuple[list[Variant], list[Variant]]:
        """The usual suspects, which are the presets and all single slips, and other settings of the fields."""
        claimed = self.variant
        alike = (one for one in self.presets.values() if (one.decks, one.unit) == (claimed.decks, claimed.unit))
        known = [preset for preset in alike if not preset.function or preset.game == claimed.game]
        # A preset's rules with the claimed deck, or its deck too.
        known = [replace(preset, deck=claimed.deck) for preset in known] + known
        others = [
            suspect for game in dict.fromkeys([*GAMES.values(), type(claimed)]) for suspect in game.suspects(claimed)
        ]
        slips = {suspect: differences(suspect, claimed) for suspect in [*known, *others]}
        ranked = [(suspect, count) for suspect, count in sorted(slips.items(), key=lambda item: item[1]) if count]
        is_preset = set(known).__contains__
        usual = [suspect for suspect, count in ranked if count == 1 or is_preset(suspect)]
        return usual, [suspect for suspect, count in ranked if count > 1 and not is_preset(suspect)]

    def _nearest(self, variant: Variant) -> tuple[str, list[str]]:
        """A preset, and the changes to it. Of equally near presets the first is taken, and `classic` comes first."""
        kin = [name for name, preset in self.presets.items() if preset.game == variant.game] or ["classic"]
        nearest = min(kin, key=lambda name: differences(self.presets[name], variant))
        return nearest, variant.overrides(self.presets[nearest])

    def overrides(self, variant: Variant) -> list[str]:
        if variant == self.variant:
            return self.words
        if variant.function:
            return NamedRules.nearest(variant).words
        preset, changes = self._nearest(variant)
        return [f"rules={preset}", *changes]

    def phrase(self, variant: Variant) -> str:
        """`far_first (classic with prefer=far)`, or as much of that as applies."""
        if variant == self.variant:
            return self.label
        preset, changes = self._nearest(variant)
        if variant.game != self.variant.game:
            return f"{preset} with {_fields(changes)}" if changes else preset
        slipped = f"{self.label} with {_fields(variant.overrides(self.variant))}"
        return slipped if changes else f"{preset} ({slipped})"


def _fields(overrides: list[str]) -> str:
    return " ".join(word.removeprefix("rules.") for word in overrides)
