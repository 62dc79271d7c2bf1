"""Fitting a guess to what became of some partial deals."""

from math import fsum, sqrt

import numpy as np

from oial_dist.games.partial import Hints, Numbers
from oial_dist.series.splitting.compiled import Steps
from oial_dist.series.splitting.guide import HOPELESS, Floats, Guess, totals

_STIFFNESS = 2000.0  # The effective deals, times a hint's variance, that move its slope halfway from where it was.
_LN2 = 0.6931471805599453
_SWEEPS = 12
_FIXED_POINT = 2**16


def fit(steps: Steps, guess: Guess, levels: Numbers, hints: Hints, weights: Floats, values: Floats) -> None:
    """One step of Newton's method for a Poisson regression of the values, with an intercept for each level."""
    worth, slopes = guess.worth, guess.slopes
    found = totals(levels, values, len(worth))
    if not (total := fsum(found)):
        return
    shares = values / total
    centre, noise, span = sums(hints * shares), sums(shares * shares), np.arange(len(worth))
    # A level beside those with finds may just have missed one.
    doubted = np.maximum(found, np.ldexp(np.minimum(found, noise * total), -np.abs(span - span[:, None])).max(axis=1))

    def refit_levels() -> Floats:
        guess.constant = -fsum(slopes * centre)
        masses = weights * steps.promises(guess, hints)
        by_level = totals(levels, masses, len(worth))
        np.divide(doubted, np.where(by_level, by_level, np.inf), out=worth, where=worth != HOPELESS)
        expected: Floats = masses * (found / np.where(by_level, by_level, 1))[levels] / total
        return expected

    expected = refit_levels()
    by_level = np.array([totals(levels, hint * expected, len(worth)) for hint in hints])
    gaps = hints - (by_level / np.where(found, found / total, 1)).take(levels, axis=1)
    # Products of matrices are exact only in integers.
    scaled = (gaps * (np.sqrt(expected) * _FIXED_POINT)).astype(np.int64)
    curvature = np.einsum("in,jn->ij", scaled, scaled) / _FIXED_POINT**2
    slopes += _newton_step(curvature, sums(gaps * shares) / _LN2, _STIFFNESS * noise)
    refit_levels()


def _newton_step(curvature: Floats, pull: Floats, stiffness: Floats) -> Floats:
    """Solved by Gauss and Seidel's method, and cut to one that changes the guesses by about a bit."""
    step = np.zeros(len(pull))
    for hint in [*range(len(pull))] * _SWEEPS:
        rest = pull[hint] - stiffness * step[hint] - fsum((curvature[hint] * step).tolist())
        step[hint] += rest / (curvature[hint, hint] + stiffness)
    return step / sqrt(max(1.0, fsum((curvature * step * step[:, None]).flat)))


def sums(terms: Floats) -> Floats:
    """Along the last axis, in a fixed order."""
    return np.cumsum(terms, axis=-1)[..., -1]
