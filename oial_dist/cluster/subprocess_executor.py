"""The executor that keeps Ray at arm's length, in a process of its own.

Ray reads its settings from the environment once, takes over signals, writes to the terminal, and ends its driver
when the head is lost. None of that may happen to the process that holds the user's results.
"""

import contextlib
import re
import shutil
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import psutil

from oial_dist.base.child_process import ChildProcess, child_environment
from oial_dist.base.errors import RunError
from oial_dist.cluster.addresses import environment_for
from oial_dist.cluster.private_ray import private_environment, private_folder, require_room, require_threads
from oial_dist.cluster.protocol import Event, Fatal, Joined, Lost, Order
from oial_dist.engines.machine import build_id


class SubprocessExecutor:
    def __init__(self, address: str | None, workers: int | None, timeout: float) -> None:
        """Connect to the cluster at `address`, or without one start a private Ray. Returns at once."""
        self._address, self._most_workers = address, workers or 1
        self._timeout = timeout
        self._deadline: float | None = time.monotonic() + timeout
        self._workers: set[int] = set()
        self._folder = private_folder()
        try:
            self._require_room(is_started=False)
        except RunError:
            shutil.rmtree(self._folder)
            raise
        variables = environment_for(address) if address else private_environment(self._folder)
        environment = child_environment(variables, needed=_folders_imported_from())
        self._driver = ChildProcess("oial_dist.cluster.ray_driver", environment, self._folder)
        self._driver.connection.send((address, workers, build_id()))

    def send(self, orders: Sequence[Order]) -> None:
        with contextlib.suppress(ConnectionError):  # `receive` will tell why.
            self._driver.connection.send(orders)

    def receive(self, timeout: float) -> list[Event]:
        events = self._read(timeout)
        for event in events:
            match event:
                case Joined(worker):
                    self._workers.add(worker)
                case Lost(worker) if self._workers - {worker}:
                    self._workers.discard(worker)
                case Lost() | Fatal(RunError()):  # Workers play on when the disk is full, but no new one can start.
                    self._workers.clear()
                    self._require_room(is_started=True)
        return events

    @property
    def has_answered(self) -> bool:
        return self._deadline is None

    def cpu_seconds(self) -> float:
        """Those of Ray's driver."""
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process(self._driver.supervisor.pid).children())

    def close(self) -> None:
        self._driver.end()

    def _read(self, timeout: float) -> list[Event]:
        events: list[Event] = []
        try:
            while self._driver.connection.poll(timeout):
                events += self._driver.connection.recv()
                self._deadline = None
                timeout = 0
        except (EOFError, ConnectionError):
            return events or [Fatal(RunError(self._why_gone()))]
        if self._deadline and time.monotonic() > self._deadline:
            silent = f"cluster.address={self._address}: no Ray answered" if self._address else "Ray did not start"
            return [Fatal(RunError(f"{silent} within {self._timeout:g} s. To wait longer, raise cluster.timeout."))]
        return events

    def _require_room(self, is_started: bool) -> None:
        if not self._address:
            require_room(self._folder)
            if sys.platform == "linux":
                require_threads(self._most_workers, is_started)

    def _why_gone(self) -> str:
        gone = f"lost the cluster at {self._address}" if self._address else "the local Ray has stopped"
        # The first sentence, without the time and the place in Ray's source.
        said = re.sub(r"^\[.*?\] \S+ ", "", self._driver.last_line()).partition(". ")[0][:300]
        return f"{gone}. Repeat the command to go on." + (f" Ray said: {said}" if said else "")


def _folders_imported_from() -> set[Path]:
    """Actors import this package and the user's own games by name, wherever those are."""
    specs = (getattr(module, "__spec__", None) for name, module in sys.modules.copy().items() if "." not in name)
    places = (place for spec in specs if spec for place in spec.submodule_search_locations or [spec.origin])
    return {Path(place).parent for place in places if place}
