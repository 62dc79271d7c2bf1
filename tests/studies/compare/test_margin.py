"""A comparison that plays until it is decided."""

import re
from dataclasses import replace

import numpy as np
import pytest

from tests.support.deciding import FAR, NEAR, comparison, decide, drawn, won

DECK = "rules.deck.ranks=4", "rules.deck.suits=2", "engine=scalar"
WORDS = "classic", "far_first", "adjacent_only", *DECK, "until.margin=5%", "seed=62"


def verdicts(law, variants=(NEAR, FAR), **asked):
    result = decide(comparison(variants=variants, **asked), drawn(law, variants, np.random.default_rng(0)))
    return result, result.comparisons[0]


@pytest.mark.parametrize(("second", "verdict"), [(0.2, "worse"), (0.3, "equivalent"), (0.4, "better")])
def test_each_verdict_agrees_with_its_interval(second, verdict):
    result, pair = verdicts(won(0.3, second, 0.1))
    low, high = pair.win_ratio_interval
    assert (pair.win_verdict, result.decided) == (verdict, True)
    assert low < second / 0.3 < high
    assert {"worse": high < 1, "better": low > 1, "equivalent": 1 / 1.02 < low < high < 1.02}[verdict]
    assert (pair.p_corrected < 0.05) == (verdict != "equivalent")


def test_means_decide_if_they_are_asked_to_and_fewer_piles_are_better():
    result, pair = verdicts({(4, 3): 0.6, (3, 4): 0.4}, on="mean")
    assert (result.decided, pair.mean_verdict, pair.win_verdict) == (True, "better", "undecided")
    assert pair.mean_difference_interval[0] < -0.2 < pair.mean_difference_interval[1] < 0


def test_undecided_games_can_hide_a_difference_for_good():
    searching = replace(NEAR, player=type(NEAR).fields()["player"].parse("hindsight"))
    result, pair = verdicts({(1, 1): 0.2, (1, 255): 0.1, (2, 255): 0.1, (2, 2): 0.6}, (NEAR, searching), cap=10**9)
    assert (result.games, result.decided, pair.win_verdict) == (10**9, False, "undecided")
    assert pair.win_ratio_interval == pytest.approx((2 / 3, 4 / 3), rel=1e-3)


def test_equal_rules_are_equivalent_at_the_first_look():
    result, pair = verdicts({(2, 2): 1.0}, (NEAR, NEAR))
    assert (result.games, pair.win_verdict) == (16, "equivalent")


def test_a_capped_comparison_goes_on_to_the_answer_of_an_unbroken_one(line, command, tmp_path):
    capped, whole = line("compare", *WORDS, "games=100"), line("compare", *WORDS)
    assert (capped["games"], capped["decided"], whole["decided"]) == (100, False, True)
    assert whole["comparisons"][1]["games"] < whole["comparisons"][0]["games"] == whole["games"]
    assert [side["games"] for side in whole["variants"][1:]] == [pair["games"] for pair in whole["comparisons"]]
    assert command("audit", whole["run_id"], capped["run_id"]).status == 0
    fixed = line("compare", *WORDS[:2], *DECK, "seed=62", f"games={whole['games']}")["comparisons"][0]
    assert fixed["wins"] == whole["comparisons"][0]["wins"]
    assert fixed["p_value"] < whole["comparisons"][0]["p_value"]


def test_a_dry_run_says_what_a_count_can_show(line):
    """Four times the games show half the difference, and stopping at will has a price."""
    words = "compare", *WORDS[:2], *DECK, "--dry-run"
    few, many = (line(*words, f"games={games}")["least_difference"] for games in (10_000, 40_000))
    assert few / many == pytest.approx(2, rel=0.05)
    assert 1.4 < line(*words, "games=40000", "until.margin=1%")["least_difference"] / many < 1.8


def test_what_different_decks_can_show_follows_from_their_two_variances(line):
    words = "classic deck.ranks=4", "classic deck.ranks=3", "rules.deck.suits=2", "games=10000", "engine=scalar"
    rates = [line("exact", "rules.deck.suits=2", f"rules.deck.ranks={ranks}")["win_rate"] for ranks in (4, 3)]
    expected = 2.8 * (sum(rate * (1 - rate) for rate in rates) / 10_000) ** 0.5 / np.mean(rates)
    assert line("compare", *words, "--dry-run")["least_difference"] == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["compare", "classic", "far_first", "--on", "mean"], "give until.margin too"),
        (["compare", "classic", "all_pairs", "--on", "mean", "until.margin=1%"], "mean scores cannot decide"),
        (["run", "until.margin=2%"], "no effect on `oial run`"),
    ],
)
def test_bad_input(words, message, refusal):
    assert message in refusal(*words)


@pytest.mark.parametrize("more", [["games=200"], ["until.margin=10%"]])
def test_measures_without_a_win_are_compared_by_their_means_alone(more, command, line):
    words = "compare", "classic", "adjacent_only", *DECK, "rules.score=moves", *more
    (pair,) = line(*words)["comparisons"]
    assert pair["mean_difference_interval"][1] < 0
    assert [pair[name] for name in ("win_verdict", "win_ratio_interval", "p_value", "wins")] == [None] * 4
    assert not re.search(r"\b(wins?|won|odds)\b", command(*words).out)
