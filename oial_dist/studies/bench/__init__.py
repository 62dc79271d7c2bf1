"""A benchmark: speed, memory and the uniformity of the deal, measured on this machine."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.engines.machine import hardware
from oial_dist.series import Sampled
from oial_dist.studies.audit import Audit
from oial_dist.studies.bench import commands, one_core, paths, rare, through_ray, uniformity
from oial_dist.studies.bench.measuring import Effort, Measurement
from oial_dist.studies.bench.numbers import Reading, Request, Result
from oial_dist.studies.bench.outside import Outside
from oial_dist.studies.bench.view import BenchView
from oial_dist.studies.protocol import Study
from oial_dist.studies.runner import Conducted, conduct
from oial_dist.studies.session import Session

_PLAYING = (*config.RULES, "seed")
# The settings that suites act on. The others take none.
_USED = {
    **dict.fromkeys(("engines", "stages", "variants"), _PLAYING),
    **dict.fromkeys(("sweep", "ray"), (*_PLAYING, "workers")),
    "rare": (*_PLAYING, "games", "target", "until"),
    "memory": ("games",),
    "deals": ("games", "seed"),
}


def bench(
    suites: Sequence[str], beside: Sequence[str], effort: Effort, overrides: Sequence[str], config_dir: config.ConfigDir
) -> Conducted:
    used = {key for suite in suites for key in _USED.get(suite, ())}
    config.refuse_unused(overrides, f"`oial bench {' '.join(suites)}`", *used)
    settings = config.load(overrides, config_dir)
    if "deals" in suites and settings.games < uniformity.FEWEST_DEALS:
        raise InputError(f"games={settings.games}: the tests of the deal need at least {uniformity.FEWEST_DEALS:,}.")
    if settings.cluster.address:
        raise InputError("cluster.address: benchmarks measure this machine, on a Ray of their own.")
    options = [f"--seconds={effort.seconds:g}", f"--rounds={effort.rounds}", *(f"--beside={one}" for one in beside)]
    words = [word for word in settings.words if re.split("[.=]", word)[0] in used]
    command = shlex.join(["oial", "bench", *suites, *options, *words])
    request = Request(settings.rules, settings.label, list(suites), *effort)
    study = BenchStudy.new(f"bench {' '.join(suites)}", command, settings.resolved, request)
    study.outside, study.config_dir = [Outside(command) for command in beside], config_dir
    return conduct(study, settings)


class BenchStudy(Study[Request, Result], kind="bench"):
    view_type = BenchView
    outside: Sequence[Outside] = ()
    config_dir: config.ConfigDir = None

    def compute(self, session: Session) -> Result:
        settings, effort = session.settings, Effort(self.request.seconds, self.request.rounds)
        series = Sampled(settings.variant, settings.seed)
        suites: Mapping[str, Callable[[], list[Measurement]]] = {
            "engines": lambda: one_core.engines(series, self.outside, effort),
            "stages": lambda: one_core.stages(series, effort),
            "variants": lambda: one_core.variants(settings, self.config_dir, self.outside, effort),
            "sweep": lambda: through_ray.sweep(series, settings.cluster, effort, session.note),
            "ray": lambda: through_ray.against_bare(series, settings.cluster, effort, session.note),
            "rare": lambda: rare.time_to_precision(settings, self.outside, effort),
            "decks": lambda: paths.decks(self.outside, effort),
            "points": lambda: paths.points(effort),
            "startup": lambda: commands.startup(effort),
            "memory": lambda: commands.memory(settings.games),
            "deals": lambda: uniformity.uniformity(settings.seed, settings.games),
        }
        # MLflow starts in the background, and must not compete with what is measured.
        session.recorder.mlflow_run_id(self.record)
        readings = []
        for suite in self.request.suites:
            session.note(f"Measuring {suite}…")
            readings += [Reading.of(suite, *measurement) for measurement in suites[suite]()]
        return Result(self.request.rules, hardware(), readings)

    def audit(self, audit: Audit) -> None:
        """Timings rest on no stored games, so the checks of the record's files and of MLflow's copy are all."""
