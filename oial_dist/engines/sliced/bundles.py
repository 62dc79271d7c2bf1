"""Bundles in whole words of the vectors, a way in each bit. A settled row and the next cards are just a short deck."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

import numpy as np

from oial_dist.cards import MAX_CARDS
from oial_dist.engines.bits import store_bytes
from oial_dist.engines.bundles import Bundles, Bytes, Numbers, orders_of, room_for
from oial_dist.engines.compiling import bare_kernel
from oial_dist.engines.machine import VECTOR_WIDTHS, vector_bits
from oial_dist.engines.sliced.planes import PLANES, SCORE_PLANES, Card, CardRow, nobody
from oial_dist.engines.sliced.stages import Buffer, Stage, buffer, run
from oial_dist.engines.sliced.vectors import Memory, Value, Variable, gather, has_avx512, load_bytes, loop, when, width

_WORDS = max(VECTOR_WIDTHS) // 64
_MOST_AT_ONCE = 4  # Positions that are dealt together. The last of them may lie beyond the cards.
_CODE_BITS = (4, 5, 0, 1, 2, 3)  # Of a card's code, by plane.


class SlicedBundles:
    """Plays with `kernel(specialised_for, block, sizes_at, new_cards, cards_at, scores_at, rows_at, room)`.

    Each block has a size of its own, and may have `room` for the rows with which its games end. The bundles must come
    in order of the `lengths` of their rows.
    """

    def __init__(
        self, kernel: Callable[..., None], specialised_for: Hashable, bundles: Bundles, rows: Bytes, lengths: Numbers
    ) -> None:
        bits, cards, left = vector_bits(), bundles.stop - bundles.dealt, bundles.lefts.shape[1]
        words, ways, counts = bits // 64, len(bundles.orders), np.bincount(lengths)
        # A vector holds rows of one length. Where those run out, it is filled up with the last of them.
        spare = -counts % max(1, bits // ways)
        copies = np.ones(len(lengths), np.int64)
        np.add.at(copies, np.cumsum(counts) - 1, spare)
        self._slots, held = np.cumsum(copies) - copies, np.arange(len(lengths)).repeat(copies * (ways // 64))
        blocks, longest = len(held) // words, len(counts) - 1 + cards
        sizes, dealt = lengths[held[::words]] + cards, buffer((longest + _MOST_AT_ONCE) * PLANES, bits)
        rows_at = rows.ctypes.data + bundles.parents[held] * rows.strides[0]
        lefts_at = bundles.lefts.ctypes.data + held * left
        scores, kept = buffer(blocks * SCORE_PLANES, bits), longest * (cards < left)
        self._rows = buffer(blocks * kept * PLANES, bits, np.empty).reshape(blocks, kept, PLANES, words)
        dealing = Stage(_deal, None, bits, sizes, rows_at, lefts_at, _takers(cards, left, ways), cards, left, dealt)
        run([dealing, Stage(kernel, specialised_for, bits, sizes, cards, dealt, scores, self._rows, kept)], blocks)
        self.scores = np.empty((len(lengths), ways), np.uint8)
        _pick_scores(scores.reshape(blocks, SCORE_PLANES, words), self._slots, self.scores)

    def rows(self, ways: Numbers) -> Bytes:
        rows = room_for(len(ways), self._rows.shape[1])
        _pick_rows(self._rows, self._slots, self.scores, ways, rows)
        return rows


@lru_cache(maxsize=256)
def _takers(cards: int, left: int, ways: int) -> Bytes:
    """For each place and each of the cards left, the ways that have it there. They repeat to fill any vector."""
    takes = np.zeros((cards + _MOST_AT_ONCE, left, ways), bool)
    takes[:cards] = orders_of(left, ways).T[:cards, None, :] == np.arange(left)[:, None]
    return np.packbits(np.tile(takes, 64 * _WORDS // ways).ravel(), bitorder="little")


def _deal(
    _: None,
    block: Value,
    sizes_at: Value,
    rows_at: Value,
    lefts_at: Value,
    takers_at: Value,
    cards: Value,
    left: Value,
    to: Value,
) -> None:
    dealt, lefts = CardRow.at(to), CardRow.scratch(range(PLANES), MAX_CARDS)
    takers_at += block * (width() // 8) % (8 * _WORDS)
    piles = Memory.integers_at(sizes_at)[block] - cards
    for position, card in _cards(rows_at + block * (width() // 8), piles):
        dealt[position] = card
    for position, card in _cards(lefts_at + block * (width() // 8), left):
        lefts[position] = card
    # As many positions at once as the registers hold, since loading the cards left is the dearest part.
    at_once = range(_MOST_AT_ONCE if has_avx512() else _MOST_AT_ONCE // 2)
    for first in loop(0, cards, len(at_once)):
        taken = [[Variable(nobody()) for _ in range(PLANES)] for _ in at_once]
        for place in loop(0, left):
            for later, planes in enumerate(taken):
                ways = load_bytes(takers_at + ((first + later) * left + place) * (8 * _WORDS)).lanes(64)
                for plane, bit in zip(planes, lefts[place], strict=True):
                    plane.value |= ways & bit
        for later, planes in enumerate(taken):
            dealt[piles + first + later] = [plane.value for plane in planes]


def _cards(addresses_at: Value, count: Value) -> Iterator[tuple[Value, Card]]:
    """Each word of a vector has an address, whose cards are given to all of its ways."""
    codes = Variable(nobody())
    for position in loop(0, count):
        with when((position & 7).equals(0)):
            codes.value = gather(addresses_at, position)
        yield position, [(codes.value & 1 << bit).equals(1 << bit) for bit in _CODE_BITS]
        codes.value >>= 8


@bare_kernel
def _pick_scores(planes: Buffer, slots: Numbers, scores: Bytes) -> None:
    for bundle in range(len(slots)):
        for way in range(0, scores.shape[1], 64):
            block, word = divmod(np.uint32(slots[bundle] * scores.shape[1] + way >> 6), np.uint32(planes.shape[2]))
            store_bytes(scores[bundle], way, planes[block, 0, word:], planes.shape[2])


@bare_kernel
def _pick_rows(planes: Buffer, slots: Numbers, scores: Bytes, ways: Numbers, rows: Bytes) -> None:
    for number in range(len(ways)):
        bundle, way = divmod(np.uint32(ways[number]), np.uint32(scores.shape[1]))
        game = np.uint32(slots[bundle] * scores.shape[1] + way)
        block, word = divmod(np.uint32(game >> 6), np.uint32(planes.shape[3]))
        row, bit = rows[number], np.uint64(way & 63)
        for position in range(scores[bundle, way]):
            card, code = planes[block, position], np.uint64(0)
            for plane in range(PLANES):
                code |= (card[plane, word] >> bit & np.uint64(1)) << np.uint64(_CODE_BITS[plane])
            row[position] = code
