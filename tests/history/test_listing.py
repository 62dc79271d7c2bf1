"""`oial runs`, `show`, `export` and `best`, and the same from Python."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from pyarrow import parquet
from rich.text import Text

import oial_dist
from oial_dist.history import listing
from oial_dist.studies.registry import headline
from oial_dist.tracking.recorder import Recorder
from tests.support.command import oial
from tests.support.past import NAME, QUICK


def ids(*words):
    return [line["run_id"] for line in oial("runs", "--json", *words).lines]


def test_runs_lists_everything_in_order_with_names_as_they_were_given(past):
    expected = [past.run["run_id"], past.stopped["run_id"], past.sweep_id, *(one["run_id"] for one in past.points)]
    assert ids() == expected
    table = oial("runs", "--points").out.splitlines()
    assert [row.split()[0] for row in table[1:]] == expected
    assert NAME in table[2] and "from 2,100 games" in table[1]


def test_a_sweep_is_one_line_with_its_best_point_until_its_points_are_asked_for(past):
    *_, stopped, sweep = oial("runs").out.splitlines()
    assert oial("runs", "--last", 2).out.split()[4:] == f"{stopped} {sweep}".split()
    assert sweep.startswith(past.sweep_id) and sweep.endswith(": classic deck.ranks=4")
    assert [row.split()[3] for row in oial("runs", past.sweep_id).out.splitlines()[2:]] == ["classic", "far_first"]


@pytest.mark.parametrize(("columns", "lines"), [(80, 3), (200, 2)])
def test_a_result_goes_below_its_name_only_where_a_terminal_has_no_room(past, capsys, monkeypatch, columns, lines):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    sweep = past.store.load_run(past.sweep_id)
    listing.show_runs([sweep], {}, {})
    shown = Text.from_ansi(capsys.readouterr().out).plain.splitlines()
    assert len(shown) == lines
    assert shown[-1].endswith(headline(sweep))
    assert max(map(len, shown)) <= columns


def test_a_sweeps_line_does_not_hide_the_failed_audit_of_a_point(past):
    point = past.points[0]["run_id"]
    (past.folder / "runs" / point / "histogram.csv").write_text("x")
    assert oial("audit", point, *QUICK).status == 1
    assert point in oial("runs", "--last", 1).err


def test_a_resumed_sweep_has_each_point_once(past):
    store, first = past.store, past.points[0]["run_id"]
    store.save_run(cut := replace(store.load_run(past.sweep_id), run_id="r000000000001", status="interrupted"))
    for run_id, seed in (("r000000000002", 0), ("r000000000003", 5)):
        point = store.load_run(first)
        command = point.command.replace("seed=0", f"seed={seed}")
        store.save_run(replace(point, run_id=run_id, parent_id=cut.run_id, started=0.0, command=command))
    assert {first, "r000000000002", "r000000000003"} - set(ids()) == {"r000000000002"}
    # Where a filter leaves the resumed sweep out, nothing stands for the first one's points.
    store.tags.change(cut.run_id, {"why": "first"})
    assert set(ids("--tag", "why")) == {cut.run_id, "r000000000002", "r000000000003"}


@pytest.mark.parametrize(
    "name", ["classic deck.ranks=4 vs far_first deck.ranks=4", "classic deck.ranks=4 vs classic prefer=far"]
)
def test_a_name_of_several_variants_is_listed_as_it_is(past, name):
    for run_id in ("r000000000001", "r000000000002"):
        past.store.save_run(replace(past.store.load_run(past.run["run_id"]), run_id=run_id, name=name))
        assert name in oial("runs", run_id).out
    assert oial("runs").out.count(name) == 2


def test_runs_filters(past):
    classic, far_first = (one["run_id"] for one in past.points)
    assert ids("--kind", "sweep") == [past.sweep_id]
    assert ids("--name", "FAR_") == ids("rules.prefer=far") == ids("--last", "1") == [far_first]
    assert ids("rules=classic", "rules.deck.ranks=4", "seed=0") == [classic]
    assert ids("games=2.1k") == [past.run["run_id"]]
    assert ids(past.sweep_id[:6]) == [past.sweep_id, classic, far_first]
    assert ids("rules=classic") == ids("--status", "failed") == []
    assert "No such runs" in oial("runs", "rules=classic").err


def test_runs_filters_by_keys_however_they_are_set(past):
    assert ids("rules.deck={ranks:4}") == ids("rules.deck.ranks=4") != []
    assert ids("rules.deck={ranks:9}") == ids("budget=billion") == ids("until.wins=999") == []
    for run in (past.run, past.stopped):
        assert ids(f"rules={past.folder}/runs/{run['run_id']}/config.yaml") == [run["run_id"]]


def test_show_gives_back_the_runs_own_line_by_any_id(past):
    for name in (past.run["run_id"][:7], past.run["mlflow_run_id"], past.run["mlflow_run_id"][:9]):
        (line,) = oial("show", name, "--json").lines
        assert past.run.items() <= line.items()
    shown = oial("show", past.run["run_id"]).out
    assert all(fact in shown for fact in (past.run["checksum"], past.run["mlflow_run_id"], line["command"]))


def test_every_format_of_export_has_the_same_exact_values(past):
    sheet = list(csv.DictReader(io.StringIO(oial("export").out)))
    assert oial("export", "-o", "runs.parquet").status == oial("export", "--output", "runs.JSON").status == 0
    table = parquet.read_table("runs.parquet").to_pylist()
    whole = json.loads((past.folder.parent / "runs.JSON").read_text())
    assert whole == oial("export", "--json").lines == oial("runs", "--json").lines
    for key in ("run_id", "mlflow_run_id", "seed", "games", "wins", "win_rate", "mean", "checksum"):
        assert (sheet[0][key], table[0][key], whole[0][key]) == (str(past.run[key]), past.run[key], past.run[key])
    assert [table[0]["win_rate_low"], table[0]["win_rate_high"]] == past.run["win_interval"]
    assert [table[0]["win_rate_low"], table[0]["win_rate_high"]] == past.run["win_interval"]
    assert (table[0]["rules.deck.ranks"], table[0]["rules.reach"], len(table)) == (4, "[1,3]", 5)
    assert (sheet[1]["rules.name"], table[1]["rules.name"]) == (f"'{NAME}", NAME)


def test_export_of_histograms(past):
    rows = list(csv.DictReader(io.StringIO(oial("export", past.run["run_id"], "--histogram").out)))
    assert {(row["rules.deck.ranks"], row["rules.prefer"]) for row in rows} == {("4", "near")}
    assert {row["score"]: int(row["games"]) for row in rows} == past.run["histogram"]


def test_laws_and_verifications_are_listed_and_spoil_no_column(past, tmp_path):
    (tmp_path / "table.csv").write_text("score,games\n0,600\n1,400\n")
    oial("exact", "rules=all_pairs")
    (verified,) = oial(
        "verify", "--histogram", "table.csv", "--name", "mine 1.2", "rules=all_pairs", "--json", *QUICK
    ).lines
    row = oial("runs", "--kind", "verify").out.splitlines()[1]
    assert "mine 1.2" in row and "fail" in row
    oial("export", "-o", "runs.parquet")
    first, *_, law, verification = parquet.read_table("runs.parquet").to_pylist()
    assert (first["wins"], law["wins"], round(law["win_rate"], 5)) == (past.run["wins"], None, 0.63212)
    assert [verification[key] for key in ("implementation", "distance")] == ["mine 1.2", verified["distance"]]


def test_best_merges_seeds_and_its_commands_replay_those_scores(past):
    lines = oial("best", "--json", "--top", "10").lines
    assert {line["name"]: line["games"] for line in lines if line["name"] != NAME} == {
        "classic deck.ranks=4": 2400,
        "far_first deck.ranks=4": 300,
    }
    found = [(best["score"], one["seed"], best["index"]) for one in (past.run, past.points[0]) for best in one["best"]]
    assert [(best["score"], best["seed"], best["index"]) for best in lines[0]["best"]] == sorted(found)[:10]
    for best in (line["best"][-1] for line in lines):
        assert oial(*shlex.split(best["command"])[1:], "--json").lines[-1]["score"] == best["score"]
    (line,) = oial("best", "--json", f"seed={past.run['seed']}").lines
    assert [best["index"] for best in line["best"]] == [best["index"] for best in past.run["best"][:3]]
    assert f"{NAME}, " in oial("best").out


def test_past_runs_in_python(past):
    assert oial_dist.load_run(past.run["mlflow_run_id"]).to_dict() == past.run
    (sweep,) = oial_dist.list_runs(kind="sweep", store=past.folder)
    assert [run.to_dict() for run in sweep.runs] == past.points
    assert [run.run_id for run in oial_dist.list_runs({"deck": {"ranks": 5}})] == [past.stopped["run_id"]]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("show nonsense", "no such run"),
        ("show r", "any of 5 runs"),
        ("show r store=nowhere", "no store at"),
        ("sync store=nowhere", "no store at"),
        ("ui store=nowhere", "no store at"),
        ("ui --port 70000", "--port"),
        ("runs --kind swep", "Did you mean sweep"),
        ("runs --last 0", "--last"),
        ("export -o runs.xlsx", "end its name in"),
        ("export -o no/folder.csv", "no such file"),
        ("export --format xml", "invalid choice"),
        ("best --top 11", "1 to 10"),
        ("audit", "--all"),
        ("audit --all --kind bench", "no such runs"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(past, words, cause):
    status, out, err = oial(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
    assert list(past.folder.parent.iterdir()) == [past.folder]


def test_an_empty_folder_has_no_runs_and_stays_empty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in ("runs", "best"):
        status, out, err = oial(command)
        assert (status, out) == (0, "") and "no store" in err
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.extended
def test_an_export_to_a_full_disk_fails_in_one_line(past, unbuffered):
    command, environment = [sys.executable, "-m", "oial_dist", "export"], os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, env=environment, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (3, 1) and "No space left on device" in done.stderr


def test_show_draws_the_plot_that_a_sweep_put_off_and_hides_no_damage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("oial_dist.tracking.recorder.PLOTTED_CHILDREN", 0)
    points = oial("run", "-m", "seed=1,2", "games=100", *QUICK, "--json").lines
    sound, damaged = (tmp_path / "oial-results/runs" / point["run_id"] for point in points)
    assert not (sound / "histogram.png").exists()
    (damaged / "histogram.csv").write_text("score,games")
    assert [oial("show", folder.name).status for folder in (sound, damaged)] == [0, 0]
    assert (sound / "histogram.png").read_bytes().startswith(b"\x89PNG")
    assert [oial("audit", folder.name).status for folder in (sound, damaged)] == [0, 1]


def test_a_report_is_printed_before_mlflow_is_waited_for(past, monkeypatch):
    printed = []
    monkeypatch.setattr(Recorder, "mlflow_run_id", lambda *_: printed.append(sys.stdout.getvalue()))
    whole = oial("run", "games=100", *QUICK).out
    assert "checksum" in printed[0] and whole.count("checksum") == 1


def test_export_ranks_single_runs_in_one_table_and_gives_a_sweep_its_own(past):
    def rows(*words):
        lines = oial("export", "--format", "markdown", *words).out.splitlines()
        return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if re.match(r"\| +\d", line)]

    assert [row[0] for row in rows()] == ["1", "2", "1", "2"]
    assert sorted(int(row[4]) for row in rows(past.sweep_id)) == sorted(point["wins"] for point in past.points)
    points = sorted(row[2:4] for row in rows("--kind", "run", "games=300"))
    assert points == [["classic", "4"], ["far_first", "4"]]
    by_score = {row[0]: int(row[1].replace(",", "")) for row in rows(past.run["run_id"], "--histogram")}
    assert {score: games for score, games in by_score.items() if games} == past.run["histogram"]
    assert oial("export", "-o", "odds.tex").status == 0
    assert (past.folder.parent / "odds.tex").read_text().count(r"\begin{tabular}") == 2
