"""Functions' games that were stored before each was held against the function itself."""

import shutil
from pathlib import Path

import pytest

from oial_dist.games.function import code, definition
from tests.support.command import oial

GAMES = Path(__file__).parents[1] / "functions" / "games"
HERE = "store=store", "cluster=inline"


@pytest.fixture
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(code, "_TRUSTED", {})
    monkeypatch.setattr(definition, "_KNOWN", {})
    shutil.copytree(Path(__file__).with_name("functions"), "store")
    return {line["name"]: line["run_id"] for line in oial("runs", "store=store", "--json").lines}


def replays(runs, *flags):
    audits = {line["run_id"]: line for line in oial("audit", "--all", *flags, *HERE, "--json").lines}
    assert {audit["checks"]["files"] for audit in audits.values()} == {"pass"}
    return {name: audits[run_id]["checks"]["replay"] for name, run_id in runs.items()}


def test_they_open_and_are_not_reused(runs):
    assert oial("show", runs["two_ranks"], "store=store", "--json").lines[0]["wins"] == 0
    shutil.copy(GAMES / "two_ranks.py", ".")
    for rules in ("two_ranks.py", f"store/runs/{runs['two_ranks']}/config.yaml"):
        (again,) = oial("run", f"rules={rules}", "games=2048", "seed=0", *HERE, "--json").lines
        assert (again["games_reused"], again["wins"]) == (0, 4)


def test_their_odds_come_from_their_histograms(runs):
    (shown,) = oial("show", runs["clock"], "store=store", "--json").lines
    for words, target in (([], shown["target"]), (["target=5"], 5)):
        (odds,) = oial("odds", runs["clock"], *words, "store=store", "--json").lines
        wins = sum(games for score, games in shown["histogram"].items() if int(score) <= target)
        assert (odds["label"], odds["win_rate"]) == ("clock", wins / shown["games"])


@pytest.mark.extended
def test_only_the_function_itself_can_pass_them(runs):
    unsure = dict.fromkeys(runs, "inconclusive")
    assert replays(runs) == unsure | {"clock": "pass"}
    assert replays(runs, "--run-code") == unsure | {"clock": "pass", "two_ranks": "fail"}
    for name in ("late_method", "none_eq"):
        shutil.copy(GAMES / f"{name}.py", ".")
    assert replays(runs, "--run-code") == {
        "clock": "pass",
        "none_eq": "pass",
        "two_ranks": "fail",
        "neighbours": "fail",
    }


@pytest.mark.extended
def test_a_file_that_was_edited_since_fails_no_sound_run(runs):
    Path("none_eq.py").write_text((GAMES / "none_eq.py").read_text().replace("n += 1", "n += 2"))
    assert replays(runs, "--run-code")["none_eq"] == "inconclusive"
