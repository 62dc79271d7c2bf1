"""The twin of `compiled.py`, with no kernel and on the games' own rules. It must give the same bits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards import Card
from oial_dist.engines.bundles import RANDOM_BITS, Bundles
from oial_dist.games.partial import Bytes, Hints, Numbers
from oial_dist.series.splitting.compiled import CERTAIN, SUMS, Steps
from oial_dist.series.splitting.guide import BITS, POWERS, STEPS, Floats, Guess, totals


class PlainSteps(Steps):
    def first_tables(self) -> Any:
        return np.array([None])

    def promises(self, guess: Guess, hints: Hints) -> Floats:
        bits = sum(guess.slopes[:, None] * hints, guess.constant)
        return POWERS.take(np.array((bits + BITS) * STEPS, np.int64), mode="clip")

    def shuffled(self, cards: Bytes, parents: Numbers, words: NDArray[np.uint64]) -> Bytes:
        lefts = cards[parents, -words.shape[1] :]
        for left, random in zip(lefts, words.tolist(), strict=True):
            for last, word in enumerate(random):
                place = (word >> 64 - RANDOM_BITS) * (last + 1) >> RANDOM_BITS
                left[last], left[place] = left[place], left[last]
        return lefts

    def decks(self, bundles: Bundles, ways: Numbers) -> Bytes:
        bundle, way = np.divmod(ways, len(bundles.orders))
        rests = np.take_along_axis(bundles.lefts[bundle], bundles.orders[way], axis=1)
        return np.hstack([bundles.cards[bundles.parents[bundle], : bundles.dealt], rests])

    def lay_all(self, tables: Any, levels: Numbers, cards: Bytes, dealt: int, stop: int) -> None:
        for deal, codes in enumerate(cards[:, :stop].tolist()):
            tables[deal], levels[deal] = self.game.lay(tables[deal], list(map(Card.from_code, codes)), self.seed)

    def look(self, tables: Any, levels: Numbers, cards: Bytes, dealt: int) -> Hints:
        lefts = (list(map(Card.from_code, codes)) for codes in cards[:, dealt:].tolist())
        return np.array(list(map(self.game.hints_of, tables, lefts)), np.int16).T

    def weigh(self, levels: Bytes, promised: Floats, count: int) -> Floats:
        each = promised.repeat(levels.shape[1] // SUMS)
        return sum((totals(levels[:, turn::SUMS].ravel(), each, count) for turn in range(SUMS)), np.zeros(count))

    def thin(self, levels: Bytes, promised: Floats, gains: Floats, start: int) -> tuple[Numbers, Numbers]:
        chances = np.ceil(np.minimum(promised[:, None] * gains[levels], 1) * CERTAIN).astype(np.int64).ravel()
        kept = np.flatnonzero(np.diff((start + np.cumsum(chances)) // CERTAIN, prepend=0))
        return kept, chances[kept]

    def count(self, levels: Bytes, sought: range) -> Numbers:
        counts: Numbers = np.isin(levels, sought).sum(axis=1)
        return counts
