# Expected mean 6.5.
import enum

from oial_dist import game, suit


class Colour(enum.Enum):
    BLACK = 0
    RED = 1


COLOURS = [Colour.BLACK, Colour.RED, Colour.RED, Colour.BLACK]


@game(win=0, highest=13)
def reds(cards):
    return sum(COLOURS[suit(card)] is Colour.RED for card in cards[:13])
