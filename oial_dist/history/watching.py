"""Following a run through the store alone."""

import time
from collections.abc import Callable, Iterator

from oial_dist.base.codec import to_json
from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord, Snapshot, StatusUpdate
from oial_dist.history.exporting import progress_fields
from oial_dist.history.selection import History
from oial_dist.present import text
from oial_dist.store import Store
from oial_dist.studies.registry import study_of

POLL_SECONDS = 1.0
START_SECONDS = 20.0  # A job that was just sent takes a moment to record its run.
SILENCE_SECONDS = 20.0
_STALE_SECONDS = 4.0


def run_to_watch(history: History, name: str | None, note: Callable[[str], None]) -> RunRecord:
    """The one named, or else the latest that is going on or soon begins, or else the latest."""
    if name is not None:
        return history.load(name).record
    store = history.store
    seen, deadline = set(store.run_ids()), time.monotonic() + START_SECONDS
    runs = [record for record in history.records() if record.parent_id is None]
    if running := [record for record in runs if record.status == "running"]:
        if len(running) > 1:
            others = text.listed([record.run_id for record in running[:-1]], 5)
            note(f"This is the latest of {len(running):,} runs that are going on. The others: {others}")
        return running[-1]
    note(f"No {history.such('run')} is going on in {store.location}. Waiting {START_SECONDS:g} s for one.")
    while time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
        if new := [run_id for run_id in store.run_ids() if run_id not in seen and store.has_record(run_id)]:
            seen.update(new)
            if begun := [record for record in history.select(map(store.load_run, new)) if record.parent_id is None]:
                return begun[-1]
    if not runs:
        raise InputError(history.why_empty())
    note("None has begun, so this is the latest.")
    return runs[-1]


def follow(store: Store, record: RunRecord, note: Callable[[str], None]) -> Iterator[StatusUpdate]:
    """Each new update, until the run has ended or its driver is found dead."""
    shown, heard_at, is_missed = None, time.monotonic(), False
    while record.status == "running":
        update = store.progress([record]).get(record.run_id)
        if update and update != shown:
            shown, heard_at, is_missed = update, time.monotonic(), False
            if not update.is_last:
                yield update
        silence = time.monotonic() - heard_at
        if shown and silence > SILENCE_SECONDS and not is_missed:
            is_missed = True
            note(f"No word from the run on {record.environment.get('host')} for {text.duration(silence)}.")
        time.sleep(POLL_SECONDS)
        # A sweep's record grows with its points, so it is read only when the updates stop.
        if not shown or shown.is_last or silence > _STALE_SECONDS:
            record = store.load_run(record.run_id)


def json_line(store: Store, record: RunRecord, update: StatusUpdate | None) -> dict[str, object]:
    """All lines have the same fields, whether or not the run has ended."""
    told = progress_fields(record, update)
    points = len(study_of(record).children(store)) if record.result else 0
    games = told["games_done"] or 0
    at_end = to_json(Snapshot(games, games, points_done=points, points=points).at_rest())
    about = {name: getattr(record, name) for name in ("run_id", "name", "status", "error")}
    return {**about, **(told["progress"] or at_end | {"time": None, "resume": None})}
