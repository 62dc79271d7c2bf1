"""A game as it stands after some of its cards, which is what `oial rare` needs of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from oial_dist.cards import Card

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from oial_dist.engines.bundles import Bundles

Bytes: TypeAlias = "NDArray[np.uint8]"
Numbers: TypeAlias = "NDArray[np.int64]"
Hints: TypeAlias = "NDArray[np.int16]"  # A row for each hint, and a column for each partial deal.

BIT = 16  # Hints count in sixteenths of a bit.


def log(count: int) -> int:
    """log₂(count + ¼) as a hint. It is worked out in integers, so that it is the same on every CPU."""
    return int((4 * count + 1) ** BIT).bit_length() - 1 - 2 * BIT


class Played(NamedTuple):
    levels: Bytes  # By bundle and way.
    tables_of: Callable[[Numbers], Any] | None = None  # Some of the ways. Without it, `lay_all` plays those again.


class PartialDeals(ABC):
    """Hints are numbers that may tell how a partial deal will end. A poor one costs time, and biases nothing."""

    hints: ClassVar[int]  # How many there are.
    stride: ClassVar[int] = 1  # The cards that a sliced bundle may always take on, and still often find a lucky way.

    @property
    def room(self) -> int:
        """The bytes of a table, which start as zeros."""
        return 0

    @property
    def deals_a_card(self) -> int:
        """The size of a population, unless the pilot finds that too small."""
        return 80

    @property
    def is_sliced(self) -> bool:
        return False

    @abstractmethod
    def outcomes(self, dealt: int, level: int) -> range:
        """Every score that can follow lies in this range."""

    def as_deal(self, cards: Sequence[Card]) -> Sequence[Card]:
        """The deal for which an order of the deck stands."""
        return cards

    @abstractmethod
    def lay(self, table: Any, cards: Sequence[Card], seed: int) -> tuple[Any, int]:
        """Play on to the end of `cards` in plain Python, to a new table and its level: the score so far.

        A table is whatever the game needs in order to go on, and the first is None. Coins fall as in game 0 of `seed`.
        """

    @abstractmethod
    def hints_of(self, table: Any, left: Sequence[Card]) -> Sequence[int]: ...

    @abstractmethod
    def lay_all(self, tables: Bytes, levels: Numbers, cards: Bytes, dealt: int, stop: int, seed: int) -> None:
        """As `lay`, for many deals and in place."""

    @abstractmethod
    def look(self, tables: Bytes, levels: Numbers, cards: Bytes, dealt: int) -> Hints:
        """As `hints_of`."""

    def lay_sliced(self, tables: Bytes, levels: Numbers, bundles: "Bundles") -> Played:
        """Needed if the game `is_sliced`."""
        raise NotImplementedError
