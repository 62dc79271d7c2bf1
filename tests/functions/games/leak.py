from oial_dist import game, rank


@game(win=0, highest=100)
def leak(cards):
    seen = [0] * 50000  # a table of states
    product = 1
    for card in cards[:24]:  # passes 64 bits in some deals
        product *= rank(card)
        seen[product % 50000] += 1
    return product % 101
