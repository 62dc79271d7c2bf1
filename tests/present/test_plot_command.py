"""`oial plot` on the runs of a released store."""

import io
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from oial_dist.games.accordion import Accordion
from oial_dist.present import figures
from oial_dist.present.finding import Finding
from oial_dist.stats.intervals import win_interval
from tests.support.command import oial
from tests.support.findings import counted, figure_of

RUN, SWEEP, COMPARISON, EXACT, TABLE = "r4117", "r4e7e", "rd021", "r2971", "rbfb9"
ENGINES, BENCH = "r5ab5", "r8fb1"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return (
        f"store={shutil.copytree(Path(__file__).parents[1] / 'release/store', tmp_path_factory.mktemp('plot') / 's')}"
    )


@pytest.fixture
def drawn(store, tmp_path):
    def draw(ending, *words):
        outcome = oial("plot", *words, store, "--output", tmp_path / f"figure.{ending}")
        assert outcome.status == 0, outcome.err
        return (tmp_path / f"figure.{ending}").read_bytes()

    return draw


def words_in(svg):
    return [label.text for label in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ([RUN], "score, in piles"),
        ([EXACT], "The shares are exact."),
        ([SWEEP, "--y", "mean", "--color", "rules"], "mean score"),
        ([COMPARISON], "ratio of win rates"),
        ([COMPARISON, "--histogram"], "share of games"),
        ([TABLE], "observed"),
    ],
)
def test_each_kind_is_drawn_with_text_that_stays_text(drawn, words, label):
    shown = words_in(drawn("svg", *words, "--title", "_$1 & $2 <\\b> 日\x07"))
    assert {label, "_$1 & $2 <\\b> 日\\x07"} <= set(shown)


def test_filters_choose_what_is_drawn_as_they_do_what_is_exported(drawn):
    assert "far_first deck.ranks=3: 300 games, seed 0" in words_in(drawn("svg", SWEEP, "rules.prefer=far"))
    assert {"classic", "far_first", "ranks in the deck"} <= set(words_in(drawn("svg", SWEEP, RUN)))


def test_a_figure_of_changed_rules_has_them_in_words(drawn):
    assert "the farthest match is taken" in " ".join(words_in(drawn("svg", SWEEP, "rules.prefer=far")))


def test_without_a_title_the_figure_is_lower_and_keeps_its_key(drawn):
    with_title, without = drawn("svg", SWEEP), drawn("svg", SWEEP, "--no-title")
    assert set(words_in(with_title)) - set(words_in(without)) == {
        "sweep over rules: deck.ranks=3",
        "2 points, 600 games, seed 0",
    }
    higher, lower = (float(ElementTree.fromstring(svg).get("height")[:-2]) for svg in (with_title, without))
    assert higher - lower > 25


def test_a_png_is_fit_for_print_and_missing_letters_are_named(store, tmp_path):
    outcome = oial("plot", SWEEP, store, "-o", tmp_path / "a.PNG", "--title", "é日")
    assert "lacks 日," in outcome.err
    with Image.open(tmp_path / "a.PNG") as image:
        assert (image.width, round(image.info["dpi"][0])) == (1950, 300)


def test_fonts_are_real_and_a_second_call_gives_the_same_bytes(drawn):
    pdf = drawn("pdf", SWEEP)
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf and b"Date" not in pdf
    assert drawn("svg", SWEEP) == drawn("svg", SWEEP)
    saved = io.BytesIO()
    figures.new_figure("from Python").savefig(saved, format="pdf")
    assert b"/FontFile2" in saved.getvalue()


@pytest.mark.extended
def test_another_process_gives_the_same_pdf(drawn, store, tmp_path):
    words = [sys.executable, "-m", "oial_dist", "plot", RUN, store, "-o", tmp_path / "other.pdf"]
    subprocess.run(words, env=os.environ | {"PYTHONHASHSEED": "1"}, check=True)
    assert (tmp_path / "other.pdf").read_bytes() == drawn("pdf", RUN)


def test_bars_have_intervals_that_allow_for_undecided_games_unless_they_are_exact():
    found = counted(Accordion(), {1: 2, 3: 7}, 1, undecided=1)
    for axes, placed in zip(figure_of(found).axes, (float, math.log10), strict=True):
        ends = sorted(tuple(line[:, 1]) for lines in axes.collections for line in lines.get_segments())
        assert ends == [tuple(map(placed, win_interval(games, 10, undecided=1))) for games in (2, 7)]
    assert not figure_of(Finding.of_law(found.rules, "", found.histogram, 1)).axes[0].collections


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([RUN, "--x", "seed"], "--x seed: that does not apply to a histogram. Its choices are: histogram, title."),
        ([SWEEP, "--histogram"], "Its choices are: x, colour, panel, y, effects, title."),
        ([SWEEP, "--panel", "seed"], "Choose from rules."),
        ([SWEEP, "--title", "a", "--no-title"], "contradicts"),
        ([SWEEP, "-o", "a.jpg"], ".pdf, .svg or .png"),
        ([SWEEP, "seed=99"], "No such runs"),
        ([ENGINES, BENCH], "none of these 2 runs"),
        ([ENGINES], "nothing to draw"),
        ([BENCH], "nothing to draw"),
    ],
)
def test_what_cannot_be_drawn_is_refused(refusal, store, words, message):
    assert message in refusal("plot", store, "-o", "a.pdf", *words)
