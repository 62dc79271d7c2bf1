"""Freeing games while runs come and go, with no lock and no clock.

A run says which games it needs before it reads any. So games are first moved to `pruning/`, and what is needed is then
asked again: a run that read them is in that answer, and they go back. A later run has not seen them, and plays its own.
"""

from collections.abc import Callable, Mapping
from functools import partial

from oial_dist.series import Piece
from oial_dist.store.files import Files
from oial_dist.store.series_folder import SERIES_KEY, SeriesFolder, is_segment

Needs = Mapping[str, int]  # How many games of each series, by its key.


def is_spare(needed: int, piece: Piece) -> bool:
    return piece.tally.span.start >= needed


class Pruning:
    def __init__(self, files: Files, note: Callable[[str], None]) -> None:
        self._files, self._note = files, note

    def put_back(self) -> None:
        """Undo a prune that was cut off. It does no harm to one that is at work."""
        for key in filter(SERIES_KEY.fullmatch, (entry.name for entry in self._files.entries("pruning"))):
            for entry in filter(is_segment, self._files.entries(f"pruning/{key}")):
                self._series(key).move_in(f"pruning/{key}/{entry.name}")
            self._files.delete_if_empty(f"pruning/{key}")
        self._files.delete_if_empty("pruning")

    def free(self, kept: Needs, needs: Callable[[], Needs]) -> list[str]:
        """Cut these series down to so many games, unless `needs` has come to say more. Returns those that were cut."""

        def move_out(key: str) -> str | None:
            return self._series(key).move_out(partial(is_spare, kept[key]), f"pruning/{key}")

        def is_still_spare(needed: Needs, key: str) -> bool:
            return needed.get(key, 0) <= kept[key]

        keys = list(filter(partial(is_still_spare, needs()), kept))
        try:
            moved = {key: path for key, path in zip(keys, self._files.each(move_out, keys), strict=True) if path}
            freed = list(filter(partial(is_still_spare, needs()), moved))
            self._files.each(self._files.delete, [moved[key] for key in freed])
            return freed
        finally:
            self.put_back()

    def _series(self, key: str) -> SeriesFolder:
        return SeriesFolder(self._files, key, self._note)
