"""The rules that a wrong implementation may be playing instead, likeliest first."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, product
from operator import attrgetter, ne

from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.validation import CHOICES, MAX_DISTANCE

_other_fields = attrgetter(*CHOICES, "deck")
_DISTANCES = range(1, MAX_DISTANCE + 1)
_REACHES = [reach for size in _DISTANCES for reach in combinations(_DISTANCES, size)]


def differences(one: Variant, other: Variant) -> int:
    """How many slips apart two variants are. Each distance that is added, dropped or moved is one."""
    fields = sum(map(ne, _other_fields(one), _other_fields(other)))
    return fields + max(len(set(one.reach) - set(other.reach)), len(set(other.reach) - set(one.reach)))


def suspects(claimed: Variant, presets: Iterable[Variant]) -> tuple[list[Variant], list[Variant]]:
    """The usual suspects, which are the presets and all single slips, and then every other setting of the fields."""
    decks = GAMES[claimed.game].decks
    known = [preset for preset in presets if GAMES[preset.game].decks == decks]
    # A preset's rules with the claimed deck, or its deck too.
    known = [replace(preset, deck=claimed.deck) for preset in known] + known
    slips = {suspect: differences(suspect, claimed) for suspect in [*known, *([] if decks > 1 else _settings(claimed))]}
    ranked = [(suspect, count) for suspect, count in sorted(slips.items(), key=lambda item: item[1]) if count]
    is_preset = set(known).__contains__
    usual = [suspect for suspect, count in ranked if count == 1 or is_preset(suspect)]
    return usual, [suspect for suspect, count in ranked if count > 1 and not is_preset(suspect)]


def _settings(claimed: Variant) -> list[Variant]:
    deck = claimed.deck
    aims = [(reach, prefer) for reach in _REACHES for prefer in CHOICES["prefer"][: 3 if len(reach) > 1 else 1]]
    habits = product(aims, CHOICES["match"], CHOICES["moves"], CHOICES["cascade"])
    return [
        *(
            Variant(deck=deck, reach=reach, match=match, moves=moves, cascade=cascade, prefer=prefer)
            for (reach, prefer), match, moves, cascade in habits
            if prefer != "random" or (moves, cascade) == ("pile", "leftmost")
        ),
        *(Variant("original", deck, reach, prefer=prefer) for reach, prefer in aims if prefer != "random"),
        # With more distances a search takes too long to try on the off chance.
        *(Variant(deck=deck, reach=claimed.reach, match=claimed.match, player=player) for player in CHOICES["player"]),
    ]
