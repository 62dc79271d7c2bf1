"""`oial run --by`."""

import csv
import shlex
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from oial_dist.stats.intervals import win_interval
from oial_dist.stats.tails import binomial_test
from tests.support.deciding import NEAR

WORDS = "rules.deck.ranks=4", "rules.deck.suits=2", "games=300", "seed=63"


@pytest.fixture(scope="module")
def given(line):
    return line("run", "--by", "far_first dealt=5", *WORDS)


def test_each_row_has_the_games_as_they_go_one_by_one(given):
    deals, other = [NEAR.deal(63, index) for index in range(300)], replace(NEAR, prefer="far")
    games = Counter(other.score(cards[:5]) for cards in deals)
    wins = Counter(other.score(cards[:5]) for cards in deals if NEAR.score(cards) == 1)
    assert [(row["score"], row["games"], row["wins"]) for row in given["by"]] == [
        (score, games[score], wins[score]) for score in sorted(games)
    ]
    assert given["by"][0]["win_interval"] == list(win_interval(wins[1], games[1]))


def test_it_is_audited_and_its_command_plays_it_again(given, command, line, shared_store):
    assert command("audit", given["run_id"]).status == 0
    assert (shared_store / "runs" / given["run_id"] / "by.csv").exists()
    again = line(*shlex.split(line("show", given["run_id"])["command"])[1:])
    assert again["by"] == given["by"]


def test_fields_alone_change_the_rules_of_each_point(command):
    points = command("run", "-m", "--by", "dealt=8", "rules.prefer=near,far", *WORDS, "--json").lines
    for point in points:  # With every card dealt, the condition is the game itself.
        assert {str(row["score"]): row["games"] for row in point["by"]} == point["histogram"]
    assert points[0]["histogram"] != points[1]["histogram"]


@pytest.mark.extended
def test_the_odds_with_ten_cards_left_fit_the_reference(line):
    with (Path(__file__).parents[2] / "reference" / "measures.csv").open() as file:
        reference = {(row["measure"], int(row["value"])): int(row["games"]) for row in csv.DictReader(file)}
    rows = line("run", "--by", "classic dealt=42", "games=1e7", "engine=auto")["by"]
    for row in rows:
        for ours, measure in ((row["games"], "piles_after_42"), (row["wins"], "wins_by_piles_after_42")):
            assert binomial_test(ours, ours + reference.get((measure, row["score"]), 0), 0.5) > 0.001 / len(rows)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--by", "classic deck.ranks=8"], "cannot have another deck"),
        (["--by", "clasic"], "--by: "),
        (["--by", "dealt=42", "until.wins=5"], "Leave out the stop rule"),
        (["--by", "dealt=42", "rules.score=moves"], "needs a win"),
    ],
)
def test_bad_input(words, message, refusal):
    assert message in refusal("run", *words)
