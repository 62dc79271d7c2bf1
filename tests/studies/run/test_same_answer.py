"""The command's answer is the same on every engine and cluster, and after a kill."""

import json
import shlex
import signal
import subprocess
import sys

import pexpect
import pytest

from oial_dist.games.accordion import Accordion
from oial_dist.series import Sampled
from oial_dist.store import Store
from tests.support.command import oial
from tests.support.ray_cluster import wait_until

pytestmark = pytest.mark.extended

ANSWER = ("games", "histogram", "checksum", "best", "stopped_at")


def answers(words, store):
    outcome = oial("run", "--json", *shlex.split(words), f"store={store}")
    assert outcome.status == 0, outcome.err
    assert not any(line["games_reused"] for line in outcome.lines)
    return [{key: line[key] for key in ANSWER} for line in outcome.lines]


def test_every_engine_worker_count_and_shard_size(tmp_path):
    counts = "-m games=1,63,1000003"
    expected = answers(f"{counts} cluster=inline engine=sliced", tmp_path / "sliced")
    assert [one["games"] for one in expected] == [1, 63, 1_000_003]
    scalar = f"{counts} cluster=inline engine=scalar cluster.workers=3 cluster.shard_games=5000"
    assert answers(scalar, tmp_path / "scalar") == expected
    reference = "-m games=choice(1,63) cluster=inline engine=reference cluster.shard_games=1"
    assert answers(reference, tmp_path / "reference") == expected[:2]


def test_ray_gives_the_inline_answer_and_stops_at_the_same_game(tmp_path):
    words = "-m until.wins=choice(1,300,1000000) games=1000003"
    on_ray = answers(f"{words} cluster.workers=2 cluster.shard_games=65536", tmp_path / "ray")
    assert on_ray == answers(f"{words} cluster=inline", tmp_path / "inline")
    assert [one["stopped_at"] is None for one in on_ray] == [False, False, True]


def stored_games(folder):
    return sum(
        piece.tally.span.size for piece in Store(str(folder), print).cover(Sampled(Accordion(), 0), 10**9).pieces
    )


def test_a_run_that_was_interrupted_then_killed_then_repeated(tmp_path):
    # The plain-Python engine cannot finish, so the signals always come in the middle.
    words = ["run", "--json", "games=1000003", "cluster=inline", f"store={tmp_path / 'store'}"]
    slow = ["-m", "oial_dist", *words, "engine=reference"]

    with pexpect.spawn(sys.executable, slow, timeout=90, encoding="utf-8", dimensions=(24, 100)) as terminal:
        terminal.expect(r"\d+%  \S+ of 1\.00M games  \S+/s  \d+ wins?  [\d,]+ \w+ left")
        terminal.sendintr()
        terminal.expect(r"To go on:\s+oial run games=1000003 ")
        terminal.expect(pexpect.EOF)
    after_interrupt = stored_games(tmp_path / "store")
    assert (terminal.exitstatus, after_interrupt > 0) == (130, True)

    with subprocess.Popen([sys.executable, *slow], stderr=subprocess.DEVNULL) as doomed:
        try:
            wait_until(lambda: stored_games(tmp_path / "store") > after_interrupt)
        finally:
            doomed.kill()
    assert doomed.returncode == -signal.SIGKILL

    repeated = json.loads(oial(*words).out)
    assert repeated["games_reused"] > after_interrupt
    assert [{key: repeated[key] for key in ANSWER}] == answers("games=1000003 cluster=inline", tmp_path / "unbroken")
    statuses = [record.status for record in Store(str(tmp_path / "store"), print).list_runs()]
    assert statuses == ["interrupted", "interrupted", "finished"]


def line_of(words, store):
    (line,) = oial(*words, f"store={store}").lines
    return line


@pytest.mark.lengthy
@pytest.mark.timeout(600)
def test_a_race_of_the_full_pack_saves_games_and_ends_alike_inline_on_ray_and_after_a_kill(tmp_path):
    words = ["race", "--json", "--aim", "1/365", "sweep=house_rules"]
    inline = line_of([*words, "cluster=inline"], tmp_path / "inline")
    assert inline["decided"]
    assert len(inline["points"]) >= 200
    assert inline["games"] <= len(inline["points"]) * inline["points"][0]["games"] / 10
    assert line_of([*words, "cluster.workers=2"], tmp_path / "ray")["points"] == inline["points"]

    killed = tmp_path / "killed"
    command = [sys.executable, "-m", "oial_dist", *words, "cluster=inline", f"store={killed}"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as doomed:
        try:
            wait_until(lambda: len(list(killed.glob("series/*/*.arrow"))) > 2 * len(inline["points"]))
        finally:
            doomed.kill()
    resumed = line_of([*words, "cluster=inline"], killed)
    assert doomed.returncode == -signal.SIGKILL
    assert 0 < resumed["games_reused"] < resumed["games"]
    assert resumed["points"] == inline["points"]


def test_a_comparison_with_a_margin_ends_alike_inline_and_on_ray(tmp_path):
    words = ["compare", "--json", "classic", "coin_flip", "piquet", "until.margin=2%"]
    inline, on_ray = (line_of([*words, f"cluster={kind}"], tmp_path / kind) for kind in ("inline", "local"))
    assert (on_ray["variants"], on_ray["comparisons"]) == (inline["variants"], inline["comparisons"])
