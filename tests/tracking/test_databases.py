"""No database is ever migrated, and a store serves people with different versions of MLflow."""

import importlib.util
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from oial_dist.store import Store
from oial_dist.tracking import Tracker
from tests.support.command import oial
from tests.support.mlflow_client import client_of, in_database, runs_of
from tests.support.servers import mlflow_server, unused_port
from tests.support.team_mlflow import OldServer

RUN = ("run", "games=64", "cluster=inline", "engine=reference", "--json")


def of_a_later_mlflow(folder):
    with Tracker(f"sqlite:///{folder}/mlflow.db", None) as tracker:
        tracker.open()
    in_database(folder, "UPDATE alembic_version SET version_num = 'later'")
    return Path(folder, "mlflow.db")


@pytest.mark.parametrize("scheme", ["sqlite", "sqlite+pysqlite"])
def test_another_programs_database_is_given_no_tables(rig, tmp_path, scheme):
    with closing(sqlite3.connect(file := tmp_path / "accounts.db")) as connection:
        connection.execute("CREATE TABLE invoices (amount)")
    before = file.read_bytes()
    run_id, _ = rig.record(f"{scheme}:///{file}")
    assert file.read_bytes() == before
    assert rig.store.load_run(run_id).status == "finished"
    (note,) = rig.notes
    assert "not those of MLflow" in note


def test_a_missing_driver_of_a_database_is_named_with_its_remedy(rig):
    assert not importlib.util.find_spec("MySQLdb"), "this test needs a driver that is not installed"
    rig.record()
    outcome = oial("sync", f"tracking.uri=mysql://127.0.0.1:{unused_port()}/mlflow")
    assert outcome.status == 3
    assert "`pip install mysqlclient`" in outcome.err


def test_a_store_whose_database_is_of_another_mlflow_gets_a_second_one(rig):
    earlier, _ = rig.record()
    theirs = of_a_later_mlflow(rig.store.folder)
    rig.store = Store(str(shutil.copytree(theirs.parent, "ours")), rig.notes.append)  # MLflow caches by path.
    before = Path("ours/mlflow.db").read_bytes()
    later, mlflow_id = rig.record()
    assert mlflow_id
    assert rig.notes == []
    (line,) = oial("sync", "--json", "store=ours").lines
    assert (line["updated"], line["unchanged"]) == (1, 1)
    assert set(runs_of(client_of(line["tracking_uri"]))) == {earlier, later}
    assert Path("ours/mlflow.db").read_bytes() == before


@pytest.mark.extended
@pytest.mark.lengthy
@pytest.mark.timeout(900)
def test_the_database_of_an_older_server_is_left_alone_and_the_server_takes_the_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with mlflow_server(tmp_path / "team", kind=OldServer) as server:
        client_of(server.url).create_experiment("theirs")
        server.stop()
        before = (database := server.folder / "server.db").read_bytes()
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{database}")
        played = oial(*RUN)
        run_id = played.lines[0]["run_id"]
        others = [oial(*words) for words in (["audit", run_id], ["sync"], ["tag", run_id, "a=1"])]
        assert database.read_bytes() == before
        others.append(oial("ui"))
        assert [outcome.status for outcome in (played, *others)] == [0, 3, 3, 0, 3]
        assert all("not those of MLflow" in outcome.out + outcome.err for outcome in (played, *others))
        assert oial("sync", "tracking.uri=sqlite:///mine/mlflow.db").status == 0
        assert database.read_bytes() == before

        shutil.copy(database, in_store := Path("oial-results/mlflow.db"))  # As a colleague's MLflow would have made it.
        monkeypatch.delenv("MLFLOW_TRACKING_URI")
        assert oial("audit", run_id).status == 0
        assert in_store.read_bytes() == before
        assert client_of(oial("sync", "--json").lines[0]["tracking_uri"]).get_experiment_by_name("theirs")

        server.start()
        monkeypatch.setenv("MLFLOW_TRACKING_URI", server.url)
        assert oial("sync", "--json").lines[0]["updated"] == 1
        assert oial("audit", run_id, "--json").lines[0]["checks"]["mlflow"] == "pass"
        assert runs_of(client_of(server.url))[run_id].data.tags["a"] == "1"
