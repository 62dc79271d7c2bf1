# Expected mean 3, or a note or refusal that a card is not a number from 0 to 51.
from oial_dist import game


@game(win=0, highest="cards")
def snaps(cards):
    return sum(cards[i] // 4 == cards[i + 1] // 4 for i in range(51))
