"""Analysis of variance on a grid that may have holes, with intervals that hold however the errors are correlated.

Points that share their deals err together, to a degree that their tallies do not show. So each interval is that of
the worst case.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Place = tuple[int, ...]  # For each key, the number of its value.

_NOISE = 1e-10  # Of the arithmetic, in a number whose scale is 1.


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class _Fit(NamedTuple):
    left: Floats  # What it does not explain.
    rank: int  # The parameters that it took.


class Grid:
    """An estimate at each of some places, with its 95% interval. Places with one source have the very same error."""

    def __init__(self, estimates: Mapping[Place, Estimate], sources: Mapping[Place, Hashable] = {}) -> None:
        firsts: dict[Hashable, int] = {}
        self._sources = np.array([firsts.setdefault(sources.get(one, one), at) for at, one in enumerate(estimates)])
        self._places = np.array(list(estimates)).T
        self._values, self._lows, self._highs = np.array(list(estimates.values())).T
        self._levels = [(key, int(value)) for key, row in enumerate(self._places) for value in np.unique(row)]
        self._indicators = np.array([self._places[key] == value for key, value in self._levels], dtype=np.float64)

    def shares(self) -> dict[tuple[int, ...], Estimate]:
        """Of the variance: what a key adds to all the other keys, and what a pair adds to all the single keys.

        On a full grid these are the usual sums of squares. What the holes leave no way to measure is missing.
        """
        keys = range(len(self._places))
        additive = self._fit(keys)
        models: dict[tuple[int, ...], tuple[_Fit, _Fit]]  # Without each term, and with it.
        models = {(key,): (self._fit([one for one in keys if one != key]), additive) for key in keys}
        for pair in combinations(keys, 2):
            models[pair] = additive, self._fit([one for one in keys if one not in pair], together=pair)
        return {term: self._share(old.left - new.left) for term, (old, new) in models.items() if new.rank > old.rank}

    def differences(self) -> dict[tuple[int, int], Estimate]:
        """By key and value: what it adds to the key's first value, other keys being equal, if that can be told."""
        products = self._indicators @ self._indicators.T
        inverse = _inverse(products)
        weights, unknowable = inverse @ self._indicators, np.eye(len(products)) - inverse @ products
        firsts: dict[int, int] = {}
        found = {}
        for row, (key, value) in enumerate(self._levels):
            first = firsts.setdefault(key, row)
            if np.allclose(unknowable[row], unknowable[first], atol=1e-6):
                weight = np.bincount(self._sources, weights[row] - weights[first], len(self._values))
                # The standard deviation of a sum is at most the sum of those of its terms.
                ends = weight * self._lows, weight * self._highs
                sums = weight @ self._values, np.minimum(*ends).sum(), np.maximum(*ends).sum()
                found[key, value] = Estimate(*(float(one) if abs(one) > _NOISE else 0.0 for one in sums))
        return found

    def _fit(self, keys: Sequence[int], together: Sequence[int] = ()) -> _Fit:
        """By least squares, with a term for each value of the `keys`.

        The keys that act `together` may have thousands of combinations, so those are fitted by their means.
        """
        codes = np.zeros(len(self._values), dtype=np.int64)
        for key in together:
            codes = codes * (self._places[key].max() + 1) + self._places[key]
        _, groups, sizes = np.unique(codes, return_inverse=True, return_counts=True)
        rows = [self._values, *self._indicators[[key in keys for key, _ in self._levels]]]
        centred = np.array([row - (np.bincount(groups, row) / sizes)[groups] for row in rows])
        values, others = centred[0], centred[1:]
        products = others @ others.T
        inverse = _inverse(products)
        return _Fit(values - inverse @ (others @ values) @ others, len(sizes) + round((inverse * products).sum()))

    def _share(self, explained: Floats) -> Estimate:
        """A share is the squared sine of an angle, which the errors can turn only so far."""
        if not np.ptp(self._values):
            return Estimate(0.0, 0.0, 1.0)
        spread = float(np.linalg.norm(self._values - self._values.mean()))
        sine = min(float(np.linalg.norm(explained)) / spread, 1.0)
        # However normal errors are correlated, they are 95% sure to be no longer than this (Székely and Bakirov, 2003).
        error = float(np.linalg.norm(np.maximum(self._values - self._lows, self._highs - self._values)))
        angle, turn = math.asin(sine), math.asin(min(error / spread, 1.0))
        low, high = math.sin(max(angle - turn, 0)), math.sin(min(angle + turn, math.pi / 2))
        return Estimate(*(one**2 if one > _NOISE else 0.0 for one in (sine, low, high)))


def _inverse(products: Floats) -> Floats:
    return np.linalg.pinv(products, _NOISE, hermitian=True).astype(np.float64)
