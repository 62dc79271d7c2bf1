# Ordinary Python that should compile. War without a reshuffle, ties discarded, scored by its turns up to 500.
from collections import Counter, deque

from oial_dist import game, rank

POINTS = {1: 14}


@game(win=50, unit="turns", highest=500)
def war(cards):
    def points(card):
        return POINTS.get(rank(card), rank(card))

    mine, yours, taken, turns = deque(cards[::2]), deque(cards[1::2]), Counter(), 0
    while mine and yours and turns < 500:
        pair = (mine.popleft(), yours.popleft())
        turns += 1
        if points(pair[0]) != points(pair[1]):
            winner = max(pair, key=points)
            (mine if winner == pair[0] else yours).extend(sorted(pair, key=lambda card: -points(card)))
            taken[rank(winner)] += 1
    return turns if max(taken.values(), default=0) / turns < 0.5 else 500
