import itertools

from oial_dist import game


@game(win=0, highest=1)
def never_returns(cards):
    return int(-1 in itertools.cycle(cards))
