"""From a table or a log of results to games by score. Every line is accounted for, or the file is refused."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import get_args

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError, line_error
from oial_dist.base.quantities import MAX_GAMES
from oial_dist.base.safe_text import printable
from oial_dist.readers.cells import USUAL, Role, Scores, Scoring, TableError, kind_of, read_numeral, read_scores
from oial_dist.readers.table_columns import find_roles, header_of
from oial_dist.readers.table_figures import ScoreTable, TableEntry, check_agreement, in_games
from oial_dist.readers.table_grids import LINES_TRIED, TableRow, cut_up, places_in, row_of
from oial_dist.readers.table_remarks import check_remarks, statement_in
from oial_dist.readers.text import Line, as_seen, lines
from oial_dist.stats.fit import Bin

MAX_LINES, MAX_WIDE_LINES = 10_000, 70_000
CHARACTERS_A_LINE = 100  # On average, in the longest table.

# Rules and frames, and the types of R's columns. A lone `-`, `?` or `""` is a missing score.
_SAYS_NOTHING = re.compile(r"(?!\s*([-?]|\"\")\s*$)[^][{}\w%]*$|\s*(```|sep=.$|(<\w+>\s*)+$)", re.I)
_PROGRESS = re.compile(r"\s*progress: *[0-9,.]+(%|/[0-9,]+)( \([0-9.]+%\))?( \| wins?( rate)?: [0-9,.]+%?)*\s*$", re.I)
# A `#` starts a comment, unless it is a spreadsheet's error or NumPy's header.
_COMMENT = re.compile(r"\s*(//|#(?![a-z/0]+[!?]|n/a|\s*(?:score|pile|stack)\w*\W+\w+(?:\W+\w+)?\W*$))", re.I)
_LEFT_OUT = re.compile(r"^(?=\W*$).*?((?<!\.)\.\.\.?(?!\.)|⋮)|\.\.\. ?[]})]|[0-9] more\b|omitted [0-9]|^\W*etc\b", re.I)
_OTHER_KIND = "is labelled unlike the rows above. Give games of one kind, or call the label's column skip in"


def read_table(
    text: Iterable[str], name: str, games: int | None = None, scoring: Scoring = USUAL, columns: Sequence[Role] = ()
) -> ScoreTable:
    """The table in blocks of text. `games` is its total, and `columns` what its columns of numbers hold."""
    try:
        table = _TableReader(_content(lines(text, name)), scoring, columns).table(games)
    except TableError as error:
        raise line_error(name, *error.args) from None
    if games and games != table.games:
        given = argument("games", f"{games:,}")
        raise InputError(f"{given}: {name} holds {table.games:,} games. Leave it out if that is right.")
    if not 1 <= table.games <= MAX_GAMES:
        raise InputError(f"{name}: the table holds {table.games:,} games, and must hold from 1 to 10^15.")
    return table


def _content(numbered: Iterable[Line]) -> Iterator[Line]:
    for number, written in numbered:
        if _LEFT_OUT.search(line := as_seen(written)):
            raise TableError(number, "rows are left out here. Give the whole table, or end it with a row like 6+")
        if line.lstrip().startswith(("undecided,", '{"score": null')):
            raise TableError(number, "this game has no score, and a table without it would be biased")
        if not (_SAYS_NOTHING.match(line) or _PROGRESS.match(line) or _COMMENT.match(line)):
            yield number, line.removeprefix("# ").rstrip(" ")


def _unlike(row: TableRow) -> TableError:
    fault = f"“{printable(row.text.strip(), 60)}” is not like the other rows"
    return TableError(row.line, f"{fault}. Write it as they are or, if it is a remark, begin it with #")


class _TableReader:
    """The first lines show how a file is laid out. Then each line is a row, the header, a statement or a remark."""

    def __init__(self, content: Iterator[Line], scoring: Scoring, given: Sequence[Role]) -> None:
        most, head, size = MAX_LINES if scoring.most < MAX_LINES else MAX_WIDE_LINES, list[Line](), 0
        while len(head) <= most and size <= most * CHARACTERS_A_LINE and (line := next(content, None)):
            head.append(line)
            size += len(line[1])
        grid, cut = cut_up(head, scoring)
        self._scoring, self._places = scoring, places_in(grid, scoring)[0]
        if not (rows := list(filter(self._is_row, grid))):
            raise TableError(0, "there is no table in it. Give a score and its games on each line, as in 4,46310")
        header = header_of(grid[: grid.index(rows[0])], rows[0], scoring)
        self._header, self._roles = header, find_roles(header, rows[:LINES_TRIED], scoring, given)
        self._at = {role: [at for at in self._roles if self._roles[at] == role] for role in get_args(Role)}
        (self._score,), self._figures = self._at["score"], self._at["games"] + self._at["share"]
        if self._figures and (len(head) > most or size > most * CHARACTERS_A_LINE):
            limit = f"{most:,} lines and {most * CHARACTERS_A_LINE:,} characters"
            raise TableError(0, f"this is too long to be a table of scores. The limit is {limit}")
        self._lines = chain(grid, (row_of(line, cut) for line in content))
        self._statements, self._remarks = list[TableEntry](), list[TableRow]()

    def _is_row(self, row: TableRow) -> bool:
        return bool(self._places) and all(kind_of(row.at(at), self._scoring) for at in self._places)

    def table(self, games: int | None) -> ScoreTable:
        table = self._of_scores(games) if self._figures else self._of_single_games()
        check_agreement(table, self._statements, are_shares=bool(table.rounding))
        if table.rounding or not games:  # Otherwise the user has confirmed that the rows hold all the games.
            check_remarks(table, self._remarks, is_log=not self._figures)
        return table

    def _rows(self) -> Iterator[tuple[TableRow, Scores]]:
        """The other lines are set aside, and no remark may stand between two rows."""
        first_labels, above = dict[bool, list[str]](), 0
        telling = r"\d|\bor (more|less|fewer)" if self._at["share"] else r"\w"  # Shares of one whole may have remarks.
        for row in (row for row in self._lines if row.text != self._header.text):
            if self._is_row(row):
                if between := self._remarks[above:]:
                    raise _unlike(between[0])
                scores = read_scores(row.at(self._score), self._scoring)
                if not scores or not (self._figures or scores.low == scores.high):
                    raise _unlike(row)
                unread = (cell for at, cell in enumerate(row.cells) if self._roles.get(at, "label") == "label")
                labels = [cell.rstrip("es") for cell in unread if re.search(telling, cell)]  # Without plurals.
                if labels != first_labels.setdefault(not self._figures and self._scoring.wins.meets(*scores), labels):
                    raise TableError(
                        row.line, f"“{printable(row.text.strip(), 60)}” {_OTHER_KIND} {argument('columns')}"
                    )
                yield row, scores
            elif statement := statement_in(row, (self._figures or [self._score])[0], self._scoring):
                self._statements.append(statement)
            else:
                self._remarks.append(row)
                above += not first_labels

    def _of_single_games(self) -> ScoreTable:
        counts, naming, seen = Counter[int](), self._at["game"], set[int]()
        for row, (low, _) in self._rows():
            if (game := hash(tuple(map(row.at, naming)))) in seen:
                advice = f"Give each game once. If they are other games, call that column skip in {argument('columns')}"
                raise TableError(row.line, f"rows repeat: {printable(row.at(naming[0]), 40)} came before. {advice}")
            seen.update([game] if naming else [])
            counts[low] += 1
        return ScoreTable(tuple(Bin(score, score, n) for score, n in sorted(counts.items())), counts.total())

    def _of_scores(self, games: int | None) -> ScoreTable:
        columns, wins = {at: list[TableEntry]() for at in self._figures + self._at["cumulative"]}, self._scoring.wins
        for row, scores in self._rows():
            for at in columns:
                if not (figure := read_numeral(row.at(at))):
                    raise _unlike(row)
                columns[at].append(TableEntry(row.line, scores, figure))
        entries = columns.pop(self._figures[0])
        if not any(wins.meets(*entry.scores) for entry in entries):  # Then a line of wins is their row.
            kind = wins, entries[0].figure.is_percent
            entries += [one for one in self._statements if (one.scores, one.figure.is_percent) == kind][:1]
        table = in_games(entries, self._roles[self._figures[0]] == "share", games)
        sums = accumulate(table.rows, lambda below, row: row._replace(games=below.games + row.games))
        summed = ScoreTable(tuple(sums), table.games, table.rounding * len(table.rows))
        for at in columns:
            check_agreement(summed if at in self._at["cumulative"] else table, columns[at], self._roles[at] != "games")
        return table
