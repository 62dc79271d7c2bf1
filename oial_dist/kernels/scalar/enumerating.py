"""The deals of an exhaustive series."""

import numpy as np

from oial_dist.games.cards import Deck
from oial_dist.games.orders import nth_order
from oial_dist.kernels.compiling import kernel
from oial_dist.kernels.scalar.dealing import Cards
from oial_dist.model.span import Span


def enumerate_span(deck: Deck, span: Span) -> Cards:
    """A row of card codes for each of these distinct orders of the deck."""
    distinct = sorted(set(deck.cards))
    orders = np.empty((span.size, deck.size), np.uint8)
    orders[0] = [distinct.index(card) for card in nth_order(deck, span.start)]
    _follow_first_row(orders)
    return np.array([card.code for card in distinct], np.uint8)[orders]


@kernel
def _follow_first_row(orders: Cards) -> None:
    """Make each row the lexicographic successor of the one before."""
    last = orders.shape[1] - 1
    for number in range(1, len(orders)):
        before, order = orders[number - 1], orders[number]
        pivot, larger = last - 1, last
        while before[pivot] >= before[pivot + 1]:
            pivot -= 1
        while before[larger] <= before[pivot]:
            larger -= 1
        for position in range(last + 1):
            order[position] = before[position if position <= pivot else last + pivot + 1 - position]
        order[pivot], order[last + pivot + 1 - larger] = before[larger], before[pivot]
