"""The fixed player and the original procedure. Each kernel scores every row of `decks`."""

import numpy as np

from oial_dist.kernels.compiling import helper, kernel
from oial_dist.kernels.scalar.dealing import Cards, Source, draw_order
from oial_dist.kernels.scalar.rules import LEFTMOST, NO_CASCADE, Rules, close_gap, preferred_target

_NOTHING = 255


@kernel
def fixed(decks: Cards, rules: Rules, chance: Source, first: np.uint64, scores: Cards) -> None:
    size = decks.shape[1]
    # The top card of each pile. For `moves: top_card`, also its place in the deck, and what lies under each place.
    row, places, under = np.empty(size + 1, np.uint8), np.empty(size + 1, np.uint8), np.empty(size, np.uint8)
    for game in range(len(decks)):
        length = turn = 0
        if rules.random:
            draw_order(chance, first + np.uint64(game), turn, rules.reach, rules.order)
        for dealt in range(size):
            row[length], places[length], under[dealt] = decks[game, dealt], dealt, _NOTHING
            source = settled = length  # No pile left of `settled` can move.
            length += 1
            while settled <= source < length:
                target = preferred_target(row, source, rules)
                if target < 0:
                    source += 1 if rules.cascade == LEFTMOST else -1
                    continue
                row[target] = row[source]
                if rules.top_card:
                    length = _lift_top_card(decks[game], row, places, under, source, target, length)
                else:
                    length = close_gap(row, source, length)
                if rules.cascade == NO_CASCADE:
                    break
                settled = min(settled, target)
                source = target if rules.cascade == LEFTMOST else length - 1
                turn += 1
                if rules.random:
                    draw_order(chance, first + np.uint64(game), turn, rules.reach, rules.order)
            if rules.random and rules.cascade == NO_CASCADE:
                draw_order(chance, first + np.uint64(game), dealt + 1, rules.reach, rules.order)
        scores[game] = length


@helper
def _lift_top_card(deck: Cards, row: Cards, places: Cards, under: Cards, source: int, target: int, length: int) -> int:
    lifted = places[source]
    uncovered = under[lifted]
    under[lifted], places[target] = places[target], lifted
    if uncovered == _NOTHING:
        close_gap(places, source, length)
        return close_gap(row, source, length)
    row[source], places[source] = deck[uncovered], uncovered
    return length


@kernel
def original(decks: Cards, rules: Rules, scores: Cards) -> None:
    row = np.empty(decks.shape[1] + 1, np.uint8)
    for game in range(len(decks)):
        length = 0
        for card in decks[game]:
            row[length] = card
            length += 1
            source = 1
            while source < length - 1:
                target = preferred_target(row, source, rules)
                if target < 0:
                    source += 1
                else:
                    row[target] = row[source]
                    length, source = close_gap(row, source, length), target
            position, later = 0, 1
            while later < length:
                target = preferred_target(row, later, rules)
                if target < 0:
                    later += 1
                else:
                    row[target] = row[position]
                    length = close_gap(row, position, length)
                    position, later = position + 1, position + 2
        scores[game] = length + 1
