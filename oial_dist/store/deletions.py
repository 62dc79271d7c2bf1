"""Deleting runs. One file in `deleting/` hides a run and all its points at once, however far their removal has come.

It then moves to `deleted/` and stays, since any number of MLflow servers may still have copies.
"""

import re
from collections.abc import Collection
from dataclasses import asdict, dataclass

from oial_dist.store.claims import CLAIMS
from oial_dist.store.files import Files
from oial_dist.store.formats import load_if_sound, seal
from oial_dist.store.run_folder import RunFolder
from oial_dist.store.tags import TAGS

RUN_ID = re.compile(r"r[0-9a-f]{12}")
# These go after the artifacts, since one of them says which files those are.
_BOOKKEEPING = ("run.json", "artifacts.json", "mlflow.json", "audit.json", "progress.json", TAGS, CLAIMS)
_UNFINISHED = re.compile(r"\.[0-9a-f]{16}\.tmp")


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

    def begin(self, deletion: Deletion) -> None:
        self._files.write(f"deleting/{deletion.run_id}.json", seal(asdict(deletion)))

    def end(self, deletion: Deletion) -> None:
        self._files.write(f"deleted/{deletion.run_id}.json", seal(asdict(deletion)))
        self._files.delete(f"deleting/{deletion.run_id}.json")
        self._files.delete_if_empty("deleting")

    def begun(self) -> list[Deletion]:
        return self._read("deleting")

    def ended(self) -> list[Deletion]:
        return self._read("deleted")

    def remove_files(self, run_ids: Collection[str]) -> list[str]:
        """Returns the folders that stay, for holding files that we did not write."""
        return list(filter(None, self._files.each(self._remove_files, run_ids)))

    def _remove_files(self, run_id: str) -> str | None:
        folder = f"runs/{run_id}"
        present = {entry.name for entry in self._files.entries(folder)}
        ours = [
            *RunFolder(self._files, run_id).artifact_names(),
            *filter(_UNFINISHED.fullmatch, present),
            *_BOOKKEEPING,
        ]
        for name in filter(present.__contains__, ours):
            self._files.delete(f"{folder}/{name}")
        self._files.delete_if_empty(folder)
        return self._files.address(folder) if present.difference(ours) else None

    def _read(self, folder: str) -> list[Deletion]:
        paths = [f"{folder}/{entry.name}" for entry in self._files.entries(folder) if entry.name.endswith(".json")]
        found = self._files.each(lambda path: load_if_sound(self._files, path, Deletion), paths)
        return [one for one in found if one and one.run_ids and all(map(RUN_ID.fullmatch, one.run_ids))]
