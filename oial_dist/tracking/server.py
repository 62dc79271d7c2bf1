"""MLflow's UI, served to this machine alone and for as long as its caller lives."""

import os
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NoReturn

from oial_dist.base.child_process import ChildProcess
from oial_dist.base.errors import InputError, RunError
from oial_dist.base.safe_text import without_credentials
from oial_dist.tracking.settings import Destination, mlflow_environment

LOOPBACK = "127.0.0.1"

_USUAL_PORT = 5000
_START_SECONDS = 120


class Server(NamedTuple):
    url: str
    process: ChildProcess

    def hear(self) -> None:
        """It speaks once, when it listens."""
        try:
            self.process.connection.recv()
        except (EOFError, ConnectionError):
            cause = without_credentials(self.process.last_line()) or "it was killed"
            raise RunError(f"the MLflow server stopped: {cause}") from None

    def wait(self) -> NoReturn:
        """Until Ctrl-C, unless the server fails."""
        while True:
            self.hear()


def runs_page(server_url: str, experiment_id: str | None, view: str | None = None) -> str:
    """Without an experiment, the list of them."""
    runs = f"/{experiment_id}/runs" if experiment_id else ""
    saved = f"&viewStateShareKey={view}" if view else ""
    return f"{server_url.rstrip('/')}/#/experiments{runs}?workflowType=machine_learning{saved}"


def free_port(asked: int | None) -> int:
    """The port that was asked for; else MLflow's usual one, or any other."""
    for port in (_USUAL_PORT, 0) if asked is None else (asked,):
        try:
            with socket.create_server((LOOPBACK, port)) as probe:
                return int(probe.getsockname()[1])
        except OSError as error:
            failure = os.strerror(error.errno or 0)
    raise InputError(f"--port {asked}: {failure}. Choose another, or leave it out.")


@contextmanager
def serve(destination: Destination, port: int, experiment_id: str | None) -> Iterator[Server]:
    """Yields once the server answers."""
    switches = {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", "MLFLOW_ENABLE_AI_GATEWAY": "false"}
    with tempfile.TemporaryDirectory(prefix="oial-") as scratch:
        process = ChildProcess("oial_dist.tracking.ui_app", mlflow_environment() | switches, Path(scratch))
        try:
            process.connection.send((destination, port, experiment_id or "0", scratch))
            server = Server(f"http://{LOOPBACK}:{port}", process)
            if not process.connection.poll(_START_SECONDS):
                raise RunError(f"the MLflow server did not start within {_START_SECONDS} seconds.")
            server.hear()
            yield server
        finally:
            process.end()
