"""Benchmarks, recorded like any run."""

import shlex
from collections.abc import Callable, Sequence

from oial_dist import config
from oial_dist.api.results import Result
from oial_dist.api.session import Session
from oial_dist.checks.bench import commands, one_core, uniformity
from oial_dist.checks.bench.measuring import Effort, Figure
from oial_dist.checks.bench.outside import Outside
from oial_dist.checks.bench.through_ray import sweep, through_ray
from oial_dist.errors import InputError
from oial_dist.kernels import hardware
from oial_dist.model.record import RunRecord
from oial_dist.model.series import Sampled


def bench(
    suites: Sequence[str], beside: Sequence[str], effort: Effort, overrides: Sequence[str], config_dir: config.ConfigDir
) -> Result:
    settings, outside = config.load(overrides, config_dir), [Outside(command) for command in beside]
    if "deals" in suites and settings.games < uniformity.FEWEST_DEALS:
        raise InputError(f"games={settings.games}: the tests of the deal need at least {uniformity.FEWEST_DEALS:,}.")
    if settings.cluster.address:
        raise InputError("cluster.address: benchmarks measure this machine, on a Ray of their own.")
    series, session = Sampled(settings.variant, settings.seed), Session(settings)
    measure: dict[str, Callable[[], list[Figure]]] = {
        "engines": lambda: one_core.engines(series, outside, effort),
        "stages": lambda: one_core.stages(series, effort),
        "variants": lambda: one_core.variants(
            {settings.label: settings.variant} | config.presets(config_dir), settings.seed, outside, effort
        ),
        "sweep": lambda: sweep(series, settings.cluster, effort, session.note),
        "ray": lambda: through_ray(series, settings.cluster, effort, session.note),
        "startup": lambda: commands.startup(effort),
        "memory": lambda: commands.memory(settings.games),
        "deals": lambda: uniformity.uniformity(settings.seed, settings.games),
    }
    options = [f"--seconds={effort.seconds:g}", f"--rounds={effort.rounds}", *(f"--beside={one}" for one in beside)]
    command = shlex.join(["oial", "bench", *suites, *options, *settings.words])
    request = {"rules": settings.resolved["rules"], "label": settings.label, "suites": list(suites), **effort._asdict()}
    record = RunRecord("bench", f"bench {' '.join(suites)}", command, settings.resolved, request)
    with session:
        session.recorder.begin(record)
        # MLflow starts in the background, and must not compete with what is measured.
        session.recorder.mlflow_run_id(record)
        figures = []
        for suite in suites:
            session.note(f"Measuring {suite}…")
            figures += [{"suite": suite, **figure._asdict()} for figure in measure[suite]()]
        session.recorder.finish(record, {"rules": request["rules"], "hardware": hardware(), "figures": figures})
        return Result(record, session.recorder.mlflow_run_id(record))
