"""A published chance of a win against ours, allowing for its rounding and for the error of both sides."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from oial_dist.base.chances import StatedChance
from oial_dist.base.quantities import MAX_GAMES
from oial_dist.present import text
from oial_dist.stats.fit import FAIL_LEVEL, Verdict
from oial_dist.stats.intervals import Z, win_interval
from oial_dist.stats.tails import as_p_value, at_least, at_most
from oial_dist.studies.verify.numbers import OfOdds

# A figure that is finer than both of these need not be matched digit for digit to pass.
_PASS_SHARE, _PASS_MARGIN = 0.1, 0.0025

_RATES_TRIED = 100


class Side(NamedTuple):
    """A share of wins, which rounding or undecided games leave anywhere in a range."""

    low: float
    high: float
    games: int | None  # None if it has no error of sampling.

    def surprise(self, rate: float) -> float:
        """In standard deviations, if this were the true rate."""
        if self.games is None:
            return 0 if self.low <= rate <= self.high else math.inf
        fewest, most = self.low * self.games, self.high * self.games
        return -float(ndtri(min(at_least(fewest, self.games, rate), at_most(most, self.games, rate), 0.5)))


def check_odds(figure: StatedChance, target: int, wins: int, games: int, undecided: int, is_exact: bool) -> OfOdds:
    """An exact law has deals in place of games."""
    rate = wins / games
    interval = (rate, rate) if is_exact else win_interval(wins, games, undecided=undecided)
    ours = Side(rate, (wins + undecided) / games, None if is_exact else games)
    # A stated error stands for the sample that would give it.
    theirs = Side(*figure.rounding, _games_for(figure, figure.error) if figure.error else figure.games)
    # Both sides estimate one rate, and the test takes the one that suits them best.
    nearest = min(max(rate, theirs.low), theirs.high)
    rates = np.linspace(nearest, min(max(nearest, ours.low), ours.high), _RATES_TRIED)
    p_value = as_p_value(2 * float(ndtr(-min(math.hypot(ours.surprise(one), theirs.surprise(one)) for one in rates))))
    is_precise = (interval[1] - interval[0]) / 2 <= _margin_to_pass(figure) or (is_exact and rate == figure.value == 0)
    verdict: Verdict = "fail" if p_value < FAIL_LEVEL else "inconclusive"
    if verdict != "fail" and is_precise and bears_out(figure, rate):
        verdict = "pass"
    return OfOdds(
        games=0 if is_exact else games,
        undecided=undecided,
        verdict=verdict,
        distance=abs(rate - figure.value),
        p_value=p_value,
        published=figure.text,
        published_rate=figure.value,
        published_rounding=figure.rounding,
        published_error=figure.error,
        published_games=figure.games,
        target=target,
        wins=None if is_exact else wins,
        win_rate=rate,
        win_interval=interval,
        games_to_pass=games_to_pass(figure),
    )


def bears_out(figure: StatedChance, rate: float) -> bool:
    """The test alone will not do: a coarse figure allows a wide margin, and with it a rate far beyond its rounding."""
    (low, high), error = figure.rounding, figure.error or 0
    return low - error <= rate <= high + error or abs(rate - figure.value) <= _tolerance(figure)


def games_to_pass(figure: StatedChance) -> int | None:
    """Ours, with some to spare. None if no sample of ours would do."""
    margin = _margin_to_pass(figure)
    return int(text.significant(_games_for(figure, 0.85 * margin), 1, text.UP)) if margin > 0 else None


def games_to_match(figure: StatedChance) -> int:
    """So many of ours add little to the figure's own doubt."""
    doubt = _stated_margin(figure) + _sampling_margin(figure)
    return int(text.significant(_games_for(figure, doubt / 3), 1, text.UP))


def _margin_to_pass(figure: StatedChance) -> float:
    """For our 95% interval. It is negative if the published sample alone is too small to bear out the figure."""
    allowed = max(_stated_margin(figure), _tolerance(figure))
    left = allowed**2 - _sampling_margin(figure) ** 2
    return math.sqrt(left) if left >= 0 else -1


def _tolerance(figure: StatedChance) -> float:
    return min(_PASS_SHARE * min(figure.value, 1 - figure.value), _PASS_MARGIN)


def _stated_margin(figure: StatedChance) -> float:
    return (figure.rounding[1] - figure.rounding[0]) / 2 + (figure.error or 0)


def _sampling_margin(figure: StatedChance) -> float:
    low, high = win_interval(round(figure.value * figure.games), figure.games) if figure.games else (0, 0)
    return (high - low) / 2


def _games_for(figure: StatedChance, margin: float) -> int:
    """Those whose 95% interval reaches so far to either side. Even a rate of 0 is known no better than to one win."""
    variance = max(figure.value * (1 - figure.value), margin)
    return math.ceil(min(Z**2 * variance / margin**2, MAX_GAMES)) if margin else MAX_GAMES
