"""What the store, MLflow and `oial watch` know of a run while it goes on, and once it has been cut short."""

import os
import shlex
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from unittest.mock import Mock, patch

import pytest
from werkzeug.wrappers import Response

from oial_dist.base.record import RunRecord, Snapshot, StatusUpdate
from oial_dist.history import watching
from oial_dist.sampling import filling
from oial_dist.store import Store, drivers
from oial_dist.store.run_folder import RunFolder
from oial_dist.studies import reporting
from oial_dist.tracking.live import metric_gap
from tests.support.command import oial
from tests.support.mlflow_client import client_of
from tests.support.ray_cluster import wait_until
from tests.support.servers import mlflow_server, s3_server

SMALL = "rules.deck.ranks=3", "games=256", "cluster.shard_games=64"


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(reporting, "REPORT_SECONDS", 0.02)
    monkeypatch.setattr(filling, "_REVIEW_SECONDS", 0)
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(watching, "START_SECONDS", 0.05)
    monkeypatch.setattr(watching, "_STALE_SECONDS", 0.02)


@contextmanager
def at(games, act):
    """Hold the run when it has so many games, and call `act` with its record."""
    update, acted = reporting.Reporter.update, []

    def held(reporter, snapshot):
        update(reporter, snapshot)
        if snapshot.games_done >= games and not acted:
            acted.append(snapshot)
            act(reporter._record)

    with patch.object(reporting.Reporter, "update", held), patch("oial_dist.cluster.inline.drain", one_event):
        yield
    assert acted


def one_event(queue, timeout):
    return [queue.get()]


def interrupt(_record):
    raise KeyboardInterrupt


def in_mlflow(store, run_id, tracking=None):
    known = Store(str(store), print).run_folder(run_id).mlflow_ids()
    return client_of(tracking or store).get_run(known[-1]).data if known else None


def shown(store, run_id):
    return oial("show", run_id, "--json", f"store={store}").lines[0]


def test_a_sweep_is_seen_in_the_store_and_in_mlflow_while_it_runs_and_is_audited_afterwards(command, shared_store):
    seen = {}

    def look(record):
        folder = Store(str(shared_store), print).run_folder(record.run_id)
        wait_until(lambda: (told := folder.progress()) and told.snapshot.games_done == 384)
        wait_until(lambda: (data := in_mlflow(shared_store, record.run_id)) and data.metrics.get("games_done") == 384)
        seen.update(line=shown(shared_store, record.run_id), data=in_mlflow(shared_store, record.run_id))
        seen["listed"] = oial("runs", record.run_id, f"store={shared_store}").out

    with at(384, look):
        outcome = command("run", "-m", "seed=7001,7002", *SMALL, "--json")
    assert outcome.status == 0, outcome.err
    progress, data, sweep_id = seen["line"]["progress"], seen["data"], outcome.lines[0]["sweep_id"]
    (odds,) = progress["odds"]
    assert (progress["games_total"], progress["workers"], progress["points"]) == (512, 1, 2)
    assert progress["games_per_second"] > 0 and progress["seconds_left"] > 0
    assert (odds["name"], odds["games"]) == ("classic deck.ranks=3 seed=7002", 128)
    assert odds["wins"] == command("run", *SMALL, "seed=7002", "games=128", "--json").lines[0]["wins"]
    assert data.metrics["workers"] == 1
    assert not {"win_rate_so_far", "one_in_so_far"} & data.metrics.keys()  # They would pass for the sweep's own.
    assert data.metrics["seconds_left"] > 0 and "games" not in data.metrics
    assert data.tags["oial.progress"].startswith("75%: 384 of 512 games") and "seed=7002" in data.tags["oial.progress"]
    assert data.tags["oial.result"] == data.tags["oial.progress"]
    assert "running at 75%: 384 of 512 games" in seen["listed"] and " left" in seen["listed"]

    ended, line = in_mlflow(shared_store, sweep_id), shown(shared_store, sweep_id)
    assert [ended.metrics[name] for name in ("games", "games_done", "points_done", "seconds_left")] == [512, 512, 2, 0]
    assert (line["games_done"], line["progress"], "oial.resume" in ended.tags) == (512, None, False)
    assert oial("audit", sweep_id, f"store={shared_store}").status == 0


def test_an_interrupted_run_says_everywhere_how_far_it_came_and_how_to_go_on(command, shared_store):
    with at(128, interrupt):
        outcome = command("run", *SMALL, "seed=7003")
    *_, said, again = map(str.strip, outcome.err.splitlines())
    assert (outcome.status, said.partition(". ")[0]) == (130, "Interrupted at 50%: 128 of 256 games")
    place = f"store={shared_store}"
    (line,) = oial("runs", "--json", "seed=7003", place).lines
    assert (line["games_done"], line["progress"]["resume"], line["progress"]["seconds_left"]) == (128, again, None)
    assert "interrupted at 50%: 128 of 256 games" in oial("runs", "seed=7003", place).out
    watched = oial("watch", line["run_id"], place)
    assert watched.status == 3 and again in watched.out and again in oial("show", line["run_id"], place).out
    data = in_mlflow(shared_store, line["run_id"])
    assert (data.metrics["games_done"], data.tags["oial.resume"]) == (128, again)
    assert data.tags["oial.result"].startswith("⚠ INTERRUPTED at 50%: 128 of 256 games")
    assert oial("audit", line["run_id"], place).status == 0
    with patch("oial_dist.present.figures.png", return_value=b""):
        assert oial(*shlex.split(again)[1:], "--json").lines[0]["games_reused"] == 128


@pytest.mark.parametrize("is_stuck", [False, True])
def test_a_run_neither_fails_nor_waits_with_its_progress(command, monkeypatch, is_stuck):
    tried, over = threading.Event(), threading.Event()

    def refuse(folder, update):
        tried.set()
        over.wait(None if is_stuck else 0)
        raise OSError("no room")

    monkeypatch.setattr(RunFolder, "save_progress", refuse)
    monkeypatch.setattr(reporting, "_LAST_WORD_SECONDS", 0.05)
    try:
        with at(64, lambda _record: tried.wait(60)):
            outcome = command("run", *SMALL, f"seed={7004 + is_stuck}", "--json")
    finally:
        over.set()
    assert (outcome.status, outcome.lines[0]["games"], "room" in outcome.err) == (0, 256, False)


def test_a_long_run_adds_few_values_to_mlflow():
    seconds, logged = 0, 0
    while seconds < 86_400:
        seconds, logged = seconds + max(2, metric_gap(seconds)), logged + 1
    assert metric_gap(599) == 0 and logged < 2000


class Elsewhere:
    """A run on another machine, whose every step is taken when the watcher pauses."""

    def __init__(self, folder, monkeypatch):
        self.store, self.place, self.steps = Store(str(folder), print), f"store={folder}", []
        self.store.require_writable()
        heartbeat = self.store.heartbeat()
        with patch.object(drivers, "_machine", lambda: "another"):
            heartbeat._beat(self.store._files)
        self.record = RunRecord("toy", "far away", "oial toy", {}, {}, environment={"driver": heartbeat.driver_id})
        monkeypatch.setattr(watching.time, "sleep", self._pause)

    def _pause(self, seconds):
        self.steps.pop(0)() if self.steps else threading.Event().wait(seconds)

    def begin(self):
        self.store.save_run(self.record)

    def reach(self, games):
        update = StatusUpdate(Snapshot(games, 100, 10.0, 3, 6.0, 4), "", "oial toy again", time.time(), games, False)
        return lambda: self.store.run_folder(self.record.run_id).save_progress(update)

    def finish(self):
        self.store.save_run(replace(self.record, status="finished", result={"games": 100}, ended=time.time()))


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    return Elsewhere(tmp_path / "store", monkeypatch)


def test_watch_waits_for_a_run_to_begin_and_follows_it_to_its_end(elsewhere):
    elsewhere.steps = [elsewhere.begin, elsewhere.reach(10), elsewhere.reach(40), elsewhere.finish]
    watched = oial("watch", "--json", elsewhere.place)
    told = [(line["status"], line["games_done"], line["workers"]) for line in watched.lines]
    assert (watched.status, told) == (0, [("running", 10, 4), ("running", 40, 4), ("finished", 100, 0)])
    assert len({tuple(line) for line in watched.lines}) == 1


def test_watch_ends_when_a_distant_driver_has_long_been_silent(elsewhere, monkeypatch):
    elsewhere.begin()
    elsewhere.steps = [elsewhere.reach(40), lambda: monkeypatch.setattr(drivers, "SILENCE_SECONDS", 0)]
    monkeypatch.setattr(watching, "SILENCE_SECONDS", 0.01)
    watched = oial("watch", elsewhere.place)
    assert " 40%  40 of 100 games, 10/s, 3 wins, 6 s left, 4 workers\n" in watched.err and "No word" in watched.err
    assert watched.status == 3 and "interrupted at 40%: 40 of 100 games; its process was killed" in watched.out
    assert "oial toy again" in watched.out


def test_damaged_progress_is_as_good_as_none(elsewhere):
    elsewhere.begin()
    (elsewhere.store.folder / "runs" / elsewhere.record.run_id / "progress.json").write_text('{"format": 1')
    (line,) = oial("runs", "--json", elsewhere.place).lines
    assert (line["status"], line["games_done"], line["progress"]) == ("running", 0, None)


def test_watch_needs_a_run(refusal, tmp_path):
    assert "there is no store" in refusal("watch", "r12")
    outcome = oial("watch")
    assert (outcome.status, list(tmp_path.iterdir())) == (2, []) and "error: No runs" in outcome.err


@pytest.mark.extended
def test_a_driver_is_watched_through_s3_and_a_server_until_it_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.2)
    monkeypatch.setattr(watching, "json_line", printing := Mock(wraps=watching.json_line))
    with s3_server() as s3, mlflow_server(tmp_path / "server") as server:
        store, refused = s3.new_store(), []
        places = f"store={store}", f"tracking.uri={server.url}"

        def refuse_the_first_update(request):
            if request.method == "PUT" and request.path.endswith("progress.json") and not refused:
                refused.append(request)
                return Response(status=503)
            return None

        def kill_when_mlflow_has_games():
            with suppress(AssertionError):
                (run_id,) = wait_until(Store(store, print).run_ids)
                wait_until(lambda: (data := in_mlflow(store, run_id, server.url)) and data.metrics.get("games_done"))
                wait_until(lambda: (told := Store(store, print).run_folder(run_id).progress()) and told.snapshot.wins)
                wait_until(lambda: printing.called)  # Or the run might die between two of the watcher's looks.
            driver.kill()

        s3.intercept = refuse_the_first_update
        words = ["run", "rules.deck.ranks=4", "games=1e9", "engine=reference", "cluster=inline", *places]
        with subprocess.Popen([sys.executable, "-m", "oial_dist", *words], cwd=tmp_path, env=os.environ) as driver:
            (killer := threading.Thread(target=kill_when_mlflow_has_games)).start()
            monkeypatch.setattr(watching, "START_SECONDS", 90)
            watched = oial("watch", "--json", *places)
            killer.join()
        first, last = watched.lines[0], watched.lines[-1]
        assert refused and (watched.status, first["status"], last["status"]) == (3, "running", "interrupted")
        assert oial("sync", *places).status == 0
        data = in_mlflow(store, last["run_id"], server.url)
        assert data.metrics["games_done"] >= last["games_done"] > 0 and data.tags["oial.resume"] == last["resume"]
        assert oial("audit", last["run_id"], *places).status == 0
