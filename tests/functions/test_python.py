"""Functions that are given from a script or a notebook."""

import itertools
import linecache
import runpy

import pytest

import oial_dist
from oial_dist.base.errors import InputError
from tests.functions.written import ACCORDION, HEADER, RISES, histogram, rises_by_game, write

CELL_NUMBERS = itertools.count(1)


@pytest.fixture
def options(shared_store):
    return {"store": shared_store, "cluster": "inline", "engine": "reference", "games": 20, "progress": False}


@pytest.fixture
def cell(monkeypatch):
    """Runs text as IPython does, and gives the notebook's names."""
    names = {"__name__": "__main__"}

    def run(text):
        file = f"<ipython-input-{next(CELL_NUMBERS)}-0123456789ab>"
        monkeypatch.setitem(linecache.cache, file, (len(text), None, text.splitlines(keepends=True), file))
        exec(compile(text, file, "exec"), names)
        return names

    return run


def counts(run):
    return {str(score): games for score, games in run.histogram.items()}


def test_a_script_runs_sweeps_and_compares(options):
    rises = runpy.run_path(write("script.py", RISES), run_name="__main__")["rises"]
    run = oial_dist.run(rises, overrides=["rules.step=2"], **options)
    assert counts(run) == histogram(rises_by_game(20, step=2))
    assert oial_dist.run(run.rules, **options).games_reused == 20
    assert oial_dist.play_deck("AC 2C 3C", rises, partial=True).score == 2

    swept = oial_dist.sweep({"rules.in_suit": [False, True]}, rises, **options)
    assert list(map(counts, swept.runs)) == [histogram(rises_by_game(20, in_suit=one)) for one in (False, True)]
    compared = oial_dist.compare(rises, {"game": rises, "step": 2}, "script.py", **options)
    assert list(compared.variants) == ["rises", "rises step=2", "rises (2)"]
    assert compared.variants["rises step=2"]["checksum"] == run.checksum


def test_a_notebook_follows_cells_that_are_run_again(cell, options):
    for text in RISES.split("\n\n\n"):
        names = cell(text)
    first = oial_dist.run(names["rises"], seed=31, **options)
    assert counts(first) == histogram(rises_by_game(20, 31))

    cell("LEAST = 100")
    swept = oial_dist.sweep({"rules.step": [1]}, names["rises"], seed=31, **options)
    assert counts(swept.runs[0]) == histogram(score + 100 for score in rises_by_game(20, 31))


def test_a_notebook_may_have_classes_in_other_cells(cell):
    cell(f"{HEADER}from dataclasses import dataclass\n@dataclass\nclass Rule:\n    place: int = 1\n")
    names = cell("RULE = Rule(2)\n@game()\ndef placed(cards):\n    return rank(cards[RULE.place])\n")
    assert oial_dist.play_deck("AC 2C 9C", names["placed"], partial=True).score == 9


def test_a_notebook_compares_its_function_with_a_preset(cell, options):
    compared = oial_dist.compare("classic", cell(ACCORDION)["accordion"], **options)
    assert compared.variants["accordion"]["checksum"] == compared.variants["classic"]["checksum"]


def test_a_fault_names_its_cell(cell):
    names = cell(f"{HEADER}def last(cards):\n    return cards[52]\n")
    cell("@game()\ndef beyond(cards):\n    return last(cards)\n")
    with pytest.raises(InputError, match=r"<ipython-input-\d+-0123456789ab>, line 3: IndexError"):
        oial_dist.play_deck(0, names["beyond"])


def test_a_function_must_be_a_game_and_have_a_source(options):
    with pytest.raises(InputError, match=r"counts is not a game\. Put @game"):
        oial_dist.run(counts, **options)
    exec(RISES, names := {})
    with pytest.raises(InputError, match="no source for rises"):
        oial_dist.run(names["rises"], **options)
