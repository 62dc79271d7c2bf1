"""Tables of text for readers, and columns of numbers in full for programs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Self

from msgspec import Struct, structs

INTERVAL = "95% interval"

Columns = Mapping[str, Sequence[object]]
Medium = Literal["terminal", "paper"]


def as_columns(rows: Iterable[Mapping[str, object]]) -> Columns:
    listed = list(rows)
    return {name: [row[name] for row in listed] for name in listed[0]}


class Table(Struct, frozen=True):
    """All of it is plain text, which may be a user's."""

    caption: str
    headings: list[str]
    rows: list[list[str]]
    left: list[int]  # The columns of words. Those of numbers are aligned to the right.
    notes: Mapping[str, str] = {}  # How to read it, by topic. One whose topic is a heading goes with that column.
    only: Medium | None = None
    label: str = ""  # By which a paper refers to it.
    # The rest is for a terminal.
    tones: Sequence[str] = ()  # Of each row: `win`, `fail` or nothing.
    bars: Sequence[float] = ()  # For each row, a length from 0 to 1.
    spare: Sequence[str] = ()  # The columns that give way, in this order, before any number is broken across lines.

    @classmethod
    def of(cls, caption: str, rows: Iterable[Mapping[str, str]], left: Iterable[str] = (), note: str = "") -> Self:
        """Each row has its cells by heading. Empty columns are left out."""
        listed, words = list(rows), set(left)
        named = dict.fromkeys(name for row in listed for name in row)
        headings = [name for name in named if any(row.get(name) for row in listed)]
        cells = [[row.get(name, "") for name in headings] for row in listed]
        return cls(caption, headings, cells, [at for at, name in enumerate(headings) if name in words], {"": note})

    @property
    def note(self) -> str:
        return " ".join(filter(None, self.notes.values()))

    def noting(self, **notes: str) -> Self:
        return self.but(notes={**self.notes, **notes})

    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)

    def widths(self) -> list[int]:
        return [max(map(len, column)) for column in zip(self.headings, *self.rows, strict=True)]

    def without(self, *headings: str) -> Self:
        return self._keeping([at for at, name in enumerate(self.headings) if name not in headings])

    def with_columns(self, headings: Sequence[str]) -> Self:
        return self._keeping(list(map(self.headings.index, headings)))

    def _keeping(self, kept: Sequence[int]) -> Self:
        headings, *rows = ([row[at] for at in kept] for row in (self.headings, *self.rows))
        notes = {topic: note for topic, note in self.notes.items() if topic in headings or topic not in self.headings}
        left = [kept.index(at) for at in self.left if at in kept]
        return self.but(headings=headings, rows=rows, left=left, notes=notes)
