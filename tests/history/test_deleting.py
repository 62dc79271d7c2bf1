"""`oial delete` and `oial prune` take what was asked for, and nothing that another run needs."""

import errno
import io
import itertools
import os
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from oial_dist.base.record import Snapshot, StatusUpdate, new_run_id
from oial_dist.cli import tidying
from oial_dist.cluster import ClusterSettings, Pool
from oial_dist.history import pruning
from oial_dist.sampling.filling import Wanted, fill
from oial_dist.series import Span
from oial_dist.store.covers import cover
from oial_dist.store.files import LocalFiles, write_whole
from oial_dist.store.store import KILLED
from oial_dist.studies.run.study import RunStudy
from tests.support import pieces
from tests.support.command import oial
from tests.support.mlflow_client import in_database
from tests.support.past import QUICK
from tests.support.pieces import snapshot
from tests.support.servers import unused_port


def ids():
    return {line["run_id"] for line in oial("runs", "--json").lines}


def in_mlflow():
    active = (
        "SELECT value FROM tags JOIN runs USING (run_uuid) WHERE key = 'oial.run_id' AND lifecycle_stage = 'active'"
    )
    return {run_id for (run_id,) in in_database("oial-results", active)}


def copy_of(past, run_id, **changes):
    """Another run in the store, like this one."""
    record = replace(past.store.load_run(run_id), run_id=new_run_id(), **changes)
    past.store.save_run(record)
    return record


def interrupt(*_):
    raise KeyboardInterrupt


def test_a_sweep_goes_with_its_points_and_stays_gone(past):
    others, notes = {past.run["run_id"], past.stopped["run_id"]}, past.folder / "runs" / past.sweep_id / "notes.txt"
    notes.write_text("mine")
    games = snapshot(past.folder / "series")
    past.store.run_folder(past.sweep_id).save_progress(StatusUpdate(Snapshot(1, 2), "", "", 0.0, 1, is_last=True))
    assert oial("tag", past.sweep_id, "a=1").status == 0
    told = oial("delete", "--yes", "--json", past.sweep_id[:7])
    assert told.lines[0]["points"] == [point["run_id"] for point in past.points] and "did not write" in told.err
    assert ids() == in_mlflow() == others and snapshot(past.folder / "series") == games
    assert {path.name for path in (past.folder / "runs").glob("r*")} == {*others, past.sweep_id}
    assert list(notes.parent.iterdir()) == [notes]
    assert oial("sync").status == 0 and in_mlflow() == others
    assert [line["games"] for line in oial("prune", "--yes", "--json").lines if not line["games_kept"]] == [300, 300]
    assert len(list((past.folder / "series").iterdir())) == 2
    assert oial("audit", "--all", "cluster=inline").status == 0


def test_what_cannot_be_deleted_stops_the_whole_command(past):
    run_id, heartbeat = past.run["run_id"], past.store.heartbeat()
    heartbeat.start()
    drawing = copy_of(past, run_id, environment={"driver": heartbeat.driver_id})
    running = copy_of(past, run_id, environment=drawing.environment, status="running")
    silent = copy_of(past, run_id, environment={"host": "far"}, status="interrupted", error=KILLED, ended=time.time())
    before = ids()
    for words, cause in [
        (["--yes", past.points[0]["run_id"]], f"point of the sweep {past.sweep_id}"),
        (["--yes", running.run_id], "still running"),
        (["--yes", drawing.run_id], "still running"),
        (["--yes", silent.run_id], "may still be running on far"),
        (["--yes", "r000000000000"], "no such run"),
        (["--yes", "seed=7"], "selects nothing"),
        ([], "Give --yes"),
    ]:
        status, _, err = oial("delete", run_id, *words)
        assert (status, ids()) == (2, before) and cause in err
    heartbeat.stop(left_runs_open=False)


def test_a_terminal_is_asked(past, monkeypatch):
    run_id = past.run["run_id"]
    oial("prune", "--yes")
    monkeypatch.setattr(tidying, "_can_ask", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("\ny\nno\nYes\n"))
    assert run_id in oial("delete", run_id).err and run_id in ids()
    assert oial("delete", run_id).status == 0 and run_id not in ids()
    assert "2,100" in oial("prune").out and len(past.store.series_keys()) == 4
    assert "Freed 2,100 games" in oial("prune").err and len(past.store.series_keys()) == 3


@pytest.mark.parametrize("again", [pytest.param(["sync"], marks=pytest.mark.extended), ["delete", "--yes"]])
def test_a_delete_that_is_cut_off_shows_no_half_sweep_and_is_finished(past, monkeypatch, again):
    others, delete, calls = {past.run["run_id"], past.stopped["run_id"]}, LocalFiles.delete, iter(range(99))
    with monkeypatch.context() as patch:
        patch.setattr(LocalFiles, "delete", lambda *file: (delete if next(calls) < 9 else interrupt)(*file))
        assert oial("delete", "--yes", past.sweep_id).status == 130
    assert ids() == others != in_mlflow() and oial("show", past.points[1]["run_id"]).status == 2
    assert oial(*again, *([past.sweep_id] if "delete" in again else [])).status == 0
    assert in_mlflow() == {path.name for path in (past.folder / "runs").glob("r*")} == others


@pytest.mark.extended
def test_sync_deletes_what_an_outage_left_and_a_backup_brings_it_back(past, original):
    run_id = past.run["run_id"]
    told = oial("delete", "--yes", run_id, f"tracking.uri=http://127.0.0.1:{unused_port()}")
    assert told.status == 0 and "`oial sync` catches up" in told.err and in_mlflow() - ids() == {run_id}
    assert oial("sync", "--json").lines[0]["deleted"] == 1 and in_mlflow() == ids()
    shutil.copytree(original.folder / "runs" / run_id, past.folder / "runs" / run_id)
    assert oial("sync").status == 0 and run_id in in_mlflow()


@pytest.fixture
def spare(past):
    """A series that no run rests on, and the only spare one."""
    pruning.Pruner(past.store).free()  # A stop rule leaves some games past its last win.
    pieces.write(past.store, pieces.shards(0, 1024, 256))
    return past.folder / "series" / pieces.SERIES.key


def claim(past, games):
    """An interrupted sweep that wants so many of the spare games."""
    record = copy_of(past, past.sweep_id, status="interrupted", result=None)
    past.store.run_folder(record.run_id).claim([(pieces.SERIES.key, games)])


def test_prune_lists_first_and_keeps_what_is_needed_or_not_ours(past, spare):
    claim(past, 300)
    (spare / "notes.txt").write_text("mine")
    before = snapshot(past.folder)
    listed = oial("prune")
    assert listed.out.splitlines()[1].split()[:3] == [spare.name, "512", "512"] and snapshot(past.folder) == before
    assert "Freed 512 games" in oial("prune", "--yes").err and "nothing to prune" in oial("prune").err
    assert pieces.holds(past.store, 512) and not pieces.holds(past.store, 768) and (spare / "notes.txt").exists()
    assert not (past.folder / "pruning").exists()


@pytest.mark.parametrize("doubt", ["damaged", "missing", "unknown kind", "no claims"])
def test_one_run_in_doubt_stops_a_prune_until_it_is_deleted(past, spare, doubt):
    changes = {"unknown kind": {"kind": "later"}, "no claims": {"status": "interrupted"}}.get(doubt, {})
    run_id = copy_of(past, past.sweep_id, result=None, **changes).run_id
    if not changes:
        (file := past.folder / "runs" / run_id / "run.json").write_text("{")
        file.rename(file.with_name("audit.json" if doubt == "missing" else file.name))
    refused = oial("prune", "--yes")
    assert refused.status == 3 and run_id in refused.err and pieces.holds(past.store, 1024)
    assert oial("delete", "--yes", run_id).status == oial("prune", "--yes").status == 0 and not spare.exists()


def run_on_the_spare_games(past):
    """How many it reused."""
    record = copy_of(past, past.sweep_id, status="interrupted", result=None)
    with Pool(ClusterSettings("inline"), print) as pool:
        return fill([Wanted(pieces.SERIES, 1024)], past.store, pool, record=record)[0].games_reused


@pytest.mark.parametrize("moment", [0, 1, 2, 3])
def test_a_run_that_starts_during_a_prune_keeps_its_games(past, spare, monkeypatch, moment):
    """It starts before or after either time that the prune asks what is needed."""
    pruner, needs, moments, reused = pruning.Pruner(past.store), pruning._needs, itertools.count(), []

    def start_if_due():
        if next(moments) == moment:
            reused.append(run_on_the_spare_games(past))

    def needs_and_a_run(store):
        start_if_due()
        needed = needs(store)
        start_if_due()
        return needed

    monkeypatch.setattr(pruning, "_needs", needs_and_a_run)
    pruner.free()
    assert reused == [1024]
    assert pieces.holds(past.store, 1024)
    assert moment == 3 or not pruner.spare[0].freed


@pytest.mark.parametrize("games_kept", [0, 300])
def test_a_prune_that_is_killed_at_any_step_hides_no_games_from_an_audit(
    past, spare, monkeypatch, tmp_path, games_kept
):
    claim(past, games_kept)
    for steps in itertools.count():
        copy = past._replace(folder=shutil.copytree(past.folder, tmp_path / str(steps)))
        pruner, needs, asked, left = pruning.Pruner(copy.store), pruning._needs, [], itertools.count(steps, -1)

        def needs_and_a_run(store, copy=copy, needs=needs, asked=asked):
            needed = needs(store)
            if not asked:
                asked.append(claim(copy, 1024))
            return needed

        def mortal(step, left=left, asked=asked):
            return lambda *given, **more: (interrupt if asked and next(left) <= 0 else step)(*given, **more)

        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(pruning, "_needs", mortal(needs_and_a_run))
            for step in ("replace", "unlink"):
                patch.setattr(Path, step, mortal(getattr(Path, step)))
            pruner.free()
        audited = copy.store.series_folder(spare.name).inspect().pieces
        assert cover(audited, Span(0, 1024)).missing == []
        if next(left) >= 0:
            break
    assert steps >= 2


def test_games_that_an_earlier_versions_prune_had_moved_go_back(past, spare):
    claim(past, 1024)
    (past.folder / "pruning").mkdir()
    spare.rename(past.folder / "pruning" / spare.name)
    assert "nothing to prune" in oial("prune").err
    assert pieces.holds(past.store, 1024)


@pytest.mark.parametrize("away", ["link", "link of one run", "mount point", "folder"])
def test_nothing_is_pruned_while_runs_are_away(past, tmp_path, away):
    assert oial("delete", "--yes", past.stopped["run_id"]).status == 0
    gone = past.folder / "runs" / (past.run["run_id"] if away == "link of one run" else "")
    shutil.rmtree(gone)
    if away.startswith("link"):
        gone.symlink_to(tmp_path / "volume" / "runs")
    elif away == "mount point":
        gone.mkdir()
    games = snapshot(past.folder / "series")
    refused = oial("prune", "--yes")
    assert snapshot(past.folder / "series") == games
    assert refused.status == 3
    assert str(gone) in refused.err


def test_a_run_made_on_the_bare_mount_point_does_not_speak_for_those_that_are_away(past):
    shutil.rmtree(past.folder / "runs")
    (past.folder / "runs").mkdir()
    assert oial("run", "rules.deck.ranks=4", "games=10", *QUICK).status == 0
    games = snapshot(past.folder / "series")
    refused = oial("prune", "--yes")
    assert snapshot(past.folder / "series") == games
    assert refused.status == 3
    assert "runs/.others-missing" in refused.err
    (past.folder / "runs" / ".others-missing").unlink()
    assert oial("prune", "--yes").status == 0
    assert len(past.store.series_keys()) == 1


def test_all_games_go_once_all_runs_are_deleted(past):
    assert oial("delete", "--yes", *ids()).status == 0
    assert oial("prune", "--yes").status == 0
    assert past.store.series_keys() == []


def fill_the_disk(monkeypatch, folder, stays_full):
    """No folder can be made and no byte written, but in the room that has been freed since."""

    def used():
        return sum(4096 if path.is_dir() else path.stat().st_size for path in folder.rglob("*"))

    def require_room(more):
        if (more and stays_full) or used() + more > room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def write(target, content):
        require_room(len(content))
        write_whole(target, content)

    def mkdir(path, make=Path.mkdir, **options):
        require_room(4096 * (folder in path.parents and not path.exists()))
        make(path, **options)

    room = used()
    monkeypatch.setattr("oial_dist.store.files.write_whole", write)
    monkeypatch.setattr(Path, "mkdir", mkdir)


@pytest.mark.parametrize("stays_full", [False, True])
def test_a_full_disk_can_be_pruned(past, spare, monkeypatch, stays_full):
    """The series that goes whole needs no room, and makes some for the one that is cut."""
    claim(past, 300)
    other = replace(pieces.SERIES, seed=1)
    pieces.write(past.store, pieces.shards(0, 1024, 64, series=other))
    fill_the_disk(monkeypatch, past.folder, stays_full)
    told = oial("prune", "--yes", "--json")
    assert told.status == 0
    assert {line["series"]: line["freed"] for line in told.lines} == {other.key: True, spare.name: not stays_full}
    assert other.key not in past.store.series_keys()
    assert pieces.holds(past.store, 512)


@pytest.mark.parametrize("stays_full", [False, True])
def test_runs_can_be_deleted_from_a_full_disk(past, monkeypatch, stays_full):
    fill_the_disk(monkeypatch, past.folder, stays_full)
    told = oial("delete", "--yes", past.sweep_id)
    assert told.status == 0
    assert ids() == in_mlflow() == {past.run["run_id"], past.stopped["run_id"]}
    assert ("too full" in told.err) == stays_full
    assert len(past.store.deletions.ended()) == (not stays_full)


def test_an_interrupted_run_keeps_its_games(past):
    series = RunStudy(copy_of(past, past.run["run_id"], status="interrupted", result=None)).series
    assert oial("delete", "--yes", past.run["run_id"]).status == oial("prune", "--yes").status == 0
    assert not past.store.cover(series, 2100).missing
