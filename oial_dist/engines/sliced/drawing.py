"""One page of bounded draws for a block of games, a byte a draw.

A draw takes eight vectors of bytes. Byte b of vector q belongs to game 8b + q, so that gathering one bit from
each of the eight gives a plane with the games in order.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from math import prod
from operator import or_
from typing import NamedTuple

from oial_dist.cards import chacha
from oial_dist.cards.deal import WORDS_PER_PAGE, Layout, rejected_below
from oial_dist.engines.sliced.vectors import (
    Memory,
    Value,
    Variable,
    break_if,
    constant,
    has_avx512,
    loop,
    select,
    when,
    width,
)

VECTORS_PER_DRAW = 8


class Page(NamedTuple):
    layout: Layout
    slots: tuple[int, ...]  # Where each draw goes, in the layout's order.


def draw(page: Page, block: Value, first_game_at: Value, key_at: Value, stream: Value, draws_at: Value) -> None:
    first_pair = (Memory.integers_at(first_game_at)[0] + block * width()) >> 1
    # Lane k of every ChaCha call serves games 32k … 32k + 31.
    lane_pairs = first_pair.spread(32) + constant(range(0, width() // 2, 16), 32)
    key = [Memory.integers_at(key_at)[word].spread(32) for word in range(8)]
    fixed = [*(constant(word, 32) for word in chacha.CONSTANTS), *key]
    upper_counter = [(first_pair >> 32).spread(32), stream.spread(32)]
    draws, words = Memory.at(draws_at, 8), Memory.scratch(4 * 16, 32)
    at_once = 2 if has_avx512() else 1  # One block alone waits on its own results. Two need 32 registers.
    for pair in loop(0, 4):
        for byte in loop(0, 4, at_once):
            pairs = (lane_pairs + ((byte + later) * 4 + pair).spread(32) for later in range(at_once))
            _accepted_words(page.layout, [[*fixed, counter, *upper_counter] for counter in pairs], words, byte * 16)
        for half in loop(0, 2):
            slots = iter(page.slots)
            for place, bounds in enumerate(page.layout):
                by_byte = [words[half * WORDS_PER_PAGE + (16 * byte + place)] for byte in range(4)]
                even, odd = _fractions(by_byte[0], by_byte[2], bounds), _fractions(by_byte[1], by_byte[3], bounds)
                for bound, low, high in zip(bounds, even, odd, strict=True):
                    # Shifting the second draw into its byte instead would make LLVM multiply in 32-bit lanes.
                    both = low.times_high(bound) | high.times_high(256 * bound) & 0xFF00
                    draws[pair * 2 + half + next(slots) * VECTORS_PER_DRAW] = both


def _chacha(starts: Sequence[Sequence[Value]]) -> list[Value]:
    """The words of all these blocks, which take each step together."""
    states = [list(start) for start in starts]
    for a, b, c, d in chacha.DOUBLE_ROUND * (chacha.ROUNDS // 2):
        for total, addend, mixed, turn in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
            for state in states:
                state[total] += state[addend]
                state[mixed] = (state[mixed] ^ state[total]).rotated(turn)
    return [first + last for first, last in zip(chain(*starts), chain(*states), strict=True)]


def _accepted_words(layout: Layout, starts: Sequence[Sequence[Value]], words: Memory, offset: Value) -> None:
    """Sixteen words of each block in every lane, each from the first attempt that it passes."""
    all_games = layout * 2 * len(starts)
    for attempt in loop(0, 2**32):
        fresh = [Variable(word) for word in _chacha([[*start, attempt.spread(32)] for start in starts])]
        with when(attempt):
            for place, bounds in enumerate(all_games):
                earlier = words[offset + place]
                fresh[place].value = select(_rejected(earlier, bounds), fresh[place].value, earlier)
        for place, word in enumerate(fresh):
            words[offset + place] = word.value
        rejections = (_rejected(word.value, bounds) for word, bounds in zip(fresh, all_games, strict=True))
        break_if(reduce(or_, rejections).is_zero())


def _rejected(word: Value, bounds: tuple[int, ...]) -> Value:
    return word * prod(bounds) < rejected_below(bounds)


def _fractions(even: Value, odd: Value, bounds: tuple[int, ...]) -> Iterator[Value]:
    """For each bound, a fraction of 2^16 that gives the same draw as the word. Multiplying 16-bit lanes is cheapest."""
    high = (even >> 16 | odd & 0xFFFF0000).lanes(16)
    low = (even & 0xFFFF | odd << 16).lanes(16)
    for run in _runs(bounds):
        product = prod(run)
        next_high = high * product + low.times_high(product)
        # The high half, rounded up where the low half carries into the run's draws.
        fraction = high - (next_high < high * product)
        for bound in run:
            yield fraction
            fraction *= bound
        high, low = next_high, low * product


def _runs(bounds: tuple[int, ...]) -> list[list[int]]:
    """Consecutive bounds whose product fits 16 bits."""
    runs: list[list[int]] = [[]]
    for bound in bounds:
        if prod(runs[-1]) * bound >= 2**16:
            runs.append([])
        runs[-1].append(bound)
    return runs
