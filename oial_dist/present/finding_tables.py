"""Findings as tables: their odds side by side or ranked, and one finding's games by score."""

import math
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from oial_dist.base.quantities import whole_number
from oial_dist.config import in_order
from oial_dist.present import binning, rounding, text
from oial_dist.present.finding import Finding, Summary, names_apart
from oial_dist.present.tables import INTERVAL, Table
from oial_dist.stats import ranking
from oial_dist.stats.intervals import win_interval

MEAN, MEAN_INTERVAL = "mean score", "its interval"

_HEADINGS = ("rank", "group", "seed", "games", "wins", "undecided", "odds", "law")
_OF_WORDS = ("name", "group", INTERVAL, MEAN_INTERVAL, "law")
_IN_A_GROUP = "Rows that share a group letter cannot be told apart."
_OTHERS_DIFFER = "The {} of any other two differ, with 95% confidence for all such pairs at once."
_ALL_DIFFER = "The {} of any two rows differ, with 95% confidence for all pairs at once."
_UNLIKE = (
    "Ranks and groups hold only among rows that count the same thing. Those go by their odds, or else by their means, "
    "the highest first."
)


class Ranked(NamedTuple):
    rank: int
    group: str  # `a`, `a,b` or `a–c`, or nothing for a row that differs from all others.


def undecided_key(has_win: bool) -> str:
    counted = "The odds count proven wins, the mean" if has_win else "The mean counts"
    return f"{counted} decided games, and the intervals allow for any outcome."


def quantity_of(rows: Sequence[Summary]) -> str:
    """What rows are ranked by and drawn as: `odds` if all have them, and otherwise `mean`."""
    return "odds" if all(row.has_win for row in rows) else "mean"


def by_measure(rows: Sequence[Summary]) -> list[list[int]]:
    """The places of the rows that can be ranked together: those with odds, and those of each other unit."""
    measures = dict.fromkeys(row.measure for row in rows)
    return [[at for at, row in enumerate(rows) if row.measure == measure] for measure in measures]


def rank(rows: Sequence[Summary]) -> list[Ranked]:
    ranks = {at: one for its in by_measure(rows) for at, one in zip(its, _rank([rows[at] for at in its]), strict=True)}
    return [ranks[at] for at in range(len(rows))]


def _rank(rows: Sequence[Summary]) -> list[Ranked]:
    if quantity_of(rows) == "odds":
        found = ranking.places([row.win_rate for row in rows], [row.interval_among(len(rows)) for row in rows])
    else:
        means = [(row.mean or 0.0, row.mean_interval or (0.0, math.inf)) for row in rows]
        found = ranking.places([mean for mean, _ in means], [ranking.mean_among(len(rows), *one) for one in means])
    return [Ranked(place.rank, _group_letters(place.groups)) for place in found]


def _group_letters(groups: range) -> str:
    return f"{_letter(groups[0])}–{_letter(groups[-1])}" if len(groups) > 2 else ",".join(map(_letter, groups))


def _letter(number: int) -> str:
    """After z comes aa."""
    rounds, last = divmod(number, len(ascii_lowercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_lowercase[last]


def shared_keys(points: Sequence[Summary]) -> list[str]:
    """Those that were swept, if they are the same for all. They can then stand in place of the names."""
    are_alike = len({frozenset(point.swept) for point in points}) == 1
    return [key for key in in_order(points[0].swept) if are_alike and key != "games"]


def point_rows(points: Sequence[Summary]) -> Iterator[dict[str, object]]:
    """For programs: what was swept at each point, and what came of it."""
    keys = dict.fromkeys(key for point in points for key in point.swept)
    counts = [key for key in keys if key.startswith("rules.deck.") or key == "until.wins"]
    for point in points:
        yield {
            "name": point.name,
            **{key: whole_number(point.swept.get(key)) if key in counts else point.swept.get(key) for key in keys},
            **{"seed": point.seed, "target": point.target, "games": point.games, **point.numbers()},
            **{"checksum": point.checksum, "run_id": point.run_id, "undecided": point.undecided},
        }


def in_rank_order(rows: Sequence[Summary]) -> list[tuple[int, Ranked]]:
    """The place of each row, with its rank."""
    ranks = rank(rows)
    parts = (sorted(part, key=lambda at: (ranks[at].rank, bool(rows[at].impossible))) for part in by_measure(rows))
    return [(at, ranks[at]) for part in parts for at in part]


def ranked_table(caption: str, rows: Sequence[Summary], keys: Sequence[str] = ()) -> Table:
    """The best odds first, or else the highest mean."""
    if len(rows) < 2:
        return odds_table(caption, rows, keys)
    ranked = in_rank_order(rows)
    places = [{"rank": f"{place.rank:,}", "group": place.group} for _, place in ranked]
    table = odds_table(caption, [rows[at] for at, _ in ranked], keys, places)
    return table.but(notes={**_how_ranked(rows, "group" in table.headings), **table.notes})


def _how_ranked(rows: Sequence[Summary], has_groups: bool) -> dict[str, str]:
    if by_measure(rows)[1:]:
        return {"order": _UNLIKE, "group": _IN_A_GROUP if has_groups else ""}
    values, order = ("odds", "") if quantity_of(rows) == "odds" else ("means", "The highest mean is first.")
    if has_groups:
        return {"order": order, "group": f"{_IN_A_GROUP} {_OTHERS_DIFFER.format(values)}"}
    return {"order": order, "differences": _ALL_DIFFER.format(values)}


def odds_table(
    caption: str,
    rows: Sequence[Summary],
    keys: Sequence[str] = (),
    leading: Sequence[Mapping[str, str]] = (),
    note: str = "",
) -> Table:
    """In the order given. Swept `keys` stand in place of the names, and `leading` has the first cells of each row."""
    # A game's field may have the name of one of our columns.
    headings = {key: key if (short := key.removeprefix("rules.")) in _HEADINGS else short for key in keys}
    has_seeds = len({row.seed for row in rows} - {None}) > 1 and "seed" not in keys
    lines, (names, shared) = [], names_apart(rows)
    for row, name, first in zip(rows, names, leading or [{}] * len(rows), strict=True):
        cells = {**first, **({heading: row.swept[key] for key, heading in headings.items()} or {"name": name})}
        cells |= {"seed": "" if row.is_exact else str(row.seed)} if has_seeds else {}
        wins = row.wins if row.has_win else None
        cells |= {"games": _count(row.games), "wins": _count(wins), "undecided": _count(row.undecided or None)}
        odds, mean = row.odds(), ("", "") if row.mean is None else row.mean_score()
        cells |= {"odds": odds.value, INTERVAL: "exact" if row.is_exact else odds.interval}
        lines.append(cells | {MEAN: mean[0], MEAN_INTERVAL: mean[1], "law": row.law or ""})
    table = Table.of(caption, lines, {*headings.values(), *_OF_WORDS}, note)
    if any(row.undecided for row in rows):
        table = table.noting(counting=undecided_key(any(row.has_win for row in rows)))
    if any(row.is_guided for row in rows):
        table = table.noting(guided="The odds of a rare win are estimated from guided games.")
    if shared and not keys and shared not in caption:
        table = table.noting(shared=f"All rows share {shared}.")
    tones = ["fail" if row.law == "fail" else "" for row in rows]
    lesser = (MEAN_INTERVAL, "wins", MEAN) if quantity_of(rows) == "odds" else ("wins",)
    spare = (*([] if any(tones) else ["law"]), *lesser, "games")
    return table.but(tones=tones, spare=spare)


def _count(number: int | None) -> str:
    return "" if number is None else text.count(number)


def score_table(found: Finding) -> Table:
    """From the lowest score seen to the highest."""
    variant, wins = found.variant, found.variant.winning_scores(found.target)
    bins = binning.table_rows(found.histogram, variant, found.target) if found.histogram else []
    counts = [binning.games_in(found.histogram, scores) for scores in bins]
    rows = [(binning.name_of(one), games, found.interval_of(games)) for one, games in zip(bins, counts, strict=True)]
    if found.undecided:
        rows.append(("undecided", found.undecided, win_interval(found.undecided, found.games)))
    cells = [[name, _count(games), *rounding.share(games / found.games, ends)] for name, games, ends in rows]
    headings = [variant.unit, "deals" if found.is_exact else "games", "share", INTERVAL]
    table = Table(f"{found.name}: {headings[1]} by {variant.unit}", headings, cells, [3], spare=[INTERVAL])
    tones, bars = ["win" if scores[0] in wins else "" for scores in bins], [games / max(counts) for games in counts]
    return (table.without(INTERVAL) if found.is_exact else table).but(tones=tones, bars=bars)
