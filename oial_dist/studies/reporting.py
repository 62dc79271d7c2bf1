"""Telling the store and MLflow how far a run has come, from a thread of its own, so that play never waits for them."""

import threading
import time
from dataclasses import replace
from typing import Self

from oial_dist.record import Bulletin, RunRecord, Standing
from oial_dist.render.progress import how_far, odds_so_far
from oial_dist.sampling.progress import Progress
from oial_dist.tracking.recorder import Recorder

REPORT_SECONDS = 2.0
_LAST_WORD_SECONDS = 3.0


class Reporter(Progress):
    """A context manager, which passes all on to `display`. A run that ends well before its first report leaves none."""

    def __init__(self, record: RunRecord, points: int, again: str, recorder: Recorder, display: Progress) -> None:
        self._record, self._points, self._again = record, points, again
        self._recorder, self._display = recorder, display
        self._latest: Standing | None = None
        self._began = time.monotonic()
        self._ended = threading.Event()
        self._is_cut_short = False
        self._thread = threading.Thread(target=self._work, name="oial-reporter", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._is_cut_short = error is not None
        self._ended.set()
        self._thread.join(_LAST_WORD_SECONDS)

    @property
    def standing(self) -> Standing | None:
        """None until games are asked of the workers."""
        return self._latest and replace(self._latest, points=self._points, points_done=self._recorder.points_finished)

    def update(self, standing: Standing) -> None:
        self._latest = standing
        self._display.update(self.standing or standing)

    def clear(self) -> None:
        self._display.clear()

    def _work(self) -> None:
        has_reported = False
        while not self._ended.wait(REPORT_SECONDS):
            if standing := self.standing:
                has_reported = True
                self._report(standing, is_last=False)
        if (has_reported or self._is_cut_short) and (standing := self.standing):
            self._report(standing.at_rest(), is_last=True)

    def _report(self, standing: Standing, is_last: bool) -> None:
        summary = how_far(standing)
        if standing.odds and (self._is_cut_short or not is_last):
            summary += f", so far {odds_so_far(standing)}"
        bulletin = Bulletin(standing, summary, self._again, time.time(), int(time.monotonic() - self._began), is_last)
        self._recorder.report(self._record, bulletin)
