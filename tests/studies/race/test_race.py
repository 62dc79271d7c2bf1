"""`oial race`."""

import json
from dataclasses import replace

import numpy as np
import pytest

import oial_dist
from oial_dist.cards import Deck
from oial_dist.stats.intervals import win_interval
from oial_dist.store import Store
from oial_dist.store.formats import seal, unseal
from oial_dist.studies.registry import study_of
from tests.support.deciding import FAR, NEAR, decide, drawn_apart, race

GRID = "rules.deck.ranks=4", "rules.deck.suits=2", "rules.reach=[1],[1,3],[2]", "rules.prefer=near,far"
WORDS = *GRID, "until.margin=20%", "seed=61", "engine=scalar"


@pytest.fixture(scope="module")
def raced(line):
    return line("race", *WORDS)


def test_the_winner_leads_and_the_hopeless_are_dropped_at_the_first_look(raced):
    winner, *_, last = points = raced["points"]
    assert raced["decided"]
    assert (winner["rules"]["reach"], winner["dropped_at"]) == ([1, 3], None)
    assert (last["rules"]["reach"], last["games"], last["dropped_at"], last["wins"]) == ([2], 1024, 1024, 0)
    assert raced["games"] == sum(point["games"] for point in points)


def test_equal_rules_run_once(raced):
    assert sorted(len(point["same_as"]) for point in raced["points"]) == [0, 0, 1, 1]


def test_a_point_has_the_games_of_a_run_and_a_wider_interval(raced, line):
    point = raced["points"][1]
    rules = f"rules.reach={point['swept']['rules.reach']}", f"rules.prefer={point['swept']['rules.prefer']}"
    run = line("run", *GRID[:2], *rules, "seed=61", f"games={point['games']}")
    assert (run["checksum"], run["wins"], run["games_reused"]) == (point["checksum"], point["wins"], point["games"])
    assert point["win_interval"][0] < run["win_interval"][0] < run["win_interval"][1] < point["win_interval"][1]


@pytest.mark.extended
def test_python_repeats_it_from_the_store(raced, shared_store):
    over = {"rules.reach": [[1], [1, 3], [2]], "rules.prefer": ["near", "far"]}
    options = {"seed": 61, "store": shared_store, "cluster": "inline", "progress": False}
    again = oial_dist.race(over, {"deck": {"ranks": 4, "suits": 2}}, until_margin=0.2, **options)
    assert again.points == raced["points"]
    assert again.games_reused == again.games
    assert again.to_pandas()["games"].tolist() == [point["games"] for point in again.points]


def test_a_dry_run_of_a_stored_race_has_nothing_to_play(raced, line):
    price = line("race", *WORDS, "--dry-run")
    assert (price["points"], price["games"], price["core_seconds"]) == (4, raced["games"], 0)


def test_an_audit_runs_the_race_again(line, command, shared_store):
    run_id = line("race", *WORDS, "--aim", "1/4")["run_id"]
    assert command("audit", run_id).status == 0
    file = shared_store / "runs" / run_id / "run.json"
    sound = file.read_bytes()
    record = unseal(sound, "")
    record["result"]["points"][:2] = record["result"]["points"][1::-1]
    file.write_bytes(seal(record))
    outcome = command("audit", run_id, "--json")
    file.write_bytes(sound)
    assert outcome.status == 1
    assert "points[0]" in json.dumps(outcome.lines)
    assert command("delete", run_id, "--yes").status == 0


def test_intervals_that_are_derived_later_allow_for_the_stopping_too(raced, shared_store):
    winner = study_of(Store(str(shared_store), print).load_run(raced["run_id"])).findings()[0]
    assert winner.interval_among(len(raced["points"])) == winner.win_interval
    assert winner.interval_of(winner.wins)[0] < win_interval(winner.wins, winner.games)[0]


def test_the_cap_leaves_it_undecided():
    result = decide(race([NEAR, FAR], cap=3000), drawn_apart({NEAR: 0.3, FAR: 0.3}, np.random.default_rng(0)))
    assert not result.decided
    assert [(point.games, point.dropped_at) for point in result.points] == [(3000, None)] * 2


@pytest.mark.parametrize(("aim", "winner"), [("best", 0), ("worst", 1), (0.01, 0)])
def test_a_win_that_is_not_seen_is_better_than_one_that_is_impossible(aim, winner):
    variants = [replace(NEAR, deck=Deck()), replace(NEAR, reach=(2,))]
    result = decide(race(variants, aim), drawn_apart(dict.fromkeys(variants, 0), np.random.default_rng(0)))
    assert (result.decided, result.points[0].rules.variant) == (True, variants[winner])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rules=far_first"], "two or more points"),
        (["rules.reach=[1]", "rules.prefer=near,far"], "two or more points"),
        (["rules.prefer=near,far", "seed=1,2"], "seed: all points"),
        (["rules.prefer=near,far", "--top", "2"], "from 1 to 1"),
        (["rules.prefer=near,far", "--aim", "easiest"], "best, worst, or give odds"),
        (["rules.prefer=near,far", "--aim", "1/365", "--on", "mean"], "choose from best, worst."),
        (["rules.prefer=near,far", "until.wins=5"], "until.wins"),
        (["rules.prefer=near,far", "until.margin=2"], "until.margin=2: give a share"),
        (["rules=classic,all_pairs", "--on", "mean"], "mean scores cannot decide"),
        (["rules.prefer=near,far", "games=10,1e6"], "cannot be swept"),
        (["rules.reach=[2],[2,3]"], "no point of this race can be won"),
        (["-m", "rules.prefer=near,far"], "A race needs none"),
    ],
)
def test_bad_input(words, message, refusal):
    assert message in refusal("race", *words)
