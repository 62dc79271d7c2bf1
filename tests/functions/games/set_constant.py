from oial_dist import game, rank

STEPS = {8, 16, 1, 9, 3}


@game(win=0, highest=52)
def m(cards):
    for s in STEPS:
        if rank(cards[s]) < 7:
            return s
    return 0
