"""Numbers and tables for a paper."""

import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from oial_dist.present import rounding
from oial_dist.present.finding import Summary
from oial_dist.present.finding_tables import ranked_table
from oial_dist.present.tables import Table
from oial_dist.present.typesetting import to_latex, to_markdown
from oial_dist.stats.intervals import win_interval
from tests.support.command import oial
from tests.support.shared import ROOT

AWKWARD = [
    r"\input{secret}",
    "[1,3] $x$ & 5% #1",
    "*a* `c` ~~d~~ x^2",
    "<b>|</b> {} --json",
    "[link](a.b) &amp;",
    r'\\ "q" !` \|',
    "# Zoë",
]


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [
        (575, 10**6, ("1 in 1,740", "1,600 to 1,900")),
        (5_746_228, 10**10, ("1 in 1,740.3", "1,738.8 to 1,741.7")),
        (1, 10**4, ("1 in 10,000", "1,700 to 395,000")),
        (578_550_000_000, 10**15, ("1 in 1,728.459", "1,728.454 to 1,728.464")),
        (632_120, 10**6, ("1 in 1.582", "1.579 to 1.585")),
        (1, 2, ("1 in 2.0", "1.0 to 79.5")),
        (1, 1, ("no loss", "a loss is rarer than 1 in 1.0")),
        (400, 123 * 10**9 + 4321, ("1 in 310,000,000", "270,000,000 to 350,000,000")),
        (1004, 10**4, ("1 in 10.0", "9.3 to 10.6")),
        (0, 10**6, ("no win", "rarer than 1 in 270,000")),
        (1000, 1000, ("no loss", "a loss is rarer than 1 in 270")),
    ],
)
def test_odds_have_the_digits_that_their_interval_earns(wins, games, expected):
    assert rounding.odds(wins / games, win_interval(wins, games)) == expected


def test_exact_values_means_and_tiny_chances():
    assert rounding.odds(1 / 40320, (1 / 40320,) * 2) == ("1 in 40,320", "")
    assert rounding.mean(0.1042, (-0.0221, 0.2297)) == ("0.10", "−0.03 to 0.23")
    assert rounding.mean(23.456, (23.4, 60)) == ("23.46", "23.40 to 60.00")
    assert rounding.mean(-197.03, (-256.8, -137.6)) == ("−200", "−260 to −130")
    assert rounding.share(1 - 1e-9, (1 - 1e-9,) * 2) == ("over 99.999%", "")
    assert rounding.chance(0.63211, (0.6301, 0.6342)) == ("63.2%", "63.0 to 63.5%")
    assert rounding.chance(1.24e-68, (1.2e-68, 1.3e-68)) == ("1 in 8.1 × 10⁶⁷", "7.6 × 10⁶⁷ to 8.4 × 10⁶⁷")


def counted(name, wins, games=10**4, **others):
    interval = win_interval(wins, games)
    odds = {"games": games, "wins": wins, "win_rate": wins / games, "win_interval": interval}
    return Summary(run_id="", name=name, seed=0, target=1, **odds, **others)


def test_a_table_is_ranked_and_says_which_rows_cannot_be_told_apart():
    rows = [counted("never", 0, impossible="no"), counted("unseen", 0), counted("best", 5000)]
    table = ranked_table("", [*rows, counted("low", 1000), counted("high", 1200), counted("between", 1100)])
    assert [row[:3] for row in table.rows] == [
        ["1", "", "best"],
        ["2", "a", "high"],
        ["3", "a,b", "between"],
        ["4", "b", "low"],
        ["5", "c", "unseen"],
        ["5", "c", "never"],
    ]
    distinct = ranked_table("", rows[1:])
    assert "group" not in distinct.headings and "any two rows differ" in distinct.note


def awkward_table():
    return Table(AWKWARD[1], ["name", AWKWARD[3]], [[name, "−1"] for name in AWKWARD], [0], {"": AWKWARD[-1]})


def test_text_stays_text_in_markdown():
    table = awkward_table()
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(to_markdown([table]))
    caption, *cells = ([child for child in one.children if child.content] for one in tokens if one.type == "inline")
    texts = [table.caption, *table.headings, *(cell for row in table.rows for cell in row), table.note]
    assert [[(one.type, one.content) for one in cell] for cell in (caption, *cells)] == [[("text", t)] for t in texts]
    assert not any(one.type.startswith("heading") for one in tokens)
    assert not re.search(r"(?<!\\)\$", to_markdown([table]))


@pytest.mark.extended
@pytest.mark.parametrize("packages", ["", r"\usepackage{graphicx}"])
def test_the_latex_of_every_kind_of_run_compiles_and_text_stays_text(packages, tmp_path):
    store = shutil.copytree(ROOT / "tests/release/store", tmp_path / "store")
    for name, words in (("runs", []), ("scores", ["--histogram"])):
        assert oial("export", *words, "--output", tmp_path / f"{name}.tex", f"store={store}").status == 0
    letters = [["".join(map(chr, range(first, first + 4)))] for first in [*range(0, 0x250, 4), 0x430, 0x2660, 0x5B57]]
    many = ranked_table("Many", [counted(f"row{number}x", number, 10**16) for number in range(1, 900)])
    (tmp_path / "ours.tex").write_text(to_latex([awkward_table(), Table("Letters", ["x"], letters, [0]), many]))
    body = r"\begin{document}\input{runs}\clearpage\input{scores}\clearpage\input{ours}\end{document}"
    (tmp_path / "paper.tex").write_text(rf"\documentclass{{article}}{packages}{body}")

    done = subprocess.run(["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, capture_output=True, input=b"")
    assert done.returncode == 0, done.stdout[-2000:]
    assert b"too large" not in done.stdout
    printed = subprocess.check_output(["pdftotext", "-layout", "paper.pdf", "-"], cwd=tmp_path, text=True)
    assert "1 in 10.92" in printed and len(re.findall(r"row\d+x", printed)) == 899
    assert all(name.replace(" ", "") in printed.replace(" ", "") for name in AWKWARD[:-1])
