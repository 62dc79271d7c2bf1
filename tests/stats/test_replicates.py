"""The interval of skewed estimates, with its stop rule, on laws that are far worse than a guided population's."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from oial_dist.sampling.stages import Goal, judge
from oial_dist.series import Span
from oial_dist.stats import replicates
from tests.support.laws import most_misses

SERIES = SimpleNamespace(size=1000, games_an_index=1000)
CHANCE = 1e-9


def tally_of(estimates):
    powers = [Fraction(float(np.sum(estimates**power))) for power in (1, 2, 3)]
    return SimpleNamespace(series=SERIES, span=Span(0, len(estimates)), powers=powers, largest=estimates.max())


def stopped(draw, precision, most=20_000):
    goal, estimates = Goal(SERIES, precision, most * SERIES.size), np.empty(0)
    count = goal.first_stage
    while count:
        estimates = np.append(estimates, CHANCE * draw(count - len(estimates)))
        count = goal.next_stage(tally_of(estimates))
    return judge(tally_of(estimates))


LAWS = {
    "nearly normal": lambda rng, n: rng.gamma(16, 1 / 16, n),
    "lognormal": lambda rng, n: rng.lognormal(-0.5, 1, n),
    "wide lognormal": lambda rng, n: rng.lognormal(-0.98, 1.4, n),
    "wild lognormal": lambda rng, n: rng.lognormal(-2, 2, n),
    "often zero": lambda rng, n: 2 * rng.exponential(1, n) * (rng.random(n) < 0.5),
}


@pytest.mark.parametrize("precision", [0.2, 0.05])
@pytest.mark.parametrize("law", LAWS)
def test_the_stop_rule_keeps_the_level(law, precision):
    rng = np.random.default_rng(0)
    found = [stopped(lambda count: LAWS[law](rng, count), precision) for _ in range(400)]
    misses = sum(not one.interval[0] <= CHANCE <= one.interval[1] for one in found)
    assert misses <= most_misses(400, 0.05)
    reliable = sum(one.is_reliable for one in found)
    assert reliable < 20 if law == "wild lognormal" else reliable > 300


def test_a_plain_interval_would_not_cover_there():
    estimates = LAWS["wild lognormal"](np.random.default_rng(0), (400, 64))
    assert (abs(estimates.mean(1) - 1) > 2 * estimates.std(1, ddof=1) / 8).sum() > most_misses(400, 0.05)


@pytest.mark.parametrize(
    "estimates", [[1.0] * 63, [1.0] * 999 + [60.0], [1.0] * 999 + [10.0], [1.0] * 40 + [0.0] * 960, [0.0] * 1000]
)
def test_too_few_or_too_uneven_estimates_get_no_narrow_interval(estimates):
    found = judge(tally_of(CHANCE * np.array(estimates)))
    assert (found.is_reliable, found.interval) == (False, (pytest.approx(found.mean / 40), 1.0))


def test_equal_estimates_still_have_an_interval_however_small_they_are():
    tiny = Fraction(1e-200)
    found = replicates.judge(64, [64 * tiny**power for power in (1, 2, 3)], 1e-200, 64_000)
    assert found.interval[0] < found.mean == 1e-200 < found.interval[1]


def test_a_search_that_finds_nothing_ends_long_before_its_cap():
    assert Goal(SERIES, 0.05, 10**9).next_stage(tally_of(np.zeros(256))) is None
