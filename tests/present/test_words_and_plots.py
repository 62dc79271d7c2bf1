"""Numbers in words, users' text kept as text, and the progress display."""

import csv
import io

import pytest
from markdown_it import MarkdownIt

from oial_dist.base.record import OddsSoFar, Snapshot
from oial_dist.base.safe_text import markdown, markdown_code
from oial_dist.games.accordion import Accordion
from oial_dist.present import files, progress, rounding, terminal, text
from oial_dist.present.finding_tables import score_table
from tests.support.findings import counted


def test_numbers_in_words():
    assert [text.compact(count) for count in (950, 999_999, 12_345, 1.5e9)] == ["950", "1.00M", "12.3k", "1.50B"]
    assert [text.round_count(count) for count in (2.5, 2000, 1e7, 1e60)] == ["2.5", "2,000", "10 million", "10⁶⁰"]
    assert [text.duration(seconds) for seconds in (0.2, 150, 10**6)] == ["1 s", "2 min", "12 days"]
    assert text.one_in(1 / 8.0658e67) == "1 in 8.07 × 10⁶⁷"
    mean = rounding.mean(12.63851, (12.63781, 12.63921))
    assert (mean.value, mean.interval) == ("12.6385", "12.6378 to 12.6393")
    assert rounding.mean(16, (1.4, 51.1)) == ("16", "1 to 52")
    exact = [rounding.mean(value, (value, value)).value for value in (3.25, 3.2500001, 1 / 3, 1234.5, 7)]
    assert exact == ["3.25", "3.25000", "0.333333", "1,234.5", "7"]


@pytest.mark.parametrize("name", ["<img src=x>", "[a](b) *c* _d_ `e`", "# a | b &amp; \\", "1. far_first"])
def test_a_name_stays_text_in_markdown(name):
    _, inline, _ = MarkdownIt().parse(markdown(name))
    assert [(token.type, token.content) for token in inline.children] == [("text", name)]
    (fence,) = MarkdownIt().parse(markdown_code(f"```\n{name}"))
    assert fence.content == f"```\n{name}\n"


def test_a_name_stays_text_in_a_spreadsheet_and_a_terminal(capsys):
    table = files.to_csv({"name": ["=1+1", "a,b"], "value": [-1, 2]})
    assert list(csv.reader(io.StringIO(table.decode()))) == [["name", "value"], ["'=1+1", "-1"], ["a,b", "2"]]
    terminal.show_facts([("name", "[bold]:smile:\x1b[2J")])
    assert capsys.readouterr().out == "name      [bold]:smile:\\x1b[2J\n"


def test_a_histogram_in_an_ascii_terminal(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr("sys.stdout", stream)
    terminal.show_rounded(score_table(counted(Accordion(), {1: 1, 3: 4}, 1)).without("95% interval"))
    stream.seek(0)
    rows = [row.split() for row in stream]
    assert rows[1:] == [["1", "1", "20%", "#" * 11], ["2", "0", "none"], ["3", "4", "80%", "#" * 44], []]


def test_progress_off_a_terminal_is_a_few_plain_lines(monkeypatch, capsys):
    display = progress.ProgressDisplay()
    for second in range(1, 3601):
        monkeypatch.setattr(progress.time, "monotonic", lambda now=second: now)
        odds = OddsSoFar("classic", second * 10**7, second * 5780, 5.78e-4)
        display.update(Snapshot(odds.games, 4 * 10**10, 1e7, odds.wins, 4000 - second, 2, (odds,)))
    monkeypatch.undo()
    lines = capsys.readouterr().err.splitlines()
    assert lines[0] == "  0%  30.0M of 40.0B games, 10.0M/s, 17,340 wins, 67 min left, 2 workers, so far 1 in 1,730"
    assert 60 < len(lines) < 90
