"""Tags as a user gives them, at a run's launch or later."""

from collections.abc import Mapping, Sequence

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.store.tags import LONGEST_KEY, LONGEST_VALUE, is_key, is_tag
from oial_dist.tracking.user_tags import is_reserved

MOST_TAGS = 30  # A point may have as many again from its sweep, and one value in MLflow must hold all the keys.


def parse_tags(given: Sequence[str] | Mapping[str, object] | None) -> dict[str, str]:
    """From words such as `paper=draft`, or from Python's mapping."""
    if isinstance(given, Mapping):
        pairs = [(str(key), "" if value is None else str(value)) for key, value in given.items()]
    elif isinstance(given, list | tuple | None):
        pairs = [str(word).partition("=")[::2] for word in given or ()]
    else:
        raise InputError("tags: give a mapping, such as {'paper': 'draft'}.")
    tags: dict[str, str] = {}
    for key, value in pairs:
        if not value:
            fault = "write KEY=VALUE. `oial tag RUN --remove KEY` removes a tag"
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
        raise InputError(f"{printable(f'{key}={value}', 80)}: {fault}.")
    require_room(tags)
    return tags


def require_room(tags: Mapping[str, str]) -> None:
    """Some databases ignore case."""
    if len(tags) > MOST_TAGS or len({key.lower() for key in tags}) < len(tags):
        raise InputError(f"a run takes up to {MOST_TAGS} tags, whose keys differ in more than case.")
