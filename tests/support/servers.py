"""Real servers on loopback, which tests can take down and bring back."""

import atexit
import http.client
import json
import logging
import os
import socket
import subprocess
import sys
import threading
import time
import urllib.request
import uuid
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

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


class SeaweedServer(S3Server):
    """SeaweedFS, behind a relay. It needs a network that has only loopback.

    A request for which `is_held(method, path)` is true gets no answer, and a function in `held` delivers it.
    """

    def __init__(self, folder):
        super().__init__()
        self.folder, self.is_held, self.held = folder, lambda method, path: False, []
        self._process = self.client = None

    def start(self):
        import botocore.session

        assert [name for name, state in psutil.net_if_stats().items() if state.isup] == ["lo"], "run this `isolated`"
        rights = {"test-key": ["Admin", "Read", "Write", "List"], "may-not-list": ["Read", "Write"]}
        identities = [
            {"name": key, "credentials": [{"accessKey": key, "secretKey": SECRET_KEY}], "actions": actions}
            for key, actions in rights.items()
        ]
        (self.folder / "s3.json").write_text(json.dumps({"identities": identities}))
        options = (
            "-dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=64 "
            "-volume.max=200 -s3 -s3.port=8333 -s3.port.iceberg=0 -s3.config=s3.json"
        )
        with (self.folder / "weed.log").open("ab") as log:
            self._process = subprocess.Popen(["weed", "server", *options.split()], cwd=self.folder, stderr=log)
        deadline = time.monotonic() + 90
        while True:
            with suppress(OSError), socket.create_connection(("127.0.0.1", 8333)):
                break
            assert self._process.poll() is None and time.monotonic() < deadline, (self.folder / "weed.log").read_text()
            time.sleep(0.1)
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Relay, self))
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        self.client = botocore.session.get_session().create_client("s3", region_name="us-east-1")

    def stop(self):
        super().stop()
        if self._process:
            self._process.kill()
            self._process.wait(30)

    def new_store(self):
        bucket = f"bucket-{uuid.uuid4().hex[:8]}"
        self.client.create_bucket(Bucket=bucket)
        return f"s3://{bucket}/results"


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, weed, *arguments):
        self._weed = weed
        super().__init__(*arguments)

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        deliver = partial(_deliver, self.command, self.path, body, dict(self.headers))
        if self._weed.is_held(self.command, self.path):
            self._weed.held.append(deliver)
            self.close_connection = True
            return
        status, headers, content = deliver()
        self.send_response_only(status)
        for name, value in headers:
            if name not in ("Content-Length", "Transfer-Encoding"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_HEAD = do_PUT = do_DELETE = relay


def _deliver(*request):
    with closing(http.client.HTTPConnection("127.0.0.1", 8333, timeout=60)) as connection:
        connection.request(*request)
        answer = connection.getresponse()
        return answer.status, answer.getheaders(), answer.read()


@contextmanager
def s3_server(server=None):
    """A running server, with its address and keys in the environment."""
    server = server or S3Server()
    with pytest.MonkeyPatch.context() as patch, ExitStack() as cleanup:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name, value in server.environment.items():
            patch.setenv(name, value)
        cleanup.callback(server.stop)
        server.start()
        yield server


class MlflowServer:
    """`mlflow server`, with its database and artifacts in `folder`. It takes some ten seconds to start."""

    python, options, database = sys.executable, (), "sqlite:///server.db"

    def __init__(self, folder):
        self.folder, self.port = folder, unused_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._process = None

    def prepare(self):
        from oial_dist.tracking import Tracker

        with Tracker(f"sqlite:///{self.folder}/server.db", None) as tracker:
            tracker.open()  # Quicker than the server's own migration.

    def environment(self):
        from oial_dist.tracking.settings import mlflow_environment

        return mlflow_environment() | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        self.prepare()
        options = f"--host 127.0.0.1 --port {self.port} --workers 1 --backend-store-uri {self.database}".split()
        with (self.folder / "server.log").open("ab") as log:
            self._process = psutil.Popen(
                [self.python, "-m", "mlflow", "server", *options, *self.options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=self.environment(),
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
def mlflow_server(folder, started=True, kind=MlflowServer):
    server = kind(folder)
    try:
        if started:
            server.start()
        yield server
    finally:
        server.stop()
