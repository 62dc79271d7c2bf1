"""Playing one variant until it has its games or meets a stop rule."""

import dataclasses
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from typing import Any, Self

from msgspec.structs import asdict, replace

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.base.record import BY_DOUBLING
from oial_dist.games import Variant
from oial_dist.present.finding import Finding
from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.laws import known_law
from oial_dist.sampling.pricing import Priced, Stored
from oial_dist.series import Evidence, Exhaustive, Paired, Sampled
from oial_dist.stats.fit import fit_law
from oial_dist.stats.intervals import win_interval, wins_for_precision
from oial_dist.store import Store
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.point_study import PointStudy
from oial_dist.studies.request import Request
from oial_dist.studies.run.conditional import Condition, by_score
from oial_dist.studies.run.document import RunDocument
from oial_dist.studies.run.numbers import LawFit, RunPlan, RunResult, estimate
from oial_dist.studies.run.shortcut import quicker_way
from oial_dist.studies.session import Session
from oial_dist.studies.study import Launch, Tracked

_curve_interval = lru_cache(4096)(win_interval)  # A record is tracked once for its files, and again for MLflow.


class RunStudy(PointStudy[RunPlan, RunResult], kind="run"):
    _condition: Condition | None = None

    @classmethod
    def ask(cls, request: Request) -> Launch:
        launch, by = super().ask(request), request.arguments.get("by")
        first = (launch.study.points or [launch.study])[0]
        if not (isinstance(first, cls) and (read := first._condition)):
            return launch
        for study in (launch.study, *launch.study.points):
            study.record.config[config.COMMAND] = study.record.command
        typed = dataclasses.replace(launch.request, arguments={"by": by if isinstance(by, str) else str(read)})
        return launch._replace(request=typed, files=[*launch.files, read.files])

    @classmethod
    def of(cls, request: Request, point: config.Point, parent_id: str | None = None) -> Self:
        by = request.arguments.get("by")
        read = None if by is None else Condition.read(by, point.settings, request.config_dir)
        study = super().of(dataclasses.replace(request, arguments={"by": read}), point, parent_id)
        study._condition = read
        return study

    @classmethod
    def plan_for(cls, settings: config.Settings, **arguments: Any) -> RunPlan:
        variant, until = settings.variant, settings.until
        if until and (reason := variant.why_impossible(settings.require_target("a stop rule"))):
            raise InputError(
                f"{settings.label}: a win is impossible, since {reason}. "
                f"Leave out the stop rule, or give target={variant.possible_scores()[0]} or more."
            )
        # The first stop rule to be met ends the run.
        for_precision = wins_for_precision(until.precision) if until.precision else None
        until_wins = min(filter(None, [until.wins, for_precision]), default=None)
        series = Sampled(variant, settings.seed)
        asked = settings.rules, settings.seed, settings.games, settings.target, until
        by = condition.rules if (condition := arguments.get("by")) else None
        joint = [Paired(variant, by.variant, settings.seed, (settings.target, by.variant.win))] if by else []
        return RunPlan(*asked, series.key, until_wins, [Evidence(one, settings.games) for one in (series, *joint)], by)

    @classmethod
    def name_for(cls, point: config.Point, **_: object) -> str:
        return point.name

    @property
    def series(self) -> Sampled:
        return Sampled(self.rules.variant, self.plan.seed)

    @property
    def variants(self) -> list[Variant]:
        return [rules.variant for rules in (self.rules, self.plan.by) if rules]

    def warnings(self) -> list[str]:
        reason, is_hidden = self.rules.variant.why_no_win(self.plan.target), self.plan.by and self.record.parent_id
        impossible = [f"{self.record.name}: a win is impossible, since {reason}."] if reason else []
        return impossible + ["Each point's odds by score are in `oial show RUN`, and in --json."] * bool(is_hidden)

    def wanted(self) -> list[Wanted]:
        plan = self.plan
        alone = Wanted(self.series, plan.games, self.engine, plan.target, plan.until_wins, self.record.short_name)
        return [alone, *(Wanted(joint.series, plan.games, self.engine) for joint in self.evidence[1:])]

    @classmethod
    def compute_together(
        cls, studies: Sequence[Self], session: Session, finish: Callable[[Self, RunResult], None]
    ) -> None:
        if len(studies) == 1 and (way := quicker_way(studies[0].plan, session.store)):
            session.note(way)
        shown = session.showing(lambda told: told.for_each_of(2)) if studies[0].plan.by else session
        super().compute_together(studies, shown, finish)

    @classmethod
    def price_together(cls, studies: Sequence[Self], stored: Stored) -> Priced:
        priced = super().price_together(studies, stored)
        if not studies[0].plan.by:
            return priced
        return priced._replace(
            games=priced.games // 2, games_stored=sum(one.games_stored for one in priced.forecasts[1::2])
        )

    def answer(self, filled: Sequence[Filled], store: Store) -> RunResult:
        (played, *joint), plan, variant = filled, self.plan, self.rules.variant
        found, games = estimate(played.tally, plan.target, plan.until_wins), played.tally.span.size
        fit = None
        if not found.undecided and (law := known_law(variant, store)):
            exact_rate = variant.count_wins(law, plan.target) / sum(law.values())
            fit = LawFit(**asdict(fit_law(found.histogram, law)), win_rate=None if plan.target is None else exact_rate)
        return RunResult(
            **asdict(found),
            rules=plan.rules,
            seed=plan.seed,
            games=games,
            stopped_at=games - 1 if found.wins == plan.until_wins else None,
            law=fit,
            convergence=list(played.curve),
            games_reused=played.games_reused,
            engine=played.engine,
            games_per_second=played.games_per_second,
            sweep_id=self.record.parent_id,
            by=by_score(joint[0].tally.series, joint[0].tally, played.tally) if joint else None,
        )

    def audit_answer(self, audit: RunAudit, derived: RunResult) -> None:
        plan, (evidence, *_), last = self.plan, self.evidence, derived.stopped_at
        # The store may have gained or lost the law since.
        law = derived.law if derived.law and self.result.law else self.result.law
        super().audit_answer(audit, replace(derived, law=law))
        if evidence.series != self.series:
            audit.note("numbers", [f"Series {evidence.series.key} does not have the run's rules and seed."])
        if last is None and derived.games != plan.games:
            audit.note("numbers", [f"The run asked for {plan.games:,} games, and rests on {derived.games:,}."])
        # The interval of a stopped run is right only if the run ends on a win.
        winning = self.series.variant.winning_scores(plan.target)
        if last is not None and not self.series.why_unplayable and self.series.final_outcome(last) not in winning:
            audit.note("best", [f"The run stopped at game {last}, which is no win."])

    def needs(self, store: Store, run_ids: Container[str]) -> Iterable[tuple[str, int]]:
        laws = [Exhaustive(self.rules.variant)] if self.record.status == "finished" and self.result.law else []
        return [*(super().needs(store, run_ids) or ()), *((law.key, law.size) for law in laws)]

    def findings(self) -> list[Finding]:
        result, law = self.result, self.result.law
        found = result.finding(self.record.run_id, self.record.name, result.seed, result.games, result.rules)
        is_capped = self.plan.until_wins is not None and result.stopped_at is None
        return [replace(found, capped=is_capped, law=law and law.verdict, law_rate=law and law.win_rate)]

    def document(self) -> RunDocument:
        return RunDocument(self.findings()[0], self.plan, self.result)

    def tracked_plan(self) -> Tracked:
        params = {**super().tracked_plan().params, "by": self.plan.by and self.plan.by.label}
        return Tracked(params, {"series": self.plan.series})

    def tracked_result(self) -> Tracked:
        result, law, (found,) = self.result, self.result.law, self.findings()
        metrics = found.numbers() | {
            "undecided": result.undecided or None,
            "games": result.games,
            "games_reused": result.games_reused,
            "games_per_second": result.games_per_second,
            "one_in": 1 / result.win_rate if result.wins else None,
            **({"law_p_value": law.p_value, "law_distance": law.distance} if law else {}),
        }
        tags = {"checksum": result.checksum, "engine": result.engine, "law": found.law}
        return Tracked(tags=tags, metrics=metrics, curves=self._curves())

    def _curves(self) -> dict[str, list[tuple[int, float]]]:
        """The estimates after 1,024 games, 2,048 games and so on, ending with the result itself."""
        result = self.result
        rows = {n: (wins / n, *_curve_interval(wins, n), mean) for n, wins, mean in result.convergence}
        rows[result.games] = (result.win_rate, *result.win_interval, result.mean or 0)
        names, known = ("win_rate", "win_rate_low", "win_rate_high", "mean"), self.findings()[0].numbers()
        columns = ((column, name) for column, name in enumerate(names) if known[name] is not None)
        curves = {name: [(games, row[column]) for games, row in rows.items()] for column, name in columns}
        # MLflow's axis of steps is linear, and there all but the last few doublings lie on top of each other.
        return curves | {
            f"{BY_DOUBLING}/{name}": [((games - 1).bit_length(), value) for games, value in curve]
            for name, curve in curves.items()
            if len(curve) > 1
        }
