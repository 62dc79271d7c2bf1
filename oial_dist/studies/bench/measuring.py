"""Timing in turns. The machine's speed drifts, so a ratio is the median of the ratios within each round."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from oial_dist.base.quantities import MAX_GAMES
from oial_dist.games.function.clock import cpu_time

SPEED = "games/s"
RATIO = "×"

Meter = Callable[[], float]  # Takes one measurement.
Reading = TypeVar("Reading")


class Measurement(NamedTuple):
    name: str
    unit: str
    rounds: Sequence[float]


class Effort(NamedTuple):
    seconds: float  # Of one measurement.
    rounds: int


def in_turns(meters: Mapping[str, Callable[[], Reading]], rounds: int) -> dict[str, list[Reading]]:
    readings: dict[str, list[Reading]] = {name: [] for name in meters}
    for number in range(rounds):
        # Every other round runs backwards, so that none always comes after the same neighbour.
        for name in list(meters)[:: -1 if number % 2 else 1]:
            readings[name].append(meters[name]())
    return readings


def ratio(readings: Mapping[str, Sequence[float]], name: str, base: str) -> Measurement:
    ratios = [one / other for one, other in zip(readings[name], readings[base], strict=True)]
    return Measurement(f"{name} ÷ {base}", RATIO, ratios)


def measurements(readings: Mapping[str, Sequence[float]], unit: str, *ratios: tuple[str, str]) -> list[Measurement]:
    """The readings, and then the ratio of each of these pairs of them."""
    found = [Measurement(name, unit, rounds) for name, rounds in readings.items()]
    return found + [ratio(readings, *pair) for pair in ratios]


def seconds_of(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return clock() - began


def cpu_seconds_of(work: Callable[[], object]) -> float:
    """For work on one core, where time that other programs took must not count."""
    return seconds_of(work, lambda: cpu_time(time.thread_time))


def speed_meter(speed_over: Callable[[int], float], seconds: float, fewest: int = 4) -> Meter:
    """Given the speed over any number of games, a meter that plays about `seconds` worth."""
    games, speed = fewest, speed_over(fewest)
    while games / speed < seconds / 10 and games < MAX_GAMES:
        games *= 4
        speed = speed_over(games)
    return partial(speed_over, max(fewest, round(speed * seconds)))
