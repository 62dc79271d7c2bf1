"""Benchmarks of what users wait for besides the kernels: a file of decks, a loop, many small points, a stored run."""

import itertools
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from oial_dist.games import parse_variant
from oial_dist.series import Sampled
from oial_dist.studies.bench.commands import OIAL, RUN, empty_folder, running, waits_for
from oial_dist.studies.bench.measuring import SPEED, Effort, Measurement, Meter, in_turns, measurements, ratio
from oial_dist.studies.bench.one_core import kernel_meter
from oial_dist.studies.bench.outside import Outside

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


def decks(beside: Sequence[Outside], effort: Effort) -> list[Measurement]:
    """`oial score` is timed whole, with its start-up and its reading."""
    count, loops = round(_DECKS * effort.seconds), round(_LOOPS * effort.seconds)
    outside = {f"{command.name} (outside)": command.meter(effort.seconds) for command in beside}
    with empty_folder() as folder:
        (folder / "decks.txt").write_bytes(_output([*OIAL, "deals", f"--count={count}"], folder))
        meters: dict[str, Meter] = {
            "oial score": lambda: count / _cpu_seconds([*OIAL, "score", "decks.txt"], folder),
            "play_deck": lambda: float(_output([sys.executable, "-c", _LOOP, str(loops)], folder)),
            "reference": kernel_meter(Sampled(parse_variant({}), 0), "reference", effort.seconds),
        }
        meters["oial score"]()  # It may have to compile.
        readings = in_turns(meters | outside, effort.rounds)
    ratios = [ratio(readings, "play_deck", "reference"), *(ratio(readings, "oial score", name) for name in outside)]
    return measurements(readings, SPEED) + ratios


def points(effort: Effort) -> list[Measurement]:
    """Each command has a new store, except the one that is repeated."""
    count, stores = min(round(_POINTS * effort.seconds), 10_000), itertools.count()
    seeds, lengths = f"{count:,} seeds", f"{count:,} values of games"
    with empty_folder() as folder:

        def meter(*words: str) -> Meter:
            return lambda: _cpu_seconds([*RUN, *words, f"store={next(stores)}"], folder)

        _output([*RUN, "games=1e4"], folder)
        meters = {
            "one run": meter("games=1e4"),
            seeds: meter("-m", f"seed=range(0,{count})", "games=1e4"),
            lengths: meter("-m", f"games=range(10000,{10_000 * count + 1},10000)"),
        }
        spent = in_turns(meters, effort.rounds)
        waits = [waits_for([*RUN, "games=1e4"], folder) for _ in range(effort.rounds)]
    waited = dict(zip(("stored run, to its report", "stored run, to its end"), zip(*waits, strict=True), strict=True))
    ratios = [ratio(spent, seeds, "one run"), ratio(spent, lengths, seeds)]
    return [*measurements(spent, "CPU s"), *ratios, *measurements(waited, "s"), ratio(waited, *waited)]


def _output(command: Sequence[str], folder: Path) -> bytes:
    with running(command, folder) as (process, output):
        process.wait()
        return output.read_bytes()


def _cpu_seconds(command: Sequence[str], folder: Path) -> float:
    """Of the command and all that it starts. Nobody waits for some of Ray's processes, so they are watched."""
    spent: dict[int, float] = {}
    with running(command, folder) as (process, _):
        while process.poll() is None:
            with suppress(psutil.Error):
                main = psutil.Process(process.pid)
                for one in [main, *main.children(recursive=True)]:
                    spent[one.pid] = sum(one.cpu_times()[:2])
            time.sleep(0.05)
    return sum(spent.values())
