"""A pool of workers, and the batches of jobs that it plays."""

import itertools
import os
import pickle
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from oial_dist.base.errors import InputError, RunError
from oial_dist.cluster import protocol
from oial_dist.cluster.addresses import check_address
from oial_dist.cluster.compile_time import CompileTime
from oial_dist.cluster.head_start import HeadStart
from oial_dist.cluster.inline import InlineExecutor
from oial_dist.cluster.private_ray import usable_cores
from oial_dist.cluster.protocol import Event, Executor, Finished, Job, Joined, Order
from oial_dist.cluster.scheduler import Scheduler
from oial_dist.cluster.subprocess_executor import SubprocessExecutor

_POLL_SECONDS = 0.2
_UNREPORTED_WAIT_SECONDS = 15.0
_NOTE_GAP_SECONDS = 10.0


@dataclass(frozen=True)
class ClusterSettings:
    kind: str = "local"  # Or "inline": threads of this process, and no Ray.
    address: str | None = None  # An existing Ray cluster, to use instead of a private one.
    workers: int | None = None  # By default every usable core or free CPU, and one when inline.
    shard_games: int | None = None  # Rounded down to a power of two. By default a few seconds' worth.
    timeout: float = 120.0  # Seconds to go on waiting while there is no worker.


class Pool:
    """Starts nothing until `start`, or the first batch that has work."""

    def __init__(self, settings: ClusterSettings, note: Callable[[str], None], head_start: bool = False) -> None:
        """With a `head_start`, this process plays until a private Ray is worth starting and has started."""
        self._settings = settings
        self.note = note
        self._kind = _kind(settings)
        self._shared = self._kind in ("existing", "caller")  # Others may want the CPUs that this pool does not need.
        # The variable is for the caller's own kernels, but would hold for ours in this process too.
        self.has_head_start = head_start and self._kind == "local" and not os.environ.get("NUMBA_DISABLE_JIT")
        self._executor: Executor | None = None
        self._child: SubprocessExecutor | None = None
        self.workers: dict[int, Joined] = {}  # Those that it has now, by their numbers.
        self._nodes: dict[str, Joined] = {}
        self._most_workers = 0
        self._next_loss_note = 0.0
        self._task_numbers = itertools.count()
        self.on_ray_start: Callable[[], None] = lambda: None
        if settings.address:
            check_address(settings.address)
        most = max(16, 4 * usable_cores())
        if not self._shared and (settings.workers or 0) > most:
            raise InputError(
                f"cluster.workers={settings.workers}: this machine has {usable_cores()} usable cores, "
                f"and takes at most {most} workers."
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Let all workers go, and end a private Ray."""
        if self._executor:
            self._executor.close()
        self._executor = self._child = None
        self.workers.clear()

    def play(self, jobs: Sequence[Job]) -> "Batch":
        size, shared = self._settings.shard_games, self._shared
        scheduler = Scheduler(jobs, self._task_numbers, random.Random(), size, elastic=shared, shares_cache=not shared)
        return Batch(self, scheduler, CompileTime(jobs))

    def describe(self) -> dict[str, object]:
        """What has played so far: the most workers at one time, and each kind of hardware among the nodes."""
        kinds = {tuple(joined.hardware.items()) for joined in self._nodes.values()}
        hardware = [dict(kind) for kind in sorted(kinds)]
        kind = "inline" if self._nodes and all(one.worker < 0 for one in self._nodes.values()) else self._kind
        return {"kind": kind, "workers": self._most_workers, "nodes": len(self._nodes), "hardware": hardware}

    def driver_cpu_seconds(self) -> float:
        """The CPU time used so far by this process and by the one that talks to Ray for it."""
        return time.process_time() + (self._child.cpu_seconds() if self._child else 0.0)

    def start(self) -> Executor:
        """Let Ray start while the caller does other things."""
        if not self._executor:
            self._executor = HeadStart(self._start_workers) if self.has_head_start else self._start_workers()
        return self._executor

    def send(self, orders: Sequence[Order]) -> None:
        for order in orders:
            if isinstance(order, protocol.Dismiss):
                self.workers.pop(order.worker, None)
        if orders and self._executor:
            self._executor.send(orders)

    def admit(self, joined: Joined) -> None:
        self.workers[joined.worker] = self._nodes[joined.node] = joined
        has_stand_in = joined.worker >= 0 > next(iter(self.workers))  # It is about to be relieved.
        self._most_workers = max(self._most_workers, len(self.workers) - has_stand_in)

    def lose(self, lost: protocol.Lost) -> None:
        """A node takes all of its workers with it, and one line is enough for them."""
        if (joined := self.workers.pop(lost.worker, None)) and time.monotonic() >= self._next_loss_note:
            self._next_loss_note = time.monotonic() + _NOTE_GAP_SECONDS
            self.note(f"Lost a worker on node {joined.node}, whose games will be played again: {lost.cause}")

    def check_wait(self, waited: float, last_loss: str, told: bool) -> bool:
        """Give up after too long without a worker. Returns whether the user has been told of the wait."""
        timeout = self._settings.timeout
        is_joined = self._shared and (not self._child or self._child.has_answered)
        reason = last_loss or (" The cluster may have no free CPU." if is_joined else "")
        if waited > timeout:
            raise RunError(f"no worker has started for {timeout:g} s.{reason} To wait longer, raise cluster.timeout.")
        if waited > _UNREPORTED_WAIT_SECONDS and not told:
            self.note(f"Waiting up to {timeout:g} s for a worker.{reason}")
            return True
        return told

    def _start_workers(self) -> Executor:
        workers = self._settings.workers
        executor: Executor
        if self._kind == "caller":
            from oial_dist.cluster.ray_executor import RayExecutor
            from oial_dist.engines.machine import build_id

            executor = RayExecutor(build_id(), workers, private=False)
        elif self._kind == "inline":
            executor, workers = InlineExecutor(itertools.count()), workers or 1
        else:
            workers = workers or (None if self._shared else usable_cores())
            executor = self._child = SubprocessExecutor(self._settings.address or None, workers, self._settings.timeout)
            self.on_ray_start()
        if workers and not self._shared:
            executor.send([protocol.Want(workers)])
        return executor


def _kind(settings: ClusterSettings) -> str:
    if settings.address:
        return "existing"
    if settings.kind == "inline":
        return "inline"
    ray = sys.modules.get("ray")
    return "caller" if ray and ray.is_initialized() else "local"


class Batch:
    """Yields what has finished, perhaps nothing, several times a second until every span has been played once."""

    def __init__(self, pool: Pool, scheduler: Scheduler, compile_time: CompileTime) -> None:
        self._pool = pool
        self._scheduler = scheduler
        self.compile_time = compile_time
        self.shards = 0
        self._began: float | None = None
        self._latest = 0.0
        self._last_loss = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._pool.send([protocol.Abandon()])

    @property
    def playing_seconds(self) -> float:
        """Wall time from the first game on, which leaves out starting Ray and compiling."""
        return 0.0 if self._began is None else self._latest - self._began

    @property
    def workers(self) -> int:
        return len(self._pool.workers)

    def expect(self, seconds: float) -> None:
        """Say how long one core would need for the rest."""
        if not self._scheduler.done and isinstance(executor := self._pool.start(), HeadStart):
            executor.expect(seconds)

    def cut(self, job: int, stop: int) -> None:
        """Say that a job's indices from `stop` on are not needed. A shard that straddles `stop` still arrives."""
        self._scheduler.cut(job, stop)

    def __iter__(self) -> Iterator[list[Finished]]:
        if self._scheduler.done:
            return
        executor = self._pool.start()
        for joined in self._pool.workers.values():
            self._scheduler.join(joined, time.monotonic())
        had_workers_at, told = time.monotonic(), False
        self._pool.send(self._scheduler.orders(time.monotonic()))
        while not self._scheduler.done:
            events = executor.receive(_POLL_SECONDS)
            self._latest = time.monotonic()
            finished = [shard for event in events for shard in self._handle(event)]
            if not self.shards and any(isinstance(event, Joined) for event in events):
                yield []  # The caller can show as much before this thread turns to compiling.
            self.shards += len(finished)
            self._pool.send(self._scheduler.orders(time.monotonic()))
            yield finished
            if self._pool.workers or self._scheduler.done:
                had_workers_at, told = time.monotonic(), False
            else:
                told = self._pool.check_wait(self._latest - had_workers_at, self._last_loss, told)

    def _handle(self, event: Event) -> list[Finished]:
        match event:
            case protocol.Pickled():
                return self._handle(pickle.loads(event.event))
            case protocol.Played():
                finished = self._scheduler.accept(event, self._latest)
                if finished:
                    self.compile_time.note(finished[0].job, event.preparing_seconds)
                    began = self._latest - event.seconds
                    self._began = began if self._began is None else min(self._began, began)
                return finished
            case protocol.Joined():
                self._pool.admit(event)
                self._scheduler.join(event, self._latest)
            case protocol.Lost():
                self._last_loss = f" The last one was lost: {event.cause}"
                self._scheduler.lose(event)
                self._pool.lose(event)
            case protocol.Relieved(worker):
                self._pool.workers.pop(worker, None)
                self._scheduler.relieve(worker)
            case protocol.Advisory(text):
                self._pool.note(text)
            case protocol.Refused():
                self._scheduler.excuse(event, self._latest)
            case protocol.Fatal(error):
                raise error
        return []
