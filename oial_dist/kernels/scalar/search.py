"""The players who search. Both try every order of moves depth first: `greedy` for one card, `hindsight` for all."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.kernels.compiling import helper, kernel
from oial_dist.kernels.scalar.dealing import Cards
from oial_dist.kernels.scalar.rules import Rules, close_gap, match
from oial_dist.kernels.scalar.seen import ALREADY_SEEN, FULL, Seen, forget, remember

# A move is 8 × its source + the number of its distance, so that moves in rising order are the order of trying.
_NO_MOVE = -1
_LENGTH, _DEALT, _FIRST_MOVE, _NEXT_MOVE = range(4)


class _Room(NamedTuple):
    row: Cards
    best_row: Cards
    forks: NDArray[np.int64]  # The rows with moves still to try, and what is known of each.
    fork_rows: Cards


@kernel
def search_decks(decks: Cards, rules: Rules, hindsight: bool, seen: Seen, scores: Cards) -> bool:
    """False if a search outgrew `seen`."""
    size = decks.shape[1]
    row, best_row = np.empty(size + 1, np.uint8), np.empty(size + 1, np.uint8)
    room = _Room(row, best_row, np.empty((size, 4), np.int64), np.empty((size, size), np.uint8))
    for game in range(len(decks)):
        length = 0
        if hindsight:
            length = _search(decks[game], length, _fewest_conceivable(decks[game], rules), rules, room, seen)
        else:
            for dealt in range(size):
                length = _search(decks[game, dealt : dealt + 1], length, 1, rules, room, seen)
                if length < 0:
                    break
        if length < 0:
            return False
        scores[game] = length
    return True


@helper
def _fewest_conceivable(cards: Cards, rules: Rules) -> int:
    """Too short a row has no move, and where only suits or only ranks match, different ones never meet."""
    kinds = 1
    if not (match(0, 1, rules) and match(0, 16, rules)):
        present, kinds, compared = 0, 0, 48 if match(0, 1, rules) else 15
        for card in cards:
            kinds += 1 - (present >> (card & compared) & 1)
            present |= 1 << (card & compared)
    return max(kinds, int(rules.reach[0]))


@helper
def _search(cards: Cards, length: int, enough: int, rules: Rules, room: _Room, seen: Seen) -> int:
    """Deal `cards` onto the settled `room.row`, and leave there the first shortest outcome. Its length, or -1."""
    row, forks, fork_rows = room.row, room.forks, room.fork_rows
    best, depth, dealt, settled, has_forked = len(row), 0, 0, length, False
    while True:
        move = _next_move(row, length, 8 * settled, rules)
        first_move, second_move = move, _next_move(row, length, move + 1, rules) if move != _NO_MOVE else _NO_MOVE
        if move == _NO_MOVE and dealt < len(cards):
            row[length], settled = cards[dealt], length
            length, dealt = length + 1, dealt + 1
            continue
        if move == _NO_MOVE:
            if not has_forked or length <= enough:
                return length
            if length < best:
                best = _copy(row, room.best_row, length)
        elif second_move != _NO_MOVE:
            # Only forks are remembered: walking a forced line twice costs less than looking up each of its rows.
            if not has_forked:
                forget(seen)
                has_forked = True
            news = remember(seen, row, length, dealt)
            if news == FULL:
                return -1
            if news == ALREADY_SEEN:
                move = _NO_MOVE
            else:
                forks[depth, _LENGTH], forks[depth, _DEALT] = _copy(row, fork_rows[depth], length), dealt
                forks[depth, _FIRST_MOVE], forks[depth, _NEXT_MOVE] = move, second_move
                depth += 1
        if move == _NO_MOVE:
            if depth == 0:
                return _copy(room.best_row, row, best)
            fork = forks[depth - 1]
            length, dealt = _copy(fork_rows[depth - 1], row, fork[_LENGTH]), fork[_DEALT]
            first_move, move = fork[_FIRST_MOVE], fork[_NEXT_MOVE]
            fork[_NEXT_MOVE] = _next_move(row, length, move + 1, rules)
            depth -= fork[_NEXT_MOVE] == _NO_MOVE
        source = move >> 3
        target = source - np.int64(rules.reach[move & 7])
        row[target] = row[source]
        length, settled = close_gap(row, source, length), min(first_move >> 3, target)


@helper
def _next_move(row: Cards, length: int, earliest: int, rules: Rules) -> int:
    first_distance = earliest & 7
    for source in range(earliest >> 3, length):
        for number in range(first_distance, len(rules.reach)):
            target = source - np.int64(rules.reach[np.uint64(number)])
            if target >= 0 and match(row[np.uint64(source)], row[np.uint64(target)], rules):
                return 8 * source + number
        first_distance = 0
    return _NO_MOVE


@helper
def _copy(source: Cards, target: Cards, length: int) -> int:
    for position in range(np.uint64(length)):
        target[position] = source[position]
    return length
