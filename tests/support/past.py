"""A store with a few real runs in it."""

from pathlib import Path
from typing import NamedTuple

from oial_dist.store import Store
from tests.support.command import oial

QUICK = ("cluster=inline", "engine=scalar", "cluster.shard_games=256")
NAME = "=1+1 [bold]<b>*x*"


class Past(NamedTuple):
    folder: Path
    run: dict  # The lines that they printed.
    stopped: dict
    points: list[dict]

    @property
    def store(self):
        return Store(str(self.folder), print)

    @property
    def sweep_id(self):
        return self.points[0]["sweep_id"]


def make_past(folder):
    def lines(*words):
        outcome = oial("run", "--json", *words, *QUICK, f"store={folder}")
        assert outcome.status == 0, outcome.err
        return outcome.lines

    (run,) = lines("rules.deck.ranks=4", "games=2100", f"seed={2**64 - 1}")
    (stopped,) = lines("rules.deck.ranks=5", "until.wins=3", "games=1000", f"rules.name='{NAME}'")
    points = [
        line for line in lines("-m", "rules=classic,far_first", "rules.deck.ranks=4", "games=300") if "seed" in line
    ]
    return Past(folder, run, stopped, points)
