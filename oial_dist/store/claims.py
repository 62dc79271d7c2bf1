"""`runs/<id>/claims.json`: the games that a run uses, where its record names them only once it has ended."""

from collections.abc import Iterable

from oial_dist.store.files import Files
from oial_dist.store.formats import load_if_sound, seal

CLAIMS = "claims.json"


class Claims:
    def __init__(self, files: Files) -> None:
        self._files = files

    def of(self, run_id: str) -> dict[str, int] | None:
        """How many games of each series, by its key. None if the run has not said."""
        claimed: dict[str, int] | None = load_if_sound(self._files, f"runs/{run_id}/{CLAIMS}", dict[str, int])
        return claimed

    def add(self, run_id: str, wanted: Iterable[tuple[str, int]]) -> dict[str, int]:
        """Call it before reading the games. Pruning relies on that order. Returns all that the run has claimed."""
        claimed = longest([*(self.of(run_id) or {}).items(), *wanted])
        self._files.write(f"runs/{run_id}/{CLAIMS}", seal(claimed))
        return claimed


def longest(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    return dict(sorted(counts))
