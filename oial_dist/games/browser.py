"""What a game gives to a web page on which it is to be played."""

from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from typing import NamedTuple

from oial_dist.games.steps import Move, Row


class Lesson(NamedTuple):
    """One step in teaching the rules, with some piles to look at, and perhaps a move among them."""

    heading: str
    words: str
    row: Row
    move: Move | None = None


class BrowserRules(NamedTuple):
    """The script adds a function to `RULES` under `name`. Given the fields and the habits, that returns the rules:

    start(cards)                the first step. A step has `dealt`, `move` and `row`, as in Python
    deal(step, cards)           the step after the next card, or null when the game deals no more
    moves(step)                 the legal moves, of which one must be made before the next card
    after(step, move)           the step after a move
    usual(moves, steps, draws)  the move that the habits pick. `draws(word, bounds)` gives the game's random choices
    score(step)                 the score so far
    """

    title: str
    script: Traversable
    name: str
    fields: Mapping[str, object]  # All that binds a person, apart from the deck.
    habits: Mapping[str, object]
    lessons: Sequence[Lesson]
