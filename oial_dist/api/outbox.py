"""Sending records to MLflow in the background, so that its outage neither fails nor stalls a run."""

import threading
import time
from collections.abc import Callable

from oial_dist.api.publishing import publication_of, publish
from oial_dist.model.record import RunRecord
from oial_dist.store import Store
from oial_dist.tracking import RefusalError, Tracker, TrackingError, TrackingSettings

_LOADING_SECONDS = 60.0  # For MLflow's import and first migration, on a slow machine.
_WAIT_SECONDS = 12.0  # All that a run ever waits for MLflow, and...
_WAIT_SECONDS_PER_RECORD = 0.5  # ...this for each record that it takes.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 30.0
_BLIP_SECONDS = 2.0


class Outbox:
    def __init__(self, store: Store, tracking: TrackingSettings, note: Callable[[str], None]) -> None:
        self._store, self._tracking, self._note = store, tracking, note
        self._tracker = Tracker(tracking.uri, store.folder)
        self._changed = threading.Condition()
        self._queue: dict[str, RunRecord] = {}  # A run's latest state, in the place of its first: parents lead.
        self._mlflow_ids: dict[str, str] = {}
        self._allowance = _WAIT_SECONDS
        self._is_loading = True
        self._is_busy = self._is_closed = self._is_awaited = False
        self._failure: str | None = None
        self._given_up_at: float | None = None
        self._tracker.start()
        threading.Thread(target=self._work, name="oial-outbox", daemon=True).start()

    def put(self, record: RunRecord) -> None:
        with self._changed:
            self._queue[record.run_id] = record
            self._changed.notify_all()

    def mlflow_id(self, run_id: str) -> str | None:
        with self._changed:
            self._wait(lambda: run_id in self._mlflow_ids or run_id not in self._queue)
            return self._mlflow_ids.get(run_id)

    def close(self) -> None:
        try:
            with self._changed:
                self._wait(lambda: not self._queue)
        finally:
            with self._changed:
                self._is_closed = True
                unsent, is_stuck = len(self._queue), self._is_busy and bool(self._queue)
                self._changed.notify_all()
            if is_stuck:
                self._tracker.hang_up()
            if unsent:
                self._note(
                    f"MLflow at {self._tracker.address} is behind by {unsent:,} run{'s' * (unsent > 1)} "
                    f"({self._failure or 'it was too slow'}). The store has everything: `oial sync` catches up."
                )

    def _wait(self, is_done: Callable[[], bool]) -> None:
        """Wait while there is hope. All waits draw on one allowance."""
        if self._given_up_at is not None and time.monotonic() - self._given_up_at > _WAIT_SECONDS:
            self._given_up_at, self._is_awaited = None, True  # That was long ago, so it is worth one more try.
            self._changed.notify_all()
        if not self._changed.wait_for(lambda: is_done() or not self._is_loading, _LOADING_SECONDS):
            self._allowance, self._is_loading = 0.0, False
        while not is_done() and self._given_up_at is None and self._allowance > 0 and not self._is_closed:
            before = time.monotonic()
            self._changed.wait(self._allowance)
            self._allowance -= time.monotonic() - before

    def _work(self) -> None:
        self._attempt(self._tracker.open)
        with self._changed:
            self._is_loading = False
            self._changed.notify_all()
        pause = _FIRST_PAUSE
        while record := self._next():
            began = time.monotonic()
            if self._attempt(lambda: self._send(record)):
                pause = _FIRST_PAUSE
                continue
            with self._changed:
                if pause > _FIRST_PAUSE or time.monotonic() - began > _BLIP_SECONDS:
                    self._given_up_at = time.monotonic()
                self._is_awaited = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._is_closed or self._is_awaited, pause)
            pause = min(4 * pause, _LONGEST_PAUSE)
        self._tracker.close()

    def _next(self) -> RunRecord | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or self._is_closed)
            return None if self._is_closed else next(iter(self._queue.values()))

    def _attempt(self, call: Callable[[], None]) -> bool:
        self._is_busy = True
        try:
            call()
        except TrackingError as error:
            self._failure = str(error)
            return False
        finally:
            self._is_busy = False
        return True

    def _send(self, record: RunRecord) -> None:
        try:
            wanted = publication_of(self._store, record, self._tracking)
            self._mlflow_ids[record.run_id], _ = publish(self._store, self._tracker, wanted, is_ours=True)
        except Exception as error:
            if isinstance(error, TrackingError) and not isinstance(error, RefusalError):
                raise
            self._note(f"Run {record.run_id} could not be sent to MLflow: {error}.")
        with self._changed:
            if self._queue[record.run_id] is record:
                del self._queue[record.run_id]
            self._failure = self._given_up_at = None
            self._allowance += _WAIT_SECONDS_PER_RECORD
            self._changed.notify_all()
