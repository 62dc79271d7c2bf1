"""Tagging, deleting and pruning with a store on S3 and an MLflow server."""

import pytest

from oial_dist.store import Store
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.servers import mlflow_server, s3_server, unused_port

pytestmark = pytest.mark.extended


def test_a_sweep_is_tagged_deleted_and_pruned_and_the_ui_catches_up(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("oial_dist.present.figures.png", lambda *_, **__: b"")
    down = f"tracking.uri=http://127.0.0.1:{unused_port()}"
    with s3_server() as s3, mlflow_server(tmp_path / "mlflow") as mlflow:
        store, client = s3.new_store(), client_of(mlflow.url)

        def command(*words, tracking=f"tracking.uri={mlflow.url}"):
            outcome = oial(*words, "--json", f"store={store}", tracking, "cluster=inline", "engine=reference")
            assert outcome.status == 0, outcome.err
            return outcome.lines

        kept = command("run", "games=64")[0]["run_id"]
        doomed = command("run", "games=32", "seed=9")[0]["run_id"]
        sweep = command("run", "-m", "seed=0,1", "games=128")[0]["sweep_id"]
        experiment = client.get_experiment_by_name("oial").experiment_id
        client.rename_experiment(experiment, "renamed")
        command("tag", sweep, 'for-paper=it\'s "so"')
        assert {run.data.tags.get("for-paper") for run in runs_of(client, "renamed").values()} == {None, 'it\'s "so"'}
        command("tag", sweep, "--remove", "for-paper", "paper=2")
        assert len(client.search_runs([experiment], "tags.paper = '2'")) == 3
        assert not client.search_runs([experiment], "tags.`for-paper` != ''")
        command("delete", "--yes", sweep)
        assert runs_of(client, "renamed").keys() == {kept, doomed}

        command("tag", kept, "late=yes", tracking=down)
        command("delete", "--yes", doomed, tracking=down)
        command("ui")
        assert {run_id: run.data.tags["late"] for run_id, run in runs_of(client, "renamed").items()} == {kept: "yes"}
        assert sorted(line["games"] for line in command("prune", "--yes")) == [32, 64, 128]
        assert len(Store(store, print).series_keys()) == 1 and Store(store, print).run_ids() == [kept]
        assert command("sync")[0]["restored"] == 0 and command("audit", kept)[0]["verdict"] == "pass"
