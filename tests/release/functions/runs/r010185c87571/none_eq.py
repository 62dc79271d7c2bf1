from __future__ import annotations

from oial_dist import rank
from oial_dist import game


@game(win=0, unit='points', higher_is_better=False, highest=65535)
def none_eq(cards):
    last = None
    n = 0
    for c in cards:
        if rank(c) == last:
            n += 1
        last = rank(c)
    return n
