"""The search of the open game, step for step as in `accordion/open_search.py`.

A set of cards is a word with a bit for each code. A move is the number 8 × source + distance - 1.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards import JOKER, Card
from oial_dist.engines.bits import count_bits, lowest_bit
from oial_dist.engines.compiling import helper, kernel
from oial_dist.engines.dealing import Cards
from oial_dist.games.accordion import open_search as plain
from oial_dist.games.accordion.match import partners_by_distance
from oial_dist.games.accordion.open_search import (
    BURYING_A_PARTNER,
    BURYING_A_SWEEPER,
    MOVING_A_SWEEPER,
    ROWS_A_CARD,
    TRIES_A_SPREAD,
)
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.accordion.scalar.rows import card_at, copy_row, make_move, make_rows, put
from oial_dist.games.accordion.scalar.seen import FULL, Seen, forget, has_met, make_seen, remember
from oial_dist.games.accordion.search import Line
from oial_dist.games.scorekeeping import UNDECIDED
from oial_dist.games.steps import Move

Words = NDArray[np.int64]

_MOVES = 2048  # All are below this.
_RANKS = JOKER.rank + 1
_noise = helper(plain.noise)


class Matches(NamedTuple):
    reach: Words
    partners_at: Words  # By place in `reach`, and code.
    partners: Words  # At any distance.
    stand_ins: Cards


class OpenRoom(NamedTuple):
    """All but the table are indexed by the length of a row on the way down."""

    rows: Cards
    untried: Words  # The row's moves, each with its cost above it,
    counts: Words  # and how many they are.
    line: Words
    best_line: Words
    from_here: Words  # The cards at or beyond each place of the newest row.
    dead: Seen


def score_open(rules: Rules, decks: Cards) -> Cards:
    return _solved(rules, decks)[0]


def best_line(rules: Rules, cards: Sequence[Card]) -> Line:
    """For a deal that is not undecided."""
    (score,), line = _solved(rules, np.array([[card.code for card in cards]], np.uint8))
    return tuple(Move(move >> 3, (move >> 3) - (move & 7) - 1) for move in line[:score:-1].tolist())


def _solved(rules: Rules, decks: Cards) -> tuple[Cards, Words]:
    """The scores, and the best line of the last deck."""
    lengths, scores = decks.shape[1] + 1, np.empty(len(decks), np.uint8)
    untried = np.empty((lengths, lengths * len(rules.reach)), np.int64)
    counts, line, best, from_here = np.zeros((4, lengths), np.int64)
    room = OpenRoom(make_rows(lengths, lengths), untried, counts, line, best, from_here, make_seen())
    _solve_decks(decks, _encode(rules.match, rules.reach), rules.moves == "under", room, scores)
    return scores, best


@cache
def _encode(match: str, reach: tuple[int, ...]) -> Matches:
    cards, alike = list(map(Card.from_code, range(64))), plain.stand_ins(match, reach)

    def as_words(partners: Mapping[Card, frozenset[Card]]) -> list[int]:
        return [sum(1 << other.code for other in partners.get(card, ())) for card in cards]

    return Matches(
        np.array(reach, np.int64),
        np.array([as_words(partners) for _, partners in partners_by_distance(match, reach)], np.int64),
        np.array(as_words(plain.all_partners(match, reach)), np.int64),
        np.array([alike.get(card, card).code for card in cards], np.uint8),
    )


@kernel
def _solve_decks(decks: Cards, matches: Matches, goes_under: bool, room: OpenRoom, scores: Cards) -> None:
    size = decks.shape[1]
    for game in range(len(decks)):
        for place in range(size):
            put(room.rows[size], place, matches.stand_ins[decks[game, place]])
        scores[game] = _solve(size, matches, goes_under, room)


@helper
def _solve(size: int, matches: Matches, goes_under: bool, room: OpenRoom) -> int:
    rows, counts = room.rows, room.counts
    floor = max(_groups(rows[size], size, matches, room.from_here), matches.reach[0])
    fewest = length = size
    opened, tries, sweeping = 0, 0, _sweeping_rank(rows[size], size, 0)
    forget(room.dead)
    while fewest > floor:
        row = rows[length]
        if _groups(row, length, matches, room.from_here) >= fewest or has_met(room.dead, row, length, 0):
            length += 1
        elif opened == ROWS_A_CARD * size * (tries + 1):
            length, tries = size, tries + 1
            sweeping = _sweeping_rank(rows[size], size, tries)
            continue
        else:
            opened += 1
            counts[length] = _list_moves(length, matches, goes_under, sweeping, opened, room)
        while length <= size and not counts[length]:
            if remember(room.dead, rows[length], length, 0) == FULL:
                return UNDECIDED
            length += 1
        if length > size:
            break
        move = room.line[length] = _take_cheapest(room.untried[length], counts[length])
        counts[length] -= 1
        copy_row(rows[length], rows[length - 1], length)
        make_move(rows[length - 1], length, move, goes_under)
        length -= 1
        if length < fewest:
            fewest = length
            for longer in range(length + 1, size + 1):
                room.best_line[longer] = room.line[longer]
    return fewest


@helper
def _sweeping_rank(row: Cards, size: int, tries: int) -> int:
    chosen, highest = 0, -1
    for rank in range(_RANKS):
        merit = _noise(16 * tries + rank) * (1 + tries // TRIES_A_SPREAD)
        for place in range(size):
            merit += place * (card_at(row, place) & 15 == rank)
        if merit > highest:
            chosen, highest = rank, merit
    return chosen


@helper
def _groups(row: Cards, length: int, matches: Matches, from_here: Words) -> int:
    """It fills `from_here` on the way."""
    left = count = from_here[length] = 0
    for place in range(length - 1, -1, -1):
        left |= 1 << card_at(row, place)
        from_here[np.uint64(place)] = left
    while left:
        reached, count = left & -left, count + 1
        left ^= reached
        while reached and left:
            joined = matches.partners[np.uint64(lowest_bit(reached))] & left
            reached, left = reached & reached - 1 | joined, left ^ joined
    return count


@helper
def _list_moves(length: int, matches: Matches, goes_under: bool, sweeping: int, opened: int, room: OpenRoom) -> int:
    row, moves, count = room.rows[length], room.untried[length], 0
    for aim in range(len(matches.reach)):
        distance, partners = matches.reach[aim], matches.partners_at[aim]
        for source in range(distance, length):  # With no branch, since none could be predicted.
            moves[np.uint64(count)] = 8 * source + distance - 1
            count += partners[card_at(row, source)] >> card_at(row, source - distance) & 1
    for place in range(count):
        move = moves[place]
        source = move >> 3
        buried = card_at(row, source if goes_under else source - (move & 7) - 1)
        moves[place] += _MOVES * (
            BURYING_A_PARTNER * count_bits(matches.partners[buried] & room.from_here[np.uint64(source + 1)])
            + BURYING_A_SWEEPER * (buried & 15 == sweeping)
            + MOVING_A_SWEEPER * (card_at(row, source) & 15 == sweeping)
            + _noise(_MOVES * opened + move)
        )
    return count


@helper
def _take_cheapest(moves: Words, count: int) -> int:
    """The others are left in the places before the last."""
    cheapest: int = moves[count - 1]
    for place in range(count - 1):
        moves[place], cheapest = max(moves[place], cheapest), min(moves[place], cheapest)
    return cheapest & _MOVES - 1
