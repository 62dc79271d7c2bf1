"""Tracking servers that are busy or particular, and the processes in which MLflow runs."""

import json
import multiprocessing.connection  # noqa: F401 - A test hides the standard library before the product imports this.
import os
import sys

import psutil
import pytest

from oial_dist.tracking import tracker
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.ray_cluster import wait_until
from tests.support.servers import mlflow_server
from tests.support.team_mlflow import gateway_to


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with mlflow_server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def gateway(server):
    with gateway_to(server) as gateway:
        yield gateway


@pytest.mark.extended
def test_a_sync_waits_for_a_server_that_turns_away_every_third_request(rig, server, gateway):
    rig.record(experiment="busy", children=2)
    seen = []
    gateway.objection = lambda path, _: seen.append(path) or (len(seen) % 3 == 1 and (429, b'{"message": "Slow down"}'))
    outcome = oial("sync", "--json", f"tracking.uri={gateway.url}")
    assert outcome.status == 0, outcome.err
    assert (outcome.lines[0]["updated"], len(runs_of(client_of(server.url), "busy"))) == (3, 3)


@pytest.mark.extended
def test_a_server_that_cannot_write_artifacts_still_gets_every_run(rig, server, gateway):
    gateway.objection = lambda path, _: path.endswith(("table.csv", "plot.png")) and (500, b"")
    rig.record(gateway.url, "full", children=2)
    assert [run.info.status for run in runs_of(client_of(server.url), "full").values()] == ["FINISHED"] * 3
    (note,) = rig.notes
    assert "and 2 more" in note and "artifacts cannot be kept" in note


@pytest.mark.extended
@pytest.mark.parametrize("retries", [0, 1])
def test_the_users_retry_setting_holds(rig, gateway, monkeypatch, retries):
    rig.record()
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", str(retries))
    seen = []
    gateway.objection = lambda path, _: seen.append(path) or (429, b"")
    assert (oial("sync", f"tracking.uri={gateway.url}").status, len(seen)) == (3, 1 + retries)


@pytest.mark.extended
def test_a_server_that_wants_absolute_experiment_names_is_explained(rig, gateway):
    refusal = json.dumps({"error_code": "INVALID_PARAMETER_VALUE", "message": "Got an invalid name"}).encode()
    gateway.objection = lambda path, body: "experiments/" in path and "Users" not in f"{path}{body}" and (400, refusal)
    assert rig.record(gateway.url)[1] is None
    (note,) = rig.notes
    assert "tracking.experiment" in note and "absolute" in note and "Got an invalid name" in note
    assert oial("sync", f"tracking.uri={gateway.url}", "tracking.experiment=/Users/me/oial").status == 0


@pytest.mark.extended
def test_a_server_that_sends_clients_to_a_bucket_is_said_to_need_boto3(rig, server, tmp_path, monkeypatch):
    (tmp_path / "hidden").mkdir(mode=0o700)
    (tmp_path / "hidden" / "boto3.py").write_text(
        "raise ModuleNotFoundError(\"No module named 'boto3'\", name='boto3')"
    )
    monkeypatch.syspath_prepend(tmp_path / "hidden")
    for name in ("MLFLOW_S3_ENDPOINT_URL", "AWS_ENDPOINT_URL"):
        monkeypatch.setenv(name, server.url)
    monkeypatch.setattr(tracker, "_shared", None)
    client_of(server.url).create_experiment("bucket", "s3://bucket/artifacts")
    rig.record(server.url, "bucket")
    tracker.shared_worker().end()
    (note,) = rig.notes
    assert "s3://bucket/artifacts" in note and "needs the Python package boto3" in note
    assert [run.info.status for run in runs_of(client_of(server.url), "bucket").values()] == ["FINISHED"]


def test_mlflows_process_imports_neither_from_here_nor_from_where_others_can_write(tmp_path, monkeypatch):
    folders = {"here": 0o700, "anyones": 0o1777, "the_groups": 0o770, "mine": 0o755}
    for name, mode in folders.items():
        (tmp_path / name).mkdir()
        (tmp_path / name).chmod(mode)
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setattr(sys, "path", ["", "../mine", *(str(tmp_path / name) for name in [*folders, "missing"])])
    worker = tracker.WorkerProcess()
    try:
        process = psutil.Process(worker.supervisor.pid)
        environment = wait_until(process.environ, 5)  # The kernel shows none in a process's first moment.
        assert (process.cwd(), environment["PYTHONPATH"].split(os.pathsep)) == ("/", [str(tmp_path / "mine")])
        assert "-P" in process.cmdline()
    finally:
        worker.end()
