"""The CPU time that splitting needs for a precision, with its pilot and its checks, and its worth in plain games."""

from collections.abc import Sequence
from itertools import count

from oial_dist.base.errors import InputError
from oial_dist.config import Settings
from oial_dist.sampling.stages import Goal, judge, play_stages_here
from oial_dist.series import Splitting
from oial_dist.stats.replicates import Judged
from oial_dist.studies.bench.measuring import SPEED, Effort, Measurement, cpu_seconds_of, in_turns, measurements
from oial_dist.studies.bench.outside import Outside
from oial_dist.studies.rare.study import RareStudy


def time_to_precision(given: Settings, beside: Sequence[Outside], effort: Effort) -> list[Measurement]:
    settings = RareStudy.with_defaults(given)
    variant, precision, seeds = settings.variant, settings.until.precision or 0.0, count(settings.seed)
    found: list[Judged] = []
    # An unused series compiles the kernels.
    Splitting.of(variant, settings.seed, variant.scores).prepare("auto")

    def estimate() -> None:
        series = Splitting.of(variant, next(seeds), variant.winning_scores(settings.target))
        series.prepare("auto")
        found.append(judge(play_stages_here(Goal(series, precision, settings.games))))
        if not found[-1].is_reliable or found[-1].precision > precision:
            raise InputError(f"rare: {settings.label} does not reach that precision in {settings.games:,} games.")

    ours = f"to ±{100 * precision:g}%"
    outside = {command.name: command.precision_meter(precision) for command in beside}
    times = in_turns({ours: lambda: cpu_seconds_of(estimate), **outside}, effort.rounds)
    # Ours ends a little past the precision, and the others' times are for just that.
    needed = found[0].plain_games * (found[0].precision / precision) ** 2
    worth = {"worth": [one.plain_games / seconds for one, seconds in zip(found, times[ours], strict=True)]}
    worth |= {f"worth of {name}": [needed / seconds for seconds in times[name]] for name in outside}
    of_times = measurements(times, "CPU s", *((ours, name) for name in outside))
    return of_times + measurements(worth, SPEED, *(("worth", f"worth of {name}") for name in outside))
