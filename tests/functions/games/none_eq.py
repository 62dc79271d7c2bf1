from oial_dist import game, rank


@game(win=0)
def none_eq(cards):
    last = None
    n = 0
    for c in cards:
        if rank(c) == last:
            n += 1
        last = rank(c)
    return n
