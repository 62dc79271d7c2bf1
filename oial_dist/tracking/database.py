"""MLflow's databases. Only copies are migrated, since the MLflow that made one could then no longer open it."""

import os
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import mlflow
import mlflow.db
import sqlalchemy

from oial_dist.store.files import write_whole
from oial_dist.tracking.errors import TrackingError
from oial_dist.tracking.settings import ARTIFACTS_NAME, CACHE_NAME, DATABASE_NAME, Destination, sqlite_at

_engines: set[sqlalchemy.Engine] = set()
sqlalchemy.event.listen(sqlalchemy.Engine, "engine_connect", lambda connection: _engines.add(connection.engine))


def connect(uri: str) -> mlflow.MlflowClient:
    """MLflow keeps the artifacts of its Default experiment under the working directory, and may make a folder there."""
    with _cache_folder() as folder, chdir(folder / ARTIFACTS_NAME):
        return mlflow.MlflowClient(uri, registry_uri=uri)


def disconnect() -> None:
    """MLflow keeps connections for ever, even to a file that was replaced. Its setting for no pool slows sweeps."""
    while _engines:
        _engines.pop().dispose()


def usable(destination: Destination) -> Destination:
    """Ask before MLflow sees the address, since its client migrates whatever database it opens.

    A store is shared by people with other MLflows, and each schema gets a file of its own there.
    """
    file = destination.database
    if not destination.is_sql or (file and not file.exists()) or _schema(destination.uri) in (None, _our_schema()):
        return destination
    if file and destination.is_in_store and file.name == DATABASE_NAME:
        return usable(replace(sqlite_at(_second_file(file.parent)), is_in_store=True))
    raise TrackingError(
        f"its tables are not those of MLflow {mlflow.__version__}, and changing them could break a server that uses "
        "them; give that server's http address in tracking.uri, or run `mlflow db upgrade` if the database is yours"
    )


def create_if_missing(database: Path) -> None:
    """Call with the lock held. MLflow's own migration takes seconds, and a kill in it leaves a useless file."""
    if not (database.exists() and database.stat().st_size):
        others = database.parent.glob("mlflow*.db") if database == _second_file(database.parent) else ()
        with _empty_database() as empty:
            copies = map(_migrated_copy, sorted(others, key=lambda other: -other.stat().st_mtime))
            write_whole(database, next(filter(None, copies), None) or empty.read_bytes())


def _second_file(folder: Path) -> Path:
    return folder / f"{Path(DATABASE_NAME).stem}-{_our_schema()}.db"


def _migrated_copy(database: Path) -> bytes | None:
    """So that runs keep their ids, and the notes that people wrote on them. None for that of a later MLflow."""
    with tempfile.TemporaryDirectory(prefix="oial-") as scratch, suppress(Exception):
        copy = Path(scratch, DATABASE_NAME)
        with closing(_to_read(database)) as old, closing(sqlite3.connect(copy)) as new:
            old.backup(new)
        if _schema(uri := sqlite_at(copy).uri):
            mlflow.db.commands.main(["upgrade", uri], standalone_mode=False)
            disconnect()
            return copy.read_bytes()
    return None


def _to_read(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)


def _schema(uri: str) -> str | None:
    """The name of its last migration. None if the database is empty."""
    with sqlalchemy.create_engine(uri, poolclass=sqlalchemy.NullPool).connect() as connection:
        tables = sqlalchemy.inspect(connection).get_table_names()
        if "alembic_version" not in tables:
            return "" if tables else None
        return " ".join(connection.scalars(sqlalchemy.text("SELECT version_num FROM alembic_version")))


@cache
def _our_schema() -> str | None:
    with _empty_database() as empty:
        return _schema(sqlite_at(empty).uri)


@contextmanager
def _empty_database() -> Iterator[Path]:
    with _cache_folder() as folder:
        cached, fresh = folder / f"mlflow-{mlflow.__version__}.db", folder / f".{secrets.token_hex(8)}.tmp"
        if not _is_sound(cached):
            connect(sqlite_at(fresh).uri)
            disconnect()
            fresh.replace(cached)
        yield cached


@contextmanager
def _cache_folder() -> Iterator[Path]:
    """A temporary one stands in where the user's cannot be written."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), CACHE_NAME)  # noqa: PTH111
    with tempfile.TemporaryDirectory(prefix="oial-") as scratch:
        with suppress(OSError):
            if folder.is_absolute():
                (folder / ARTIFACTS_NAME).mkdir(parents=True, exist_ok=True)
        if not all(os.access(place, os.W_OK) for place in (folder, folder / ARTIFACTS_NAME)):
            folder = Path(scratch, CACHE_NAME)
            (folder / ARTIFACTS_NAME).mkdir(parents=True)
        yield folder


def _is_sound(database: Path) -> bool:
    with suppress(sqlite3.Error), closing(_to_read(database)) as connection:
        is_whole = connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        return is_whole and connection.execute("PRAGMA page_count").fetchall() != [(0,)]
    return False
