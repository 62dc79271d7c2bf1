"""`oial run --by`."""

import csv
import shlex
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.stats.intervals import win_interval
from oial_dist.stats.tails import binomial_test
from oial_dist.studies.run.conditional import Condition, Given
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


def test_its_saved_configuration_gives_the_command_and_does_not_play_half(given, shared_store, refusal):
    assert "--by 'far_first " in refusal("run", f"rules={shared_store / 'runs' / given['run_id'] / 'config.yaml'}")


def test_fields_from_python_change_the_runs_own_rules_too():
    far_first = config.load(["rules=far_first"])
    assert str(Condition.read({"dealt": 5}, far_first, None)) == "far_first dealt=5"


def test_deals_whose_condition_is_undecided_widen_every_row():
    row = Given.of(3, 1000, 100, 0, unplaced=Given.of(None, 50, 20, 0))
    assert row.win_interval == (win_interval(100, 1030)[0], win_interval(120, 1020)[1])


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
