"""Analysis of variance on grids, against pandas and against grids whose truth is known."""

from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

from oial_dist.stats.effects import Estimate, Grid
from oial_dist.stats.intervals import win_interval


def grid_of(values, margin=0.1):
    return Grid({place: Estimate(value, value - margin, value + margin) for place, value in values.items()})


def at_random(*sizes):
    places = list(product(*map(range, sizes)))
    return dict(zip(places, np.random.default_rng(1).normal(size=len(places)), strict=True))


def test_a_full_grid_has_the_usual_sums_of_squares_and_differences_of_means():
    values = at_random(3, 2, 4)
    frame = pd.DataFrame(list(values)).assign(y=list(values.values()))

    def between(*keys):
        return frame.groupby(list(keys)).y.transform("mean").var() / frame.y.var()

    expected = {(key,): between(key) for key in range(3)}
    expected |= {(a, b): between(a, b) - between(a) - between(b) for a, b in combinations(range(3), 2)}
    assert {term: share.value for term, share in grid_of(values).shares().items()} == pytest.approx(expected)
    means = frame.groupby(2).y.mean()
    difference = means[3] - means[0]
    assert grid_of(values).differences()[2, 3] == pytest.approx((difference, difference - 0.2, difference + 0.2))


def test_a_key_that_does_nothing_gets_nothing_from_a_hole():
    grid = grid_of({(0, 0): 1.0, (0, 1): 1.0, (1, 0): 4.0})
    assert {term: share.value for term, share in grid.shares().items()} == {(0,): pytest.approx(0.75), (1,): 0}
    assert grid.differences()[0, 1].value == pytest.approx(3)
    assert grid.differences()[1, 1].value == 0


def test_the_errors_of_places_with_one_source_cancel():
    values = {(0, 0): (1, -4, 6), (0, 1): (1, -4, 6), (1, 0): (2, 1.9, 2.1), (1, 1): (3, 2.9, 3.1)}
    grid = Grid({place: Estimate(*its) for place, its in values.items()}, {(0, 0): "one", (0, 1): "one"})
    assert grid.differences()[1, 1] == pytest.approx((0.5, 0.4, 0.6))
    assert grid.differences()[0, 1] == pytest.approx((1.5, -3.6, 6.6))


def test_shares_do_not_depend_on_the_order_of_the_keys():
    values = dict(list(at_random(3, 2, 4).items())[5:])
    forwards, backwards = grid_of(values).shares(), grid_of({at[::-1]: y for at, y in values.items()}).shares()
    for term, share in forwards.items():
        assert backwards[tuple(sorted(2 - key for key in term))] == pytest.approx(share)


def test_keys_that_only_change_together_are_not_told_apart():
    grid = grid_of({(0, 0): 1.0, (1, 1): 2.0})
    assert grid.shares() == {}
    assert set(grid.differences()) == {(0, 0), (1, 0)}


def test_without_variance_nothing_is_known_of_a_share():
    assert set(grid_of(dict.fromkeys(at_random(2, 3), 0.1)).shares().values()) == {(0, 0, 1)}


def missed_shares(correlation, games, trials):
    """How often any share's interval misses, and how often the worst interval of a value does."""
    rng, places = np.random.default_rng(2), list(product(range(2), range(3)))
    rates = expit(np.array([-1 + 2 * a + 0.3 * b + 0.2 * a * b for a, b in places]) - (correlation != "opposed") * 4)
    # Each point wins an arc of a circle of deals. Opposed arcs make the errors of a difference add up.
    starts = np.array([(1 - rate) * a * (correlation == "opposed") for (a, _), rate in zip(places, rates, strict=True)])
    edges = np.unique([0, 1, *starts, *(starts + rates)])
    middles = (edges[1:] + edges[:-1]) / 2
    is_won = (starts[:, None] < middles) & (middles < (starts + rates)[:, None])
    of_shares, of_values = 0, dict.fromkeys([(0, 1), (1, 1), (1, 2)], 0)
    for _ in range(trials):
        wins = rng.binomial(games, rates) if correlation == "none" else is_won @ rng.multinomial(games, np.diff(edges))
        won = [at for at in range(len(places)) if wins[at]]
        truth = grid_of({places[at]: logit(rates[at]) for at in won})
        found = Grid({places[at]: Estimate(*logit([wins[at] / games, *win_interval(wins[at], games)])) for at in won})
        shares, differences = found.shares(), found.differences()
        of_shares += any(not shares[at].low <= true.value <= shares[at].high for at, true in truth.shares().items())
        for at, true in truth.differences().items():
            if at[1]:
                of_values[at] += not differences[at].low <= true.value <= differences[at].high
    return of_shares / trials, max(of_values.values()) / trials


@pytest.mark.extended
@pytest.mark.parametrize(("correlation", "games"), [*product(["none", "nested", "opposed"], [10**5]), ("nested", 300)])
def test_the_intervals_hold_however_the_points_share_their_wins(correlation, games):
    of_shares, of_values = missed_shares(correlation, games, 300)
    assert of_shares <= 0.05
    assert of_values <= 0.05
