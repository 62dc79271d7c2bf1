"""The built-in games, and the way from fields as users write them to a variant of any game."""

from collections.abc import Mapping
from typing import Any

from oial_dist.base.errors import InputError, suggest
from oial_dist.cards import Deck
from oial_dist.games import accordion, matching, original  # noqa: F401 - Each adds its games to GAMES.
from oial_dist.games.fields import DECK_FIELDS, Field, choice, spelt
from oial_dist.games.function import FunctionGame
from oial_dist.games.function.definition import Definition
from oial_dist.games.rule_fields import DEFAULT_GAME
from oial_dist.games.variant import GAMES, Variant

CLASSIC = accordion.Accordion()


def all_fields(function: Definition | None = None) -> dict[str, Field]:
    """Those of a game that is a function, or else of all others. Where they share a name, the first stands for all."""
    fields = {"game": choice(GAMES.keys(), "a Python file, or the game")}
    if function:
        return fields | function.fields
    for game in GAMES.values():
        fields |= {name: field for name, field in game.fields().items() if name not in fields}
    return fields


def parse_variant(given: Mapping[str, Any], function: Definition | None = None) -> Variant:
    """Validate rule fields. Missing ones take their defaults, and `name`, a mere label, is passed over."""
    if "code" in given:
        function = Definition.from_dict(given.get("game"), given["code"])
    known, deck = all_fields(function), given.get("deck", {})
    if not isinstance(deck, Mapping):
        raise InputError(f"rules.deck={deck}: a deck has ranks, suits, packs and jokers, as in rules.deck.ranks=8.")
    game = FunctionGame if function else GAMES[str(known["game"].read("game", given.get("game", DEFAULT_GAME)))]
    fields = function.fields if function else game.fields()
    taken = {name: field for name, field in fields.items() if name not in game.locked}
    flat = {f"deck.{name}": count for name, count in deck.items()} | dict(given)
    values: dict[str, Any] = {}
    for name, written in flat.items():
        if name in taken:
            values[name] = taken[name].read(name, written)
        elif name in known:
            if name != "game" and (value := known[name].read(name, written)) != known[name].default:
                raise InputError(f"rules.{name}={spelt(value)}: game={game.game} takes only {', '.join(taken)}.")
        elif name not in ("name", "deck", "code"):
            raise InputError(f"rules.{name}: no such field. {suggest(str(name), known)}")
    counts = {name.removeprefix("deck."): values.pop(name) for name in DECK_FIELDS if name in values}
    if function:
        return FunctionGame.of(function, Deck(**counts), values)
    return game(Deck(**counts), **{game.attributes()[name].name: value for name, value in values.items()}).checked()
