"""Bringing MLflow up to date from the store alone, and opening its UI."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import NamedTuple

from oial_dist.base.errors import InputError, OialError, RunError
from oial_dist.base.record import RunRecord
from oial_dist.base.safe_text import printable
from oial_dist.history.selection import History
from oial_dist.present import text
from oial_dist.store import Store
from oial_dist.store.deletions import Deletion
from oial_dist.studies.for_mlflow import mlflow_view
from oial_dist.tracking import RefusalError, TrackingError, user_tags
from oial_dist.tracking.artifacts import complete_artifacts
from oial_dist.tracking.publication import RUN_ID, experiment_of, revision
from oial_dist.tracking.publisher import Publisher, refusal_notes
from oial_dist.tracking.server import Server, free_port, runs_page, serve

_NOTE_SECONDS = 5.0
_WATCH_SECONDS = 2.0


class Synced(NamedTuple):
    tracking_uri: str
    updated: int
    unchanged: int
    failed: int
    restored: int  # Of those updated, the ones that had been deleted in MLflow.
    deleted: int  # Copies of runs that had been deleted from the store.


@contextmanager
def _publisher_for(history: History) -> Iterator[Publisher]:
    """For commands whose whole job is MLflow, so that its outage is their failure."""
    history.require_store()
    publisher = Publisher(history.store, history.settings.tracking, mlflow_view)
    with publisher.tracker:
        try:
            history.store.close_killed_runs()
            yield publisher
        except TrackingError as error:
            raise RunError(f"MLflow at {publisher.tracker.address} cannot be used: {error}.") from None


@contextmanager
def mlflow_if_up(history: History) -> Iterator[Publisher]:
    """For commands that have changed the store, so that MLflow's outage costs a note."""
    publisher = Publisher(history.store, history.settings.tracking, mlflow_view)
    with publisher.tracker as tracker:
        try:
            yield publisher
        except TrackingError as error:
            history.store.note(f"MLflow at {tracker.address} is behind the store ({error}). `oial sync` catches up.")


def tell_undone(publisher: Publisher) -> bool:
    for run_id, edit in (undone := publisher.tracker.client.undone()):
        publisher.store.note(f"Put back in run {run_id}: {printable(edit, len(edit))}")
    return bool(undone)


def sync(history: History) -> Synced:
    """Compare every run with MLflow's copy, value by value, and mend the copy."""
    with _publisher_for(history) as publisher:
        damaged: list[str] = []
        outcomes = _send(publisher, history.store.list_runs(damaged), mend=True)
        if tell_undone(publisher):
            history.store.note("A tag that is to last is changed in the store, with `oial tag`.")
        updated, failed = outcomes["updated"] + outcomes["restored"], outcomes["failed"] + len(damaged)
        deletions = _catch_up_deletions(publisher)  # Last, since a run may have been deleted while it was being sent.
        deleted, failed = deletions.total() - deletions["failed"], failed + deletions["failed"]
        return Synced(publisher.tracker.address, updated, outcomes["unchanged"], failed, outcomes["restored"], deleted)


@contextmanager
def open_ui(history: History, port: int | None) -> Iterator[tuple[str, Server | None]]:
    """The address of the table of runs, and our server of it. A tracking server has a UI of its own."""
    with _publisher_for(history) as publisher:
        store, tracker, tracking = publisher.store, publisher.tracker, publisher.tracking
        store.note("Opening MLflow, which takes some seconds...")
        is_served_by_us = tracker.destination.artifacts is not None
        if not is_served_by_us and not tracker.address.lower().startswith("http"):
            raise InputError(
                f"tracking.uri={tracker.address}: this MLflow has its own UI, whose address we cannot tell."
            )
        port, records = free_port(port) if is_served_by_us else 0, store.list_runs()
        name = tracking.asked_experiment or (experiment_of(records[-1]) if records else tracking.experiment)
        asked, experiment_id = tracker.address, tracker.client.experiment_id(name)
        if tracker.address != asked:
            store.note(f"{asked} is of another version of MLflow, so this is {tracker.address}, without its notes.")
        try:
            _catch_up(publisher, records)
        except TrackingError as error:
            store.note(f"MLflow may be behind the store, since it cannot be updated: {error}.")
        if not (experiment_id := experiment_id or tracker.client.experiment_id(name)):
            store.note(f"MLflow has no experiment {name}, or it was deleted, so this is the list of experiments.")
        view = None
        with suppress(TrackingError):  # MLflow may be read-only.
            view = experiment_id and tracker.client.main_view(experiment_id)
    tracker.hang_up()  # Its process would idle for as long as the UI is open.
    if is_served_by_us:
        with serve(tracker.destination, port, experiment_id) as server, _closing_killed_runs(history):
            yield runs_page(server.url, experiment_id), server
    else:
        yield runs_page(tracker.address.replace("***@", ""), experiment_id, view), None


@contextmanager
def _closing_killed_runs(history: History) -> Iterator[None]:
    """A run that is killed with all its helpers, as by a scheduler, cannot tell MLflow itself."""
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(_WATCH_SECONDS):
            with suppress(OialError, OSError):
                if killed := history.store.close_killed_runs():
                    with mlflow_if_up(history) as publisher:
                        _send(publisher, killed, mend=False)

    threading.Thread(target=watch, name="oial-killed-runs", daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _catch_up(publisher: Publisher, records: Sequence[RunRecord]) -> None:
    """Send only the runs that MLflow lacks or has in an earlier state."""
    store, published = publisher.store, dict[str, str]()
    for experiment in {publisher.tracking.experiment, *map(experiment_of, records)}:
        published |= publisher.tracker.client.revisions(experiment)

    def is_behind(record: RunRecord) -> bool:
        folder = store.run_folder(record.run_id)
        return published.get(record.run_id) != revision(record, store.location, folder.audit(), folder.artifact_names())

    _send(publisher, list(filter(is_behind, records)), mend=False)
    send_tags(publisher, records, mend=False)
    _catch_up_deletions(publisher)


def send_tags(publisher: Publisher, records: Sequence[RunRecord], mend: bool) -> set[str]:
    """Give the copies of tagged runs the store's tags. Returns the ids of those that have a copy."""
    store, client = publisher.store, publisher.tracker.client
    if not (tags := store.tags.of([(record.run_id, record.parent_id) for record in records])):
        return set()
    tagged = [record for record in records if record.run_id in tags]
    known = store.mlflow_ids([record.run_id for record in tagged if record.parent_id not in tags])
    experiments = {publisher.tracking.experiment, *map(experiment_of, tagged)}
    copies = client.active_copies(set(tags), experiments, [one for listed in known.values() for one in listed])
    tasks = [
        (found[RUN_ID], partial(client.retag, mlflow_id, tags[found[RUN_ID]], mend))
        for mlflow_id, found in copies.items()
        if any(user_tags.changes(found, tags[found[RUN_ID]], mend))
    ]
    _do_each(tasks, store.note, "tagged in")
    return {found[RUN_ID] for found in copies.values()}


def send_deletions(publisher: Publisher, deletions: Sequence[Deletion]) -> dict[str, object]:
    """Delete the runs' copies, and return the outcomes by our id. A run that was put back is a run again."""
    if not deletions:
        return {}
    store, client = publisher.store, publisher.tracker.client
    run_ids = {run_id for deletion in deletions for run_id in deletion.run_ids}
    run_ids -= {run_id for run_id in store.run_ids() if run_id in run_ids and store.has_record(run_id)}
    experiments = {publisher.tracking.experiment, *(deletion.experiment for deletion in deletions)}
    copies = client.active_copies(run_ids, experiments, [one for deletion in deletions for one in deletion.mlflow_ids])
    tasks = [(tags[RUN_ID], partial(client.delete, mlflow_id)) for mlflow_id, tags in copies.items()]
    return _do_each(tasks, store.note, "deleted in")


@contextmanager
def finish_deletions(store: Store) -> Iterator[list[Deletion]]:
    """Carry out those that were begun, by this command or one that was cut off. They end after the block."""
    with store.failing_to("write to"):
        begun = store.deletions.begun()
        if stay := store.deletions.remove_files([run_id for deletion in begun for run_id in deletion.run_ids]):
            store.note(f"Files that oial-dist did not write are left in {text.listed(stay, 3)}.")
    yield begun
    with store.failing_to("write to"):
        for deletion in begun:
            store.deletions.end(deletion)


def _catch_up_deletions(publisher: Publisher) -> Counter[object]:
    store = publisher.store
    with suppress(RunError), finish_deletions(store):  # The store may be read-only.
        pass
    return Counter(send_deletions(publisher, [*store.deletions.begun(), *store.deletions.ended()]).values())


def _send(publisher: Publisher, records: Sequence[RunRecord], mend: bool) -> Counter[object]:
    store, note_once = publisher.store, cache(publisher.store.note)

    def send(record: RunRecord) -> str | None:
        if not store.has_record(record.run_id):  # It was deleted since it was listed.
            return None
        folder = store.run_folder(record.run_id)
        if record.status != "running" and (mend or not folder.artifact_names()):
            complete_artifacts(folder, mlflow_view(record), note_once, mend=True)
        return publisher.publish(publisher.publication(record), mend=mend)[1]

    tasks = [(one.run_id, partial(send, one)) for one in sorted(records, key=lambda one: one.parent_id is not None)]
    return Counter(_do_each(tasks, store.note, "sent to").values())


def _do_each(
    tasks: Sequence[tuple[str, Callable[[], object]]], note: Callable[[str], None], done: str
) -> dict[str, object]:
    """What each run's task returns, or else "failed". One that MLflow refuses holds up no other."""
    outcomes, refused = dict[str, object](), dict[str, str]()
    next_note = time.monotonic() + _NOTE_SECONDS
    for place, (run_id, task) in enumerate(tasks):
        if time.monotonic() > next_note:
            next_note = time.monotonic() + _NOTE_SECONDS
            note(f"Runs {done} MLflow: {place:,} of {len(tasks):,}")
        try:
            outcomes[run_id] = task()
        except OialError as error:
            if isinstance(error, TrackingError) and not isinstance(error, RefusalError):
                raise
            refused[run_id] = str(error)
    for refusal in refusal_notes(refused, done):
        note(refusal)
    return outcomes | dict.fromkeys(refused, "failed")
