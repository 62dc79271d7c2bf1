"""Which MLflow to use, and the environment in which it contacts no other host."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from oial_dist.base.child_process import child_environment

DEFAULT_EXPERIMENT = "oial"
DATABASE_NAME = "mlflow.db"
ARTIFACTS_NAME = "mlflow-artifacts"
CACHE_NAME = "oial-dist"
# Without this tag, the UI opens an experiment in its view for language models.
EXPERIMENT_KIND = ("mlflow.experimentKind", "custom_model_development")
RETRIES, TIMEOUT = "MLFLOW_HTTP_REQUEST_MAX_RETRIES", "MLFLOW_HTTP_REQUEST_TIMEOUT"
NO_TELEMETRY = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}

_NAMES_OF_FILES = ("_CERT_PATH", "_CA_BUNDLE", "_FILE", "_CREDENTIALS")
_HOME_OF_REMOTE_STORES = "oial-results"
_SQLITE = "sqlite:///"


@dataclass(frozen=True)
class TrackingSettings:
    uri: str | None = field(default=None, repr=False)  # It may hold a password.
    experiment: str = DEFAULT_EXPERIMENT

    @property
    def asked_experiment(self) -> str | None:
        return None if self.experiment == DEFAULT_EXPERIMENT else self.experiment


@dataclass(frozen=True)
class Destination:
    uri: str = field(repr=False)
    database: Path | None  # The file, if it is SQLite.
    artifacts: Path | None  # None where a server decides.
    is_in_store: bool = False

    @property
    def is_sql(self) -> bool:
        return bool(re.match(r"(sqlite|postgresql|mysql|mssql)[+:]", self.uri, re.IGNORECASE))

    def folder_beside(self, artifact_uri: str) -> Path | None:
        """Where a run's artifacts are, if that is beside the database. No call changes the path that MLflow has.

        That path is stale in a store that was moved, and in a database that was copied from the cache's empty one.
        Any other database may be someone's own, and there it counts unless the files have moved along.
        """
        root, found, rest = artifact_uri.rpartition(f"/{ARTIFACTS_NAME}/")
        if not (self.database and found and root.startswith(("file:", "/"))) or ".." in rest.split("/"):
            return None
        folder = self.database.with_name(ARTIFACTS_NAME) / rest.lstrip("/")
        return folder if self.is_in_store or root.endswith(f"/{CACHE_NAME}") or folder.is_dir() else None


def resolve(uri: str | None, store_folder: Path | None) -> Destination:
    """`uri`, else MLFLOW_TRACKING_URI, else SQLite in the store; with a store on S3, in ./oial-results."""
    uri = uri or os.environ.get("MLFLOW_TRACKING_URI")
    home = store_folder or Path(_HOME_OF_REMOTE_STORES).absolute()
    if not uri:
        return sqlite_at(home / DATABASE_NAME, home)
    if uri.startswith(_SQLITE):
        return sqlite_at(Path(unquote(uri.removeprefix(_SQLITE).partition("?")[0])).expanduser().absolute(), home)
    is_server = re.match(r"https?://|databricks", uri, re.IGNORECASE)
    if not is_server and (folder := re.fullmatch(r"(?:file:)?([^:/][^:]*)", uri)):
        uri = str(Path(folder[1]).absolute())  # MLflow's process has another working directory than ours.
    return Destination(uri, None, None if is_server else home / ARTIFACTS_NAME)


def mlflow_environment() -> dict[str, str]:
    """Ours, for a child process that runs MLflow, and has another working directory."""
    variables = {TIMEOUT: "60", **os.environ}  # A run has its own, shorter patience.
    for name, value in variables.items():
        if name.endswith(_NAMES_OF_FILES) and os.path.isfile(value):  # noqa: PTH113
            variables[name] = str(Path(value).absolute())
    return child_environment(variables | NO_TELEMETRY | {"MLFLOW_ENABLE_ASYNC_LOGGING": "false"})


def sqlite_at(database: Path, home: Path | None = None) -> Destination:
    # Only what would end or garble the path is escaped, since older SQLAlchemy takes the rest literally.
    path = re.sub(r"\?|%(?=[0-9A-Fa-f]{2})", lambda match: quote(match[0]), database.as_posix())
    is_in_store = home is not None and database == home / DATABASE_NAME
    return Destination(_SQLITE + path, database, database.with_name(ARTIFACTS_NAME), is_in_store)
