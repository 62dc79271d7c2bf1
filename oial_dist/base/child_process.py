"""A module of ours, run in a process of its own. Neither it nor any process that it starts outlives this one.

this process ── supervisor.py ── the module's `serve` ── whatever that starts
     └────────── pickled messages ──────────┘
"""

import multiprocessing
import os
import stat
import subprocess
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from oial_dist.base.errors import InputError

_SUPERVISOR = Path(__file__).with_name("supervisor.py")


class ChildProcess:
    def __init__(
        self, module: str, environment: Mapping[str, str], folder: Path | None = None, grace_seconds: float = 0
    ) -> None:
        """Calls `serve` of the module with the far end of `connection`. `child_environment` makes the environment.

        The folder takes the child's output, and is deleted at the end. Should this process die, the child finds its
        connection closed, and has `grace_seconds` to wind up.
        """
        self._log = folder / "output.log" if folder else Path(os.devnull)
        self.connection, far_end = multiprocessing.Pipe()
        arguments = (_SUPERVISOR, module, far_end.fileno(), grace_seconds, folder or "")
        with far_end, self._log.open("wb") as log:
            self.supervisor = subprocess.Popen(
                [sys.executable, "-P", *map(str, arguments)],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd="/",  # Ray puts this on the actors' import path, on every node. No user may be able to make it.
                env=environment,
                pass_fds=[far_end.fileno()],
                start_new_session=True,  # Out of reach of the terminal's Ctrl-C, which is ours to handle.
            )

    def last_line(self) -> str:
        """Of its output."""
        return self._log.read_text(errors="replace").strip().rpartition("\n")[2]

    def end(self) -> None:
        """Kill it and its descendants. Any thread may, any number of times."""
        assert self.supervisor.stdin
        # A word, and not just the end of the pipe, which a fork of this process may be holding open.
        with suppress(OSError, ValueError), self.supervisor.stdin as pipe:
            pipe.write(b"stop")
        self.supervisor.wait()


def child_environment(variables: Mapping[str, str], needed: Collection[Path] = ()) -> dict[str, str]:
    """The variables, and those folders of our import path that are trusted or `needed`."""
    if os.name != "posix":
        raise InputError("this needs Linux, macOS or WSL.")
    folders = (Path(entry).absolute() for entry in sys.path if _is_trusted(entry) or Path(entry).absolute() in needed)
    return {**variables, "PYTHONPATH": os.pathsep.join(map(str, folders)), "OPENBLAS_NUM_THREADS": "1"}


def _is_trusted(entry: str) -> bool:
    """Not the current directory, nor one that anybody can write to who could not also replace Python itself."""
    folder = Path(entry)
    with suppress(OSError):
        status, owners = folder.stat(), (0, os.getuid(), Path(sys.executable).stat().st_uid)
        is_private = status.st_uid in owners and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
        return is_private and folder.is_absolute() and not folder.samefile(".")
    return False
