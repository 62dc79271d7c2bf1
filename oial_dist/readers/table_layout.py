"""Finding a table of scores in a file: its delimiter, its header, its rows and its total."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from oial_dist.errors import InputError
from oial_dist.readers.figures import Figure, Scores, read_figure, read_scores
from oial_dist.readers.text import cells, line_error, printable

Line = tuple[int, str]
Role = Literal["score", "count", "share"]

# In the order of trial, so that "share of games" is a share and "games by score" a count.
_ROLES: dict[Role | None, re.Pattern[str]] = {
    None: re.compile(r"\b(cum\w*|expected|running|at least|or better|error|odds|seed|mean)\b"),
    "share": re.compile(r"%|\b(percent\w*|pct|shares?|prob\w*|p|fraction|proportion|rate|rel\w*|density)\b"),
    "count": re.compile(r"\b(games|counts?|freq\w*|times|deals|occurrences|observed|total)\b|^(n|number)$"),
    "score": re.compile(r"\b(scores?|piles?|stacks?|pairs|matches|outcome|result)\b"),
}
_TOTAL = re.compile(r"(grand )?(totals?|sum|all|overall|gesamt|summe)( (of )?(games|iterations|deals))?:?", re.I)
_SUMMARY = re.compile(
    r"\b(mean|average|median|mode|min|max|std|sd|wins?|rate|games|n|seed|time|seconds|speed|date|version)\b", re.I
)
_PRINTED_BREAKS = re.compile(r"=>|->|→|(?<![<>])=|:|\((?!s\))|(?<!\(s)\)|\s{2,}|\s[-–—]\s")


class Entry(NamedTuple):
    line: int
    scores: Scores
    figure: Figure


class Layout(NamedTuple):
    entries: list[Entry]
    role: Role | None  # What the header says that the figures are.
    total: tuple[int, Figure] | None  # And its line.


class _Row(NamedTuple):
    line: int
    cells: list[str]


def _printed(line: str) -> list[str]:
    """The cells of `4 stacks: 465 times (46.5%)`, or of columns that are lined up with spaces."""
    return [cell for piece in _PRINTED_BREAKS.split(line.lstrip("-*• ")) if (cell := piece.strip(" *`\"',"))]


_SPLITTERS: tuple[Callable[[str], list[str]], ...] = (
    *(partial(cells, delimiter=delimiter) for delimiter in "\t;|,"),
    _printed,
    lambda line: [cell.strip('"()') for cell in line.split()],
)


def find_table(lines: Sequence[Line], name: str) -> Layout | None:
    """The table, read with the delimiter that finds most rows. None if there are no rows."""
    grids = [_json_grid(lines, name)] if _is_json(lines) else [_grid(lines, split) for split in _SPLITTERS]
    grid = max(grids, key=_count_rows)
    if not _count_rows(grid):
        return None
    header = _header(grid)
    rows = [row for row in grid if not header or row.line > header.line]
    roles = _roles(header) if header else []
    score_column, figure_column, role = _named_columns(roles) if header else _guess_columns(rows, name)

    places = [place for place, row in enumerate(rows) if _is_row(row, score_column)]
    body = [row for row in rows[places[0] : places[-1] + 1] if not header or row.cells != header.cells]
    width = len(header.cells) if header else len(body[0].cells)
    # A line that touches the table may be a row with a slip in it, which must not pass for a title or a note.
    edges = [row for row in rows if row.line in (body[0].line - 1, body[-1].line + 1)]
    body += [row for row in edges if row not in body and _is_damaged_row(row, score_column, figure_column, width)]
    entries = [_entry(row, score_column, figure_column, width, name) for row in body if not _is_total(row)]
    return Layout(entries, role, _total(grid, figure_column, width))


def _grid(lines: Sequence[Line], split: Callable[[str], list[str]]) -> list[_Row]:
    rows = [_Row(number, [" ".join(cell.split()) for cell in split(line)]) for number, line in lines]
    rows = [row for row in rows if any(re.search(r"[\w%]", cell) for cell in row.cells)]
    if not rows:
        return rows
    # Spreadsheets and Markdown put empty cells around a table, and pandas leaves its index unnamed.
    indent = min(len(list(takewhile(lambda cell: not cell, row.cells))) for row in _or_all(rows))
    rows = [_Row(row.line, _trimmed(row.cells[indent * (not any(row.cells[:indent])) :])) for row in rows]
    return _turned(rows) or rows


def _or_all(rows: list[_Row]) -> list[_Row]:
    return [row for row in rows if sum(map(bool, row.cells)) > 1] or rows


def _trimmed(row: list[str]) -> list[str]:
    return row[: max(place for place, cell in enumerate(row) if cell) + 1]


def _turned(rows: list[_Row]) -> list[_Row]:
    """A table whose scores run along a line, as one with a row for each."""
    for place, (line, (first, *labels)) in enumerate(rows[:-1]):
        scores = [label for label in labels if not _TOTAL.fullmatch(label)]
        if _role(first) == "score" and len(scores) > 1 and all(map(read_scores, scores)):
            below = takewhile(lambda row: len(row.cells) > 2, rows[place + 1 :])
            padded = [(row.cells + [""] * len(labels))[: len(labels) + 1] for row in below]
            head, *columns = zip([first, *labels], *padded, strict=True)
            return [_Row(line, list(head)), *(_Row(rows[place + 1].line, list(column)) for column in columns)]
    return []


def _role(cell: str) -> Role | None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", cell).lower().lstrip("# ")
    return next((role for role, pattern in _ROLES.items() if pattern.search(words)), None)


def _roles(row: _Row) -> list[Role | None]:
    return [None if re.search("[0-9]", cell) else _role(cell) for cell in row.cells]


def _header(grid: Sequence[_Row]) -> _Row | None:
    """The last line before the first row that names a column of scores and one of games or shares."""
    headers: list[_Row] = []
    for row in grid:
        if headers and _is_row(row, _roles(headers[-1]).index("score")):
            # Under a title that merely reads like a header, the rows have another width.
            return headers[-1] if abs(len(row.cells) - len(headers[-1].cells)) < 2 or len(grid) < 3 else None
        if "score" in (roles := _roles(row)) and ("count" in roles or "share" in roles):
            headers.append(row)
    return None


def _is_row(row: _Row, score_column: int) -> bool:
    others = row.cells[:score_column] + row.cells[score_column + 1 :]
    return bool(read_scores(_cell(row, score_column))) and any(map(read_figure, others))


def _is_damaged_row(row: _Row, score_column: int, figure_column: int, width: int) -> bool:
    label = _cell(row, score_column)
    if read_scores(label):
        return len(row.cells) <= width
    return len(row.cells) == width and bool(read_figure(_cell(row, figure_column))) and not _SUMMARY.search(label)


def _is_total(row: _Row) -> bool:
    return any(map(_TOTAL.fullmatch, row.cells))


def _cell(row: _Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _count_rows(grid: Sequence[_Row]) -> int:
    header = _header(grid)
    if header:
        return 1 + sum(_is_row(row, _roles(header).index("score")) for row in grid)
    return max(sum(_is_row(row, 0) for row in grid), sum(map(_is_counted_line, grid)))


def _is_counted_line(row: _Row) -> bool:
    """Whether this could come from `sort | uniq -c`, which puts the count first."""
    return len(row.cells) == 2 and row.cells[0].isdigit() and _is_row(row, 1)


def _named_columns(roles: list[Role | None]) -> tuple[int, int, Role | None]:
    role: Role = "count" if "count" in roles else "share"
    return roles.index("score"), roles.index(role), role


def _guess_columns(rows: Sequence[_Row], name: str) -> tuple[int, int, Role | None]:
    forward = [row for row in rows if _is_row(row, 0)]
    backward = [row for row in rows if _is_counted_line(row)]
    if len({row.cells[1] for row in backward}) == len(backward) > len({row.cells[0] for row in forward}):
        return 1, 0, None
    for row in forward:
        if sum(cell.isdigit() for cell in row.cells[1:]) > 1:
            raise line_error(
                name,
                row.line,
                "there are several columns of numbers, or numbers broken up by the delimiter. "
                "Name the columns in a header, such as score,games",
            )
    figures = [read_figure(cell) for cell in forward[0].cells]
    found = [(figure.is_percent, place) for place, figure in enumerate(figures) if figure and place]
    return 0, min(found)[1], None


def _entry(row: _Row, score_column: int, figure_column: int, width: int, name: str) -> Entry:
    label, text = _cell(row, score_column), _cell(row, figure_column)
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


def _total(grid: Sequence[_Row], figure_column: int, width: int) -> tuple[int, Figure] | None:
    for row in filter(_is_total, grid):
        if figure := read_figure(_cell(row, figure_column if len(row.cells) >= width else 1)):
            return row.line, figure
    return None


def _is_json(lines: Sequence[Line]) -> bool:
    return bool(lines) and bool(re.match(r"\s*(Counter\()?(\{|\[\s*([\[{]|$))", lines[0][1]))


def _json_grid(lines: Sequence[Line], name: str) -> list[_Row]:
    # Python prints a dictionary with bare keys and single quotes.
    text = "\n".join(line for _, line in lines).strip().removeprefix("Counter(").removesuffix(")")
    text = text.replace("'", '"') if '"' not in text else text
    text = re.sub(r",(\s*[}\]])", r"\1", re.sub(r"([{,]\s*)([0-9]+)(\s*:)", r'\1"\2"\3', text))
    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)
    try:
        values = decoder.decode("[" + re.sub(r"\}(\s*\n\s*)\{", r"},\1{", text) + "]")
        records = list(_records(values))
    except json.JSONDecodeError as error:
        raise line_error(name, lines[min(error.lineno, len(lines)) - 1][0], "this is not valid JSON") from None
    except RecursionError:
        raise InputError(f"{name}: the JSON is nested too deep to be a table.") from None
    # Only a header may stand on an earlier line than its rows.
    first = lines[0][0]
    return [_Row(first - (not any(map(read_figure, record))), record) for record in records]


def _records(value: Any) -> Iterator[list[str]]:
    """The rows in `{"4": 465}`, `[[4, 465]]` or `[{"score": 4, "games": 465}]`, however they are wrapped."""
    if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _records(item)
    elif isinstance(value, tuple) and "histogram" in (fields := dict(value)):
        yield from _records(fields["histogram"])
    elif isinstance(value, tuple) and any(read_scores(key) for key, _ in value):
        yield from ([key, str(item)] for key, item in value)
    elif isinstance(value, tuple) and "score" in map(_role, fields := dict(sorted(value, key=lambda pair: pair[0]))):
        columns = list(fields.values())
        yield list(fields)
        is_columnar = all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns)
        yield from ([str(cell) for cell in row] for row in (zip(*columns, strict=True) if is_columnar else [columns]))
    elif isinstance(value, tuple):
        yield from _records([item for _, item in value if isinstance(item, tuple) or _is_nested(item)])


def _is_nested(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, str) for item in value)
