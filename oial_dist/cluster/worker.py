"""What a worker does with a task, be it a thread or a Ray actor."""

import random
import time
from collections.abc import Sequence

from oial_dist.base.errors import CheckError, MiscompiledError, OialError
from oial_dist.cluster.protocol import Fatal, Played, Refused, Task
from oial_dist.engines.machine import build_id
from oial_dist.series import Piece, Series, Span, Tally, merge, play, typical_speed


class Worker:
    def __init__(self, number: int, node: str) -> None:
        self._number = number
        self._node = node
        self._prepared: set[tuple[tuple[Series, ...], str]] = set()

    def prepare(self, task: Task) -> float:
        """Compile what the task needs and check it against known answers, once. Returns the seconds spent."""
        if (task.series, task.engine) in self._prepared:
            return 0.0
        began = time.perf_counter()
        try:
            # Each worker has an order of its own, so most of what it needs another has put in the cache by then.
            for series in random.Random(self._number).sample(task.series, len(task.series)):
                series.prepare(task.engine)
        except MiscompiledError:
            raise
        except CheckError as error:
            raise CheckError(f"node {self._node}: {error}") from error
        self._prepared.add((task.series, task.engine))
        return time.perf_counter() - began

    def play(self, task: Task) -> Played | Refused | Fatal:
        began = time.perf_counter()
        try:
            return self._play(task, self.prepare(task))
        except CheckError as error:
            return Fatal(error)
        except OialError as error:
            return Refused(self._number, task.number, error, time.perf_counter() - began)

    def _play(self, task: Task, preparing_seconds: float) -> Played:
        shards = []
        sample: Sequence[Tally] = ()
        for shard in task.shards:
            began = time.perf_counter()
            if task.sample and shard.start <= task.sample.start < shard.stop:
                tallies, sample = _play_around(task, shard, task.sample)
            else:
                tallies = play(task.series, shard, task.engine)
            shards.append(self._pieces(task, tallies, time.perf_counter() - began))
        seconds = sum(piece.seconds for pieces in shards for piece in pieces)
        return Played(self._number, task.number, shards, sample, seconds, preparing_seconds)

    def _pieces(self, task: Task, tallies: Sequence[Tally], seconds: float) -> tuple[Piece, ...]:
        costs = [1 / typical_speed([series], task.engine) for series in task.series]
        seconds_a_cost = seconds / sum(costs)
        return tuple(
            Piece(tally, tally.series.choose_engine(task.engine), build_id(), self._node, cost * seconds_a_cost)
            for tally, cost in zip(tallies, costs, strict=True)
        )


def _play_around(task: Task, shard: Span, sample: Span) -> tuple[list[Tally], list[Tally]]:
    """The tallies of a shard, and of a sample inside it. What is checked is thus a part of what is counted."""
    sampled = play(task.series, sample, task.engine)
    around = (Span(shard.start, sample.start), Span(sample.stop, shard.stop))
    rest = [play(task.series, span, task.engine) for span in around if span.size]
    return [merge(parts) for parts in zip(sampled, *rest, strict=True)], sampled
