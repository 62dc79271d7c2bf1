"""Runs in other people's hands: as a store of their own, as a table for a paper, and as a paragraph of method."""

import hashlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml

import oial_dist
from oial_dist.history.citing import CITATION
from oial_dist.store import Store
from oial_dist.studies.registry import study_of
from tests.support.command import oial
from tests.support.reports import COMPARISON, EXACT, INTERRUPTED, RUN, SWEEP, add_copy, add_sweep, released_store
from tests.support.shared import ROOT

INLINE = ("cluster=inline", "engine=reference")
GAME = """from pathlib import Path

from oial_dist import game, rank

Path({ran!r}).touch()


@game(highest=13)
def first(cards, shift=0):
    return (rank(cards[0]) + shift) % 13
"""


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return released_store(tmp_path_factory.mktemp("ours"))


def told(store, *words):
    outcome = oial("export", *words, f"store={store.location}")
    assert outcome.status == 0, outcome.err
    return outcome.out


def cells(markdown):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in re.findall(r"^\| (?!-).*", markdown, re.M)]


def test_a_store_has_the_run_its_points_and_their_games_and_nothing_else(store, tmp_path):
    for record in (record for record in store.list_runs() if not record.parent_id):
        told(store, record.run_id, "--format", "store", "--output", tmp_path / record.run_id)
        copy = Store(str(tmp_path / record.run_id), pytest.fail)
        family = [one for one in store.list_runs() if record.run_id in (one.run_id, one.parent_id)]
        assert copy.list_runs() == family
        assert all(
            copy.run_folder(one.run_id).artifacts() == store.run_folder(one.run_id).artifacts() for one in family
        )
        evidence = [one for its in family if its.result for one in getattr(study_of(its), "evidence", ())]
        assert all(copy.cover(one.series, one.games) == store.cover(one.series, one.games) for one in evidence)
        assert oial("prune", "--yes", "--json", f"store={copy.location}").lines == []
        assert record.command in (copy.folder / "README.txt").read_text()


def test_a_store_is_written_whole_and_only_into_a_new_folder(store, tmp_path):
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours/notes.txt").write_text("mine")
    (tmp_path / "link").symlink_to("nowhere")
    words = ["export", RUN, "--format", "store", f"store={store.location}", "--output"]
    assert [oial(*words, tmp_path / name).status for name in ("ours", "ours/notes.txt", "link", "a/b")] == [2] * 4
    with patch("oial_dist.store.series_folder.SeriesFolder.add", side_effect=OSError(28, "No space left on device")):
        assert oial(*words, tmp_path / "new").status == 3
    assert sorted(one.name for one in tmp_path.rglob("*")) == ["link", "notes.txt", "ours"]
    assert (tmp_path / "ours/notes.txt").read_text() == "mine"


@pytest.mark.extended
@pytest.mark.parametrize(
    "words",
    [
        "run rules={mine}/games/first.py games=50",
        pytest.param("compare games/first.py 'games/first.py shift=1' games=50", marks=pytest.mark.lengthy),
        pytest.param("run -m rules=ours rules.shift=0,1 games=50 --config-dir .", marks=pytest.mark.lengthy),
        pytest.param("race rules=games/first.py rules.shift=0,1 games=1024", marks=pytest.mark.lengthy),
        pytest.param("rare rules.deck.ranks=3 engine=auto", marks=pytest.mark.lengthy),
        pytest.param("exact rules.deck.ranks=2 rules.deck.suits=2", marks=pytest.mark.lengthy),
    ],
)
def test_a_stranger_audits_the_store_and_runs_its_command(words, tmp_path, monkeypatch):
    mine, theirs, ran = tmp_path / "mine", tmp_path / "theirs", tmp_path / "ran"
    for path, content in (
        ("games/first.py", GAME.format(ran=str(ran))),
        ("rules/ours.yaml", "game: ../games/first.py"),
    ):
        (mine / path).parent.mkdir(parents=True)
        (mine / path).write_text(content)
    monkeypatch.chdir(mine)
    verb, *rest = shlex.split(words.format(mine=mine))
    assert oial(verb, *rest, *(one for one in INLINE if one.partition("=")[0] not in words)).status == 0
    (run,) = (run for run in oial_dist.list_runs() if not run.record.parent_id)
    has_code = ran.exists()
    ran.unlink(missing_ok=True)
    oial_dist.export(run, output=theirs, format="store")
    monkeypatch.chdir(theirs)
    shutil.rmtree(mine)

    def oial_there(command):
        """In a new process, which has never trusted the code."""
        return subprocess.run(
            [sys.executable, "-m", "oial_dist", *shlex.split(command)[1:], "cluster=inline"]
        ).returncode

    audit, command = re.findall("^    (oial .*)", Path("README.txt").read_text(), re.M)
    if has_code:
        assert oial_there(audit) == 3
        assert not ran.exists()
    assert oial_there(f"{audit} --run-code") == 0
    games = sorted(Path("series").rglob("*"))
    assert oial_there(command) == 0
    again = [one for one in oial_dist.list_runs(store=".") if not one.record.parent_id][-1]
    assert again.run_id != run.run_id
    assert re.findall(r"\b[0-9a-f]{16}\b", again.to_method()) == re.findall(r"\b[0-9a-f]{16}\b", run.to_method())
    assert sorted(Path("series").rglob("*")) == games


def test_a_table_takes_its_shape_from_the_user_and_always_says_where_it_is_from(store):
    points = store.load_run(SWEEP).result["points"]
    origin = f"Run {SWEEP}, checksums {points[0]['checksum']} and {points[1]['checksum']}; oial-dist 1.0.0+"
    assert origin in told(store, SWEEP, "--format", "markdown")
    shape = ["--rows", "2,1", "--columns", "odds=Chance,rules", "--caption", "50% & *more*", "--label", "tab:a_b"]
    markdown, latex = (told(store, SWEEP, "--format", form, *shape) for form in ("markdown", "latex"))
    assert cells(markdown) == [["Chance", "rules"], ["1 in 7.1", "far_first"], ["1 in 6.8", "classic"]]
    assert origin in markdown
    assert "group letter" not in markdown
    assert "\\caption{50\\% \\& {*}more{*}}\n\\label{tab:a_b}\n" in latex
    result = oial_dist.load_run(SWEEP, store=store.location)
    assert result.to_latex(rows=[2, 1], columns=["odds=Chance", "rules"], caption=shape[5], label="tab:a_b") == latex
    assert cells(result.to_markdown(rows="deck.ranks=Ranks", columns="prefer,odds")) == [
        ["Ranks", "prefer near", "prefer far"],
        ["3", "1 in 6.8", "1 in 7.1"],
    ]
    assert cells(told(store, COMPARISON, "--format", "markdown", "--columns", "against,p"))[0] == ["against", "p"]
    both = told(store, RUN, EXACT, "--format", "markdown")
    assert f"Runs {RUN}, checksum {store.load_run(RUN).result['checksum']}; {EXACT}, no checksum; oial-dist" in both


def test_many_points_have_a_joint_checksum(tmp_path):
    store = released_store(tmp_path)
    points = store.load_run(large := add_sweep(store, "rffffffffffff", (2, 3, 1))).result["points"]
    joint = hashlib.sha256(" ".join(sorted(point["checksum"] for point in points)).encode()).hexdigest()[:16]
    assert f"Run {large}, joint checksum {joint} of 6 points;" in told(store, large, "--format", "latex")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (f"{SWEEP} -o a.tex --label 'a}}\\input{{b'", "use only letters"),
        (f"{SWEEP} -o a.tex --rows 2-3", "has the rows 1-2"),
        (f"{SWEEP} -o a.tex --columns ods", "the table has only rank, "),
        (f"{SWEEP} -o a.tex --rows deck.rank", "Did you mean deck.ranks"),
        (f"{SWEEP} -o a.tex --rows deck.ranks", "share a cell, and differ in prefer"),
        (f"{SWEEP} -o a.csv --caption Ours", "the format is csv"),
        (f"{INTERRUPTED} -o a.md --caption Ours", "no finished run"),
        (f"{RUN} --format store", "name a new one with --output"),
        (f"{RUN} --format store -o s3://bucket/ours", "on this machine"),
    ],
)
def test_what_cannot_be_written_is_refused(store, refusal, words, reason):
    assert reason in refusal("export", *shlex.split(words), f"store={store.location}")


def test_every_finished_run_has_a_method_with_the_citation(tmp_path):
    store, cited = released_store(tmp_path), yaml.safe_load((ROOT / "CITATION.cff").read_text())
    assert CITATION.startswith(f"{cited['authors'][0]['name']}. {cited['title']}.")
    methods = {run.run_id: run.to_method() for run in oial_dist.list_runs(store=store.location) if run.record.result}
    assert all(method.endswith(f"\n\n{CITATION.format('1.0.0')}\n") for method in methods.values())
    assert told(store, RUN, "--format", "method") == methods[RUN]
    record = store.load_run(RUN)
    for fact in ("200,000 games", "deck.ranks=4", "Clopper", record.command, record.result["checksum"]):
        assert fact in methods[RUN]
    assert "McNemar's exact test" in methods[COMPARISON]
    assert "Clopper" not in methods[EXACT]
    add_copy(store, RUN, "r000000000001", command="oial run rules=/home/ann/ours.py")
    assert "“oial run rules=ours.py”" in told(store, "r000000000001", "--format", "method")


def test_a_papers_table_and_figure_word_the_rules_and_its_method_names_one_win(tmp_path):
    options = {"games": 20, "target": 2, "cluster": "inline", "engine": "reference", "store": str(tmp_path)}
    result = oial_dist.compare("classic deck.ranks=2", "far_first deck.ranks=2", **options)
    words = "the farthest match is taken; the deck has 2 ranks; a win is 2 piles or fewer."
    assert words in result.to_markdown()
    assert words in result.to_latex(rows=1)
    assert words in " ".join(" ".join(one.get_text() for one in result.plot().texts).split())
    assert "One pile wins" not in result.to_method()


def test_a_method_names_every_win_of_a_sweep(tmp_path):
    options = {"games": 20, "cluster": "inline", "engine": "reference", "store": str(tmp_path)}
    result = oial_dist.sweep({"target": [1, 2]}, {"deck": {"ranks": 2}}, **options)
    assert "differs among the settings: 1 pile; 2 piles or fewer." in result.to_method()
