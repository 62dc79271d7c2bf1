"""`series/<key>/`: the segments of one series, which any number of drivers read, add to and compact without locks.

Segments never change and never share a name, and one is deleted only after its games are in another.
"""

import re
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from oial_dist.series import Piece
from oial_dist.store import segments
from oial_dist.store.files import UNFINISHED_SUFFIX, FileInfo, Files
from oial_dist.store.formats import DamageError
from oial_dist.store.joining import condense

SERIES_KEY = re.compile(r"[0-9a-f]{24}")

_MARKED = f".spare{segments.SUFFIX}"  # A segment like any other, but that a prune may be about to delete it.
_FEW_SEGMENTS = 8
_SMALL_BYTES = 2**18
_ABANDONED_SECONDS = 3600
_MOST_LISTINGS = 20


class Contents(NamedTuple):
    pieces: list[Piece]  # As stored: in no order, and perhaps overlapping.
    sound: list[str]  # Names of segments.
    damaged: dict[str, str]  # Names of segments, and what is wrong with each.


class SeriesFolder:
    def __init__(self, files: Files, key: str, note: Callable[[str], None]) -> None:
        self._files, self._key, self._note = files, key, note
        self._path = f"series/{key}"

    def address(self, name: str) -> str:
        return self._files.address(f"{self._path}/{name}")

    def inspect(self) -> Contents:
        """Read every segment, and change nothing."""
        contents = Contents([], [], {})
        seen: set[str] = set()
        # Another driver's compaction may move games to a segment that the last listing did not have.
        for _ in range(_MOST_LISTINGS):
            names = {entry.name for entry in self._files.entries(self._path) if is_segment(entry)} - seen
            if not names:
                break
            self._read(sorted(names), contents)
            seen |= names
        return contents

    def pieces(self) -> list[Piece]:
        """All sound pieces, out of the reach of a prune at work. Damaged segments are reported and set aside."""
        contents = self.inspect()
        if marked := [f"{self._path}/{name}" for name in contents.sound if name.endswith(_MARKED)]:
            with suppress(OSError):  # The store may be read-only, and then no run will rest on them.
                self._files.each(self.move_in, marked)
            contents = self.inspect()
        self._set_aside(contents.damaged)
        return contents.pieces

    def add(self, pieces: Sequence[Piece], folder: str | None = None) -> None:
        name = _new_name(min(piece.tally.span.start for piece in pieces))
        self._files.write(f"{folder or self._path}/{name}", segments.encode(pieces))

    def move_out(self, is_moved: Callable[[Piece], bool], folder: str) -> bool:
        """Move some pieces to a segment in another folder of the store. False if there were none."""
        contents = self.inspect()
        if not (moved := list(filter(is_moved, contents.pieces))):
            return False
        self.add(moved, folder)
        if kept := [piece for piece in contents.pieces if not is_moved(piece)]:
            self.add(kept)
        self.delete(contents.sound)
        return True

    def mark(self, is_spare: Callable[[Piece], bool]) -> list[str]:
        """Names of segments to delete, so that the spare pieces go. Only pieces that stay take room meanwhile."""
        contents = self.inspect()
        if kept := [piece for piece in contents.pieces if not is_spare(piece)]:
            self.add(kept)
        return [self.move_in(f"{self._path}/{name}", _MARKED) for name in contents.sound]

    def move_in(self, path: str, suffix: str = segments.SUFFIX) -> str:
        """The segment gets a new name, since another process may be about to delete any that it had."""
        name = _new_name(path.rpartition("/")[2].partition("-")[0], suffix)
        self._files.move(path, f"{self._path}/{name}")
        return name

    def delete(self, names: Sequence[str]) -> None:
        self._files.each(self._files.delete, [f"{self._path}/{name}" for name in names])
        self._files.delete_if_empty(self._path)

    def size(self) -> int:
        """In bytes."""
        return sum(entry.size for entry in self._files.entries(self._path) if is_segment(entry))

    def compact(self, wholly: bool = False) -> None:
        """Rewrite all segments as one, or else the smaller ones if there are many."""
        entries = self._files.entries(self._path)
        for entry in entries:
            if entry.name.endswith(UNFINISHED_SUFFIX) and time.time() - entry.modified > _ABANDONED_SECONDS:
                self._files.delete(f"{self._path}/{entry.name}")
        by_size = sorted(filter(is_segment, entries), key=lambda entry: entry.size)
        if len(by_size) <= (1 if wholly else _FEW_SEGMENTS):
            return
        contents = Contents([], [], {})
        self._read([entry.name for entry in by_size] if wholly else _worth_rewriting(by_size), contents)
        self._set_aside(contents.damaged)
        if len(contents.sound) > 1:
            self.add(condense(contents.pieces))
            self.delete(contents.sound)

    def _read(self, names: Sequence[str], into: Contents) -> None:
        found = self._files.each(self._files.read, [f"{self._path}/{name}" for name in names])
        for name, content in zip(names, found, strict=True):
            if content is not None:
                try:
                    into.pieces.extend(segments.decode(content, self._key, self.address(name)))
                    into.sound.append(name)
                except DamageError as damage:
                    into.damaged[name] = str(damage)

    def _set_aside(self, damaged: dict[str, str]) -> None:
        for name, damage in damaged.items():
            fate = "It is passed over"
            with suppress(OSError):  # The store may be read-only.
                self._files.move(f"{self._path}/{name}", f"damaged/{self._key}/{name}")
                fate = f"It is set aside in {self._files.address('damaged')}"
            self._note(f"Damaged segment: {self.address(name)} {damage}. {fate}; its games count as unplayed.")


def _new_name(start: int | str, suffix: str = segments.SUFFIX) -> str:
    return f"{start:0>16}-{secrets.token_hex(8)}{suffix}"


def is_segment(entry: FileInfo) -> bool:
    # macOS leaves `._NAME` files beside those that it copies.
    return entry.name.endswith(segments.SUFFIX) and not entry.name.startswith(".")


def _worth_rewriting(by_size: Sequence[FileInfo]) -> list[str]:
    """A large segment waits until the smaller ones add up to half its size, so each row is rewritten seldom."""
    chosen: list[str] = []
    total = 0
    for entry in by_size:
        if entry.size > max(2 * total, _SMALL_BYTES) and len(chosen) > len(by_size) // 2:
            break
        chosen.append(entry.name)
        total += entry.size
    return chosen
