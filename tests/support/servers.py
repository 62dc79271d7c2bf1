"""Real servers on loopback, which tests can take down and bring back."""

import atexit
import logging
import os
import socket
import subprocess
import sys
import threading
import time
import urllib.request
import uuid
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest

SECRET_KEY = "test-secret-never-to-be-shown"
PORTS = range(20_000, 32_768)  # Above those of Ray's workers, and below those that the system hands out.


def unused_port():
    """It stays free until its server binds it, or while that is down, as no other test and no `bind(0)` gets it."""
    for port in PORTS:
        claim = socket.socket(type=socket.SOCK_DGRAM)  # Every process sees it, and it leaves TCP's port alone.
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            atexit.register(claim.close)
            return port
    raise AssertionError(f"no port is free in {PORTS}")


class S3Server:
    """Moto, in a thread. Its objects outlive `stop`.

    `intercept` sees each request first, and may return a response to be sent instead of moto's.
    """

    def __init__(self):
        self.port = unused_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ACCESS_KEY_ID": "test-key",
            "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
            "AWS_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        }
        self.intercept = lambda request: None
        self._server = None

    def start(self):
        from moto.server import DomainDispatcherApplication, create_backend_app
        from werkzeug.serving import make_server
        from werkzeug.wrappers import Request

        moto = DomainDispatcherApplication(create_backend_app)

        def application(environ, start_response):
            return (self.intercept(Request(environ, shallow=True)) or moto)(environ, start_response)

        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self._server = make_server("127.0.0.1", self.port, application, True)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def new_store(self):
        """The location of a store in a new bucket."""
        bucket = f"bucket-{uuid.uuid4().hex[:8]}"
        urllib.request.urlopen(urllib.request.Request(f"{self.url}/{bucket}", method="PUT"), timeout=30).close()
        return f"s3://{bucket}/results"


@contextmanager
def s3_server():
    """A running server, with its address and keys in the environment."""
    server = S3Server()
    with pytest.MonkeyPatch.context() as patch, ExitStack() as cleanup:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in server.environment.items():
            patch.setenv(name, value)
        server.start()
        cleanup.callback(server.stop)
        yield server


class MlflowServer:
    """`mlflow server`, with its database and artifacts in `folder`. It takes some ten seconds to start."""

    def __init__(self, folder):
        self.folder, self.port = folder, unused_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._process = None

    def start(self):
        from oial_dist.tracking import Tracker
        from oial_dist.tracking.settings import mlflow_environment

        self.folder.mkdir(parents=True, exist_ok=True)
        with Tracker(f"sqlite:///{self.folder}/server.db", None) as tracker:
            tracker.open()  # Quicker than the server's own migration.
        options = f"--host 127.0.0.1 --port {self.port} --workers 1 --backend-store-uri sqlite:///server.db".split()
        with (self.folder / "server.log").open("ab") as log:
            self._process = psutil.Popen(
                [sys.executable, "-m", "mlflow", "server", *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=mlflow_environment() | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"},
            )
        deadline = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline:
            if self._answers():
                return
            time.sleep(0.1)
        raise AssertionError((self.folder / "server.log").read_text())

    def stop(self):
        if self._process:
            with suppress(psutil.NoSuchProcess):
                for process in [self._process, *self._process.children(recursive=True)]:
                    process.kill()
            self._process.wait(30)
            while self._answers():
                time.sleep(0.02)
            self._process = None

    def _answers(self):
        with suppress(OSError), urllib.request.urlopen(f"{self.url}/health", timeout=5):
            return True
        return False


@contextmanager
def mlflow_server(folder, started=True):
    server = MlflowServer(folder)
    try:
        if started:
            server.start()
        yield server
    finally:
        server.stop()
