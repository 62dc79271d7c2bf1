"""The games that no worker has been given yet, and how many of them to give at once."""

from collections import deque
from collections.abc import Sequence

from oial_dist.cluster.protocol import Job
from oial_dist.series import Span, typical_speed

LONGEST_SHARD_SECONDS = 10.0  # What a kill may cost each worker.

_FIRST_SECONDS = 0.25
_USUAL_SHARDS_A_SECOND = 250
_MOST_SHARDS_A_SECOND = 2500


def shard_seconds(workers: int, experience: float, seconds_left: float) -> float:
    """How long a shard may last on a worker that has played its job for `experience` seconds.

    Shards start short, since the speed is still a guess and a stop rule may need few games. They end short, so that
    all workers finish together. The more workers there are, the longer they last, so that the driver keeps up.
    """
    longest = max(2.0, workers / _USUAL_SHARDS_A_SECOND)
    shortest = max(0.02, workers / _MOST_SHARDS_A_SECOND)
    fitting = min(longest, max(_FIRST_SECONDS, experience), seconds_left / (3 * workers))
    return min(max(fitting, shortest), LONGEST_SHARD_SECONDS)


class Backlog:
    """Hands out the spans of each job from the lowest index up."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self.typical_speeds = [typical_speed(job.series, job.engine) for job in jobs]
        self._spans = [deque(sorted(span for span in job.spans if span.size > 0)) for job in jobs]
        self._games = [sum(span.size for span in spans) for spans in self._spans]
        self._seconds = sum(games / speed for games, speed in zip(self._games, self.typical_speeds, strict=True))
        self.games = sum(self._games)
        self.open = dict.fromkeys(job for job, games in enumerate(self._games) if games)  # In order.

    @property
    def seconds(self) -> float:
        """The time that one typical core needs for all that is left."""
        if not self.games:
            return 0.0
        # The running total loses its last digits when a huge job is cut.
        return max(self._seconds, self.seconds_of(next(iter(self.open))))

    def seconds_of(self, job: int) -> float:
        return self._games[job] / self.typical_speeds[job]

    def take(self, job: int, most: int) -> tuple[Span, ...]:
        """The next adjoining shards, up to the next multiple of the largest power of two that is at most `most`."""
        spans = self._spans[job]
        size = 1 << (most.bit_length() - 1)
        start = reached = spans[0].start
        limit = start - start % size + size
        shards: list[Span] = []
        while spans and spans[0].start == reached < limit:
            span = spans.popleft()
            shards.append(span.first_shard(limit - reached))
            reached = shards[-1].stop
            if reached < span.stop:
                spans.appendleft(Span(reached, span.stop))
        self._deduct(job, reached - start)
        return tuple(shards)

    def cut(self, job: int, stop: int) -> None:
        self._spans[job] = deque(Span(start, min(end, stop)) for start, end in self._spans[job] if start < stop)
        self._deduct(job, self._games[job] - sum(span.size for span in self._spans[job]))

    def _deduct(self, job: int, games: int) -> None:
        self._games[job] -= games
        self.games -= games
        self._seconds -= games / self.typical_speeds[job]
        if not self._games[job]:
            self.open.pop(job, None)
