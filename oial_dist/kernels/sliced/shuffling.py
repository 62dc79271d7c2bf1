"""From draws to dealt cards in bit planes."""

from collections.abc import Sequence
from typing import NamedTuple

from oial_dist.kernels.sliced.drawing import VECTORS_PER_DRAW
from oial_dist.kernels.sliced.planes import PLANES, Row
from oial_dist.kernels.sliced.vectors import Memory, Value, Variable, loop

_VECTORS = range(VECTORS_PER_DRAW)


class Packing(NamedTuple):
    suits: int
    packs: int


def shuffle(packing: Packing, _block: Value, size: Value, draws_at: Value, cards_at: Value) -> None:
    """Deal `size` cards. Slot n of the draws is below n, and picks the card dealt when n are left.

    A draw is a place among the cards left. Putting the earlier cards back, latest first, turns it into a place in
    the whole deck: each that returns at or before it moves it up by one. That is two operations for each pair of
    cards, in registers, where swapping cards in the planes takes nineteen and stores them.
    """
    draws, dealt = Memory.at(draws_at, 8), Row.at(cards_at)
    # Signed bytes are compared in one instruction, and two packs fit in them.
    above = Value.above_signed if packing.packs <= 2 else Value.__gt__
    for left in loop(1, size + 1):
        places = [Variable(draws[left * VECTORS_PER_DRAW + vector] + 1) for vector in _VECTORS]  # Counted from 1.
        for earlier in loop(left + 1, size + 1):
            for vector, place in enumerate(places):
                place.value -= above(place.value, draws[earlier * VECTORS_PER_DRAW + vector])
        dealt[size - left] = _to_planes([_card_at(place.value - 1, packing) for place in places])[:PLANES]


def _card_at(place: Value, packing: Packing) -> Value:
    """The card at this place of the unshuffled deck, as 4 × rank + suit."""
    card = place // packing.packs
    return card if packing.suits == 4 else card // packing.suits << 2 | card % packing.suits


def _to_planes(vectors: Sequence[Value]) -> list[Value]:
    """Transpose 8 × 8 bits in every byte: bit b of vector q becomes bit q of plane b."""
    rows = [vector.lanes(64) for vector in vectors]
    for step, mask in ((4, 0x0F0F0F0F0F0F0F0F), (2, 0x3333333333333333), (1, 0x5555555555555555)):
        for upper in (row for row in _VECTORS if not row & step):
            swapped = (rows[upper] >> step ^ rows[upper + step]) & mask
            rows[upper + step] ^= swapped
            rows[upper] ^= swapped << step
    return rows
