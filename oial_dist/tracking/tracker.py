"""One MLflow destination, as the rest of the product sees it. Every method may raise TrackingError.

MLflow runs in a child process. Its import takes seconds and so overlaps the run; it can be ended when a server hangs;
and the caller's own MLflow, logging and environment stay as they are. One child serves all trackers of this process.
"""

import atexit
import os
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

from oial_dist.base.child_process import ChildProcess
from oial_dist.base.safe_text import without_credentials
from oial_dist.tracking.errors import RefusalError, TrackingError
from oial_dist.tracking.settings import RETRIES, TIMEOUT, mlflow_environment, resolve

if TYPE_CHECKING:
    from oial_dist.tracking.client import Client

_SILENT_SECONDS = 120


class StillWorking:
    """What the child says before each request that it makes of MLflow."""


class WorkerProcess(ChildProcess):
    """It can be ended at any time, since SQLite and servers make each request all or nothing."""

    def __init__(self) -> None:
        super().__init__("oial_dist.tracking.worker", mlflow_environment(), grace_seconds=_SILENT_SECONDS)
        self._turn = threading.Lock()
        atexit.register(self.end)

    @property
    def is_alive(self) -> bool:
        return self.supervisor.poll() is None

    def end(self) -> None:
        atexit.unregister(self.end)
        super().end()

    def call(self, client: str, method: str, *arguments: object) -> Any:
        """It takes as long as its requests need, provided that none of them hangs."""
        patience = None if {RETRIES, TIMEOUT} & os.environ.keys() else _SILENT_SECONDS  # The user's may be longer.
        answer: object = StillWorking()
        with self._turn:
            try:
                self.connection.send((client, method, arguments, mlflow_environment()))
                while isinstance(answer, StillWorking):
                    if not self.connection.poll(patience):
                        raise TrackingError(f"it gave no answer in {patience} seconds")
                    answer = self.connection.recv()
            except BaseException as error:
                self.end()  # Its late reply would pass for that of the next call.
                if isinstance(error, EOFError | OSError):
                    raise TrackingError("the process that talks to it ended without an answer") from None
                raise
        if isinstance(answer, TrackingError):
            raise answer
        return answer


class _Proxy:
    def __init__(self, call: Callable[..., object]) -> None:
        self._call = call

    def __getattr__(self, method: str) -> Callable[..., object]:
        return partial(self._call, method)


class Tracker:
    def __init__(self, uri: str | None, store_folder: Path | None) -> None:
        """Begins to load MLflow, and returns at once."""
        self.destination = resolve(uri, store_folder)
        self.client = cast("Client", _Proxy(self._call))  # Its methods run in the child, and take no keywords.
        self._name = secrets.token_hex(8)
        self._worker: WorkerProcess | None = None
        self._is_open = False
        with suppress(TrackingError):
            self._worker = shared_worker()

    @property
    def address(self) -> str:
        return without_credentials(self.destination.uri)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self) -> WorkerProcess:
        """Wait until MLflow is loaded and its database, if it is given one, is ready. No web server is contacted."""
        if not (self._is_open and self._worker and self._worker.is_alive):
            self._worker = shared_worker()
            self.destination = self._worker.call(self._name, "open", self.destination)
            self._is_open = True
        return self._worker

    def close(self) -> None:
        if self._is_open and self._worker:
            self._is_open = False
            with suppress(TrackingError):
                self._worker.call(self._name, "disconnect")

    def hang_up(self) -> None:
        """End a call that another thread is stuck in."""
        if self._worker:
            self._worker.end()

    def _call(self, method: str, *arguments: object) -> Any:
        worker = self.open()
        try:
            return worker.call(self._name, method, *arguments)
        except TrackingError as error:
            # A server may come back with other experiments and runs than those that the client remembers.
            self._is_open = isinstance(error, RefusalError)
            raise


_shared: WorkerProcess | None = None
_starting = threading.Lock()


def shared_worker() -> WorkerProcess:
    global _shared
    with _starting:
        if _shared is None or not _shared.is_alive:
            try:
                _shared = WorkerProcess()
            except OSError as error:
                raise TrackingError(f"the process that talks to it did not start: {error}") from None
        return _shared
