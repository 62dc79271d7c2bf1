"""The odds that studies of any kind have found, as the rows of one table."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from msgspec import Struct

from oial_dist.games import Variant
from oial_dist.present import binning, rounding, text
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.stats import ranking
from oial_dist.stats.intervals import win_interval

UNRELIABLE = "not yet reliable"
INTERVAL, MEAN, MEAN_INTERVAL = "95% interval", "mean score", "its interval"
HEADINGS = ("rank", "group", "seed", "games", "wins", "undecided", "odds", "law")

_GROUPS = (
    "Rows that share a group letter cannot be told apart. The odds of any other two differ, "
    "with 95% confidence for all such pairs at once."
)
_ALL_DIFFER = "The odds of any two rows differ, with 95% confidence for all pairs at once."
UNDECIDED_KEY = "The odds count proven wins, the mean decided games, and the intervals allow for any outcome."


class OddsRow(Struct, frozen=True, kw_only=True):
    name: str
    names: Mapping[str, str] = {}  # Cells, by heading, that stand in place of the name.
    seed: int | None  # None for an exact count, whose intervals have no width.
    games: int
    wins: int | None  # None for a rare estimate.
    win_rate: float
    win_interval: tuple[float, float]
    undecided: int = 0
    impossible: str | None = None
    reliable: bool = True
    mean: float | None = None
    mean_interval: tuple[float, float] | None = None
    law: str | None = None  # The verdict of the exact law, if the game has one.

    @classmethod
    def of(cls, found: object, **others: Any) -> "OddsRow":
        """From a result that has fields of the same names."""
        shared = {name: getattr(found, name) for name in cls.__struct_fields__ if hasattr(found, name)}
        return cls(**shared | others)

    def odds(self) -> tuple[str, str]:
        """In words, and their interval."""
        if self.impossible or not self.reliable:
            return "impossible" if self.impossible else UNRELIABLE, ""
        shown, ends = rounding.odds(self.win_rate, self.win_interval)
        return shown, "exact" if self.seed is None else ends

    def in_words(self) -> str:
        odds, ends = self.odds()
        return f"Odds: {odds} ({INTERVAL}: {ends})." if ends else f"Odds: {odds}."

    def interval_among(self, rows: int) -> tuple[float, float]:
        if self.impossible or not self.reliable:
            return 0, 0 if self.impossible else 1
        if self.seed is None:
            return self.win_interval
        if self.wins is None:
            return ranking.estimated_among(rows, self.win_rate, self.win_interval)
        return ranking.counted_among(rows, self.wins, self.games, self.undecided)


class Ranked(NamedTuple):
    rank: int
    group: str  # `a`, `a,b` or `a–c`, or nothing for a row that differs from all others.


def rank(rows: Sequence[OddsRow]) -> list[Ranked]:
    found = ranking.places([row.win_rate for row in rows], [row.interval_among(len(rows)) for row in rows])
    return [Ranked(place.rank, _group_letters(place.groups)) for place in found]


def _group_letters(groups: range) -> str:
    return f"{_letter(groups[0])}–{_letter(groups[-1])}" if len(groups) > 2 else ",".join(map(_letter, groups))


def _letter(number: int) -> str:
    """After z comes aa."""
    rounds, last = divmod(number, len(ascii_lowercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_lowercase[last]


def ranked_table(caption: str, rows: Sequence[OddsRow]) -> RoundedTable:
    """The best odds first."""
    if len(rows) < 2:
        return odds_table(caption, rows)
    ranked = sorted(zip(rank(rows), rows, strict=True), key=lambda pair: (pair[0].rank, bool(pair[1].impossible)))
    places = [{"rank": f"{place.rank:,}", "group": place.group} for place, _ in ranked]
    note = _GROUPS if any(place["group"] for place in places) else _ALL_DIFFER
    return odds_table(caption, [row for _, row in ranked], places, note)


def odds_table(
    caption: str, rows: Sequence[OddsRow], leading: Sequence[Mapping[str, str]] = (), note: str = ""
) -> RoundedTable:
    """In the order given. `leading` has the first cells of each row."""
    has_seeds = len({row.seed for row in rows} - {None}) > 1 and "seed" not in rows[0].names
    lines = []
    for row, first in zip(rows, leading or [{}] * len(rows), strict=True):
        cells = {**first, **(row.names or {"name": row.name})}
        cells |= {"seed": "" if row.seed is None else str(row.seed)} if has_seeds else {}
        cells |= {"games": _count(row.games), "wins": _count(row.wins), "undecided": _count(row.undecided or None)}
        cells |= zip(("odds", INTERVAL), row.odds(), strict=True)
        mean = rounding.mean(row.mean, row.mean_interval) if row.mean is not None and row.mean_interval else ("", "")
        lines.append(cells | {MEAN: mean[0], MEAN_INTERVAL: mean[1], "law": row.law or ""})
    notes = [note, UNDECIDED_KEY if any(row.undecided for row in rows) else ""]
    notes += ["The odds of a rare win are estimated from guided games."] * any(row.wins is None for row in rows)
    words = {*rows[0].names, "name", "group", INTERVAL, MEAN_INTERVAL, "law"}
    return RoundedTable.of(caption, lines, words, " ".join(filter(None, notes)))


def _count(number: int | None) -> str:
    return "" if number is None else f"{number:,}" if number < 10**15 else text.figure(number, 6)


def score_table(
    caption: str, variant: Variant, histogram: Mapping[int, int], target: int, undecided: int = 0, exact: bool = False
) -> RoundedTable:
    total = sum(histogram.values()) + undecided
    bins = binning.table_rows(histogram, variant, target) if histogram else []
    counts = {binning.name_of(scores): binning.games_in(histogram, scores) for scores in bins}
    rows = []
    for name, games in (counts | ({"undecided": undecided} if undecided else {})).items():
        unknown = 0 if name == "undecided" else undecided
        interval = (games / total,) * 2 if exact else win_interval(games, total, undecided=unknown)
        share, ends = rounding.chance(games / total, interval)
        rows.append({"score": name, "games": _count(games), "share": share, INTERVAL: ends})
    return RoundedTable.of(f"{caption}: games by {variant.unit}", rows, [INTERVAL])
