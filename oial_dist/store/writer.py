"""Writing pieces in the background, so that a slow or absent store never holds up the workers."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Self

from oial_dist.base.errors import RunError
from oial_dist.series import Piece, Series
from oial_dist.store.files import Files, OutageError, cause
from oial_dist.store.joining import condense
from oial_dist.store.series_folder import SeriesFolder

FLUSH_SECONDS = 1.0
_FLUSHES_PER_COMPACTION = 16
_MANY_ROWS = 1024  # After so many, a series is left as one segment.
_MOST_WAITING = 20_000  # Pieces: some ten seconds' worth from 10,000 workers.


class Writer:
    """A context manager. What was added is in the store when it ends, or else it raises."""

    def __init__(self, files: Files, note: Callable[[str], None]) -> None:
        self._files, self._patience, self._note = files.without_waiting(), files.patience, note
        self._changed = threading.Condition()
        self._waiting: list[Piece] = []
        self._waiting_keys: set[str] = set()
        self._is_closing = self._is_hurried = False
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._work, name="oial-writer", daemon=True)
        # Only the thread changes these.
        self._unwritten: defaultdict[str, list[Piece]] = defaultdict(list)
        self._flushes: Counter[str] = Counter()  # Since the last compaction.
        self._rows: Counter[str] = Counter()
        self._failing_since: float | None = None

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self._changed:
            self._is_closing, self._is_hurried = True, error is not None
            self._changed.notify_all()
        try:
            self._thread.join()
        finally:
            self._is_hurried = True
        if self._failure and error is None:
            raise self._failure
        if self._failure and self._failure is not error:
            self._note(f"The last games were not saved: {self._failure}")

    def add(self, pieces: Iterable[Piece]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._waiting) < _MOST_WAITING or self._failure)
            if self._failure:
                raise self._failure
            for piece in pieces:
                self._waiting.append(piece)
                self._waiting_keys.add(piece.tally.series.key)
            if len(self._waiting) >= _MOST_WAITING:
                self._changed.notify_all()

    def is_saved(self, series: Series) -> bool:
        """Whether all that was added of this series is in the store."""
        with self._changed:
            return series.key not in self._waiting_keys and series.key not in self._unwritten

    def _work(self) -> None:
        try:
            while True:
                is_last = self._collect()
                if self._flush() and is_last:
                    break
                self._compact([key for key, count in self._flushes.items() if count >= _FLUSHES_PER_COMPACTION])
            if not self._is_hurried:
                self._compact(list(self._rows), is_last=True)
        except BaseException as failure:
            with self._changed:
                self._failure = failure
                self._changed.notify_all()

    def _collect(self) -> bool:
        """Wait until a flush is due and take what has come. True if no more will."""
        with self._changed:
            self._changed.wait_for(
                lambda: (self._is_closing and not self._unwritten) or len(self._waiting) >= _MOST_WAITING,
                FLUSH_SECONDS,
            )
            for piece in self._waiting:
                self._unwritten[piece.tally.series.key].append(piece)
            self._waiting, self._waiting_keys = [], set()
            self._changed.notify_all()
            return self._is_closing

    def _flush(self) -> bool:
        """True if all is written. In an outage pieces stay in memory, joined as they would be in the store."""
        self._unwritten.update({key: condense(pieces) for key, pieces in self._unwritten.items()})
        failures: list[OSError] = []

        def write(key: str) -> None:
            try:
                if not failures:
                    SeriesFolder(self._files, key, self._note).add(self._unwritten[key])
                    self._rows[key] += len(self._unwritten.pop(key))
                    self._flushes[key] += 1
            except OSError as error:
                failures.append(error)

        self._files.each(write, list(self._unwritten))
        if failures:
            self._wait_out(failures[0])
        elif self._failing_since is not None:
            self._failing_since = None
            self._note(f"{self._files.location} answers again, and has all games so far.")
        return not failures

    def _wait_out(self, error: OSError) -> None:
        since = self._failing_since or time.monotonic()
        if self._is_hurried or not isinstance(error, OutageError) or time.monotonic() - since >= self._patience:
            raise RunError(
                f"cannot write to the store {self._files.location}: {cause(error)}. "
                "What it holds is sound; repeat the command to go on from there."
            ) from error
        if self._failing_since is None:
            self._failing_since = since
            self._note(
                f"Cannot write to {self._files.location}: {cause(error)}. "
                f"Keeping games in memory, and trying again for {self._patience / 60:.0f} minutes."
            )

    def _compact(self, keys: list[str], is_last: bool = False) -> None:
        def compact(key: str) -> None:
            SeriesFolder(self._files, key, self._note).compact(wholly=is_last and self._rows[key] > _MANY_ROWS)

        if self._failing_since is not None:
            return
        with suppress(OSError):  # Nothing is lost: the segments stay as they are until next time.
            self._files.each(compact, keys)
        for key in keys:
            del self._flushes[key]
