"""Starting the process in which a game runs, asking things of it, and ending it if a deal takes too long."""

import atexit
import os
import re
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from oial_dist.base.child_process import ChildProcess, child_environment
from oial_dist.base.errors import RunError
from oial_dist.games.function import clock
from oial_dist.games.function.declaring import Limits
from oial_dist.games.function.guest.confining import is_users
from oial_dist.games.function.guest.protocol import PREPARING, Blackboard, DifferenceError, FaultError
from oial_dist.games.function.kept import Kept

_LOOK_SECONDS = 0.1
_OWN_MEGABYTES = 200  # For Python and the compiler.
_MOST_IDLE = 24  # More than the variants of one job, which are played by turns.

_idle: list[tuple[tuple[int, str], "Host"]] = []  # With the process and the game that each serves, the latest last.
_taking = threading.Lock()


class StoppedError(FaultError):
    """The guest was ended, or died."""


class Host:
    def __init__(self, hash_seed: int = 0) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="oial-game-"))
        self.board, self.is_alive = Blackboard.in_folder(self._folder), True
        environment = child_environment({**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYTHONUTF8": "1"})
        self._child = ChildProcess("oial_dist.games.function.guest.serving", environment, self._folder)
        try:
            self._child.connection.send(self._folder)
            self._process = psutil.Process(self._child.connection.recv())
        except (EOFError, ConnectionError):
            said = self._child.last_line()
            self.end()
            raise RunError(f"the process for the game did not start: {said}") from None

    def ask(self, request: str, *given: object, limits: Limits = Limits()) -> Any:  # noqa: B008
        """The limits hold for each deal. Loading and compiling have at least the usual ones."""
        try:
            self.board.doing = PREPARING
            self._child.connection.send((request, given))
            self._wait(limits)
            answer, printed, seconds = self._child.connection.recv()
        except (EOFError, ConnectionError, psutil.NoSuchProcess):
            raise self._stopped("Python has crashed or was ended here") from None
        except BaseException:
            self.end()
            raise
        clock.add(seconds)
        sys.stderr.write(printed)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _wait(self, for_a_deal: Limits) -> None:
        """Time counts while the guest computes or sleeps, and not while it waits for a core or is suspended."""
        generous = Limits(max(for_a_deal.seconds, Limits().seconds), max(for_a_deal.megabytes, Limits().megabytes))
        doing, spent, cpu_before = None, 0.0, 0.0
        while not self._child.connection.poll(_LOOK_SECONDS):
            limits = generous if self.board.doing == PREPARING else for_a_deal
            cpu = sum(self._process.cpu_times()[:2])
            asleep = _LOOK_SECONDS * (self._process.status() == psutil.STATUS_SLEEPING)
            is_same = doing == (doing := (self.board.doing, self.board.row, self.board.calls))
            spent, cpu_before = spent + max(cpu - cpu_before, asleep) if is_same else 0.0, cpu
            if spent > limits.seconds:
                raise self._endless(f"{limits.seconds:g} s", "seconds")
            if self._process.memory_info().rss >> 20 > limits.megabytes + _OWN_MEGABYTES:
                raise self._endless(f"{limits.megabytes} MB", "megabytes")

    def _endless(self, limit: str, name: str) -> StoppedError:
        self._process.send_signal(signal.SIGUSR1)  # It writes down where it is.
        time.sleep(_LOOK_SECONDS)
        advice = f"If a deal may need more, write @game({name}=...)"
        return self._stopped(f"this seems to be an endless loop, since it has taken over {limit}. {advice}")

    def _stopped(self, problem: str) -> StoppedError:
        frames = re.findall(r'File "(.*)", line (\d+)', (self._folder / "output.log").read_text(errors="replace"))
        self.end()
        return StoppedError(problem, *next(((file, int(line)) for file, line in frames if is_users(file)), ()))

    def end(self) -> None:
        self.is_alive = False
        self._child.end()
        self._child.connection.close()


@contextmanager
def host_of(kept: Kept, game: str) -> Iterator[Host]:
    """One that has the game loaded, and that nobody else is using."""
    key = os.getpid(), game
    with _taking:
        found = next((one for one in reversed(_idle) if one[0] == key), None)
        if found:
            _idle.remove(found)
    host = found[1] if found else Host()
    try:
        if not found:
            host.ask("load_kept", kept, limits=kept.description.limits)
            found = key, host
        yield host
    except (FaultError, DifferenceError):
        found = None  # It may be in any state.
        raise
    finally:
        with _taking:
            if found and host.is_alive:
                _idle.append(found)
            else:
                host.end()
        _end_idle(_MOST_IDLE)


@atexit.register
def _end_idle(spared: int = 0) -> None:
    with _taking:
        while len(_idle) > spared:
            (owner, _), host = _idle.pop(0)
            if owner == os.getpid():
                with suppress(OSError):
                    host.end()
