"""From draws to dealt cards, and random orders, in bit planes."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from oial_dist.cards import JOKER
from oial_dist.engines.sliced.drawing import VECTORS_PER_DRAW
from oial_dist.engines.sliced.halving import Pack, Quarters
from oial_dist.engines.sliced.planes import PLANES, CardRow, nobody
from oial_dist.engines.sliced.vectors import (
    Memory,
    Value,
    Variable,
    constant,
    has_avx512,
    in_parts,
    loop,
    select,
    unfused,
)

_VECTORS = range(VECTORS_PER_DRAW)
_FASTEST_BITS = 256  # Wider comparisons go through mask registers.


class Packing(NamedTuple):
    suits: int
    packs: int
    first_joker: int | None  # Its place. Decks without jokers share a kernel whatever their ranks.


def shuffle(packing: Packing, _block: Value, size: Value, draws_at: Value, cards_at: Value) -> None:
    if has_avx512() and packing == Packing(suits=4, packs=1, first_joker=None):
        _shuffle_by_halving(size, Memory.at(draws_at, 8), CardRow.at(cards_at))
        return
    for offset in in_parts(_FASTEST_BITS):
        dealt = CardRow.at(cards_at + offset)
        for position, places in _places(packing.packs, size, draws_at + offset):
            dealt[position] = _to_planes([_card_at(place, packing) for place in places])[:PLANES]


def shuffle_to_bytes(packs: int, block: Value, size: Value, draws_at: Value, places_at: Value) -> None:
    """Keeps every block, by position and vector."""
    for offset in in_parts(_FASTEST_BITS):
        kept = Memory.at(places_at + offset, 8)
        for position, places in _places(packs, size, draws_at + offset):
            for vector, place in enumerate(places):
                kept[(block * size + position) * VECTORS_PER_DRAW + vector] = place


def _places(packs: int, size: Value, draws_at: Value) -> Iterator[tuple[Value, list[Value]]]:
    """Each position, and its card's place in the unshuffled deck. Slot n of the draws picks a card when n are left.

    A draw is a place among the cards left. Putting the earlier cards back, latest first, turns it into a place in
    the whole deck: each that returns at or before it moves it up by one. That is two operations for each pair of
    cards, in registers, where swapping cards in the planes takes nineteen and stores them.
    """
    draws = Memory.at(draws_at, 8)
    # Signed bytes are compared in one instruction, and two packs fit in them.
    above = Value.above_signed if packs <= 2 else Value.__gt__
    for left in loop(1, size + 1):
        places = [Variable(draws[left * VECTORS_PER_DRAW + vector] + 1) for vector in _VECTORS]  # Counted from 1.
        for earlier in loop(left + 1, size + 1):
            for vector, place in enumerate(places):
                place.value -= above(place.value, draws[earlier * VECTORS_PER_DRAW + vector])
        # Else LLVM takes 1 off in every turn of that loop.
        yield size - left, [unfused(place.value) - 1 for place in places]


def _shuffle_by_halving(size: Value, draws: Memory, dealt: CardRow) -> None:
    """For decks in which a place is its card. Each loop has all the registers to itself."""
    quarters = Quarters()
    for position in loop(0, size):
        draw = _to_planes([draws[(size - position) * VECTORS_PER_DRAW + vector] for vector in _VECTORS])
        dealt[position] = quarters.take(draw[:PLANES])
    pack = Pack()
    for position in loop(0, size):
        dealt[position] = pack.take(dealt[position])


def _card_at(place: Value, packing: Packing) -> Value:
    """The card at this place of the unshuffled deck, as 4 × rank + suit. That makes a joker 52."""
    card = place // packing.packs
    card = card if packing.suits == 4 else card // packing.suits << 2 | card % packing.suits
    return select(place < packing.first_joker, card, card.like(4 * JOKER.rank)) if packing.first_joker else card


def _to_planes(vectors: Sequence[Value]) -> list[Value]:
    """Transpose 8 × 8 bits in every byte: bit b of vector q becomes bit q of plane b."""
    rows = [vector.lanes(64) for vector in vectors]
    for step, mask in ((4, 0x0F0F0F0F0F0F0F0F), (2, 0x3333333333333333), (1, 0x5555555555555555)):
        for upper in (row for row in _VECTORS if not row & step):
            one, other, stays = rows[upper], rows[upper + step], constant(mask)
            if has_avx512():
                rows[upper], rows[upper + step] = select(stays, one, other << step), select(stays, one >> step, other)
            else:
                swapped = (one >> step ^ other) & stays
                rows[upper], rows[upper + step] = one ^ swapped << step, other ^ swapped
    return rows


def order_distances(distances: int, _block: Value, turns: Value, draws_at: Value, orders_at: Value) -> None:
    """From the draws of `prefer: random`: for each turn and pair of distances, the games that put the nearer first."""
    draws, orders = Memory.at(draws_at, 8), Memory.at(orders_at, 8)
    pairs = list(combinations(range(distances), 2))
    for turn in loop(0, turns):
        for plane in range(len(pairs)):
            orders[turn * len(pairs) + plane] = nobody()
        for vector in loop(0, VECTORS_PER_DRAW):
            slots = (turn * (distances - 1) + number for number in range(distances - 1))
            drawn = [draws[slot * VECTORS_PER_DRAW + vector] for slot in slots]
            places = [_place_in_order(distance, drawn) for distance in range(distances)]
            own_bit = (vector.like(1) << vector).spread(8)
            for plane, (near, far) in enumerate(pairs):
                orders[turn * len(pairs) + plane] |= places[far].above_signed(places[near]) & own_bit


def _place_in_order(distance: int, drawn: Sequence[Value]) -> Value:
    """How many draws pass a distance by. Its place among those left sinks as nearer ones go, until a draw hits it."""
    among_left, passed, waiting = drawn[0].like(distance), drawn[0].like(0), drawn[0].like(-1)
    for draw in drawn:
        waiting &= (among_left ^ draw).above_signed(0)
        passed -= waiting
        among_left += among_left.above_signed(draw)
    return passed
