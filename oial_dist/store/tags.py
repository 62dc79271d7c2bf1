"""`runs/<id>/tags*.json`: what users have labelled a run with.

Each change is a file of its own, and they apply in order. So no other command, late write or merged store undoes one.
"""

import re
import secrets
import time
from collections.abc import Callable, Mapping, Sequence

from oial_dist.store.files import Files
from oial_dist.store.formats import load_if_sound, seal

TAG_FILE = re.compile(r"tags(?:-([0-9]{20})-[0-9a-f]{8})?\.json")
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
        """None if the run was never tagged, or if all its files of tags are damaged."""
        paths = [f"runs/{run_id}/{name}" for _, name in self._in_order(run_id)]
        changes = [load_if_sound(self._files, path, dict[str, str | None], self._note) for path in paths]
        sound = [one for one in changes if one is not None]
        tags = {key: value for one in sound for key, value in one.items()}
        return {key: value for key, value in sorted(tags.items()) if value and is_tag(key, value)} if sound else None

    def change(self, run_id: str, changes: Mapping[str, str | None]) -> None:
        """None removes a tag. The change comes after all that are there, even if this machine's clock is behind."""
        moment = max([time.time_ns(), *(earlier + 1 for earlier, _ in self._in_order(run_id))])
        self._files.write(f"runs/{run_id}/tags-{moment:020}-{secrets.token_hex(4)}.json", seal(dict(changes)))

    def _in_order(self, run_id: str) -> list[tuple[int, str]]:
        found = (TAG_FILE.fullmatch(entry.name) for entry in self._files.entries(f"runs/{run_id}"))
        return sorted((int(match[1] or 0), match[0]) for match in found if match)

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
