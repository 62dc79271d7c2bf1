"""Tail probabilities and the exact tests that rest on them, from 1 game to 10^15."""

from collections.abc import Sequence
from math import sqrt

import numpy as np
from scipy.special import betainc, betaincc, ndtr

# A smaller p-value is reported as this one, so that none underflows to a false certainty of 0.
SMALLEST_P = 1e-300

# Past this spread the normal law gives Fisher's p-values above 10^-10 to five digits, and summing grows slow.
_WIDEST_SUM = 10_000


def as_p_value(probability: float) -> float:
    return min(max(probability, SMALLEST_P), 1.0)


def at_least(hits: float, trials: int, chance: float) -> float:
    """The binomial probability of `hits` or more."""
    if not 0 < hits <= trials:
        return float(hits <= 0)
    return float(betainc(hits, trials - hits + 1, chance))


def at_most(hits: float, trials: int, chance: float) -> float:
    """The binomial probability of `hits` or fewer."""
    if not 0 <= hits < trials:
        return float(hits >= trials)
    return float(betaincc(hits + 1, trials - hits, chance))


def binomial_test(hits: int, trials: int, chance: float) -> float:
    """The exact two-sided p-value: twice the smaller tail."""
    return as_p_value(2 * min(at_least(hits, trials, chance), at_most(hits, trials, chance)))


def mcnemar_test(first_only: int, second_only: int) -> float:
    """McNemar's exact test: if two variants win equally often, a deal that only one wins is a coin toss."""
    return binomial_test(first_only, first_only + second_only, 0.5)


def fisher_test(first_wins: int, second_wins: int, games: int) -> float:
    """Fisher's exact two-sided test for two independent samples of `games` games each."""
    wins, more = first_wins + second_wins, max(first_wins, second_wins)
    if abs(first_wins - second_wins) <= 1:
        return 1.0
    spread = sqrt(wins * (2 * games - wins) / (4 * (2 * games - 1)))
    if spread > _WIDEST_SUM:
        return as_p_value(2 * float(ndtr((1 - abs(first_wins - second_wins)) / 2 / spread)))
    # The hypergeometric law is symmetric here. Each term follows from the last, outward from the middle.
    middle = (wins + 1) // 2
    held = np.arange(middle, min(wins, games, middle + int(40 * spread) + 1000), dtype=np.float64)
    terms = np.cumprod([1.0, *((wins - held) * (games - held) / ((held + 1) * (games - wins + held + 1)))])
    return as_p_value(float(2 * terms[more - middle :].sum() / (2 * terms.sum() - (wins % 2 == 0))))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction: rejecting where the result is below α makes any false claim with probability α at most."""
    corrected, largest = list(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[place] = largest = max(largest, min(1.0, (len(p_values) - rank) * p_values[place]))
    return corrected
