"""Learning a guide: follow a population, and fit the guesses to it backwards from the last stage. Then again.

The first rounds take short stages. They show where in a deal its fate is settled, and so which stages to join.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from math import fsum, inf
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from oial_dist.series.splitting.compiled import Steps
from oial_dist.series.splitting.fitting import fit, sums
from oial_dist.series.splitting.guide import HOPELESS, Floats, Guess, Stage, totals
from oial_dist.series.splitting.population import Generation, estimate, follow


class _Pace(NamedTuple):
    """The bits are those of a winning deal's luck that one stage takes on."""

    ways: int
    bits: float
    last_ways: int
    last_bits: float


_SLICED, _SCALAR = _Pace(64, 2.5, 256, 8.0), _Pace(8, 1.5, 32, 6.0)
_LAST_CARDS = 16  # Hints say little of how these will fall, so no deal is judged among them unless it must be.
_ENOUGH_FINDS = 24
_TRIALS, _AGREED = 8, 0.025  # Their variance, over their mean squared.
_LARGEST = 17_000
_ROUNDS, _MOST_ROUNDS = (2, 3, 5), 8  # Only a round that finds a score sought counts towards the first.


class Pilot:
    def __init__(self, steps: Steps, scores: range, sought: range, chance: np.random.SFC64) -> None:
        game, self._cards, levels = steps.game, steps.deck.size, range(scores[-1] + 1)
        self._steps, self._chance, self._pace = steps, chance, _SLICED if game.is_sliced else _SCALAR
        self._sought, self._has_found = sought, False
        outcomes = [[game.outcomes(dealt, level) for level in levels] for dealt in range(self._cards)]
        outcomes.append([range(level, level + 1) for level in levels])
        self._misses = np.array([[_gap(some, sought) for some in by_level] for by_level in outcomes])
        self._luck: dict[int, float] = {}  # By the cards dealt: the bits that a winning deal has yet to find.

    def learn(self, size: int) -> list[Stage]:
        """Populations that differ widely have a long tail, which no sample shows in time. So they grow to agree."""
        few = self._stages(sorted({0, max(0, self._cards - _LAST_CARDS), self._cards}), size)
        if self._round(few, 0) >= _ENOUGH_FINDS and (first := self._tried(self._train(few, _ROUNDS[2])))[0] <= _AGREED:
            return first[1]
        stages = self._in_many_stages(size)
        tried = [self._tried(stages)]
        while (size := 2 * size) <= _LARGEST and tried[-1][0] > _AGREED and self._has_found:
            stages = [one._replace(bundles=2 * one.bundles, kept=2 * one.kept) for one in stages]
            tried.append(self._tried(self._train(stages, _ROUNDS[0])))
        return min(tried, key=itemgetter(0))[1]  # Any round may spoil a guide.

    def _tried(self, stages: Sequence[Stage]) -> tuple[float, list[Stage]]:
        """The spread of some trials, and their guide. All have the same coins, since no guide can even those out."""
        guide = _tempered(stages)
        found = [estimate(self._steps, guide, self._sought, self._chance)[0] for _ in range(_TRIALS)]
        total = fsum(found)
        return _TRIALS * fsum(one / total * (one / total) for one in found) - 1 if total else inf, guide

    def _in_many_stages(self, size: int) -> list[Stage]:
        stride = self._steps.game.stride if self._steps.game.is_sliced else 1
        short = self._stages([*range(self._cards, 0, -stride), 0][::-1], size // 2)
        self._train(short, _ROUNDS[0])
        joined, known = self._stages(self._stops([one.dealt for one in short]), size), {one.dealt: one for one in short}
        for place, stage in enumerate(joined):
            stage.after.slopes[:] = known[stage.dealt].after.slopes
            joined[place] = stage._replace(before=deepcopy(known[stage.dealt].before))
        return self._train(joined, _ROUNDS[1])

    def _stages(self, stops: Sequence[int], size: int) -> list[Stage]:
        """With blank guesses, which share the copies evenly among the levels."""
        pace, stages = self._pace, []
        for dealt, stop in pairwise(stops):
            # Early deals are more alike than late ones, so fewer are needed.
            now, onward = (-(-size * (self._cards + cards) // (2 * self._cards)) for cards in (dealt, stop))
            bundles, ways, kept = (
                (size, pace.last_ways, 0) if stop == self._cards else (1 + now // 2, pace.ways, 2 * onward)
            )
            if not dealt and kept:  # They all have one parent.
                bundles = min(size, 1 + 3 * kept // ways)
            stages.append(Stage(dealt, stop, self._blank(dealt), bundles, ways, self._blank(stop), kept))
        return stages

    def _blank(self, dealt: int) -> Guess:
        return Guess(np.where(self._misses[dealt], HOPELESS, 0.0), np.zeros(1 + self._steps.game.hints))

    def _stops(self, starts: Sequence[int]) -> list[int]:
        if len(self._luck) < len(starts):
            return [*starts, self._cards]
        luck, pace = self._luck, self._pace
        may_be_last = (one for one in starts if self._cards - one <= _LAST_CARDS and luck[one] <= pace.last_bits)
        last = next(may_be_last, starts[-1])
        count = max(1, round((luck[0] - luck[last]) / pace.bits))
        marks = (luck[0] + (luck[last] - luck[0]) * step / count for step in range(1, count))
        nearest = (min((abs(luck[one] - mark), one) for one in starts if one <= last)[1] for mark in marks)
        return sorted({0, *nearest, last, self._cards})

    def _train(self, stages: list[Stage], rounds: int) -> list[Stage]:
        for number in range(_MOST_ROUNDS):
            if not (rounds := rounds - bool(self._round(stages, number))):
                break
        return stages

    def _round(self, stages: Sequence[Stage], coins: int) -> int:
        """Returns the ways that ended on a score sought. If none did, the guide leads to those that came nearest."""
        history = list(follow(replace(self._steps, seed=coins), _tempered(stages), self._chance))
        if not history:
            return 0
        last = history[-1]
        missed_by = self._misses[last.bundles.stop].astype(np.uint8).take(last.levels)
        nearest = np.count_nonzero(missed_by == missed_by.min(), axis=1)
        self._fit_backwards(stages, history, last.weights * nearest)
        finds = int(nearest.sum()) if len(history) == len(stages) and not missed_by.min() else 0
        self._has_found |= bool(finds)
        return finds

    def _fit_backwards(self, stages: Sequence[Stage], history: Sequence[Generation], values: Floats) -> None:
        """A deal's value is its weight times its chance: half by the guide, and half by what became of its bundles."""
        values, later = values / history[-1].levels.shape[1], tuple[Guess, ...]()
        for place in range(len(history) - 1, 0, -1):
            earlier, own, guesses = history[place - 1], history[place], (stages[place].before, stages[place - 1].after)
            for guess, learnt in zip(guesses, later, strict=False):
                guess.slopes[:] = (guess.slopes + learnt.slopes) / 2 if guess.slopes.any() else learnt.slopes
            deals, parents, later = own.deals, own.bundles.parents, guesses
            fit(self._steps, guesses[0], deals.levels[parents], deals.hints.take(parents, axis=1), own.weights, values)
            chances = self._chances(guesses[0], own)
            self._luck[own.bundles.dealt] = -float(sums(values * _bits(chances[parents])) / sums(values))
            values = (deals.weights * chances + totals(parents, values, len(chances))) / 2
            hints = earlier.deals.hints.take(earlier.bundles.parents[deals.origins], axis=1)
            fit(self._steps, guesses[1], deals.levels, hints, deals.weights, values)
            values = totals(deals.origins, values, len(earlier.weights))
        self._luck[0] = -float(_bits(sums(values)))

    def _chances(self, guess: Guess, own: Generation) -> Floats:
        """A fit may promise anything for deals unlike those it saw. So no level may hold more than its bundles did."""
        deals, parents, count = own.deals, own.bundles.parents, len(guess.worth)
        promises = self._steps.promises(guess, deals.hints)
        seen = totals(deals.levels[parents], own.weights * promises[parents], count)
        whole = totals(deals.levels, deals.weights * promises, count)
        np.multiply(
            guess.worth, seen / np.where(whole, whole, 1), out=guess.worth, where=(guess.worth > 0) & (whole > seen)
        )
        chances: Floats = promises * np.maximum(guess.worth, 0)[deals.levels]
        return chances


def _tempered(stages: Sequence[Stage]) -> list[Stage]:
    """Where a find is sheer luck, as in a last stage, the best share is the root of a deal's chance.

    But over many stages, each such doubt would lead a population further from the winning deals.
    """
    roots, is_wary = (2, False) if len(stages) <= 2 else (4, True)
    return [
        one._replace(
            before=one.before.tempered(roots - (one is stages[-1]), is_wary), after=one.after.tempered(roots, is_wary)
        )
        for one in stages
    ]


def _gap(outcomes: range, sought: range) -> int:
    return max(0, outcomes.start - sought[-1], sought.start - (outcomes.stop - 1))


def _bits(chances: Floats) -> Floats:
    """Roughly log₂, and the same on every CPU."""
    fractions, exponents = np.frexp(chances)
    bits: Floats = exponents + 2 * (fractions - 1)
    return bits
