"""MLflow can be mended or rebuilt from the store alone, any number of times, wherever the store has gone."""

import shutil
from dataclasses import replace

import pytest

from oial_dist.store import Store
from oial_dist.tracking import experiments
from oial_dist.tracking.client import Client
from oial_dist.tracking.settings import resolve
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.pieces import snapshot
from tests.support.servers import SECRET_KEY, mlflow_server, s3_server


def sync(*words):
    outcome = oial("sync", "--json", *words)
    assert outcome.status == 0, outcome.err
    return outcome.lines[0]["updated"], outcome.lines[0]["unchanged"]


def contents(client, experiment="oial"):
    """All that must be the same in any MLflow that shows the store."""
    runs = runs_of(client, experiment)
    ours = {run.info.run_id: run_id for run_id, run in runs.items()}
    return {
        run_id: (
            (run.info.run_name, run.info.status, run.info.start_time, run.info.end_time),
            (run.data.params, run.data.metrics, {name: ours.get(text, text) for name, text in run.data.tags.items()}),
            sorted((point.step, point.value) for point in client.get_metric_history(run.info.run_id, "win_rate")),
            [(file.path, file.file_size) for file in client.list_artifacts(run.info.run_id)],
        )
        for run_id, run in runs.items()
    }


def test_a_sync_changes_nothing_that_is_right_and_rebuilds_the_same_from_nothing(rig):
    rig.record(experiment="it's mine", children=2)
    before = contents(client_of(rig.store.folder), "it's mine")
    assert sync() == (0, 3)
    assert contents(client_of(rig.store.folder), "it's mine") == before
    assert [sync("tracking.uri=sqlite:///elsewhere/mlflow.db") for _ in range(2)] == [(3, 0), (0, 3)]
    assert contents(client_of("elsewhere"), "it's mine") == before


def test_a_sync_mends_edits_deletions_and_duplicates_and_keeps_peoples_notes(rig):
    run_id, mlflow_id = rig.record()
    client = client_of(rig.store.folder)
    client.log_metric(mlflow_id, "wins", 9, step=5)
    client.log_metric(mlflow_id, "win_rate", 0.9, step=10**16)
    client.set_tag(mlflow_id, "mlflow.note.content", "Won *often*. Used in figure 2.")
    client.delete_run(mlflow_id)
    twin = client.create_run(client.get_run(mlflow_id).info.experiment_id, tags={"oial.run_id": run_id})
    client.log_param(twin.info.run_id, "seed", "1")
    client.delete_experiment(twin.info.experiment_id)
    assert [sync(), sync()] == [(1, 0), (0, 1)]
    (run,) = runs_of(client).values()
    assert (run.info.run_id, run.data.metrics) == (mlflow_id, {"wins": 7, "win_rate": 0.25, "mean": 3.0})
    assert run.data.tags["mlflow.note.content"].endswith("figure 2.")


def test_a_copied_or_moved_store_has_its_own_artifacts_and_leaves_the_first_alone(rig, tmp_path):
    run_id, mlflow_id = rig.record()
    first, before = rig.store.folder, snapshot(rig.store.folder)
    rig.store = Store(str(shutil.copytree(first, tmp_path / "cöpy of 100% #1")), print)
    _, later_id = rig.record()
    assert snapshot(first) == before
    shutil.rmtree(first)
    for one in (mlflow_id, later_id):
        assert (rig.store.folder / "mlflow-artifacts" / one / "artifacts/plot.png").read_bytes() == b"picture"
    assert sync(f"store={rig.store.folder}") == (1, 1)
    assert rig.store.load_run(mlflow_id).run_id == run_id and not first.exists()


def test_a_damaged_record_is_not_sent_and_the_others_are(rig):
    damaged, _ = rig.record(children=1)
    (rig.store.folder / "runs" / damaged / "run.json").write_text("{")
    outcome = oial("sync", "--json", "tracking.uri=sqlite:///elsewhere/mlflow.db")
    assert (outcome.status, outcome.lines[0]["updated"], outcome.lines[0]["failed"]) == (3, 1, 1)


def test_a_sync_that_read_a_run_before_it_ended_does_not_reopen_it(rig):
    run_id, _ = rig.record()
    earlier = replace(rig.store.load_run(run_id), status="running", result=None, ended=None)
    publisher = rig.publisher()
    with publisher.tracker:
        publisher.publish(publisher.publication(earlier))
    assert runs_of(client_of(rig.store.folder))[run_id].info.status == "FINISHED"


def test_searches_read_every_page(rig, monkeypatch):
    rig.record(children=4)
    monkeypatch.setattr(experiments, "_PAGE", 2)
    assert set(Client(resolve(None, rig.store.folder)).revisions("oial")) == set(rig.store.run_ids())


def test_the_uri_is_the_setting_then_the_environment_then_the_store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert resolve(None, tmp_path / "store").database == tmp_path / "store" / "mlflow.db"
    assert resolve(None, None).database == tmp_path / "oial-results" / "mlflow.db"
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "http://localhost:1")
    assert [resolve(uri, tmp_path).uri for uri in (None, "https://b")] == ["http://localhost:1", "https://b"]


@pytest.mark.extended
def test_a_store_on_s3_is_synced_to_a_real_server_that_was_down(rig, tmp_path):
    with s3_server() as s3, mlflow_server(tmp_path / "server", started=False) as server:
        rig.store = Store(s3.new_store(), rig.notes.append)
        rig.store.require_writable()
        uri = server.url.replace("//", "//me:hunter2@")
        assert rig.record(uri, children=2)[1] is None
        server.start()
        run_id, mlflow_id = rig.record(uri)
        assert sync(f"store={rig.store.location}", f"tracking.uri={uri}") == (3, 1)
        assert sync(f"store={rig.store.location}") == (4, 0)
        served = contents(client_of(server.url))
        assert served == contents(client_of("oial-results")) and rig.store.load_run(mlflow_id).run_id == run_id
        assert "/#/experiments/" in (link := oial("ui", f"store={rig.store.location}", f"tracking.uri={uri}").out)
    assert not [secret for secret in ("hunter2", SECRET_KEY) if secret in repr([served, rig.notes, link])]
