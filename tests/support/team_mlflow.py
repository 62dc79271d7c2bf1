"""MLflow as teams run it: with log-ins, in an older version, or behind a gateway."""

import http.client
import os
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from tests.support.ray_cluster import kill_tree, wait_until
from tests.support.servers import MlflowServer, unused_port

PASSWORD = "a-long-test-password"
OLD_MLFLOW = ("mlflow==2.22.5", "sqlalchemy<2.1", "setuptools<80")
# MLflow's defaults, but for the cache. Without it, checking the password takes most of each request's time.
_AUTH_SETTINGS = f"""[mlflow]
default_permission = READ
database_uri = sqlite:///basic_auth.db
admin_username = admin
admin_password = {PASSWORD}
auth_cache_ttl_seconds = 600
"""


class ServerWithLogIns(MlflowServer):
    """Ann, Bob and the cluster may read everything, and manage the experiments that they make. It needs flask-wtf."""

    options = ("--app-name", "basic-auth")

    def environment(self):
        secrets = dict.fromkeys(("MLFLOW_FLASK_SERVER_SECRET_KEY", "MLFLOW_AUTH_ADMIN_PASSWORD"), PASSWORD)
        return super().environment() | secrets | {"MLFLOW_AUTH_CONFIG_PATH": str(self.folder / "auth.ini")}

    def prepare(self):
        super().prepare()
        (self.folder / "auth.ini").write_text(_AUTH_SETTINGS)

    def start(self):
        super().start()
        with self.administered() as admin:
            for user in ("ann", "bob", "cluster"):
                admin.create_user(user, PASSWORD)

    @contextmanager
    def administered(self):
        from mlflow.server.auth.client import AuthServiceClient

        with pytest.MonkeyPatch.context() as patch:
            log_in(patch, "admin")
            yield AuthServiceClient(self.url)

    def let_edit(self, experiment_id, user):
        """As whoever is logged in."""
        from mlflow.server.auth.client import AuthServiceClient

        owner = AuthServiceClient(self.url)
        if hasattr(owner, "grant_user_permission"):
            owner.grant_user_permission(user, "experiment", experiment_id, "EDIT")
        else:
            owner.create_experiment_permission(experiment_id, user, "EDIT")


class ServerOnPostgres(ServerWithLogIns):
    """It needs `initdb` and `postgres` on the PATH, and psycopg2."""

    _postgres = None

    def prepare(self):
        port, data, log = unused_port(), self.folder / "postgres", self.folder / "postgres.log"
        self.database = f"postgresql+psycopg2://mlflow@127.0.0.1:{port}/postgres"
        (self.folder / "auth.ini").write_text(_AUTH_SETTINGS)
        not_root = ["unshare", "--map-user=1000", "--map-group=1000"]  # PostgreSQL refuses to run as root.
        create = ["initdb", "--no-sync", "--auth=trust", "--encoding=UTF8", "--username=mlflow", data]
        subprocess.run([*not_root, *create], check=True, stdout=subprocess.DEVNULL, timeout=120)
        with log.open("wb") as output:
            command = [*not_root, "postgres", "-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", ""]
            self._postgres = psutil.Popen(command, stderr=output)
        wait_until(lambda: "ready to accept" in log.read_text() or self._postgres.poll() is not None)
        assert self._postgres.poll() is None, log.read_text()

    def stop(self):
        super().stop()
        if self._postgres:
            kill_tree(self._postgres)


def log_in(monkeypatch, user, password=PASSWORD):
    monkeypatch.setenv("MLFLOW_TRACKING_USERNAME", user)
    monkeypatch.setenv("MLFLOW_TRACKING_PASSWORD", password)


class OldServer(MlflowServer):
    """MLflow 2.22, which is installed in the user's cache on first use."""

    def prepare(self):
        venv = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "oial-ci" / "mlflow-2.22"
        self.python = venv / "bin" / "python"
        venv.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{venv}.lock"):
            if not (venv / "installed").exists():
                subprocess.run([sys.executable, "-m", "venv", "--clear", venv], check=True, timeout=120)
                install = [self.python, "-m", "pip", "install", "-q", "--no-compile", *OLD_MLFLOW]
                subprocess.run(install, check=True, timeout=600, env=self.environment())
                (venv / "installed").touch()

    def environment(self):
        return super().environment() | {"PYTHONPATH": ""}


@contextmanager
def gateway_to(server):
    """It passes requests on to the server, unless its `objection` gives a status and a body."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = gateway.objection(self.path, body)
            if not reply:
                headers = {"Content-Type": "application/json", "Authorization": self.headers.get("Authorization", "")}
                with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)) as upstream:
                    upstream.request(self.command, self.path, body, headers)
                    response = upstream.getresponse()
                    reply = response.status, response.read()
            with suppress(ConnectionError):  # The client may have given up.
                self.send_response(reply[0])
                self.send_header("Content-Length", len(reply[1]))
                self.end_headers()
                self.wfile.write(reply[1])

        do_GET = do_POST = do_PUT = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as gateway:
        gateway.url, gateway.objection = f"http://127.0.0.1:{gateway.server_port}", lambda path, body: None
        threading.Thread(target=gateway.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield gateway
        finally:
            gateway.shutdown()
