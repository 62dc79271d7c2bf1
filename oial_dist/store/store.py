"""The store as the rest of the product sees it."""

import json
import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from oial_dist.base.errors import CheckError, InputError, RunError
from oial_dist.base.record import RunRecord, StatusUpdate
from oial_dist.series import Piece, Series, Span
from oial_dist.store.covers import Cover, choose, reconcile
from oial_dist.store.deletions import RUN_ID, Deletions
from oial_dist.store.drivers import Drivers, Heartbeat
from oial_dist.store.files import Files, LocalFiles, T, blame, cause
from oial_dist.store.formats import FORMAT, load_all, refuse_newer, seal
from oial_dist.store.pruning import Pruning
from oial_dist.store.run_folder import RunFolder
from oial_dist.store.series_folder import SERIES_KEY, SeriesFolder
from oial_dist.store.suspects import Suspects
from oial_dist.store.tags import Tags
from oial_dist.store.writer import Writer

KILLED = "its process was killed, or lost touch with the store"
# Left in a `runs/` that had lost its runs. On a bare mount point, the volume hides it again when it is back.
RUNS_MISSING = "runs/.others-missing"

_MARKER = "oial-store.json"


class Store:
    def __init__(self, location: str, note: Callable[[str], None]) -> None:
        self.note = note
        self._files = _open(location, note)
        self._is_known_format = False
        self.location = self._files.location
        self.folder = self._files.root if isinstance(self._files, LocalFiles) else None
        self.address = self._files.address
        self._drivers, self.suspects = Drivers(self._files), Suspects(self._files)
        self.tags, self.deletions = Tags(self._files, cache(note)), Deletions(self._files)
        self.pruning = Pruning(self._files, note)

    def require_writable(self) -> None:
        """Create the store if need be. If that fails, nothing is left behind."""
        try:
            self._check_format()
            self._files.write(_MARKER, json.dumps({"format": FORMAT}).encode() + b"\n")
            if self.folder and self._has_games_of_no_run():
                self._files.write(RUNS_MISSING, b"")
        except OSError as error:
            raise blame(error)(f"store={self.location}: cannot write there: {cause(error)}.") from error

    def exists(self) -> bool:
        with self.failing_to("read"):
            return any(entry.name in (_MARKER, "runs", "series") for entry in self._files.entries(""))

    def stop_waiting(self) -> None:
        """From now on, fail at once in an outage: the user wants to leave."""
        self._files.patience = 0.0

    def cover(self, series: Series, stop: int) -> Cover:
        """What the store has of the first `stop` games, and what it lacks."""
        return choose(self.pieces(series), Span(0, stop))

    def pieces(self, series: Series) -> list[Piece]:
        """They are reconciled."""
        with self.failing_to("read"):
            return reconcile(self.series_folder(series.key).pieces())

    def writer(self) -> Writer:
        self._check_format()
        return Writer(self._files, self.note)

    def series_keys(self) -> list[str]:
        return self._names("series", SERIES_KEY)

    def series_folder(self, key: str) -> SeriesFolder:
        self._check_format()
        return SeriesFolder(self._files, key, self.note)

    def run_ids(self) -> list[str]:
        names, hidden = self._names("runs", RUN_ID), self._being_deleted()
        return [name for name in names if name not in hidden]

    def may_lack_runs(self) -> bool:
        """Whether games have been seen without any run, as when the volume of `runs/` is away."""
        return self._has_games_of_no_run() or self._files.read(RUNS_MISSING) is not None

    def has_record(self, run_id: str) -> bool:
        with self.failing_to("read"):
            return self._files.read(f"runs/{run_id}/run.json") is not None

    def has_files(self, run_id: str) -> bool:
        return any(not entry.name.startswith(".") for entry in self._files.entries(f"runs/{run_id}"))

    def run_folder(self, run_id: str) -> RunFolder:
        self._check_format()
        return RunFolder(self._files, run_id)

    def save_run(self, record: RunRecord) -> None:
        with self.failing_to("write to"):
            folder = self.run_folder(record.run_id)
            if record.status != "running" and record.parent_id is None:  # A point is saved only once.
                folder.save_ending(record)
            folder.save_record(record)

    def find_run(self, name: str) -> str:
        """The id of the one run that our id, MLflow's id or a prefix of either names."""
        prefix = name.strip().lower()
        if RUN_ID.fullmatch(prefix) and self.has_files(prefix) and prefix not in self._being_deleted():
            return prefix
        run_ids = self.run_ids() if prefix else []
        if prefix.startswith("r"):
            found = [run_id for run_id in run_ids if run_id.startswith(prefix)]
        else:
            aliases = self.mlflow_ids(run_ids)
            found = [run_id for run_id in run_ids if any(alias.startswith(prefix) for alias in aliases[run_id])]
        if not found:
            raise InputError(f"{name!r}: no such run in {self.location}. `oial runs` lists them.")
        if len(found) > 1:
            some = ", ".join([*found[:5], "..."] if len(found) > 5 else found)
            raise InputError(f"{name!r} could be any of {len(found):,} runs ({some}). Give more of the id.")
        return found[0]

    def mlflow_ids(self, run_ids: list[str]) -> dict[str, list[str]]:
        return self._of_each(run_ids, RunFolder.mlflow_ids)

    def failed_audits(self, run_ids: list[str]) -> list[str]:
        """Those of the runs whose last verdict is `fail`."""
        audits = self._of_each(run_ids, RunFolder.audit)
        return [run_id for run_id, audit in audits.items() if audit and audit.get("verdict") == "fail"]

    def progress(self, records: Sequence[RunRecord]) -> dict[str, StatusUpdate]:
        """The last word of each that has not finished and has given one, by its id."""
        updates = self._of_each([one.run_id for one in records if one.status != "finished"], RunFolder.progress)
        return {run_id: update for run_id, update in updates.items() if update}

    def load_run(self, name: str) -> RunRecord:
        with self.failing_to("read"):
            run_id = self.find_run(name)
            record = self._current(run_id, self._drivers.is_alive)
        if record is None:
            raise CheckError(f"{self.run_folder(run_id).address('run.json')} is missing.")
        return record

    def list_runs(self, damaged: list[str] | None = None) -> list[RunRecord]:
        """Every sound record, oldest first. The others are reported, and their ids added to `damaged`."""
        is_alive = cache(self._drivers.is_alive)

        def read(run_id: str) -> RunRecord | None:
            try:
                return self._current(run_id, is_alive)
            except CheckError as damage:
                self.note(f"Run {run_id} is left out: {damage}")
                if damaged is not None:
                    damaged.append(run_id)
                return None

        with self.failing_to("read"):
            records = self._files.each(read, self.run_ids())
        return sorted(filter(None, records), key=lambda record: (record.started, record.run_id))

    def save_played(self, game: Mapping[str, object]) -> None:
        """Keep a game that a person played."""
        with self.failing_to("write to"):
            self._check_format()
            self._files.write(f"played/{secrets.token_hex(8)}.json", seal(game))

    def list_played(self) -> list[dict[str, Any]]:
        """The games that people played, in no order. Damaged ones are reported."""
        with self.failing_to("read"):
            self._check_format()
            return load_all(self._files, "played", dict[str, Any], self.note)

    def heartbeat(self) -> Heartbeat:
        """Records whose `environment["driver"]` is its `driver_id` count as running while it beats."""
        return Heartbeat(self._files)

    def has_living_driver(self, record: RunRecord) -> bool:
        return self._drivers.is_alive(record.environment.get("driver", ""))

    def close_killed_runs(self) -> list[RunRecord]:
        """Save the runs of dead drivers as interrupted, and return them. Quick when no driver has died."""
        closed = []
        with suppress(OSError):  # Readers work it out for themselves, so a read-only store is no worse off.
            dead = self._drivers.dead()
            for record in self.list_runs() if dead else []:
                if record.error == KILLED and record.environment.get("driver") in dead:
                    self.run_folder(record.run_id).save_record(record)
                    closed.append(record)
            for driver_id in dead:
                self._drivers.forget(driver_id)
        return closed

    def _of_each(self, run_ids: list[str], read: Callable[[RunFolder], T]) -> dict[str, T]:
        with self.failing_to("read"):
            found = self._files.each(lambda run_id: read(self.run_folder(run_id)), run_ids)
        return dict(zip(run_ids, found, strict=True))

    def _current(self, run_id: str, is_alive: Callable[[str], bool]) -> RunRecord | None:
        folder = self.run_folder(run_id)
        record = folder.record()
        if record is None or record.status != "running" or is_alive(driver := record.environment.get("driver", "")):
            return record
        # The driver may have finished and left between the two reads.
        record = folder.record()
        if record is None or record.status != "running":
            return record
        ended = max(self._drivers.last_seen(driver) or 0, record.started)
        return replace(record, status="interrupted", error=KILLED, ended=ended)

    def _has_games_of_no_run(self) -> bool:
        return bool(self.series_keys()) and not self.deletions.is_any_run_known()

    def _being_deleted(self) -> set[str]:
        with self.failing_to("read"):
            return {run_id for deletion in self.deletions.begun() for run_id in deletion.run_ids}

    def _names(self, folder: str, pattern: re.Pattern[str]) -> list[str]:
        with self.failing_to("read"):
            self._check_format()
            return sorted(entry.name for entry in self._files.entries(folder) if pattern.fullmatch(entry.name))

    def _check_format(self) -> None:
        if self._is_known_format:
            return
        marker = self._files.read(_MARKER)
        try:
            version = FORMAT if marker is None else json.loads(marker)["format"]
        except (ValueError, KeyError, TypeError):
            version = FORMAT
            self.note(f"{self._files.address(_MARKER)} is damaged. Going by the format that each file states.")
        refuse_newer(version, f"the store {self.location}")
        self._is_known_format = True

    @contextmanager
    def failing_to(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            failure = InputError if isinstance(error, FileNotFoundError) else RunError
            raise failure(f"cannot {verb} the store {self.location}: {cause(error)}.") from error


def _open(location: str, note: Callable[[str], None]) -> Files:
    scheme = match[1].lower() if (match := re.match(r"([A-Za-z][A-Za-z0-9+]+):/", location)) else None
    if scheme == "s3" and location[3:5] == "//":
        from oial_dist.store.s3 import S3Files

        return S3Files(location, note)
    if scheme == "file":
        location = unquote(urlsplit(location).path)
    elif scheme or not location.strip() or "\0" in location:
        raise InputError(f"store={scheme + ':...' if scheme else ''}: give a folder or s3://BUCKET/PATH.")
    return LocalFiles(Path(os.path.abspath(os.path.expanduser(location))))  # noqa: PTH100, PTH111
