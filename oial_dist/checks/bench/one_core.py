"""Benchmarks of the kernels in this process: engines, stages and variants."""

from collections.abc import Mapping, Sequence
from functools import partial

from oial_dist import kernels
from oial_dist.checks.bench.measuring import (
    SPEED,
    Effort,
    Figure,
    Meter,
    cpu_seconds_of,
    figures,
    in_turns,
    ratio,
    speed_meter,
)
from oial_dist.checks.bench.outside import Outside
from oial_dist.errors import InputError
from oial_dist.games.variant import Variant
from oial_dist.model.series import Sampled
from oial_dist.model.span import Span

_STAGE_GAMES = 2**18


def kernel_meter(series: Sampled, engine: str, seconds: float) -> Meter:
    """Games a second with everything included: dealing, playing, histogram, checksum and best games."""
    kernels.prepare([series], engine)
    return speed_meter(
        lambda games: games / cpu_seconds_of(partial(kernels.play, [series], Span(0, games), engine)), seconds
    )


def engines(series: Sampled, beside: Sequence[Outside], effort: Effort) -> list[Figure]:
    meters = {engine: kernel_meter(series, engine, effort.seconds) for engine in kernels.engines_for(series)}
    return _speeds(meters, list(meters)[:-1], beside, effort)


def variants(presets: Mapping[str, Variant], seed: int, beside: Sequence[Outside], effort: Effort) -> list[Figure]:
    """Each preset on its fastest engine, against the first."""
    meters = {name: kernel_meter(Sampled(variant, seed), "auto", effort.seconds) for name, variant in presets.items()}
    return _speeds(meters, list(meters), beside, effort, base=next(iter(meters)))


def _speeds(
    meters: Mapping[str, Meter], compared: Sequence[str], beside: Sequence[Outside], effort: Effort, base: str = ""
) -> list[Figure]:
    outside = {f"{command.name} (outside)": command.meter(effort.seconds) for command in beside}
    readings = in_turns({**meters, **outside}, effort.rounds)
    bases = [*filter(None, [base]), *outside]
    return figures(readings, SPEED) + [ratio(readings, name, one) for one in bases for name in compared if name != one]


def stages(series: Sampled, effort: Effort) -> list[Figure]:
    """What each stage of the sliced engine adds to the time of a game."""
    from oial_dist.kernels.probes import up_to_each_stage

    if "sliced" not in kernels.engines_for(series):
        raise InputError("stages: only the sliced engine has stages, and it cannot play these rules.")
    kernels.prepare([series], "sliced")
    calls = up_to_each_stage(series, Span(0, _STAGE_GAMES))
    meters = {stage: partial(cpu_seconds_of, call) for stage, call in calls.items()}
    # Differences are noisy, so the rounds are many and short.
    rounds = effort.rounds * max(1, round(effort.seconds / meters["tally"]() / len(meters)))
    before, found = [0.0] * rounds, []
    for stage, seconds in in_turns(meters, rounds).items():
        added = [(now - earlier) * 1e9 / _STAGE_GAMES for now, earlier in zip(seconds, before, strict=True)]
        before = seconds
        found.append(Figure.of(stage, "ns a game", added))
    return found
