"""The players who search. Both try every order of moves: `greedy` for one card, `hindsight` for all.

Most deals fit the faster search of `levels.py`. The depth-first one here takes the rest, and its budget settles which
are undecided.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.engines.bits import count_bits, lowest_bit
from oial_dist.engines.compiling import bare_kernel, helper
from oial_dist.engines.dealing import Cards
from oial_dist.games.accordion.match import traits
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.accordion.scalar.encoding import Encoded, encode
from oial_dist.games.accordion.scalar.levels import TOO_LARGE, score_by_levels
from oial_dist.games.accordion.scalar.rows import (
    NO_MOVE,
    TRAIT_BITS,
    as_bytes,
    as_sums,
    copy_row,
    deal_until_move,
    first_two_moves,
    make_move,
    make_rows,
    put,
)
from oial_dist.games.accordion.scalar.seen import ALREADY_SEEN, FULL, Seen, forget, make_seen, remember
from oial_dist.games.scorekeeping import UNDECIDED

_LENGTH, _DEALT, _FIRST_MOVE, _NEXT_MOVE = range(4)


class SearchRoom(NamedTuple):
    deck: Cards
    row: Cards
    best_row: Cards
    fork_rows: Cards  # The rows that have moves still to try,
    forks: NDArray[np.int64]  # and what is known of each.
    seen: Seen


def make_room(size: int) -> SearchRoom:
    rows = make_rows(size + 3, size)
    return SearchRoom(rows[0], rows[1], rows[2], rows[3:], np.empty((size, 4), np.int64), make_seen())


def score_searching(rules: Rules, decks: Cards, foresight: int) -> Cards:
    cards = as_bytes(decks, {trait for test in rules.tests.values() for trait in traits(test)})
    scores = score_by_levels(rules, cards, sees_all=foresight > 1)
    if (too_large := scores == TOO_LARGE).any():
        scores[too_large] = score_depth_first(rules, cards[too_large], foresight)
    return scores


def score_depth_first(rules: Rules, cards: Cards, foresight: int) -> Cards:
    room, scores = make_room(cards.shape[1]), np.empty(len(cards), np.uint8)
    kept_apart = TRAIT_BITS.get(rules.kept_apart or "", 0)
    _search_decks(cards, encode(rules, as_sums), kept_apart, foresight, room, scores)
    return scores


@bare_kernel
def _search_decks(
    decks: Cards, rules: Encoded, kept_apart: int, foresight: int, room: SearchRoom, scores: Cards
) -> None:
    """Play `foresight` cards at a time as well as they can be."""
    for game in range(len(decks)):
        length, enough = 0, _fewest_conceivable(decks[game], rules, kept_apart) if foresight > 1 else 1
        for position in range(decks.shape[1]):
            put(room.deck, position, decks[game, position])
        for dealt in range(0, decks.shape[1], foresight):
            length = search(dealt, dealt + foresight, length, enough, rules, room)
            if length == UNDECIDED:
                break
        scores[game] = length


@helper
def _fewest_conceivable(cards: Cards, rules: Encoded, kept_apart: int) -> int:
    """Too short a row has no move, and cards that differ in the bits `kept_apart` never meet."""
    kinds = 0
    for card in cards:
        kinds |= 1 << (card & kept_apart)
    return max(int(count_bits(kinds)), int(lowest_bit(rules.reach)) + 1)


@helper
def search(dealt: int, last: int, length: int, enough: int, rules: Encoded, room: SearchRoom) -> int:
    """Deal on up to card `last`, and leave the first shortest outcome in `room.row`. Its length, or UNDECIDED.

    A move that lies wholly left of the last one is not tried. It was legal before too, and was then tried first, so all
    that it leads to has been met. The row is still not settled while it is `owed`.
    """
    row, forks, fork_rows = room.row, room.forks, room.fork_rows
    best, depth, has_forked = len(row), 0, False
    move = other_move = owed = NO_MOVE
    while True:
        while move == NO_MOVE and owed == NO_MOVE and dealt < last:
            count, move, other_move = deal_until_move(row, length, room.deck, dealt, last, rules)
            length, dealt = length + count, dealt + count
        first_move = move if owed == NO_MOVE else owed
        if first_move == NO_MOVE:
            if not has_forked or length <= enough:
                return length
            if length < best:
                best = copy_row(row, room.best_row, length)
        elif other_move != NO_MOVE:
            # Only forks are remembered: walking a forced line twice costs less than looking up each of its rows.
            if not has_forked:
                forget(room.seen)
                has_forked = True
            news = remember(room.seen, row, length, dealt)
            if news == FULL:
                return UNDECIDED
            if news == ALREADY_SEEN:
                move = NO_MOVE
            else:
                forks[depth, _LENGTH], forks[depth, _DEALT] = copy_row(row, fork_rows[depth], length), dealt
                forks[depth, _FIRST_MOVE], forks[depth, _NEXT_MOVE] = first_move, other_move
                depth += 1
        if move == NO_MOVE:
            if depth == 0:
                return copy_row(room.best_row, row, best)
            fork = forks[depth - 1]
            length, dealt = copy_row(fork_rows[depth - 1], row, fork[_LENGTH]), fork[_DEALT]
            first_move = fork[_FIRST_MOVE]
            move, fork[_NEXT_MOVE] = first_two_moves(row, length, fork[_NEXT_MOVE], rules)
            depth -= fork[_NEXT_MOVE] == NO_MOVE
        target, length = make_move(row, length, move, rules.goes_under), length - 1
        owed = first_move if first_move < 8 * target else NO_MOVE
        move, other_move = first_two_moves(row, length, 8 * target, rules)
