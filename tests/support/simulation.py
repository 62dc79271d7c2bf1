"""The real scheduler on a simulated cluster, whose clock, workers and network are made up.

python -m tests.support.simulation 1e15      prints the figures in docs/clusters.md
python -m tests.support.simulation wide      those of its wide sweep; the games of a variant may follow
"""

import heapq
import itertools
import json
import random
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from oial_dist.cluster.protocol import Assign, Dismiss, Job, Joined, Lost, Played
from oial_dist.cluster.scheduler import Scheduler
from oial_dist.sampling.collector import Collector, Wanted
from oial_dist.sampling.planning import plan, with_probes
from oial_dist.series import Counts, Piece, Sampled, Span, typical_speed
from tests.support.pools import CLASSIC

_SHARED_COMPILING_SECONDS = 2.9  # The dealing and the tallies, which all variants use.


@dataclass(frozen=True)
class Weather:
    """The chances are for each task."""

    death: float = 0.0
    freeze: float = 0.0  # For ever.
    stall: float = 0.0  # For up to a minute.
    lost_answer: float = 0.0
    late_answer: float = 0.0  # By up to a minute.
    double_answer: float = 0.0
    latency: float = 0.002
    speed_spread: float = 0.0  # Workers are up to this share faster or slower.


CALM = Weather()
ROUGH = Weather(2e-4, 2e-5, 2e-4, 1e-3, 1e-3, 1e-3, latency=0.05, speed_spread=0.1)


def made_up_tally(series, span):
    """It stands for real games in the one way that matters here: those of adjoining spans add up."""
    return Counts(series, span, {1: span.size}, (span.stop**2 - span.start**2) % 2**64, ())


class Coverage:
    """The games counted so far, as the ends of their runs, so that 10^15 of them take little memory."""

    def __init__(self):
        self.games = 0
        self._stops, self._starts = {}, {}

    def add(self, span):
        self.games += span.size
        start = self._starts.pop(span.start, span.start)
        stop = self._stops.pop(span.stop, span.stop)
        self._stops[start], self._starts[stop] = stop, start

    def is_exactly(self, spans):
        """Runs that join up to these spans and hold no game more can have neither a gap nor an overlap."""
        expected = Coverage()
        for span in spans:
            expected.add(span)
        return (self._stops, self.games) == (expected._stops, expected.games)


@dataclass(slots=True)
class _Core:
    speed: float
    free_at: float = 0.0
    broken: bool = False
    compiled_scalar: bool = False
    compiled: set = field(default_factory=set)


@dataclass
class Simulation:
    jobs: list[Job]
    workers: int
    weather: Weather = CALM
    speed: float = 3e7
    seed: int = 0
    step: float = 0.05  # The driver handles what has arrived this often.
    compiling: float = 0.0  # The seconds for each variant, on each worker that meets it. They share no cache.
    coverage: list[Coverage] = field(default_factory=list)
    now: float = 0.0
    shards: int = 0
    tasks: int = 0
    longest_task: float = 0.0
    counted_seconds: float = 0.0  # Spent on games that went into the result.
    checking_seconds: float = 0.0
    compiling_seconds: float = 0.0
    faults: int = 0

    @property
    def busy(self):
        return self.counted_seconds / (self.workers * self.now)

    def run(self):
        self._chance = random.Random(self.seed)
        self._scheduler = Scheduler(self.jobs, itertools.count(), random.Random(self.seed))
        self._events, self._ties, self._cores = [], itertools.count(), []
        self.coverage = [Coverage() for _ in self.jobs]
        for _ in range(self.workers):
            self._hire(0.0)
        while not self._scheduler.done:
            while self._events and self._events[0][0] <= self.now:
                self._deliver(heapq.heappop(self._events)[2])
            for order in self._scheduler.orders(self.now):
                if isinstance(order, Assign):
                    self._play(*order)
                elif isinstance(order, Dismiss):
                    self._hire(self.now + 10)
            self.now += self.step
        return self

    def _post(self, when, event):
        heapq.heappush(self._events, (when, next(self._ties), event))

    def _hire(self, when):
        spread = self.weather.speed_spread
        self._cores.append(_Core(self.speed * self._chance.uniform(1 - spread, 1 + spread)))
        worker = len(self._cores) - 1
        self._post(when, Joined(worker, f"node-{worker // 64}", {}))

    def _deliver(self, event):
        if isinstance(event, Played):
            for job, pieces in self._scheduler.accept(event, self.now):
                self.shards += 1
                self.counted_seconds += pieces[0].seconds
                self.coverage[job].add(pieces[0].tally.span)
        elif isinstance(event, Joined):
            self._scheduler.join(event, self.now)
        else:
            self._scheduler.lose(event)

    def _play(self, worker, task):
        core, weather, chance = self._cores[worker], self.weather, self._chance
        if core.broken:
            return
        self.tasks += 1
        games, speed, compiling = task.span.size, core.speed / len(task.series), 0.0
        if task.engine == "auto" and self.compiling:
            compiling = self.compiling * sum(one.key not in core.compiled for one in task.series)
            compiling += 0.0 if core.compiled else _SHARED_COMPILING_SECONDS
            core.compiled.update(one.key for one in task.series)
            self.compiling_seconds += compiling
        if task.engine != "auto":
            speed = typical_speed(task.series, task.engine)
            if task.engine == "scalar" and not core.compiled_scalar:
                core.compiled_scalar, compiling = True, 5.0
            self.checking_seconds += compiling + games / speed
        seconds = games / speed
        self.longest_task = max(self.longest_task, seconds)
        core.free_at = max(core.free_at, self.now + weather.latency * chance.random()) + compiling + seconds
        fault = self._fault()
        if fault == "stall":
            core.free_at += 60 * chance.random()
        arrival = core.free_at + weather.latency * chance.random()
        if fault in ("death", "freeze"):
            core.broken = True
        if fault == "death":
            self._post(arrival, Lost(worker, "it died."))
            self._hire(arrival + 30)
        if fault in ("death", "freeze", "lost_answer"):
            return
        shards = [
            tuple(Piece(made_up_tally(one, span), "", "", "", span.size / speed) for one in task.series)
            for span in task.shards
        ]
        sample = [made_up_tally(one, task.sample) for one in task.series] if task.sample else ()
        answer = Played(worker, task.number, shards, sample, seconds, compiling)
        if fault != "late_answer":
            self._post(arrival, answer)
        if fault in ("late_answer", "double_answer"):
            self._post(arrival + 60 * chance.random(), answer)

    def _fault(self):
        draw = self._chance.random()
        for fault in ("death", "freeze", "stall", "lost_answer", "late_answer", "double_answer"):
            draw -= getattr(self.weather, fault)
            if draw < 0:
                self.faults += 1
                return fault
        return None


def wide_sweep(variants, games, workers):
    """The jobs are those that a run would plan."""
    reaches = (reach for size in range(1, 9) for reach in itertools.combinations(range(1, 9), size))
    fields = itertools.product(reaches, ("near", "far"), ("pile", "under"))
    rules = (replace(CLASSIC.variant, reach=reach, prefer=prefer, moves=moves) for reach, prefer, moves in fields)
    collectors = (Collector(Wanted(Sampled(one, 0), games)) for one in itertools.islice(rules, variants))
    jobs = with_probes(plan(collectors))
    return Simulation(jobs, workers, Weather(speed_spread=0.1), step=0.25, compiling=0.4).run()


def large_cluster(games, seed=0):
    """What becomes of so many games on 10,000 workers in rough weather."""
    spans = (Span(0, games),)
    simulation = Simulation([Job((CLASSIC,), spans)], 10_000, ROUGH, seed=seed, step=0.1).run()
    # `getrusage` would count the memory of the process that started this one.
    status = Path("/proc/self/status")
    peak = int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 2**10 if status.exists() else None
    return {
        "exactly_once": simulation.coverage[0].is_exactly(spans),
        "busy": simulation.busy,
        "checking": simulation.checking_seconds / simulation.counted_seconds,
        "seconds": simulation.now,
        "shards": simulation.shards,
        "faults": simulation.faults,
        "longest_shard_seconds": simulation.longest_task,
        "peak_megabytes": peak,
    }


if __name__ == "__main__":
    if sys.argv[1] == "wide":
        sweep = wide_sweep(1000, int(float(sys.argv[2])) if sys.argv[2:] else 10**10, 1000)
        compiling = sweep.compiling_seconds / (sweep.now * sweep.workers)
        print(json.dumps({"seconds": sweep.now, "busy": sweep.busy, "compiling": compiling}))
    else:
        print(json.dumps(large_cluster(int(float(sys.argv[1])), *map(int, sys.argv[2:]))))
