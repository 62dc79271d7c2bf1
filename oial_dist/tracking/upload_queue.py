"""Sending records to MLflow in the background, so that its outage neither fails nor stalls a run."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from oial_dist.base.record import RunRecord
from oial_dist.tracking import RefusalError, TrackingError
from oial_dist.tracking.publisher import Publisher, refusal_notes

# A run waits this long in all for a server, and a little more for each record that the server takes.
_SERVER_SECONDS, _SECONDS_PER_RECORD = 10.0, 1.0
# Loading MLflow and writing its SQLite file are slow only when this machine is, and then they are worth waiting for.
_LOCAL_SECONDS = 90.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 30.0
_BLIP_SECONDS = 2.0
_SENT_IN_A_HURRY = 5
_NOTE_SECONDS, _BACKLOG_NOTED = 15.0, 100


class UploadQueue:
    def __init__(self, publisher: Publisher, note: Callable[[str], None]) -> None:
        self._publisher, self._tracker, self._note = publisher, publisher.tracker, note
        self._changed = threading.Condition()
        self._queue: dict[str, RunRecord] = {}  # Each run's latest state.
        self._mlflow_ids: dict[str, str] = {}
        self._errand: Callable[[], None] | None = None
        self._refused: dict[str, str] = {}
        self._allowances = {"local": _LOCAL_SECONDS, "server": _SERVER_SECONDS}
        self._waiting_for = "local"
        self._sent, self._next_note = 0, 0.0
        self._is_resting = self._is_closed = self._is_awaited = False
        self._failure: str | None = None
        self._given_up_at: float | None = None
        threading.Thread(target=self._work, name="oial-uploads", daemon=True).start()

    def put(self, record: RunRecord) -> None:
        with self._changed:
            if record.parent_id is None:  # It goes first: its points need its id, and it matters most.
                self._queue, self._errand = {record.run_id: record} | self._queue, None
            self._queue[record.run_id] = record
            self._changed.notify_all()

    def meanwhile(self, run_id: str, send: Callable[[str], None]) -> None:
        """Call `send` with the run's id in MLflow, between two records. It is dropped if it fails or is overtaken."""
        with self._changed:
            if run_id in self._mlflow_ids and run_id not in self._queue:
                self._errand = partial(send, self._mlflow_ids[run_id])
                self._changed.notify_all()

    def mlflow_id(self, run_id: str) -> str | None:
        with self._changed:
            self._wait(lambda: run_id in self._mlflow_ids or run_id not in self._queue)
            return self._mlflow_ids.get(run_id)

    def close(self, is_hurried: bool) -> None:
        """In a hurry, a sweep's backlog of points is left to `oial sync`."""
        try:
            with self._changed:
                self._next_note = math.inf if is_hurried else self._next_note
                enough = self._sent + (_SENT_IN_A_HURRY if is_hurried else math.inf)
                self._wait(lambda: not self._queue or self._sent >= enough)
        finally:
            with self._changed:
                self._is_closed = True
                unsent, is_stuck = len(self._queue), bool(self._queue) and not self._is_resting
                failure, refused = self._failure or "out of time", dict(self._refused)
                self._changed.notify_all()
            if is_stuck:
                self._tracker.hang_up()
            for note in refusal_notes(refused):
                self._note(note)
            if unsent:
                self._note(
                    f"MLflow at {self._tracker.address} is behind by {unsent:,} {'runs' if unsent > 1 else 'run'} "
                    f"({failure}). The store has everything: `oial sync` catches up."
                )

    def _wait(self, is_done: Callable[[], bool]) -> None:
        """Wait while there is hope. All of a run's waits draw on the same allowances."""
        if self._given_up_at is not None and time.monotonic() - self._given_up_at > _SERVER_SECONDS:
            self._given_up_at, self._is_awaited = None, True  # That was long ago, so it is worth one more try.
            self._changed.notify_all()
        while not is_done() and self._given_up_at is None and not self._is_closed:
            cause, before = self._waiting_for, time.monotonic()
            if self._allowances[cause] <= 0:
                return
            if len(self._queue) >= _BACKLOG_NOTED and before >= self._next_note:
                self._next_note = before + _NOTE_SECONDS
                self._note(f"{len(self._queue):,} runs are still to go to MLflow. Ctrl-C leaves them to `oial sync`.")
            self._changed.wait(self._allowances[cause])
            self._allowances[cause] -= time.monotonic() - before

    def _work(self) -> None:
        with suppress(TrackingError):  # It is tried again with the first record.
            self._tracker.open()
        pause = _FIRST_PAUSE
        while record := self._next():
            began = time.monotonic()
            try:
                self._wait_on("local")
                self._tracker.open()
                self._wait_on("local" if self._tracker.destination.database else "server")
                began = time.monotonic()
                self._send(record)
                pause = _FIRST_PAUSE
            except TrackingError as error:
                # One quick failure may be a stale connection, and is no reason to give up.
                self._rest(str(error), pause, give_up=pause > _FIRST_PAUSE or time.monotonic() - began > _BLIP_SECONDS)
                pause = min(4 * pause, _LONGEST_PAUSE)
        self._tracker.close()

    def _wait_on(self, cause: str) -> None:
        with self._changed:
            self._waiting_for = cause
            self._changed.notify_all()

    def _rest(self, failure: str, seconds: float, give_up: bool) -> None:
        with self._changed:
            self._failure, self._is_resting, self._is_awaited = failure, True, False
            if give_up:
                self._given_up_at = time.monotonic()
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._is_closed or self._is_awaited, seconds)
            self._is_resting = False

    def _next(self) -> RunRecord | None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self._errand or self._is_closed)
                errand, self._errand = self._errand, None
            if errand and not self._is_closed:
                with suppress(TrackingError):
                    errand()
            with self._changed:
                if self._queue or self._is_closed:
                    return None if self._is_closed else next(iter(self._queue.values()))

    def _send(self, record: RunRecord) -> None:
        try:
            wanted = self._publisher.publication(record)
            self._mlflow_ids[record.run_id], _ = self._publisher.publish(wanted, is_ours=True)
            self._refused.pop(record.run_id, None)
        except Exception as error:
            if isinstance(error, TrackingError) and not isinstance(error, RefusalError):
                raise
            self._refused[record.run_id] = str(error)
        with self._changed:
            if self._queue[record.run_id] is record:
                del self._queue[record.run_id]
            self._failure = self._given_up_at = None
            self._sent += 1
            self._allowances[self._waiting_for] += _SECONDS_PER_RECORD
            self._changed.notify_all()
