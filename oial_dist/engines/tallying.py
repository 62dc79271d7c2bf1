"""The scores of a span of games, in bit planes or in a plain array, and their tallies."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards.span import Span
from oial_dist.engines.bits import count_bits, lowest_bit, store_bytes
from oial_dist.engines.compiling import helper, kernel

Planes = NDArray[np.uint64]  # Indexed by block, bit of the score, and word of 64 games within the block.
Histogram = tuple[NDArray[np.integer[Any]], NDArray[np.int64]]  # The outcomes seen, in order, and the games of each.

_U = np.uint64
_ALL = _U(2**64 - 1)
_PLACES = (1 << np.arange(32)).astype(np.uint32)


class ScorePlanes:
    """`planes` start at game `first`, a multiple of 64, and may hold games on either side of `span`."""

    def __init__(self, planes: Planes, first: int, span: Span) -> None:
        self._planes, self._first, self.span = planes, first, span
        self._within = span.start - first, span.stop - first

    @cached_property
    def as_array(self) -> NDArray[np.uint8]:
        return unpack(self._planes)[slice(*self._within)]

    def checksum(self, first_weight: int = 0) -> int:
        """The checksum of outcomes in which the lowest bit of these scores has the weight with this number."""
        return int(_checksum(self._planes, *self._within, _U(self._first // 32 * 16 + first_weight)))

    def histogram(self) -> Histogram:
        return _without_zeros(_histogram(self._planes, *self._within))

    def first_games(self, score: int, wanted: int) -> list[int]:
        """The indices of the first games with this score."""
        return [self._first + game for game in _first_games(self._planes, *self._within, score, wanted).tolist()]


class ScoreArray:
    """The same for scores of up to 16 bits, a number a game from game `start` on."""

    def __init__(self, scores: NDArray[np.uint8 | np.uint16], start: int) -> None:
        self.as_array, self.span = scores, Span(start, start + len(scores))

    def checksum(self, first_weight: int = 0) -> int:
        group, place = divmod(self.span.start, 32)
        padded = np.zeros((place + self.span.size + 31) // 32 * 32, np.uint16)  # A score of 0 adds nothing.
        padded[place : place + self.span.size] = self.as_array
        return int(
            _array_checksum(padded.reshape(-1, 32), int(padded.max()).bit_length(), _U(16 * group + first_weight))
        )

    def histogram(self) -> Histogram:
        return _without_zeros(_count_cells(self.as_array.astype(np.uint16), int(self.as_array.max()) + 1))

    def first_games(self, score: int, wanted: int) -> list[int]:
        return [self.span.start + game for game in np.flatnonzero(self.as_array == score)[:wanted].tolist()]


Played = ScorePlanes | ScoreArray


def joint_histogram(first: Played, second: Played, base: int) -> Histogram:
    """Games by `base` × the first score + the second."""
    rows, width = (int(side.as_array.max()) + 1 for side in (first, second))
    if rows * width >= 2**16:
        return np.unique(first.as_array.astype(np.uint32) * base + second.as_array, return_counts=True)
    cells, counts = _without_zeros(
        _count_cells(first.as_array.astype(np.uint16) * width + second.as_array, rows * width)
    )
    return cells // width * base + cells % width, counts


def won_by_one(first: Played, second: Played, winning: tuple[range, range], wanted: int) -> list[tuple[int, int, int]]:
    """The first games that only the first side wins, then only the second: the index and both scores of each."""
    one, other = first.as_array, second.as_array
    wins, other_wins = _among(one, winning[0]), _among(other, winning[1])
    places = (at for alone in (wins > other_wins, wins < other_wins) for at in np.flatnonzero(alone)[:wanted].tolist())
    return [(first.span.start + at, int(one[at]), int(other[at])) for at in places]


def _among(scores: NDArray[np.integer[Any]], some: range) -> NDArray[np.bool_]:
    low, high = sorted((some[0], some[-1])) if some else (1, 0)
    return (scores >= low) & (scores <= high)


def _without_zeros(counts: NDArray[np.int64]) -> Histogram:
    outcomes = np.flatnonzero(counts != 0)
    return outcomes, counts[outcomes]


@helper
def _inside(word: int, start: int, stop: int) -> np.uint64:
    """Which of a word's 64 games lie in the span."""
    below, above = start - 64 * word, 64 * word + 64 - stop
    if below >= 64 or above >= 64:
        return _U(0)
    return _ALL << _U(max(below, 0)) & _ALL >> _U(max(above, 0))


@helper
def _where_equal(planes: Planes, block: int, word: int, number: int, first_bit: int, bits: int) -> np.uint64:
    """The games whose score has `number` in these bits."""
    games = _ALL
    for bit in range(bits):
        games &= planes[block, first_bit + bit, word] ^ _U((number >> bit & 1) - 1)
    return games


@kernel
def _histogram(planes: Planes, start: int, stop: int) -> NDArray[np.int64]:
    blocks, _, words = planes.shape
    counts, by_low_bits = np.zeros(256, np.int64), np.empty(8, np.uint64)
    for block in range(blocks):
        for word in range(words):
            uncounted = _inside(block * words + word, start, stop)
            for low in range(8):
                by_low_bits[low] = _where_equal(planes, block, word, low, 0, 3)
            for high in range(32):
                games = uncounted & _where_equal(planes, block, word, high, 3, 5)
                for low in range(8):
                    counts[8 * high + low] += count_bits(games & by_low_bits[low])
                uncounted ^= games
                if not uncounted:
                    break
    return counts


@kernel
def _checksum(planes: Planes, start: int, stop: int, first_counter: np.uint64) -> np.uint64:
    """See `series.counts.game_checksum`."""
    blocks, _, words = planes.shape
    total = _U(0)
    for block in range(blocks):
        for word in range(words):
            inside = _inside(block * words + word, start, stop)
            counter = first_counter + _U(32 * (block * words + word))
            for bit in range(8):
                games = planes[block, bit, word] & inside
                if games:
                    total += (games & _U(0xFFFFFFFF)) * _weight(counter + _U(bit))
                    total += (games >> _U(32)) * _weight(counter + _U(16 + bit))
    return total


@kernel
def _array_checksum(groups: NDArray[np.uint16], bits: int, first_counter: np.uint64) -> np.uint64:
    """As `_checksum`, from rows of 32 scores."""
    total = _U(0)
    for group in range(len(groups)):
        for bit in range(bits):
            games, mask = np.uint32(0), np.uint16(1 << bit)
            for place in range(32):
                games = np.uint32(games | (_PLACES[place] if groups[group, place] & mask else np.uint32(0)))
            total += _U(games) * _weight(first_counter + _U(16 * group + bit))
    return total


@helper
def _weight(counter: np.uint64) -> np.uint64:
    mixed = (counter + _U(1)) * _U(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> _U(30)) * _U(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> _U(27)) * _U(0x94D049BB133111EB)
    return mixed ^ mixed >> _U(31) | _U(1)


@kernel
def _first_games(planes: Planes, start: int, stop: int, score: int, wanted: int) -> NDArray[np.int64]:
    blocks, _, words = planes.shape
    found, count = np.empty(wanted, np.int64), 0
    for block in range(blocks):
        for word in range(words):
            games = _where_equal(planes, block, word, score, 0, 8)
            while games:
                game = 64 * (block * words + word) + lowest_bit(games)
                games &= games - _U(1)
                if start <= game < stop:
                    found[count] = game
                    count += 1
                    if count == wanted:
                        return found
    return found[:count]


@kernel
def unpack(planes: Planes) -> NDArray[np.uint8]:
    """A byte a game."""
    blocks, _, words = planes.shape
    scores = np.empty(blocks * words * 64, np.uint8)
    for block in range(blocks):
        for word in range(words):
            store_bytes(scores, 64 * (block * words + word), planes[block, 0, word:], words)
    return scores


@kernel
def _count_cells(cells: NDArray[np.uint16], size: int) -> NDArray[np.int64]:
    """`np.bincount`, without its copy of the array in 64 bits."""
    counts = np.zeros(size, np.int64)
    for cell in cells:
        counts[cell] += 1
    return counts


@kernel
def count_pairs(first: NDArray[np.uint8], second: NDArray[np.uint8], counts: NDArray[np.int64]) -> None:
    """Add up, position by position, how often each card code in `first` stands opposite each in `second`."""
    for position in range(first.shape[1]):
        for game in range(len(first)):
            counts[position, first[game, position], second[game, position]] += 1
