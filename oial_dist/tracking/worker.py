"""The child process in which MLflow runs: it answers a tracker's calls until its connection ends."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from mlflow.exceptions import MlflowException

from oial_dist.base.safe_text import without_credentials
from oial_dist.tracking.client import Client
from oial_dist.tracking.errors import RefusalError, TrackingError
from oial_dist.tracking.experiments import FORBIDDEN, is_refusal
from oial_dist.tracking.settings import RETRIES
from oial_dist.tracking.tracker import StillWorking

_STATUS_500 = re.compile("500 Server Error|too many 500|error code 500")
_RETRIES_WHEN_BUSY = "5"  # About a minute.
_LONGEST_CAUSE = 500
_ABOUT_LOG_INS = {
    "UNAUTHENTICATED": "it wants a valid log-in, such as MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD",
    FORBIDDEN: "your log-in lacks the permission, which the experiment's owner or an admin can give",
}
# Drivers of databases, where pip knows them by another name.
_PACKAGES = {"psycopg2": "psycopg2-binary", "psycopg": "'psycopg[binary]'", "MySQLdb": "mysqlclient"}

_clients: dict[str, Client] = {}  # One for each open tracker.


def serve(connection: Connection) -> None:
    def announce() -> None:
        with suppress(OSError):  # Open runs are marked after the driver has gone.
            connection.send(StillWorking())

    with suppress(EOFError, OSError):
        while True:
            connection.send(_answer(announce, *connection.recv()))
    for client in _clients.values():
        with suppress(Exception):
            client.mark_open_runs_killed()
    os._exit(0)


def _answer(
    announce: Callable[[], None], name: str, method: str, arguments: tuple[Any, ...], environment: dict[str, str]
) -> object:
    """What the method returns, or else a TrackingError."""
    os.environ.clear()
    os.environ.update(environment)  # A notebook may set credentials between two runs.
    # Some of MLflow's calls go to this address whatever their client's is, and so might migrate another database.
    os.environ["MLFLOW_TRACKING_URI"] = _clients[name].destination.uri if name in _clients else ""
    # MLflow would retry for minutes even where nothing listens or no file can be written. So unless the user has
    # chosen, the first attempt shows whether there is hope, and in the second MLflow waits if the server is busy.
    for retries in [environment[RETRIES]] if RETRIES in environment else ["0", _RETRIES_WHEN_BUSY]:
        os.environ[RETRIES] = retries
        try:
            if method == "open":
                _clients[name] = Client(arguments[0], announce)
                return _clients[name].destination
            return getattr(_clients.pop(name) if method == "disconnect" else _clients[name], method)(*arguments)
        except Exception as error:
            root = _root(error)
            is_wrapped = isinstance(error, RefusalError) and root is not error
            cause = f"{error}: {_message(root)}" if is_wrapped else _message(root)
            failure = RefusalError if is_refusal(error) and method != "open" else TrackingError
            has_no_answer = isinstance(root, OSError) and getattr(root, "response", None) is None
            if has_no_answer or method in ("open", "log_live") or _STATUS_500.search(cause):
                break
    return failure(without_credentials(cause)[:_LONGEST_CAUSE])


def _root(error: BaseException) -> BaseException:
    while deeper := error.__cause__ or error.__context__:
        if isinstance(error, MlflowException) and isinstance(deeper, ValueError | KeyError):
            break
        error = deeper
    return error


def _message(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        package = _PACKAGES.get(error.name or "", error.name)
        return f"this needs the Python package {error.name}, so run `pip install {package}`"
    if isinstance(error, ImportError):  # The first releases of MLflow 3 allow a SQLAlchemy that they cannot use.
        return f"MLflow does not fit the libraries here ({error.msg}), so run `pip install --upgrade mlflow`"
    if isinstance(error, MlflowException) and error.error_code in _ABOUT_LOG_INS:
        return _ABOUT_LOG_INS[error.error_code]
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.split()).rstrip(".") or type(error).__name__
