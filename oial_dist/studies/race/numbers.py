"""A race's plan and result, and how it is run."""

import math
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from oial_dist.config import LeftOut, NamedRules
from oial_dist.sampling.filling import Wanted
from oial_dist.sampling.looks import Looks
from oial_dist.series import Counts, Evidence
from oial_dist.stats.intervals import TAIL
from oial_dist.stats.racing import Field, Merit
from oial_dist.stats.sequential import mean_limits, rate_limits
from oial_dist.studies.run.numbers import Estimate
from oial_dist.studies.staged_study import Quantity, estimate_at_any_stop


class Starter(Struct, frozen=True):
    name: str
    swept: dict[str, str]
    rules: NamedRules
    target: int | None
    games: int  # Its cap.
    engine: str
    same_as: list[str]  # Other points with these very rules, which it runs for.


class RacePlan(Struct, frozen=True):
    points: list[Starter]
    seed: int
    aim: str | float  # `best`, `worst` or a win rate.
    top: int
    margin: float
    on: Quantity
    left_out: tuple[LeftOut, ...] = ()
    evidence: list[Evidence] = []

    @property
    def sought(self) -> float:
        """The value that the winners are nearest to."""
        if not isinstance(self.aim, str):
            return self.aim
        is_more_better = self.on == "wins" or self.points[0].rules.variant.higher_is_better
        return math.inf if is_more_better == (self.aim == "best") else 0.0


class Raced(Estimate, frozen=True, kw_only=True):
    """The intervals of all points hold at once, so they hold for whichever is chosen."""

    name: str
    swept: dict[str, str]
    same_as: list[str]
    rules: NamedRules
    games: int
    dropped_at: int | None  # The count of games that the race had reached.
    trail: list[tuple[int, float | None]]  # Its win rate, or its mean, after each count.


class RaceResult(Struct, frozen=True):
    decided: bool
    games: int  # Of all points.
    seed: int
    aim: str | float
    top: int
    margin: float
    on: Quantity
    points: list[Raced]  # Those that are left, and then the others from the last dropped to the first.
    games_reused: int = 0
    engine: str = ""


def race(plan: RacePlan, wanted: Sequence[Wanted], looks: Looks) -> RaceResult:
    field, tail = Field[int](plan.top, plan.margin), TAIL / len(plan.points)
    running, tallies, dropped = dict[int, Merit](), dict[int, Counts](), dict[int, int]()
    trails: list[list[tuple[int, float | None]]] = [[] for _ in plan.points]
    playing = list(range(len(plan.points)))
    for games in looks.counts:
        for at, tally in zip(playing, looks.at(games, [wanted[at] for at in playing]), strict=True):
            value, limits = _measured(plan.points[at], tally, plan.on, tail)
            tallies[at], running[at] = tally, Merit.of(*limits, plan.sought)
            trails[at].append((tally.span.size, value))
        for at in field.drop(running):
            dropped[at] = games
            del running[at]
        playing = [at for at in running if games < plan.points[at].games]
        if len(running) <= plan.top or not playing:
            break

    def standing(at: int) -> tuple[float, float, bool]:
        value, point = trails[at][-1][1] or 0.0, plan.points[at]
        is_possible = not point.rules.variant.why_no_win(point.target)
        return dropped.get(at, math.inf), Merit.of(value, value, plan.sought).low, is_possible == bool(plan.sought)

    points = []
    for at in sorted(tallies, key=standing, reverse=True):
        point, found = plan.points[at], estimate_at_any_stop(tallies[at], plan.points[at].target, tail)
        named = {name: getattr(point, name) for name in ("name", "swept", "same_as", "rules")}
        games = tallies[at].span.size
        points.append(Raced(**asdict(found), **named, games=games, dropped_at=dropped.get(at), trail=trails[at]))
    asked = plan.seed, plan.aim, plan.top, plan.margin, plan.on
    return RaceResult(len(running) <= plan.top, sum(point.games for point in points), *asked, points)


def _measured(point: Starter, tally: Counts, on: Quantity, tail: float) -> tuple[float | None, tuple[float, float]]:
    """The estimate of what decides, and its limits."""
    variant, games = point.rules.variant, tally.span.size
    histogram, undecided = variant.split(tally.histogram)
    if on == "mean":
        mean = sum(score * count for score, count in histogram.items()) / (games - undecided) if histogram else None
        return mean, mean_limits(histogram, variant.scores, undecided, tail)
    wins = variant.count_wins(histogram, point.target)
    return wins / games, (0, 0) if variant.why_no_win(point.target) else rate_limits(wins, games, undecided, tail)
