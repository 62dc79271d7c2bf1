"""The store on a real S3 server on loopback."""

import threading
import time

import pytest

from oial_dist.errors import InputError, RunError
from oial_dist.model.record import RunRecord
from oial_dist.model.span import Span
from oial_dist.store import Store, s3, writer
from oial_dist.store.s3 import S3Files
from tests.support.pieces import SERIES, holds, piece, shards, write
from tests.support.servers import SECRET_KEY, s3_server, unused_port


@pytest.fixture
def server():
    with s3_server() as running:
        yield running


@pytest.fixture
def store(server, notes):
    made = Store(server.new_store(), notes.append)
    assert not made.exists()
    made.require_writable()
    return made


def wait_for(condition):
    while not condition():
        time.sleep(0.01)


def test_games_and_runs_are_kept_compacted_and_mended(store, notes):
    for one in shards(0, 640, 64):
        store.series_folder(SERIES.key).add([one])
    files = S3Files(store.location, print)
    victim = f"series/{SERIES.key}/{min(files.entries(f'series/{SERIES.key}')).name}"
    files.write(victim, files.read(victim)[:-1])
    write(store, [piece(640, 704)])
    assert store.cover(SERIES, 704).missing == [Span(0, 64)]
    assert [len(files.entries(f"{folder}/{SERIES.key}")) for folder in ("series", "damaged")] == [1, 1]
    assert len(notes) == 1

    record = RunRecord("run", "name", "oial run", {}, {}, status="finished")
    store.save_run(record)
    again = Store(store.location + "/", print)
    assert again.exists() and again.list_runs() == [record] == [again.load_run(record.run_id[:4])]


def test_an_outage_is_waited_out_and_loses_nothing(store, server, notes, monkeypatch):
    monkeypatch.setattr(writer, "FLUSH_SECONDS", 0.02)
    with store.writer() as saving:
        server.stop()
        saving.add(shards(0, 640, 64))
        wait_for(lambda: notes)
        saving.add(shards(640, 1280, 64))
        assert not saving.is_saved(SERIES)
        threading.Timer(0.1, server.start).start()
    server.stop()
    threading.Timer(0.1, server.start).start()
    assert holds(store, 1280)
    assert ["Keeping games in memory" in notes[0], "answers again" in notes[1]] == [True, True]
    assert SECRET_KEY not in "".join(notes)


def test_an_outage_that_lasts_ends_the_run(store, server, monkeypatch):
    monkeypatch.setattr(S3Files, "patience", 0.05)
    monkeypatch.setattr(writer, "FLUSH_SECONDS", 0.02)
    server.stop()
    with pytest.raises(RunError, match="cannot write to the store s3://"):
        write(store, [piece(0, 64)])
    with pytest.raises(RunError, match="cannot read the store s3://"):
        store.cover(SERIES, 64)


def test_ctrl_c_does_not_wait_for_an_outage(store, server, notes):
    server.stop()
    with pytest.raises(KeyboardInterrupt), store.writer() as saving:
        saving.add([piece(0, 64)])
        raise KeyboardInterrupt
    assert "The last games were not saved" in notes[-1]


def test_a_missing_bucket_or_server_is_bad_input(server):
    with pytest.raises(InputError, match="bucket does not exist"):
        Store("s3://no-such-bucket/x", print).require_writable()
    with pytest.raises(InputError, match="cannot write there") as refusal:
        Store(f"s3://bucket/x?endpoint_override=http://127.0.0.1:{unused_port()}", print).require_writable()
    assert SECRET_KEY not in str(refusal.value) and "\n" not in str(refusal.value)


def test_a_private_server_without_credentials_is_not_left_to_the_cloud_lookup(server, monkeypatch, tmp_path):
    assert not s3.connection_options("bucket", {})["anonymous"]
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in s3._CREDENTIAL_SOURCES:
        monkeypatch.delenv(name, raising=False)
    assert s3.connection_options("bucket", {})["anonymous"]
