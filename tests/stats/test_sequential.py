"""Limits that hold at every count, and the dropping of a race's runners."""

import math
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.stats.intervals import win_interval
from oial_dist.stats.racing import Field, Merit
from oial_dist.stats.sequential import Contest, mean_limits, rate_limits

SCALE = range(1, 7)
games_of_two = st.lists(st.tuples(*[st.sampled_from(SCALE)] * 2, st.integers(1, 10**6)), min_size=1, max_size=6)


@given(games_of_two)
def test_a_bet_on_the_true_ratio_is_fair(law):
    """With the stakes mixed, one game's mean fortune is 1. That is all that Ville's inequality needs."""
    ratio = sum(one * games for one, _, games in law) / sum(other * games for _, other, games in law)
    fortunes = [math.exp(Contest.paired([(*both, 1)], SCALE, SCALE).log_fortune(ratio)) for *both, _ in law]
    assert np.average(fortunes, weights=[games for *_, games in law]) <= 1 + 1e-9


@given(games_of_two, st.floats(0.2, 5), st.floats(1, 2))
def test_a_higher_ratio_is_never_easier_to_exceed(games, ratio, factor):
    contest = Contest.paired(games, SCALE, SCALE)
    assert contest.log_fortune(ratio * factor) <= contest.log_fortune(ratio) + 1e-6


def test_histograms_alone_give_the_least_fortune_of_any_pairing():
    backed, rival = [6, 6, 5, 2, 4], [1, 3, 3, 2, 5]
    pairings = ([(*both, 1) for both in zip(backed, order, strict=True)] for order in permutations(rival))
    least = min(Contest.paired(games, SCALE, SCALE).log_fortune(1) for games in pairings)
    unpaired = Contest.unpaired({6: 2, 5: 1, 4: 1, 2: 1}, {1: 1, 2: 1, 3: 2, 5: 1}, SCALE, SCALE)
    assert unpaired.log_fortune(1) == pytest.approx(least)


@pytest.mark.parametrize("games", [1, 100, 10**9, 10**15])
@pytest.mark.parametrize("share", [0, 1e-9, 0.01, 0.5, 1])
def test_the_limits_of_a_rate_hold_the_exact_ones_and_are_not_far_wider(share, games):
    wins = round(share * games)
    (low, high), (exact_low, exact_high) = rate_limits(wins, games, 0, 0.025), win_interval(wins, games)
    assert 0 <= low <= exact_low * (1 + 1e-13)  # Both are found to 13 digits.
    assert exact_high <= high <= 1
    assert (low > 0) == (wins > 0)
    assert high - low < 2.5 * (exact_high - exact_low)


def test_undecided_games_move_each_limit_outwards():
    low, high = mean_limits({2: 500, 3: 400}, SCALE, 100, 0.025)
    assert low == pytest.approx(mean_limits({1: 100, 2: 500, 3: 400}, SCALE, 0, 0.025)[0])
    assert high == pytest.approx(mean_limits({2: 500, 3: 400, 6: 100}, SCALE, 0, 0.025)[1])


def test_ties_do_not_add_up_to_more_than_the_margin():
    def merits(**limits):
        return {name: Merit.of(*ends, math.inf) for name, ends in limits.items()}

    field = Field(1, 0.1)
    assert field.drop(merits(a=(80, 110), b=(100, 105), c=(70, 120))) == ["a"]
    # `a` may be 110, which is too far above what `c` has shown. So `b` keeps the lead.
    assert field.drop(merits(b=(93, 101), c=(94, 96))) == ["c"]


def test_merit_is_nearness_to_the_aim():
    assert Merit.of(1, 8, 2) == pytest.approx((-math.log(4), 0))
    assert Merit.of(4, 8, 2) == pytest.approx((-math.log(4), -math.log(2)))
    assert Merit.of(0.5, 1, 2) == pytest.approx((-math.log(4), -math.log(2)))
    assert Merit.of(0, 2, 0) == (-math.log(2), math.inf)
