"""Gaffke's confidence limits for the mean of a quantity with known bounds.

Add one imaginary game at the highest possible value, and weight all games by a flat Dirichlet draw. The upper limit
is a quantile of the weighted mean. For wins and losses that is the Clopper-Pearson limit, and for many games it is
the normal one. Unlike Student's interval it stays honest when a rare score has not been seen yet.
"""

from math import log, log1p, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from oial_dist.stats.roots import root

Floats = NDArray[np.float64]

_MOST_VALUES = 2**16  # Only the joint table of wide scores has more.


def upper_limit(values: Floats, counts: Floats, highest: float, tail: float) -> float:
    """The limit that the true mean exceeds with probability `tail`, after `counts` games with each of `values`."""
    if values.min() >= highest:
        return highest
    values, counts = at_most_so_many_values(values, counts)
    games = counts.sum() + 1
    shares = np.append(counts, 1) / games
    centre = float(shares @ np.append(values, highest))
    offsets = np.append(values, highest) - centre
    offsets -= shares @ offsets
    deviate = -float(ndtri(tail))

    # The quantile comes from the saddlepoint approximation r*. Weights in proportion to 1 / (1 - tilt × offset)
    # solve the saddlepoint equation for the mean that they give, so one search over the tilt finds the limit.
    def tilted(tilt: float) -> tuple[float, float]:
        """How far the mean moves, and the normal deviate of that move."""
        stretch = 1 - tilt * offsets
        pull = tilt * float(shares @ (offsets**2 / stretch))
        move = pull / (1 + tilt * pull)
        likelihood = sqrt(2 * games * (float(shares @ np.log1p(-tilt * offsets)) + log1p(tilt * pull)))
        wald = tilt * sqrt(games * float(shares @ ((offsets - move) / stretch) ** 2))
        return move, likelihood + log(wald / likelihood) / likelihood

    steepest = (1 - 1e-12) / float(offsets[-1])
    unit = 1 / sqrt(games * float(shares @ offsets**2))
    tilt = root(lambda tilt: tilted(tilt)[1] - deviate, min(unit, steepest) / 100, min(1e6 * unit, steepest))
    return min(centre + tilted(tilt)[0], highest)


def at_most_so_many_values(values: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Too many are shared between the nearest points of a grid. That keeps the mean, and can only add to the spread."""
    if len(values) <= _MOST_VALUES:
        return values, counts
    grid, step = np.linspace(values.min(), values.max(), _MOST_VALUES, retstep=True)
    places = (values - grid[0]) / (step or 1)
    below = np.minimum(places.astype(np.intp), _MOST_VALUES - 2)
    moved_up = counts * np.minimum(places - below, 1)
    shared = np.bincount(below, counts - moved_up, _MOST_VALUES) + np.bincount(below + 1, moved_up, _MOST_VALUES)
    return grid[shared > 0], shared[shared > 0].astype(np.float64)


def lower_limit(values: Floats, counts: Floats, lowest: float, tail: float) -> float:
    return 0.0 - upper_limit(-values, counts, -lowest, tail)
