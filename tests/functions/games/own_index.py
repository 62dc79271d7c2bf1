from oial_dist import game, rank, suit

ORDER = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 1]  # aces high


def index(card):
    return suit(card) * 13 + rank(card) - 1


@game(win=0, highest=1)
def own_index(cards):
    """You win if the first six cards rise, aces high, and the first is not the ace of clubs."""
    places = [ORDER.index(rank(c)) for c in cards[:6]]
    rising = all(a < b for a, b in zip(places, places[1:]))
    return 0 if rising and index(cards[0]) != 0 and places[-1] == 12 else 1
