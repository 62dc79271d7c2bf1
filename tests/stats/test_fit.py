import json

import numpy as np
import pytest
from msgspec.structs import astuple

from oial_dist.base.codec import to_json
from oial_dist.cards import Deck
from oial_dist.games.accordion import Accordion
from oial_dist.games.matching import AllPairs
from oial_dist.games.original import Original
from oial_dist.stats.fit import FAIL_LEVEL, Bin, Off, fit_law, fit_sample
from oial_dist.stats.tails import SMALLEST_P
from tests.support.laws import ALL_PAIRS, PILES, UNTIL_MISS, draw, most_misses


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(params=["law", "sample"])
def fit(request, rng):
    """A test of a table against PILES, as a law or as a sample of ours."""
    if request.param == "law":
        return lambda table, *rest: fit_law(table, PILES, *rest)
    ours = draw(PILES, 10**7, rng)
    return lambda table, *rest: fit_sample(table, ours, *rest, possible=PILES)


def moved(histogram, games, source, target):
    return histogram | {source: histogram[source] - games, target: histogram.get(target, 0) + games}


def as_percentages(histogram, digits, last):
    games = sum(histogram.values())
    counts = {score: histogram.get(score, 0) for score in range(1, last)}
    counts[last] = games - sum(counts.values())
    return [
        Bin(score, None if score == last else score, round(100 * count / games, digits) / 100 * games)
        for score, count in counts.items()
    ]


def test_a_large_honest_sample_passes(fit, rng):
    result = fit(draw(PILES, 10**6, rng))
    assert (result.verdict, result.off) == ("pass", ())
    assert 0 < result.distance < result.distance_bound < 0.01


@pytest.mark.parametrize("games", [1, 12, 1000, 30_000])
def test_a_small_honest_sample_is_inconclusive(fit, rng, games):
    assert fit(draw(PILES, games, rng)).verdict == "inconclusive"


@pytest.mark.parametrize("score", [0, 53])
def test_one_game_on_an_impossible_score_fails(fit, rng, score):
    result = fit(draw(PILES, 10**6, rng) | {score: 1})
    assert (result.verdict, result.p_value, result.off) == ("fail", SMALLEST_P, (Off(score, score, 1, 0),))


def test_a_possible_score_that_we_never_saw_is_no_failure(rng):
    ours = {score: count for score, count in draw(PILES, 10**6, rng).items() if score != 52}
    assert fit_sample(draw(PILES, 10**6, rng) | {52: 1}, ours, possible=PILES).verdict == "pass"


def test_a_rare_score_that_alone_is_off_fails(fit, rng):
    result = fit(moved(draw(PILES, 10**6, rng), 200, source=1, target=8))
    assert (result.verdict, [off.low for off in result.off]) == ("fail", [1])
    assert result.distance_bound < 0.01


def test_a_rare_score_that_is_left_out_fails(fit, rng):
    table = draw(PILES, 10**5, rng)
    del table[1]
    assert astuple(fit(table).off[0])[:3] == (1, 1, 0)


def test_a_small_sample_can_fail(fit):
    assert fit({1: 3, 7: 2, 12: 1}).verdict == "fail"
    assert fit(dict.fromkeys(range(20, 32), 1)).verdict == "fail"


def test_a_small_error_spread_over_all_scores_fails(fit):
    expected = {score: 10**6 * count / sum(PILES.values()) for score, count in PILES.items()}
    result = fit({score: round(games + (-1) ** score * 2 * games**0.5) for score, games in expected.items()})
    assert (result.verdict, result.off) == ("fail", ())


@pytest.mark.parametrize("last", [6, 53])
@pytest.mark.parametrize("digits", [1, 3])
def test_rounded_percentages_pass_only_when_rounding_is_allowed_for(rng, digits, last):
    games = 10**11
    table = as_percentages(draw(PILES, games, rng), digits, last)
    assert fit_law(table, PILES, games / 10**digits / 200, games).verdict != "fail"
    assert fit_law(table, PILES, 0, games).verdict == "fail"


def test_rounding_hides_no_more_than_itself(fit, rng):
    honest = draw(PILES, 10**6, rng)
    assert fit(as_percentages(honest, 2, last=6), 50, 10**6).verdict == "pass"
    wrong = fit(as_percentages(moved(honest, 3000, source=20, target=4), 2, last=6), 50, 10**6)
    assert [(off.low, off.high) for off in wrong.off] == [(4, 4), (6, None)]
    assert fit(as_percentages(honest, 0, last=30), 5000, 10**6).verdict == "inconclusive"


def test_a_table_that_lumps_all_scores_together_shows_nothing(fit):
    assert fit([Bin(1, None, 10**9)]).verdict == "inconclusive"


def test_a_law_with_one_score():
    assert [fit_law(table, {1: 1}).verdict for table in ({1: 10**6}, {1: 5}, {0: 1})] == [
        "pass",
        "inconclusive",
        "fail",
    ]


@pytest.mark.parametrize("law", [PILES, ALL_PAIRS, UNTIL_MISS], ids=["piles", "all_pairs", "until_miss"])
def test_the_largest_run_passes_and_is_strict_json(law, rng):
    result = fit_law(draw(law, 10**15, rng), law)
    assert json.loads(json.dumps(to_json(result), allow_nan=False))["verdict"] == "pass"


def test_a_shuffle_that_swaps_with_any_card_is_caught(rng):
    games, size = 20_000, 6
    decks = np.tile(np.arange(size), (games, 1))
    for place in range(size):
        other = rng.integers(size, size=games)
        decks[:, place], decks[range(games), other] = decks[range(games), other], decks[:, place].copy()
    histogram = dict(enumerate(np.bincount((decks == np.arange(size)).sum(axis=1)).tolist()))
    assert fit_law(histogram, AllPairs(Deck(size, 1)).law()).verdict == "fail"


def test_possible_scores():
    assert Accordion().possible_scores() == list(range(1, 53))
    assert Original().possible_scores() == list(range(2, 54))
    assert Accordion(match="suit").possible_scores() == list(range(4, 53))
    assert AllPairs(deck=Deck(2, 2)).possible_scores() == [0, 1, 2, 4]


@pytest.mark.parametrize("trials", [100, pytest.param(1000, marks=pytest.mark.extended)])
@pytest.mark.parametrize(("theirs", "ours"), [(300, None), (10**6, None), (5000, 10**7), (10**8, 2000)])
def test_honest_samples_fail_no_more_often_than_stated(theirs, ours, trials, rng):
    def p_value():
        table = draw(PILES, theirs, rng)
        return (fit_sample(table, draw(PILES, ours, rng), possible=PILES) if ours else fit_law(table, PILES)).p_value

    p_values = np.array([p_value() for _ in range(trials)])
    for level in FAIL_LEVEL, 0.01, 0.1:
        assert (p_values < level).sum() <= most_misses(trials, level)


def test_the_bound_holds_the_true_distance(rng):
    shift = sum(PILES.values()) // 90
    law = moved(PILES, shift, source=8, target=9)
    results = [fit_law(draw(law, games, rng), PILES) for games in (100, 10**4, 10**5, 10**8) for _ in range(25)]
    assert all(result.distance_bound > shift / sum(PILES.values()) for result in results)
    assert "pass" not in {result.verdict for result in results}
