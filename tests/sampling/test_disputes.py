"""After a failed spot check, no retry ends as a success on top of the games in doubt."""

import itertools
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from oial_dist.base.errors import CheckError
from oial_dist.cluster import ClusterSettings, Pool, inline, spot_checks, worker
from oial_dist.sampling import disputes
from oial_dist.sampling.filling import Wanted, fill
from oial_dist.series import Span, play
from oial_dist.store import Store
from oial_dist.store.series_folder import SeriesFolder
from oial_dist.store.suspects import Notice
from tests.support import pieces
from tests.support.command import oial
from tests.support.pools import CLASSIC

WORDS = "engine=scalar", "cluster=inline", "cluster.workers=3", "cluster.shard_games=16"
GAMES = 256


def spoilt(tally):
    return replace(tally, checksum=(tally.checksum + tally.span.size) % 2**64)


class Nodes:
    """Three inline workers that pass for three machines, of which some miscount."""

    def __init__(self, monkeypatch):
        self.patch, self.store = monkeypatch.setattr, Store("oial-results", print)
        self.miscount()
        names, honest = itertools.cycle(["bad/1", "good/2", "other/3"]), worker.Worker._play

        def play_on_node(player, task, seconds):
            played = honest(player, task, seconds)
            if (player._node.partition("/")[0], task.engine) not in self._faults:
                return played
            shards = [tuple(replace(one, tally=spoilt(one.tally)) for one in shard) for shard in played.shards]
            return played._replace(shards=shards, sample=list(map(spoilt, played.sample)))

        self.patch(inline, "socket", SimpleNamespace(gethostname=lambda: next(names)))
        self.patch(worker.Worker, "_play", play_on_node)
        # In turns, since a thread that is starved might get no task that is checked.
        self.patch(inline._Thread, "assign", lambda thread, task: thread._events.put(thread._worker.play(task)))
        self.patch("oial_dist.present.figures.png", lambda *_, **__: b"")

    def miscount(self, *faults, is_checked=True):
        """A fault is a machine and an engine. Runs so short earn no spot check, unless they are given the credit."""
        self._faults, credit = faults, 5.0 if faults and is_checked else 0.0
        self.patch(spot_checks.SpotChecks, "earn", lambda checks, _: setattr(checks, "_earned", credit))

    def fill(self, games=GAMES):
        with Pool(ClusterSettings("inline", workers=3, shard_games=16), print) as pool:
            return fill([Wanted(CLASSIC, games, "scalar")], self.store, pool)[0]

    def fail(self, *faults, games=4 * GAMES):
        self.miscount(*faults)
        with pytest.raises(CheckError, match="failed a spot check") as failure:
            self.fill(games)
        self.miscount()
        return str(failure.value)

    def machines(self):
        return {piece.host.partition("/")[0] for piece in self.store.pieces(CLASSIC)}


@pytest.fixture
def nodes(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Nodes(monkeypatch)


def truth(games=GAMES):
    return play([CLASSIC], Span(0, games), "scalar")[0]


def test_a_retry_plays_the_games_of_a_faulty_node_again(nodes):
    nodes.miscount(("bad", "scalar"), is_checked=False)
    (earlier,) = oial("run", "--json", *WORDS, "games=1024").lines
    nodes.miscount(("bad", "scalar"))
    failed = oial("run", *WORDS, "games=2048")
    assert failed.status == 1 and "node bad/1 failed a spot check" in failed.err and earlier["run_id"] in failed.err
    assert nodes.machines() == {"good", "other"} and list(Path("oial-results/suspect").rglob("*.arrow"))
    assert nodes.store.run_folder(earlier["run_id"]).audit()["verdict"] == "fail"
    nodes.miscount()
    assert all(f"audit failed for 1 run: {earlier['run_id']}" in oial(verb).err for verb in ("runs", "export"))
    (retried,) = oial("run", "--json", *WORDS, "games=1024").lines
    assert retried["checksum"] == truth(1024).checksum_text and 0 < retried["games_reused"] < 1024
    odds = oial("odds", "--json", "cluster=inline")
    assert odds.lines[0]["source"]["run_id"] == retried["run_id"]
    (audit,) = oial("audit", "--json", earlier["run_id"], "cluster=inline").lines
    assert audit["verdict"] == "fail" and "The result has checksum" in str(audit)


def test_the_node_that_checks_may_be_the_wrong_one(nodes):
    nodes.fill()
    told = nodes.fail(("bad", "reference"))
    assert "engine of node bad/1. The driver agrees with node" in told and nodes.machines() == {"good", "other"}


def test_a_machine_cannot_clear_itself(nodes):
    nodes.fill()
    nodes.patch(disputes, "machine_of", lambda node: "here")
    nodes.patch(disputes, "socket", SimpleNamespace(gethostname=lambda: "here"))
    assert "can clear neither" in nodes.fail(("bad", "scalar"))


def test_a_fault_in_an_engine_puts_every_machine_in_doubt(nodes):
    nodes.patch(disputes, "play", lambda *job: [spoilt(one) if job[2] == "scalar" else one for one in play(*job)])
    assert "may be in an engine" in nodes.fail(*((machine, "scalar") for machine in ("bad", "good", "other")))
    assert nodes.machines() == set()


def test_a_retry_checks_every_node_however_short_it_is(nodes):
    nodes.fail(("bad", "scalar"))
    nodes.miscount(("bad", "scalar"), is_checked=False)
    with pytest.raises(CheckError, match="node bad/1 failed a spot check"):
        nodes.fill(1024)


def test_the_retry_finishes_what_a_killed_driver_began(nodes, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    nodes.miscount(("bad", "scalar"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(disputes, "_referee", die)
        nodes.fill(1024)
    assert "bad" in nodes.machines()
    nodes.miscount()
    assert nodes.fill(1024).tally == truth(1024)
    assert nodes.fill(1024).games_reused == 1024, "the games that a mended machine plays later are kept"


def test_joined_rows_go_if_the_machine_may_be_in_them(nodes):
    hosts = ["bad/earlier", "a,bad/1", "a,b,...", "a,badger/1", "a"]
    pieces.write(nodes.store, [pieces.piece(at, at + 1, host=host) for at, host in enumerate(hosts)])
    nodes.store.suspects.save(Notice("it failed.", [pieces.SERIES.key], ["bad"]))
    disputes.Disputes(nodes.store, [pieces.SERIES.key])
    assert [piece.host for piece in nodes.store.pieces(pieces.SERIES)] == hosts[3:]


def test_a_run_that_has_taken_games_which_another_then_doubts_fails_too(nodes):
    nodes.fill()
    read = SeriesFolder.pieces

    def read_and_then_doubt(folder):
        found = read(folder)
        nodes.store.suspects.save(Notice("node bad/1 failed.", [CLASSIC.key], ["bad"], is_carried_out=True))
        return found

    nodes.patch(SeriesFolder, "pieces", read_and_then_doubt)
    with pytest.raises(CheckError, match="in another run of the same games, node bad/1 failed"):
        nodes.fill()
