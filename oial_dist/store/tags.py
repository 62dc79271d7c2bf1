"""`runs/<id>/tags.json`: what users have labelled a run with. The record is for the run alone to write."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import starmap

from oial_dist.store.files import Files
from oial_dist.store.formats import load_if_sound, seal

TAGS = "tags.json"
LONGEST_KEY, LONGEST_VALUE = 64, 1000
# Only ASCII, so that no key passes for another, and nothing that ends a name in MLflow's filters.
_KEY = re.compile(r"[A-Za-z][\w-]*(\.[\w-]+)*", re.ASCII)


def is_key(key: str) -> bool:
    return len(key) <= LONGEST_KEY and bool(_KEY.fullmatch(key))


def is_tag(key: str, value: str) -> bool:
    return is_key(key) and 0 < len(value) <= LONGEST_VALUE and value.isprintable()


class Tags:
    def __init__(self, files: Files, note: Callable[[str], None]) -> None:
        self._files, self._note = files, note

    def own(self, run_id: str) -> dict[str, str] | None:
        """None if the run was never tagged, or if its tags are damaged."""
        path = f"runs/{run_id}/{TAGS}"
        tags: dict[str, str] | None = load_if_sound(self._files, path, dict[str, str], self._note)
        return tags if tags is None or all(starmap(is_tag, tags.items())) else None

    def save(self, run_id: str, tags: Mapping[str, str]) -> None:
        self._files.write(f"runs/{run_id}/{TAGS}", seal(dict(sorted(tags.items()))))

    def of(self, runs: Sequence[tuple[str, str | None]]) -> dict[str, dict[str, str]]:
        """From pairs of a run's id and its parent's, the tags of those ever tagged. A point has its sweep's too."""
        run_ids = list({run_id for family in runs for run_id in family if run_id})
        own: dict[str | None, dict[str, str] | None] = dict(
            zip(run_ids, self._files.each(self.own, run_ids), strict=True)
        )
        return {
            run_id: (own.get(parent_id) or {}) | (own[run_id] or {})
            for run_id, parent_id in runs
            if own[run_id] is not None or own.get(parent_id) is not None
        }
