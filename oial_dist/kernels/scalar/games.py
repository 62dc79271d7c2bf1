"""The fixed player and the original procedure. Each kernel scores every row of `decks`.

A pile is a number: a bit for its top card's rank and one for its suit, under that card's place in the deck.
Two piles match when their low bits overlap.
"""

import numpy as np
from numpy.typing import NDArray

from oial_dist.kernels.compiling import helper, kernel
from oial_dist.kernels.scalar.dealing import Cards, Source, draw_distance
from oial_dist.kernels.scalar.rules import FAR, LEFTMOST, NO_CASCADE, RANDOM, Rules
from oial_dist.kernels.words import highest_bit, lowest_bit

Piles = NDArray[np.int64]

_PLACE = 20  # Where the place in the deck starts.
_FIRST = 8  # The row starts here, after empty piles that match nothing.


@kernel
def fixed(decks: Cards, rules: Rules, chance: Source, first: np.uint64, scores: Cards) -> None:
    row, under = np.zeros(_FIRST + decks.shape[1] + 1, np.int64), np.zeros(decks.shape[1], np.int64)
    for game in range(len(decks)):
        end, moves_made = _FIRST, 0
        for dealt in range(decks.shape[1]):
            row[np.uint64(end)], under[dealt] = _pile(decks[game, dealt], rules) | dealt << _PLACE, 0
            source = settled = end  # No pile left of `settled` can move.
            end += 1
            while settled <= source < end:
                distances = _open_distances(row, source, rules)
                if not distances:
                    source += 1 if rules.cascade == LEFTMOST else -1
                    continue
                if rules.prefer == RANDOM and distances & distances - 1:
                    turn = dealt if rules.cascade == NO_CASCADE else moves_made
                    distances = draw_distance(chance, first + np.uint64(game), turn, rules.reach, distances)
                target = source - _preferred(distances, rules)
                moved, covered = row[np.uint64(source)], row[np.uint64(target)]
                uncovered = under[np.uint64(moved >> _PLACE)]
                row[np.uint64(target)], row[np.uint64(source)] = moved, uncovered
                if rules.top_card:
                    under[np.uint64(moved >> _PLACE)] = covered
                if not uncovered:
                    end = _close_gap(row, source, end)
                if rules.cascade == NO_CASCADE:
                    break
                settled, moves_made = min(settled, target), moves_made + 1
                source = target if rules.cascade == LEFTMOST else end - 1
        scores[game] = end - _FIRST


@kernel
def original(decks: Cards, rules: Rules, scores: Cards) -> None:
    row = np.zeros(_FIRST + decks.shape[1] + 1, np.int64)
    for game in range(len(decks)):
        end = _FIRST
        for card in decks[game]:
            row[end], end, source = _pile(card, rules), end + 1, _FIRST + 1
            while source < end - 1:
                distances = _open_distances(row, source, rules)
                if distances:
                    target = source - _preferred(distances, rules)
                    row[target] = row[source]
                    end, source = _close_gap(row, source, end), target
                else:
                    source += 1
            position, later = _FIRST, _FIRST + 1
            while later < end:
                distances = _open_distances(row, later, rules)
                if distances:
                    row[later - _preferred(distances, rules)] = row[position]
                    end, position, later = _close_gap(row, position, end), position + 1, position + 2
                else:
                    later += 1
        scores[game] = end - _FIRST + 1


@helper
def _pile(card: int, rules: Rules) -> int:
    return (not rules.ranks_ignored) << (card & 15) | (not rules.suits_ignored) << 16 + (card >> 4)


@helper
def _open_distances(row: Piles, source: int, rules: Rules) -> int:
    card, found, untried = row[np.uint64(source)] & (1 << _PLACE) - 1, 0, rules.reach
    while untried:
        if card & row[np.uint64(source - 1 - lowest_bit(untried))]:
            found |= untried & -untried
        untried &= untried - 1
    return found


@helper
def _preferred(distances: int, rules: Rules) -> int:
    bit: int = highest_bit(distances) if rules.prefer == FAR else lowest_bit(distances)
    return bit + 1


@helper
def _close_gap(row: Piles, gap: int, end: int) -> int:
    """Remove a position, and return the row's new end."""
    # Walking to a sentinel keeps LLVM from vectorising a loop that is almost always shorter than a vector.
    row[np.uint64(end)] = 0
    while row[np.uint64(gap + 1)]:
        row[np.uint64(gap)] = row[np.uint64(gap + 1)]
        gap += 1
    return end - 1
