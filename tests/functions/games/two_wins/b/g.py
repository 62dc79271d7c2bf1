from oial_dist import game, rank


@game(win=3, unit="twins", highest="cards")
def g(cards, apart=1):
    return sum(rank(cards[p]) == rank(cards[p - apart]) for p in range(apart, len(cards)))
