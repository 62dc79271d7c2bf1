"""Expectimax, compiled: the best of the moves, and the sum over the cards that may come next.

The cards left are the bits of a word, each of which stands for a card of `room.stock`. What the search has worked out
goes into a cache that may forget it, which costs time and changes no answer. Most searches use only a corner of it,
which stays near the CPU. One that keeps overwriting its corner takes more, or it would repeat itself exponentially.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.engines.bits import as_word, lowest_bit
from oial_dist.engines.compiling import helper, large_helper
from oial_dist.engines.dealing import Cards
from oial_dist.games.accordion.expert.lookahead import SHORTLIST
from oial_dist.games.accordion.expert.network import Network
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.accordion.scalar.encoding import Encoded, encode
from oial_dist.games.accordion.scalar.judging import Judge, guess_chance, make_judge
from oial_dist.games.accordion.scalar.rows import (
    NO_MOVE,
    as_sums,
    copy_row,
    eight_cards,
    first_two_moves,
    make_move,
    make_rows,
    put,
)

EVERY_TRAIT = {"rank", "suit"}
_STEPS_A_GUESS = 8  # So that steps measure time.
_FEWEST_SLOTS, _MOST_SLOTS = 1 << 12, 1 << 22  # Slots that are never used take no memory.

ERA, LISTED, STEPS_LEFT, TARGET, _KEPT, _SLOTS = range(6)
CHANCE, PILES, LENGTH, LEFT, _DEPTH, _UNTRIED, _IS_FORK = range(7)
_ROW = LEFT + 1  # An entry of the cache begins like a frame, but its LENGTH also holds the era and the depth.


class LookaheadRoom(NamedTuple):
    rules: Encoded
    judge: Judge
    stock: Cards
    rows: Cards  # The search takes one for each fork or card,
    frames: NDArray[np.int64]  # with what is known of it.
    listed_rows: Cards  # The best settled rows that a search of depth 0 has met, best first,
    listed: NDArray[np.int64]  # with their CHANCE and LENGTH.
    cache: NDArray[np.int64]
    state: NDArray[np.int64]  # Entries of the cache count only in the ERA in which they were made.


def make_room(rules: Rules, network: Network | None, size: int, target: int) -> LookaheadRoom:
    """For positions of up to `size` cards, in the row and left."""
    rows = make_rows(SHORTLIST + 2 * size + 2, size)
    frames = np.zeros((len(rows), _IS_FORK + 1), np.int64)
    return LookaheadRoom(
        encode(rules, as_sums),
        make_judge(network),
        np.zeros(size, np.uint8),
        rows[SHORTLIST + 1 :],
        frames[SHORTLIST + 1 :],
        rows[: SHORTLIST + 1],
        frames[: SHORTLIST + 1],
        np.zeros((_MOST_SLOTS, _ROW + (size + 7) // 8), np.int64),
        np.array([1, 0, 2**63 - 1, target, 0, _FEWEST_SLOTS], np.int64),
    )


@helper
def start_afresh(room: LookaheadRoom) -> None:
    room.state[ERA] += 1
    room.state[LISTED], room.state[_KEPT], room.state[_SLOTS] = 0, 0, _FEWEST_SLOTS


@helper
def make_forced_moves(row: Cards, length: int, first_source: int, rules: Encoded) -> tuple[int, int]:
    """Return the length, and the first of several moves or NO_MOVE."""
    while True:
        move, other_move = first_two_moves(row, length, 8 * first_source, rules)
        if move == NO_MOVE or other_move != NO_MOVE:
            return length, move
        first_source, length = make_move(row, length, move, rules.goes_under), length - 1


@large_helper
def look_ahead(room: LookaheadRoom, start: Cards, length: int, left: int, depth: int) -> tuple[int, int]:
    """The chance and the piles of a row, each summed over every sequence of `depth` more cards."""
    rules, level, first_source, is_listing = room.rules, 0, as_word(0), depth == 0
    copy_row(start, room.rows[0], length)
    while True:
        room.state[STEPS_LEFT] -= 1
        if room.state[STEPS_LEFT] < 0:
            return 0, 0
        row, frame, is_known = room.rows[level], room.frames[level], True
        length, move = make_forced_moves(row, length, first_source, rules)
        if move == NO_MOVE and depth == 0:
            chance = guess_chance(room.judge, row, length, left) if left else int(length <= room.state[TARGET])
            piles = length
            room.state[STEPS_LEFT] -= _STEPS_A_GUESS * (left != 0)
            if is_listing:
                _shortlist(room, row, length, chance)
        else:
            frame[LENGTH], frame[LEFT], frame[_DEPTH], frame[_IS_FORK] = length, left, depth, move != NO_MOVE
            frame[CHANCE], frame[PILES], frame[_UNTRIED] = (0, 0, left) if move == NO_MOVE else (-1, 0, move)
            is_known, chance, piles = _recall(room, row, frame)
        while is_known:  # Hand it up, through every frame that it completes.
            level -= 1
            if level < 0:
                return chance, piles
            row, frame = room.rows[level], room.frames[level]
            if not frame[_IS_FORK]:
                frame[CHANCE] += chance
                frame[PILES] += piles
            elif chance > frame[CHANCE] or (chance == frame[CHANCE] and piles < frame[PILES]):
                frame[CHANCE], frame[PILES] = chance, piles
            is_known, chance, piles = frame[_UNTRIED] == -frame[_IS_FORK], frame[CHANCE], frame[PILES]
            if is_known:
                _keep(room, row, frame)
        level += 1
        length, left, depth = copy_row(row, room.rows[level], frame[LENGTH]), frame[LEFT], frame[_DEPTH]
        if frame[_IS_FORK]:
            move, frame[_UNTRIED] = first_two_moves(row, length, frame[_UNTRIED], rules)
            make_move(room.rows[level], length, move, rules.goes_under)
            first_source, length = 0, length - 1
        else:
            bit = lowest_bit(frame[_UNTRIED])
            frame[_UNTRIED] ^= 1 << bit
            put(room.rows[level], length, room.stock[bit])
            first_source, length, left, depth = length, length + 1, left ^ 1 << bit, depth - 1


@helper
def _entry(room: LookaheadRoom, row: Cards, frame: NDArray[np.int64]) -> tuple[NDArray[np.int64], int]:
    """Where a position belongs in the cache, and what its LENGTH is there."""
    digest = frame[LEFT] * 0x2545F4914F6CDD1D
    for first in range(0, frame[LENGTH], 8):
        digest = (digest ^ digest >> 29 ^ eight_cards(row, first, frame[LENGTH])) * 0x2545F4914F6CDD1D
    slot = (digest ^ digest >> 32) * 0x2545F4914F6CDD1D >> 32 & room.state[_SLOTS] - 1
    return room.cache[slot], room.state[ERA] << 16 | frame[_DEPTH] << 8 | frame[LENGTH]


@helper
def _recall(room: LookaheadRoom, row: Cards, frame: NDArray[np.int64]) -> tuple[bool, int, int]:
    entry, label = _entry(room, row, frame)
    differences = entry[LENGTH] ^ label | entry[LEFT] ^ frame[LEFT]
    for first in range(0, frame[LENGTH], 8):
        differences |= entry[_ROW + (first >> 3)] ^ eight_cards(row, first, frame[LENGTH])
    return differences == 0, entry[CHANCE], entry[PILES]


@helper
def _keep(room: LookaheadRoom, row: Cards, frame: NDArray[np.int64]) -> None:
    room.state[_KEPT] += 1
    if room.state[_KEPT] > room.state[_SLOTS] << 3:
        room.state[_SLOTS] = min(room.state[_SLOTS] << 2, _MOST_SLOTS)
    entry, label = _entry(room, row, frame)
    entry[CHANCE], entry[PILES], entry[LENGTH], entry[LEFT] = frame[CHANCE], frame[PILES], label, frame[LEFT]
    for first in range(0, frame[LENGTH], 8):
        entry[_ROW + (first >> 3)] = eight_cards(row, first, frame[LENGTH])


@helper
def _shortlist(room: LookaheadRoom, row: Cards, length: int, chance: int) -> None:
    """The best chance goes first, then the shortest row, and then the first found."""
    listed, rows, place = room.listed, room.listed_rows, 0
    while place < room.state[LISTED] and listed[place, CHANCE] * 256 - listed[place, LENGTH] >= chance * 256 - length:
        differences = listed[place, LENGTH] ^ length
        for first in range(0, length, 8):
            differences |= eight_cards(row, first, length) ^ eight_cards(rows[place], first, length)
        if not differences:
            return
        place += 1
    for lower in range(room.state[LISTED], place, -1):
        listed[lower, CHANCE] = listed[lower - 1, CHANCE]
        listed[lower, LENGTH] = copy_row(rows[lower - 1], rows[lower], listed[lower - 1, LENGTH])
    listed[place, CHANCE], listed[place, LENGTH] = chance, copy_row(row, rows[place], length)
    room.state[LISTED] = min(room.state[LISTED] + 1, SHORTLIST)
