"""`drivers/<id>.json`: signs of life, which tell a run that is going on from one whose process was killed."""

import os
import secrets
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

import psutil

from oial_dist.store.files import Files
from oial_dist.store.formats import load_if_sound, seal

BEAT_SECONDS = 20.0
SILENCE_SECONDS = 120.0


class _Sign(TypedDict):
    time: float
    machine: str
    pid: int
    born: float


class Heartbeat:
    """Says that this process lives, from `start` to `stop`."""

    def __init__(self, files: Files) -> None:
        self.driver_id = secrets.token_hex(8)
        self._files = files
        self._stopped = threading.Event()
        self._writing = threading.Lock()

    def start(self) -> None:
        self._beat(self._files)
        threading.Thread(target=self._keep_beating, name="oial-heartbeat", daemon=True).start()

    def stop(self, left_runs_open: bool) -> None:
        """A driver that could not close its runs leaves its last sign, which leads the next driver to them."""
        with self._writing, suppress(OSError):
            self._stopped.set()
            if not left_runs_open:
                self._files.without_waiting().delete(_path(self.driver_id))

    def _keep_beating(self) -> None:
        while not self._stopped.wait(BEAT_SECONDS):
            with self._writing, suppress(OSError):
                if not self._stopped.is_set():
                    self._beat(self._files.without_waiting())

    def _beat(self, files: Files) -> None:
        sign = _Sign(time=time.time(), machine=_machine(), pid=os.getpid(), born=_birth(os.getpid()) or 0.0)
        files.write(_path(self.driver_id), seal(sign))


class Drivers:
    def __init__(self, files: Files) -> None:
        self._files = files

    def is_alive(self, driver_id: str) -> bool:
        sign = load_if_sound(self._files, _path(driver_id), _Sign)
        if sign is None:
            return False
        if sign["machine"] == _machine():
            # A process that was suspended with Ctrl-Z or a laptop's lid is silent, and not dead.
            born = _birth(sign["pid"])
            return born is not None and abs(born - sign["born"]) < 1
        return time.time() - sign["time"] < SILENCE_SECONDS

    def last_seen(self, driver_id: str) -> float | None:
        sign = load_if_sound(self._files, _path(driver_id), _Sign)
        return sign["time"] if sign else None

    def dead(self) -> list[str]:
        names = [entry.name for entry in self._files.entries("drivers") if entry.name.endswith(".json")]
        return [driver for driver in (name.removesuffix(".json") for name in names) if not self.is_alive(driver)]

    def forget(self, driver_id: str) -> None:
        self._files.delete(_path(driver_id))


def _path(driver_id: str) -> str:
    return f"drivers/{driver_id}.json"


def _machine() -> str:
    """Equal for processes that see the same process ids. Containers may share a host name and not those."""
    with suppress(OSError):
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        return f"{boot} {Path('/proc/self/ns/pid').readlink()}"
    return socket.gethostname()


def _birth(pid: int) -> float | None:
    """Seconds from boot to the start of a living process. It tells the process from a later one with its id."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if process.status() != psutil.STATUS_ZOMBIE:
            return process.create_time() - psutil.boot_time()
    return None
