"""What each column of a table holds. Its heading or its cells say so, or only one reading is possible."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import permutations

from oial_dist.base.arguments import argument
from oial_dist.base.safe_text import printable
from oial_dist.readers.cells import NUMBER, Role, Scoring, TableError, kind_of, read_numeral, read_scores, role_of
from oial_dist.readers.table_grids import TableRow

Roles = dict[int, Role]  # Of every column that holds numbers, by its place.

_ASIDE = ("cumulative", "label", "skip")  # Columns that are read only beside a whole table.
_INDEX = ("", "id", "index", "row")  # The headings of a column that numbers the rows.
_OPEN: tuple[Role, ...] = ("score", "games", "game")  # What a column may be taken for.


def header_of(above: Sequence[TableRow], first: TableRow, scoring: Scoring) -> TableRow:
    """The last line of words that names the scores, or else the last of all. An empty row if that is a title."""
    none, width = TableRow(0, [], ""), len(first.cells)
    wordy = [none, *(row for row in above if not any(kind_of(cell, scoring) for cell in row.cells))]
    row = max(wordy, key=lambda one: (any(role_of(cell, scoring) == "score" for cell in one.cells[:width]), one.line))
    roles = [role_of(heading, scoring) for heading in row.cells]
    # Spaces cut any title into as many cells as it has words.
    is_phrase = row.cells[1:] and " ".join(row.cells) == row.text and (None in roles or row.cells[-1] == "scores")
    if len(roles) + 1 == width and row.text[:1] == " " and len(row.text) == len(first.text):
        return row._replace(cells=["", *row.cells])  # pandas and R put no heading above the numbers of their rows.
    is_header = any(row.cells[1:]) or (roles[:1] == ["score"] and not any(first.cells[1:]))
    return row if is_header and not is_phrase and not any(roles[width:]) else none


def find_roles(header: TableRow, rows: Sequence[TableRow], scoring: Scoring, given: Sequence[Role]) -> Roles:
    every = [[row.at(at) for row in rows] for at in range(max(len(row.cells) for row in rows))]
    columns = {at: column for at, column in enumerate(every) if any(map(NUMBER.search, column))}
    if given and len(given) not in (len(columns), len(every)):
        fault = f"there are {len(columns)} columns of numbers, and {argument('columns')} names {len(given)}"
        raise TableError(rows[0].line, f"{fault}. Name those, or all {len(every)} columns")
    if given:
        return dict(zip(columns, given, strict=True) if len(given) == len(columns) else enumerate(given))
    known = _known(header, columns, scoring)
    unknown = [at for at in columns if at not in known]
    readings = [known | dict(zip(unknown, one, strict=True)) for one in permutations(_OPEN, len(unknown))]
    readings = [one for one in readings if _is_possible(one, unknown, header, rows, scoring)]
    if len(readings) > 1:
        flags = " or ".join(argument("columns", ",".join(one[at] for at in columns)) for one in readings)
        raise TableError(rows[0].line, f"this can be read in several ways. Say what the columns hold, with {flags}")
    if not readings or any(_may_mislead(at, readings[0][at], header, rows, scoring) for at in unknown):
        named = [f"the column “{printable(header.at(at), 40)}” holds" for at in unknown if header.at(at)]
        fault = f"it is unclear what {named[0] if named else 'the columns hold'}"
        advice = "Give one game a line, or one score a line with its games, not cumulated"
        raise TableError(
            rows[0].line, f"{fault}. {advice}. Name each column of numbers, as in {argument('columns', 'score,games')}"
        )
    return readings[0]


def _known(header: TableRow, columns: dict[int, list[str]], scoring: Scoring) -> Roles:
    """What the headings and the cells say. A column is passed over only beside those that make a whole table."""
    said = {at: role_of(heading, scoring) for at, heading in enumerate(header.cells)}
    # A column that is said to hold the games counts even if it has no numbers, so that its rows are refused.
    known = {at: role for at, role in said.items() if role and (at in columns or role in ("games", "share"))}
    for at in columns.keys() - known.keys():
        kinds = {kind for cell in columns[at] if (kind := kind_of(cell, scoring)) and kind != "number"}
        if kinds or any(value != int(value) for value in _numbers(columns[at])):
            known[at] = min(kinds, default="share")
    score = min((at for at in known if known[at] == "score"), default=0)
    if header.cells and (first := min(columns, default=0)) < score and header.at(first).lower() in _INDEX:
        known[first] = "skip" if "game" in known.values() else "game"
    # After the score, `game` may be a slip for `games`.
    known = {at: role for at, role in known.items() if at <= score or header.at(at).lower() != "game"}
    if "score" not in known.values() or not {"games", "share", "game"} & set(known.values()):
        return {at: role for at, role in known.items() if role not in _ASIDE}
    return known


def _numbers(column: Iterable[str]) -> list[Decimal]:
    return [max(figure.values) for figure in map(read_numeral, column) if figure and figure.values]


def _is_possible(
    roles: Roles, unknown: Sequence[int], header: TableRow, rows: Sequence[TableRow], scoring: Scoring
) -> bool:
    """Whether the unknown columns look like what this reading takes them for."""
    places, taken = {role: at for at, role in roles.items()}, list(roles.values())
    if taken.count("score") != 1 or any(taken.count(roles[at]) > 1 for at in unknown):
        return False
    scores = [read_scores(row.at(places["score"]), scoring) for row in rows]
    for at in unknown:
        numbers, is_before = _numbers(row.at(at) for row in rows), at < places["score"]
        if roles[at] == "score":  # A short list on its own may be one of counts.
            fits = all(one and one.low <= scoring.highest for one in scores) and bool(taken[1:] or rows[scoring.most :])
        elif roles[at] == "games":  # The keys of a map, which is one line, are never its counts.
            is_key = is_before and rows[0].line == rows[-1].line and len(rows) > 1
            fits = len(set(scores)) == len(rows) and "game" not in places and not is_key
        else:  # Games are counted off, though a few may be missing.
            is_first = (is_before or header.at(at).lower() == "game") and not places.keys() & {"games", "share"}
            fits = is_first and len(set(numbers)) == len(rows) > (max(numbers) - min(numbers)) / 2
        if not fits:
            return False
    return True


def _may_mislead(at: int, role: Role, header: TableRow, rows: Sequence[TableRow], scoring: Scoring) -> bool:
    """Whether the words for it say otherwise, or "counts" may be cumulative or R's two scores above their games."""
    counts, first = _numbers(row.at(at) for row in rows), _numbers(rows[0].text.split(maxsplit=1))
    is_tally = len(rows) < 5 and (rows[0].line == rows[-1].line or "+" in rows[-1].text)  # A small map, or an open bin.
    is_cumulative = counts == sorted(counts) and len(set(counts)) > 2 and not is_tally
    is_across = len(rows) == len(first) == 2 and not header.cells and first[0] < first[1] <= scoring.highest
    words = [one for one in rows[0].cells[max(at - 1, 0) : at + 2] if one[:1].isalpha() and not kind_of(one, scoring)]
    said = role_of(header.at(at) or " ".join(words), scoring)
    is_misnamed = said in _ASIDE or (role == "score" and bool(words) and said != "score" and not header.cells)
    # A log may list anything of its games, such as their turns.
    is_other = role == "score" and bool(header.at(at)) and any(role_of(one, scoring) == "game" for one in header.cells)
    return is_misnamed or is_other or (role == "games" and (is_cumulative or is_across))
