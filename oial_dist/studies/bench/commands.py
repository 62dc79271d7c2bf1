"""Benchmarks of the whole `oial run` command, each in an empty folder: time to a first result, and memory."""

import itertools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import Popen

import psutil

from oial_dist.base.errors import RunError
from oial_dist.cluster.private_ray import OBJECT_STORE_BYTES, private_environment, private_folder, usable_cores
from oial_dist.studies.bench.measuring import Effort, Measurement, Meter, in_turns, measurements, ratio

# The least that any program on these libraries must do.
_BARE_SCRIPT = f"""
import mlflow, ray

@ray.remote
class Idler:
    def play(self):
        return 1

ray.init("local", num_cpus={usable_cores()}, object_store_memory={OBJECT_STORE_BYTES}, include_dashboard=False)
wins = ray.get(Idler.remote().play.remote())
mlflow.set_tracking_uri("sqlite:///bare.db")
with mlflow.start_run():
    mlflow.log_metric("wins", wins)
"""
OIAL = (sys.executable, "-m", "oial_dist")
RUN = (*OIAL, "run")


def startup(effort: Effort) -> list[Measurement]:
    """Both are warm: their code is compiled and their databases exist. Each run has a new seed, and so plays."""
    seeds = itertools.count()
    with empty_folder() as folder:
        quiet = private_environment(folder) | {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}
        meters: dict[str, Meter] = {
            "oial run games=1e6": lambda: _time([*RUN, "games=1e6", f"seed={next(seeds)}"], folder),
            "bare script": lambda: _time([sys.executable, "-c", _BARE_SCRIPT], folder, quiet),
        }
        in_turns(meters, 1)
        readings = in_turns(meters, effort.rounds)
    return [*measurements(readings, "s"), ratio(readings, "oial run games=1e6", "bare script")]


def memory(games: int) -> list[Measurement]:
    """The peak resident memory of the driver's processes and of the largest actor, for `games` and ten times that."""
    readings: dict[str, list[float]] = {}
    with empty_folder() as folder:
        _time([*RUN, "games=1e6", "seed=1"], folder)  # Compiling takes more than playing.
        for count in (games, 10 * games):
            peaks = _peaks([*RUN, f"games={count}", f"seed={count}"], folder)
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
def running(
    command: Sequence[str], folder: Path, environment: dict[str, str] | None = None
) -> Iterator[tuple[Popen[bytes], Path]]:
    """The process, and the file that takes its output."""
    # These runs must not be recorded on the user's tracking server.
    environment = environment or {name: value for name, value in os.environ.items() if name != "MLFLOW_TRACKING_URI"}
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


def _time(command: Sequence[str], folder: Path, environment: dict[str, str] | None = None) -> float:
    began = time.perf_counter()
    with running(command, folder, environment) as (process, _):
        process.wait()
    return time.perf_counter() - began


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
