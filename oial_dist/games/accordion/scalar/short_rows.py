"""The scores of short rows in the classic open game, some 30 times as fast as `open_search.py` finds them.

A short row is often lost, and the proof of that must visit every row that could do better. So this search does not rank
its moves. It keeps a stack of rows, and makes one move in each of the top ones, in a loop that LLVM turns into vectors.

The cards of a row are two words of three planes each. Bit p of a plane is one bit of the card at position p. A set of
moves has a plane for distance 1 and one for distance 3, with a bit for each source.
"""

import numpy as np
from numpy.typing import NDArray

from oial_dist.engines.bits import as_word, count_bits, lowest_bit
from oial_dist.engines.compiling import helper, kernel
from oial_dist.engines.dealing import Cards

Words = NDArray[np.int64]

_PLANE = 21  # Bits, of which the last is spare.
_POSITIONS = (1 << _PLANE - 1) - 1
_EACH_PLANE = 1 | 1 << _PLANE | 1 << 2 * _PLANE
_AT_ONCE = 32
_CROWDED = 1000  # From here on the stack grows by one row at a time, and so by no more rows than there are cards.
_ROOM = _CROWDED + 3 * _AT_ONCE  # A multiple of 8, which keeps the columns on whole cache lines.
_SLOT_BITS = 14  # Of the rows seen, a slot keeps only the latest. To forget one costs time, and changes no score.
# The columns of a stack. `_CARDS` has a bit for each card, and so a field of 16 bits for each suit.
_LOW, _HIGH, _CARDS, _UNTRIED, _SLOT, _UNTRIED_BEFORE = range(0, 6 * _ROOM, _ROOM)


@kernel
def score_short_rows(decks: Cards) -> Cards:
    """Each has up to 20 cards, all different."""
    stack, made = np.zeros(6 * _ROOM, np.int64), np.zeros(6 * _ROOM, np.int64)
    seen, scores = np.zeros((1 << _SLOT_BITS, 4), np.int64), np.empty(len(decks), np.uint8)
    for game in range(len(decks)):
        low = high = cards = 0
        for position in range(decks.shape[1]):
            card = as_word(decks[game, position]) + 1  # No card is 0, so rows of different lengths differ.
            for plane in range(3):
                low |= (card >> plane & 1) << _PLANE * plane + position
                high |= (card >> plane + 3 & 1) << _PLANE * plane + position
            cards |= 1 << card
        _put(stack, 0, (low, high, cards, _moves(low, high, cards, 1)))
        scores[game] = _fewest_piles(stack, made, seen, game)
    return scores


@helper
def _fewest_piles(stack: Words, made: Words, seen: Words, game: int) -> int:
    fewest: int = count_bits(stack[_CARDS])
    floor, top = _groups(stack[_CARDS]), as_word(stack[_UNTRIED] != 0)
    while top and fewest > floor:
        count = min(top, _AT_ONCE) if top < _CROWDED else 1
        first = top = top - count
        fewest, unfinished, hopeful = _move_in_each(stack, first, count, made, fewest)
        while unfinished:
            place, unfinished = lowest_bit(unfinished), unfinished & unfinished - 1
            low, high, cards, _ = _get(stack, first + place)
            top = _put(stack, top, (low, high, cards, made[np.uint64(_UNTRIED_BEFORE + place)]))
        unseen = _note_as_seen(made, hopeful, seen, game)
        while unseen:
            place, unseen = lowest_bit(unseen), unseen & unseen - 1
            top = _put(stack, top, _get(made, place))
    return fewest


@helper
def _move_in_each(stack: Words, first: int, count: int, made: Words, to_beat: int) -> tuple[int, int, int]:
    """The fewest piles so far, and two sets of places: the rows that have moves left, and the hopeful new ones."""
    fewest, unfinished, hopeful = to_beat, 0, 0
    for place in range(_AT_ONCE):  # What lies beyond `count` is played too, since a loop of one length is faster.
        low, high, cards, untried = _get(stack, first + place)
        sources = (untried | untried >> _PLANE) & _POSITIONS
        source = sources & -sources
        distance, move = (1, source) if untried & source else (3, source << _PLANE)
        target = source >> distance
        cards ^= 1 << _card_at(low, high, count_bits(target - 1 & _POSITIONS))
        low, high = _after(low, source, distance), _after(high, source, distance)
        # A move that lies wholly left of this one could as well have come first, and is tried in that order.
        moves = _moves(low, high, cards, target)
        _put(made, place, (low, high, cards, moves))
        made[np.uint64(_SLOT + place)] = _slot(low, high)
        made[np.uint64(_UNTRIED_BEFORE + place)] = untried ^ move
        unfinished |= as_word(untried != move) << place
        hopeful |= as_word((moves != 0) & (_groups(cards) < to_beat)) << place
        fewest = min(fewest, count_bits(cards) if place < count else to_beat)
    return fewest, unfinished & (1 << count) - 1, hopeful & (1 << count) - 1


@helper
def _note_as_seen(made: Words, places: int, seen: Words, game: int) -> int:
    """Returns those of the places whose rows are new."""
    unseen = 0
    while places:
        place, places = lowest_bit(places), places & places - 1
        (low, high, _, _), slot = _get(made, place), np.uint64(made[np.uint64(_SLOT + place)])
        unseen |= as_word((seen[slot, 0] ^ low | seen[slot, 1] ^ high | seen[slot, 2] ^ game) != 0) << place
        seen[slot, 0], seen[slot, 1], seen[slot, 2] = low, high, game
    return unseen


@helper
def _slot(low: int, high: int) -> int:
    return (low * 0x2545F4914F6CDD1D + high) * 0x1E3779B97F4A7C15 >> 64 - _SLOT_BITS & (1 << _SLOT_BITS) - 1


@helper
def _get(stack: Words, place: int) -> tuple[int, int, int, int]:
    low, high = stack[np.uint64(_LOW + place)], stack[np.uint64(_HIGH + place)]
    return low, high, stack[np.uint64(_CARDS + place)], stack[np.uint64(_UNTRIED + place)]


@helper
def _put(stack: Words, place: int, row: tuple[int, int, int, int]) -> int:
    """Returns the next place."""
    stack[np.uint64(_LOW + place)], stack[np.uint64(_HIGH + place)] = row[:2]
    stack[np.uint64(_CARDS + place)], stack[np.uint64(_UNTRIED + place)] = row[2:]
    return place + 1


@helper
def _card_at(low: int, high: int, position: int) -> int:
    spread = low >> position & _EACH_PLANE | (high >> position & _EACH_PLANE) << 3
    return (spread | spread >> _PLANE - 1 | spread >> 2 * _PLANE - 2) & 63


@helper
def _after(planes: int, source: int, distance: int) -> int:
    moving, left_of_it = source * _EACH_PLANE, (source - 1) * _EACH_PLANE
    staying = planes & left_of_it & ~(moving >> distance)
    closing_the_gap = planes >> 1 & ~left_of_it & _POSITIONS * _EACH_PLANE
    return staying | (planes & moving) >> distance | closing_the_gap


@helper
def _moves(low: int, high: int, cards: int, first_source: int) -> int:
    sources: int = (1 << count_bits(cards)) - first_source
    return _matching(low, high, 1) & sources | (_matching(low, high, 3) & sources) << _PLANE


@helper
def _matching(low: int, high: int, distance: int) -> int:
    low, high = low ^ low << distance, high ^ high << distance
    ranks_differ = low | low >> _PLANE | low >> 2 * _PLANE | high
    suits_differ = high >> _PLANE | high >> 2 * _PLANE
    return ~(ranks_differ & suits_differ) & -1 << distance


@helper
def _groups(cards: int) -> int:
    """The sets of cards that no chain of matches joins. A suit joins any later one with which it shares a rank."""
    clubs, diamonds, hearts, spades = cards & 0xFFFF, cards >> 16 & 0xFFFF, cards >> 32 & 0xFFFF, cards >> 48
    count = _stands_alone(clubs, diamonds | hearts | spades)
    diamonds, hearts, spades = _joined(diamonds, clubs), _joined(hearts, clubs), _joined(spades, clubs)
    count += _stands_alone(diamonds, hearts | spades)
    hearts, spades = _joined(hearts, diamonds), _joined(spades, diamonds)
    return count + _stands_alone(hearts, spades) + _stands_alone(spades, 0)


@helper
def _stands_alone(ranks: int, later: int) -> int:
    return as_word((ranks != 0) & (ranks & later == 0))


@helper
def _joined(ranks: int, earlier: int) -> int:
    return ranks | earlier if ranks & earlier else ranks
