"""A guide: the stages of a replicate, with guesses at the chance that a partial deal ends on the scores sought.

All arithmetic of splitting is sums in a fixed order, products, quotients and square roots. IEEE 754 defines those to
the last bit, so every CPU gets the same results.
"""

from dataclasses import dataclass
from itertools import accumulate
from math import fsum, ldexp, sqrt
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

HOPELESS = -1.0  # The worth of a level from which the rules allow no score that is sought.
_OF_THE_BEST = 1 / 512  # The least share of any level. A guess that is too sure leaves a few deals with huge weights.
_FAINTEST = 1e-250  # A level that weighs less is dropped, so that nothing overflows.

STEPS = 8  # Of `POWERS`, to a bit.
BITS = 128
_STEP = sqrt(sqrt(sqrt(2)))
POWERS = np.array([ldexp(one, bit) for bit in range(-BITS, BITS) for one in accumulate([1.0] + [_STEP] * 7, mul)])


@dataclass
class Guess:
    """worth × 2 ^ (constant + Σ slope × hint). The second factor is a deal's promise."""

    worth: Floats  # By level.
    slopes: Floats
    constant: float = 0.0
    is_wary: bool = False  # Of its unlikely levels, whose worth rests on a few finds. Else they make a long tail.

    def gains(self, masses: Floats, total: int) -> Floats:
        """By level, the copies to expect for a unit of weight × promise, from the sums of that."""
        is_open = (self.worth != HOPELESS) & (masses > _FAINTEST)
        shares = masses * self.worth * is_open
        shares = np.sqrt(shares) if self.is_wary else shares
        shares = np.maximum(shares / (shares.max() or 1), _OF_THE_BEST) * is_open
        gains: Floats = shares * (total / (fsum(shares.tolist()) or 1)) / np.where(is_open, masses, 1)
        return gains

    def tempered(self, roots: int, is_wary: bool) -> "Guess":
        """Raised to the power 1 - 2 ^ -roots, since the less a deal promises, the less is known of it."""
        root, power = np.abs(self.worth), 1 - 0.5**roots
        for _ in range(roots):
            root = np.sqrt(root)
        return Guess(self.worth / np.where(root, root, 1), self.slopes * power, self.constant * power, is_wary)


class Stage(NamedTuple):
    dealt: int
    stop: int
    before: Guess  # From the level and the hints at `dealt`.
    bundles: int
    ways: int  # In a bundle.
    after: Guess  # From the level at `stop`, and still those hints.
    kept: int


def totals(groups: NDArray[np.integer], terms: Floats, count: int) -> Floats:
    """The sum of each group's terms, in their order."""
    return np.asarray(np.bincount(groups, terms, count), np.float64)
