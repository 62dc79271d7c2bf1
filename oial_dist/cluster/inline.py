"""The executor that needs no Ray: its workers are threads of this process."""

import socket
import threading
from collections.abc import Iterator, Sequence
from queue import SimpleQueue

from oial_dist.cluster.protocol import Abandon, Assign, Dismiss, Event, Joined, Lost, Order, Task, Want, drain
from oial_dist.cluster.worker import Worker
from oial_dist.engines.machine import hardware


class _Thread(threading.Thread):
    def __init__(self, worker: int, node: str, events: SimpleQueue[Event]) -> None:
        # A daemon, so that Ctrl-C need not wait for the end of a shard.
        super().__init__(name=f"oial-worker-{worker}", daemon=True)
        self._number = worker
        self._events = events
        self._worker = Worker(worker, node)
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        self._last_assigned = self._last_abandoned = -1

    def assign(self, task: Task) -> None:
        # Compiling on the caller's thread: the interpreter must not exit while another one is inside LLVM.
        self._worker.prepare(task)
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
                    self._events.put(self._worker.play(task))
        except Exception as error:
            self._events.put(Lost(self._number, f"{type(error).__name__}: {error}"))


class InlineExecutor:
    def __init__(self, worker_numbers: Iterator[int]) -> None:
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._threads: dict[int, _Thread] = {}
        self._wanted = 0
        self._worker_numbers = worker_numbers

    @property
    def workers(self) -> list[int]:
        return list(self._threads)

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
            worker, node = next(self._worker_numbers), socket.gethostname()
            self._threads[worker] = _Thread(worker, node, self._events)
            self._threads[worker].start()
            self._events.put(Joined(worker, node, hardware()))
        events = drain(self._events, timeout)
        for event in events:
            if isinstance(event, Lost):
                self._threads.pop(event.worker, None)
        return events

    def close(self) -> None:
        for thread in self._threads.values():
            thread.dismiss()
