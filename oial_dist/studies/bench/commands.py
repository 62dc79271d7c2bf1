"""Benchmarks of whole commands, each in an empty folder: what a user waits for besides the kernels, and memory."""

import itertools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from subprocess import Popen

import psutil

from oial_dist.base.errors import RunError
from oial_dist.cluster.private_ray import private_folder
from oial_dist.games import CLASSIC
from oial_dist.series import Sampled
from oial_dist.studies.bench.measuring import Effort, Measurement, Meter, in_turns, measurements
from oial_dist.studies.bench.one_core import kernel_meter, speeds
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
# For each second of effort.
_DECKS, _LOOPS, _POINTS = 200_000, 2000, 2000
_LOOP = """
import sys, time, oial_dist
games = int(sys.argv[1])
oial_dist.play_deck(games)
began = time.process_time()
for index in range(games):
    oial_dist.play_deck(index)
print(games / (time.process_time() - began))
"""
_OIAL = (sys.executable, "-m", "oial_dist")
_RUN = (*_OIAL, "run")
_OUTPUT = "output.txt"


def startup(beside: Sequence[Outside], effort: Effort) -> list[Measurement]:
    """Until the result is shown. Each round begins with no store and no kernel, and each run has a new seed."""

    def waits(oial: Sequence[str]) -> dict[str, float]:
        with _empty_folder() as folder:
            runs = {wait: [*oial, "run", *_WAITS[wait].split(), f"seed={seed}"] for seed, wait in enumerate(_WAITS)}
            return {wait: _waits(run, folder, NUMBA_CACHE_DIR=str(folder / "cache"))[0] for wait, run in runs.items()}

    others = {f", beside {number}": partial(waits, other.from_anywhere) for number, other in enumerate(beside, 1)}
    found = in_turns({"": partial(waits, _OIAL), **others}, effort.rounds)
    readings = {wait + whose: [one[wait] for one in rounds] for whose, rounds in found.items() for wait in _WAITS}
    ratios = ((wait, wait + whose) for whose in others for wait in _WAITS)
    return measurements(readings, "s", *ratios, ("later run", "first run"))


def memory(games: int) -> list[Measurement]:
    """The peak resident memory of the driver's processes and of the largest actor, for `games` and ten times that."""
    readings: dict[str, list[float]] = {}
    with _empty_folder() as folder:
        _output([*_RUN, "games=1e6", "seed=1"], folder)  # Compiling takes more than playing.
        for count in (games, 10 * games):
            peaks = _peaks([*_RUN, f"games={count}", f"seed={count}", "cluster=local"], folder)
            readings |= {f"{role}, {count:,} games": [peak / 2**20] for role, peak in peaks.items()}
    growths = ((f"{role}, {10 * games:,} games", f"{role}, {games:,} games") for role in peaks)
    return measurements(readings, "MiB", *growths)


def decks(beside: Sequence[Outside], effort: Effort) -> list[Measurement]:
    """`oial score` is timed whole, with its start-up and its reading."""
    count, loops = round(_DECKS * effort.seconds), round(_LOOPS * effort.seconds)
    with _empty_folder() as folder:
        (folder / "decks.txt").write_bytes(_output([*_OIAL, "deals", f"--count={count}"], folder))
        meters: dict[str, Meter] = {
            "oial score": lambda: count / _cpu_seconds([*_OIAL, "score", "decks.txt"], folder),
            "play_deck": lambda: float(_output([sys.executable, "-c", _LOOP, str(loops)], folder)),
            "reference": kernel_meter(Sampled(CLASSIC, 0), "reference", effort.seconds),
        }
        meters["oial score"]()  # It may have to compile.
        return speeds(meters, ["oial score"], beside, effort, ("play_deck", "reference"))


def points(effort: Effort) -> list[Measurement]:
    """Each command has a new store, except the one that is repeated."""
    count, stores = min(round(_POINTS * effort.seconds), 10_000), itertools.count()
    seeds, lengths = f"{count:,} seeds", f"{count:,} values of games"
    with _empty_folder() as folder:

        def meter(*words: str) -> Meter:
            return lambda: _cpu_seconds([*_RUN, *words, f"store={next(stores)}"], folder)

        _output([*_RUN, "games=1e4"], folder)
        meters = {
            "one run": meter("games=1e4"),
            seeds: meter("-m", f"seed=range(0,{count})", "games=1e4"),
            lengths: meter("-m", f"games=range(10000,{10_000 * count + 1},10000)"),
        }
        spent = measurements(in_turns(meters, effort.rounds), "CPU s", (seeds, "one run"), (lengths, seeds))
        waits = [_waits([*_RUN, "games=1e4"], folder) for _ in range(effort.rounds)]
    ends = "stored run, to its report", "stored run, to its end"
    return spent + measurements(dict(zip(ends, zip(*waits, strict=True), strict=True)), "s", ends)


@contextmanager
def _empty_folder() -> Iterator[Path]:
    folder = private_folder()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _watch(command: Sequence[str], folder: Path, pause: float, **variables: str) -> Iterator[int]:
    """Run a command, and give the id of its process every `pause` seconds until it has ended."""
    # These runs must not be recorded on the user's tracking server.
    environment = {name: value for name, value in os.environ.items() if name != "MLFLOW_TRACKING_URI"} | variables
    with tempfile.TemporaryFile() as log, (folder / _OUTPUT).open("wb") as out:
        with Popen(command, cwd=folder, env=environment, stdout=out, stderr=log) as process:
            try:
                while process.poll() is None:
                    yield process.pid
                    time.sleep(pause)
            finally:
                process.terminate()
        if process.returncode:
            log.seek(0)
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise RunError(f"a measured command failed with exit status {process.returncode}: {last_words}")


def _output(command: Sequence[str], folder: Path) -> bytes:
    list(_watch(command, folder, 0.05))
    return (folder / _OUTPUT).read_bytes()


def _waits(command: Sequence[str], folder: Path, **variables: str) -> tuple[float, float]:
    """The seconds until a run's report has come to its speed, which is among its last facts, and until the run ends."""
    began, reported = time.perf_counter(), None
    for _ in _watch(command, folder, 0.01, **variables):
        if not reported and b"\nspeed " in (folder / _OUTPUT).read_bytes():
            reported = time.perf_counter() - began
    ended = time.perf_counter() - began
    return reported or ended, ended


def _cpu_seconds(command: Sequence[str], folder: Path) -> float:
    """Of the command and all that it starts. Nobody waits for some of Ray's processes, so they are watched."""
    spent: dict[int, float] = {}
    for pid in _watch(command, folder, 0.05):
        with suppress(psutil.Error):
            for one in [main := psutil.Process(pid), *main.children(recursive=True)]:
                spent[one.pid] = sum(one.cpu_times()[:2])
    return sum(spent.values())


def _peaks(command: Sequence[str], folder: Path) -> dict[str, int]:
    driver: dict[int, int] = {}
    actor = 0
    for pid in _watch(command, folder, 0.1):
        with suppress(psutil.Error):
            for one in [main := psutil.Process(pid), *main.children(recursive=True)]:
                line, resident = " ".join(one.cmdline()), one.memory_info().rss
                if line.startswith("ray::OialActor"):
                    actor = max(actor, resident)
                elif one == main or ("oial_dist.cluster.ray_driver" in line and one.ppid() != pid):
                    driver[one.pid] = max(driver.get(one.pid, 0), resident)
    return {"driver": sum(driver.values()), "actor": actor}
