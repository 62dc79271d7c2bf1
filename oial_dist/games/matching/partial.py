"""The matching games pair by pair. The first deck stays in order, since renaming the cards changes no score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oial_dist.cards import Card, Deck
from oial_dist.engines.bundles import Bundles
from oial_dist.games.partial import BIT, Bytes, Hints, Numbers, PartialDeals, Played


@dataclass(frozen=True)
class PartialPairs(PartialDeals):
    """The hint counts the cards left whose partners are still to come."""

    deck: Deck
    ends_at_a_miss: bool

    hints = 1
    is_sliced = True

    @property
    def deals_a_card(self) -> int:
        return 20 if self.ends_at_a_miss else 80  # The deals that have not missed are all alike.

    def outcomes(self, dealt: int, level: int) -> range:
        has_ended = self.ends_at_a_miss and level < dealt
        return range(level, level + 1 + (0 if has_ended else self.deck.size - dealt))

    def as_deal(self, cards: Sequence[Card]) -> Sequence[Card]:
        return (*self.deck.cards, *cards)

    def lay(self, table: None, cards: Sequence[Card], seed: int) -> tuple[None, int]:
        same = [one == other for one, other in zip(cards, self.deck.cards, strict=False)]
        return None, [*same, False].index(False) if self.ends_at_a_miss else sum(same)

    def hints_of(self, table: None, left: Sequence[Card]) -> list[int]:
        return [BIT * len({*left} & {*self.deck.cards[-len(left) :]})]

    def lay_all(self, tables: Bytes, levels: Numbers, cards: Bytes, dealt: int, stop: int, seed: int) -> None:
        for place in range(dealt, stop):
            self._pair(levels, cards[:, place], place)

    def lay_sliced(self, tables: Bytes, levels: Numbers, bundles: Bundles) -> Played:
        pairs = levels[bundles.parents, None].astype(np.uint8).repeat(len(bundles.orders), axis=1)
        for place, order in zip(range(bundles.dealt, bundles.stop), bundles.orders.T, strict=False):
            self._pair(pairs, bundles.lefts.take(order, axis=1), place)
        return Played(pairs)

    def _pair(self, pairs: "Bytes | Numbers", cards: Bytes, place: int) -> None:
        is_pair = cards == self.deck.cards[place].code
        pairs += is_pair & (pairs == place) if self.ends_at_a_miss else is_pair

    def look(self, tables: Bytes, levels: Numbers, cards: Bytes, dealt: int) -> Hints:
        to_come = np.zeros(64, np.int16)
        to_come[[card.code for card in self.deck.cards[dealt:]]] = BIT
        hints: Hints = to_come.take(cards[:, dealt:]).sum(axis=1, dtype=np.int16)[None]
        return hints
