import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from oial_dist.stats.tails import SMALLEST_P, binomial_test, fisher_test, holm, mcnemar_test


@given(st.integers(0, 400), st.integers(1, 400))
def test_mcnemar_is_the_sign_test(first, second):
    expected = stats.binomtest(first, first + second).pvalue
    assert mcnemar_test(first, second) == pytest.approx(expected, rel=1e-9, abs=0)


@given(st.integers(0, 300), st.integers(0, 300), st.integers(0, 10**4))
def test_fisher_agrees_with_scipy(first, second, more):
    games = max(first, second, 1) + more
    expected = stats.fisher_exact([[first, games - first], [second, games - second]]).pvalue
    assert fisher_test(first, second, games) == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize("wins", [199_000_000, 201_000_000, 10**12], ids=["summed", "just normal", "normal"])
def test_fisher_on_rare_wins_in_very_many_games_is_the_sign_test(wins):
    more = wins + int(4 * (2 * wins) ** 0.5)
    assert fisher_test(wins, more, 10**15) == pytest.approx(mcnemar_test(wins, more), rel=0.02 if wins > 1e9 else 1e-5)


def test_no_evidence_is_one_and_overwhelming_evidence_is_not_zero():
    assert mcnemar_test(0, 0) == fisher_test(0, 0, 1) == fisher_test(9, 9, 9) == binomial_test(0, 10, 0.0) == 1
    assert mcnemar_test(0, 10**15) == fisher_test(0, 10**6, 10**15) == fisher_test(1, 10**14, 10**15) == SMALLEST_P


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.001, 0.03, 0.6]) == pytest.approx([0.09, 0.004, 0.09, 0.6])
    assert holm([0.7, 0.9]) == [1, 1]
    assert holm([0.02]) == [0.02]
