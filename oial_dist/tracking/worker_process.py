"""Running MLflow in a child process.

Its import takes seconds and so overlaps the run; it can be ended when a server hangs; and the caller's own MLflow,
logging and environment stay as they are. One child serves all trackers of this process, and ends with it.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from oial_dist.errors import RunError
from oial_dist.model.secrets import without_credentials
from oial_dist.tracking.settings import QUIET_ENVIRONMENT

_DEFAULTS = {"MLFLOW_HTTP_REQUEST_TIMEOUT": "5"}
# MLflow's own retries take minutes, and a repeated request to create a run may create two.
_OVERRIDES = QUIET_ENVIRONMENT | {
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "0",
    "MLFLOW_ENABLE_ASYNC_LOGGING": "false",
    "OPENBLAS_NUM_THREADS": "1",
}
_CALL_SECONDS = 120
_LONGEST_CAUSE = 300


class TrackingError(RunError):
    """MLflow cannot be used for now. The message is the cause alone."""


class RefusalError(TrackingError):
    """MLflow works, and will not take this run."""


class WorkerProcess:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            child_command("oial_dist.tracking.worker", "serve"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=child_environment(),
            start_new_session=True,  # Ctrl-C must not reach it, since it records the interruption.
        )
        self._turn = threading.Lock()
        atexit.register(self.end)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, mirror: str, method: str, *arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        watchdog = threading.Timer(_CALL_SECONDS, self.end)
        watchdog.daemon = True
        with self._turn:
            try:
                watchdog.start()
                pickle.dump((mirror, method, arguments, child_environment()), self._process.stdin)
                self._process.stdin.flush()
                outcome, answer = pickle.load(self._process.stdout)
            except BaseException as error:
                self.end()  # Its late reply would pass for that of the next call.
                if isinstance(error, EOFError | OSError | ValueError | pickle.UnpicklingError):
                    raise TrackingError("the process that talks to it ended without an answer") from None
                raise
            finally:
                watchdog.cancel()
        if outcome == "done":
            return answer
        raise (RefusalError if outcome == "refused" else TrackingError)(without_credentials(answer)[:_LONGEST_CAUSE])

    def end(self) -> None:
        """SQLite and servers make each request all or nothing, so there is nothing to wind down."""
        atexit.unregister(self.end)
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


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


def child_command(module: str, function: str) -> list[str]:
    return [sys.executable, "-P", "-c", f"from {module} import {function}; {function}()"]


def child_environment() -> dict[str, str]:
    """Ours, with MLflow kept quiet, and with this very package however it came to be on our path."""
    search_path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
    return _DEFAULTS | dict(os.environ) | _OVERRIDES | {"PYTHONPATH": search_path}
