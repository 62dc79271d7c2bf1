"""The CPU time that splitting needs for a precision, with its pilot and its checks."""

from collections.abc import Sequence
from itertools import count

from oial_dist.base.errors import InputError
from oial_dist.config import Settings
from oial_dist.sampling.stages import Goal, judge, play_stages_here
from oial_dist.series import Splitting
from oial_dist.studies.bench.measuring import Effort, Measurement, cpu_seconds_of, in_turns, measurements, ratio
from oial_dist.studies.bench.outside import Outside
from oial_dist.studies.rare.study import RareStudy


def time_to_precision(given: Settings, beside: Sequence[Outside], effort: Effort) -> list[Measurement]:
    settings = RareStudy.with_defaults(given)
    variant, precision, seeds = settings.variant, settings.until.precision or 0.0, count(settings.seed)
    # An unused series compiles the kernels.
    Splitting.of(variant, settings.seed, variant.scores).prepare("scalar")

    def estimate() -> None:
        series = Splitting.of(variant, next(seeds), variant.winning_scores(settings.target))
        series.prepare("scalar")
        found = judge(play_stages_here(Goal(series, precision, settings.games)))
        if not found.is_reliable or found.precision > precision:
            raise InputError(f"rare: {settings.label} does not reach that precision in {settings.games:,} games.")

    ours = f"to ±{100 * precision:g}%"
    outside = {f"{command.name} (outside)": command.precision_meter(precision) for command in beside}
    readings = in_turns({ours: lambda: cpu_seconds_of(estimate), **outside}, effort.rounds)
    return measurements(readings, "CPU s") + [ratio(readings, ours, name) for name in outside]
