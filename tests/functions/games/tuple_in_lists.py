from oial_dist import game, suit

P = [[0, 3], [3, 0], [1, 2], [2, 1]]


@game(win=0)
def tuple_in_lists(cards):
    return sum((suit(a), suit(b)) in P for a, b in zip(cards, cards[1:]))
