"""MLflow's databases. None is ever migrated, since the MLflow that made it could then no longer open it."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import mlflow
import sqlalchemy

from oial_dist.tracking.errors import TrackingError
from oial_dist.tracking.internals import disconnect, set_artifact_root
from oial_dist.tracking.settings import ARTIFACTS_NAME, DATABASE_NAME, Destination, sqlite_at


def usable(destination: Destination) -> Destination:
    """Ask before MLflow sees the address, since its client migrates whatever database it opens.

    A store is shared by people with other MLflows, and each schema gets a file of its own there.
    """
    file = destination.database
    if not destination.is_sql or (file and not file.exists()) or _schema(destination.uri) in (None, _our_schema()):
        return destination
    if file and destination.is_in_store and file.name == DATABASE_NAME:
        return usable(replace(sqlite_at(file.with_stem(f"{file.stem}-{_our_schema()}")), is_in_store=True))
    raise TrackingError(
        f"its tables are not those of MLflow {mlflow.__version__}, and changing them could break a server that uses "
        "them; give that server's http address in tracking.uri, or run `mlflow db upgrade` if the database is yours"
    )


def _schema(uri: str) -> str | None:
    """The name of its last migration. None if the database is empty."""
    with sqlalchemy.create_engine(uri, poolclass=sqlalchemy.NullPool).connect() as connection:
        tables = sqlalchemy.inspect(connection).get_table_names()
        if "alembic_version" not in tables:
            return "" if tables else None
        return " ".join(connection.scalars(sqlalchemy.text("SELECT version_num FROM alembic_version")))


@cache
def _our_schema() -> str | None:
    with tempfile.TemporaryDirectory(prefix="oial-") as scratch:
        return _schema(sqlite_at(_empty_database(Path(scratch))).uri)


def create_if_missing(database: Path) -> None:
    """Call with the lock held. MLflow's own migration takes seconds, and a kill in it leaves a useless file."""
    if database.exists() and database.stat().st_size:
        return
    with tempfile.TemporaryDirectory(prefix="oial-") as scratch:
        _install(_empty_database(Path(scratch)), database)


def _empty_database(scratch: Path) -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    cached = folder / "oial-dist" / f"mlflow-{mlflow.__version__}.db"
    if folder.is_absolute() and _is_sound(cached):
        return cached
    fresh = scratch / DATABASE_NAME
    disconnect(mlflow.MlflowClient(sqlite_at(fresh).uri))
    with suppress(OSError):
        if folder.is_absolute():
            cached.parent.mkdir(parents=True, exist_ok=True)
            _install(fresh, cached)
    return fresh


def _is_sound(database: Path) -> bool:
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        is_whole = connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        return is_whole and connection.execute("PRAGMA page_count").fetchall() != [(0,)]
    return False


def _install(source: Path, target: Path) -> None:
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        shutil.copyfile(source, unfinished)
        set_artifact_root(unfinished, target.with_name(ARTIFACTS_NAME))
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
