"""One population of partial deals, followed stage by stage.

Each partial deal gets a random number of bundles, perhaps none, and a random few of their ways are kept. Each time, a
weight is divided by the number to be expected. So the weights that end on a score add up, on average, to its chance.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

import numpy as np

from oial_dist.engines.bundles import RANDOM_BITS, Bundles, orders_of
from oial_dist.games.partial import BIT, Bytes, Hints, Numbers
from oial_dist.series.splitting.compiled import CERTAIN, Steps
from oial_dist.series.splitting.guide import Floats, Stage, totals


class Deals(NamedTuple):
    origins: Numbers  # Their bundles in the stage before.
    weights: Floats
    levels: Numbers
    hints: Hints


class Generation(NamedTuple):
    """The partial deals before a stage, and what became of them in it."""

    deals: Deals
    bundles: Bundles
    weights: Floats  # By bundle.
    levels: Bytes  # By bundle and way.


def follow(steps: Steps, stages: Sequence[Stage], chance: np.random.SFC64) -> Iterator[Generation]:
    """For as long as any deal has a hope."""
    cards, tables = np.array([[card.code for card in steps.deck.cards]], np.uint8), steps.first_tables()
    deals = Deals(
        np.zeros(1, np.int64), np.ones(1), np.zeros(1, np.int64), np.zeros((1 + steps.game.hints, 1), np.int16)
    )
    for stage in stages:
        parents, weights = _copies(steps, stage, deals, int(chance.random_raw()))
        if not len(parents):
            return
        left = steps.deck.size - stage.dealt
        lefts = steps.shuffled(cards, parents, chance.random_raw((len(parents), left)))
        bundles = Bundles(cards, parents, lefts, orders_of(left, stage.ways), stage.dealt, stage.stop)
        played = steps.play(tables, deals.levels, bundles)
        yield Generation(deals, bundles, weights, played.levels)
        if stage is stages[-1]:
            return
        promised = weights * steps.promises(stage.after, deals.hints)[parents]
        gains = stage.after.gains(steps.weigh(played.levels, promised, len(stage.after.worth)), stage.kept)
        kept, chances = steps.thin(played.levels, promised, gains, int(chance.random_raw()) % CERTAIN)
        if not len(kept):
            return
        origins, levels = kept // stage.ways, played.levels.take(kept).astype(np.int64)
        tables = played.tables_of(kept) if played.tables_of else steps.replay(tables, deals.levels, bundles, kept)[0]
        cards = steps.decks(bundles, kept)
        hints = np.vstack([BIT * levels, steps.look(tables, levels, cards, stage.stop)], dtype=np.int16)
        deals = Deals(origins, weights[origins] * (CERTAIN // stage.ways) / chances, levels, hints)


def estimate(steps: Steps, stages: Sequence[Stage], sought: range, chance: np.random.SFC64) -> tuple[float, list[int]]:
    """The chance of those scores, and the card codes of one deal that has one, if any was found."""
    for last in deque(follow(steps, stages, chance), maxlen=1):
        finds = steps.count(last.levels, sought)
        lucky, ways = np.flatnonzero(finds), len(last.bundles.orders)
        if last.bundles.stop == steps.deck.size and len(lucky):
            way = next(way for way, level in enumerate(last.levels[lucky[0]].tolist()) if level in sought)
            example = steps.decks(last.bundles, lucky[:1] * ways + way)[0]
            return fsum((last.weights * finds)[lucky].tolist()) / ways, example.tolist()
    return 0.0, []


def _copies(steps: Steps, stage: Stage, deals: Deals, word: int) -> tuple[Numbers, Floats]:
    """The parent and the weight of each bundle, in order of their levels."""
    promises = steps.promises(stage.before, deals.hints)
    masses = totals(deals.levels, deals.weights * promises, len(stage.before.worth))
    gains = promises * stage.before.gains(masses, stage.bundles)[deals.levels]
    order = np.argsort(deals.levels.astype(np.uint8), kind="stable")
    # Evenly spaced points with one random start give each deal its due, rounded up or down.
    start = (word >> 64 - RANDOM_BITS) / 2**RANDOM_BITS
    ends = (np.cumsum((deals.weights * gains)[order]) + start).astype(np.int64)
    parents = order[np.cumsum(np.bincount(ends)[:-1])]
    return parents, 1 / gains[parents]
