"""The store under other drivers, kills, a full disk, damage and newer releases."""

import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from oial_dist.base.errors import InputError, RunError
from oial_dist.series import Span
from oial_dist.store import Store, writer
from oial_dist.store.files import LocalFiles
from oial_dist.store.series_folder import SeriesFolder
from tests.support.pieces import SERIES, holds, piece, shards, snapshot, write
from tests.support.shared import ROOT

DRIVER = """
import sys, time
from oial_dist.store import Store, writer
from tests.support.pieces import SERIES, shards
writer.FLUSH_SECONDS = 0.002
store = Store(sys.argv[1], sys.exit)
print("ready", flush=True)
sys.stdin.readline()
with store.writer() as saving:
    for count, one in enumerate(shards(0, int(sys.argv[2]), int(sys.argv[3]))):
        saving.add([one])
        while count % 16 == 0 and not saving.is_saved(SERIES):
            time.sleep(0.001)
        if count % 16 == 0:
            print(one.tally.span.stop, flush=True)
"""


def start_drivers(store, games, *shard_sizes):
    commands = [[sys.executable, "-c", DRIVER, store.location, str(games), str(size)] for size in shard_sizes]
    drivers = [subprocess.Popen(words, cwd=ROOT, stdin=-1, stdout=-1, text=True) for words in commands]
    assert [driver.stdout.readline() for driver in drivers] == ["ready\n"] * len(drivers)
    for driver in drivers:
        driver.stdin.close()
    return drivers


def segments_of(store):
    return sorted((store.folder / "series" / SERIES.key).glob("*.arrow"))


def fill_with_small_segments(store, count):
    for one in shards(0, 64 * count, 64):
        store.series_folder(SERIES.key).add([one])


@pytest.mark.extended
def test_two_drivers_write_and_compact_one_series_while_a_third_reads(store, notes):
    games = 2**21 + 77
    drivers = start_drivers(store, games, 2**10, 2**12)
    for count, line in enumerate(drivers[0].stdout):
        if count % 16 == 0:
            assert all(gap.start > int(line) * 0.99 for gap in store.cover(SERIES, games).missing)
    assert [driver.wait() for driver in drivers] == [0, 0]
    assert holds(store, games)
    assert len(segments_of(store)) < 20 and not notes


def test_a_killed_driver_loses_nothing_that_it_had_saved(store, notes):
    (driver,) = start_drivers(store, 2**23, 2**10)
    saved = int(next(itertools.islice(driver.stdout, 31, None)))
    driver.kill()
    driver.wait()
    assert holds(store, saved) and not notes


class Killed(BaseException):
    pass


def test_a_kill_at_any_step_of_a_compaction_loses_nothing(store, notes, tmp_path, monkeypatch):
    fill_with_small_segments(store, 10)
    for steps_left in itertools.count():
        copy = Store(str(shutil.copytree(store.folder, tmp_path / str(steps_left))), notes.append)
        countdown = itertools.count(steps_left, -1)

        def mortal(step, countdown=countdown):
            def take(*arguments, **options):
                if next(countdown) <= 0:  # The dead do not tidy up either.
                    raise Killed
                return step(*arguments, **options)

            return take

        with monkeypatch.context() as patch:
            for owner, step in ((os, "fsync"), (Path, "replace"), (Path, "unlink")):
                patch.setattr(owner, step, mortal(getattr(owner, step)))
            try:
                copy.series_folder(SERIES.key).compact()
                break
            except Killed:
                pass
        assert holds(copy, 640) and not notes
    assert steps_left > 10 and len(segments_of(copy)) == 1 and holds(copy, 640)


def test_a_reader_follows_games_that_a_compaction_moves(store):
    fill_with_small_segments(store, 10)

    class Overtaken(LocalFiles):
        def read(self, path):
            store.series_folder(SERIES.key).compact()
            return super().read(path)

    assert len(SeriesFolder(Overtaken(store.folder), SERIES.key, print).pieces()) == 10


def test_only_old_unfinished_files_are_swept_up(store):
    write(store, [piece(0, 64)])
    old, fresh = (segments_of(store)[0].with_name(name) for name in (".old.tmp", ".fresh.tmp"))
    old.write_bytes(b"ARROW1")
    fresh.write_bytes(b"ARROW1")
    os.utime(old, (0, 0))
    write(store, [piece(64, 128)])
    assert (old.exists(), fresh.exists(), holds(store, 128)) == (False, True, True)


def test_a_full_disk_ends_the_run_and_spoils_nothing(store, monkeypatch):
    write(store, [piece(0, 64)])
    before = snapshot(store.folder)

    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        patch.setattr(writer, "FLUSH_SECONDS", 0.01)
        with pytest.raises(RunError, match="No space left on device"), store.writer() as saving:
            while True:
                saving.add([piece(64, 128)])
                time.sleep(0.005)
    assert snapshot(store.folder) == before


def test_ctrl_c_keeps_what_was_added(store):
    with pytest.raises(KeyboardInterrupt), store.writer() as saving:
        saving.add([piece(0, 64)])
        raise KeyboardInterrupt
    assert holds(store, 64)


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-9], lambda data: b"", lambda data: data.replace(b"node", b"nodd")]
)
def test_a_damaged_segment_is_reported_set_aside_and_missed(store, notes, spoil):
    fill_with_small_segments(store, 3)
    victim = segments_of(store)[1]
    victim.write_bytes(spoiled := spoil(victim.read_bytes()))
    assert store.cover(SERIES, 192).missing == [Span(64, 128)]
    assert (store.folder / "damaged" / SERIES.key / victim.name).read_bytes() == spoiled
    write(store, [piece(64, 128)])
    assert holds(store, 192)
    assert len(notes) == 1 and victim.name in notes[0]


def test_a_damaged_segment_is_set_aside_though_the_games_are_on_another_volume(store, monkeypatch):
    def replace_within_a_volume(source, target):
        if ("series" in source.parts) != ("series" in target.parts):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return source.rename(target)

    monkeypatch.setattr("pathlib.Path.replace", replace_within_a_volume)
    write(store, [piece(0, 64)])
    (victim,) = segments_of(store)
    victim.write_bytes(b"spoiled")
    assert store.pieces(SERIES) == []
    assert not victim.exists()
    assert (store.folder / "damaged" / SERIES.key / victim.name).read_bytes() == b"spoiled"


def test_a_newer_store_is_refused_untouched(store):
    write(store, [piece(0, 64)])
    segments_of(store)[0].write_bytes(b"a new kind of segment")
    (store.folder / "oial-store.json").write_text(json.dumps({"format": 2}))
    before = snapshot(store.folder)
    for use in (Store.require_writable, Store.writer, Store.list_runs, lambda newer: newer.cover(SERIES, 64)):
        with pytest.raises(InputError, match="has format 2"):
            use(Store(store.location, print))
    assert snapshot(store.folder) == before


def test_files_that_other_programs_leave_are_passed_over(store, notes):
    write(store, [piece(0, 64)])
    (store.folder / "runs").mkdir()
    for folder in (segments_of(store)[0].parent, store.folder / "series", store.folder / "runs"):
        for name in (".DS_Store", "._0000.arrow", "notes.txt"):
            (folder / name).write_text("x")
    assert (holds(store, 64), store.series_keys(), store.list_runs(), notes) == (True, [SERIES.key], [], [])


def test_a_store_that_cannot_be_made_leaves_nothing_behind(tmp_path):
    (tmp_path / "file").write_text("mine")
    before = snapshot(tmp_path)
    for location in ("file", "file/store", f"new/{'x' * 300}"):
        with pytest.raises(InputError, match="cannot write there"):
            Store(str(tmp_path / location), print).require_writable()
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    "location", ["", "gs://bucket/x", "s3:/bucket", "s3://", "s3://key:hunter2@bucket/x", "s3://b/x?secret_key=hunter2"]
)
def test_locations_that_are_no_store_are_refused_without_repeating_secrets(location):
    with pytest.raises(InputError, match="store") as refusal:
        Store(location, print)
    assert "hunter2" not in str(refusal.value)


def test_home_and_file_urls_are_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    folder = tmp_path / "my results"
    assert {Store(location, print).folder for location in ("~/my results/", folder.as_uri())} == {folder}
