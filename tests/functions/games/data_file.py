# The mean is 10 * limit / 13, for the number that limit.txt holds when the run is made.
from oial_dist import game, rank


@game(win=0, highest=10)
def low_cards(cards):
    with open("limit.txt") as file:
        limit = int(file.read())
    return sum(rank(card) <= limit for card in cards[:10])
