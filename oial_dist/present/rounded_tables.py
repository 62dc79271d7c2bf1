"""Tables for readers, whose numbers are rounded to what their intervals earn."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec import Struct


class RoundedTable(Struct, frozen=True):
    """All of it is plain text, which may be a user's."""

    caption: str
    headings: list[str]
    rows: list[list[str]]
    left: list[int]  # The columns of words. Those of numbers are aligned to the right.
    note: str = ""  # How to read it.

    @classmethod
    def of(cls, caption: str, rows: Iterable[Mapping[str, str]], left: Iterable[str] = (), note: str = "") -> Self:
        """Each row has its cells by heading. Empty columns are left out."""
        listed, words = list(rows), set(left)
        headings = [
            name for name in dict.fromkeys(n for row in listed for n in row) if any(r.get(name) for r in listed)
        ]
        cells = [[row.get(name, "") for name in headings] for row in listed]
        return cls(caption, headings, cells, [at for at, name in enumerate(headings) if name in words], note)

    def widths(self) -> list[int]:
        return [max(map(len, column)) for column in zip(self.headings, *self.rows, strict=True)]

    def without(self, heading: str) -> Self:
        kept = [(at, name) for at, name in enumerate(self.headings) if name != heading]
        rows = ({name: row[at] for at, name in kept} for row in self.rows)
        return self.of(self.caption, rows, (self.headings[at] for at in self.left), self.note)
