"""Bundles: several ways in which one partial deal may go on.

The cards left are shuffled once for a bundle, and each of its ways takes them in a fixed order of its own. So every way
is a uniformly random one, while together they are spread more evenly than chance would spread them.
"""

from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.engines.compiling import bare_kernel

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]

RANDOM_BITS = 53

_FRACTION_BITS = 2048  # Enough to spell an order of the largest deck.
_GOLDEN = isqrt(5 << 2 * _FRACTION_BITS) >> 1


class Bundles(NamedTuple):
    """A way's number is its bundle's × the ways of a bundle + its own."""

    cards: Bytes  # A row for each partial deal: the cards dealt, and then those left.
    parents: Numbers  # For each bundle, its partial deal,
    lefts: Bytes  # and the cards left, shuffled.
    orders: Bytes  # For each way, its places in those.
    dealt: int
    stop: int  # The cards that will have been dealt.

    def decks(self, ways: Numbers) -> Bytes:
        decks = room_for(len(ways), self.cards.shape[1])
        _arrange(self, ways, decks)
        return decks


def room_for(rows: int, length: int) -> Bytes:
    """Rows of bytes, from any of which a whole word may be read."""
    return np.empty(rows * length + 8, np.uint8)[: rows * length].reshape(rows, length)


@cache
def orders_of(cards: int, ways: int) -> Bytes:
    """Each group of `cards` ways has every card once in every place. The golden ratio keeps the groups apart."""
    orders = []
    for group in range(-(-ways // cards)):
        fraction, left, order = (group + 1) * _GOLDEN % 2**_FRACTION_BITS, list(range(1, cards)), [0]
        while left:
            place, fraction = divmod(fraction * len(left), 2**_FRACTION_BITS)
            order.append(left.pop(place))
        orders += [[(card + turn) % cards for card in order] for turn in range(cards)]
    return np.array(orders[:ways], np.uint8)


def shuffled(cards: Bytes, parents: Numbers, words: NDArray[np.uint64]) -> Bytes:
    """The last cards of each parent, as many as it has random words."""
    lefts = room_for(*words.shape)
    _shuffle(cards, parents, words, lefts)
    return lefts


@bare_kernel
def _shuffle(cards: Bytes, parents: Numbers, words: NDArray[np.uint64], lefts: Bytes) -> None:
    for bundle in range(len(parents)):
        given, left, random = cards[parents[bundle], -lefts.shape[1] :], lefts[bundle], words[bundle]
        for count in range(len(left)):
            place = (random[count] >> np.uint64(64 - RANDOM_BITS)) * np.uint64(count + 1) >> np.uint64(RANDOM_BITS)
            left[count] = left[place]
            left[place] = given[count]


@bare_kernel
def _arrange(bundles: Bundles, ways: Numbers, decks: Bytes) -> None:
    for number in range(len(ways)):
        bundle, way = divmod(np.uint32(ways[number]), np.uint32(len(bundles.orders)))
        given, left, order = bundles.cards[bundles.parents[bundle]], bundles.lefts[bundle], bundles.orders[way]
        deck = decks[number]
        for place in range(bundles.dealt):
            deck[place] = given[place]
        rest = deck[bundles.dealt :]
        for place in range(len(rest)):
            rest[place] = left[order[place]]
