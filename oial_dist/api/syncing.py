"""Bringing MLflow up to date from the store alone."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from oial_dist.api.publishing import experiment_of, publication_of, publish
from oial_dist.errors import OialError, RunError
from oial_dist.model.record import RunRecord
from oial_dist.report import kinds
from oial_dist.store import Store
from oial_dist.tracking import RefusalError, Tracker, TrackingError, TrackingSettings
from oial_dist.tracking.publication import revision

_NOTE_SECONDS = 5.0


class Synced(NamedTuple):
    tracking_uri: str
    updated: int
    unchanged: int
    failed: int


@contextmanager
def tracker_for(store: Store, tracking: TrackingSettings) -> Iterator[Tracker]:
    """For commands whose whole job is MLflow, so that its outage is their failure."""
    with Tracker(tracking.uri, store.folder) as tracker:
        tracker.start()
        try:
            yield tracker
        except TrackingError as error:
            raise RunError(f"MLflow at {tracker.address} cannot be used: {error}.") from None


def sync(store: Store, tracking: TrackingSettings) -> Synced:
    """Compare every run with MLflow's copy, value by value, and mend the copy."""
    with tracker_for(store, tracking) as tracker:
        store.close_killed_runs()
        damaged: list[str] = []
        records = store.list_runs(damaged)
        outcomes = _send(store, tracker, tracking, records, with_artifacts=True)
        return Synced(tracker.address, outcomes["updated"], outcomes["unchanged"], outcomes["failed"] + len(damaged))


def catch_up(store: Store, tracker: Tracker, tracking: TrackingSettings, records: Sequence[RunRecord]) -> None:
    """Send only the runs that MLflow lacks or has in an earlier state."""
    published: dict[str, str] = {}
    for experiment in {experiment_of(record, tracking) for record in records}:
        published |= tracker.revisions(experiment)

    def is_behind(record: RunRecord) -> bool:
        folder = store.run_folder(record.run_id)
        return published.get(record.run_id) != revision(record, store.location, folder.audit(), folder.artifact_names())

    _send(store, tracker, tracking, list(filter(is_behind, records)), with_artifacts=False)


def _send(
    store: Store, tracker: Tracker, tracking: TrackingSettings, records: Sequence[RunRecord], with_artifacts: bool
) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for record in _with_progress(sorted(records, key=lambda record: record.parent_id is not None), store.note):
        try:
            if with_artifacts or not store.run_folder(record.run_id).artifact_names():
                _restore_artifacts(store, record)
            _, has_changed = publish(store, tracker, publication_of(store, record, tracking))
            outcomes["updated" if has_changed else "unchanged"] += 1
        except OialError as error:
            if isinstance(error, TrackingError) and not isinstance(error, RefusalError):
                raise
            store.note(f"Run {record.run_id} could not be sent to MLflow: {error}.")
            outcomes["failed"] += 1
    return outcomes


def _restore_artifacts(store: Store, record: RunRecord) -> None:
    """Make again the artifacts that are missing or damaged, or were put off in a large sweep."""
    if record.status == "running":
        return
    folder = store.run_folder(record.run_id)
    sound, _ = folder.artifacts()
    made = {name: make() for name, make in kinds.view(record).artifacts.items() if name not in sound}
    if made:
        with suppress(OSError):  # The store may be read-only.
            folder.save_artifacts(sound | made)


def _with_progress(records: Sequence[RunRecord], note: Callable[[str], None]) -> Iterator[RunRecord]:
    next_note = time.monotonic() + _NOTE_SECONDS
    for done, record in enumerate(records):
        if time.monotonic() > next_note:
            next_note = time.monotonic() + _NOTE_SECONDS
            note(f"Sending runs to MLflow: {done:,} of {len(records):,}")
        yield record
