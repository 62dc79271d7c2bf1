"""MLflow is shared with people: we write only what is ours, and only a sync undoes what they did."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from oial_dist.history import syncing
from oial_dist.tracking import Tracker
from tests.support.command import oial
from tests.support.mlflow_client import client_of, in_database, runs_of

NOTE = "mlflow.note.content"


def sync(*words):
    return oial("sync", "--json", *words).lines[0]


def open_ui(rig, experiment="oial"):
    """What `oial ui` does before it serves."""
    publisher = rig.publisher(None, experiment)
    with publisher.tracker:
        rig.store.close_killed_runs()
        syncing._catch_up(publisher, rig.store.list_runs())


def make_database(uri):
    with Tracker(uri, None) as tracker:
        tracker.open()  # Quicker than the client's own migration.


def audited(rig, run_id):
    rig.store.run_folder(run_id).save_audit({"verdict": "pass"})


def locations(folder):
    paths = "SELECT name, artifact_location FROM experiments UNION SELECT run_uuid, artifact_uri FROM runs"
    return dict(in_database(folder, paths))


def active_runs(client):
    experiments = [experiment.experiment_id for experiment in client.search_experiments(view_type=3)]
    return {run.info.run_id for run in client.search_runs(experiments)}


@pytest.mark.parametrize(
    "experiment", ["oial", *(pytest.param(name, marks=pytest.mark.extended) for name in ("theirs", "flat"))]
)
def test_someones_own_database_keeps_its_paths(rig, tmp_path, experiment):
    root, uri = (tmp_path / "disk" / "mlflow-artifacts").as_uri(), "sqlite:///own/mlflow.db"
    make_database(uri)
    in_database("own", f"UPDATE experiments SET artifact_location = '{root}/0' WHERE experiment_id = 0")
    client = client_of("own")
    for name, location in (("theirs", f"{root}/1"), ("flat", root)):
        client.create_run(
            client.create_experiment(name, location, {"mlflow.experimentKind": "custom_model_development"})
        )
    before = locations("own")
    assert rig.record(uri, experiment)[1] and rig.record(uri, experiment)[1]
    assert before.items() <= locations("own").items()


def test_our_artifacts_are_found_beside_someones_own_database_that_has_moved(rig, tmp_path):
    rig.record("sqlite:///own/mlflow.db")
    Path("own").rename("moved")
    assert sync("tracking.uri=sqlite:///moved/mlflow.db")["unchanged"] == 1
    assert not Path("own").exists()


@pytest.mark.parametrize("folder", ["oial-results", "own"])
def test_the_default_experiment_keeps_our_artifacts_beside_its_database(rig, folder):
    _, mlflow_id = rig.record(f"sqlite:///{folder}/mlflow.db", "Default")
    assert list(Path(folder).rglob(f"{mlflow_id}/artifacts/plot.png"))


def test_a_note_typed_during_a_run_outlasts_it(rig):
    with rig.recorder() as recorder:
        recorder.begin(record := rig.new())
        mlflow_id, client = recorder.mlflow_run_id(record), client_of(rig.store.folder)
        client.set_tag(mlflow_id, NOTE, "For Ann:\nNot yet. Hurry!")
        recorder.finish(record, {"wins": 1})
    assert client.get_run(mlflow_id).data.tags[NOTE] == "Won *often*.\n\nFor Ann:\nNot yet. Hurry!"


def test_a_sync_rewords_a_description_only_if_nobody_has_edited_it(rig):
    untouched, edited, emptied = (rig.record()[1] for _ in range(3))
    client, sound = client_of(rig.store.folder), rig.view
    client.set_tag(edited, NOTE, "Won *often*. Mine.")
    client.set_tag(emptied, NOTE, "")
    rig.view = lambda record: replace(sound(record), description="Won a lot.")
    assert [sync()["updated"], sync()["updated"]] == [2, 0]
    found = [client.get_run(mlflow_id).data.tags[NOTE] for mlflow_id in (untouched, edited, emptied)]
    assert found == ["Won a lot.", "Won *often*. Mine.", "Won a lot."]


def test_only_a_sync_puts_back_our_tags(rig):
    run_id, mlflow_id = rig.record()
    client = client_of(rig.store.folder)
    client.set_tag(mlflow_id, NOTE, "Mine.")
    client.set_tag(mlflow_id, "checksum", "mine")
    audited(rig, run_id)
    open_ui(rig)
    tags = client.get_run(mlflow_id).data.tags
    assert (tags[NOTE], tags["checksum"], tags["audit.verdict"]) == ("Mine.", "mine", "pass")
    assert [sync()["updated"], sync()["updated"]] == [1, 0]
    tags = client.get_run(mlflow_id).data.tags
    assert (tags[NOTE], tags["checksum"]) == ("Mine.", "00ff")


def test_only_a_sync_restores_a_run_and_it_counts_it(rig):
    run_id, mlflow_id = rig.record()
    client = client_of(rig.store.folder)
    client.delete_run(mlflow_id)
    audited(rig, run_id)
    open_ui(rig)
    assert active_runs(client) == set()
    assert "1 run updated (1 restored" in oial("sync").out and active_runs(client) == {mlflow_id}


def test_only_a_sync_restores_an_experiment_and_only_our_runs_in_it(rig):
    _, mlflow_id = rig.record()
    client = client_of(rig.store.folder)
    experiment_id = client.get_run(mlflow_id).info.experiment_id
    theirs = client.create_run(experiment_id).info.run_id
    client.delete_experiment(experiment_id)
    assert rig.record(children=2)[1] is None
    (note,) = rig.notes
    assert "and 2 more" in note and "oial was deleted" in note and "oial sync" in note
    open_ui(rig)
    assert client.get_experiment(experiment_id).lifecycle_stage == "deleted" and active_runs(client) == set()
    line = sync()
    assert (line["updated"], line["restored"], len(active_runs(client))) == (4, 1, 4)
    assert theirs not in active_runs(client)


def test_a_run_belongs_to_one_experiment_whatever_is_asked_for_or_renamed(rig):
    _, mlflow_id = rig.record()
    client = client_of(rig.store.folder)
    open_ui(rig, "other")
    sync("tracking.experiment=other")
    assert active_runs(client) == {mlflow_id}
    client.rename_experiment(client.get_run(mlflow_id).info.experiment_id, "paper")
    open_ui(rig)
    assert sync()["unchanged"] == 1 and active_runs(client) == {mlflow_id}
    assert {experiment.name for experiment in client.search_experiments()} == {"Default", "paper"}


@pytest.mark.extended
def test_a_sync_puts_runs_that_mlflow_lacks_in_the_experiment_asked_for(rig):
    run_id, _ = rig.record()
    sync("tracking.uri=sqlite:///own/mlflow.db", "tracking.experiment=/Users/me@example.org/oial")
    assert sync("tracking.uri=sqlite:///own/mlflow.db")["unchanged"] == 1
    assert set(runs_of(client_of("own"), "/Users/me@example.org/oial")) == {run_id}


def test_an_unwritable_artifact_location_holds_up_no_other_run(rig, tmp_path):
    (tmp_path / "file").touch()
    make_database("sqlite:///oial-results/mlflow.db")
    client_of(rig.store.folder).create_experiment("stuck", (tmp_path / "file" / "folder").as_uri())
    rig.record(experiment="stuck", children=1)
    (note,) = rig.notes
    assert "artifacts cannot be kept in" in note and "file/folder" in note
    assert [run.info.status for run in runs_of(client_of(rig.store.folder), "stuck").values()] == ["FINISHED"] * 2
    shutil.rmtree(rig.store.folder / "mlflow-artifacts" / rig.record()[1])
    line = sync()
    assert (line["updated"], line["failed"]) == (1, 2)


def test_a_plot_that_fails_costs_nothing_else(rig):
    sound = rig.view

    def view(record):
        shown = sound(record)
        if shown.artifacts:
            shown.artifacts["plot.png"] = lambda: 1 / 0
        return shown

    rig.view = view
    run_id, mlflow_id = rig.record(children=1)
    (note,) = rig.notes
    assert "plot.png could not be made (ZeroDivisionError" in note and rig.store.load_run(run_id).status == "finished"
    assert [file.path for file in client_of(rig.store.folder).list_artifacts(mlflow_id)] == ["table.csv"]
    outcome = oial("sync")
    assert (outcome.status, outcome.err.count("plot.png could not be made")) == (0, 1)
    rig.view = sound
    assert sync()["updated"] == 2
