"""Benchmarks of the whole `oial run` command, each in an empty folder: time to a first result, and memory."""

import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import Popen

import psutil

from oial_dist.base.errors import RunError
from oial_dist.cluster.private_ray import private_folder
from oial_dist.studies.bench.measuring import Effort, Measurement, measurements, ratio
from oial_dist.studies.bench.outside import Outside

_SWEEP = (
    "-m games=1e4 rules.reach=[1,2],[1,3],[1,4],[1,5],[1,6],[1,2,3],[1,3,4],[1,3,5] rules.prefer=near,far,random "
    "rules.cascade=leftmost,rightmost rules.match="
)
# In this order, in one folder. So the first sweep finds only what a default run has compiled.
_WAITS = {
    "first run": "games=1e6",
    "later run": "games=1e6",
    "first 96 variants": f"{_SWEEP}rank_or_suit,colour",
    "96 more variants": f"{_SWEEP}rank_or_colour,suit",
}
OIAL = (sys.executable, "-m", "oial_dist")
RUN = (*OIAL, "run")


def startup(beside: Sequence[Outside], effort: Effort) -> list[Measurement]:
    """Until the result is shown. Each round begins with no store and no kernel, and each run has a new seed."""
    others = {f"beside {number}": other.from_anywhere for number, other in enumerate(beside, 1)}
    programs = [("", OIAL), *((f", {name}", words) for name, words in others.items())]
    readings = defaultdict[str, list[float]](list)
    for number in range(effort.rounds):
        for whose, oial in programs[:: -1 if number % 2 else 1]:
            with empty_folder() as folder:
                for seed, (wait, words) in enumerate(_WAITS.items()):
                    command = [*oial, "run", *words.split(), f"seed={seed}"]
                    readings[wait + whose].append(waits_for(command, folder, NUMBA_CACHE_DIR=str(folder / "cache"))[0])
    ratios = [ratio(readings, wait, f"{wait}, {name}") for name in others for wait in _WAITS]
    return [*measurements(readings, "s"), *ratios, ratio(readings, "later run", "first run")]


def memory(games: int) -> list[Measurement]:
    """The peak resident memory of the driver's processes and of the largest actor, for `games` and ten times that."""
    readings: dict[str, list[float]] = {}
    with empty_folder() as folder:
        waits_for([*RUN, "games=1e6", "seed=1"], folder)  # Compiling takes more than playing.
        for count in (games, 10 * games):
            peaks = _peaks([*RUN, f"games={count}", f"seed={count}", "cluster=local"], folder)
            readings |= {f"{role}, {count:,} games": [peak / 2**20] for role, peak in peaks.items()}
    growths = [ratio(readings, f"{role}, {10 * games:,} games", f"{role}, {games:,} games") for role in peaks]
    return measurements(readings, "MiB") + growths


@contextmanager
def empty_folder() -> Iterator[Path]:
    folder = private_folder()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def running(command: Sequence[str], folder: Path, **variables: str) -> Iterator[tuple[Popen[bytes], Path]]:
    """The process, and the file that takes its output."""
    # These runs must not be recorded on the user's tracking server.
    environment = {name: value for name, value in os.environ.items() if name != "MLFLOW_TRACKING_URI"} | variables
    output = folder / "output.txt"
    with tempfile.TemporaryFile() as log, output.open("wb") as out:
        with Popen(command, cwd=folder, env=environment, stdout=out, stderr=log) as process:
            try:
                yield process, output
            finally:
                process.terminate()
        if process.returncode:
            log.seek(0)
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise RunError(f"a measured command failed with exit status {process.returncode}: {last_words}")


def waits_for(command: Sequence[str], folder: Path, **variables: str) -> tuple[float, float]:
    """The seconds until a run's report has come to its speed, which is among its last facts, and until the run ends."""
    began = time.perf_counter()
    with running(command, folder, **variables) as (process, output):
        while process.poll() is None and b"\nspeed " not in output.read_bytes():
            time.sleep(0.01)
        reported = time.perf_counter() - began
        process.wait()
    return reported, time.perf_counter() - began


def _peaks(command: Sequence[str], folder: Path) -> dict[str, int]:
    driver: dict[int, int] = {}
    actor = 0
    with running(command, folder) as (process, _):
        while process.poll() is None:
            with suppress(psutil.Error):
                main = psutil.Process(process.pid)
                for one in [main, *main.children(recursive=True)]:
                    line, resident = " ".join(one.cmdline()), one.memory_info().rss
                    if line.startswith("ray::OialActor"):
                        actor = max(actor, resident)
                    elif one == main or ("oial_dist.cluster.ray_driver" in line and one.ppid() != main.pid):
                        driver[one.pid] = max(driver.get(one.pid, 0), resident)
            time.sleep(0.1)
    return {"driver": sum(driver.values()), "actor": actor}
