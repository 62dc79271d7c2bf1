"""The row of a search, a byte a top card. Its legal moves are found eight piles at a time, with no branch.

A move is the number 8 × source + distance - 1, so rising order is: piles from the left, targets from the nearest.
A card's byte has its rank in bits 0 to 3, its colour in bit 4, and its suit in bits 4 and 5. Bit 7 marks a joker.
"""

import numpy as np

from oial_dist.cards import JOKER, Card
from oial_dist.engines.bits import load_word, lowest_bit, store_word
from oial_dist.engines.compiling import helper
from oial_dist.engines.dealing import Cards
from oial_dist.games.accordion.rules import MAX_DISTANCE
from oial_dist.games.accordion.scalar.encoding import Encoded

NO_MOVE = -1
TRAIT_BITS = {"rank": 0x0F, "colour": 0x10, "suit": 0x30}

_MARGIN = 8  # Bytes on either side of a row. Those on the left match no card: bit 6 marks them.
_EACH_BYTE = 0x0101010101010101
_BY_CODE = np.array([one.code & 0x2F | one.is_red << 4 for one in map(Card.from_code, range(64))], np.uint8)
_RANK_ADDEND, _SUIT_MASK, _SUIT_ADDEND = range(0, 3 * MAX_DISTANCE, MAX_DISTANCE)


def as_sums(traits: list[str]) -> list[int]:
    """Adding 127 carries into a byte's top bit unless the byte is zero. Adding 128 always does, so nothing is equal."""
    suit_bits = sum(TRAIT_BITS[trait] for trait in ("suit", "colour") if trait in traits)
    parts = 127 if "rank" in traits else 128, suit_bits | 0x40, 127 if suit_bits else 128
    return [part * _EACH_BYTE for part in parts]


def as_bytes(decks: Cards, traits: set[str]) -> Cards:
    """Without the traits that no test looks at, so that a search takes rows that differ only in those for one."""
    by_code = _BY_CODE & np.uint8(np.bitwise_or.reduce([TRAIT_BITS[trait] for trait in traits]))
    by_code[JOKER.code] = 0x80
    translated = bytearray(decks.tobytes()).translate(by_code.tobytes().ljust(256))  # Faster than NumPy's indexing.
    return np.frombuffer(translated, np.uint8).reshape(decks.shape)


def make_rows(count: int, size: int) -> Cards:
    return np.full((count, size + 2 * _MARGIN), 0x7F, np.uint8)


@helper
def card_at(row: Cards, position: int) -> int:
    card: int = row[np.uint64(_MARGIN + position)]
    return card


@helper
def put(row: Cards, position: int, card: int) -> None:
    row[np.uint64(_MARGIN + position)] = card


@helper
def eight_cards(row: Cards, first: int, length: int) -> int:
    """The cards from `first` on, with zeros beyond the end of the row."""
    cards: int = load_word(row, _MARGIN + first)
    return cards & _first_bytes(length - first)


@helper
def _first_bytes(count: int) -> int:
    return (1 << 4 * min(count, 8) << 4 * min(count, 8)) - 1


@helper
def _moves_from(row: Cards, first: int, length: int, rules: Encoded) -> int:
    """Bit m is set when move 8 × `first` + m is legal."""
    cards, moves, distances = load_word(row, _MARGIN + first), 0, rules.reach
    while distances:
        bit, distances = lowest_bit(distances), distances & distances - 1
        difference, tests = cards ^ load_word(row, _MARGIN + first - bit - 1), rules.tests
        ranks_differ = (difference & 0x0F * _EACH_BYTE) + tests[np.uint64(_RANK_ADDEND + bit)]
        suits_differ = (difference & tests[np.uint64(_SUIT_MASK + bit)]) + tests[np.uint64(_SUIT_ADDEND + bit)]
        moves |= (~(ranks_differ & suits_differ) >> 7 & _EACH_BYTE) << bit
    if rules.has_jokers:
        moves |= _moves_by_jokers(row, first, rules)
    return moves & _first_bytes(length - first)


@helper
def _moves_by_jokers(row: Cards, first: int, rules: Encoded) -> int:
    cards, moves, distances = load_word(row, _MARGIN + first), 0, rules.reach
    while distances:
        bit, distances = lowest_bit(distances), distances & distances - 1
        targets = load_word(row, _MARGIN + first - bit - 1)
        moves |= ((targets | cards & ~(targets << 1)) >> 7 & _EACH_BYTE) << bit
    return moves


@helper
def first_two_moves(row: Cards, length: int, earliest: int, rules: Encoded) -> tuple[int, int]:
    """The first two legal moves from `earliest` on, or NO_MOVE for each that is lacking."""
    source, found = earliest >> 3, NO_MOVE
    moves = _moves_from(row, source, length, rules) & -1 << (earliest & 7)
    while True:
        if moves and found == NO_MOVE:
            found, moves = 8 * source + lowest_bit(moves), moves & moves - 1
        if moves:
            return found, 8 * source + lowest_bit(moves)
        source += 8
        if source >= length:
            return found, NO_MOVE
        moves = _moves_from(row, source, length, rules)


@helper
def deal_until_move(
    row: Cards, length: int, deck: Cards, dealt: int, last: int, rules: Encoded
) -> tuple[int, int, int]:
    """Deal up to eight cards, ending with the first that can move: how many, and its first two moves."""
    count = min(8, last - dealt)
    store_word(row, _MARGIN + length, load_word(deck, _MARGIN + dealt))
    moves = _moves_from(row, length, length + count, rules)
    if not moves:
        return count, NO_MOVE, NO_MOVE
    count = (lowest_bit(moves) >> 3) + 1
    others = moves & moves - 1 & _first_bytes(count)
    return count, 8 * length + lowest_bit(moves), 8 * length + lowest_bit(others) if others else NO_MOVE


@helper
def make_move(row: Cards, length: int, move: int, goes_under: bool) -> int:
    """Return the target. The row is then one pile shorter."""
    gap = move >> 3
    target = gap - (move & 7) - 1
    if not goes_under:
        put(row, target, card_at(row, gap))
    while True:
        store_word(row, _MARGIN + gap, load_word(row, _MARGIN + gap + 1))
        gap += 8
        if gap >= length - 1:
            return target


@helper
def copy_row(source: Cards, target: Cards, length: int) -> int:
    for position in range(_MARGIN, _MARGIN + length, 8):
        store_word(target, position, load_word(source, position))
    return length
