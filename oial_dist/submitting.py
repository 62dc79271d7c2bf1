"""Detached jobs: runs and sweeps that go on in a Ray cluster after the sender has left."""

import posixpath
import re
import secrets
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from oial_dist import config
from oial_dist.base.errors import InputError, suggest
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.cluster.addresses import AGAIN_KEY, COMMAND_KEY
from oial_dist.cluster.jobs_api import JobInfo, JobsApi, UnreachableError

MAX_SHIPPED_BYTES = 20 * 2**20

_PRESETS = "presets"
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
    """The jobs of the cluster that `cluster.address` names among the overrides."""

    def __init__(self, overrides: Sequence[str], config_dir: str | None, multirun: bool = False) -> None:
        self._overrides = overrides
        self._multirun = multirun
        self._sweep = config.load_sweep(overrides, config_dir, multirun)
        self._settings = self._sweep.points[0].settings
        self._api = JobsApi(self._settings.cluster.address)
        self.address = self._api.url

    def submit(self, as_json: bool) -> DetachedJob:
        """Send the run that the overrides describe, with the files that it needs."""
        self._refuse_what_cannot_last()
        files, words = self._shipment()
        flags = [flag for flag, is_set in (("-m", self._multirun), ("--json", as_json)) if is_set]
        if any(path.startswith(f"{_PRESETS}/") for path in files):
            flags += ["--config-dir", _PRESETS]
        words = [word for word in words if not config.keys_of([word]) & {"store", "cluster.address"}]
        command = shlex.join(["oial", "run", *flags, *words, f"store={config.quoted(self._settings.store)}"])
        job_id = f"oial-{secrets.token_hex(4)}"
        metadata = {COMMAND_KEY: command, AGAIN_KEY: self._sweep.again.replace("oial run", "oial submit", 1)}
        self._api.submit(job_id, shlex.split(command)[1:], files, ".", metadata)
        return self.refresh(job_id)

    def price(self, as_json: bool, note: Callable[[str], None]) -> None:
        """A dry run on this machine, for the cluster's CPUs. It may be made before the cluster is up."""
        from oial_dist.store import Store
        from oial_dist.studies.dry_run import dry_run
        from oial_dist.studies.sweep import study_for

        self._refuse_what_cannot_last()
        self._shipment()
        settings, study, store = self._settings, study_for(self._sweep), Store(self._settings.store, note)
        if store.folder and not store.exists():
            note(f"This machine has no store at {store.location}, so all games count as unplayed.")
        try:
            workers = settings.cluster.workers or self._api.cpus() or None
        except UnreachableError as error:
            note(f"The cluster's size is not known: {error}")
            workers = None
        dry_run(study, replace(settings, cluster=replace(settings.cluster, workers=workers)), as_json)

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
        deadline = time.monotonic() + self._settings.cluster.timeout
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
                    note(f"Trying again for {self._settings.cluster.timeout:g} s: {error}")
                elif time.monotonic() - silent_since > self._settings.cluster.timeout:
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

    def _refuse_what_cannot_last(self) -> None:
        store = self._settings.store
        if self._settings.cluster.kind == "inline":
            raise InputError("cluster=inline: a job plays on the cluster that it is sent to. Leave this out.")
        if any(without_credentials(text) != text for text in (*self._overrides, self._settings.tracking.uri or "")):
            raise InputError(
                "a job's command and files can be read by all who use the cluster, so they take no credentials. "
                "Put them in the head node's environment, such as MLFLOW_TRACKING_PASSWORD."
            )
        if not store.lower().startswith(("/", "s3://")):
            raise InputError(
                f"store={store}: a relative store would vanish with the job. "
                "Give an absolute path on the head node, or s3://BUCKET/PATH."
            )

    def _shipment(self) -> tuple[dict[str, bytes], list[str]]:
        """The user's files by their paths in the job's folder, and the overrides that find them there."""
        sources = {f"{_PRESETS}/{name}.yaml": file for name, file in self._sweep.configs_read.items()}
        words = list(self._sweep.words)
        games = self._sweep.game_files
        named = self._sweep.rule_files | {game.written: game.path for game in games if not game.named_in}
        for number, (typed, file) in enumerate(named.items()):
            path = PurePosixPath(typed)
            if path.is_absolute() or path.parts[0] in (_PRESETS, "~") or ".." in path.parts:
                path = PurePosixPath(f"rules_{number}", file.name)
                moved = [_replace_choice(word, typed, str(path)) for word in words]
                if moved == words:
                    raise InputError(f"rules={printable(typed)}: a job cannot take this file along. Make it a preset.")
                words = moved
            sources[str(path)] = file
        for game in games:
            for yaml_path in [path for path, file in sources.items() if file == game.named_in]:
                place = posixpath.normpath(PurePosixPath(yaml_path).parent / game.written)
                if place.startswith(("/", "..")) or game.written.startswith("~"):
                    raise InputError(f"game: {printable(game.written)}: for a job, put it beside its YAML file.")
                sources[place] = game.path
        if sum(file.expanduser().stat().st_size for file in sources.values()) > MAX_SHIPPED_BYTES:
            raise InputError(f"a job takes at most {MAX_SHIPPED_BYTES // 2**20} MB of files along.")
        return {path: self._content(file) for path, file in sources.items()}, words

    def _content(self, file: Path) -> bytes:
        """A game goes with all that it uses from other files."""
        kept = [game.source for game in self._sweep.game_files if game.path == file]
        return max(kept, key=len).encode() if kept else file.expanduser().read_bytes()


def _replace_choice(word: str, old: str, new: str) -> str:
    """The word with one of its values replaced, whether that is bare, in quotes, or in quotes with escapes."""
    for before, after in ((config.quoted(old), config.quoted(new)), (old, new)):
        word = after.join(re.split(rf"""(?<=[=,('"\s]){re.escape(before)}(?=[,:@)'"\s]|$)""", word))
    return word


def _job(told: JobInfo) -> DetachedJob:
    assert told.submission_id and told.metadata
    started, ended = (moment / 1000 if moment else None for moment in (told.start_time, told.end_time))
    status, exit_status = told.status.lower(), told.driver_exit_code
    error = (told.message or "").strip().partition("\n")[0] if status == "failed" and not exit_status else None
    return DetachedJob(told.submission_id, status, told.metadata[COMMAND_KEY], started, ended, exit_status, error)
