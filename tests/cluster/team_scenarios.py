"""A team's set-up as docs/clusters.md gives it, on real servers. test_real_cluster.py runs this in its own network."""

import json
import shlex
import subprocess
from contextlib import ExitStack, suppress
from typing import NamedTuple

import psutil
import pytest

from oial_dist.store import Store
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.pools import CLASSIC
from tests.support.ray_cluster import SCRIPTS, RayCluster, kill_tree, named, ray_cluster, wait_until
from tests.support.servers import MlflowServer, S3Server, SeaweedServer, mlflow_server, s3_server
from tests.support.team_mlflow import PASSWORD, ServerOnPostgres, log_in

pytestmark = pytest.mark.timeout(900)

# On the scalar engine, Ann's lasts long enough to be caught.
GAMES = {"ann": "games=2e7", "bob": "games=1e6"}


class Team(NamedTuple):
    s3: S3Server
    mlflow: MlflowServer
    cluster: RayCluster


@pytest.fixture
def team(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "weed").mkdir()
    with ExitStack() as servers:
        s3 = servers.enter_context(s3_server(SeaweedServer(tmp_path / "weed")))
        mlflow = servers.enter_context(mlflow_server(tmp_path / "mlflow", kind=ServerOnPostgres))
        monkeypatch.setenv("MLFLOW_TRACKING_URI", mlflow.url)
        its_log_in = {"MLFLOW_TRACKING_USERNAME": "cluster", "MLFLOW_TRACKING_PASSWORD": PASSWORD}
        cluster = servers.enter_context(ray_cluster(workers=2, **its_log_in))
        for name, value in (cluster.credentials | {"RAY_API_SERVER_ADDRESS": cluster.dashboard}).items():
            monkeypatch.setenv(name, value)
        yield Team(s3, mlflow, cluster)


def succeed(*words):
    outcome = oial(*words, "--json")
    assert outcome.status == 0, outcome.err
    assert "MLflow" not in outcome.err, outcome.err  # It is named only when it is behind, or refuses.
    return outcome.lines


def watch_and_kill(cluster, store):
    """The last line of `oial watch`. The job dies with all its helpers, as under a scheduler."""
    wait_until(lambda: Store(store, print).pieces(CLASSIC), 240)
    for actor in cluster.actors():
        with suppress(psutil.NoSuchProcess):
            actor.suspend()  # So that it cannot finish first. Ray ends them with their driver.
    with subprocess.Popen([SCRIPTS / "oial", "watch", "--json", f"store={store}"], stdout=-1, text=True) as watch:
        try:
            assert next(line for line in map(json.loads, watch.stdout) if line["games_done"])["status"] == "running"
            (driver,) = named(f"store={store}", cluster.head.children(recursive=True))
            kill_tree(driver)
            *_, last = map(json.loads, watch.stdout)
            assert watch.wait(60) == 3
        finally:
            watch.kill()
    return last


@pytest.mark.lengthy
def test_two_users_send_jobs_and_one_is_killed_and_resumed(team, monkeypatch):
    bare = subprocess.run([team.cluster.python, "-c", "import oial_dist"], capture_output=True, text=True)
    assert "No module named 'oial_dist'" in bare.stderr
    client, stores, sendings = client_of(team.mlflow.url), {}, {}
    for user in ("bob", "ann"):
        log_in(monkeypatch, user)
        team.mlflow.let_edit(client.create_experiment(user), "cluster")
        stores[user] = team.s3.new_store()
        words = [GAMES[user], "engine=scalar", "cluster.workers=1", f"tracking.experiment={user}"]
        sendings[user] = ["submit", *words, f"store={stores[user]}"]

    succeed(*sendings["ann"])
    killed = watch_and_kill(team.cluster, stores["ann"])
    assert killed["status"] == "interrupted"
    assert killed["resume"].startswith("oial submit ")
    sendings["ann"] = shlex.split(killed["resume"])[1:]
    jobs = {user: succeed(*words)[0]["job_id"] for user, words in sendings.items()}

    lines = {}
    for user in ("bob", "ann"):
        log_in(monkeypatch, user)
        (line,) = succeed("submit", "follow", jobs[user])
        lines[user], run_id, store = line, line["run_id"], f"store={stores[user]}"
        (alone,) = succeed("run", GAMES[user], "cluster=inline", "tracking.uri=sqlite:///alone/mlflow.db")
        assert (line["checksum"], line["histogram"]) == (alone["checksum"], alone["histogram"])
        print(user, line["games"], line["games_reused"], line["checksum"])
        succeed("tag", run_id, f"owner={user}", store)
        (audit,) = succeed("audit", run_id, store, "cluster=inline")
        assert (audit["verdict"], audit["checks"]["mlflow"]) == ("pass", "pass")
        assert succeed("sync", store)[0]["failed"] == 0
        copy = runs_of(client, user)[run_id]
        assert (copy.info.status, copy.data.tags["checksum"]) == ("FINISHED", line["checksum"])
        assert (copy.data.tags["owner"], copy.data.tags["audit.verdict"]) == (user, "pass")

    assert 0 < lines["ann"]["games_reused"] < lines["ann"]["games"]
    copy = runs_of(client, "ann")[killed["run_id"]]
    assert (copy.info.status, copy.data.tags["oial.resume"]) == ("KILLED", killed["resume"])

    log_in(monkeypatch, "bob")
    succeed("delete", "--yes", lines["bob"]["run_id"], f"store={stores['bob']}")
    assert runs_of(client, "bob") == {}
    assert not Store(stores["bob"], print).has_files(lines["bob"]["run_id"])
    assert len(runs_of(client, "ann")) == 2
