"""Deleting runs from the store and from MLflow. Their games stay, since other runs may rest on them."""

import socket
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord
from oial_dist.history.selection import History
from oial_dist.history.syncing import finish_deletions, mlflow_if_up, send_deletions
from oial_dist.present import text
from oial_dist.store import Store
from oial_dist.store.deletions import Deletion
from oial_dist.store.drivers import SILENCE_SECONDS
from oial_dist.store.store import KILLED
from oial_dist.studies.registry import study_of
from oial_dist.tracking.publication import experiment_of
from oial_dist.tracking.settings import DEFAULT_EXPERIMENT

_OUT_OF_TOUCH_SECONDS = 600 + SILENCE_SECONDS  # A driver plays on for ten minutes when it cannot reach S3.


class Removal(NamedTuple):
    deletion: Deletion
    name: str

    def json_line(self) -> dict[str, object]:
        return {"run_id": self.deletion.run_id, "name": self.name, "points": self.deletion.run_ids[1:]}

    def __str__(self) -> str:
        points = len(self.deletion.run_ids) - 1
        return f"{self.deletion.run_id}  {self.name}" + (f", with {text.counted(points, 'point')}" if points else "")


def choose(history: History, names: Sequence[str]) -> list[Removal]:
    """What deleting these runs would take. If one of them cannot go, none does."""
    history.require_store()
    store, removals, named = history.store, dict[str, Removal](), []
    begun = store.deletions.begun()
    for name in names:
        if cut_off := [one for one in begun if _is_named(one, name)]:
            removals |= {one.run_id: Removal(one, "a run whose deletion was cut off") for one in cut_off}
        else:
            named.append(store.find_run(name))
    records, present = {record.run_id: record for record in store.list_runs()}, set(store.run_ids())
    points = defaultdict[str | None, dict[str, None]](dict)
    for one in records.values():
        points[one.parent_id][one.run_id] = None
        if one.result is not None and not one.parent_id:  # A sweep names even a point whose own record is damaged.
            points[one.run_id] |= dict.fromkeys(filter(present.__contains__, study_of(one).children(store)))
    sweep_of = {point: sweep for sweep in points if sweep in present for point in points[sweep]}
    for run_id in named:
        if (sweep := sweep_of.get(run_id)) is None:
            record = records.get(run_id)
            for member in filter(None, map(records.get, [run_id, *points[run_id]][:2])):
                _require_ended(store, member)
            experiment = experiment_of(record) if record else DEFAULT_EXPERIMENT
            deletion = Deletion([run_id, *points[run_id]], experiment, store.run_folder(run_id).mlflow_ids())
            removals[run_id] = Removal(deletion, record.name if record else "a run with no sound record")
        elif sweep not in named:
            raise InputError(
                f"run {run_id} is a point of the sweep {sweep}, which rests on it. Delete the whole sweep."
            )
    return list(removals.values())


def delete(history: History, removals: Sequence[Removal]) -> None:
    store, deletions = history.store, [one.deletion for one in removals]
    with store.failing_to("write to"):
        for deletion in deletions:
            if not store.deletions.begin(deletion):
                store.note(f"The disk is too full to note {deletion.run_id} for `oial sync`. Look for it in MLflow.")
    with finish_deletions(store) as begun, mlflow_if_up(history) as publisher:
        found = send_deletions(publisher, [*begun, *deletions])
        if elsewhere := [one.run_id for one in deletions if one.mlflow_ids and one.run_id not in found]:
            store.note(
                f"MLflow at {publisher.tracker.address} had no copy of {text.listed(elsewhere, 3)} to delete. "
                "If another has, give its tracking.uri to `oial sync`."
            )


def _is_named(deletion: Deletion, name: str) -> bool:
    prefix = name.strip().lower()
    return bool(prefix) and any(known.startswith(prefix) for known in (deletion.run_id, *deletion.mlflow_ids))


def _require_ended(store: Store, record: RunRecord) -> None:
    host = record.environment.get("host")
    if record.status == "running" or store.has_living_driver(record):  # It draws plots after it has ended.
        raise InputError(f"run {record.run_id} is still running on {host}. Stop it, or wait for it to end.")
    wait = (record.ended or 0) + _OUT_OF_TOUCH_SECONDS - time.time()
    if record.error == KILLED and host != socket.gethostname() and wait > 0:
        raise InputError(
            f"run {record.run_id} has fallen silent, and may still be running on {host}. "
            f"If it stays so, it can be deleted in {text.duration(wait)}."
        )
