"""Benchmarks of the whole path of a run: scheduler, Ray and store. Start-up is left out."""

import multiprocessing
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from oial_dist.cluster import Batch, ClusterSettings, Job, Pool
from oial_dist.cluster.backlog import LONGEST_SHARD_SECONDS
from oial_dist.cluster.private_ray import usable_cores
from oial_dist.games import parse_variant
from oial_dist.sampling.filling import Filled, Wanted, fill
from oial_dist.series import Sampled, Span, play, typical_speed
from oial_dist.store import Store
from oial_dist.studies.bench.measuring import SPEED, Effort, Measurement, in_turns, measurements, seconds_of

Note = Callable[[str], None]

# A run must be long beside its last shards, in which some workers idle.
RUN_LENGTH = 10
_BURST_SHARDS = 4000
# Only the dealing is shared, so the more a sweep's variants cost to play, the less it gains.
_SWEEPS: dict[str, list[Mapping[str, object]]] = {
    "mixed": [
        *({"reach": reach} for reach in ((1,), (1, 2), (1, 3), (2, 3))),
        *({"prefer": "far"}, {"match": "suit"}, {"match": "rank"}, {"cascade": "none"}),
    ],
    "two distances": [
        {"reach": reach, "prefer": prefer} for reach in ((1, 2), (1, 3), (1, 4), (2, 3)) for prefer in ("near", "far")
    ],
}


class _WatchedPool(Pool):
    """Keeps the last batch, to count its shards."""

    batch: Batch

    def play(self, jobs: Sequence[Job]) -> Batch:
        self.batch = super().play(jobs)
        return self.batch


def against_bare(series: Sampled, cluster: ClusterSettings, effort: Effort, note: Note) -> list[Measurement]:
    """Against as many bare processes, which only call the kernels."""
    workers, seconds = cluster.workers or usable_cores(), RUN_LENGTH * effort.seconds
    local = ClusterSettings(workers=workers, shard_games=cluster.shard_games)
    shard_seconds: list[float] = []
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as processes:

        def bare(duration: float) -> float:
            return sum(processes.map(partial(_bare_speed, series), [duration] * workers))

        games = round(bare(effort.seconds) * seconds)
        with _WatchedPool(local, note) as pool:

            def product() -> float:
                speed = _fill([series], games, pool, note)[0].games_per_second or 0.0
                shard_seconds.append(pool.batch.playing_seconds * workers / pool.batch.shards)
                return speed

            _fill([series], games // RUN_LENGTH + 1, pool, note)
            readings = in_turns({"through Ray": product, "bare kernels": lambda: bare(seconds)}, effort.rounds)
    return [
        *measurements(readings, SPEED, ("through Ray", "bare kernels")),
        Measurement("workers", "", [workers]),
        Measurement("length of a run", "s", [games / speed for speed in readings["through Ray"]]),
        Measurement("mean shard of these runs", "s", shard_seconds),
        *_driver_cost(series, local, effort, note),
    ]


def _driver_cost(series: Sampled, local: ClusterSettings, effort: Effort, note: Note) -> list[Measurement]:
    """A burst of tiny shards, each a task of its own, keeps the driver as busy as a large cluster would."""
    shards, milliseconds = max(100, round(_BURST_SHARDS * min(effort.seconds, 1))), []
    with _WatchedPool(replace(local, shard_games=64), note) as pool:
        _fill([series], 64 * 100, pool, note)
        for _ in range(effort.rounds):
            before = pool.driver_cpu_seconds()
            _fill([series], 64 * shards, pool, note)
            milliseconds.append(1000 * (pool.driver_cpu_seconds() - before) / pool.batch.shards)
    fed = [1000 * LONGEST_SHARD_SECONDS / cost for cost in milliseconds]
    return [
        Measurement("driver's CPU time a shard", "ms", milliseconds),
        Measurement(f"workers that one core of driver feeds with {LONGEST_SHARD_SECONDS:g} s shards", "", fed),
    ]


def sweep(series: Sampled, cluster: ClusterSettings, effort: Effort, note: Note) -> list[Measurement]:
    """Eight variants in one sweep, against eight runs."""
    deck = {"deck": series.variant.to_dict()["deck"]}
    games = round(typical_speed([Sampled(parse_variant(deck), 0)]) * effort.seconds * RUN_LENGTH)
    found = [Measurement("games each", "", [games])]
    with Pool(cluster, note) as pool:

        def seconds_for(*requests: Sequence[Sampled]) -> float:
            return seconds_of(lambda: [_fill(request, games, pool, note) for request in requests])

        for name, variants in _SWEEPS.items():
            eight = [Sampled(parse_variant({**fields, **deck}), series.seed) for fields in variants]
            together, apart = f"{name}, one sweep", f"{name}, eight runs"
            _fill(eight, games // RUN_LENGTH, pool, note)
            meters = {together: partial(seconds_for, eight), apart: partial(seconds_for, *([one] for one in eight))}
            found += measurements(in_turns(meters, effort.rounds), "s", (together, apart))
    return found


def _fill(series: Sequence[Sampled], games: int, pool: Pool, note: Note) -> list[Filled]:
    """Into a new store, so that nothing is reused."""
    with tempfile.TemporaryDirectory(prefix="oial-bench-") as folder:
        return fill([Wanted(one, games) for one in series], Store(folder, note), pool)


def _bare_speed(series: Sampled, seconds: float) -> float:
    series.prepare("auto")
    step, games = max(1, round(typical_speed([series]) * min(seconds, 1))), 0
    began = time.perf_counter()
    while time.perf_counter() - began < seconds:
        play([series], Span(games, games + step))
        games += step
    return games / (time.perf_counter() - began)
