"""Run records: found by any of their ids, never trusted once changed, and not "running" after a kill."""

import shutil
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from oial_dist.base.errors import CheckError, InputError, RunError
from oial_dist.base.record import RunRecord
from oial_dist.store import Store, drivers


def saved(store, **fields):
    fields = {"status": "finished", "result": {"wins": 5, "deals": 10**67}} | fields
    record = RunRecord("run", "naïve", "oial run", {"seed": 2**64 - 1}, {}, **fields)
    store.save_run(record)
    return record


def test_runs_are_found_by_our_id_mlflows_id_or_a_prefix(store):
    first, second = saved(store, run_id="rab0000000000", started=2.0), saved(store, run_id="rac0000000000", started=1.0)
    for mlflow_id in ("ab" * 16, "cd" * 16):
        store.run_folder(second.run_id).add_mlflow_id(mlflow_id)
    assert store.list_runs() == [second, first]
    assert [store.load_run(name) for name in (first.run_id, " RAB", "ab" * 16, "cdc")] == [first, first, second, second]
    with pytest.raises(InputError, match="any of 2 runs"):
        store.load_run("ra")
    for unknown in ("rf", "", "../runs", "r000000000000"):
        with pytest.raises(InputError, match="no such run"):
            store.load_run(unknown)


@pytest.mark.parametrize(
    "spoil", [lambda text: text.replace('"wins": 5', '"wins": 6'), lambda text: text[:50], "[]".format]
)
def test_a_changed_record_is_reported_and_never_shown(store, notes, spoil):
    record, other = saved(store), saved(store)
    file = store.folder / "runs" / record.run_id / "run.json"
    file.write_text(spoil(file.read_text()))
    with pytest.raises(CheckError, match=r"run\.json"):
        store.load_run(record.run_id)
    assert store.list_runs() == [other]
    assert len(notes) == 1 and record.run_id in notes[0]


def test_a_record_survives_a_change_of_line_ends(store):
    record = saved(store)
    file = store.folder / "runs" / record.run_id / "run.json"
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert store.load_run(record.run_id) == record


def test_a_run_is_running_for_as_long_as_its_process_lives(store):
    script = (
        "import sys; from oial_dist.store import Store; heart = Store(sys.argv[1], print).heartbeat(); "
        "heart.start(); print(heart.driver_id, flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script, store.location], stdin=-1, stdout=-1, text=True) as driver:
        record = saved(store, status="running", result=None, environment={"driver": driver.stdout.readline().strip()})
        assert (store.close_killed_runs(), store.load_run(record.run_id).status) == ([], "running")
        driver.kill()
    killed = store.load_run(record.run_id)
    assert killed.status == "interrupted" and "killed" in killed.error
    assert store.close_killed_runs() == [killed] == [store.run_folder(record.run_id).record()]
    assert not list((store.folder / "drivers").iterdir())


def test_a_run_on_another_machine_is_running_until_it_falls_silent(store, monkeypatch):
    heart = store.heartbeat()
    heart.start()
    record = saved(store, status="running", result=None, environment={"driver": heart.driver_id})
    monkeypatch.setattr(drivers, "_machine", lambda: "another")
    assert store.load_run(record.run_id).status == "running"
    later = time.time() + drivers.SILENCE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert store.load_run(record.run_id).status == "interrupted"
    heart.stop(left_runs_open=False)


def test_a_copy_that_was_taken_while_a_run_went_on_does_not_undo_its_end(store, tmp_path):
    record = saved(store, status="running", result=None)
    shutil.copytree(store.folder / "runs", tmp_path / "copy")
    store.save_run(finished := replace(record, status="finished", result={"wins": 5}))
    shutil.copytree(tmp_path / "copy", store.folder / "runs", dirs_exist_ok=True)
    assert store.list_runs() == [finished]


def test_a_merged_stores_pass_hides_no_failed_audit(store, tmp_path):
    folder = store.run_folder(run_id := saved(store).run_id)
    folder.save_audit({"verdict": "pass"})
    shutil.copytree(store.folder / "runs", tmp_path / "copy")
    folder.save_audit({"verdict": "fail"})
    shutil.copytree(tmp_path / "copy", store.folder / "runs", dirs_exist_ok=True)
    assert store.failed_audits([run_id]) == [run_id]
    folder.save_audit({"verdict": "pass"})
    assert store.failed_audits([run_id]) == []


def test_no_record_is_saved_through_a_link_to_a_volume_that_is_away(store, tmp_path):
    (store.folder / "runs").symlink_to(tmp_path / "volume")
    with pytest.raises(RunError, match="runs is a link to"):
        saved(store)


def test_a_silent_run_that_ends_while_another_driver_closes_it_keeps_its_result(store, monkeypatch):
    record = saved(store, status="running", result=None, environment={"driver": "silent"})
    finished, listed = replace(record, status="finished", result={"wins": 5}), store.list_runs()
    with monkeypatch.context() as patch:
        patch.setattr(drivers.Drivers, "dead", lambda _drivers: ["silent"])
        patch.setattr(Store, "list_runs", lambda _store: store.save_run(finished) or listed)
        store.close_killed_runs()
    assert store.list_runs() == [finished]


def test_played_games_are_kept_and_damaged_ones_left_out(store, notes):
    store.save_played({"score": 3})
    (store.folder / "played" / f"{'0' * 16}.json").write_text("{")
    assert store.list_played() == [{"score": 3}] and len(notes) == 1
