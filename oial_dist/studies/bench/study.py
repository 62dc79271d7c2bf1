"""Running the suites that were asked for."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from oial_dist import config
from oial_dist.base.errors import InputError, suggest
from oial_dist.engines.machine import hardware
from oial_dist.series import Sampled
from oial_dist.studies.bench import commands, one_core, rare, through_ray, uniformity
from oial_dist.studies.bench.command import SUITES, USUAL_SUITES
from oial_dist.studies.bench.document import BenchDocument, Median
from oial_dist.studies.bench.measuring import Effort, Measurement
from oial_dist.studies.bench.outside import Outside
from oial_dist.studies.request import Request
from oial_dist.studies.session import Session
from oial_dist.studies.study import Launch, Study, Tracked

_LONGEST_SECONDS, _MOST_ROUNDS = 600, 1000


class BenchPlan(Struct, frozen=True):
    rules: config.NamedRules
    label: str
    suites: list[str]
    seconds: float
    rounds: int


class BenchResult(Struct, frozen=True):
    rules: config.NamedRules
    hardware: dict[str, str]
    figures: list[Median]


class BenchStudy(Study[BenchPlan, BenchResult], kind="bench"):
    _outside: Sequence[Outside] = ()
    _config_dir: config.ConfigDir = None

    @classmethod
    def ask(cls, request: Request) -> Launch:
        given = request.arguments
        suites, seconds, rounds = [*dict.fromkeys(given["suites"] or USUAL_SUITES)], given["seconds"], given["rounds"]
        if (unknown := next((suite for suite in suites if suite not in SUITES), None)) is not None:
            raise InputError(f"{unknown!r}: no such suite. {suggest(unknown, SUITES)}")
        if not 0.01 <= seconds <= _LONGEST_SECONDS:
            raise InputError(f"--seconds {seconds:g}: give from 0.01 to {_LONGEST_SECONDS}.")
        if not 1 <= rounds <= _MOST_ROUNDS:
            raise InputError(f"--rounds {rounds}: give from 1 to {_MOST_ROUNDS:,}.")
        if given["beside"] and not any(SUITES[suite].times_others for suite in suites):
            raise InputError("--beside: only the suites engines, variants, rare, decks and startup time others.")
        used = {key for suite in suites for key in SUITES[suite].uses}
        config.refuse_unused(request.overrides, f"`oial bench {' '.join(suites)}`", *used)
        settings = request.load().points[0].settings
        if "deals" in suites and settings.games < uniformity.FEWEST_DEALS:
            raise InputError(
                f"games={settings.games}: the tests of the deal need at least {uniformity.FEWEST_DEALS:,}."
            )
        if settings.cluster.address:
            raise InputError("cluster.address: benchmarks measure this machine, on a Ray of their own.")
        spelt_out = request.spelt_out(settings.words, suites=suites).without(*set(config.FILTERS) - used)
        plan = BenchPlan(settings.rules, settings.label, suites, seconds, rounds)
        study = cls.new(f"bench {' '.join(suites)}", spelt_out, settings.resolved, plan)
        study._outside, study._config_dir = list(map(Outside, given["beside"])), request.config_dir
        return Launch(study, request, settings)

    def compute(self, session: Session) -> BenchResult:
        settings, effort = session.settings, Effort(self.plan.seconds, self.plan.rounds)
        series = Sampled(settings.variant, settings.seed)
        suites: Mapping[str, Callable[[], list[Measurement]]] = {
            "engines": lambda: one_core.engines(series, self._outside, effort),
            "stages": lambda: one_core.stages(series, effort),
            "variants": lambda: one_core.variants(settings, self._config_dir, self._outside, effort),
            "sweep": lambda: through_ray.sweep(series, settings.cluster, effort, session.note),
            "ray": lambda: through_ray.against_bare(series, settings.cluster, effort, session.note),
            "rare": lambda: rare.time_to_precision(settings, self._outside, effort),
            "decks": lambda: commands.decks(self._outside, effort),
            "points": lambda: commands.points(effort),
            "startup": lambda: commands.startup(self._outside, effort),
            "memory": lambda: commands.memory(settings.games),
            "deals": lambda: uniformity.uniformity(settings.seed, settings.games),
        }
        # MLflow starts in the background, and must not compete with what is measured.
        session.recorder.mlflow_run_id(self.record)
        figures = []
        for suite in self.plan.suites:
            session.note(f"Measuring {suite}…")
            figures += [Median.of(suite, *measurement) for measurement in suites[suite]()]
        return BenchResult(self.plan.rules, hardware(), figures)

    def document(self) -> BenchDocument:
        return BenchDocument(self.plan.label, self.result.hardware, self.result.figures)

    def tracked_plan(self) -> Tracked:
        plan = self.plan
        return Tracked(
            {"rules": plan.label, "suites": " ".join(plan.suites), "seconds": plan.seconds, "rounds": plan.rounds}
        )

    def tracked_result(self) -> Tracked:
        plain = str.maketrans({"÷": "over", **dict.fromkeys("(),:'")})
        return Tracked(metrics={f"{one.suite}/{one.name.translate(plain)}": one.value for one in self.result.figures})
