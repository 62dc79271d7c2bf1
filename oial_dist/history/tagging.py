"""Giving a run tags of the user's own, in the store and in MLflow."""

from collections.abc import Mapping, Sequence

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.history.selection import History
from oial_dist.history.syncing import mlflow_if_up, send_tags
from oial_dist.store.tags import LONGEST_KEY, LONGEST_VALUE, is_key, is_tag
from oial_dist.tracking.user_tags import is_reserved

MOST_TAGS = 30  # A point may have as many again from its sweep, and one value in MLflow must hold all the keys.


def parse_tags(words: Sequence[str]) -> dict[str, str]:
    tags: dict[str, str] = {}
    for word in words:
        key, _, value = word.partition("=")
        if not value:
            fault = "write KEY=VALUE. To remove a tag, give --remove KEY"
        elif not is_key(key):
            fault = f"a key begins with a letter, and has up to {LONGEST_KEY} ASCII letters, digits, _, - and dots"
        elif is_reserved(key):
            fault = "oial-dist writes tags of this name itself. Choose another"
        elif not is_tag(key, value):
            fault = f"a value is one line of up to {LONGEST_VALUE:,} printable characters"
        elif tags.setdefault(key, value) != value:
            fault = "the key is given twice"
        else:
            continue
        raise InputError(f"{printable(word, 80)}: {fault}.")
    return tags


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
    # Some databases ignore case. Merged stores may bring any tags together, and removing one must then work.
    if added and (len(own) > MOST_TAGS or len({key.lower() for key in own}) < len(own)):
        raise InputError(f"a run takes up to {MOST_TAGS} tags, whose keys differ in more than case.")
    with store.failing_to("write to"):
        store.tags.change(record.run_id, {**added, **dict.fromkeys(removed)})
    family = [record, *history.points_of([record])]
    with mlflow_if_up(history) as publisher:
        sent, copied = None, set[str]()
        while sent != (tags := history.tags_of(family)):  # Or else we might undo, in MLflow, another command's change.
            sent, copied = tags, send_tags(publisher, family, mend=True)
        if record.run_id not in copied:
            store.note(f"MLflow at {publisher.tracker.address} lacks this run. `oial sync` sends it, with its tags.")
    return record.run_id, history.tags_of([record]).get(record.run_id, {})
