"""`greedy` and `hindsight` on many rows at a time, which needs no branch that the CPU could guess wrong.

A row here is the top cards followed by the undealt ones, so every move shortens it by one. A level is all rows of one
length, in the order in which the depth-first search meets them. A game's score is the last level that it reaches.
As in that search, a move wholly left of the last one is not tried, since the other order of the two comes first.

A row is one vector: its cards, padding, and in the last word its game and how many of its cards have been dealt.
A set of piles is an integer, with a bit for each.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from oial_dist.engines.dealing import Cards
from oial_dist.engines.sliced.stages import Stage, buffer, run
from oial_dist.engines.sliced.vectors import (
    Memory,
    Value,
    Variable,
    break_if,
    constant,
    integer,
    load_bytes,
    loop,
    select,
    unbranched,
    when,
)
from oial_dist.games.accordion.match import traits
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.accordion.scalar.rows import TRAIT_BITS

TOO_LARGE = 0  # The score of a game that is left to the depth-first search.

_ROW_BYTES, _MOST_CARDS, _LAST_WORD, _NO_CARD = 64, 55, 7, 0x7F
_FACTORS = [pow(0x9E3779B1, lane + 1, 2**32) for lane in range(16)]


class _Effort(NamedTuple):
    games: int  # Searched together.
    batch: int  # Rows that move together. All that they lead to is searched before the rest of their level.
    most_rows: int  # So many fit the budget of the depth-first search, which would therefore decide the deal too.
    slot_bits: int


_GREEDY = _Effort(games=32, batch=2**16, most_rows=2**16, slot_bits=11)
_HINDSIGHT = _Effort(games=1, batch=512, most_rows=2**20, slot_bits=14)


class _Shape(NamedTuple):
    """What a kernel is specialised for. The distances and their tests are data, so that variants share kernels."""

    distances: int
    goes_under: bool
    sees_all: bool
    effort: _Effort


def score_by_levels(rules: Rules, cards: Cards, sees_all: bool) -> Cards:
    """Of cards in the form that `rows.as_bytes` gives."""
    games, size = cards.shape
    if size > _MOST_CARDS or rules.deck.jokers:  # A joker opens so many moves that few deals would fit.
        return np.full(games, TOO_LARGE, np.uint8)
    effort, width = _HINDSIGHT if sees_all else _GREEDY, 8 * _ROW_BYTES
    shape = _Shape(len(rules.reach), rules.moves == "under", sees_all, effort)
    decks = np.full((games, _ROW_BYTES), _NO_CARD, np.uint8)
    decks[:, :size], decks.view(np.uint64)[:, _LAST_WORD] = cards, np.arange(1, games + 1) << 8
    bits = {distance: [TRAIT_BITS[trait] for trait in traits(test)] for distance, test in rules.tests.items()}
    tests = np.array([(distance, shared[0], shared[-1]) for distance, shared in bits.items()], np.uint64)
    sizes = effort.most_rows + 1, effort.most_rows, 2**effort.slot_bits, (1 + shape.distances) * (effort.batch + 2)
    room = [buffer(effort.most_rows + 1, width), tests, *(np.empty(words, np.uint64) for words in sizes)]
    addresses, scores = np.array([array.ctypes.data for array in room], np.uint64), np.empty(games + 1, np.uint64)
    stage = Stage(_search, shape, width, size, games, decks.view(np.uint64), addresses, scores)
    run([stage], -(-games // effort.games))
    return scores[1:].astype(np.uint8)


def _search(
    shape: _Shape, block: Value, size: Value, games: Value, decks_at: Value, addresses_at: Value, scores_at: Value
) -> None:
    effort, addresses, scores = shape.effort, Memory.integers_at(addresses_at), Memory.integers_at(scores_at)
    rows, first = _Rows(shape, *(addresses[number] for number in range(6))), block * effort.games
    last = _least(games, first + effort.games)
    # For each length, the rows that have yet to move.
    starts, stops, length = Memory.integers(_ROW_BYTES), Memory.integers(_ROW_BYTES), Variable(size)
    starts[size] = rows.begin_batch()
    for game in loop(first, last):
        rows.add(load_bytes(decks_at + game * _ROW_BYTES), integer(0))
        scores[game + 1] = size
    stops[size] = rows.count.value
    for _ in loop(0, 2**62):
        start = starts[length.value]
        starts[length.value] = stop = _least(stops[length.value], start + effort.batch)
        listed = rows.find_moves(start, stop, length.value)
        with when(listed):
            length.value -= 1
            starts[length.value] = rows.begin_batch()
            rows.make_moves(listed)
            rows.drop_repeats(starts[length.value])
            rows.note_length(starts[length.value], length.value, scores)
            stops[length.value] = rows.count.value
        with when(start.equals(stop)):
            length.value += 1
        is_full = rows.count.value > effort.most_rows - 3
        with when(is_full):
            for game in loop(first, last):
                scores[game + 1] = integer(TOO_LARGE)
        break_if(is_full | length.value.equals(1) | (length.value > size))


def _least(one: Value, other: Value) -> Value:
    return select(one < other, one, other)


def _is_empty(piles: Value) -> Value:
    return unbranched(piles.equals(0))


def _leftmost(piles: Value) -> Value:
    return unbranched(piles & piles * -1)


class _Rows:
    """All that a search has made. Long chains of dependent work are cut into loops, whose turns the CPU overlaps."""

    def __init__(self, shape: _Shape, rows_at: Value, *addresses: Value) -> None:
        self._shape, self._rows_at, self.count = shape, rows_at, Variable(integer(0))
        tests, self._may_move, self._twins, self._slots, self._movable = map(Memory.integers_at, addresses)
        self._distances = [tests[3 * number] for number in range(shape.distances)]
        self._traits = [[tests[3 * number + one].spread(8) for one in (1, 2)] for number in range(shape.distances)]
        self._entry = 1 + shape.distances  # In `_movable`: a row's address, and its piles to move by each distance.

    def _address(self, number: Value) -> Value:
        return self._rows_at + number * _ROW_BYTES

    def _words(self, number: Value) -> Memory:
        return Memory.integers_at(self._address(number))

    def add(self, row: Value, target: Value) -> None:
        Memory.at(self._rows_at, 8)[self.count.value], self._may_move[self.count.value] = row, integer(-1) << target
        self.count.value += 1

    def begin_batch(self) -> Value:
        """A row of no game lies before each batch."""
        self.add(constant(0, 8), integer(0))
        return self.count.value

    def drop_repeats(self, start: Value) -> None:
        """A slot holds the last row with its hash, and is never cleared: a repeat that is missed costs only time."""
        for number in loop(start, self.count.value):
            digest = (load_bytes(self._address(number)).lanes(32) * constant(_FACTORS, 32)).reduced("add")
            self._twins[number - start] = digest >> 32 - self._shape.effort.slot_bits
        for number in loop(start, self.count.value):
            slot = self._twins[number - start]
            self._twins[number - start], self._slots[slot] = self._slots[slot], number
        for number in loop(start, self.count.value):
            twin = self._twins[number - start] & unbranched(self._twins[number - start] < number)
            is_equal = load_bytes(self._address(twin)).equals(load_bytes(self._address(number)))
            self._may_move[number] &= ~_is_empty(~is_equal.bits())

    def note_length(self, start: Value, length: Value, scores: Memory) -> None:
        if self._shape.sees_all:
            game = self._words(start)[_LAST_WORD] >> 8
            scores[game] = _least(scores[game], length)
        else:
            for number in loop(start, self.count.value):
                scores[self._words(number)[_LAST_WORD] >> 8] = length

    def find_moves(self, start: Value, stop: Value, length: Value) -> Value:
        """List those of these rows that can move, the last first. It gives the words that they take."""
        listed, later_moves = Variable(integer(self._entry)), Variable(integer(0))
        in_row = [(integer(1) << length) - 1 & integer(-1) << distance for distance in self._distances]
        for number in loop(stop - 1, start - 1, -1):
            tag, tag_before = self._words(number)[_LAST_WORD], self._words(number - 1)[_LAST_WORD]
            moves = [matches & piles for matches, piles in zip(self._matches(number), in_row, strict=True)]
            sources = reduce(or_, moves)
            # The first pile that can move is either dealt, or the card that dealing on stops at.
            to_try, first = sources & (integer(1) << (tag & 63)) - 1, _leftmost(sources)
            if self._shape.sees_all:
                to_try = (to_try | first) & self._may_move[number]
            else:  # Only a game's first row deals on, and only when none of its rows can move.
                to_try, is_not_first = to_try & self._may_move[number], unbranched(tag ^ tag_before < 256)
                later_moves.value |= to_try
                to_try |= first & _is_empty(later_moves.value | is_not_first)
                later_moves.value &= is_not_first
            for place, word in enumerate([self._address(number), *(piles & to_try for piles in moves)]):
                self._movable[listed.value + place] = word
            listed.value += ~_is_empty(to_try) & self._entry
        return listed.value - self._entry

    def _matches(self, number: Value) -> list[Value]:
        cards, found = load_bytes(self._address(number)), []
        for distance, (one_trait, other_trait) in zip(self._distances, self._traits, strict=True):
            difference = cards ^ load_bytes(self._address(number) - distance)
            found.append(((difference & one_trait).equals(0) | (difference & other_trait).equals(0)).bits())
        return found

    def make_moves(self, listed: Value) -> None:
        """Add the rows that the listed ones lead to. Piles go from the left, and targets from the nearest."""
        entry, moves = Variable(listed), [Variable(self._movable[listed + place]) for place in range(1, self._entry)]
        for _ in loop(self.count.value, self._shape.effort.most_rows):
            sources = reduce(or_, (piles.value for piles in moves))
            pile, distance = _leftmost(sources), self._distances[-1]
            for piles, nearer in zip(moves[:-1], self._distances, strict=False):
                taken = piles.value & pile
                piles.value, pile = piles.value ^ taken, pile ^ taken
                distance = select(_is_empty(taken), distance, nearer)
            moves[-1].value &= ~pile
            source = sources.lowest_bit()
            self.add(self._after(self._movable[entry.value], source, source - distance), source - distance)
            is_done = _is_empty(reduce(or_, (piles.value for piles in moves)))
            for place, piles in enumerate(moves, 1):
                piles.value |= self._movable[entry.value + (place - self._entry)] & is_done
            entry.value -= is_done & self._entry
            break_if(entry.value.equals(0))

    def _after(self, row_at: Value, source: Value, target: Value) -> Value:
        positions = constant([*range(_MOST_CARDS), *[-1] * (_ROW_BYTES - _MOST_CARDS)], 8)
        row = select(source.spread(8).above_signed(positions), load_bytes(row_at), load_bytes(row_at + 1))
        if not self._shape.goes_under:
            row = select(target.spread(8).equals(positions), load_bytes(row_at + source).first(), row)
        # One pile fewer lies among the dealt cards, which now reach at least to the one that moved.
        at_dealt = constant([-1 if byte == 8 * _LAST_WORD else 0 for byte in range(_ROW_BYTES)], 8)
        at_least = select(at_dealt, source.spread(8), row.like(-128))
        return select((row + at_dealt).above_signed(at_least), row + at_dealt, at_least)
