"""jobs/slurm.sbatch on a real Slurm. The head is on the node `first`, and a worker on `second`."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from oial_dist.series import Span, play
from oial_dist.store import Store
from tests.support import slurm as real_slurm
from tests.support.pools import CLASSIC
from tests.support.ray_cluster import SCRIPTS, assert_private, named, wait_until
from tests.support.servers import PORTS
from tests.support.shared import ROOT
from tests.support.slurm import FREE_PORTS, HOSTS, slurm_cluster

ENDLESS = 10**15


class Job:
    """The reference engine needs no compiling, and plays so few games that they are quickly checked."""

    def __init__(self, slurm, games, folders):
        self._slurm, self._folders = slurm, folders
        options = ["--parsable", "--nodes=2", "--cpus-per-task=1", f"--export=PATH={SCRIPTS}:{os.environ['PATH']}"]
        words = ["--json", f"games={games}", "engine=reference"]
        self.id = slurm.run("sbatch", *options, ROOT / "jobs/slurm.sbatch", *words)

    @property
    def log(self):
        return Path(f"slurm-{self.id}.out").read_text()

    def wait_for_ray(self):
        for node in HOSTS:
            (raylet,) = wait_until(lambda node=node: named("raylet/raylet", self._slurm.processes(node)))
            self._folders[node, raylet.pid] = Path(re.search(r"--temp_dir=(\S+)", " ".join(raylet.cmdline()))[1])

    def wait_for_end(self):
        """Its exit status."""
        wait_until(lambda: not self._slurm.run("squeue", "--noheader", f"--jobs={self.id}"))
        return int(re.search(r" ExitCode=(\d+)", self._slurm.run("scontrol", "show", "job", self.id))[1])


def stored_pieces():
    return Store("oial-results", print).cover(CLASSIC, ENDLESS).pieces if Path("oial-results/series").exists() else []


def wait_for_games_from(*nodes):
    """Games that are new, and were played on each of these nodes."""
    begin = max((piece.tally.span.stop for piece in stored_pieces()), default=0)

    def hosts():
        return " ".join(piece.host for piece in stored_pieces() if piece.tally.span.start >= begin)

    wait_until(lambda: all(HOSTS[node] in hosts() for node in nodes))


def listening_ports(slurm, node):
    """Those of every program but Slurm's own."""
    listed = slurm.run("nsenter", f"--net=/run/netns/{node}", "ss", "--listening", "--tcp", "--numeric", "--processes")
    return {int(port) for port in re.findall(r'^LISTEN \S* .*?:(\d+) .*users:\(\("(?!slurm|srun)', listed, re.M)}


@pytest.fixture
def folders():
    """Ray's folder on each node of each attempt. A node without power cannot remove its own."""
    seen = {}
    yield seen
    for folder in seen.values():
        shutil.rmtree(folder.parent, ignore_errors=True)


@pytest.fixture
def slurm(tmp_path, monkeypatch, folders):
    if not real_slurm.can_start() and not os.getenv("CI"):
        pytest.skip("needs root, Slurm and MUNGE")
    monkeypatch.chdir(tmp_path)
    with slurm_cluster(tmp_path) as started:
        yield started
    for log in sorted(tmp_path.glob("slurm-*.out")):
        print(log.read_text())


@pytest.mark.extended
@pytest.mark.timeout(600)
@pytest.mark.lengthy
def test_a_job_outlasts_a_requeue_a_lost_node_and_its_time_limit(slurm, folders):
    def nodes_with_a_folder_left():
        return [node for (node, _), folder in folders.items() if folder.parent.exists()]

    job = Job(slurm, ENDLESS, folders)
    job.wait_for_ray()
    wait_for_games_from("first", "second")
    for (node, _), folder in folders.items():
        assert_private(folder)
        ports = listening_ports(slurm, node)
        drawn = ports - set(FREE_PORTS)  # Only the head's server for clients cannot be handed its port.
        assert ports > drawn and [port in PORTS for port in drawn] == ([True] if node == "first" else [])

    slurm.run("scontrol", "requeue", job.id)
    wait_until(lambda: "attempt 2" in job.log)
    assert "attempt 1" in job.log and not nodes_with_a_folder_left()
    job.wait_for_ray()
    wait_for_games_from("first", "second")

    slurm.cut_power("second")
    wait_for_games_from("first")
    slurm.run("scancel", "--batch", "--signal=TERM", job.id)  # What Slurm sends a minute before the time is up.
    assert job.wait_for_end() == 130
    assert [record.status for record in Store("oial-results", print).list_runs()] == ["interrupted"] * 2

    slurm.switch_on("second")
    kept = [piece.tally.span for piece in stored_pieces()]
    games = kept[-1].stop + 1000
    job = Job(slurm, games, folders)
    # The run is held still, so that it cannot end before the worker is there.
    run = wait_until(lambda: named(f"{SCRIPTS}/oial run", slurm.processes("first")))[0]
    run.suspend()
    job.wait_for_ray()
    run.resume()
    assert job.wait_for_end() == 0
    assert not re.search(r"\x1b|srun|slurmstepd|error|Killed|\bRay\b", job.log)
    assert nodes_with_a_folder_left() == ["second"]  # That of the power cut.
    assert not any(named("ray", slurm.processes(node)) for node in HOSTS)

    (played,) = (json.loads(line) for line in job.log.splitlines() if line.startswith("{"))
    (alone,) = play((CLASSIC,), Span(0, games))
    assert (played["games"], played["checksum"]) == (games, f"{alone.checksum:016x}")
    assert played["games_reused"] == sum(span.size for span in kept)
