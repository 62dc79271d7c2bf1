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


def upper_limit(values: Floats, counts: Floats, highest: float, tail: float) -> float:
    """The limit that the true mean exceeds with probability `tail`, after `counts` games with each of `values`."""
    if values.min() >= highest:
        return highest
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


def lower_limit(values: Floats, counts: Floats, lowest: float, tail: float) -> float:
    return 0.0 - upper_limit(-values, counts, -lowest, tail)
