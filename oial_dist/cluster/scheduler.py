"""The scheduler: a state machine that turns events into orders, and sees that every game is counted once.

It has no clock, threads or Ray of its own, so the same code runs real clusters and simulated ones.
"""

import math
import random
from collections import Counter, OrderedDict, deque
from collections.abc import Iterable, Iterator, Sequence

from oial_dist.base.errors import RunError
from oial_dist.cluster.backlog import Backlog, shard_seconds
from oial_dist.cluster.crews import Crews
from oial_dist.cluster.protocol import Assign, Dismiss, Finished, Job, Joined, Lost, Order, Played, Refused, Task, Want
from oial_dist.cluster.scheduler_state import Ticket, WorkerState
from oial_dist.cluster.spot_checks import DisagreementError, SpotChecks, Testimony

MOST_ATTEMPTS = 5

_DEPTH = 2  # A worker holds its next task while it plays, so it never waits for the driver.
_GRACE_SECONDS = 3.0
_COMPILING_SECONDS = 20.0
_FROZEN_SECONDS = 120.0
_IDLE_SECONDS = 2.0
_SECONDS_WORTH_A_WORKER = 0.5
_REVIEW_SECONDS = 0.5
_ANSWERS_KEPT = 100_000
_TWO_ANSWERS = "nodes {first} and {second} disagree about games {span}."
_FAILED_CHECK = (
    "node {first} failed a spot check: its games {span} came out differently on the {engine} engine of node {second}."
)


class Scheduler:
    def __init__(
        self,
        jobs: Sequence[Job],
        task_numbers: Iterator[int],
        chance: random.Random,
        shard_games: int | None = None,
        elastic: bool = False,
        shares_cache: bool = False,
    ) -> None:
        """An `elastic` scheduler asks for as many workers as it has work for, and lets idle ones go."""
        self._jobs = jobs
        self._task_numbers = task_numbers
        self._shard_games = shard_games
        self._elastic = elastic
        self._backlog = Backlog(jobs)
        self._crews = Crews(jobs, self._backlog, shares_cache)
        self._spot_checks = SpotChecks(chance)
        self._workers: dict[int, WorkerState] = {}
        self._available: dict[int, WorkerState] = {}  # Those with room for a task.
        self._nodes: Counter[str] = Counter()  # Workers that answer, by node.
        self._open: dict[int, Ticket] = {}
        self._retries: deque[Ticket] = deque()
        self._replays: deque[Ticket] = deque()
        self._answers: OrderedDict[int, tuple[Task, Testimony]] = OrderedDict()  # A second worker may yet answer these.
        self._next_review = -math.inf
        functions = (code for job in jobs for series in job.series for code in series.functions)
        self._longest_game = max((code.limits.seconds for code in functions), default=0.0)

    @property
    def done(self) -> bool:
        return not self._backlog.games and not self._open

    def cut(self, job: int, stop: int) -> None:
        self._backlog.cut(job, stop)
        for number, ticket in list(self._open.items()):
            if ticket.job == job and ticket.task.span.start >= stop and not ticket.original:
                del self._open[number]

    def join(self, event: Joined, now: float) -> None:
        self._workers[event.worker] = self._available[event.worker] = WorkerState(event.worker, event.node, now)
        self._nodes[event.node] += 1

    def lose(self, event: Lost) -> None:
        if worker := self._workers.get(event.worker):
            self._remove(worker, event.cause)

    def relieve(self, number: int) -> None:
        if worker := self._workers.get(number):
            worker.relieved = True
            self._available.pop(number, None)
            self._crews.leave(number)

    def accept(self, played: Played, now: float) -> list[Finished]:
        """The shards of an answer that have not been counted before."""
        worker = self._workers.get(played.worker)
        if worker is None:
            return []
        self._advance(worker, played, now)
        ticket = self._open.pop(played.task, None)
        if ticket is None:
            if played.task in self._answers:
                _require_agreement(*self._answers[played.task], worker, played, _TWO_ANSWERS)
            return []
        if ticket.reissued:
            self._answers[played.task] = ticket.task, _answer(ticket.task, worker, played)
            if len(self._answers) > _ANSWERS_KEPT:
                self._answers.popitem(last=False)
        if ticket.original and ticket.check:
            self._spot_checks.settle(ticket.check, played.seconds + played.preparing_seconds)
            _require_agreement(ticket.task, ticket.original, worker, played, _FAILED_CHECK)
            return []
        self._spot_checks.earn(played.seconds)
        if ticket.check:
            task = Task(next(self._task_numbers), ticket.task.series, ticket.check.engine, (ticket.check.sample,))
            original = Testimony.of(worker.node, ticket.task.engine, played.sample)
            self._open[task.number] = Ticket(task, ticket.job, ticket.check, original)
            self._replays.append(self._open[task.number])
        return [Finished(ticket.job, pieces) for pieces in played.shards]

    def excuse(self, refused: Refused, now: float) -> None:
        """End the run, unless the games were cut, or were a spot check that the other engine had no room for."""
        ticket = self._open.pop(refused.task, None)
        if ticket and not ticket.original:
            raise refused.error
        if ticket and ticket.check:
            self._spot_checks.settle(ticket.check, refused.seconds)
        if worker := self._workers.get(refused.worker):
            self._advance(worker, refused, now)

    def orders(self, now: float) -> list[Order]:
        orders: list[Order] = []
        if now >= self._next_review:
            self._next_review = now + _REVIEW_SECONDS
            orders += self._review(now)
        # Every idle worker is served before any gets a task in reserve.
        for held in range(_DEPTH):
            for worker in list(self._available.values()):
                if not (self._backlog.games or self._retries or self._replays):
                    return orders
                if len(worker.tickets) == held and (ticket := self._next_ticket(worker)):
                    worker.tickets.append(ticket)
                    orders.append(Assign(worker.number, ticket.task))
                    if held == 0:
                        self._begin(worker, now)
                    elif held == _DEPTH - 1:
                        del self._available[worker.number]
        return orders

    def _next_ticket(self, worker: WorkerState) -> Ticket | None:
        while self._retries:
            ticket = self._retries.popleft()
            if ticket.task.number in self._open and ticket not in worker.tickets:
                return ticket
        while self._replays and self._replays[0].task.number not in self._open:
            self._replays.popleft()
        if self._replays:
            original = self._replays[0].original
            if original and (original.node != worker.node or len(self._nodes) == 1):
                return self._replays.popleft()
        return self._fresh_ticket(worker) if self._backlog.games else None

    def _fresh_ticket(self, worker: WorkerState) -> Ticket | None:
        slowness = self._backlog.typical_speeds[worker.job] / self._speed(worker, worker.job) if worker.games else 1.0
        if (number := self._crews.job_for(worker.number, slowness)) is None:
            return None
        job, speed, workers = self._jobs[number], self._speed(worker, number), len(self._workers)
        seconds_left = self._backlog.seconds * self._backlog.typical_speeds[number] / speed
        seconds = shard_seconds(workers, worker.experience if worker.job == number else 0.0, seconds_left)
        shards = self._backlog.take(number, self._shard_games or max(1, int(speed * seconds)))
        check = self._spot_checks.propose(number, job, shards, worker.node, workers, seconds_left)
        task = Task(next(self._task_numbers), job.series, job.engine, shards, check.sample if check else None)
        ticket = self._open[task.number] = Ticket(task, number, check)
        return ticket

    def _speed(self, worker: WorkerState, job: int) -> float:
        return worker.games / worker.seconds if worker.job == job else self._backlog.typical_speeds[job]

    def _begin(self, worker: WorkerState, now: float) -> None:
        """Note that a worker turns to the first task that it holds."""
        worker.since, worker.deadline = now, math.inf
        if worker.tickets:
            ticket = worker.tickets[0]
            grace = _GRACE_SECONDS
            if ticket.original or ticket.job != worker.job:
                grace += _COMPILING_SECONDS * len(ticket.task.series)
            expected = ticket.task.span.size / self._speed(worker, ticket.job)
            worker.deadline = now + 3 * expected + grace

    def _advance(self, worker: WorkerState, answer: Played | Refused, now: float) -> None:
        """Take an answered task off a worker's hands."""
        numbers = [ticket.task.number for ticket in worker.tickets]
        if answer.task not in numbers:
            return
        # Any earlier tasks were overtaken, or their answers have gone astray.
        self._reissue([worker.tickets.popleft() for _ in range(numbers.index(answer.task))])
        ticket = worker.tickets.popleft()
        if isinstance(answer, Played) and not ticket.original:
            worker.record(ticket.job, ticket.task.span.size, answer.seconds)
        if worker.overdue:
            worker.overdue = False
            self._nodes[worker.node] += 1
        if not worker.relieved:
            self._available[worker.number] = worker
        self._begin(worker, now)

    def _review(self, now: float) -> list[Order]:
        """Take work away from late workers, and dismiss those that are frozen or no longer needed."""
        orders: list[Order] = []
        for worker in [worker for worker in self._workers.values() if now > worker.deadline]:
            if worker.overdue:
                self._remove(worker, f"no answer for {now - worker.since:.0f} s")
                orders.append(Dismiss(worker.number))
            else:
                worker.deadline = now + max(_FROZEN_SECONDS, 5 * (now - worker.since)) + self._longest_game
                self._mark_overdue(worker)
        if self._elastic:
            idle = [worker for worker in self._available.values() if not worker.tickets]
            demand = self._demand()
            spare = [worker for worker in idle[demand:] if now - worker.since > _IDLE_SECONDS]
            orders.append(Want(len(self._workers) - len(idle) + demand))
            for worker in spare:
                self._remove(worker, "it had no work")
                orders.append(Dismiss(worker.number))
        return orders

    def _demand(self) -> int:
        """How many more workers could be kept busy."""
        if self._shard_games:
            fresh = self._backlog.games / self._shard_games
        else:
            fresh = self._backlog.seconds / _SECONDS_WORTH_A_WORKER
        return math.ceil(fresh) + len(self._retries) + len(self._replays)

    def _mark_overdue(self, worker: WorkerState) -> None:
        """Give a worker's tasks to others as well, and give it no more until it answers."""
        worker.overdue = True
        self._available.pop(worker.number, None)
        self._crews.leave(worker.number)
        self._nodes[worker.node] -= 1
        if not self._nodes[worker.node]:
            del self._nodes[worker.node]
        self._reissue(worker.tickets)

    def _remove(self, worker: WorkerState, cause: str) -> None:
        del self._workers[worker.number]
        if not worker.overdue:
            self._mark_overdue(worker)
        if worker.tickets and (suspect := worker.tickets[0]).task.number in self._open:
            suspect.failures += 1
            if suspect.failures >= MOST_ATTEMPTS:
                raise RunError(
                    f"games {suspect.task.span} failed {MOST_ATTEMPTS} times, last on node {worker.node}: {cause}"
                )

    def _reissue(self, tickets: Iterable[Ticket]) -> None:
        for ticket in tickets:
            ticket.reissued = True
            (self._replays if ticket.original else self._retries).append(ticket)


def _answer(task: Task, worker: WorkerState, played: Played) -> Testimony:
    return Testimony.of(worker.node, task.engine, (piece.tally for pieces in played.shards for piece in pieces))


def _require_agreement(task: Task, first: Testimony, worker: WorkerState, played: Played, complaint: str) -> None:
    if (second := _answer(task, worker, played)).fingerprint != first.fingerprint:
        reason = complaint.format(first=first.node, second=second.node, span=task.span, engine=task.engine)
        raise DisagreementError(reason, task.series, task.span, (first, second))
