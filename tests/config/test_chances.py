"""Chances as people write them."""

from fractions import Fraction

import pytest

from oial_dist.base.chances import parse_chance
from oial_dist.base.errors import InputError


def near(expected):
    return pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("spellings", "value", "low", "high"),
    [
        (
            ["0.71%", " 0,71\u00a0% ", ".71 per cent", "0.0071", 0.0071, "7.1e-3", "7.1 × 10⁻³"],
            0.0071,
            0.00705,
            0.00715,
        ),
        (["40%", "about 40 percent", "0.40"], 0.4, 0.395, 0.405),
        (["0.632…", "63.2...%"], 0.632, 0.6315, 0.633),
        (["0.00%"], 0, 0, 0.00005),
        (["1 in 365", "1/365", "1 / 365", "One in 365.", "1-in-365", "1 out of 365"], 1 / 365, 1 / 365.5, 1 / 364.5),
        (["1 in 1,740", "1 time in 1740", "1 in 1 740", "1 in 1'740 games"], 1 / 1740, 1 / 1745, 1 / 1735),
        (["1 in 1740.0", "1 in 1,740.0"], 1 / 1740, 1 / 1740.05, 1 / 1739.95),
        (["1 in 88 billion", "1 in 88B", "1 in 8.8e10", "1 in 88.000.000.000"], 1 / 88e9, 1 / 88.5e9, 1 / 87.5e9),
        (["1 in 2.0 million", "1 in 2,0 million", "1 in 2.0 x 10^6"], 1 / 2e6, 1 / 2.05e6, 1 / 1.95e6),
        (["one in a million", "1 in 10^6", "1 in 10⁶", "1 in 1,000,000"], 1e-6, 1 / 1.5e6, 1 / 0.95e6),
        (["1/10"], 0.1, 1 / 10.5, 1 / 9.5),
        (["exactly 1 in 10", "Exactly 10%"], 0.1, 0.1, 0.1),
        (["7 in 1,000"], 0.007, 0.0065, 0.0075),
        (["311/840", Fraction(311, 840)], 311 / 840, 311 / 840, 311 / 840),
    ],
)
def test_a_figure_stands_for_all_that_rounds_to_it(spellings, value, low, high):
    for spelling in spellings:
        assert parse_chance("--odds", spelling)[:4] == (near(value), near((low, high)), None, None), spelling


@pytest.mark.parametrize(
    "spelling",
    [
        "47.021 ± 0.032%",
        "47.021% ± 0.032%",
        "47.021%+/-0.032",
        "47,021 +- 0,032 %",
        "(47.021 ± 0.032)%",
        r"47.021 \pm 0.032\%",
        "0.47021 ± 3.2e-4",
    ],
)
def test_a_stated_error_is_rounded_too(spelling):
    assert parse_chance("--odds", spelling)[:4] == (near(0.47021), near((0.470205, 0.470215)), near(0.000325), None)


def test_the_error_of_odds_is_in_games_and_shows_which_zeros_count():
    found = parse_chance("--odds", "1 in 1,700 ± 2")
    assert found.error == near(2.5 / 1700**2)
    assert found.rounding == near((1 / 1700.5, 1 / 1699.5))


@pytest.mark.parametrize(
    ("spelling", "wins", "games"),
    [("848 of 616,173", 848, 616_173), ("848 wins in 616173 games", 848, 616_173), ("0 in 700 million", 0, 7 * 10**8)],
)
def test_a_count_gives_its_games(spelling, wins, games):
    assert parse_chance("--odds", spelling)[:4] == (wins / games, (wins / games,) * 2, None, games)


@pytest.mark.parametrize(
    ("spellings", "cause"),
    [
        (["1:142", "141 to 1"], "to some people"),
        (["1 in 1.740"], "thousands or decimals"),
        (["142", "47.021 ± 0.032", "101%", "1 in 0.5", "3/2"], "at most 1"),
        (["1", "0"], "a whole number may be"),
        (["1 in 0"], "0 games"),
        (["0.47 ± 3.2", "0 ± 1%"], "far larger"),
        (["1 in 142 ± 2%", "1 in 88 ± 4 billion"], "unit of the odds"),
        (["3 in 10 ± 1"], "which number"),
        (["2.5 of 10"], "whole numbers"),
        (
            ["", "nan", "-1%", "47.021(32)%", "1 in", "1% ±", "1 in 9 ±", "1% ± 1 ± 1", "1e-999", "1 2%"],
            "write a chance",
        ),
    ],
)
def test_a_figure_in_doubt_is_refused_with_the_cause(spellings, cause):
    for spelling in spellings:
        with pytest.raises(InputError, match=f"^--odds .*{cause}"):
            parse_chance("--odds", spelling)


def test_one_win_in_so_many_games_may_be_odds_or_a_count():
    with pytest.raises(InputError, match="odds or a count"):
        parse_chance("--odds", "1 win in 500 games")
