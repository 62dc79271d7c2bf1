"""Freeing games while runs come and go, with no lock and no clock.

A run says which games it needs before it reads any. So segments are first marked, and what is needed is then asked
again: a run that read them is in that answer, and they stay. A later run takes the mark off before it reads.
A marked segment counts like any other, so a prune that is cut off leaves nothing to undo.
"""

from collections.abc import Callable, Mapping
from functools import partial

from oial_dist.series import Piece
from oial_dist.store.files import Files, unless_full
from oial_dist.store.series_folder import SERIES_KEY, SeriesFolder, is_segment

Needs = Mapping[str, int]  # How many games of each series, by its key.


def is_spare(needed: int, piece: Piece) -> bool:
    return piece.tally.span.start >= needed


class Pruning:
    def __init__(self, files: Files, note: Callable[[str], None]) -> None:
        self._files, self._note = files, note

    @property
    def frees_no_room(self) -> bool:
        return self._files.keeps_deleted

    def put_back(self) -> None:
        """A prune by an earlier version, if it was cut off, has left games in `pruning/`."""
        for key in filter(SERIES_KEY.fullmatch, (entry.name for entry in self._files.entries("pruning"))):
            for entry in filter(is_segment, self._files.entries(f"pruning/{key}")):
                self._series(key).move_in(f"pruning/{key}/{entry.name}")
            self._files.delete_if_empty(f"pruning/{key}")
        self._files.delete_if_empty("pruning")

    def free(self, kept: Needs, needs: Callable[[], Needs]) -> list[str]:
        """Cut these series down to so many games, unless `needs` has come to say more. Returns those that were cut."""

        def mark(key: str) -> list[str]:
            with unless_full():
                return self._series(key).mark(partial(is_spare, kept[key]))
            return []

        def is_still_spare(needed: Needs, key: str) -> bool:
            return needed.get(key, 0) <= kept[key]

        keys = list(filter(partial(is_still_spare, needs()), kept))
        marked = {key: names for key, names in zip(keys, self._files.each(mark, keys), strict=True) if names}
        freed = list(filter(partial(is_still_spare, needs()), marked))
        self._files.each(lambda key: self._series(key).delete(marked[key]), freed)
        # On a full disk, those that went have made room to rewrite others.
        unmarked = {key: kept[key] for key in keys if key not in marked}
        return freed + (self.free(unmarked, needs) if freed and unmarked else [])

    def _series(self, key: str) -> SeriesFolder:
        return SeriesFolder(self._files, key, self._note)
