from __future__ import annotations

from oial_dist import rank
from oial_dist import game


@game(win=0, unit='cards', higher_is_better=False, highest='cards')
def clock(cards: list[int]) -> int:
    """Deal a pile for each rank, in rotation. Begin at the last pile, and let each card turned name the next."""
    piles = 0
    for card in cards:
        piles = max(piles, rank(card))
    if piles > 13:
        raise ValueError("this game has no jokers")
    hidden, tops = len(cards), cards[:piles]
    for pile in range(piles):
        tops[pile] = hidden - piles + pile  # Where in the deal the pile's top hidden card is.
    pile = piles - 1
    while tops[pile] >= 0:
        top = tops[pile]
        tops[pile] = top - piles
        pile = rank(cards[top]) - 1
        hidden -= 1
    return hidden
