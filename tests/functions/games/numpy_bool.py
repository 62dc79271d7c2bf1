# Expected 1 in 22.0 with score 0, as with bool(...) around the result.
import numpy as np

from oial_dist import game, rank


@game(win=0, highest=1)
def any_snap(cards):
    return (np.diff(rank(np.array(cards))) == 0).any()
