"""Runs a module's `serve`, and clears away all its processes and its folder once the parent says so or dies.

    python supervisor.py MODULE DESCRIPTOR GRACE_SECONDS FOLDER

It is run as a script, and imports late, because the module's start waits for it.
"""

import contextlib
import importlib.util
import os
import select
import signal
import sys

_PR_SET_CHILD_SUBREAPER = 36


def _serve(module: str, descriptor: int) -> None:
    from multiprocessing.connection import Connection

    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # This very package is loaded by its file, so that the folder around it need not be on the import path.
    package = __file__.removesuffix("base/supervisor.py") + "__init__.py"
    spec = importlib.util.spec_from_file_location("oial_dist", package)
    assert spec and spec.loader
    sys.modules["oial_dist"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["oial_dist"])
    importlib.import_module(module).serve(Connection(descriptor))


def _supervise(child_ended: int, grace_seconds: float, folder: str) -> None:
    # Slurm and systemd signal every process of a job. The supervisor must be the last to go.
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)

    import ctypes
    import shutil

    import psutil

    if sys.platform == "linux":
        # Orphans become our children, so none can slip away.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # A folder outlasts the child, since the parent may look there for the cause of its end.
    ready, _, _ = select.select([0] if folder else [0, child_ended], [], [])
    if 0 in ready and not os.read(0, 1):  # The parent has died.
        select.select([child_ended], [], [], grace_seconds)
    # None holds anything worth saving, and asking Ray to stop takes seconds.
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(descendants, timeout=1)
    if folder:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    module, descriptor, grace_seconds, folder = sys.argv[1:]
    child_ended, held_by_child = os.pipe()
    if os.fork() == 0:
        _serve(module, int(descriptor))
    else:
        os.close(held_by_child)
        os.close(int(descriptor))
        _supervise(child_ended, float(grace_seconds), folder)
        os._exit(0)  # The parent is waiting.
