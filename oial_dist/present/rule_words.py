"""A variant's rules in words, for a reader who knows the family's game and none of our fields."""

import ast
import re
from collections.abc import Container, Iterable
from contextlib import suppress
from functools import cache

from oial_dist.base.errors import join
from oial_dist.games import CLASSIC, Variant, all_fields
from oial_dist.games.fields import Field
from oial_dist.present import text

# By field, or by field and value. Any other is worded from its help.
_PHRASES = {
    "reach": "a pile may go on the pile {} to its left",
    "reach=[1]": "a pile may go only on its neighbour",
    "match": "cards match by {}",
    "moves=top_card": "only a pile's top card moves",
    "moves=under": "a pile goes under the one that it matches",
    "cascade=rightmost": "the rightmost pile moves first",
    "cascade=none": "only the card just dealt moves, once",
    "prefer=far": "the farthest match is taken",
    "prefer=random": "chance decides between matches",
    "player=greedy": "the player thinks each turn through",
    "player=expert": "an expert plays, and counts the cards",
    "player=hindsight": "the player knows the order of the whole deck",
    "player=open": "all cards are dealt first, and then played perfectly",
}
_COUNTS = {"deck.ranks": "rank", "deck.suits": "suit", "deck.packs": "pack", "deck.jokers": "joker"}
# Other fields of the rules are described by their help.
_KEYS = {
    "rules.game": "game",
    "rules.deck.ranks": "ranks in the deck",
    "rules.deck.suits": "suits in the deck",
    "rules.deck.jokers": "jokers in the deck",
    "games": "games played",
    "seed": "seed of the deals",
    "target": "score that counts as a win",
    "until.wins": "wins to stop at",
    "until.precision": "precision to stop at",
}


def authors_fields(variants: Iterable[Variant]) -> set[str]:
    """Those of functions. Only their authors know what they mean, even where one of ours has the same name."""
    return {name for variant in variants if variant.function for name in variant.function.defaults}


def key_in_words(key: str, authors: Container[str] = ()) -> str:
    """`ranks in the deck`, for `rules.deck.ranks`."""
    name = key.removeprefix("rules.")
    field = None if name in authors else all_fields().get(name)
    return _KEYS.get(key) or (_gist(field) if field else name.replace("_", " "))


def value_in_words(key: str, value: str, authors: Container[str] = ()) -> str:
    """`1 or 3` for `[1,3]`, and `rank or suit`. Names, and the values of a function's own fields, stay as they are."""
    name = key.removeprefix("rules.")
    return _plainly(value) if name in all_fields() and name != "game" and name not in authors else value


def _gist(field: Field) -> str:
    return re.split(r":| \(", field.about)[0]


def _plainly(value: str) -> str:
    words = value.strip("[]{}").replace("_", " ")
    if value.startswith("["):
        return join(words.split(","), 8).replace(" and ", " or ")
    if value.startswith("{"):
        tests = (entry.partition(":")[::2] for entry in words.split(","))
        return ", ".join(f"{test} at distance {at}" if at.isdigit() else f"{test} elsewhere" for at, test in tests)
    return words


def rules_in_words(variant: Variant, target: int | None) -> str:
    """Such as `The family's game, but the farthest match is taken; the deck has 8 ranks.`"""
    changes, is_familys = variant.changes(), variant.game == CLASSIC.game
    told = [_phrase(variant, name, value) for name, value in changes.items() if name not in ("game", *_COUNTS)]
    if deck := [text.counted(int(changes[name]), noun) for name, noun in _COUNTS.items() if name in changes]:
        told.append(f"the deck has {join(deck)}")
    if target is not None and (target != variant.win or not is_familys):
        told.append(f"a win is {text.win_in_words(variant, target)}")
    if is_familys:
        return f"The family's game{', but ' * bool(told)}{'; '.join(told)}."
    game = _as_its_author_says(variant) or variant.in_words
    return f"{game} Here {'; '.join(told)}." if told else game


def _as_its_author_says(variant: Variant) -> str:
    """The first paragraph of a function's docstring. Nothing of its code is run."""
    return _docstring(variant.function.code.source, variant.function.code.name) if variant.function else ""


@cache
def _docstring(source: str, name: str) -> str:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef) and node.name == name:
                return " ".join((ast.get_docstring(node) or "").partition("\n\n")[0].split())
    return ""


def _phrase(variant: Variant, name: str, value: str) -> str:
    if name in authors_fields([variant]):
        return f"{name.replace('_', ' ')} is {value}"
    if name == "dealt":
        return f"the game ends after card {value}"
    if name == "score":
        return f"the score counts {variant.unit}"
    if phrase := _PHRASES.get(f"{name}={value}") or _PHRASES.get(name):
        return phrase.format(_plainly(value))
    return f"{_gist(variant.fields()[name])} is {_plainly(value)}"
