# Expected mean 12 (51 * 12/51), as calling neighbours() in Python gives.
from oial_dist import game, rank, suit


class Row:
    def alike(self, one, other):
        return rank(one) == rank(other)


def same_suit(self, one, other):
    return suit(one) == suit(other)


Row.alike = same_suit


@game(win=0, highest="cards")
def neighbours(cards):
    return sum(Row().alike(cards[i - 1], cards[i]) for i in range(1, 52))
