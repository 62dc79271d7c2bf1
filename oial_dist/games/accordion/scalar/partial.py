"""Many partial deals at once. Each is a row of bytes, with some words at its end:

    cards | the place in `cards` of each top card | 1 + that of the card under each | cards gone, by trait | words

Only `moves: top_card` has the third part. A set of cards is a word with a bit for each code.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from oial_dist.base.errors import TooLargeError
from oial_dist.cards import JOKER, Card
from oial_dist.cards.deal import preference_layout
from oial_dist.engines.bits import count_bits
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

_WORDS = 10
_PILES, _MOVES_MADE, _MOVERS, _GONE = range(-1, -5, -1)
_CROWDING, _SPENT = -5, -8  # Each has a word for suits, ranks and colours.
_COUNTERS = np.array([(one.suit, 4 + one.rank, 20 + one.is_red) for one in map(Card.from_code, range(64))]).T.copy()
_JOKERS = 4 + JOKER.rank
_LOG = np.array([log(count) for count in range(256)])
_ROW_BYTES = as_bytes(np.arange(64, dtype=np.uint8), {*TRAIT_BITS})
_encoded = cache(encode)


class _Facts(NamedTuple):
    size: int
    counters: int  # Where they start.
    whole: Numbers  # What each of them ends with.
    kinds: int  # The set of all cards.
    has_copies: bool
    partners: Numbers  # Sets, by distance - 1 and card. One more row repeats that of the nearest distance.


@cache
def _facts(rules: Rules) -> _Facts:
    deck, partners = rules.deck, np.zeros((MAX_DISTANCE + 1, 64), np.int64)
    codes = [card.code for card in deck.cards]
    for distance, matching in partners_by_distance(rules.match, rules.reach):
        partners[distance - 1, codes] = [sum(1 << other.code for other in matching[card]) for card in deck.cards]
    partners[-1] = partners[rules.reach[0] - 1]
    counters, whole = deck.size * (3 if rules.moves == "top_card" else 2), np.bincount(_COUNTERS[:, codes].ravel())
    return _Facts(deck.size, counters, whole, sum({1 << code for code in codes}), len({*codes}) < deck.size, partners)


def room_for(rules: Rules) -> int:
    return int(_facts(rules).counters - rules.deck.size + _COUNTERS.max()) // 8 + 1 + _WORDS


def lay_fixed(rules: Rules, tables: Numbers, dealt: int, seed: int) -> None:
    size, chance = rules.deck.size, make_source(rules.deck, seed, (preference_layout(len(rules.reach)),))
    row, under = np.zeros(FIRST + size + 1, np.int64), np.zeros(size, np.int64)
    _lay_fixed(tables, tables.view(np.uint8), dealt, _encoded(rules, as_mask), chance, row, under)


def lay_greedily(rules: Rules, tables: Numbers, dealt: int) -> None:
    size, places = rules.deck.size, np.zeros(256, np.uint8)
    if not _lay_greedily(tables, tables.view(np.uint8), dealt, size, _encoded(rules, as_sums), make_room(size), places):
        raise TooLargeError(
            f"rules.player=greedy: the search for one card's moves outgrew {MAX_MEBIBYTES} MiB, and a rare estimate "
            "cannot leave a game undecided. Use a smaller deck, other distances or the fixed player."
        )


def look(rules: Rules, tables: Numbers, dealt: int, hints: Hints) -> Numbers:
    """Fill in the hints, once the card is laid. Returns the piles."""
    _look(tables, tables.view(np.uint8), dealt, _facts(rules), hints)
    return tables[:, _PILES].copy()


@helper
def _add_pile(table: Numbers, own: Cards, dealt: int, size: int) -> bool:
    """Whether the new pile can move."""
    own[np.uint64(size + table[_PILES])] = dealt
    table[_PILES] += 1
    return bool(table[_MOVERS] >> own[np.uint64(dealt)] & 1)


@bare_kernel
def _lay_fixed(
    tables: Numbers, deals: Cards, dealt: int, rules: Encoded, chance: DrawSource, row: Piles, under: Piles
) -> None:
    for deal in range(len(tables)):
        if _add_pile(tables[deal], deals[deal], dealt, len(under)):
            _settle_fixed(tables[deal], deals[deal], dealt, rules, chance, row, under)


@helper
def _settle_fixed(
    table: Numbers, own: Cards, dealt: int, rules: Encoded, chance: DrawSource, row: Piles, under: Piles
) -> None:
    size, last, buried = len(under), FIRST + table[_PILES] - 1, dealt + 1 if rules.top_card else 0
    for pile in range(table[_PILES]):
        row[np.uint64(FIRST + pile)] = _pile_of(own, own[np.uint64(size + pile)])
    for place in range(buried):
        under[place] = _pile_of(own, own[2 * size + place] - 1) if own[2 * size + place] else 0
    end, moves, _ = settle(row, under, last, dealt, table[_MOVES_MADE], rules, chance, np.uint64(0), False)
    table[_PILES], table[_MOVES_MADE] = end - FIRST, table[_MOVES_MADE] + moves
    for pile in range(end - FIRST):
        own[np.uint64(size + pile)] = row[np.uint64(FIRST + pile)] >> PLACE
    for place in range(buried):
        own[2 * size + place] = (under[place] >> PLACE) + 1 if under[place] else 0


@helper
def _pile_of(own: Cards, place: int) -> int:
    return as_pile(own[np.uint64(place)]) | int(np.int64(place)) << PLACE


@bare_kernel
def _lay_greedily(
    tables: Numbers, deals: Cards, dealt: int, size: int, rules: Encoded, room: SearchRoom, places: Cards
) -> bool:
    """False if a search outgrew its memory."""
    for deal in range(len(tables)):
        table, own = tables[deal], deals[deal]
        if _add_pile(table, own, dealt, size):
            for pile in range(table[_PILES]):
                card = _ROW_BYTES[own[own[size + pile]]]
                put(room.row, pile, card)
                places[card] = own[size + pile]
            put(room.deck, 0, card)
            table[_PILES] = search(0, 1, table[_PILES] - 1, 1, rules, room)
            if table[_PILES] == UNDECIDED:
                return False
            for pile in range(table[_PILES]):
                own[size + pile] = places[card_at(room.row, pile)]
    return True


@bare_kernel
def _look(tables: Numbers, deals: Cards, dealt: int, facts: _Facts, hints: Hints) -> None:
    for deal in range(len(tables)):
        left = _count_off(tables[deal], deals[deal], dealt, facts, hints[:, deal])
        _look_at_row(tables[deal], deals[deal], left, facts, hints[:, deal])


@helper
def _count_off(table: Numbers, own: Cards, dealt: int, facts: _Facts, hints: Hints) -> int:
    """Note that a card has gone. Returns the set of those left."""
    card, counters, is_last = own[np.uint64(dealt)], own[facts.counters :], True
    for trait in range(3):
        counter = np.uint64(_COUNTERS[trait, card])
        table[_CROWDING - trait] -= _LOG[np.uint64(facts.whole[counter] - counters[counter])]
        counters[counter] += 1
        table[_SPENT - trait] += BIT * (counters[counter] == facts.whole[counter])
        hints[2 * trait], hints[2 * trait + 1] = table[_CROWDING - trait], table[_SPENT - trait]
    hints[6] = -BIT * counters[_JOKERS]
    for place in range(dealt + 1, facts.size if facts.has_copies else 0):
        is_last &= own[np.uint64(place)] != card
    table[_GONE] |= np.int64(is_last) << card
    left: int = facts.kinds & ~table[_GONE]
    return left


@helper
def _look_at_row(table: Numbers, own: Cards, left: int, facts: _Facts, hints: Hints) -> None:
    row, nearest, piles = own[facts.size :], facts.partners[MAX_DISTANCE], table[_PILES]
    movers = singles = pairs = runs = 0
    takers = all_so_far = left
    for back in range(min(piles, MAX_DISTANCE)):
        top, neighbours = own[row[np.uint64(piles - 1 - back)]], takers
        movers, takers = movers | facts.partners[back, top], left & nearest[top]
        all_so_far &= takers
        singles, runs = singles + _log_of(takers), runs + _log_of(all_so_far)
        pairs += _log_of(takers & neighbours) if back else 0
    table[_MOVERS] = movers
    hints[7], hints[8] = _log_of(left & movers), _log_of(left & nearest[own[row[0]]])
    hints[9], hints[10], hints[11] = singles, pairs, runs


@helper
def _log_of(cards: int) -> int:
    found: int = _LOG[np.uint64(count_bits(cards))]
    return found
