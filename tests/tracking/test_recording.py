"""Every run reaches MLflow, however it ends, and MLflow's troubles never become the run's."""

import logging
import os
import socket
import subprocess
import sys
import time

import psutil
import pytest

from oial_dist.base.errors import RunError
from oial_dist.store import Store
from oial_dist.tracking.tracker import shared_worker
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.servers import unused_port

DRIVER = """
import sys
from oial_dist.store import Store
from oial_dist.tracking import Tracker, Publication
with Tracker(None, Store("fresh", print).folder) as tracker:
    print(tracker.client.publish(Publication(sys.argv[1], None, "oial", "name", "RUNNING", 0, None, {}, {}, {},
                                      {"oial.run_id": sys.argv[1]}, {}, "", ""), True, False)[0], flush=True)
    assert "mlflow" not in sys.modules
    sys.stdin.read()
"""


def test_a_finished_run_is_in_mlflow_whole(rig, tmp_path):
    run_id, mlflow_id = rig.record(children=1)
    assert (list(tmp_path.iterdir()), rig.notes) == ([rig.store.folder], [])
    client = client_of(rig.store.folder)
    runs = runs_of(client)
    run = runs.pop(run_id)
    assert (run.info.run_id, run.info.status, run.info.run_name) == (mlflow_id, "FINISHED", rig.new().name)
    assert run.data.metrics == {"wins": 7, "win_rate": 0.25, "mean": 3.0}
    curve = sorted((point.step, point.value) for point in client.get_metric_history(mlflow_id, "win_rate"))
    assert curve == [(1024, 0.5), (10**15, 0.25)]
    assert run.data.params["seed"] == str(2**64 - 1)
    assert {"checksum", "store", "code_version", "hardware.cores", "mlflow.note.content"} <= set(run.data.tags)
    assert [file.path for file in client.list_artifacts(mlflow_id)] == ["plot.png", "table.csv"]
    assert [child.data.tags["mlflow.parentRunId"] for child in runs.values()] == [mlflow_id]


def test_a_point_that_is_sent_twice_has_one_copy(rig):
    rig.record(children=1)
    publisher = rig.publisher()
    with publisher.tracker:
        for record in sorted(rig.store.list_runs(), key=lambda record: bool(record.parent_id)):
            assert publisher.publish(publisher.publication(record), is_ours=True)[1] == "unchanged"


@pytest.mark.parametrize(
    ("error", "status", "in_mlflow"),
    [(RunError("lost http://me:hunter2@host"), "failed", "FAILED"), (KeyboardInterrupt(), "interrupted", "KILLED")],
)
def test_failed_and_interrupted_runs_are_recorded(rig, error, status, in_mlflow):
    with pytest.raises(type(error)), rig.recorder() as recorder:
        recorder.begin(record := rig.new())
        raise error
    saved, copy = rig.store.load_run(record.run_id), runs_of(client_of(rig.store.folder))[record.run_id]
    assert (saved.status, copy.info.status) == (status, in_mlflow)
    assert saved.error == copy.data.tags.get("error") == ("lost http://***@host" if status == "failed" else None)


def test_the_callers_mlflow_environment_and_logging_are_left_alone(rig):
    mlflow = sys.modules.get("mlflow") or __import__("mlflow")

    def state():
        loggers = [logging.getLogger(name) for name in ("", "mlflow", "alembic")]
        return dict(os.environ), mlflow.get_tracking_uri(), [(one.level, list(one.handlers)) for one in loggers]

    before = state()
    rig.record()
    assert state() == before and mlflow.active_run() is None


def test_an_outage_is_one_note_without_the_password_and_a_sync_catches_up(rig):
    run_id, mlflow_id = rig.record(f"http://me:hunter2@127.0.0.1:{unused_port()}", children=2)
    (note,) = rig.notes
    assert mlflow_id is None and "behind by 3 runs" in note and "oial sync" in note and "hunter2" not in note
    assert oial("sync", "--json").lines[0]["updated"] == 3
    assert runs_of(client_of(rig.store.folder))[run_id].info.status == "FINISHED"


def test_a_server_that_never_answers_is_given_up(rig, monkeypatch):
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_TIMEOUT", "1")
    monkeypatch.setattr("oial_dist.tracking.upload_queue._BLIP_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        run_id, mlflow_id = rig.record(f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert (mlflow_id, rig.store.load_run(run_id).status) == (None, "finished") and "timed out" in rig.notes[0]


@pytest.mark.parametrize("uri", ["nonsense://x", "sqlite:///oial-results/oial-store.json"])
def test_an_unusable_mlflow_fails_a_sync_and_no_run(rig, uri):
    assert rig.record(uri)[1] is None and len(rig.notes) == 1
    status, _, err = oial("sync", f"tracking.uri={uri}")
    assert (status, err.count("\n")) == (3, 1)


def test_a_large_sweep_puts_off_plots_until_a_sync(rig, monkeypatch):
    monkeypatch.setattr("oial_dist.tracking.recorder.PLOTTED_CHILDREN", 1)
    rig.record(children=3)
    assert len(list(rig.store.folder.rglob("plot.png"))) == 2 * 2 and len(rig.notes) == 1
    assert oial("sync", "--json").lines[0]["updated"] == 2
    assert len(list(rig.store.folder.rglob("plot.png"))) == 2 * 4


def test_the_next_run_closes_one_that_was_killed(rig):
    with rig.recorder() as recorder:
        recorder.begin(killed := rig.new())
        recorder.mlflow_run_id(killed)
        recorder._open.clear()
    (rig.store.folder / "drivers" / f"{killed.environment['driver']}.json").write_text("")
    assert runs_of(client_of(rig.store.folder))[killed.run_id].info.status == "RUNNING"
    rig.record()
    assert runs_of(client_of(rig.store.folder))[killed.run_id].info.status == "KILLED"


@pytest.mark.extended
def test_mlflows_process_is_started_again_if_it_dies(rig):
    with rig.recorder() as recorder:
        recorder.begin(record := rig.new())
        recorder.mlflow_run_id(record)
        shared_worker().end()
        recorder.finish(record, {"wins": 1})
    assert runs_of(client_of(rig.store.folder))[record.run_id].info.status == "FINISHED"


@pytest.mark.extended
def test_two_drivers_make_one_database_and_a_killed_one_leaves_no_process_and_no_running_run(rig, tmp_path):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    drivers = [
        psutil.Popen(
            [sys.executable, "-c", DRIVER, name], stdin=-1, stdout=-1, stderr=subprocess.STDOUT, env=environment
        )
        for name in "ab"
    ]
    assert [len(driver.stdout.readline().strip()) for driver in drivers] == [32, 32]
    helpers = [helper for driver in drivers for helper in driver.children()]
    drivers[0].kill()
    assert [driver.communicate()[0] for driver in drivers] == [b"", b""]
    while any(helper.is_running() and helper.status() != psutil.STATUS_ZOMBIE for helper in helpers):
        time.sleep(0.05)
    runs = runs_of(client_of(Store("fresh", print).folder))
    assert (len(helpers), set(runs), runs["a"].info.status) == (2, {"a", "b"}, "KILLED")
