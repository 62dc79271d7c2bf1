"""From a column of counts or shares, however its numbers are written, to games by score."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby, pairwise, product
from typing import NamedTuple

from oial_dist.base.arguments import argument
from oial_dist.base.quantities import MAX_GAMES
from oial_dist.readers.cells import DECIMAL_MARKS, Numeral, Scores, TableError
from oial_dist.stats.fit import Bin

EVERY_SCORE = Scores(0, None)


class ScoreTable(NamedTuple):
    rows: tuple[Bin, ...]
    games: int
    rounding: float = 0  # The most games by which a row may be off, since it came from a rounded share.


class TableEntry(NamedTuple):
    """What a line says of the games with some scores."""

    line: int
    scores: Scores
    figure: Numeral


def in_games(entries: Sequence[TableEntry], are_shares: bool, games: int | None) -> ScoreTable:
    """`games` is what the user says that they come to."""
    for one, other in pairwise(sorted(entries, key=lambda entry: (entry.scores.low, entry.line))):
        if one.scores.high is None or one.scores.high >= other.scores.low:
            fault = f"score {other.scores.low} is also counted on line {min(one.line, other.line)}"
            raise TableError(max(one.line, other.line), f"{fault}. Give one table, with each score once")
    readings = _readings(entries)
    in_percent = are_shares or any(entry.figure.is_percent for entry in entries)
    counts = [] if in_percent else [values for values in readings if all(value % 1 == 0 for value in values)]
    shares = [values for values in readings if _whole_of(values) and values not in counts]
    if games:
        counts = [values for values in counts if sum(values) == games] or ([] if shares else counts[:1])
    elif counts and counts[1:] + shares:
        entry = next(entry for entry, *both in zip(entries, *readings, strict=True) if both[0] != both[1])
        raise TableError(
            entry.line, f"{entry.figure.digits} may have decimals or thousands. Add {argument('games', 'N')}"
        )
    if counts:
        values, games, games_each, rounding = counts[0], int(sum(counts[0])), Decimal(1), Decimal(0)
    elif not shares:
        broken = [entry for entry, value in zip(entries, readings[0], strict=True) if value % 1]
        if in_percent or len(broken) > len(entries) / 2:
            raise TableError(0, f"the shares add up to {sum(readings[0]):f}, not to 100% or 1. A row may be missing")
        raise TableError(broken[0].line, f"{broken[0].figure.digits} is not a whole number of games")
    elif games:
        values, games_each, rounding = shares[0], games / _whole_of(shares[0]), _rounding(shares[0])
    else:
        raise TableError(
            0, f"the table gives shares, not counts. Say how many games it has, as in {argument('games', '1e6')}"
        )
    rows = (Bin(*entry.scores, float(value * games_each)) for entry, value in zip(entries, values, strict=True))
    return ScoreTable(tuple(sorted(rows, key=lambda row: row.low)), games, float(rounding * games_each))


def check_agreement(table: ScoreTable, entries: Sequence[TableEntry], are_shares: bool) -> None:
    """What a file says a second time must be what its rows say, as far as rounding allows. The worst miss is told."""
    counted, misses = {row[:2]: row.games for row in table.rows} | {EVERY_SCORE: table.games}, []
    for line, scores, figure in entries:
        rows = [] if scores in counted else [row for row in table.rows if scores.meets(row.low, row.high)]
        games = counted.get(scores, sum(row.games for row in rows))
        gaps = [] if figure.is_percent else [abs(float(value) - games) for value in figure.values]
        is_share = are_shares or any(0 < value < 1 for value in figure.values)
        for value, whole in product(figure.values, [100] if figure.is_percent else [100, 1] * is_share):
            last_place = 10.0 ** max(int(value.as_tuple().exponent), -12)
            gaps.append(abs(float(value) / whole * table.games - games) - last_place / whole * table.games)
        if (gap := min(gaps, default=1)) > table.rounding and all(row.low == row.high for row in rows):
            what = f"{'all games' if scores == EVERY_SCORE else f'score {scores.low}'}: {games:,.0f} of {table.games:,}"
            misses.append((gap, line, f"{figure.digits}{'%' * figure.is_percent} disagrees with the count of {what}"))
    if misses:
        raise TableError(*max(misses)[1:])


def _readings(entries: Sequence[TableEntry]) -> list[list[Decimal]]:
    """The column's values under each decimal mark that explains all of it."""
    columns = [[entry.figure.value(mark) for entry in entries] for mark in DECIMAL_MARKS]
    for entry, value in zip(entries, min(columns, key=lambda column: column.count(None)), strict=True):
        if value is None:
            raise TableError(entry.line, f"{entry.figure.digits} is not written like the other numbers")
        if not 0 <= value <= MAX_GAMES:
            fault = "is negative" if value < 0 else "is more than 10^15"
            raise TableError(entry.line, f"{entry.figure.digits} {fault}, and cannot be a number of games")
    sound = ([value for value in column if value is not None and value <= MAX_GAMES] for column in columns)
    return [values for values, _ in groupby(sound) if len(values) == len(entries)]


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
