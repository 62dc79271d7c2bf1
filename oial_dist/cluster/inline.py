"""The executor that needs no Ray: its workers are threads of this process."""

import socket
import threading
from collections.abc import Sequence
from queue import SimpleQueue

from oial_dist import kernels
from oial_dist.cluster.player import Player
from oial_dist.cluster.protocol import Abandon, Assign, Dismiss, Event, Joined, Lost, Order, Task, Want, drain


class _Thread(threading.Thread):
    def __init__(self, worker: int, node: str, events: SimpleQueue[Event]) -> None:
        # A daemon, so that Ctrl-C need not wait for the end of a shard.
        super().__init__(name=f"oial-worker-{worker}", daemon=True)
        self._worker = worker
        self._events = events
        self._player = Player(worker, node)
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        self._last_assigned = self._last_abandoned = -1

    def assign(self, task: Task) -> None:
        # Compiling on the caller's thread: the interpreter must not exit while another one is inside LLVM.
        self._player.prepare(task)
        self._last_assigned = max(self._last_assigned, task.number)
        self._tasks.put(task)

    def abandon(self) -> None:
        self._last_abandoned = self._last_assigned

    def dismiss(self) -> None:
        self.abandon()
        self._tasks.put(None)

    def run(self) -> None:
        try:
            while task := self._tasks.get():
                if task.number > self._last_abandoned:
                    self._events.put(self._player.play(task))
        except Exception as error:
            self._events.put(Lost(self._worker, f"{type(error).__name__}: {error}"))


class InlineExecutor:
    def __init__(self) -> None:
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._threads: dict[int, _Thread] = {}
        self._wanted = self._hired = 0

    def send(self, orders: Sequence[Order]) -> None:
        for order in orders:
            match order:
                case Assign(worker, task):
                    self._threads[worker].assign(task)
                case Dismiss(worker):
                    self._threads.pop(worker).dismiss()
                case Want(workers):
                    self._wanted = workers
                case Abandon():
                    for thread in self._threads.values():
                        thread.abandon()

    def receive(self, timeout: float) -> list[Event]:
        while len(self._threads) < self._wanted:
            self._hire()
        events = drain(self._events, timeout)
        for event in events:
            if isinstance(event, Lost):
                self._threads.pop(event.worker, None)
        return events

    def helper_cpu_seconds(self) -> float:
        return 0.0

    def close(self) -> None:
        for thread in self._threads.values():
            thread.dismiss()

    def _hire(self) -> None:
        worker, node = self._hired, socket.gethostname()
        self._hired += 1
        self._threads[worker] = _Thread(worker, node, self._events)
        self._threads[worker].start()
        self._events.put(Joined(worker, node, kernels.hardware()))
