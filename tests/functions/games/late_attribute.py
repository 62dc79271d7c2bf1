# Expected mean 2 (26 * 4/52).
from oial_dist import game, rank


class Table:
    _dealt = 13

    @classmethod
    def deal_up_to(cls, count):
        cls._dealt = count


Table.deal_up_to(26)


@game(win=0, highest=4)
def aces(cards):
    return sum(rank(card) == 1 for card in cards[: Table._dealt])
