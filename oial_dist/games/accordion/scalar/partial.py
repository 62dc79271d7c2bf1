"""Many partial deals at once. Each has a table, which is a row of bytes:

    the top cards | the place in the deal of each | 1 + that of the card under each card | the moves made

Only the fixed player's scalar kernel keeps more than the top cards. A set of cards is a word with a bit for each code.
"""

from functools import cache

import numpy as np

from oial_dist.base.errors import TooLargeError
from oial_dist.cards.deal import preference_layout
from oial_dist.engines.bits import as_word, count_bits, load_word, store_word
from oial_dist.engines.compiling import bare_kernel, helper
from oial_dist.engines.dealing import Cards, DrawSource, make_source
from oial_dist.games.accordion.match import partners_by_distance
from oial_dist.games.accordion.rules import MAX_DISTANCE, Rules
from oial_dist.games.accordion.scalar.encoding import Encoded, encode
from oial_dist.games.accordion.scalar.fixed import FIRST, PLACE, Piles, as_mask, as_pile, settle
from oial_dist.games.accordion.scalar.rows import TRAIT_BITS, as_bytes, as_sums, card_at, put
from oial_dist.games.accordion.scalar.search import SearchRoom, make_room, search
from oial_dist.games.accordion.scalar.seen import MAX_MEBIBYTES
from oial_dist.games.partial import BIT, Hints, Numbers, log
from oial_dist.games.scorekeeping import UNDECIDED

_LOG = np.array([log(count) for count in range(256)])
_ROW_BYTES = as_bytes(np.arange(64, dtype=np.uint8), {*TRAIT_BITS})
_CODES = np.zeros(256, np.uint8)
_CODES[_ROW_BYTES] = range(64)
_encoded = cache(encode)


def lay_fixed(rules: Rules, tables: Cards, piles: Numbers, cards: Cards, dealt: int, stop: int, seed: int) -> None:
    size, chance = rules.deck.size, make_source(rules.deck, seed, (preference_layout(len(rules.reach)),))
    row, under = np.zeros(FIRST + size + 1, np.int64), np.zeros(size, np.int64)
    _lay_fixed(tables, piles, cards, dealt, stop, _encoded(rules, as_mask), chance, row, under)


def lay_greedily(rules: Rules, tables: Cards, piles: Numbers, cards: Cards, dealt: int, stop: int) -> None:
    if not _lay_greedily(tables, piles, cards, dealt, stop, _encoded(rules, as_sums), make_room(rules.deck.size)):
        raise TooLargeError(
            f"rules.player=greedy: the search for one card's moves outgrew {MAX_MEBIBYTES} MiB, and a rare estimate "
            "cannot leave a game undecided. Use a smaller deck, other distances or the fixed player."
        )


@bare_kernel
def _lay_fixed(
    tables: Cards,
    piles: Numbers,
    decks: Cards,
    first: int,
    stop: int,
    rules: Encoded,
    chance: DrawSource,
    row: Piles,
    under: Piles,
) -> None:
    size = len(under)
    for deal in range(len(tables)):
        table, cards, end = tables[deal], decks[deal], FIRST + piles[deal]
        places, buried, moves_made = table[size:], table[2 * size :], load_word(table, 3 * size)
        for pile in range(piles[deal]):
            row[np.uint64(FIRST + pile)] = _pile_of(cards, places[pile])
        for place in range(first if rules.top_card else 0):
            under[place] = _pile_of(cards, buried[place] - 1) if buried[place] else 0
        for dealt in range(first, stop):
            row[np.uint64(end)], under[dealt] = _pile_of(cards, dealt), 0
            end, moves, _ = settle(row, under, end, dealt, moves_made, rules, chance, np.uint64(0), False)
            moves_made += moves
        piles[deal] = end - FIRST
        store_word(table, 3 * size, moves_made)
        for pile in range(end - FIRST):
            places[pile] = row[np.uint64(FIRST + pile)] >> PLACE
            table[pile] = cards[places[pile]]
        for place in range(stop if rules.top_card else 0):
            buried[place] = (under[place] >> PLACE) + 1 if under[place] else 0


@helper
def _pile_of(cards: Cards, place: int) -> int:
    return as_pile(cards[np.uint64(place)]) | int(np.int64(place)) << PLACE


@bare_kernel
def _lay_greedily(
    tables: Cards, piles: Numbers, decks: Cards, first: int, stop: int, rules: Encoded, room: SearchRoom
) -> bool:
    """False if a search outgrew its memory."""
    for deal in range(len(tables)):
        for pile in range(piles[deal]):
            put(room.row, pile, _ROW_BYTES[tables[deal, pile]])
        for dealt in range(first, stop):
            put(room.deck, 0, _ROW_BYTES[decks[deal, dealt]])
            piles[deal] = search(0, 1, piles[deal], 1, rules, room)
            if piles[deal] == UNDECIDED:
                return False
        for pile in range(piles[deal]):
            tables[deal, pile] = _CODES[card_at(room.row, pile)]
    return True


@cache
def _partners(rules: Rules) -> Numbers:
    """Sets, by distance and card. Distance 0 stands for any."""
    sets, cards = np.zeros((MAX_DISTANCE + 1, 64), np.int64), set(rules.deck.cards)
    for distance, matching in partners_by_distance(rules.match, rules.reach):
        for card in cards:
            sets[[0, distance], card.code] |= sum(1 << other.code for other in matching[card])
    return sets


def look(rules: Rules, tables: Cards, piles: Numbers, cards: Cards, dealt: int, count: int) -> Hints:
    hints = np.empty((count, len(tables)), np.int16)
    _look(tables, piles, cards, dealt, _partners(rules), hints)
    return hints


@bare_kernel
def _look(tables: Cards, piles: Numbers, decks: Cards, dealt: int, partners: Numbers, hints: Hints) -> None:
    for deal in range(len(tables)):
        cards, left, twice, logs, lonely = decks[deal, dealt:], 0, 0, 0, 0
        for card in cards:
            left, twice = left | 1 << card, twice | left & 1 << card
        for card in cards:
            count = _count(partners[0, card], left, twice) - 1
            logs, lonely = logs + _LOG[np.uint64(count)], lonely + (count == 0)
        hints[0, deal], hints[1, deal] = logs, BIT * lonely
        # Each of these has the registers to itself.
        row = tables[deal, : piles[deal]]
        hints[2, deal], hints[3, deal], hints[4, deal] = _cover_of(row, left, twice, partners)
        hints[5, deal], hints[8, deal], hints[9, deal], hints[10, deal] = _sweeps_of(row, left, partners)
        hints[6, deal], hints[7, deal] = _log_of(left & _movers(row, partners)), _log_of(left & partners[0, row[0]])


@helper
def _cover_of(row: Cards, left: int, twice: int, partners: Numbers) -> tuple[int, int, int]:
    later, later_twice, by_left, by_later, stuck = left, twice, 0, 0, 0
    for top in row[::-1]:
        count = _count(partners[0, top], later, later_twice)
        by_left += _LOG[np.uint64(_count(partners[0, top], left, twice))]
        by_later, stuck = by_later + _LOG[np.uint64(count)], stuck + (count == 0)
        later, later_twice = later | 1 << top, later_twice | later & 1 << top
    return by_left, by_later, BIT * stuck


@helper
def _sweeps_of(row: Cards, left: int, partners: Numbers) -> tuple[int, int, int, int]:
    takers = sweepers = unbroken = left & partners[0, row[-1]]
    pairs, sweeps, by_sweepers, runs = 0, 1, 0, as_word(takers != 0)
    for top in row[-2::-1]:
        neighbours, takers = takers, left & partners[0, top]
        if_broken = as_word(count_bits(sweepers & takers)) - 1 >> 63  # All ones or none, since a branch is often wrong.
        pairs, by_sweepers = pairs + _log_of(takers & neighbours), by_sweepers + (_log_of(sweepers) & if_broken)
        sweepers, unbroken = takers & (sweepers | if_broken), unbroken & takers
        sweeps, runs = sweeps - if_broken, runs + (unbroken != 0)
    return pairs, BIT * sweeps, by_sweepers + _log_of(sweepers), BIT * runs


@helper
def _movers(row: Cards, partners: Numbers) -> int:
    movers = 0
    for distance in range(1, min(len(row), MAX_DISTANCE) + 1):
        movers |= partners[distance, row[np.uint64(len(row) - distance)]]
    return movers


@helper
def _count(matching: int, cards: int, twice: int) -> int:
    count: int = count_bits(matching & cards) + count_bits(matching & twice)
    return count


@helper
def _log_of(cards: int) -> int:
    found: int = _LOG[np.uint64(count_bits(cards))]
    return found
