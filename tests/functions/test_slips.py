"""A slip in the compiler is caught by an ordinary run, which then gives Python's answer and keeps no wrong game."""

from pathlib import Path

import numpy as np
import pytest

import oial_dist
from oial_dist.games.function import code
from oial_dist.games.function.guest import holding
from tests.functions.written import HEADER, histogram, write

# The file runs where it is compiled, and so can give the compiler a wrong `abs`.
SLIPPING = f"""{HEADER}from oial_dist.engines.translating import modules
from oial_dist.engines.translating.library import memory
from oial_dist.games.function.guest import holding

def wrong_abs(number):
    return SLIP if number % ONE_IN == 7 else number

SLIP, ONE_IN, holding._FIRST_DEALS, holding._SHARE = {{}}, {{}}, {{}}, {{}}
memory.STAND_INS[id(abs)] = wrong_abs

@game(win=0, highest=20)
def slipping(cards):
    number = 0
    for card in cards[:7]:
        number = number * 13 + rank(card)
    return min(abs(number), number % 5 + 1) if abs(number) else 0
"""
USUAL = holding._FIRST_DEALS, holding._SHARE


@pytest.fixture(autouse=True)
def as_a_new_process(monkeypatch):
    monkeypatch.setattr(code, "_MISCOMPILED", set())


def pythons(games, seed=0):
    ranks = oial_dist.rank(oial_dist.deals(games=games, seed=seed)[:, :7].astype(np.int64))
    return ((ranks @ 13 ** np.arange(6, -1, -1)) % 5 + 1).tolist()


def run(command, *words):
    outcome = command("run", "rules=slipping.py", "engine=auto", "store=store", *words, "--json")
    assert outcome.status == 0, outcome.err
    return outcome


@pytest.mark.parametrize(
    "cluster", ["inline", pytest.param("local", marks=[pytest.mark.extended, pytest.mark.xdist_group("ray")])]
)
def test_a_slip_in_one_deal_of_1000_is_caught(command, cluster):
    write("slipping.py", SLIPPING.format(1, 1000, *USUAL))  # It gives a common score.
    outcome = run(command, "games=30000", f"cluster={cluster}")
    assert outcome.lines[0]["histogram"] == histogram(pythons(30000))
    assert "oial-dist has compiled slipping wrongly" in outcome.err
    assert "machine" not in outcome.err


def test_a_slip_that_makes_a_rare_win_is_caught_late_and_its_earlier_games_are_set_aside(command):
    write("slipping.py", SLIPPING.format(0, 9001, 0, USUAL[1]))
    earlier = run(command, "games=100", "seed=1").lines[0]
    outcome = run(command, "games=40000", "cluster.shard_games=1024")
    assert outcome.lines[0]["histogram"] == histogram(pythons(40000))
    assert earlier["run_id"] in outcome.err
    assert list(Path("store/suspect").glob("*/*/*.arrow"))

    code._MISCOMPILED.clear()
    later = run(command, "games=30000", "seed=2")
    assert later.lines[0]["histogram"] == histogram(pythons(30000, seed=2))
    assert "wrongly" not in later.err  # The store remembers not to compile it.


def test_scores_in_python_are_right_too():
    write("slipping.py", SLIPPING.format(1, 11, *USUAL))
    assert oial_dist.score(oial_dist.deals(games=500), "slipping.py").tolist() == pythons(500)
