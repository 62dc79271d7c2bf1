"""A sweep: a run or a rare estimate for each of several points, played on one pool of workers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from oial_dist import config
from oial_dist.base.codec import to_json
from oial_dist.store import Store
from oial_dist.studies.audit import Audit
from oial_dist.studies.protocol import Study, sources_of
from oial_dist.studies.rare import RareStudy
from oial_dist.studies.run import RunStudy
from oial_dist.studies.runner import Conducted, conduct
from oial_dist.studies.session import Session
from oial_dist.studies.sweep.numbers import Request, Result, Swept, summarise
from oial_dist.studies.sweep.view import SweepView


def study_for(asked: config.Sweep, study_of: Callable[..., Swept] = RunStudy.of) -> Study[Any, Any]:
    return study_of(asked.points[0]) if asked.is_single else SweepStudy.of(asked, study_of)


def load_rare(
    overrides: Sequence[str], config_dir: config.ConfigDir, multirun: bool, ladder: bool
) -> tuple[config.Sweep, Study[Any, Any]]:
    config.refuse_unused(overrides, "a rare estimate", *config.RULES, *config.FILTERS, "workers")
    asked = config.load_sweep(overrides, config_dir, multirun, verb=["rare", *(["--ladder"] if ladder else [])])
    return asked, study_for(asked, partial(RareStudy.of, ladder=ladder))


def run_or_sweep(asked: config.Sweep, **shown: bool) -> Conducted:
    """`shown` is for `conduct`."""
    return conduct(study_for(asked), asked.points[0].settings, asked.again, **shown)


def rare_or_sweep(
    overrides: Sequence[str], config_dir: config.ConfigDir, multirun: bool, ladder: bool, **shown: bool
) -> Conducted:
    asked, study = load_rare(overrides, config_dir, multirun, ladder)
    settings = asked.points[0].settings
    # That a win is impossible can be said without waiting for Ray.
    is_idle = isinstance(study, RareStudy) and not study.goals()
    return conduct(study, settings.for_work(0) if is_idle else settings, asked.again, **shown)


class SweepStudy(Study[Request, Result], kind="sweep"):
    view_type = SweepView
    points: Sequence[Swept] = ()
    _swept: Sequence[dict[str, str]] = ()

    @classmethod
    def of(cls, asked: config.Sweep, study_of: Callable[[config.Point, str], Swept] = RunStudy.of) -> Self:
        resolved, swept = asked.points[0].settings.resolved, [point.swept for point in asked.points]
        places = {key: resolved[key] for key in ("store", "cluster", "tracking")}
        lines = {"points": [" ".join(point.settings.words) for point in asked.points]}
        keys = dict.fromkeys(key for point in swept for key in point)
        values = {key: list(dict.fromkeys(point[key] for point in swept if key in point)) for key in keys}
        rules = (point.settings.rules for point in asked.points)
        functions = tuple({one.variant.game: one for one in rules if one.variant.function}.values())
        sweep = cls.new(asked.name, asked.command, places | {"sweep": lines}, Request(len(swept), values, functions))
        sweep.points, sweep._swept = [study_of(point, sweep.record.run_id) for point in asked.points], swept
        for number, point in enumerate(sweep.points, 1):  # By these, MLflow lists the points in order.
            point.record.environment |= {"oial.point": number, "sweep_started": sweep.record.started}
        return sweep

    @property
    def sources(self) -> dict[str, str]:
        return sources_of([rules.variant for rules in self.request.functions])

    def compute(self, session: Session) -> Result:
        def finish(point: Swept, result: object) -> None:
            point.record.environment["cluster"] = session.pool.describe()
            session.recorder.begin(point.record)
            session.recorder.finish(point.record, to_json(result))

        try:
            self.points[0].compute_together(self.points, session, finish)  # type: ignore[arg-type]
        finally:
            # A sweep that is cut short keeps the points that it has.
            if (result := summarise(self.points, self._swept)).points:
                self.record.result = to_json(result)
        return result

    def point_ids(self, store: Store) -> list[str]:
        if self.record.result:
            return [point.run_id for point in self.result.points]
        return [record.run_id for record in store.list_runs() if record.parent_id == self.record.run_id]

    def audit(self, audit: Audit) -> None:
        """Its table must say what its points say."""
        listed = self.result.points
        lost = [point.run_id for point in listed if point.run_id not in audit.points]
        audit.note("points", (f"Run {run_id} is missing from the store." for run_id in lost))
        records = [point.record for point in audit.points.values() if point.record]
        if len(records) == len(listed) and not any("numbers" in point.unchecked for point in audit.points.values()):
            studies = [RareStudy(one) if one.kind == RareStudy.kind else RunStudy(one) for one in records]
            audit.compare(summarise(studies, [point.swept for point in listed]), self.result)
