"""How often a comparison with a margin, or a race, is wrong, and how many games it takes. `-s` prints the counts."""

import math
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from scipy.special import ndtri

from oial_dist.cards import Deck
from oial_dist.series import Exhaustive, Span, play
from tests.support.deciding import FAR, NEAR, comparison, dealt, decide, drawn, drawn_apart, race, won

MARGIN = 0.02
LENGTHY = [pytest.mark.extended, pytest.mark.lengthy, pytest.mark.timeout(900)]
CASES = pytest.mark.parametrize("cases", [4, pytest.param(1000, marks=LENGTHY)])
OTHER_DECK = replace(NEAR, deck=Deck(3, 3))
RUNNERS = [replace(NEAR, reach=(1, *more)) for more in combinations(range(2, 7), 2)]


@cache
def exact_rate(variant):
    series = Exhaustive(variant)
    return play([series], Span(0, series.size))[0].histogram.get(1, 0) / series.size


def is_false(verdict, ratio, margin=MARGIN):
    """At the very margin, `equivalent` is counted as false."""
    holds = {"better": ratio > 1, "worse": ratio < 1, "equivalent": abs(math.log(ratio)) < math.log1p(margin) - 1e-12}
    return not holds.get(verdict, True)


def is_wrong(result, rates, margin=MARGIN):
    def merit(rate):
        if isinstance(result.aim, str):
            return math.log(rate) * (1 if result.aim == "best" else -1)
        return -abs(math.log(rate / result.aim))

    merits = [merit(rates[point.rules.variant]) for point in result.points]
    return min(merits[: result.top]) + math.log1p(margin) < max(merits[result.top :])


def report(what, errors, cases, more=""):
    print(f"\n{what}: {errors} wrong of {cases}{more}")
    assert errors <= 0.05 * cases


@CASES
@pytest.mark.parametrize(
    ("rate", "ratio", "shared", "second"),
    [
        (0.3, 1, 0.5, FAR),
        (0.3, 1.02, 0.5, FAR),
        (0.3, 1 / 1.02, 0.9, FAR),
        (1e-7, 1, 0.05, FAR),
        (1e-7, 1.02, 0.05, FAR),
        (6e-4, 1.1, 0.05, FAR),
        (6e-4, 3, 0.05, FAR),
        (6e-4, 1.02, 6e-4, OTHER_DECK),
    ],
)
def test_false_verdicts_are_rare_and_true_ones_come_soon(rate, ratio, shared, second, cases):
    chance, variants, law = np.random.default_rng(1), (NEAR, second), won(rate, rate * ratio, rate * shared)
    study = comparison(variants=variants)
    results = [decide(study, drawn(law, variants, chance)) for _ in range(cases)]
    means = (2 - rate) / (2 - rate * ratio)  # Fewer piles are better.
    pairs = [result.comparisons[0] for result in results]
    errors = sum(is_false(one.win_verdict, ratio) or is_false(one.mean_verdict, means) for one in pairs)
    apart, gap, games = law[1, 2] + law[2, 1], rate * (ratio - 1), np.mean([result.games for result in results])
    fixed = (ndtri(0.975) * apart**0.5 + ndtri(0.8) * (apart - gap**2) ** 0.5) ** 2 / gap**2 if gap else math.inf
    report(f"rate {rate}, ratio {ratio:.3f}", errors, cases, f", in {games / fixed:.2f} of a fixed test's games")
    assert all(result.decided for result in results)
    assert cases < 1000 or games < 2.5 * fixed


@pytest.mark.extended
@CASES
@pytest.mark.parametrize("margin", [0.1, None])
def test_verdicts_on_real_deals_agree_with_the_exact_odds(margin, cases):
    ratio = exact_rate(FAR) / exact_rate(NEAR)
    margin = margin or max(ratio, 1 / ratio) - 1
    results = [decide(comparison(margin, seed=seed), dealt()) for seed in range(cases)]
    errors = sum(is_false(result.comparisons[0].win_verdict, ratio, margin) for result in results)
    report(f"real deals, ratio {ratio:.4f}, margin {margin:.4f}", errors, cases)


@CASES
@pytest.mark.parametrize(
    ("rates", "aim", "top"),
    [
        ([0.01] * 10, "best", 1),
        ([0.010201] + [0.01] * 9, "best", 1),
        ([1.0201e-7] + [1e-7] * 9, "best", 1),
        ([0.3 * 1.011**step for step in range(10)], "worst", 3),
        ([1.0201**step / 365 for step in (0, 1, 1, 1, -1, -1, -1, 2, -2, 50)], 1 / 365, 1),
    ],
)
def test_wrong_winners_are_rare_and_the_winners_interval_holds(rates, aim, top, cases):
    chance, study, rates = np.random.default_rng(2), race(RUNNERS, aim, top), dict(zip(RUNNERS, rates, strict=True))
    results = [decide(study, drawn_apart(rates, chance)) for _ in range(cases)]
    winners = [result.points[0] for result in results]
    missed = sum(not one.win_interval[0] <= rates[one.rules.variant] <= one.win_interval[1] for one in winners)
    errors = sum(is_wrong(result, rates) for result in results)
    report(f"race for {aim} among rates of about {rates[RUNNERS[0]]:.2g}", errors, cases, f", {missed} intervals miss")
    assert all(result.decided for result in results)
    assert missed <= 0.05 * cases


@pytest.mark.extended
@CASES
def test_winners_on_real_deals_agree_with_the_exact_odds(cases):
    rates = {variant: exact_rate(variant) for variant in RUNNERS[:5]}
    results = [decide(race(list(rates), margin=0.05, seed=seed), dealt()) for seed in range(cases)]
    report("race on real deals", sum(is_wrong(result, rates, 0.05) for result in results), cases)
