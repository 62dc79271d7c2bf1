"""Detached jobs, which go on in a Ray cluster after the sender has left: a client of Ray's Jobs API.

It speaks the REST protocol itself, since Ray's own client has no timeouts, and lets RAY_ADDRESS overrule the address
that it is given, which would send a job to the wrong cluster.
"""

import hashlib
import http.client
import io
import json
import os
import re
import shlex
import time
import urllib.error
import urllib.request
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import quote

import msgspec

from oial_dist.base.errors import InputError, RunError, suggest
from oial_dist.base.libraries import REQUIREMENTS, requirements
from oial_dist.base.safe_text import printable
from oial_dist.cluster.addresses import COMMAND_KEY, CONNECT_SECONDS, dashboard_url, is_loopback
from oial_dist.cluster.shipping import package_files

# Ray kills a stopped job after three seconds, which may be too few to save its last shards and its record.
_STOPPING_SECONDS = 30
# Ray imports from the top of a job's folder, where a game called calendar.py would take the place of Python's own.
_USERS_FOLDER = "users-files"
_MOST_NODES = 10_000  # Ray lists no more.
_POLL_SECONDS = 0.5
_LOG_BYTES_A_SECOND = 100_000  # Each poll fetches the whole log, so a long one is fetched less often.

_Reply = TypeVar("_Reply")


class DetachedJob(NamedTuple):
    job_id: str
    status: str  # pending, running, succeeded, failed or stopped
    command: str
    started: float | None
    ended: float | None
    exit_status: int | None
    error: str | None  # Why Ray could not run the command, or lost it.

    @property
    def over(self) -> bool:
        return self.status not in ("pending", "running")


class _Account(msgspec.Struct):
    """What we read of Ray's account of a job. Times are in milliseconds."""

    status: str
    submission_id: str | None = None
    metadata: dict[str, str] | None = None
    start_time: float | None = None
    end_time: float | None = None
    driver_exit_code: int | None = None
    message: str | None = None

    def job(self) -> DetachedJob:
        assert self.submission_id and self.metadata
        started, ended = (moment / 1000 if moment else None for moment in (self.start_time, self.end_time))
        status, exit_status = self.status.lower(), self.driver_exit_code
        error = (self.message or "").strip().partition("\n")[0] if status == "failed" and not exit_status else None
        return DetachedJob(self.submission_id, status, self.metadata[COMMAND_KEY], started, ended, exit_status, error)


class _Node(msgspec.Struct):
    state: str
    resources_total: dict[str, float]


class UnreachableError(RunError):
    """The cluster does not answer. It may again."""


class JobsApi:
    def __init__(self, address: str | None) -> None:
        self.url = dashboard_url(address)
        # A tunnel to the cluster must not be sent through the company's proxy.
        proxies = urllib.request.ProxyHandler({} if is_loopback(self.url) else None)
        self._opener = urllib.request.build_opener(proxies)

    def submit(
        self, job_id: str, words: Sequence[str], files: Mapping[str, bytes], folder: str, metadata: Mapping[str, str]
    ) -> None:
        """Start this very `oial` with these words on the head node. `folder`, where it runs, lies among the `files`."""
        inside = shlex.quote(f"{_USERS_FOLDER}/{folder}")
        steps = [
            "PYTHONSAFEPATH=1 python3 -m oial_dist.base.libraries",  # As -P, which an old Python would refuse.
            f"mkdir -p {inside} && cd {inside}",
            f"exec python3 -P -m oial_dist {shlex.join(words)} cluster.address=auto",
        ]
        variables = {"RAY_JOB_STOP_WAIT_TIME_S": str(_STOPPING_SECONDS), REQUIREMENTS: "\n".join(requirements())}
        environment: dict[str, object] = {"env_vars": variables, "py_modules": [self._upload(package_files())]}
        entrypoint = " && ".join(steps)
        if files:
            environment["working_dir"] = self._upload({f"{_USERS_FOLDER}/{path}": files[path] for path in files})
        job = {"submission_id": job_id, "entrypoint": entrypoint, "runtime_env": environment, "metadata": metadata}
        self._request("POST", "jobs/", json.dumps(job).encode())

    def jobs(self) -> list[DetachedJob]:
        """Those that `oial submit` sent, oldest first."""
        ours = [told.job() for told in self._get("jobs/", list[_Account]) if COMMAND_KEY in (told.metadata or {})]
        return sorted(ours, key=lambda job: job.started or 0.0)

    def find(self, prefix: str) -> str:
        """The id of the one job that begins so."""
        ids = [job.job_id for job in self.jobs()]
        found = [job_id for job_id in ids if prefix and job_id.startswith((prefix, f"oial-{prefix}"))]
        if len(found) > 1:
            raise InputError(f"{prefix}: several jobs begin so: {', '.join(found[:5])}.")
        if not found:
            hint = suggest(prefix, ids[-10:]) if ids else "It has none."
            raise InputError(f"{printable(prefix)}: no such job at {self.url} since its head started. {hint}")
        return found[0]

    def job(self, job_id: str) -> DetachedJob:
        return self._get(_path(job_id), _Account).job()

    def log(self, job_id: str) -> str:
        return self._get(f"{_path(job_id)}/logs", str, "logs")

    def follow(self, job_id: str, patience: float, note: Callable[[str], None]) -> Iterator[str]:
        """The lines that a job has printed, and then those that it prints, until it is over."""
        shown, silent_since = 0, None
        while True:
            try:
                over = self.job(job_id).over
                log = self.log(job_id)
            except UnreachableError as error:
                if silent_since is None:
                    silent_since = time.monotonic()
                    note(f"Trying again for {patience:g} s: {error}")
                elif time.monotonic() - silent_since > patience:
                    raise
            else:
                whole_lines = len(log) if over else log.rfind("\n") + 1
                yield from log[shown:whole_lines].splitlines()
                if over:
                    return
                shown, silent_since = max(shown, whole_lines), None
            time.sleep(_POLL_SECONDS + shown / _LOG_BYTES_A_SECOND)

    def stop(self, job_id: str, patience: float) -> DetachedJob:
        """Stop a job, and wait while it saves what it has."""
        if not self.job(job_id).over:
            self._request("POST", f"{_path(job_id)}/stop")
        deadline = time.monotonic() + patience
        while not (job := self.job(job_id)).over and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        return job

    def cpus(self) -> int:
        """Of the nodes that are alive now, busy or not."""
        nodes = self._get(f"v0/nodes?limit={_MOST_NODES}", list[_Node], "data", "result", "result")
        return int(sum(node.resources_total.get("CPU", 0) for node in nodes if node.state == "ALIVE"))

    def _upload(self, files: Mapping[str, bytes]) -> str:
        package = io.BytesIO()
        with zipfile.ZipFile(package, "w") as archive:
            for path, content in files.items():
                # Without a date, the same files have the same name, and nodes keep what they have compiled of them.
                archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
        name = f"_ray_pkg_{hashlib.sha256(package.getvalue()).hexdigest()[:16]}.zip"
        self._request("PUT", f"packages/gcs/{name}", package.getvalue())
        return f"gcs://{name}"

    def _get(self, path: str, kind: type[_Reply], *keys: str) -> _Reply:
        """The part of the reply that the keys lead to."""
        try:
            return msgspec.convert(reduce(getitem, keys, json.loads(self._request("GET", path))), kind)
        except (ValueError, LookupError, TypeError):
            raise self._not_a_dashboard() from None

    def _request(self, method: str, path: str, body: bytes | None = None) -> bytes:
        request = urllib.request.Request(f"{self.url}/api/{path}", body, method=method)
        if token := _token():
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        try:
            # Starting a job takes the dashboard longer than anything else that it is asked.
            with self._opener.open(request, timeout=CONNECT_SECONDS if method == "GET" else 60) as response:
                return bytes(response.read())
        except urllib.error.HTTPError as error:
            raise self._refusal(error) from None
        except OSError as error:
            reason = getattr(error, "reason", error)
            cause = getattr(reason, "strerror", None) or reason
            raise UnreachableError(f"cannot reach a Ray dashboard at {self.url}: {cause}.") from None
        except http.client.HTTPException:
            raise self._not_a_dashboard() from None

    def _refusal(self, error: urllib.error.HTTPError) -> RunError | InputError:
        if error.code in (401, 403):
            return RunError(
                f"{self.url} refused the token. Put the cluster's in RAY_AUTH_TOKEN, "
                "or set RAY_AUTH_MODE=disabled if it has none."
            )
        last_line = error.read().decode(errors="replace").strip().rpartition("\n")[2]
        if error.code == 404 and (unknown := re.fullmatch(r"Job ([\w-]+) does not exist", last_line)):
            return RunError(
                f"{self.url} has forgotten {unknown[1]}: its head was restarted, or the job deleted. "
                "Send the same command again to go on from the store."
            )
        if error.code in (404, 405, 501):
            return self._not_a_dashboard()
        return UnreachableError(f"{self.url} answered {error.code}: {last_line[:300]!r}.")

    def _not_a_dashboard(self) -> InputError:
        return InputError(f"cluster.address={self.url}: this is no Ray dashboard. Its usual port is 8265.")


def _path(job_id: str) -> str:
    return f"jobs/{quote(job_id, safe='')}"


def _token() -> str | None:
    """The cluster's token, from the places where Ray itself looks."""
    if os.environ.get("RAY_AUTH_MODE", "").lower() == "disabled":
        return None
    file = Path(os.environ.get("RAY_AUTH_TOKEN_PATH") or "~/.ray/auth_token").expanduser()
    token = (os.environ.get("RAY_AUTH_TOKEN") or (file.read_text("latin-1") if file.is_file() else "")).strip()
    if not (token.isascii() and token.isprintable()):
        raise InputError("Ray's token must be one line of ASCII. Check RAY_AUTH_TOKEN or the token's file.")
    return token
