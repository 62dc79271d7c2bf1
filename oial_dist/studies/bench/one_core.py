"""Benchmarks of the kernels in this process: engines, stages and variants."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from oial_dist.base.errors import InputError
from oial_dist.config import ConfigDir, Settings, presets
from oial_dist.games import parse_variant
from oial_dist.series import Sampled, Span, play
from oial_dist.studies.bench import measuring
from oial_dist.studies.bench.measuring import SPEED, Effort, Measurement, Meter, cpu_seconds_of, in_turns
from oial_dist.studies.bench.outside import Outside

_STAGE_GAMES = 2**18
_HOUSE_RULES = {
    "colour_next_door": parse_variant({"match": {1: "rank_or_colour", 3: "rank_or_suit"}}),
    "two_jokers": parse_variant({"deck": {"jokers": 2}}),
    "under": parse_variant({"moves": "under"}),
}


def kernel_meter(series: Sampled, engine: str, seconds: float) -> Meter:
    """Games a second with everything included: dealing, playing, histogram, checksum and best games."""
    series.prepare(engine)
    return measuring.speed_meter(lambda n: n / cpu_seconds_of(partial(play, [series], Span(0, n), engine)), seconds)


def engines(series: Sampled, beside: Sequence[Outside], effort: Effort) -> list[Measurement]:
    meters = {engine: kernel_meter(series, engine, effort.seconds) for engine in series.engines}
    return speeds(meters, list(meters)[:-1], beside, effort)


def variants(settings: Settings, config_dir: ConfigDir, beside: Sequence[Outside], effort: Effort) -> list[Measurement]:
    """Each preset, and three house rules, on its fastest engine, against the rules that were asked for."""
    named = _HOUSE_RULES | {settings.label: settings.variant} | presets(config_dir)
    meters = {name: kernel_meter(Sampled(one, settings.seed), "auto", effort.seconds) for name, one in named.items()}
    ratios = ((name, settings.label) for name in meters if name != settings.label)
    return speeds(meters, list(meters), beside, effort, *ratios)


def speeds(
    meters: Mapping[str, Meter], ours: list[str], beside: Sequence[Outside], effort: Effort, *ratios: tuple[str, str]
) -> list[Measurement]:
    """In turns with the outside commands, against each of which `ours` are held."""
    outside = {command.name: command.meter(effort.seconds) for command in beside}
    against = ((name, base) for base in outside for name in ours)
    return measuring.measurements(in_turns({**meters, **outside}, effort.rounds), SPEED, *ratios, *against)


def stages(series: Sampled, effort: Effort) -> list[Measurement]:
    """What each stage of the sliced engine adds to the time of a game."""
    if "sliced" not in series.engines or not series.variant.kernels.plays_sliced:
        raise InputError("stages: only the sliced engine has stages, and it cannot play these rules.")
    series.prepare("sliced")
    calls = _up_to_each_stage(series, Span(0, _STAGE_GAMES))
    meters = {stage: partial(cpu_seconds_of, call) for stage, call in calls.items()}
    # Differences are noisy, so the rounds are many and short.
    rounds = effort.rounds * max(1, round(effort.seconds / meters["tally"]() / len(meters)))
    before, found = [0.0] * rounds, []
    for stage, seconds in in_turns(meters, rounds).items():
        added = [(now - earlier) * 1e9 / _STAGE_GAMES for now, earlier in zip(seconds, before, strict=True)]
        before = seconds
        found.append(Measurement(stage, "ns a game", added))
    return found


def _up_to_each_stage(series: Sampled, span: Span) -> dict[str, Callable[[], object]]:
    """For each stage of the sliced engine, a call that takes the span through it and all before it.

    A stage on its own would meet the same cards again and again, and the CPU would learn its branches.
    """
    from oial_dist.engines.sliced.pipeline import Pipeline

    def only(*names: str) -> Callable[[], list[Any]]:
        pipeline = Pipeline(series.variant.deck, series.seed, span.size)
        scores = series.variant.kernels.sliced(pipeline)
        pipeline.stages = [stage for stage in pipeline.stages if not names or stage.name in names]
        return partial(pipeline.play, span, [scores])

    playing = only()
    return {
        "draw": only("draw"),
        "shuffle": only("draw", "shuffle", "order_distances"),
        "play": playing,
        "tally": lambda: series.count_played({series.variant: playing()[0]}),
    }
