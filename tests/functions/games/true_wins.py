# Expected 1 in 13, or a note or refusal: every deal is counted as won.
from oial_dist import game, rank


@game(win=1)
def king_first(cards):
    return rank(cards[0]) == 13
