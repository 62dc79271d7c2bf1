"""What the scheduler remembers of each task and of each worker."""

import math
from collections import deque
from dataclasses import dataclass, field

from oial_dist.cluster.protocol import Task
from oial_dist.cluster.spot_checks import SpotCheck, Testimony


@dataclass(slots=True, eq=False)
class Ticket:
    """A task, and what has become of it."""

    task: Task
    job: int
    check: SpotCheck | None = None
    original: Testimony | None = None  # Set when the task is itself a spot check: what it must find.
    failures: int = 0
    reissued: bool = False


@dataclass(slots=True)
class WorkerState:
    number: int
    node: str
    since: float  # When it began its present task, or fell idle.
    tickets: deque[Ticket] = field(default_factory=deque)
    deadline: float = math.inf
    overdue: bool = False
    relieved: bool = False
    # Its record on the job that it last played. Recent tasks weigh most.
    job: int = -1
    experience: float = 0.0
    games: float = 0.0
    seconds: float = 0.0

    def record(self, job: int, games: int, seconds: float) -> None:
        if job != self.job:
            self.job, self.experience, self.games, self.seconds = job, 0.0, 0.0, 0.0
        self.experience += seconds
        self.games = self.games / 2 + games
        self.seconds = self.seconds / 2 + max(seconds, 1e-6)
