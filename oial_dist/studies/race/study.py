"""Racing the points of a sweep."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from msgspec import structs

from oial_dist import config
from oial_dist.base.arguments import argument
from oial_dist.base.chances import parse_chance
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import whole_number
from oial_dist.base.record import BY_DOUBLING
from oial_dist.games import Variant
from oial_dist.present import text
from oial_dist.present.finding import Finding
from oial_dist.sampling.collector import FIRST_CHECKPOINT
from oial_dist.sampling.filling import Wanted, engines_of
from oial_dist.sampling.looks import Looks, counts_up_to
from oial_dist.sampling.pricing import Priced, Stored
from oial_dist.series import Sampled
from oial_dist.studies.race.document import RaceDocument
from oial_dist.studies.race.numbers import RacePlan, RaceResult, Starter, race
from oial_dist.studies.request import Request
from oial_dist.studies.staged_study import StagedStudy, quantity_for
from oial_dist.studies.study import Launch, Tracked

USUAL_MARGIN = 0.02


class RaceStudy(StagedStudy[RacePlan, RaceResult], kind="race"):
    @classmethod
    def ask(cls, request: Request) -> Launch:
        request.refuse_unused()
        loaded = config.load_sweep(request.overrides, request.config_dir, True, "play", cls.kind)
        request = replace(request, overrides=loaded.overrides)
        return Launch(cls.of(request, loaded), request, loaded.points[0].settings, [loaded.files])

    @classmethod
    def of(cls, request: Request, loaded: config.Loaded) -> Self:
        settings, given = [point.settings for point in loaded.points], request.arguments
        for key, values in (
            ("seed", {one.seed for one in settings}),
            ("until.margin", {one.margin for one in settings}),
        ):
            if len(values) > 1:
                raise InputError(f"{key}: all points of a race must have the same one. Sweep over rules, or target.")
        if any("games" in point.swept for point in loaded.points):
            raise InputError("games: it is a race's cap, and cannot be swept. Sweep over rules, or target.")
        if any(one.until for one in settings):
            raise InputError(
                "until: a race has no stop rules but until.margin. Give until.wins=null until.precision=null."
            )
        starters, on = _starters(loaded.points), quantity_for(settings, given.get("on"))
        if on == "wins" and all(reasons := [one.variant.why_no_win(one.target) for one in settings]):
            raise InputError(
                f"no point of this race can be won. At the first, {reasons[0]}. Give target=, or --on mean."
            )
        aim, top = _aim(given.get("aim"), on), _top(given.get("top"), len(starters))
        plan = RacePlan(starters, settings[0].seed, aim, top, settings[0].margin or USUAL_MARGIN, on, loaded.left_out)
        saved = {key: settings[0].resolved[key] for key in (*config.PLACES, "engine", "seed")}
        request = request.without(*config.PLACES)
        saved |= {"sweep": {"points": [point.line for point in loaded.points]}, config.COMMAND: request.command()}
        return cls.new(loaded.name.replace("sweep", cls.kind, 1), request, saved, plan)

    def warnings(self) -> list[str]:
        return config.left_out_in_words(self.plan.left_out)

    def wanted(self) -> list[Wanted]:
        names = config.apart([one.name for one in self.plan.points], terse=True).names
        return [
            Wanted(Sampled(one.rules.variant, self.plan.seed), one.games, one.engine, one.target, name=name)
            for one, name in zip(self.plan.points, names, strict=True)
        ]

    def counts(self) -> list[int]:
        """Every run ends a shard at these, so a race can use a sweep's games."""
        return counts_up_to(max(point.games for point in self.plan.points), FIRST_CHECKPOINT)

    def decide(self, looks: Looks) -> RaceResult:
        result, engine = race(self.plan, self.wanted(), looks), engines_of(looks.last.values())
        return structs.replace(result, games_reused=sum(looks.games_reused), engine=engine)

    def price(self, stored: Stored) -> Priced:
        priced, result = self.foresee(stored)
        most = text.counted(sum(point.games for point in self.plan.points), "game")
        stop = f"when decided, which is foreseen from a trial, and after {most} at the latest"
        stop = stop if result.decided else "It is not likely to be decided before the cap. Raise games, or the margin."
        return priced._replace(points=len(result.points), is_foreseen=True, facts={"stop": stop, "precision": ""})

    def findings(self) -> list[Finding]:
        run_id, seed = self.record.run_id, self.result.seed
        found = (point.finding(run_id, point.name, seed, point.games, point.rules) for point in self.result.points)
        return [
            structs.replace(one, swept=point.swept, is_sequential=True)
            for one, point in zip(found, self.result.points, strict=True)
        ]

    def document(self) -> RaceDocument:
        return RaceDocument(self.record.name, self.findings(), self.result, self.plan.left_out)

    def tracked_plan(self) -> Tracked:
        plan = self.plan
        params = {"points": len(plan.points), "seed": plan.seed, "aim": plan.aim, "top": plan.top, "on": plan.on}
        return Tracked(params | {"until.margin": plan.margin})

    def tracked_result(self) -> Tracked:
        """The odds are the winner's, if there is one."""
        result, leader = self.result, self.findings()[0]
        metrics: dict[str, float | None] = {
            name: getattr(result, name) for name in ("games", "games_reused", "decided")
        }
        tags = {"engine": result.engine, "checksum": leader.checksum}
        if result.decided:
            metrics |= leader.numbers() | {"one_in": 1 / leader.win_rate if leader.win_rate else None}
            tags["winner"] = "; ".join(point.name for point in result.points[: result.top])
        reached = [games for games in self.counts() if games <= max(point.games for point in result.points)]
        left = [((n - 1).bit_length(), sum((one.dropped_at or n + 1) > n for one in result.points)) for n in reached]
        return Tracked(tags=tags, metrics=metrics, curves={f"{BY_DOUBLING}/points_left": left})


def _starters(points: Sequence[config.Point]) -> list[Starter]:
    """Points with equal rules run as one."""
    distinct: dict[tuple[Variant, int | None], Starter] = {}
    for point in points:
        its = point.settings
        own = Starter(point.name, point.swept, its.rules, its.target, its.cap, its.engine, [])
        if (first := distinct.setdefault((its.variant, its.target), own)) is not own:
            first.same_as.append(" ".join(map("=".join, point.swept.items())) or point.name)
    if len(distinct) < 2:
        raise InputError("a race needs two or more points with different rules, as in rules.prefer=near,far.")
    return list(distinct.values())


def _aim(given: object, on: str) -> str | float:
    if (word := str(given or "best").strip().lower()) in ("best", "worst"):
        return word
    if on == "mean" or not any(map(str.isdigit, word)):
        odds = "" if on == "mean" else ", or give odds such as 1/365"
        raise InputError(f"{argument('aim', given)}: choose from best, worst{odds}.")
    if not (rate := parse_chance(argument("aim"), given).value):
        raise InputError(f"{argument('aim', given)}: no odds are near to those. Choose worst.")
    return rate


def _top(given: object, points: int) -> int:
    if given is None:
        return 1
    if not 0 < (top := whole_number(given) or 0) < points:
        raise InputError(
            f"{argument('top', given)}: {points:,} points differ, so give a number from 1 to {points - 1:,}."
        )
    return top
