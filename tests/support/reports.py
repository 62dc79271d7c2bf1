"""Stores for the tests of reports, made from the released one without playing a game."""

import json
import re
import shutil
from dataclasses import replace
from itertools import product
from pathlib import Path

from oial_dist.stats.intervals import win_interval
from oial_dist.store import Store
from tests.support.command import oial

RUN, MATCHING, SWEEP, COMPARISON = "rbeaca88844d1", "r30ffaf822bb7", "r4e7ea1457a9a", "rd0215afc8a43"
EXACT, FAILED_CHECK, BENCH, INTERRUPTED = "re8060e38b2c2", "r8c00f3e4a311", "r8fb1af43c317", "rdaea6cb5009a"


def released_store(folder):
    shutil.copytree(Path(__file__).parents[1] / "release/store", folder / "store")
    return Store(str(folder / "store"), print)


def add_copy(store, run_id, new_id, result=(), **changes):
    record = store.load_run(run_id)
    store.save_run(replace(record, run_id=new_id, result=record.result and record.result | dict(result), **changes))
    return new_id


def add_sweep(store, new_id, sizes):
    """A made-up grid with so many ranks, packs and seeds, whose odds grow longer from point to point."""
    first, points = store.load_run(SWEEP).result["points"][0], []
    for number, values in enumerate(product(*(range(1, size + 1) for size in sizes))):
        swept = dict(zip(("rules.deck.ranks", "rules.deck.packs", "seed"), map(str, values), strict=True))
        name, wins = " ".join(map("=".join, swept.items())), 10**6 // (number + 3)
        found = {"games": 10**6, "wins": wins, "win_rate": wins / 10**6, "win_interval": win_interval(wins, 10**6)}
        run_id = f"{new_id[:5]}{number:08x}"
        add_copy(
            store,
            first["run_id"],
            run_id,
            found | {"histogram": {1: wins, 2: 10**6 - wins}},
            name=name,
            parent_id=new_id,
        )
        points.append(first | found | {"run_id": run_id, "name": name, "swept": swept})
    return add_copy(store, SWEEP, new_id, {"points": points})


def write_report(store, *words):
    file = store.folder.parent / "report.html"
    outcome = oial("report", *words, "--output", file, f"store={store.location}")
    assert outcome.status == 0, outcome.err
    return file


def data_in(page):
    return json.loads(re.search(r"const DATA = (.*);</script>", page)[1])
