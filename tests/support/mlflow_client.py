"""MLflow's own client, to see what users see."""

import sqlite3
from contextlib import closing
from pathlib import Path


def client_of(store):
    """For the SQLite file of a store, or for any URI."""
    from mlflow import MlflowClient

    return MlflowClient(store if "://" in str(store) else f"sqlite:///{Path(store).absolute()}/mlflow.db")


def runs_of(client, experiment="oial"):
    """The experiment's runs by our id. No run may be there twice."""
    found = client.search_runs([client.get_experiment_by_name(experiment).experiment_id], max_results=50_000)
    by_id = {run.data.tags["oial.run_id"]: run for run in found}
    assert len(by_id) == len(found), "MLflow holds a run twice"
    return by_id


def in_database(store, statement, *values):
    with closing(sqlite3.connect(Path(store) / "mlflow.db")) as database, database:
        return database.execute(statement, values).fetchall()
