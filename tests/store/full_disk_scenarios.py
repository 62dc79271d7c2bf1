"""The store on a file system that is really full. `test_isolated.py` runs these where they may mount one."""

import subprocess
from contextlib import suppress

import pytest

from oial_dist.store import Store
from tests.support.command import oial
from tests.support.past import make_past


@pytest.fixture
def disk(tmp_path):
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", tmp_path], check=True)
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def test_runs_are_deleted_and_their_games_freed(disk):
    past = make_past(disk / "store")
    store, before = f"store={past.folder}", past.store.series_keys()
    fill(disk)
    deleted = oial("delete", "--yes", past.sweep_id, store)
    assert deleted.status == 0, deleted.err
    fill(disk)
    pruned = oial("prune", "--yes", store)
    assert pruned.status == 0, pruned.err
    assert len(Store(str(past.folder), print).series_keys()) == len(before) - 2
    (disk / "filler").unlink()
    assert oial("sync", store).status == 0
    assert oial("audit", "--all", store, "cluster=inline").status == 0
