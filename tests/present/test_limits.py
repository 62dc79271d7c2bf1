"""A limit is printed so that what it says stays true: the printed interval holds the one that was worked out."""

import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.present import rounding, text
from oial_dist.stats.intervals import win_interval
from oial_dist.studies.compare import wording
from tests.support.command import oial
from tests.support.reports import RUN, add_copy, released_store

PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")


def numbers_in(words):
    plain = words.replace("1 in ", "").translate(PLAIN).replace(" × 10", "e")
    return [Decimal(number) for number in re.findall(r"-?[0-9.]+(?:e-?[0-9]+)?", plain)]


def holds(words, low, high):
    first, last = numbers_in(words)
    return first <= Decimal(f"{low:.15g}") and Decimal(f"{high:.15g}") <= last


def test_a_bound_claims_no_more_than_is_known():
    interval = win_interval(0, 7 * 10**8)  # Up to 1 in 189,759,522.
    assert rounding.odds(0, interval) == ("no win", "rarer than 1 in 180,000,000")
    assert wording.ratio(None, (1.2399, None)) == ("no estimate", "at least 1.2")
    assert text.p_value(1.04e-298, is_bound=True) == "p < 1.1e-298"


def test_a_ratio_near_one_keeps_both_its_sides():
    assert wording.ratio(0.9998, (0.9952, 1.0044)) == ("1.000", "0.995 to 1.005")


def test_a_round_limit_is_not_moved_by_the_noise_of_arithmetic():
    assert rounding.odds(0.1, (1 / 49, 1 / 3)).interval == "3.0 to 49"


@given(st.floats(-40, 20), st.floats(-9, 1), st.floats(0.01, 0.99))
def test_every_printed_interval_holds_the_true_one(size, width, place):
    low = 10**size
    high = low * (1 + 10**width)
    value = low + place * (high - low)
    assert holds(wording.ratio(value, (low, high))[1], low, high)
    if high <= 10**6:  # Scores, and wins in a million.
        assert holds(wording.difference(-value, (-high, -low))[1], -high, -low)
        assert holds(rounding.mean(value, (low, high))[1], low, high)
    if high < 1:
        assert holds(rounding.odds(value, (low, high))[1], 1 / high, 1 / low)


@pytest.mark.parametrize("wins", [3, 17, 140, 1234])
def test_the_intervals_of_a_lifetime_hold_the_true_ones(tmp_path, wins):
    store, games = released_store(tmp_path), 200_000
    found = {"wins": wins, "win_rate": wins / games, "win_interval": win_interval(wins, games)}
    run = add_copy(store, RUN, "r000000000001", found | {"histogram": {1: wins, 2: games - wins}})
    words = "odds", run, "--years", "1", f"store={store.location}"
    (line,), printed = oial(*words, "--json").lines, " ".join(oial(*words).out.split())
    *_, expected, wait = re.findall(r"\(95% interval: (.*?)\)", printed)
    assert holds(expected, *line["expected_wins_interval"])
    in_a_year = 52 if wait.endswith("weeks") else 1
    assert holds(wait, *(years * in_a_year for years in line["wait_years_interval"]))
