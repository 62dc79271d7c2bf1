"""Telling the store and MLflow how far a run has come, from a thread of its own, so that play never waits for them."""

import threading
import time
from dataclasses import replace
from typing import Self

from oial_dist.base.record import RunRecord, Snapshot, StatusUpdate
from oial_dist.present.progress import ProgressDisplay, how_far, odds_so_far
from oial_dist.tracking.recorder import Recorder

REPORT_SECONDS = 2.0
_LAST_WORD_SECONDS = 3.0


class Reporter:
    """A context manager, which passes all on to `display`. A run that ends well before its first report leaves none."""

    def __init__(
        self, record: RunRecord, points: int, again: str, recorder: Recorder, display: ProgressDisplay
    ) -> None:
        self._record, self._points, self._again = record, points, again
        self._recorder, self._display = recorder, display
        self._latest: Snapshot | None = None
        self._began = time.monotonic()
        self._ended = threading.Event()
        self._is_cut_short = False
        self._thread = threading.Thread(target=self._work, name="oial-reporter", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._display.clear()
        self._is_cut_short = error is not None
        self._ended.set()
        self._thread.join(_LAST_WORD_SECONDS)

    @property
    def snapshot(self) -> Snapshot | None:
        """None until games are asked of the workers."""
        return self._latest and replace(self._latest, points=self._points, points_done=self._recorder.points_finished)

    def update(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        self._display.update(self.snapshot or snapshot)

    def _work(self) -> None:
        has_reported = False
        while not self._ended.wait(REPORT_SECONDS):
            if snapshot := self.snapshot:
                has_reported = True
                self._report(snapshot, is_last=False)
        if (has_reported or self._is_cut_short) and (snapshot := self.snapshot):
            self._report(snapshot.at_rest(), is_last=True)

    def _report(self, snapshot: Snapshot, is_last: bool) -> None:
        summary = how_far(snapshot)
        if snapshot.odds and (self._is_cut_short or not is_last):
            summary += f", so far {odds_so_far(snapshot)}"
        update = StatusUpdate(snapshot, summary, self._again, time.time(), int(time.monotonic() - self._began), is_last)
        self._recorder.report(self._record, update)
