"""Finding a table of scores among rows of cells: its header, its columns, its rows and its total."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from oial_dist.readers.figures import Figure, Role, Scores, is_total, read_figure, read_scores, role_of
from oial_dist.readers.table_grids import Cells, Line, grids
from oial_dist.readers.text import line_error, printable

_SUMMARY = re.compile(
    r"\b(mean|average|median|mode|min|max|std|sd|wins?|rate|games|seed|time|seconds|speed|date|version)\b|^n$", re.I
)


class Entry(NamedTuple):
    line: int
    scores: Scores
    figure: Figure


class Layout(NamedTuple):
    entries: list[Entry]
    role: Role | None  # What the header says that the figures are.
    total: tuple[int, Figure] | None  # And its line.


class _Columns(NamedTuple):
    score: int
    figure: int
    role: Role | None = None
    header: Cells | None = None


def find_table(lines: Sequence[Line], name: str) -> Layout | None:
    """The table, read with the delimiter that finds most rows. None if there are no rows."""
    grid = max(grids(lines, name), key=_count_rows)
    if not _count_rows(grid):
        return None
    columns = _named_columns(grid) or _guessed_columns(grid, name)
    header = columns.header
    rows = [row for row in grid if not header or (row.line > header.line and row.cells != header.cells)]
    places = [place for place, row in enumerate(rows) if _is_row(row, columns.score)]
    if not places:
        return None
    body = rows[places[0] : places[-1] + 1]
    width = len((header or body[0]).cells)
    # A line that touches the table may be a row with a slip in it, which must not pass for a title or a note.
    touching = range(body[0].line - 1, body[-1].line + 2)
    outside = [*rows[: places[0]], *rows[places[-1] + 1 :]]
    damaged = [row for row in outside if row.line in touching and _is_damaged_row(row, columns, width)]
    total = _total([row for row in grid if any(map(is_total, row.cells))], columns, width)
    if not total and damaged and damaged[-1].line > body[-1].line and not read_scores(damaged[-1].at(columns.score)):
        total = _total([damaged.pop()], columns, width)  # In any language, or in none. It will have to add up.
    entries = [_entry(row, columns, width, name) for row in body + damaged if not any(map(is_total, row.cells))]
    return Layout(entries, columns.role, total) if entries else None


def _count_rows(grid: Sequence[Cells]) -> int:
    if columns := _named_columns(grid):
        return 1 + sum(_is_row(row, columns.score) for row in grid)
    return max(sum(_is_row(row, 0) for row in grid), sum(map(_is_counted_line, grid)))


def _is_row(row: Cells, score_column: int) -> bool:
    others = row.cells[:score_column] + row.cells[score_column + 1 :]
    return bool(read_scores(row.at(score_column))) and any(map(read_figure, others))


def _is_counted_line(row: Cells) -> bool:
    """Whether this could come from `sort | uniq -c`, which puts the count first."""
    return len(row.cells) == 2 and row.cells[0].isdigit() and _is_row(row, 1)


def _is_damaged_row(row: Cells, columns: _Columns, width: int) -> bool:
    label = row.at(columns.score)
    if read_scores(label):
        return len(row.cells) <= width
    return len(row.cells) == width and bool(read_figure(row.at(columns.figure))) and not _SUMMARY.search(label)


def _named_columns(grid: Sequence[Cells]) -> _Columns | None:
    """By the last line before the first row that names a column of scores and one of games or shares."""
    named: _Columns | None = None
    for row in grid:
        if named and named.header and _is_row(row, named.score):
            # A title may read like a header, as in "games by score", but not like one of these columns.
            is_title = named.figure >= len(row.cells) or "by" in named.header.cells or "per" in named.header.cells
            return None if is_title else named
        roles = [None if re.search("[0-9]", cell) else role_of(cell) for cell in row.cells]
        role: Role = "count" if "count" in roles else "share"
        if "score" in roles and role in roles:
            named = _Columns(roles.index("score"), roles.index(role), role, row)
    return None


def _guessed_columns(grid: Sequence[Cells], name: str) -> _Columns:
    forward = [row for row in grid if _is_row(row, 0)]
    backward = [row for row in grid if _is_counted_line(row)]
    has_scores_second = (
        len({row.cells[1] for row in backward}) == len(backward) > len({row.cells[0] for row in forward})
    )
    if has_scores_second or not forward:
        return _Columns(score=1, figure=0)
    for row in forward:
        if sum(cell.isdigit() for cell in row.cells[1:]) > 1:
            fault = "there are several columns of numbers, or numbers broken up by the delimiter"
            raise line_error(name, row.line, f"{fault}. Name the columns in a header, such as score,games")
    figures = [read_figure(cell) for cell in forward[0].cells]
    _, counts_first = min((figure.is_percent, place) for place, figure in enumerate(figures) if figure and place)
    return _Columns(score=0, figure=counts_first)


def _entry(row: Cells, columns: _Columns, width: int, name: str) -> Entry:
    label, text = row.at(columns.score), row.at(columns.figure)
    scores, figure = read_scores(label), read_figure(text)
    if not scores:
        fault = f"{printable(label, 40)} is not a score" if label else "the score is missing"
        raise line_error(name, row.line, f"{fault}. Write scores as in 4, 6+ or 10-14, and a total as Total")
    if not figure:
        fault = f"{printable(text, 40)} is not a number" if text else f"score {label} has no number beside it"
        raise line_error(name, row.line, f"{fault}. Give its games, or leave the row out if there were none")
    if any(map(read_figure, row.cells[width:])):
        fault = (
            f"there are {len(row.cells)} cells, and {width} above. Put quotes around numbers that hold the delimiter"
        )
        raise line_error(name, row.line, fault)
    return Entry(row.line, scores, figure)


def _total(rows: Sequence[Cells], columns: _Columns, width: int) -> tuple[int, Figure] | None:
    for row in rows:
        if figure := read_figure(row.at(columns.figure if len(row.cells) >= width else 1)):
            return row.line, figure
    return None
