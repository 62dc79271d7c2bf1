"""From a table of results to games by score. A line with a number is understood, or named in a refusal or a note."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import chain, pairwise

from oial_dist.errors import InputError
from oial_dist.quantities import MAX_GAMES
from oial_dist.readers.cells import DECIMAL_MARKS, NUMBER, USUAL, Scoring
from oial_dist.readers.game_logs import game_numbers, is_bare_score, score_reader
from oial_dist.readers.table_layout import Entry, Layout, find_table
from oial_dist.readers.text import Line, as_seen, line_error, lines
from oial_dist.safe_text import printable
from oial_dist.stats.fit import Bin

MAX_LINES, MAX_WIDE_LINES = 10_000, 70_000
CHARACTERS_A_LINE = 100  # On average, in the longest table.

_MOST_NOTES = 12
_FEWEST_GAMES_IN_A_LOG = 10
# The study's programs print a line for each win and each hundredth of the way, and R one of types.
_CHATTER = re.compile(r"\s*(win! [a-z]|progress:|```|sep=.$|(<\w+>\s*)*$)", re.I)
# A `#` starts a comment, unless it is a spreadsheet's error or NumPy's header.
_COMMENT = re.compile(r"\s*(//|#(?![a-z/0]+[!?]|n/a|\s*(?:score|pile|stack)\w*\W+\w+(?:\W+\w+)?\W*$))", re.I)
_LEFT_OUT = re.compile(r"^(?=\W*$).*?((?<!\.)\.\.\.?(?!\.)|⋮)|\.\.\. ?[]})]|[0-9] more\b|\bomitted\b|^\W*etc\b", re.I)


@dataclass(frozen=True)
class ScoreTable:
    rows: tuple[Bin, ...]
    games: int
    rounding: float = 0  # The most games by which a row may be off, since it came from a rounded share.
    notes: tuple[str, ...] = field(default=(), compare=False)  # Sentences on unused numbers and other readings.


def read_table(text: Iterable[str], name: str, games: int | None = None, scoring: Scoring = USUAL) -> ScoreTable:
    """The table in blocks of text. `games` is its total, which a table of shares does not tell."""
    rest = ((number, seen) for number, line in lines(text, name) if not _CHATTER.match(seen := as_seen(line)))
    most_lines = MAX_LINES if scoring.most < MAX_LINES else MAX_WIDE_LINES
    head, is_whole = _head(rest, most_lines)
    content = [(number, line.removeprefix("# ")) for number, line in head if not _COMMENT.match(line)]
    if score_in := score_reader([line for _, line in content], scoring):
        table = _count_games(chain(head, rest), score_in, name)
    elif not is_whole:
        limit = f"{most_lines:,} lines and {most_lines * CHARACTERS_A_LINE:,} characters"
        raise InputError(f"{name}: this is too long to be a table of scores. The limit is {limit}.")
    elif layout := find_table(content, name, scoring):
        _check_each_score_once(head, layout.entries, name)
        unused = (line for line in head if line[0] not in layout.used)
        doubts = () if games or layout.role else _doubts([line for _, line in content], layout, name, scoring)
        table = replace(_in_games(layout, name, games), notes=(*doubts, *_notes(unused, name)))
    elif any(is_bare_score(line, scoring) for _, line in content):
        fault = "a bare list of numbers may be scores or counts. Put a line with the word score above a list of scores"
        raise InputError(f"{name}: {fault}, or write each score beside its count.")
    else:
        raise InputError(f"{name}: there is no table in it. Give a score and its games on each line, as in 4,46310.")
    if games and games != table.games:
        raise InputError(f"--games {games:,}: {name} holds {table.games:,} games. Leave --games out if that is right.")
    if not 1 <= table.games <= MAX_GAMES:
        raise InputError(f"{name}: the table holds {table.games:,} games, and must hold from 1 to 10^15.")
    return table


def _head(numbered: Iterator[Line], most_lines: int) -> tuple[list[Line], bool]:
    """As many lines as a table may have, and whether that is all of them."""
    head: list[Line] = []
    characters = 0
    for number, line in numbered:
        above = head[-1][1] if head else ""
        # pandas and R align a frame to the right, and put no heading above its row numbers.
        if above[:1] == " " and len(above) == len(line) and len(above.split()) + 1 == len(line.split()):
            head[-1] = (head[-1][0], above if NUMBER.search(above) else f"row  {above}")
        head.append((number, line))
        if (characters := characters + len(line)) > most_lines * CHARACTERS_A_LINE or len(head) > most_lines:
            return head, False
    return head, True


def _count_games(numbered: Iterable[Line], score_in: Callable[[str], int | None], name: str) -> ScoreTable:
    games: Counter[int] = Counter()

    def others() -> Iterator[Line]:
        for number, line in numbered:
            if (score := score_in(line)) is not None:
                games[score] += 1
            elif line.lstrip().startswith(("undecided", '{"score": null')):
                raise line_error(name, number, "this game has no score, and a table without it would be biased")
            elif games and line.lstrip(' "|')[:1].isdigit():
                raise line_error(name, number, "the other lines hold one game's score each, and this one does not")
            else:
                yield number, line

    notes = _notes(others(), name)
    return ScoreTable(tuple(Bin(score, score, n) for score, n in sorted(games.items())), games.total(), notes=notes)


def _notes(unused: Iterable[Line], name: str) -> tuple[str, ...]:
    notes: list[str] = []
    for count, (number, line) in enumerate((line for line in unused if NUMBER.search(line[1])), 1):
        one = f'Line {number} of {name} holds a number that was not used: "{printable(line.strip(), 60)}".'
        many = f"In all, {count:,} lines hold numbers that were not used. The last is line {number}."
        notes[_MOST_NOTES:] = [one if count <= _MOST_NOTES else many]
    return tuple(notes)


def _doubts(content: Sequence[str], layout: Layout, name: str, scoring: Scoring) -> tuple[str, ...]:
    """A note on what else two columns without a header may mean."""
    read_as = f"{name} has no header that we know, and was read as a score and its games on each line."
    games = game_numbers(content, scoring)
    if len(games) >= _FEWEST_GAMES_IN_A_LOG and games[0] in (0, 1):
        return (f"{read_as} If each line is one game, write game,score above them.",)
    spaced = [pair for line in content if (pair := re.fullmatch(r" *([0-9]+) +([0-9]+) *", line))]
    if len(spaced) == len(layout.entries) == 2 and int(spaced[0][1]) < int(spaced[0][2]) < scoring.most:
        return (f"{read_as} If the scores stand above their games, as in R, start the lines with score and games.",)
    return ()


def _check_each_score_once(head: Sequence[Line], entries: Sequence[Entry], name: str) -> None:
    rows = {entry.line for entry in entries}
    places = [place for place, (number, _) in enumerate(head) if number in rows]
    for number, line in head[max(0, places[0] - 1) : places[-1] + 2]:
        if _LEFT_OUT.search(line):
            raise line_error(name, number, "rows are left out here. Give the whole table, or end it with a row like 6+")
    for one, other in pairwise(sorted(entries, key=lambda entry: (entry.scores.low, entry.line))):
        if one.scores.high is None or one.scores.high >= other.scores.low:
            fault = f"score {other.scores.low} is also counted on line {min(one.line, other.line)}"
            raise line_error(name, max(one.line, other.line), f"{fault}. Give one table, with each score once")


def _in_games(layout: Layout, name: str, games: int | None) -> ScoreTable:
    readings = _readings(layout.entries, name)
    in_percent = layout.role == "share" or any(entry.figure.is_percent for entry in layout.entries)
    counts = [] if in_percent else [values for values in readings if all(value % 1 == 0 for value in values)]
    shares = [values for values in readings if _whole_of(values) and (in_percent or any(v % 1 for v in values))]
    stated = _stated_games(layout)
    if total := games or stated:
        counts = [values for values in counts if sum(values) == total] or ([] if shares else counts)
        # Whole percentages look like the counts of about a hundred games.
        if not counts or sum(counts[0]) != total:
            shares = shares or [values for values in readings if games and not layout.role and _whole_of(values)]
            counts = [] if shares else counts
    elif counts and shares and layout.role != "count":
        raise InputError(f"{name}: these may be percentages, or counts with thousands separators. Add --games N.")

    if len(counts) > 1:
        entry = next(entry for entry, one, other in zip(layout.entries, *counts, strict=True) if one != other)
        raise line_error(name, entry.line, f"{entry.figure.digits} may be units or thousands. Add --games N")
    if counts:
        if layout.total and stated and stated != sum(counts[0]):
            fault = f"a row without a score must be the total, but this has {stated:,} and the others add up to"
            raise line_error(name, layout.total[0], f"{fault} {sum(counts[0]):,.0f}")
        values, total, games_each, rounding = counts[0], int(sum(counts[0])), Decimal(1), Decimal(0)
    elif not shares:
        broken = [entry for entry, value in zip(layout.entries, readings[0], strict=True) if value % 1]
        if in_percent or len(broken) > len(layout.entries) / 2:
            raise InputError(f"{name}: the shares add up to {sum(readings[0]):f}, not to 100% or 1. Is a row missing?")
        raise line_error(name, broken[0].line, f"{broken[0].figure.digits} is not a whole number of games")
    elif total:
        values, games_each, rounding = shares[0], total / _whole_of(shares[0]), _rounding(shares[0])
    else:
        raise InputError(f"{name}: the table gives shares, not counts. Say how many games it has, as in --games 1e6.")
    rows = (Bin(*entry.scores, float(value * games_each)) for entry, value in zip(layout.entries, values, strict=True))
    return ScoreTable(tuple(sorted(rows, key=lambda row: row.low)), total, float(rounding * games_each))


def _readings(entries: Sequence[Entry], name: str) -> list[list[Decimal]]:
    """The column's values under each decimal mark that explains all of it."""
    columns = [[entry.figure.value(mark) for entry in entries] for mark in DECIMAL_MARKS]
    for entry, value in zip(entries, min(columns, key=lambda column: column.count(None)), strict=True):
        if value is None:
            raise line_error(name, entry.line, f"{entry.figure.digits} is not written like the other numbers")
        if not 0 <= value <= MAX_GAMES:
            fault = "is negative" if value < 0 else "is more than 10^15"
            raise line_error(name, entry.line, f"{entry.figure.digits} {fault}, and cannot be a number of games")
    sound = [[value for value in column if value is not None and value <= MAX_GAMES] for column in columns]
    complete = [values for values in sound if len(values) == len(entries)]
    return complete[:1] if complete[0] == complete[-1] else complete


def _stated_games(layout: Layout) -> int | None:
    """The number of games in a total row. One that reads 100 or 1 under shares says nothing."""
    if not layout.total or layout.total[1].is_percent or layout.role == "share":
        return None
    values = [layout.total[1].value(mark) for mark in DECIMAL_MARKS]
    whole = [int(value) for value in values if value is not None and abs(value) <= MAX_GAMES and value % 1 == 0]
    has_fractions = any(re.search(r"^0?[.,]|[.,][0-9]{1,2}$", entry.figure.digits) for entry in layout.entries)
    return None if not whole or (has_fractions and min(whole) in (1, 100)) else max(whole)


def _rounding(shares: Sequence[Decimal]) -> Decimal:
    """Half a unit of the last place. The largest shares show it, whether places or significant digits are fixed."""
    magnitude = max(shares).adjusted()
    largest = [share for share in shares if share.adjusted() == magnitude and share]
    return Decimal("0.5").scaleb(min((int(share.as_tuple().exponent) for share in largest), default=0))


def _whole_of(shares: Sequence[Decimal]) -> Decimal:
    """100 for percentages, 1 for fractions, and 0 for numbers that add up to neither."""
    slack = float(_rounding(shares)) * len(shares) + 1e-9
    near = (whole for whole in (100, 1) if abs(float(sum(shares)) - whole) <= min(slack, whole / 10))
    return Decimal(next(near, 0))
