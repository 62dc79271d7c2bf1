"""Rare odds that were estimated by a method that is no longer played."""

import json
import shutil
from pathlib import Path

import pytest

from oial_dist.store.formats import seal
from tests.support.command import oial

HERE = "store=store", "cluster=inline"
LADDER, WIN = "r3805792900c4", "r63d6f9799c26"


@pytest.fixture(autouse=True)
def _store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).with_name("estimates"), "store")


def checks(run_id):
    return oial("audit", run_id, *HERE, "--json").lines[0]["checks"]


def test_they_open_and_give_their_odds():
    assert "5.57%" in oial("show", LADDER, "store=store").out
    (odds,) = oial("odds", "rules=no_cascade", "rules.deck.ranks=3", "store=store", "--json").lines
    assert (round(1 / odds["win_rate"]), odds["source"]["run_id"]) == (5768, WIN)


@pytest.mark.parametrize("run_id", [LADDER, WIN])
def test_all_but_the_replay_is_audited(run_id):
    found = checks(run_id)
    assert [found[check] for check in ("files", "cover", "numbers", "replay")] == [*["pass"] * 3, "inconclusive"]
    assert "method 1" in oial("audit", run_id, *HERE).out


def test_a_changed_number_fails():
    path = Path("store/runs", WIN, "run.json")
    record = json.loads(path.read_text())["content"]
    record["result"]["win_rate"] *= 1.01
    path.write_bytes(seal(record))
    assert checks(WIN)["numbers"] == "fail"


def test_their_command_plays_afresh_and_leaves_them_whole():
    (again,) = oial("rare", "rules=no_cascade", "rules.deck.ranks=3", "until.precision=2%", *HERE, "--json").lines
    assert (again["games_reused"], again["reliable"], checks(WIN)["numbers"]) == (0, True, "pass")
