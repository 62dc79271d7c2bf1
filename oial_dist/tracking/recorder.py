"""Keeping the record of runs as they begin and end: in the store at once, and in MLflow as soon as may be."""

import copy
import importlib
import platform
import socket
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from typing import Self

from oial_dist.base.errors import OialError
from oial_dist.base.record import RunRecord, StatusUpdate
from oial_dist.base.safe_text import without_credentials
from oial_dist.engines.machine import build_id, hardware
from oial_dist.store.files import cause
from oial_dist.tracking.artifacts import make_artifacts
from oial_dist.tracking.live import last_words, live, metric_gap
from oial_dist.tracking.publisher import Publisher
from oial_dist.tracking.upload_queue import UploadQueue

# A plot takes longer to draw than many a point of a large sweep takes to play.
PLOTTED_CHILDREN = 30


class Recorder:
    """A context manager. Runs that are still open when it ends are recorded as failed or interrupted."""

    def __init__(self, publisher: Publisher, note: Callable[[str], None]) -> None:
        self._publisher, self._store, self._note = publisher, publisher.store, cache(note)  # Each is said once.
        self._uploads = UploadQueue(publisher, note)
        self._heartbeat = self._store.heartbeat()
        self._environment: dict[str, object] | None = None
        self._open: dict[str, RunRecord] = {}
        self._renderer = ThreadPoolExecutor(1, thread_name_prefix="oial-renderer")
        self._may_render = threading.Event()
        self._renderings: dict[str, Future[list[str]]] = {}
        self._children = self.points_finished = 0
        self._next_metrics = 0.0
        self._is_hurried = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._is_hurried = error is not None
        self._may_render.set()
        if self._is_hurried:
            self._store.stop_waiting()
        is_all_saved = False
        try:
            is_all_saved = self._close_open_runs(error)
            for rendering in self._renderings.values():
                rendering.result()
        except KeyboardInterrupt:
            self._is_hurried = True
            raise
        finally:
            self._renderer.shutdown(wait=False, cancel_futures=True)
            self._heartbeat.stop(left_runs_open=not is_all_saved)
            self._store.stop_waiting()
            self._uploads.close(self._is_hurried)

    def hold_plots(self) -> None:
        """Until `start_plotting`, or one is waited for. They would take the interpreter from a thread that plays."""
        self._renderer.submit(self._may_render.wait)

    def start_plotting(self) -> None:
        """Matplotlib takes as long to load as Ray takes to start, so it is loaded at once."""
        self._may_render.set()
        self._renderer.submit(importlib.import_module, "oial_dist.present.figures")

    def begin(self, record: RunRecord, tags: Mapping[str, str] | None = None) -> None:
        """A sweep's points are begun when they end, so they go to the store and to MLflow once."""
        if self._environment is None:
            self._environment = self._start_driver()
        record.environment = self._environment | record.environment
        self._open[record.run_id] = record
        if record.parent_id is None:
            self._store.save_run(record)
            if tags:
                with self._store.failing_to("write to"):
                    self._store.tags.change(record.run_id, tags)
            self._uploads.put(copy.deepcopy(record))

    def finish(self, record: RunRecord, result: dict[str, object]) -> None:
        record.result, record.status, record.ended = result, "finished", time.time()
        self._store.save_run(record)
        self._render(record)
        del self._open[record.run_id]
        self.points_finished += record.parent_id is not None

    def report(self, record: RunRecord, update: StatusUpdate) -> None:
        """No failure of this is the run's. MLflow gets the last update from the store, with the ended record."""
        if not update.is_last:
            self._uploads.meanwhile(record.run_id, partial(self._send_live, update))
        with suppress(OSError, OialError):
            self._store.run_folder(record.run_id).save_progress(update)

    def _send_live(self, update: StatusUpdate, mlflow_id: str) -> None:
        shown = live(update, "running")
        if update.seconds < self._next_metrics:
            shown = shown._replace(metrics={})
        else:
            self._next_metrics = update.seconds + metric_gap(update.seconds)
        self._publisher.tracker.client.log_live(mlflow_id, shown, last_words(update))

    def artifact_path(self, record: RunRecord, name: str) -> str:
        """Where an artifact of a finished run is, once it is there."""
        address = self._store.run_folder(record.run_id).address(name)
        return address if name in self._files_of(record) else f"{address} once `oial sync` has made it"

    def mlflow_run_id(self, record: RunRecord) -> str | None:
        """None if MLflow is down, or slower than a run should wait for."""
        if record.run_id in self._renderings:
            self._files_of(record)
        return self._uploads.mlflow_id(record.run_id)

    def _files_of(self, record: RunRecord) -> list[str]:
        self._may_render.set()
        return self._renderings[record.run_id].result()

    def _start_driver(self) -> dict[str, object]:
        self._heartbeat.start()
        for killed in self._store.close_killed_runs():
            self._uploads.put(killed)
        return {
            "code_version": build_id(),
            "python": platform.python_version(),
            "host": socket.gethostname(),
            "hardware": hardware(),
            "experiment": self._publisher.tracking.experiment,
            "driver": self._heartbeat.driver_id,
        }

    def _close_open_runs(self, error: BaseException | None) -> bool:
        """True if the store took them all."""
        is_all_saved = True
        for record in self._open.values():
            record.ended = time.time()
            record.status = "failed" if isinstance(error, Exception) else "interrupted"
            if isinstance(error, Exception):
                told = str(error) if isinstance(error, OialError) else f"{type(error).__name__}: {error}"
                record.error = without_credentials(told)
            try:
                if is_all_saved:
                    self._store.save_run(record)
            except (OialError, ValueError, TypeError):  # The error that ended the run is the one to report.
                is_all_saved = False
            if is_all_saved and (record.result is not None or record.parent_id is None):
                self._render(record)
            else:
                self._uploads.put(copy.deepcopy(record))
        return is_all_saved

    def _render(self, record: RunRecord) -> None:
        self._children += record.parent_id is not None
        with_plots = record.parent_id is None or self._children <= PLOTTED_CHILDREN
        if not with_plots:
            self._note(f"Points after the first {PLOTTED_CHILDREN} get a plot from `oial show RUN` or `oial sync`.")
        self._renderings[record.run_id] = self._renderer.submit(self._save_files, copy.deepcopy(record), with_plots)

    def _save_files(self, record: RunRecord, with_plots: bool) -> list[str]:
        """The names of those that were saved."""
        with_plots = with_plots and not (self._is_hurried and record.parent_id)
        try:
            view = self._publisher.view_of(record)
            artifacts = make_artifacts(view, lambda name: with_plots or not name.endswith(".png"), self._note)
            self._store.run_folder(record.run_id).save_artifacts(artifacts)
            return list(artifacts)
        except Exception as error:
            if record.status == "finished":
                why = cause(error) if isinstance(error, OSError) else repr(error)
                self._note(f"The plots of run {record.run_id} were not saved: {why}. `oial sync` makes them.")
            return []
        finally:
            self._uploads.put(record)
