"""The ways to cut a file into rows and cells: by each delimiter, or as JSON."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from oial_dist.errors import InputError
from oial_dist.readers.figures import MOST_SCORES, is_total, read_figure, read_scores, role_of
from oial_dist.readers.text import cells, line_error

Line = tuple[int, str]

_STARTS_LIKE_JSON = re.compile(r"\s*(Counter\()?(\{|\[\s*([\[{]|$))")
_PRINTED_BREAKS = re.compile(r"=>|->|→|(?<![<>])=|:|\((?!s\))|(?<!\(s)\)|\s{2,}|\s[-–—]\s")


class Cells(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def grids(lines: Sequence[Line], name: str) -> list[list[Cells]]:
    """The rows under each way of cutting that may be the right one, likeliest first."""
    if lines and _STARTS_LIKE_JSON.match(lines[0][1]):
        return [_json_grid(lines, name)]
    delimited = [_grid(lines, partial(cells, delimiter=delimiter)) for delimiter in "\t;|,"]
    return [*delimited, _grid(lines, _printed), _grid(lines, _spaced)]


def _printed(line: str) -> list[str]:
    """The cells of `4 stacks: 465 times (46.5%)`, or of columns that are lined up with spaces."""
    return [cell for piece in _PRINTED_BREAKS.split(line.lstrip("-*• ")) if (cell := piece.strip(" *`\"',"))]


def _spaced(line: str) -> list[str]:
    return [cell.strip('"()') for cell in line.split()]


def _grid(lines: Sequence[Line], split: Callable[[str], list[str]]) -> list[Cells]:
    rows = [Cells(number, [" ".join(cell.split()) for cell in split(line)]) for number, line in lines]
    rows = [row for row in rows if any(re.search(r"[\w%]", cell) for cell in row.cells)]
    # Spreadsheets and Markdown put empty cells around a table. A title may stand further left than it does.
    margin = min((_margin(row.cells) for row in rows if sum(map(bool, row.cells)) > 1), default=0)
    rows = [Cells(line, row[min(margin, _margin(row)) : len(row) - _margin(row[::-1])]) for line, row in rows]
    return _turned(rows) or rows


def _margin(row: list[str]) -> int:
    return next(place for place, cell in enumerate(row) if cell)


def _turned(rows: list[Cells]) -> list[Cells]:
    """A table whose scores run along a line, as one with a row for each."""
    for place, (line, (first, *labels)) in enumerate(rows[:-1]):
        scores = [label for label in labels if not is_total(label)]
        if (
            role_of(first) == "score"
            and 1 < len(scores) <= len(labels) <= MOST_SCORES
            and all(map(read_scores, scores))
        ):
            below = takewhile(lambda row: len(row.cells) > 2, rows[place + 1 :])
            padded = [(row.cells + [""] * len(labels))[: len(labels) + 1] for row in below]
            head, *columns = zip([first, *labels], *padded, strict=True)
            return [Cells(line, list(head)), *(Cells(rows[place + 1].line, list(column)) for column in columns)]
    return []


def _json_grid(lines: Sequence[Line], name: str) -> list[Cells]:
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
    return [Cells(first - (not any(map(read_figure, record))), record) for record in records]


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
    elif isinstance(value, tuple) and "score" in map(role_of, fields := dict(sorted(value, key=lambda pair: pair[0]))):
        columns = list(fields.values())
        yield list(fields)
        is_columnar = all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns)
        yield from ([str(cell) for cell in row] for row in (zip(*columns, strict=True) if is_columnar else [columns]))
    elif isinstance(value, tuple):
        yield from _records([item for _, item in value if isinstance(item, tuple) or _is_nested(item)])


def _is_nested(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, str) for item in value)
