"""Which rule matters in a sweep over a grid, and which of its points only repeat others."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from msgspec import Struct

from oial_dist.present.finding import Finding, Summary
from oial_dist.stats.effects import Estimate, Grid, Place
from oial_dist.stats.intervals import win_interval

MOST_VALUES = 1000  # Of all keys together. The work grows with its cube.

# Points that differ only in these repeat one experiment.
_NOT_RULES = ("seed.", "games.", "budget.", "until.", "engine.", "rules.name.", "rules.games.")
_LARGEST_LOG = 700  # Of a float.

Interval = tuple[float, float]


class ValueEffect(Struct, frozen=True):
    """Against the first value of its key that has an estimate. None where the grid cannot tell."""

    value: str
    settings: int  # The combinations of rules that have this value,
    settings_with_odds: int  # and those of them that have log-odds.
    odds_ratio: float | None
    odds_ratio_interval: Interval | None
    mean_difference: float | None
    mean_difference_interval: Interval | None


class Effect(Struct, frozen=True):
    """Of a key or a pair. A share that holes in the grid hide is 0 and has no interval."""

    keys: list[str]
    share: float | None  # Of the variance in the log-odds, if at least two settings have any.
    share_interval: Interval | None
    mean_share: float | None
    mean_share_interval: Interval | None
    values: list[ValueEffect]  # A pair has none.


class Repeat(Struct, frozen=True):
    """A point in which every game ended as in an earlier one. Both are given by their places in the sweep, from 0."""

    point: int
    same_as: int
    same: Literal["rules", "results"]


def repeats_in(points: Sequence[Finding]) -> list[Repeat]:
    firsts: dict[object, int] = {}
    found = []
    for place, point in enumerate(points):
        results = point.checksum, point.seed, point.games, point.target
        by_rules, by_results = firsts.setdefault((results, point.variant), place), firsts.setdefault(results, place)
        if by_rules != place:
            found.append(Repeat(place, by_rules, "rules"))
        elif by_results != place and point.games:
            found.append(Repeat(place, by_results, "results"))
    return found


def grid_of(points: Sequence[Summary]) -> dict[str, list[str]]:
    """The values of each rule that varies. There are none unless all points were swept over the same rules."""
    rules = [[key for key in point.swept if not f"{key}.".startswith(_NOT_RULES)] for point in points]
    if len(set(map(frozenset, rules))) != 1:
        return {}
    values = {key: list(dict.fromkeys(point.swept[key] for point in points)) for key in rules[0]}
    return {key: its for key, its in values.items() if len(its) > 1}


def effects_in(points: Sequence[Finding]) -> list[Effect]:
    """The largest first."""
    grid = grid_of(points)
    if not 0 < sum(map(len, grid.values())) <= MOST_VALUES:
        return []
    # Of one seed, a larger sample holds the smaller ones.
    samples: defaultdict[Place, dict[int | None, Finding]] = defaultdict(dict)
    for point in sorted(points, key=lambda point: point.games):
        samples[tuple(values.index(point.swept[key]) for key, values in grid.items())][point.seed] = point
    settings = {place: list(samples[place].values()) for place in sorted(samples)}
    odds = {place: found for place, seeds in settings.items() if (found := _log_odds(seeds))}
    are_alike = len({(point.variant.unit, point.variant.higher_is_better) for point in points}) == 1
    means = {place: found for place, seeds in settings.items() if are_alike and (found := _mean(seeds))}

    terms = [term for size in (1, 2) for term in combinations(range(len(grid)), size)]
    sources = {at: frozenset((it.variant, it.target, it.seed, it.games) for it in settings[at]) for at in settings}
    of_odds, of_means = (Grid(found, sources) if len(found) > 1 else None for found in (odds, means))
    odds_shares, log_ratios = (of_odds.shares(), of_odds.differences()) if of_odds else ({}, {})
    mean_shares, differences = (of_means.shares(), of_means.differences()) if of_means else ({}, {})
    counts = [Counter(level for place in places for level in enumerate(place)) for places in (settings, odds)]

    def of_value(level: tuple[int, int], value: str) -> ValueEffect:
        logs = log_ratios.get(level)
        ratio = logs and Estimate(*(math.exp(min(max(one, -_LARGEST_LOG), _LARGEST_LOG)) for one in logs))
        return ValueEffect(value, counts[0][level], counts[1][level], *_split(ratio), *_split(differences.get(level)))

    def of_term(term: tuple[int, ...]) -> Effect:
        keys = [list(grid)[key] for key in term]
        values = [] if keys[1:] else [of_value((term[0], at), value) for at, value in enumerate(grid[keys[0]])]
        share = _split(odds_shares.get(term), 0.0 if of_odds else None)
        return Effect(keys, *share, *_split(mean_shares.get(term), 0.0 if of_means else None), values)

    # Rounded, so that the last bits of equal shares do not decide their order.
    return sorted(map(of_term, terms), key=lambda one: [-round(x or 0, 9) for x in (one.share, one.mean_share)])


def _split(found: Estimate | None, otherwise: float | None = None) -> tuple[float | None, Interval | None]:
    return (found.value, (found.low, found.high)) if found else (otherwise, None)


def _log_odds(seeds: Sequence[Summary]) -> Estimate | None:
    """None without a win or a loss. Any number put in its place would only reflect how many games were played."""
    if not all(one.reliable and one.games for one in seeds):
        return None
    if len(seeds) == 1 or seeds[0].is_guided:
        rate = _pooled(seeds, [Estimate(one.win_rate, *one.win_interval) for one in seeds])
    else:
        wins, games = sum(one.wins or 0 for one in seeds), sum(one.games for one in seeds)
        rate = Estimate(wins / games, *win_interval(wins, games, undecided=sum(one.undecided for one in seeds)))
    return Estimate(*(math.log(one / (1 - one)) for one in rate)) if all(0 < one < 1 for one in rate) else None


def _mean(seeds: Sequence[Summary]) -> Estimate | None:
    means = [Estimate(one.mean, *one.mean_interval) for one in seeds if one.mean is not None and one.mean_interval]
    return _pooled(seeds, means) if len(means) == len(seeds) else None


def _pooled(seeds: Sequence[Summary], estimates: Sequence[Estimate]) -> Estimate:
    """Seeds are independent, so their margins add in quadrature. Those for undecided games do not average out."""
    games = sum(one.games for one in seeds)
    weighed = [Estimate(*(x * (one.games / games) for x in its)) for one, its in zip(seeds, estimates, strict=True)]
    value = sum(one.value for one in weighed)
    sides = [one.value - one.low for one in weighed], [one.high - one.value for one in weighed]
    below, above = (sum(side) if any(one.undecided for one in seeds) else math.hypot(*side) for side in sides)
    return Estimate(value, value - below, value + above)
