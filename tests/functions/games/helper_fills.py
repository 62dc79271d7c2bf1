# Expected: compiled, as the manual says of helpers and lists of lists. Mean 1.
from oial_dist import game, rank, suit


def take(stock, hand):
    hand.append(stock.pop())


@game(win=0, highest=4)
def aces(cards):
    stock = [[rank(card), suit(card)] for card in cards]
    hand = []
    for _ in range(13):
        take(stock, hand)
    return sum(one[0] == 1 for one in hand)
