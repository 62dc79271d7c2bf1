"""MLflow's UI, served to this machine alone and for as long as its caller lives."""

import http.client
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import IO, NamedTuple, NoReturn

import psutil

from oial_dist.errors import InputError, RunError
from oial_dist.model.secrets import without_credentials
from oial_dist.tracking.settings import Destination
from oial_dist.tracking.worker_process import child_command, child_environment

LOOPBACK = "127.0.0.1"

_USUAL_PORT = 5000
_START_SECONDS = 120


class Server(NamedTuple):
    url: str
    process: subprocess.Popen[bytes]
    log: IO[bytes]

    def wait(self) -> NoReturn:
        """Until Ctrl-C, unless the server fails."""
        self.process.wait()
        self.log.seek(0)
        last_words = self.log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise RunError(f"the MLflow server stopped: {without_credentials(last_words) or 'it was killed'}")


def runs_page(server_url: str, experiment_id: str) -> str:
    return f"{server_url.rstrip('/')}/#/experiments/{experiment_id}/runs?workflowType=machine_learning"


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
def serve(destination: Destination, port: int) -> Iterator[Server]:
    """Yields once the server answers."""
    assert destination.artifacts
    options = ["--host", LOOPBACK, "--port", str(port), "--workers", "1", "--no-serve-artifacts"]
    environment = {name: value for name, value in child_environment().items() if name != "MLFLOW_TRACKING_URI"} | {
        "MLFLOW_BACKEND_STORE_URI": destination.uri,  # Not an option, which other users could read in `ps`.
        "MLFLOW_DEFAULT_ARTIFACT_ROOT": destination.artifacts.as_uri(),
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    }
    with tempfile.TemporaryDirectory(prefix="oial-") as scratch, tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [*child_command(__name__, "supervise"), *options],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            cwd=scratch,
            env=environment,
            start_new_session=True,
        )
        with process:  # Leaving closes its input, and waits.
            server = Server(f"http://{LOOPBACK}:{port}", process, log)
            _await_answer(server, port)
            yield server


def supervise() -> None:
    """Runs `mlflow server`, and ends it with its workers when this process's input ends, as it does if oial dies."""
    server = psutil.Popen([sys.executable, "-P", "-m", "mlflow", "server", *sys.argv[1:]], stdin=subprocess.DEVNULL)
    caller = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    caller.start()
    family = {server}
    with suppress(psutil.Error):
        while caller.is_alive() and server.poll() is None:
            family.update(server.children(recursive=True))
            caller.join(1)
        server.suspend()  # So that it starts no worker after they are counted.
        family.update(server.children(recursive=True))
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    server.wait()
    while any(map(_is_running, family)):
        time.sleep(0.01)


def _is_running(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _await_answer(server: Server, port: int) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        if server.process.poll() is not None:
            server.wait()
        with (
            suppress(OSError, http.client.HTTPException),
            closing(http.client.HTTPConnection(LOOPBACK, port, 5)) as web,
        ):
            web.request("GET", "/health")
            if web.getresponse().status == http.HTTPStatus.OK:
                return
        time.sleep(0.1)
    raise RunError(f"the MLflow server did not answer within {_START_SECONDS} seconds.")
