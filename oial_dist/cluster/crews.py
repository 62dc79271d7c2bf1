"""Which job a worker turns to. Each must first compile and check the job's variants, so few come, and they stay."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from oial_dist.cluster.backlog import Backlog
from oial_dist.cluster.protocol import Job
from oial_dist.series.compiling import joining_seconds

_SHARE = 0.005  # Of a job's time, which its workers may spend on joining it while other jobs have room.
_TRIFLE_SECONDS = 1.5  # By so much, a worker that comes too late may delay the end.


class Crews:
    """Jobs are taken up in order. One that may end early has room for one worker, since its length is not known."""

    def __init__(self, jobs: Sequence[Job], backlog: Backlog, shares_cache: bool) -> None:
        self._backlog = backlog
        # Jobs with the same variants are of one family, which a worker prepares once.
        numbers: dict[Hashable, int] = {}
        families = ((frozenset(one for series in job.series for one in series.variants), job.engine) for job in jobs)
        self._families = [numbers.setdefault(family, number) for number, family in enumerate(families)]
        self._joining = {
            first: joining_seconds(jobs[first].series, jobs[first].engine, shares_cache) for first in numbers.values()
        }
        self._budgets = [0.0 if job.may_end_early else _SHARE * backlog.seconds_of(at) for at, job in enumerate(jobs)]
        self._prepared: defaultdict[int, set[int]] = defaultdict(set)
        self._jobs: dict[int, int] = {}  # By worker.
        self._sizes = Counter[int]()

    def job_for(self, worker: int, slowness: float) -> int | None:
        """None if all would be over before it could help. Games take it `slowness` times as long as was guessed."""
        if (job := self._jobs.get(worker)) in self._backlog.open:
            return job
        self.leave(worker)
        job = next((job for job in self._backlog.open if self._has_room(job, worker)), None)
        if job is None:
            job = max(self._backlog.open, key=self._seconds_each)
            if self._cost(job, worker) > slowness * self._seconds_each(job) + _TRIFLE_SECONDS:
                return None
        self._jobs[worker] = job
        self._sizes[job] += 1
        self._prepared[worker].add(self._families[job])
        return job

    def leave(self, worker: int) -> None:
        if worker in self._jobs:
            self._sizes[self._jobs.pop(worker)] -= 1

    def _cost(self, job: int, worker: int) -> float:
        return 0.0 if self._families[job] in self._prepared[worker] else self._joining[self._families[job]]

    def _has_room(self, job: int, worker: int) -> bool:
        return self._sizes[job] * self._cost(job, worker) <= self._budgets[job]

    def _seconds_each(self, job: int) -> float:
        return self._backlog.seconds_of(job) / self._sizes[job]
