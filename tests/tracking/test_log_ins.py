"""A real server with log-ins, used by people who are not its admin."""

import json
import shutil
import time

import pytest

from oial_dist.tracking import tracker
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.servers import mlflow_server, unused_port
from tests.support.team_mlflow import ServerWithLogIns, gateway_to, log_in

pytestmark = [pytest.mark.extended, pytest.mark.lengthy, pytest.mark.timeout(600)]

OWN_DATABASE = "tracking.uri=sqlite:///oial-results/mlflow.db"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with mlflow_server(tmp_path_factory.mktemp("server"), kind=ServerWithLogIns) as server:
        yield server


@pytest.fixture(autouse=True)
def as_ann(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("oial_dist.present.figures.png", lambda *_, **__: b"picture")
    log_in(monkeypatch, "ann")


@pytest.fixture
def client(server, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", server.url)
    return client_of(server.url)


def play(*words):
    outcome = oial("run", "games=64", "cluster=inline", "engine=reference", "--json", *words)
    assert outcome.status == 0, outcome.err
    return outcome.lines[0], outcome.err


def test_runs_that_another_mlflow_had_first_are_synced_tagged_audited_and_deleted(client):
    run_id = play("tracking.experiment=moved", OWN_DATABASE)[0]["run_id"]
    synced = oial("sync", "--json")
    assert (synced.status, synced.err) == (0, "")
    assert oial("tag", run_id, "paper=2").err == ""
    assert runs_of(client, "moved")[run_id].data.tags["paper"] == "2"
    assert oial("audit", run_id).status == 0
    assert oial("delete", "--yes", run_id).status == 0
    assert runs_of(client, "moved") == {}
    assert oial("sync").status == 0


def test_a_second_user_is_told_to_name_an_experiment_and_that_works(client, monkeypatch):
    play("store=anns")
    log_in(monkeypatch, "bob")
    line, told = play()
    assert "tracking.experiment" in told
    assert "catches up" not in told
    for words in (["sync"], ["audit", line["run_id"]]):
        refused = oial(*words)
        assert refused.status == 3
        assert "tracking.experiment" in refused.out + refused.err
    assert oial("sync", "tracking.experiment=bobs").status == 0
    assert set(runs_of(client, "bobs")) == {line["run_id"]}
    assert oial("audit", line["run_id"]).status == 0


def test_a_copy_that_one_may_not_delete_is_named_and_holds_up_no_other(client, monkeypatch):
    anns = play("tracking.experiment=anns")[0]["run_id"]
    log_in(monkeypatch, "bob")
    bobs = [play(f"tracking.experiment={name}")[0]["run_id"] for name in ("first", "second")]
    oial("delete", "--yes", anns, *bobs, f"tracking.uri=http://127.0.0.1:{unused_port()}")
    outcome = oial("sync", "--json")
    assert (outcome.lines[0]["deleted"], outcome.lines[0]["failed"]) == (2, 1)
    assert f"{anns} could not be deleted" in outcome.err
    assert "permission" in outcome.err
    log_in(monkeypatch, "ann")
    assert oial("sync", "--json").lines[0]["deleted"] == 1


def test_a_wrong_password_is_named_as_the_cause(client, monkeypatch):
    log_in(monkeypatch, "ann", "not-her-password")
    told = play()[1]
    assert "MLFLOW_TRACKING_PASSWORD" in told
    assert "not-her-password" not in told


@pytest.mark.parametrize("call", ["runs/get", "experiments/get-by-name"])
def test_a_passing_error_of_the_database_is_not_taken_for_a_missing_run(server, client, call):
    name = f"flaky {call}"
    line, _ = play(f"tracking.experiment={name}")
    if call == "runs/get":  # Then only its id leads to the copy.
        client.rename_experiment(client.get_experiment_by_name(name).experiment_id, "renamed")
    error = json.dumps({"error_code": "BAD_REQUEST", "message": "QueuePool limit reached"}).encode()
    with gateway_to(server) as gateway:
        gateway.objection = lambda path, _: call in path and (400, error)
        synced = oial("sync", f"tracking.uri={gateway.url}")
        deleted = oial("delete", "--yes", line["run_id"], f"tracking.uri={gateway.url}")
    assert synced.status == 3
    assert "QueuePool" in synced.err
    assert "QueuePool" in deleted.err
    everywhere = [experiment.experiment_id for experiment in client.search_experiments()]
    assert len(client.search_runs(everywhere, f"tags.`oial.run_id` = '{line['run_id']}'")) == 1


def test_a_call_may_outlast_the_limit_on_silence_and_a_request_may_not(server, client, monkeypatch):
    play("tracking.experiment=patient")
    monkeypatch.setattr(tracker, "_SILENT_SECONDS", 6)
    with gateway_to(server) as gateway:
        # MLflow makes up to six requests to download one file, and we hear nothing between them.
        requests = []
        gateway.objection = lambda *request: requests.append(request) or time.sleep(0.5)
        assert oial("sync", f"tracking.uri={gateway.url}").status == 0
        assert len(requests) * 0.5 > 6
        gateway.objection = lambda *_: time.sleep(8)
        assert "no answer in 6 seconds" in oial("sync", f"tracking.uri={gateway.url}").err


def test_a_busy_server_with_many_runs_is_waited_for(rig, tmp_path, monkeypatch):
    rig.record(children=1150)
    sweep = play("-m", "seed=range(21)", "store=mine", OWN_DATABASE)[0]["sweep_id"]
    (tmp_path / "server").mkdir()
    shutil.copy(rig.store.folder / "mlflow.db", tmp_path / "server" / "server.db")
    with mlflow_server(tmp_path / "server", kind=ServerWithLogIns) as server, gateway_to(server) as gateway:
        client = client_of(server.url)
        experiment = client.get_experiment_by_name("oial").experiment_id
        with server.administered() as admin:
            admin.grant_user_permission("ann", "experiment", experiment, "MANAGE")

        def command(*words):
            outcome = oial(*words, "store=mine", f"tracking.uri={gateway.url}")
            assert outcome.status == 0, outcome.err
            assert "behind" not in outcome.err

        gateway.objection = lambda _, body: b"!=" in body and b"page_token" not in body and time.sleep(6)
        command("tag", sweep, "paper=2")
        assert len(client.search_runs([experiment], "tags.paper = '2'")) == 22
        command("ui")
        command("delete", "--yes", sweep)
        command("sync")
        assert len(runs_of(client)) == 1151
