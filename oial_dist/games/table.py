"""What lies on the table during a game, and the record of a whole game."""

from collections.abc import Callable
from typing import NamedTuple

from oial_dist.games.cards import Card

Pile = tuple[Card, ...]  # The top card is last.
Row = tuple[Pile, ...]

# For `prefer: random`: the distances in order of preference at a turn. Turns count moves from 0 or, with no
# cascade, cards.
Chance = Callable[[int], tuple[int, ...]]


class Move(NamedTuple):
    """Positions in the row before the move, counted from 0."""

    source: int
    target: int


class Step(NamedTuple):
    """The row after a move or, when `move` is None, after card number `dealt` (from 1) was laid down."""

    dealt: int
    move: Move | None
    row: Row


class Playthrough(NamedTuple):
    """A finished game. `piles` holds the sizes of the piles left, and is empty in a game that has none."""

    score: int
    piles: tuple[int, ...]
    steps: tuple[Step, ...]
