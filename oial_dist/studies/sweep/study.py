"""Playing the points of a sweep on one pool of workers. Its result follows from theirs."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from msgspec import structs

from oial_dist import config
from oial_dist.base.codec import to_json
from oial_dist.base.record import SHORT_NAME
from oial_dist.games import Variant
from oial_dist.present import text
from oial_dist.present.finding import Summary
from oial_dist.sampling.pricing import Priced, Stored
from oial_dist.store import Store
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.registry import study_of
from oial_dist.studies.request import Request
from oial_dist.studies.session import Session
from oial_dist.studies.study import AnyStudy, Study, Tracked
from oial_dist.studies.sweep.document import MOST_DESCRIBED, SweepDocument
from oial_dist.studies.sweep.effects import effects_in, repeats_in
from oial_dist.studies.sweep.numbers import SweepPlan, SweepResult

if TYPE_CHECKING:
    from oial_dist.studies.point_study import PointStudy

Swept: TypeAlias = "PointStudy[Any, Any]"

_ADDED_LATER = ("distinct_points", "repeats", "effects")  # Version 1 stored none of these.


class SweepStudy(Study[SweepPlan, SweepResult], kind="sweep"):
    points: Sequence[Swept] = ()
    _swept: Sequence[dict[str, str]] = ()

    @classmethod
    def of(
        cls, request: Request, loaded: config.Loaded, point_of: Callable[[Request, config.Point, str], Swept]
    ) -> Self:
        resolved, swept = loaded.points[0].settings.resolved, [point.swept for point in loaded.points]
        saved = {key: resolved[key] for key in config.PLACES}
        saved["sweep"] = {"points": [point.line for point in loaded.points]}
        keys = dict.fromkeys(key for point in swept for key in point)
        values = {key: list(dict.fromkeys(point[key] for point in swept if key in point)) for key in keys}
        rules = (point.settings.rules for point in loaded.points)
        functions = tuple({one.variant.game: one for one in rules if one.variant.function}.values())
        plan = SweepPlan(len(swept), values, functions, loaded.left_out)
        sweep = cls.new(loaded.name, request.without(*config.PLACES), saved, plan)
        sweep.points, sweep._swept = [point_of(request, point, sweep.record.run_id) for point in loaded.points], swept
        names = config.apart([point.name for point in loaded.points], terse=True).names
        for number, (point, name) in enumerate(zip(sweep.points, names, strict=True), 1):
            # By the first two, MLflow lists the points in order.
            point.record.environment |= {"oial.point": number, "sweep_started": sweep.record.started, SHORT_NAME: name}
        return sweep

    def warnings(self) -> list[str]:
        of_points = [warning for point in self.points for warning in point.warnings()]
        return config.left_out_in_words(self.plan.left_out) + of_points

    def compute(self, session: Session) -> SweepResult:
        def finish(point: Swept, result: object) -> None:
            point.record.environment["cluster"] = session.pool.describe()
            session.recorder.begin(point.record)
            session.recorder.finish(point.record, to_json(result))

        try:
            self.points[0].compute_together(self.points, session, finish)
        finally:
            # A sweep that is cut short keeps the points that it has.
            if (result := _summarise(self.plan, self.points, self._swept)).points:
                self.record.result = to_json(result)
        return result

    def price(self, stored: Stored) -> Priced:
        return self.points[0].price_together(self.points, stored)

    def audit(self, audit: RunAudit) -> None:
        """Its table must say what its points say."""
        listed = self.result.points
        lost = [point.run_id for point in listed if point.run_id not in audit.points]
        audit.note("points", (f"Run {run_id} is missing from the store." for run_id in lost))
        records = [point.record for point in audit.points.values() if point.record]
        if len(records) == len(listed) and not any("numbers" in point.unchecked for point in audit.points.values()):
            derived = _summarise(self.plan, list(map(study_of, records)), [point.swept for point in listed])
            audit.compare(derived, self.result, ignoring=set(_ADDED_LATER) - set(self.record.result or ()))

    @property
    def variants_with_code(self) -> list[Variant]:
        return [rules.variant for rules in self.plan.functions]

    def children(self, store: Store) -> list[str]:
        if self.record.result:
            return [point.run_id for point in self.result.points]
        return [record.run_id for record in store.list_runs() if record.parent_id == self.record.run_id]

    def needs(self, store: Store, run_ids: Container[str]) -> Iterable[tuple[str, int]] | None:
        if self.record.status == "finished" and all(point in run_ids for point in self.children(store)):
            return []  # Its points speak for it. Some may be missing from a listing that began while it ran.
        return super().needs(store, run_ids)

    @property
    def swept_keys(self) -> list[str]:
        return list(self.plan.swept)

    def summaries(self) -> list[Summary]:
        return self.result.points

    def document(self) -> SweepDocument:
        return SweepDocument(self.record.name, self.plan.points, self.result, variants=self.variants_with_code)

    def tracked_plan(self) -> Tracked:
        listed = {key: text.listed(values, MOST_DESCRIBED, ",", "…") for key, values in self.plan.swept.items()}
        return Tracked({"points": self.plan.points, **listed})

    def tracked_result(self) -> Tracked:
        metrics = {**super().tracked_result().metrics, "points": len(self.result.points)}
        for effect in self.result.effects:
            keys = " and ".join(effect.keys)
            metrics[f"share/{keys}"] = effect.share if effect.share_interval else None
            metrics[f"mean_share/{keys}"] = effect.mean_share if effect.mean_share_interval else None
        return Tracked(metrics=metrics)


def _summarise(plan: SweepPlan, runs: Sequence[AnyStudy], swept: Sequence[dict[str, str]]) -> SweepResult:
    """The runs that have finished."""
    finished = [(run, values) for run, values in zip(runs, swept, strict=True) if run.record.result]
    results = [run.result for run, _ in finished]
    timed = [(one.games - one.games_reused, one.games_per_second) for one in results if one.games_per_second]
    seconds = sum(games / speed for games, speed in timed)
    findings = [structs.replace(run.findings()[0], swept=values) for run, values in finished]
    repeats = repeats_in(findings)
    return SweepResult(
        points=[found.summary(found.swept) for found in findings],
        games=sum(result.games for result in results),
        games_reused=sum(result.games_reused for result in results),
        games_per_second=sum(games for games, _ in timed) / seconds if seconds else None,
        left_out=plan.left_out,
        distinct_points=len(findings) - len(repeats),
        repeats=repeats,
        effects=effects_in(findings),
    )
