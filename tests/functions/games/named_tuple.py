# Expected mean 3.
from collections import namedtuple

from oial_dist import game, rank, suit

Face = namedtuple("Face", "pips colour")


@game(win=0, highest="cards")
def snaps(cards):
    faces = [Face(rank(card), suit(card)) for card in cards]
    return sum(a.pips == b.pips for a, b in zip(faces, faces[1:]))
