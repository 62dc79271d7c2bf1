from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.stats import ranking
from oial_dist.stats.intervals import win_interval


@given(st.lists(st.lists(st.integers(0, 12), min_size=3, max_size=3).map(sorted), min_size=1, max_size=8))
def test_two_rates_share_a_group_exactly_if_their_intervals_meet(rows):
    places = ranking.places([rate for _, rate, _ in rows], [(low, high) for low, _, high in rows])
    for (one, its), (other, theirs) in combinations(zip(rows, places, strict=True), 2):
        assert bool({*its.groups} & {*theirs.groups}) == (one[0] <= other[2] and other[0] <= one[2])
        assert np.sign(its.rank - theirs.rank) == np.sign(other[1] - one[1])
    groups = [{at for at, place in enumerate(places) if group in place.groups} for group in range(len(rows))]
    assert not any(len(one) == 1 for one in groups)
    assert not any(one <= other or other <= one for one, other in combinations(filter(None, groups), 2))


def test_many_equal_rates_are_seldom_told_apart_though_their_own_intervals_often_miss():
    sweeps, points, games = 40, 300, 10**4
    wins = np.random.default_rng(1).binomial(games, 0.02, (sweeps, points))
    extremes = list(zip(wins.min(1).tolist(), wins.max(1).tolist(), strict=True))
    widened = [[ranking.counted_among(points, count, games) for count in pair] for pair in extremes]
    assert sum(low[1] < high[0] for low, high in widened) <= 2
    assert sum(win_interval(low, games)[1] < win_interval(high, games)[0] for low, high in extremes) > 30


def test_an_estimates_margins_grow_with_the_rows_and_stay_chances():
    assert ranking.estimated_among(1, 0.5, (0.25, 0.75)) == (0.25, 0.75)
    low, high = ranking.estimated_among(10, 1e-30, (0.9e-30, 1.2e-30))
    assert (round(low / 1e-30, 2), round(high / 1e-30, 2)) == (0.85, 1.29)  # t is 2.909 in place of 1.998.
    assert ranking.estimated_among(10**4, 0.5, (0.25, 0.75)) == (0, 1)
