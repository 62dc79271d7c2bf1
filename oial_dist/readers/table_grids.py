"""The ways to cut a file into rows and cells: by a delimiter, as a program's printed lines or map, or as JSON."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat, takewhile
from typing import Any, NamedTuple

from oial_dist.readers.cells import NUMBER, Scoring, TableError, kind_of, read_numeral, read_scores, role_of
from oial_dist.readers.text import Line, cells

Cut = Callable[[str], list[str]]

LINES_TRIED = 1000  # They show how a file is laid out.

_STARTS_LIKE_JSON = re.compile(r"\s*(Counter\()?(\{|\[\s*([\[{]|[0-9]+,|$))")
_PRINTED_BREAKS = re.compile(r"=>|->|→|(?<![<>])=|:|\((?!s\))|(?<!\(s)\)|\s{2,}|\s[-–—]\s|[][#*|]")
# Bars, frames and emoji, and the remark in "1 (win)" or "1 - win".
_ORNAMENT = re.compile(r"[\u2500-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]+|\((?:wins?|won)!?\)| [-–] win\b", re.I)
# From the first bracket to the last. JavaScript puts the size before them, as in `Map(4) {`.
_BRACKETS = re.compile(r"([^({[]*+)(?:\([0-9]+\) *(?=\{))?(.*[]})])(.*)")
# What `oial score` prints for a game.
_ONE_GAME = re.compile(r'([0-9]+) piles? remaining:((?: [0-9]+)+)(?: +#.*)?|\{"score": ([0-9]+), "piles": \[.*\}')


class TableRow(NamedTuple):
    line: int
    cells: list[str]
    text: str

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def row_of(line: Line, cut: Cut) -> TableRow:
    number, text = line
    pieces = [text] if text.startswith("WIN! ") else cut(_ORNAMENT.sub("  ", text))  # As the study's programs cheer.
    return TableRow(number, [" ".join(cell.split()) for cell in pieces], text)


def places_in(rows: Sequence[TableRow], scoring: Scoring) -> tuple[tuple[int, ...], int]:
    """The columns in which most lines have their first two numbers, and how many numbers those are in all."""
    numbered = (tuple(at for at, cell in enumerate(row.cells) if kind_of(cell, scoring))[:2] for row in rows)
    return next(iter(Counter(places for places in numbered for _ in places).most_common(1)), ((), 0))


def cut_up(lines: Sequence[Line], scoring: Scoring) -> tuple[list[TableRow], Cut]:
    """Every line as one row or several, under the cut that finds most numbers, and that cut."""
    # One such line among others may be a table's row, as in "1 pile remaining: 52".
    if sum(_one_game(text) != [text] for _, text in lines[:LINES_TRIED]) >= min(2, len(lines)):
        return [row_of(line, _one_game) for line in lines], _one_game
    if _STARTS_LIKE_JSON.match(lines[0][1]):
        return _in_map(lines[0][0], " ".join(text for _, text in lines)) or _in_json(lines, scoring), printed
    mapped = [row for line, text in lines for row in _in_map(line, text) or [TableRow(line, [text], text)]]
    cuts: list[Cut] = [*(partial(cells, delimiter=delimiter) for delimiter in "\t;|,"), printed, _spaced]
    cut = max(cuts, key=lambda one: places_in([row_of(line, one) for line in lines[:LINES_TRIED]], scoring)[1])
    rows = [row_of(line, cut) for line in lines]
    if len(lines) < len(mapped) and places_in(mapped, scoring)[1] > places_in(rows, scoring)[1]:
        return mapped, printed
    return _turned(rows, scoring) or _unwrapped([row_of(line, _spaced) for line in lines], scoring) or rows, cut


def printed(text: str) -> list[str]:
    """The cells of `4 stacks: 465 times (46.5%)`, or of columns that are lined up with spaces."""
    return [cell for piece in _PRINTED_BREAKS.split(text.lstrip("-*• ")) if (cell := piece.strip(" *`\"',"))]


def _spaced(text: str) -> list[str]:
    return [cell.strip('"()') for cell in re.findall(r"(?i)(?:game|deal|iteration):? [0-9]+\b|\S+", text)]


def _one_game(text: str) -> list[str]:
    parts = _ONE_GAME.fullmatch(text.strip())
    return [f"score {parts[1] or parts[3]}" if parts and (parts[3] or len(parts[2].split()) == int(parts[1])) else text]


def _in_map(line: int, text: str) -> list[TableRow]:
    """In any language a map is numbers in brackets, with one mark inside each pair and another between pairs."""
    before, inside, after = parts.groups() if (parts := _BRACKETS.match(text)) else ("", "", "")
    pieces = NUMBER.split(inside)
    numbers, gaps = pieces[1::2], [re.sub(r"[\s\"']|\b\w[\w.]{0,20}\(", "", gap) for gap in pieces[2:-1:2]]
    alternate = len(set(gaps[::2])) == len(set(gaps[1::2])) == 1 and gaps[0] != gaps[1] and len(gaps) % 2
    is_closed = sum(map(text.count, "([{")) == sum(map(text.count, ")]}"))
    if not (alternate and is_closed) or re.search(r"\w", gaps[0] + gaps[1]):
        return []
    return [
        *(TableRow(line, numbers[at : at + 2], text) for at in range(0, len(numbers), 2)),
        TableRow(line, [], before + after),
    ]


def _turned(rows: list[TableRow], scoring: Scoring) -> list[TableRow]:
    """A table whose scores run along a line, as one with a row for each."""
    for place, row in enumerate(rows[:-1]):
        first, *labels = [*filter(None, row.cells)] or [""]
        scores = [read_scores(label, scoring) for label in labels if label.lower() != "total"]
        if 1 < len(scores) <= scoring.most and all(scores) and role_of(first, scoring) == "score":
            across = [row, *takewhile(lambda below: len(below.cells) > 2, rows[place + 1 :])]
            columns = ([one.at(at) for one in across] for at in range(max(len(one.cells) for one in across)))
            turned = [TableRow(rows[place + 1].line, column, "\t".join(column)) for column in columns if any(column)]
            return [*rows[:place], *turned, *rows[place + len(across) :]]
    return []


def _unwrapped(rows: list[TableRow], scoring: Scoring) -> list[TableRow]:
    """R's way: a line of rising scores above a line of their games, and more such pairs if it is too wide."""
    numeric = [row for row in rows if row.cells and all(map(read_numeral, row.cells))]
    labels, figures = ([cell for row in numeric[start::2] for cell in row.cells] for start in (0, 1))
    rising = sorted({label for label in labels if re.fullmatch(scoring.number, label)}, key=int)
    if not numeric or labels != rising or len(labels) != len(figures) or len(numeric[0].cells) < 3:
        return []
    others = [row for row in rows if not all(map(read_numeral, row.cells))]
    pairs = (TableRow(numeric[-1].line, [f"score {label}", n], n) for label, n in zip(labels, figures, strict=True))
    has_header = any(len(row.cells) == len(labels) for row in others if row.line < numeric[0].line)
    return [] if has_header else sorted([*others, *pairs], key=lambda row: row.line)


def _in_json(lines: Sequence[Line], scoring: Scoring) -> list[TableRow]:
    text = "\n".join(line for _, line in lines).strip()
    text = text.replace("'", '"') if '"' not in text else text  # As Python prints it.
    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)
    try:
        values = decoder.decode("[" + re.sub(r"\}(\s*\n\s*)\{", r"},\1{", text) + "]")
        numbered = zip(chain(lines, repeat(lines[-1])), values, strict=False)  # JSON Lines has a value on each.
        return [TableRow(at, row, ": ".join(row)) for (at, _), value in numbered for row in _records(value, scoring)]
    except json.JSONDecodeError as error:
        raise TableError(lines[min(error.lineno, len(lines)) - 1][0], "this is not valid JSON") from None
    except RecursionError:
        raise TableError(0, "the JSON is nested too deep to be a table") from None


def _records(value: Any, scoring: Scoring) -> Iterator[list[str]]:
    """The rows in `{"4": 465}`, `[[4, 465]]`, `[{"score": 4, "games": 465}]` or `[4, 7, 4]`, however wrapped."""
    if isinstance(value, list):
        for item in value:
            is_row = isinstance(item, list) and all(isinstance(cell, str) for cell in item)
            yield from [item] if is_row else _records(item, scoring)
    elif not isinstance(value, tuple):
        yield [str(value)]
    elif "histogram" in (fields := dict(value)):
        # Our own results count wins up to a target, and list other games than those of the histogram.
        stated = {key: item for key, item in value if key == "games" or "target" not in fields}
        yield from ([f"{key}: {item}"] for key, item in stated.items() if not isinstance(item, tuple | list))
        yield ["score", "games"]
        yield from _records(fields["histogram"], scoring)
    elif any(read_scores(key, scoring) for key in fields):
        yield from ([key, str(item)] for key, item in value)
    elif any(role_of(key, scoring) == "score" and not isinstance(item, tuple) for key, item in value):
        columns = [fields[key] for key in sorted(fields)]
        is_columnar = all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns)
        yield sorted(fields)
        yield from ([str(cell) for cell in row] for row in (zip(*columns, strict=True) if is_columnar else [columns]))
    else:
        nested = {key: list(_records(item, scoring)) for key, item in value if isinstance(item, tuple | list)}
        if sum(any(map(read_numeral, chain(*rows))) for rows in nested.values()) > 1:
            raise TableError(0, "several keys of the JSON hold scores or lists of numbers. Give only one of them")
        yield from (row for key, item in value for row in nested.get(key, [[f"{key}: {item}"]]))
