"""Records of a game or a kind that this program lacks are told as such, stop nothing, and pass no audit."""

import shutil
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from oial_dist import config, list_runs
from oial_dist.history import syncing
from oial_dist.history.selection import History
from tests.support.command import exported, oial
from tests.support.extensions import extended_by
from tests.support.mlflow_client import client_of, runs_of
from tests.support.past import QUICK

SMALL = "rules.deck.ranks=4"
REASONS = {"game": "unknown game or field: rules.game=rises", "kind": "unknown kind stakes"}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A store that a program with a game and a study of its own wrote to, and the ids of its runs."""
    folder = tmp_path_factory.mktemp("unknown") / "store"
    commands = {"game": ["run", "rules.game=rises"], "kind": ["stakes"], "known": ["run"]}
    with extended_by("toy_game", "stakes"), patch("oial_dist.present.figures.png", return_value=b""):
        done = {
            name: oial(*words, "--json", SMALL, "games=100", *QUICK, f"store={folder}")
            for name, words in commands.items()
        }
    return folder, {name: outcome.lines[0]["run_id"] for name, outcome in done.items()}


@pytest.fixture
def ids(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(made[0], "oial-results")
    return made[1]


def lines(*words):
    outcome = oial(*words, "--json")
    assert outcome.status == 0, outcome.err
    return outcome.lines


@pytest.mark.parametrize("unknown", REASONS)
def test_it_is_listed_shown_and_exported_as_such(ids, unknown):
    run_id, reason = ids[unknown], REASONS[unknown]
    (listed,) = [row for row in oial("runs").out.splitlines() if row.startswith(run_id)]
    shown = oial("show", run_id)
    assert reason in listed and shown.status == 0 and reason in " ".join(shown.out.split())
    rows = {row["run_id"]: row for row in exported()}
    assert list(rows) == list(ids.values()) and reason in rows[run_id]["summary"]
    assert lines("show", run_id)[0]["games"] == lines("export", run_id)[0]["games"] == 100


def test_listings_and_filters_go_on(ids):
    assert [line["run_id"] for line in lines("runs")] == [run.run_id for run in list_runs()] == list(ids.values())
    assert [line["run_id"] for line in lines("runs", SMALL)] == [ids["known"]]
    assert [line["run_id"] for line in lines("runs", "--kind", "run", "games=100")] == [ids["game"], ids["known"]]
    assert {row["run_id"] for row in exported("--histogram")} == {ids["known"]}
    assert oial("export", "--output", "runs.parquet").status == 0


def test_best_and_odds_take_what_they_can_read(ids):
    best = oial("best", "--json")
    assert (best.status, [board["games"] for board in best.lines], best.err.count("is left out")) == (0, [100], 2)
    assert lines("odds", SMALL)[0]["source"]["run_id"] == ids["known"]
    for unknown, reason in REASONS.items():
        refused = oial("odds", ids[unknown])
        assert (refused.status, refused.err.count("\n")) == (2, 1) and reason in refused.err


def test_the_ui_catches_up_with_the_others(ids, monkeypatch, capsys):
    monkeypatch.setattr(syncing, "serve", lambda *_: nullcontext(SimpleNamespace(url="http://127.0.0.1:1")))
    with syncing.open_ui(History(config.load(["tracking.uri=sqlite:///own/mlflow.db"])), None):
        assert set(runs_of(client_of("own"))) == {ids["known"]}
    notes = " ".join(capsys.readouterr().err.split())
    assert all(ids[unknown] in notes and reason in notes for unknown, reason in REASONS.items())


def test_it_never_passes_an_audit(ids):
    outcome = oial("audit", "--all", "--full", "--json")
    found = {name: line for name, line in zip(ids, outcome.lines, strict=True) if line["run_id"] == ids[name]}
    assert (outcome.status, found["known"]["verdict"]) == (3, "pass")
    for unknown, reason in REASONS.items():
        assert found[unknown]["verdict"] == found[unknown]["checks"]["numbers"] == "inconclusive"
        assert reason in found[unknown]["unchecked"][0]
