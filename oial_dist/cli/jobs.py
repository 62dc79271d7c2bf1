"""Detached jobs: studies that go on in a Ray cluster after the sender has left."""

import secrets
import shlex
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from oial_dist import config
from oial_dist.base.configurable import PrimaryConfig
from oial_dist.base.errors import InputError, suggest
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.cluster.addresses import AGAIN_KEY, COMMAND_KEY
from oial_dist.cluster.jobs_api import JobInfo, JobsApi, UnreachableError
from oial_dist.config import shipping
from oial_dist.store import Store
from oial_dist.studies.commands import USUAL_KIND
from oial_dist.studies.dry_run import dry_run
from oial_dist.studies.request import Request
from oial_dist.studies.study import Launch

_POLL_SECONDS = 0.5
_LOG_BYTES_A_SECOND = 100_000  # Each poll fetches the whole log, so a long one is fetched less often.


@dataclass(frozen=True)
class DetachedJob:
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


class Jobs:
    """The jobs of the cluster that `cluster.address` names."""

    def __init__(self, settings: config.Settings) -> None:
        self._timeout, self._api = settings.cluster.timeout, JobsApi(settings.cluster.address)
        self.address = self._api.url

    def submit(self, launch: Launch, as_json: bool) -> DetachedJob:
        """Send a study with the files that it needs."""
        request, shipment = _for_the_head(launch)
        words, job_id = [*request.words(), *["--json"] * as_json], f"oial-{secrets.token_hex(4)}"
        again = shlex.join(["oial", "submit", *launch.request.words()[launch.request.kind == USUAL_KIND :]])
        metadata = {COMMAND_KEY: shlex.join(["oial", *words]), AGAIN_KEY: again}
        self._api.submit(job_id, words, shipment.files, shipment.folder, metadata)
        return self.refresh(job_id)

    def price(self, launch: Launch, as_json: bool, note: Callable[[str], None]) -> None:
        """A dry run on this machine, for the cluster's CPUs. It may be made before the cluster is up."""
        _for_the_head(launch)
        settings, store = launch.settings, Store(launch.settings.store, note)
        if store.folder and not store.exists():
            note(f"This machine has no store at {store.location}, so all games count as unplayed.")
        try:
            workers = settings.cluster.workers or self._api.cpus() or None
        except UnreachableError as error:
            note(f"The cluster's size is not known: {error}")
            workers = None
        dry_run(
            launch._replace(settings=replace(settings, cluster=replace(settings.cluster, workers=workers))), as_json
        )

    def all(self) -> list[DetachedJob]:
        """Those that `submit` sent, oldest first."""
        ours = [_job(told) for told in self._api.jobs() if COMMAND_KEY in (told.metadata or {})]
        return sorted(ours, key=lambda job: job.started or 0.0)

    def find(self, prefix: str) -> DetachedJob:
        jobs = self.all()
        found = [job for job in jobs if prefix and job.job_id.startswith((prefix, f"oial-{prefix}"))]
        if len(found) > 1:
            raise InputError(f"{prefix}: several jobs begin so: {', '.join(job.job_id for job in found[:5])}.")
        if not found:
            hint = suggest(prefix, [job.job_id for job in jobs[-10:]]) if jobs else "It has none."
            raise InputError(f"{printable(prefix)}: no such job at {self.address} since its head started. {hint}")
        return found[0]

    def stop(self, job: DetachedJob) -> DetachedJob:
        """Stop a job, and wait while it saves what it has."""
        if not job.over:
            self._api.stop(job.job_id)
        deadline = time.monotonic() + self._timeout
        while not (job := self.refresh(job.job_id)).over and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        return job

    def follow(self, job: DetachedJob, note: Callable[[str], None]) -> Iterator[str]:
        """The lines that a job has printed, and then those that it prints, until it is over."""
        shown, silent_since = 0, None
        while True:
            try:
                over = self.refresh(job.job_id).over
                log = self._api.log(job.job_id)
            except UnreachableError as error:
                if silent_since is None:
                    silent_since = time.monotonic()
                    note(f"Trying again for {self._timeout:g} s: {error}")
                elif time.monotonic() - silent_since > self._timeout:
                    raise
            else:
                whole_lines = len(log) if over else log.rfind("\n") + 1
                yield from log[shown:whole_lines].splitlines()
                if over:
                    return
                shown, silent_since = max(shown, whole_lines), None
            time.sleep(_POLL_SECONDS + shown / _LOG_BYTES_A_SECOND)

    def refresh(self, job_id: str) -> DetachedJob:
        return _job(self._api.job(job_id))


def _for_the_head(launch: Launch) -> tuple[Request, shipping.Shipment]:
    """The request as the head node must be given it, and its files. What could not last there is refused."""
    request, settings, store = launch.request, launch.settings, launch.settings.store
    if settings.cluster.kind == "inline":
        raise InputError("cluster=inline: a job plays on the cluster that it is sent to. Leave this out.")
    if any(without_credentials(text) != text for text in (*map(str, request.overrides), settings.tracking.uri or "")):
        raise InputError(
            "a job's command and files can be read by all who use the cluster, so they take no credentials. "
            "Put them in the head node's environment, such as MLFLOW_TRACKING_PASSWORD."
        )
    if not store.lower().startswith(("/", "s3://")):
        raise InputError(
            f"store={store}: a relative store would vanish with the job. "
            "Give an absolute path on the head node, or s3://BUCKET/PATH."
        )
    shipment, folder = shipping.pack(launch.files), request.config_dir
    if folder is None or not any(files.presets for files in launch.files):
        folder = None
    else:
        moved = shipping.relative(folder)
        folder = replace(folder, folder=moved) if isinstance(folder, PrimaryConfig) else moved
    request = request.with_paths(shipment.moved).without("store", "cluster.address")
    return replace(
        request, overrides=[*request.overrides, config.override("store", store)], config_dir=folder
    ), shipment


def _job(told: JobInfo) -> DetachedJob:
    assert told.submission_id and told.metadata
    started, ended = (moment / 1000 if moment else None for moment in (told.start_time, told.end_time))
    status, exit_status = told.status.lower(), told.driver_exit_code
    error = (told.message or "").strip().partition("\n")[0] if status == "failed" and not exit_status else None
    return DetachedJob(told.submission_id, status, told.metadata[COMMAND_KEY], started, ended, exit_status, error)
