"""The expert's games. It is handed one card at a time, and knows the rest only as a sorted stock."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards import Card
from oial_dist.engines.bits import as_word
from oial_dist.engines.compiling import bare_kernel, helper
from oial_dist.engines.dealing import Cards
from oial_dist.games.accordion.expert import lookahead
from oial_dist.games.accordion.expert.lookahead import MARGIN, MOST_CARDS, network_for
from oial_dist.games.accordion.expert.network import FEWEST_LEFT
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.accordion.scalar.judging import sort_stock
from oial_dist.games.accordion.scalar.lookahead import (
    CHANCE,
    EVERY_TRAIT,
    LENGTH,
    LISTED,
    STEPS_LEFT,
    LookaheadRoom,
    look_ahead,
    make_forced_moves,
    make_room,
    start_afresh,
)
from oial_dist.games.accordion.scalar.rows import NO_MOVE, as_bytes, copy_row, make_rows, put

_cards_ahead = helper(lookahead.cards_ahead)
_NO_LIMIT = 2**62


def score_expert(rules: Rules, decks: Cards) -> Cards:
    return play_out(rules, decks, rules.deck.cards)[1].astype(np.uint8)


def play_out(
    rules: Rules, decks: Cards, stock: Sequence[Card], ending: int = 0, target: int = 1, most_steps: int = _NO_LIMIT
) -> tuple[NDArray[np.int64], NDArray[np.int64], int]:
    """Play each deck, whose cards come from `stock`, and then perfectly through every order of its `ending` last cards.

    That gives each deck's wins and piles, summed over the orders, and the steps that all took. If those are more than
    `most_steps`, the search was given up and the rest means nothing.
    """
    size = max(len(stock), decks.shape[1])
    room = make_room(rules, network_for(rules), size, target)
    room.state[STEPS_LEFT] = most_steps
    cards = as_bytes(np.array(sorted(card.code for card in stock), np.uint8), EVERY_TRAIT)
    wins, piles = np.zeros((2, len(decks)), np.int64)
    _play_decks(room, as_bytes(decks, EVERY_TRAIT), cards, ending, make_rows(1, size)[0], wins, piles)
    return wins, piles, most_steps - int(room.state[STEPS_LEFT])


@bare_kernel
def _play_decks(
    room: LookaheadRoom,
    decks: Cards,
    stock: Cards,
    ending: int,
    row: Cards,
    wins: NDArray[np.int64],
    piles: NDArray[np.int64],
) -> None:
    """Every function between this and `look_ahead` would compile all of that once more, so there is none."""
    listed, listed_rows = room.listed, room.listed_rows
    for game in range(len(decks)):
        length, count = as_word(0), _restock(room, stock)
        for card in decks[game]:
            count = _take(room, count, card)
            put(row, length, card)
            length, move = make_forced_moves(row, length + 1, length, room.rules)
            if move == NO_MOVE:
                continue
            left, best, best_worth = (1 << min(count, MOST_CARDS)) - 1, 0, (-1, 0)
            sort_stock(room.judge, room.stock, min(count, MOST_CARDS))
            start_afresh(room)
            look_ahead(room, row, length, left, as_word(0))
            ways, depth = _worth_a_look(room, count)
            for way in range(ways):
                chance, total = look_ahead(room, listed_rows[way], listed[way, LENGTH], left, depth)
                if (chance, -total) > best_worth:
                    best, best_worth = way, (chance, -total)
            length = copy_row(listed_rows[best], row, listed[best, LENGTH])
        start_afresh(room)
        wins[game], piles[game] = look_ahead(room, row, length, (1 << ending) - 1, ending)


@helper
def _restock(room: LookaheadRoom, stock: Cards) -> int:
    for at in range(len(stock)):
        room.stock[at] = stock[at]
    return len(stock)


@helper
def _take(room: LookaheadRoom, count: int, card: int) -> int:
    """How many cards are left. A card that the stock lacks, as when a deal is tried on other rules, takes none."""
    for at in range(count):
        if room.stock[at] == card:
            room.stock[at] = room.stock[count - 1]
            return count - 1
    return count


@helper
def _worth_a_look(room: LookaheadRoom, count: int) -> tuple[int, int]:
    """How many ways of the shortlist, and how many cards ahead."""
    ways, best_guess = room.state[LISTED], room.listed[0, CHANCE]
    while count >= FEWEST_LEFT and MARGIN * room.listed[ways - 1, CHANCE] < best_guess:
        ways -= 1
    depth = _cards_ahead(count, best_guess, len(room.judge.weights) > 0)
    return ways if depth and ways > 1 else 0, depth
