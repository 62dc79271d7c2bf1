"""Cards, rows and counts with one game in each bit of a vector."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_

from oial_dist.cards import MAX_CARDS
from oial_dist.engines.sliced.vectors import (
    Memory,
    Value,
    Variable,
    constant,
    integer,
    select,
    stores_stall_logic,
    unfused,
)

Games = Value  # A set of games: one bit each.
Card = Sequence[Value]  # Bit planes: two of suit, then four of rank.

SUIT, RANK = (0, 1), (2, 3, 4, 5)
PLANES = len(SUIT + RANK)
SCORE_PLANES = 8


def nobody() -> Games:
    return constant(0)


def everybody() -> Games:
    return constant(-1)


def anyone(sets: Iterable[Games]) -> Games:
    return reduce(or_, sets, nobody())


def differ(one: Card, other: Card, planes: Sequence[int] = SUIT + RANK) -> Games:
    return anyone(one[plane] ^ other[plane] for plane in planes)


def is_red(card: Card) -> Games:
    return card[SUIT[0]] ^ card[SUIT[1]]


def is_joker(card: Card) -> Games:
    """Its rank is 1101 in binary, and no other card has those three bits."""
    return card[RANK[0]] & card[RANK[2]] & card[RANK[3]]


def choose(games: Games, card: Card, otherwise: Card) -> Card:
    return [select(games, chosen, other) for chosen, other in zip(card, otherwise, strict=True)]


def replace_compared(games: Games, card: Card, target: Card) -> Card:
    """As `choose`, for cards that have just been compared, and whose difference is therefore at hand."""
    if not stores_stall_logic():
        return choose(games, card, target)
    return [new ^ unfused((new ^ old) & ~games) for new, old in zip(card, target, strict=True)]


class CardRow:
    """Cards in memory. Only the planes `kept` are ever written, so the others cost nothing."""

    def __init__(self, memory: Memory, kept: Sequence[int] = SUIT + RANK, margin: int = 0) -> None:
        self._memory, self._kept, self._margin = memory, kept, margin

    @classmethod
    def scratch(cls, kept: Sequence[int], length: int = MAX_CARDS, margin: int = 0) -> "CardRow":
        """With room for `margin` cards before its start."""
        return cls(Memory.scratch(PLANES * (margin + length)), kept, margin)

    @classmethod
    def at(cls, address: Value) -> "CardRow":
        return cls(Memory.at(address))

    def __getitem__(self, position: Value | int) -> Card:
        return [self._memory[(position + self._margin) * PLANES + plane] for plane in range(PLANES)]

    def __setitem__(self, position: Value | int, card: Card) -> None:
        for plane in self._kept:
            self._memory[(position + self._margin) * PLANES + plane] = card[plane]


class Behind:
    """The last cards before a position of a walk along a row, by their distance. Distance 0 is the position's own."""

    def __init__(self, row: CardRow, furthest: int = 0) -> None:
        self._row = row

    @contextmanager
    def at(self, position: Value) -> Iterator[None]:
        self._position = position
        yield

    def finish(self, length: Value) -> None:
        """Leave all cards in the row, which the walk has reached the end of. Its last may be lost."""

    def __getitem__(self, distance: int) -> Card:
        return self._row[self._position - distance]

    def __setitem__(self, distance: int, card: Card) -> None:
        self._row[self._position - distance] = card


class BehindInRegisters(Behind):
    """It stores a card once, when the walk has left it too far behind. The row needs that room before its start."""

    def __init__(self, row: CardRow, furthest: int) -> None:
        self._row, self._furthest = row, furthest
        self._cards = [[Variable(plane) for plane in row[0]] for _ in range(furthest + 1)]

    @contextmanager
    def at(self, position: Value) -> Iterator[None]:
        self[0] = self._row[position]
        yield
        self._row[position - self._furthest] = self[self._furthest]
        for distance in range(self._furthest, 0, -1):
            self[distance] = self[distance - 1]

    def finish(self, length: Value) -> None:
        for distance in range(self._furthest, 1, -1):
            self._row[length - distance] = self[distance]

    def __getitem__(self, distance: int) -> Card:
        return [plane.value for plane in self._cards[distance]]

    def __setitem__(self, distance: int, card: Card) -> None:
        for plane, value in zip(self._cards[distance], card, strict=True):
            plane.value = value


class Count:
    """A number for each game, below 2^`bits`."""

    def __init__(self, bits: int, start: Value | int = 0) -> None:
        self._bits = [Variable(((integer(start) >> bit & 1) * -1).spread(64)) for bit in range(bits)]

    @property
    def bits(self) -> list[Value]:
        return [bit.value for bit in self._bits]

    def increase(self, games: Games) -> None:
        for bit in self._bits:
            bit.value, games = bit.value ^ games, bit.value & games

    def decrease(self, games: Games) -> None:
        for bit in self._bits:
            bit.value, games = bit.value ^ games, ~bit.value & games

    def write(self, scores_at: Value, block: Value) -> None:
        scores = Memory.at(scores_at)
        for number, bit in enumerate(self._bits):
            scores[block * SCORE_PLANES + number] = bit.value
