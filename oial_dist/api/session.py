"""All that a command works with: the store, the recorder, the pool of workers and the progress display."""

from contextlib import ExitStack
from types import TracebackType
from typing import Self

from oial_dist.api.recording import Recorder
from oial_dist.cluster import Pool
from oial_dist.config import Settings
from oial_dist.report.progress import ProgressDisplay
from oial_dist.runs.progress import Progress, Silent
from oial_dist.store import Store
from oial_dist.tracking import TrackingSettings


class Session:
    """A context manager. Bad settings are refused before anything is started or written."""

    recorder: Recorder

    def __init__(self, settings: Settings, show_progress: bool = True) -> None:
        display = ProgressDisplay()
        self.note = display.note
        self.progress: Progress = display if show_progress else Silent()
        self.pool = Pool(settings.cluster, self.note)
        self.store = Store(settings.store, self.note)
        self._tracking = TrackingSettings(settings.tracking_uri, settings.tracking_experiment)
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        self.store.require_writable()
        with ExitStack() as exits:
            exits.callback(self.progress.clear)
            self.recorder = exits.enter_context(Recorder(self.store, self._tracking, self.note))
            exits.enter_context(self.pool)
            self._exits = exits.pop_all()
        return self

    def release_workers(self) -> None:
        """Let the pool go early, so that Ray shuts down while plots are drawn and MLflow is brought up to date."""
        if isinstance(self.progress, ProgressDisplay):
            self.progress.wait_for("Drawing plots and updating MLflow")
        self.pool.close()

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._exits.__exit__(kind, error, traceback)
