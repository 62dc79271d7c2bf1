"""Giving a run tags of the user's own, in the store and in MLflow."""

from collections.abc import Mapping, Sequence

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.history.selection import History
from oial_dist.history.syncing import mlflow_if_up, send_tags, tell_undone
from oial_dist.tracking.given_tags import require_room


def tag(history: History, name: str, added: Mapping[str, str], removed: Sequence[str]) -> tuple[str, dict[str, str]]:
    """The run's id, and the tags that it then has."""
    store, record = history.store, history.load(name).record
    own, before = store.tags.own(record.run_id) or {}, history.tags_of([record]).get(record.run_id, {})
    for key in removed:
        if key in added or key not in own:
            why = "it is also given a value" if key in added else f"run {record.run_id} has no such tag"
            why += f" of its own. Remove it from the sweep {record.parent_id}" if key in before.keys() - own else ""
            raise InputError(f"--remove {printable(key, 80)}: {why}.")
    if not added and not removed:
        return record.run_id, before
    own = {key: value for key, value in {**own, **added}.items() if key not in removed}
    if added:  # Merged stores may bring any tags together, and removing one must then work.
        require_room(own)
    with store.failing_to("write to"):
        store.tags.change(record.run_id, {**added, **dict.fromkeys(removed)})
    family = [record, *history.points_of([record])]
    with mlflow_if_up(history) as publisher:
        sent, copied = None, set[str]()
        while sent != (tags := history.tags_of(family)):  # Or else we might undo, in MLflow, another command's change.
            sent, copied = tags, send_tags(publisher, family, mend=True)
        tell_undone(publisher)
        if record.run_id not in copied:
            store.note(f"MLflow at {publisher.tracker.address} lacks this run. `oial sync` sends it, with its tags.")
    return record.run_id, history.tags_of([record]).get(record.run_id, {})
