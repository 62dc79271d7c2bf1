"""A store that the first release wrote. Every later one must open it, so it is never to be made again."""

import shutil
from pathlib import Path

import pytest

from tests.support.command import oial
from tests.support.past import QUICK


@pytest.fixture(autouse=True)
def old_store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).with_name("format_1"), "oial-results")


def test_its_runs_are_shown_and_pass_a_full_audit():
    runs = oial("runs", "--json").lines
    assert [(run["kind"], run.get("wins")) for run in runs] == [("run", 109), ("compare", None), ("exact", 348)]
    assert [oial("show", run["run_id"]).status for run in runs] == [0, 0, 0]
    audits = oial("audit", "--all", "--full", "--json").lines
    assert [(audit["verdict"], audit["replayed_share"]) for audit in audits] == [("pass", 1)] * 3


def test_its_games_are_reused():
    (run,) = oial("run", "rules.deck.ranks=4", "games=1100", "seed=7", "--json", *QUICK).lines
    assert (run["games_reused"], run["wins"]) == (1100, 109)
