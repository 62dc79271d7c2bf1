"""MLflow's SQLite file: made once and whole, and kept pointing at its artifacts when the store moves."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import mlflow
from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore

from oial_dist.tracking.settings import ARTIFACTS_NAME, DATABASE_NAME, sqlite_at


def create_if_missing(database: Path) -> None:
    """Call with the lock held. MLflow's own migration takes seconds, and a kill in it leaves a useless file."""
    if database.exists() and database.stat().st_size:
        return
    with tempfile.TemporaryDirectory(prefix="oial-") as scratch:
        _install(_empty_database(Path(scratch)), database)


def follow_move(database: Path) -> None:
    """MLflow keeps absolute paths. Point those of a moved or copied database at the artifacts beside it."""
    here = database.with_name(ARTIFACTS_NAME).as_uri()
    with closing(sqlite3.connect(database, timeout=10)) as connection, connection:
        (default,) = connection.execute("SELECT artifact_location FROM experiments WHERE experiment_id = 0").fetchone()
        before = default.rpartition("/")[0]
        if before == here or not before.endswith(
            f"/{ARTIFACTS_NAME}"
        ):  # The latter is a database that we did not make.
            return
        for table, column in (("experiments", "artifact_location"), ("runs", "artifact_uri")):
            connection.execute(
                f"UPDATE {table} SET {column} = :here || substr({column}, length(:before) + 1) "
                f"WHERE substr({column}, 1, length(:before)) = :before",
                {"here": here, "before": before},
            )


def _empty_database(scratch: Path) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    cached = cache / "oial-dist" / f"mlflow-{mlflow.__version__}.db"
    if cache.is_absolute() and _is_sound(cached):
        return cached
    fresh = scratch / DATABASE_NAME
    SqlAlchemyStore(sqlite_at(fresh).uri, (scratch / ARTIFACTS_NAME).as_uri()).engine.dispose()
    with suppress(OSError):
        if cache.is_absolute():
            cached.parent.mkdir(parents=True, exist_ok=True)
            _install(fresh, cached)
    return fresh


def _is_sound(database: Path) -> bool:
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        is_whole = connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        return is_whole and connection.execute("SELECT count(*) FROM experiments").fetchall() == [(1,)]
    return False


def _install(source: Path, target: Path) -> None:
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        shutil.copyfile(source, unfinished)
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
