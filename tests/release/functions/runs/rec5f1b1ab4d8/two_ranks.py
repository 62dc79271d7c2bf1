from __future__ import annotations

from oial_dist import rank
from oial_dist import game


@game(win=0, unit='points', higher_is_better=False, highest=1)
def two_ranks(cards):
    """You win if the first five cards have only two ranks (a full house or four of a kind): 1 in 595."""
    ranks = []
    ranks.extend(rank(c) for c in cards[:5] if rank(c) not in ranks)
    return 0 if len(ranks) == 2 else 1
