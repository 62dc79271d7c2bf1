"""Users' tags in MLflow, where they stand beside ours under their own keys."""

import hashlib
import json
from collections.abc import Mapping
from typing import NamedTuple

# The digest and keys of the users' tags that we last put there. It tells them from tags that were added in MLflow.
LEDGER = "oial.tags"
# The first words of the tags that we write on any kind of run. A test holds the views to this list.
_OURS = (
    "audit", "checksum", "cluster", "code_version", "command", "engine", "error", "hardware", "host", "implementation",
    "implementation_version", "kind", "law", "mean_fraction", "method", "mlflow", "oial", "plays_like", "python",
    "reliable", "series", "store", "verdict", "win_fraction",
)  # fmt: skip


class Changes(NamedTuple):
    removed: list[str]  # In this order, and first.
    added: dict[str, str]


def is_reserved(key: str) -> bool:
    return key.partition(".")[0].lower() in _OURS


def edited(found: Mapping[str, str]) -> list[str]:
    """The keys that we last put there, if a person has since changed any of those tags."""
    ours = found.get(LEDGER, "").split()[1:]
    return ours if any(changes(found, {key: found[key] for key in ours if key in found}, mend=False)) else []


def changes(found: Mapping[str, str], tags: Mapping[str, str], mend: bool) -> Changes:
    """What gives a copy these tags. Without `mend`, people's edits stand until the store's tags change."""
    wanted = {key: value for key, value in sorted(tags.items()) if not is_reserved(key)}
    if wanted:
        wanted[LEDGER] = " ".join([hashlib.sha256(json.dumps(wanted).encode()).hexdigest()[:16], *wanted])
    if not mend and found.get(LEDGER) == wanted.get(LEDGER):
        return Changes([], {})
    earlier = [*(key for key in found.get(LEDGER, "").split()[1:] if not is_reserved(key)), LEDGER]
    removed = [key for key in earlier if key in found and key not in wanted]
    return Changes(removed, {key: value for key, value in wanted.items() if found.get(key) != value})
