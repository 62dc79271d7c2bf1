"""Deleting runs. One file in `deleting/` hides a run and all its points at once, however far their removal has come.

It then moves to `deleted/` and stays, since any number of MLflow servers may still have copies.
"""

import re
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import partial

from oial_dist.store.files import Files, unless_full
from oial_dist.store.formats import load_all, seal
from oial_dist.store.run_folder import RunFolder

RUN_ID = re.compile(r"r[0-9a-f]{12}")
_UNFINISHED = re.compile(r"\.[0-9a-f]{16}\.tmp")
_KEEP = ".keep"  # It tells a `runs/` whose runs were all deleted from one whose volume is not mounted.


@dataclass(frozen=True)
class Deletion:
    run_ids: list[str]  # The run, and then its points.
    experiment: str
    mlflow_ids: list[str]  # Of the run.

    @property
    def run_id(self) -> str:
        return self.run_ids[0]


class Deletions:
    def __init__(self, files: Files) -> None:
        self._files = files

    def begin(self, deletion: Deletion) -> bool:
        """On a full disk the files go first, the points' before the run's. False if even that leaves no room."""
        save = partial(self._write_if_room, f"deleting/{deletion.run_id}.json", seal(asdict(deletion)))
        self._write_if_room(f"runs/{_KEEP}", b"")
        if save():
            return True
        self.remove_files(deletion.run_ids[::-1])
        return save()

    def end(self, deletion: Deletion) -> None:
        if self._write_if_room(f"deleted/{deletion.run_id}.json", seal(asdict(deletion))):
            self._files.delete(f"deleting/{deletion.run_id}.json")
            self._files.delete_if_empty("deleting")

    def is_any_run_known(self) -> bool:
        """Whether `runs/` holds a run, or is empty because they were all deleted."""
        return any(entry.name == _KEEP or RUN_ID.fullmatch(entry.name) for entry in self._files.entries("runs"))

    def begun(self) -> list[Deletion]:
        return self._read("deleting")

    def ended(self) -> list[Deletion]:
        return self._read("deleted")

    def remove_files(self, run_ids: Collection[str]) -> list[str]:
        """Returns the folders that stay, for holding files that we did not write."""
        return list(filter(None, self._files.each(self._remove_files, run_ids)))

    def _write_if_room(self, path: str, content: bytes) -> bool:
        with unless_full():
            self._files.write(path, content)
            return True
        return False

    def _remove_files(self, run_id: str) -> str | None:
        folder = f"runs/{run_id}"
        present = {entry.name for entry in self._files.entries(folder)}
        ours = [*filter(_UNFINISHED.fullmatch, present), *RunFolder(self._files, run_id).own_names(present)]
        for name in ours:
            self._files.delete(f"{folder}/{name}")
        self._files.delete_if_empty(folder)
        return self._files.address(folder) if present.difference(ours) else None

    def _read(self, folder: str) -> list[Deletion]:
        found = load_all(self._files, folder, Deletion)
        return [one for one in found if one.run_ids and all(map(RUN_ID.fullmatch, one.run_ids))]
