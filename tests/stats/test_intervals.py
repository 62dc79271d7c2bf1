"""Known values, and sanity from 1 game to 10^15."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from oial_dist.stats.intervals import mean_interval, stopped_interval, win_interval, wins_for_precision
from oial_dist.stats.roots import root

counts = st.integers(0, 15).flatmap(lambda digits: st.integers(1, 10**digits))


def test_roots_of_smooth_steep_and_flat_functions():
    assert root(lambda x: x**2 - 2, 0, 2) == pytest.approx(math.sqrt(2), rel=1e-12)
    assert root(lambda x: math.tanh(1e20 * (x - 1e-15)), 1, 0) == pytest.approx(1e-15, rel=1e-12, abs=0)
    assert root(lambda x: (x - 3) ** 9, 0, 10) == pytest.approx(3, rel=1e-12)


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (3, 10), (0, 50), (50, 50), (58, 100_000)])
@pytest.mark.parametrize("level", [0.95, 0.999])
def test_win_interval_is_clopper_pearson(wins, games, level):
    assert win_interval(wins, games, level) == pytest.approx(stats.binomtest(wins, games).proportion_ci(level))


@pytest.mark.parametrize("games", [10**12, 10**15])
@pytest.mark.parametrize("wins", [1, 2, 999, 1000, 1001, 10_000])
def test_rare_wins_in_very_many_games_give_the_poisson_limits(wins, games):
    low, high = win_interval(wins, games)
    assert (low * games, high * games) == pytest.approx(
        (stats.gamma.ppf(0.025, wins), stats.gamma.isf(0.025, wins + 1))
    )


@pytest.mark.parametrize("rate", [1 / 1730, 0.5, 0.632])
def test_many_wins_in_very_many_games_give_the_normal_limits(rate):
    games = 10**15
    wins = round(rate * games)
    low, high = win_interval(wins, games)
    margin = 1.959964 * math.sqrt(rate * (1 - rate) / games)
    assert ((wins / games - low) / margin, (high - wins / games) / margin) == pytest.approx((1, 1), rel=1e-4)


@pytest.mark.parametrize("games", [1, 7 * 10**8, 10**15])
def test_no_wins_give_an_upper_bound(games):
    assert win_interval(0, games) == (0, pytest.approx(-math.expm1(math.log(0.025) / games), rel=1e-9, abs=0))


def test_the_first_win_gives_the_geometric_limits():
    assert stopped_interval(1, 2000) == pytest.approx((1 - 0.975 ** (1 / 2000), 1 - 0.025 ** (1 / 1999)))
    assert stopped_interval(1, 1) == pytest.approx((0.025, 1))


@given(counts, counts)
def test_intervals_hold_the_rate(one, other):
    wins, games = sorted((one, other))
    for low, high in win_interval(wins, games), stopped_interval(wins, games):
        assert 0 < low <= wins / games <= high <= 1
        assert low < high


def test_a_very_fine_precision_stops_at_the_win_where_the_release_stopped():
    assert [wins_for_precision(1.8e-5), wins_for_precision(1.2e-5)] == [11_856_354_392, 26_676_797_372]


@pytest.mark.parametrize("precision", [0.9, 0.3, 0.1, 0.01, 0.001])
def test_wins_for_precision_is_the_first_count_that_is_precise_enough(precision):
    def half_width(wins, one_in):
        low, high = stopped_interval(wins, wins * one_in)
        return (high - low) / 2 * one_in

    wins = wins_for_precision(precision)
    assert all(half_width(wins, one_in) <= precision for one_in in (2, 10, 1730, 10**8))
    assert half_width(wins - 1, 10**8) > precision


@pytest.mark.parametrize(("wins", "games", "tolerance"), [(0, 20, 0.01), (3, 10, 0.002), (578, 10**6, 1e-6)])
def test_the_mean_of_wins_and_losses_has_the_exact_interval(wins, games, tolerance):
    estimate = mean_interval({0: games - wins, 1: wins}, range(2))
    assert estimate[1:] == pytest.approx(win_interval(wins, games), rel=tolerance)


@pytest.mark.parametrize("each", [10**7, 10**14])
def test_the_mean_of_many_games_has_the_normal_interval(each):
    mean, low, high = mean_interval({4: each, 10: each, 16: each}, range(1, 53))
    margin = 1.959964 * math.sqrt(24 / (3 * each))
    assert (mean, (mean - low) / margin, (high - mean) / margin) == pytest.approx((10, 1, 1), rel=2e-3)


def test_equal_scores_do_not_make_the_mean_certain():
    _, low, high = mean_interval({7: 1}, range(1, 53))
    assert (low, high) == pytest.approx((1.15, 50.9), abs=0.05)
    assert mean_interval({1: 5}, range(1, 2)) == (1, 1, 1)


@given(st.dictionaries(st.integers(1, 208), counts, min_size=1, max_size=6))
def test_the_mean_interval_is_ordered_and_on_the_scale(histogram):
    mean, low, high = mean_interval(histogram, range(1, 209))
    assert 1 <= low <= mean <= high <= 208
    assert low < high


@given(st.permutations([(score, score**3 % 97 + 1) for score in range(1, 31)]))
def test_the_order_of_a_histogram_changes_no_bit_of_the_means_interval(items):
    assert mean_interval(dict(items), range(1, 53)) == mean_interval(dict(sorted(items)), range(1, 53))
