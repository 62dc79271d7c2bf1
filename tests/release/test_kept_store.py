"""A store that the release wrote, with every kind of record, opens whole and gives the same answers."""

import shlex

import pytest

import oial_dist
from tests.release import observing, tour
from tests.release.observing import HERE, QUICK, STORE, json_lines, kept_record, missing_fields, pins, rows
from tests.support.command import oial

KEPT, FIELDS, MLFLOW = pins("store"), pins("fields"), observing.released_copies()
IDS = KEPT["ids"]
ALL_IDS = {folder.name for folder in (HERE / "store/runs").iterdir()}
ATTRIBUTES = {
    "run": "rules seed games games_reused histogram wins win_rate win_interval mean mean_interval best stopped_at "
    "checksum plot",
    "sweep": "runs plot",
    "paired compare": "seed games variants comparisons verdict plot plot_histograms",
    "exact by count": "",
}


@pytest.fixture(scope="module", autouse=True)
def store(folder):
    """For tests that only read."""
    observing.copy_kept_store()


@pytest.fixture(scope="module")
def synced_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("synced")
    with observing.working_in(folder):
        observing.copy_kept_store()
        return folder, json_lines("sync"), observing.mlflow_copies()


@pytest.fixture
def synced(synced_folder, monkeypatch):
    """For tests that write: a second copy, which has been synced into a fresh MLflow."""
    folder, lines, copies = synced_folder
    monkeypatch.chdir(folder)
    return lines, copies


def assert_holds(found, pinned, place="$"):
    """Mappings may have gained keys. Intervals differ in their last digits from one CPU to another."""
    if isinstance(pinned, dict):
        assert pinned.keys() <= found.keys(), place
        for key, value in pinned.items():
            assert_holds(found[key], value, f"{place}.{key}")
    elif isinstance(pinned, list):
        assert len(found) == len(pinned), place
        for number, value in enumerate(pinned):
            assert_holds(found[number], value, f"{place}[{number}]")
    else:
        assert found == (pytest.approx(pinned, rel=1e-9, abs=0) if isinstance(pinned, float) else pinned), place


def test_it_lists_every_run():
    listed = {line["run_id"]: (line["kind"], line["status"]) for line in json_lines("runs")}
    assert listed == {run_id: (kept_record(run_id)["kind"], kept_record(run_id)["status"]) for run_id in ALL_IDS}
    assert all(run_id in oial("runs", "--points").out for run_id in ALL_IDS)
    assert {run.run_id for run in oial_dist.list_runs()} == ALL_IDS


@pytest.mark.parametrize("step", IDS)
def test_it_shows_each_run(step):
    shown = oial("show", IDS[step])
    assert (shown.status, shown.err) == (0, "")
    assert IDS[step] in shown.out
    (line,) = json_lines("show", IDS[step])
    record = kept_record(IDS[step])
    assert_holds(line, {"run_id": IDS[step], "status": record["status"]} | (record["result"] or {}))


@pytest.mark.parametrize("step", ATTRIBUTES)
def test_python_loads_a_run_with_its_documented_attributes(step):
    result = oial_dist.load_run(IDS[step])
    names = f"run_id mlflow_run_id name status command to_dict to_arrow to_pandas show {ATTRIBUTES[step]}"
    assert [name for name in names.split() if not hasattr(result, name)] == []
    assert result.command == kept_record(IDS[step])["command"]


@pytest.mark.parametrize(("file", "words"), [("runs.csv", []), ("histograms.csv", ["--histogram"])])
def test_it_exports_the_same_cells(file, words):
    found, pinned = rows(observing.exported(*words)), observing.released_rows(file)
    # A summary is prose, and its numbers have cells of their own.
    assert [bool(row.pop("summary", "")) for row in found] == [bool(row.pop("summary", "")) for row in pinned]
    assert_holds(found, pinned)


def test_it_gives_the_same_best_games():
    assert_holds(json_lines("best", "--top", 2), KEPT["answers"]["best"])


@pytest.mark.parametrize("step", ["odds of a run", "odds of a law"])
def test_it_gives_the_same_odds(step):
    assert_holds(json_lines(*shlex.split(tour.READING[step]), *QUICK), KEPT["answers"][step])


def test_it_syncs_into_a_fresh_mlflow(synced):
    lines, copies = synced
    assert not missing_fields(FIELDS["sync"], lines)
    assert (lines[0]["updated"], lines[0]["failed"], set(copies)) == (len(ALL_IDS), 0, ALL_IDS)


@pytest.mark.parametrize("step", IDS)
def test_mlflow_gets_the_values_that_the_release_gave_it(synced, step):
    """Any other value would fail the audit of a copy that the release made."""
    _, copies = synced
    found, pinned = copies[IDS[step]], dict(MLFLOW[step])
    assert set(pinned.pop("artifacts")) <= set(found["artifacts"])
    assert_holds(found, pinned)


def test_it_passes_a_full_audit(synced):
    audits = {line["run_id"]: line for line in json_lines("audit", "--all", "--full", *QUICK)}
    assert {run_id: audits[run_id]["verdict"] for run_id in ALL_IDS} == dict.fromkeys(ALL_IDS, "pass")
    assert {step: audits[IDS[step]]["games_replayed"] for step in IDS} == KEPT["games_audited"]


def segments():
    return {file: file.read_bytes() for file in STORE.glob("series/*/*")}


@pytest.mark.parametrize("step", tour.PLAYING)
def test_a_repeated_command_plays_nothing_and_gives_the_same_result(synced, step):
    before = segments()
    line = json_lines(*shlex.split(tour.PLAYING[step]), *QUICK)[0]
    assert segments() == before
    kept = kept_record(IDS["sweep point" if step == "sweep" else step])["result"]
    about_the_play = ("games_reused", "games_per_second", "engine", "sweep_id")
    assert_holds(line, {key: value for key, value in kept.items() if key not in about_the_play})


def test_the_interrupted_run_goes_on_from_its_saved_games(synced):
    (line,) = json_lines("run", "rules.deck.ranks=7", "games=5000", *QUICK)
    assert_holds(line, KEPT["answers"]["resumed"])
    assert line["games_reused"] > 0


def test_the_played_game_still_counts(synced):
    assert tour.play()[0]["games_played"] == 2
