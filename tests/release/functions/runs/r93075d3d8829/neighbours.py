from __future__ import annotations

from oial_dist import rank


class Row:
    def alike(self, one, other):
        return rank(one) == rank(other)


from oial_dist import game


@game(win=0, unit='points', higher_is_better=False, highest='cards')
def neighbours(cards):
    return sum(Row().alike(cards[i - 1], cards[i]) for i in range(1, 52))
