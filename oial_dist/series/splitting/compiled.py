"""The steps of a stage that need kernels. `plain.py` is their twin."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards import Deck
from oial_dist.engines.bundles import Bundles, shuffled
from oial_dist.engines.compiling import bare_kernel
from oial_dist.games.partial import Bytes, Hints, Numbers, PartialDeals, Played
from oial_dist.series.splitting.guide import BITS, POWERS, STEPS, Floats, Guess

SUMS = 4  # Ways take turns at so many sums, so that none waits for the one before.
_CHANCE_BITS = 32
CERTAIN = 2**_CHANCE_BITS


@dataclass(frozen=True)
class Steps:
    game: PartialDeals
    deck: Deck
    seed: int  # For the coins of the rules.
    is_sliced: bool = False

    def first_tables(self) -> Any:
        return np.zeros((1, self.game.room), np.uint8)

    def promises(self, guess: Guess, hints: Hints) -> Floats:
        found = np.full(hints.shape[1], guess.constant)
        _promise(guess.slopes, hints, found)
        return found

    def shuffled(self, cards: Bytes, parents: Numbers, words: NDArray[np.uint64]) -> Bytes:
        return shuffled(cards, parents, words)

    def decks(self, bundles: Bundles, ways: Numbers) -> Bytes:
        return bundles.decks(ways)

    def play(self, tables: Any, levels: Numbers, bundles: Bundles) -> Played:
        if self.is_sliced:
            return self.game.lay_sliced(tables, levels, bundles)
        tables, levels = self.replay(tables, levels, bundles, np.arange(len(bundles.parents) * len(bundles.orders)))
        return Played(levels.astype(np.uint8).reshape(len(bundles.parents), -1), lambda ways: tables.take(ways, axis=0))

    def replay(self, tables: Any, levels: Numbers, bundles: Bundles, ways: Numbers) -> tuple[Any, Numbers]:
        """The tables and the levels of some ways, played one at a time."""
        parents = bundles.parents[ways // len(bundles.orders)]
        tables, levels = tables.take(parents, axis=0), levels[parents]
        self.lay_all(tables, levels, self.decks(bundles, ways), bundles.dealt, bundles.stop)
        return tables, levels

    def lay_all(self, tables: Any, levels: Numbers, cards: Bytes, dealt: int, stop: int) -> None:
        self.game.lay_all(tables, levels, cards, dealt, stop, self.seed)

    def look(self, tables: Any, levels: Numbers, cards: Bytes, dealt: int) -> Hints:
        return self.game.look(tables, levels, cards, dealt)

    def weigh(self, levels: Bytes, promised: Floats, count: int) -> Floats:
        """What the ways promise, by level."""
        sums = np.zeros((SUMS, count))
        _weigh(levels, promised, sums)
        total: Floats = np.cumsum(sums, axis=0)[-1]
        return total

    def thin(self, levels: Bytes, promised: Floats, gains: Floats, start: int) -> tuple[Numbers, Numbers]:
        """The ways that are kept, and the chance that each had, in parts of `CERTAIN`."""
        kept, chances = np.empty((2, levels.size + 1), np.int64)
        count = _thin(levels, promised, gains, start, np.empty(int(levels.max()) + 1, np.int64), kept, chances)
        return kept[:count], chances[:count]

    def count(self, levels: Bytes, sought: range) -> Numbers:
        """By bundle, the ways on these levels."""
        counts = np.empty(len(levels), np.int64)
        _count(levels, np.uint8(sought[0]), np.uint8(sought[-1]), counts)
        return counts


@bare_kernel
def _promise(slopes: Floats, hints: Hints, bits: Floats) -> None:
    for hint in range(len(hints)):
        slope, row = slopes[hint], hints[hint]
        for deal in range(len(bits)):
            bits[deal] += slope * row[deal]
    for deal in range(len(bits)):
        bits[deal] = POWERS[np.uint64(min(max((bits[deal] + BITS) * STEPS, 0.0), len(POWERS) - 1.0))]


@bare_kernel
def _weigh(levels: Bytes, promised: Floats, sums: Floats) -> None:
    for bundle in range(len(levels)):
        own, promise = levels[bundle], promised[bundle]
        for first in range(0, len(own), SUMS):
            for way in range(SUMS):
                sums[way, own[np.uint64(first + way)]] += promise


@bare_kernel
def _thin(
    levels: Bytes, promised: Floats, gains: Floats, due: int, by_level: Numbers, kept: Numbers, chances: Numbers
) -> int:
    """A way is kept if its chance takes the running sum past a whole number. Each is written down in case it does."""
    for bundle in range(len(levels)):
        own, promise, first = levels[bundle], promised[bundle], due >> _CHANCE_BITS
        for level in range(len(by_level)):
            by_level[level] = np.ceil(min(promise * gains[level], 1.0) * CERTAIN)
        for way in range(len(own)):
            kept[np.uint64(due >> _CHANCE_BITS)] = way
            due += by_level[own[way]]
        for place in range(first, due >> _CHANCE_BITS):
            chances[place] = by_level[own[kept[place]]]
            kept[place] += bundle * len(own)
    return due >> _CHANCE_BITS


@bare_kernel
def _count(levels: Bytes, lowest: np.uint8, highest: np.uint8, counts: Numbers) -> None:
    for bundle in range(len(levels)):
        own, count = levels[bundle], np.uint16(0)  # Narrow sums fill a vector with more ways.
        for way in range(len(own)):
            count = np.uint16(count + ((own[way] >= lowest) & (own[way] <= highest)))
        counts[bundle] = count
