"""The surroundings of a private Ray: one that contacts no other host, and that no other host can reach."""

import math
import os
import secrets
import site
import sys
import tempfile
import threading
from pathlib import Path

from oial_dist.base.errors import RunError

OBJECT_STORE_BYTES = 80 * 2**20  # About the least that Ray accepts. Tallies are too small to be put there.

# A socket's path holds 103 bytes on macOS, and Ray adds up to 68 to that of its folder.
_LONGEST_TEMPORARY_PATH = 20
_ROOM_BYTES = 2**20  # Enough for the logs of Ray's start.
_OWN_THREADS, _THREADS_A_WORKER = 180, 25  # A little over what Ray takes on two cores. On more it takes more.


def private_folder() -> Path:
    """A new folder, for this user alone, with a path that is short enough for Ray's sockets."""
    usual = tempfile.gettempdir()
    is_short = len(usual.encode()) <= _LONGEST_TEMPORARY_PATH
    return Path(tempfile.mkdtemp(prefix="oial-", dir=usual if is_short else "/tmp"))


def require_room(folder: Path) -> None:
    """Ray never names a full disk. Only writing to it reveals a quota, or a lack of inodes."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(_ROOM_BYTES))
    except OSError as error:
        raise RunError(
            f"Ray cannot write its temporary files in {folder.parent}: {error.strerror}. Make room there, "
            f"set TMPDIR to another path of at most {_LONGEST_TEMPORARY_PATH} bytes, or use cluster=inline."
        ) from error


def require_threads(workers: int, is_started: bool) -> None:
    """Ray never names a limit on processes, in which Linux counts threads. It may be the user's or a container's."""
    needed, ended = _OWN_THREADS + _THREADS_A_WORKER * workers, threading.Event()
    threads = []
    try:
        for _ in range(_THREADS_A_WORKER if is_started else needed):
            (thread := threading.Thread(target=ended.wait)).start()
            threads.append(thread)
    except RuntimeError:
        raise RunError(
            f"Ray needs at least {needed} threads, and a limit on processes leaves room for only {len(threads)} more. "
            "Raise `ulimit -u` or the container's limit, lower cluster.workers, or use cluster=inline."
        ) from None
    finally:
        ended.set()
        for thread in threads:
            thread.join()


def private_environment(folder: Path) -> dict[str, str]:
    """All the environment variables for a process that starts a private Ray, which keeps its files in `folder`."""
    # Unless it finds this file in its home, a head asks the metadata services of three clouds where it is.
    (folder / "ray_bootstrap_config.yaml").write_text("{}\n")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    inherited.pop("NUMBA_DISABLE_JIT", None)  # It is for the caller's own kernels.
    return inherited | {
        "HOME": str(folder),
        "RAY_TMPDIR": str(folder),  # Ray opens the folder that it makes in there to all users. Ours keeps them out.
        # What would otherwise be looked for under the new home: Numba's cache, and `pip install --user`.
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path("~/.cache").expanduser()),
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_USAGE_STATS_REPORT_URL": "nowhere",  # `ray start` reports that reporting is off.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On Linux too, this keeps Ray on the loopback address.
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
        "RAY_worker_niceness": "0",  # At Ray's usual priority, any other busy program all but stops an actor.
        "RAY_enable_metrics_collection": "0",
        "REPORTER_UPDATE_INTERVAL_MS": "3600000",  # How often Ray surveys every process, for a dashboard.
    }


def usable_cores() -> int:
    """The cores that this process may use, by its affinity and its container's quota."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    cgroup = Path("/sys/fs/cgroup")
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = map(int, " ".join((cgroup / name).read_text() for name in files).split())
        except (OSError, ValueError):  # No such controller, or a quota of "max".
            continue
        if quota > 0:
            return min(cores, math.ceil(quota / period))
    return cores
