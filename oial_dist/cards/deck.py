"""Cards and decks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
MAX_PACKS = 4
MAX_JOKERS = 4
MAX_CARDS = len(RANKS) * len(SUITS) * MAX_PACKS + MAX_JOKERS


class Card(NamedTuple):
    """Rank 0 is the ace and suit 0 is clubs."""

    rank: int
    suit: int

    def __str__(self) -> str:
        return "JK" if self == JOKER else RANKS[self.rank] + SUITS[self.suit]

    @property
    def is_red(self) -> bool:
        return self.suit in (1, 2)

    @property
    def code(self) -> int:
        """The card as the compiled engines hold it: four bits of rank under two of suit."""
        return self.suit << 4 | self.rank

    @classmethod
    def from_code(cls, code: int) -> "Card":
        return cls(code & 15, code >> 4)

    @classmethod
    def named(cls, name: str) -> "Card":
        """The card with this two-letter name, such as `TD`."""
        return JOKER if name == "JK" else cls(RANKS.index(name[0]), SUITS.index(name[1]))


JOKER = Card(len(RANKS), 0)  # It sorts after the kings.


@dataclass(frozen=True)
class Deck:
    """The lowest `ranks` ranks of the first `suits` suits, `packs` times over, and some jokers."""

    ranks: int = 13
    suits: int = 4
    packs: int = 1
    jokers: int = 0

    @property
    def size(self) -> int:
        return self.ranks * self.suits * self.packs + self.jokers

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The order before shuffling: AC AD AH AS 2C … KS JK, with the copies of a card side by side."""
        pack = [Card(rank, suit) for rank in range(self.ranks) for suit in range(self.suits)]
        return tuple(sorted(pack * self.packs + [JOKER] * self.jokers))

    def __reduce__(self) -> tuple[object, ...]:
        """Without the cached cards, which would be half of every worker's answer."""
        return Deck, (self.ranks, self.suits, self.packs, self.jokers)
