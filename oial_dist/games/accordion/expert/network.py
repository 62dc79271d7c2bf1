"""The expert's guess at the chance that a settled row is won: a small network, all in whole numbers.

Its inputs say which piles share a suit or a rank, and how many of the cards left share them. Its output is a *doubt*,
of which each unit takes 1/128 off the chance. A pile's *place* counts from 0 at the right end of the row.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.base.errors import CheckError
from oial_dist.cards import Card

# Other weights are another player, so `Expert.version` changes with this.
DIGEST = "b0f28e1edb5879fe"

ONE = 128  # Of an input or a neuron.
WEIGHT_BITS = 8  # A weight of 256 passes its input on unchanged.
FIRST_NEURONS, SECOND_NEURONS = 64, 32
DOUBT_OF_A_PILE = 64  # The network learns what to add to this.
CERTAIN = 1 << 40
CHANCES = np.array(list(accumulate(range(2800), lambda chance, _: chance * 127 >> 7, initial=CERTAIN)), np.int64)

LONGEST_ROW, FEWEST_LEFT, MOST_LEFT = 20, 5, 51  # Beyond these, only piles are counted.
PLACES, LEFTMOST, FARTHEST = 10, 3, 8  # The piles that have inputs of their own at each end, and how far apart.
# The places of two piles that one card may join, one after the other.
BRIDGES = ((0, 1), (0, 2), (0, 3), (1, 2), (2, 3), (2, 5))

# Where each group of inputs begins. Those with a factor of 2 have the suit first, and then the rank.
_SLOTS = PLACES + LEFTMOST
PILES, CARDS_LEFT, PAIRS, SHARES, LONELY, BRIDGING, ALIKE, INPUTS = accumulate(
    (LONGEST_ROW, 18, 2 * _SLOTS * (FARTHEST - 1), 2 * _SLOTS, 2 * _SLOTS, len(BRIDGES), 2), initial=0
)


class Network(NamedTuple):
    first: NDArray[Any]  # A row of weights for each input.
    second: NDArray[Any]
    last: NDArray[Any]

    @property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(layer.astype("<i4").tobytes() for layer in self)).hexdigest()[:16]

    def neurons(self, inputs: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Both inner layers and the output, for one position or for a row of inputs each."""
        first = np.maximum(_scaled(inputs @ self.first), 0)
        second = np.maximum(_scaled(first @ self.second), 0)
        return first, second, _scaled(second @ self.last)


def _scaled(sums: NDArray[Any]) -> NDArray[Any]:
    scaled: NDArray[Any] = np.floor(sums / (1 << WEIGHT_BITS))
    return scaled


@cache
def learned() -> Network:
    layers = json.loads(files(__package__).joinpath("weights.json").read_text())
    network = Network(*(np.array(layers[name], np.int32) for name in Network._fields))
    if network.digest != DIGEST:
        raise CheckError(f"the expert's weights have the digest {network.digest}, not {DIGEST}. Install them again.")
    return network


def chance(network: Network | None, tops: Sequence[Card], left: Sequence[Card]) -> int:
    """Out of CERTAIN. Without a network it is no true chance, but still prefers the shorter row."""
    doubt = DOUBT_OF_A_PILE * len(tops)
    if network and len(tops) <= LONGEST_ROW and FEWEST_LEFT <= len(left) <= MOST_LEFT:
        inputs = np.zeros(INPUTS, np.int64)
        for number, amount in describe(tops, left):
            inputs[number] += amount
        doubt += int(network.neurons(inputs)[-1])
    return int(CHANCES[min(max(doubt, 0), len(CHANCES) - 1)])


def _match(one: Card, other: Card) -> bool:
    return one.suit == other.suit or one.rank == other.rank


def describe(tops: Sequence[Card], left: Sequence[Card]) -> Iterator[tuple[int, int]]:
    """Inputs by their number, each with an amount to add to it."""
    count, share = len(left), 4 * ONE * 256 // len(left)  # A quarter of the cards left make ONE.
    suits, ranks = [card.suit for card in left], [card.rank for card in left]
    yield PILES + len(tops) - 1, ONE
    yield CARDS_LEFT + min(count, 10 + count // 4) - FEWEST_LEFT, ONE
    # The piles at each end are described from that end inwards.
    for piles, slots in ((tops[::-1], range(PLACES)), (tops, range(PLACES, PLACES + LEFTMOST))):
        for at, (slot, card) in enumerate(zip(slots, piles, strict=False)):
            yield SHARES + 2 * slot, suits.count(card.suit) * share >> 8
            yield SHARES + 2 * slot + 1, ranks.count(card.rank) * share >> 7
            if not any(_match(card, other) for other in left):
                to_its_right = piles[:at] if slot < PLACES else piles[at + 1 :]
                yield LONELY + 2 * slot + any(_match(card, other) for other in to_its_right), ONE
            for gap, other in enumerate(piles[at + 2 : at + FARTHEST + 1]):
                if _match(card, other):
                    yield PAIRS + 2 * (slot * (FARTHEST - 1) + gap) + (card.suit != other.suit), ONE
    for number, places in enumerate(BRIDGES):
        if places[1] < len(tops):
            one, other = (tops[-1 - place] for place in places)
            bridges = sum(_match(card, one) and _match(card, other) for card in left)
            yield BRIDGING + number, bridges * share >> 7
    for number, traits in enumerate((suits, ranks)):
        alike = sum(comb(cards, 2) for cards in Counter(traits).values())
        yield ALIKE + number, alike * share // count >> 7 - number
