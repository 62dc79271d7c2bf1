"""The executor of a default run: a thread of this process plays until Ray is worth starting, and has a worker."""

import itertools
import time
from collections.abc import Callable, Sequence

from oial_dist.cluster.inline import InlineExecutor
from oial_dist.cluster.protocol import Abandon, Assign, Dismiss, Event, Executor, Joined, Order, Relieved, Want

WORTH_RAY_SECONDS = 6.0  # Of one core. Ray needs some seconds to start, and takes them from the cores that play.

_BOTH_SECONDS = 0.05  # There is no way to wait for two executors at once.


class HeadStart:
    """Its own worker has a negative number, and Ray's never have."""

    def __init__(self, start_ray: Callable[[], Executor]) -> None:
        self._start_ray = start_ray
        self._own = InlineExecutor(itertools.count(-1, -1))
        self._own.send([Want(1)])
        self._is_relieved, self._waited = False, 0.0
        self.ray: Executor | None = None

    def expect(self, seconds: float) -> None:
        """Earlier play counts too, since a forecast may be wrong, and more stages may follow."""
        if self._waited + seconds > WORTH_RAY_SECONDS and not self.ray:
            self.ray = self._start_ray()

    def send(self, orders: Sequence[Order]) -> None:
        # Ray's go first, since the thread's may have to wait for the compiler.
        if self.ray:
            self.ray.send([order for order in orders if not _is_own(order)])
        self._own.send([order for order in orders if _is_own(order) or isinstance(order, Abandon)])

    def receive(self, timeout: float) -> list[Event]:
        if not self.ray:
            began, events = time.monotonic(), self._own.receive(timeout)
            self._waited += time.monotonic() - began
            self.expect(0)
            return events
        if self._is_relieved:
            return self.ray.receive(timeout) + self._own.receive(0)
        events = self._own.receive(min(timeout, _BOTH_SECONDS)) + (of_ray := self.ray.receive(0))
        if any(isinstance(event, Joined) for event in of_ray):
            self._is_relieved = True
            self._own.send([Want(0)])
            return [*events, *map(Relieved, self._own.workers)]
        return events

    def close(self) -> None:
        self._own.close()
        if self.ray:
            self.ray.close()


def _is_own(order: Order) -> bool:
    return isinstance(order, Assign | Dismiss) and order.worker < 0
