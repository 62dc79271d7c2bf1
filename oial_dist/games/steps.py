"""What lies on the table during a game, and the record of a whole game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from oial_dist.cards import Card, Deck

Pile = tuple[Card, ...]  # The top card is last.
Row = tuple[Pile, ...]


class Move(NamedTuple):
    """Positions in the row before the move, counted from 0."""

    source: int
    target: int


class Step(NamedTuple):
    """The row after a move or, when `move` is None, after card number `dealt` (from 1) was laid down."""

    dealt: int
    move: Move | None
    row: Row

    @property
    def tops(self) -> tuple[Card, ...]:
        return tuple([pile[-1] for pile in self.row])

    def with_card(self, card: Card) -> "Step":
        return Step(self.dealt + 1, None, (*self.row, (card,)))

    def cards_left(self, deck: Deck) -> tuple[Card, ...]:
        """Those that are in no pile, sorted."""
        return tuple((Counter(deck.cards) - Counter(card for pile in self.row for card in pile)).elements())


START = Step(0, None, ())


def laid_out(cards: Sequence[Card]) -> Step:
    """All the cards dealt at once."""
    return Step(len(cards), None, tuple((card,) for card in cards))


class Tableau(NamedTuple):
    """How a game's cards lie. By default they are dealt one by one into a row of piles."""

    has_steps: bool = True  # Whether `play` gives any, for a whole deal or a part of one.
    preposition: str = "on"  # Where a move puts a card, as in `AS on KS`.
    deals_first: bool = False  # All cards are laid out before the first move, so a deal is a puzzle with a solution.
    in_pairs: bool = False  # Each step lays a card of each of two decks side by side, and identical ones score.


class Playthrough(NamedTuple):
    """A finished game. `piles` holds the sizes of the piles left, and is empty in a game that has none."""

    score: int
    piles: tuple[int, ...]
    steps: tuple[Step, ...]

    @classmethod
    def counting_piles(cls, steps: Iterable[Step], empty_piles: int = 0) -> Self:
        record = tuple(steps)
        piles = tuple(map(len, record[-1].row)) + (0,) * empty_piles
        return cls(len(piles), piles, record)
