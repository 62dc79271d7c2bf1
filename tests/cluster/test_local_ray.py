"""The private Ray of a default run: what it plays, whom it talks to, and what it leaves behind."""

import ipaddress
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from oial_dist import kernels
from oial_dist.cluster import ClusterSettings, Job, Pool
from oial_dist.cluster.quiet import private_folder, quiet_environment
from oial_dist.errors import RunError
from oial_dist.model.span import Span
from tests.support.pools import CLASSIC, tallies_of
from tests.support.ray_cluster import SCRIPTS, actors_under, alive, isolated, kill_tree, named, wait_until
from tests.support.servers import unused_port
from tests.support.shared import ROOT


def keeper_under(parent):
    return wait_until(lambda: named("cluster/keeper.py", parent.children()))[0]


def is_loopback(text):
    address = ipaddress.ip_address(text)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def test_a_private_ray_plays_survives_a_killed_actor_and_leaves_nothing(monkeypatch, tmp_path, capfd):
    deep = tmp_path / ("too long for a socket " * 5)
    deep.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(deep))
    monkeypatch.setenv("RAY_ADDRESS", f"127.0.0.1:{unused_port()}")
    environment, notes = dict(os.environ), []
    job = Job((CLASSIC,), (Span(0, 1_000_003),))
    expected = kernels.play(job.series, job.spans[0])

    with Pool(ClusterSettings(workers=2, shard_games=2**14), notes.append) as pool:
        with pool.play([Job((CLASSIC,), (Span(2**40, 10**15),))]) as endless:
            first = next(shards for shards in endless if shards and pool.describe()["workers"] == 2)
        assert first[0].pieces[0].build == kernels.build_id()
        assert tallies_of(pool, job) == expected

        keeper = keeper_under(psutil.Process())
        actors_under(keeper)[0].kill()
        assert tallies_of(pool, job) == expected

        folder, processes = Path(keeper.cwd()), [keeper, *keeper.children(recursive=True)]
        sockets = [socket for socket in psutil.net_connections() if socket.pid in {one.pid for one in processes}]
        assert len(sockets) > 5
        assert all(is_loopback(end.ip) for socket in sockets for end in (socket.laddr, socket.raddr) if end)
        assert pool.driver_cpu_seconds() > time.process_time()

    assert not alive(processes)
    assert not folder.exists()
    assert not list(deep.iterdir())
    assert dict(os.environ) == environment
    assert capfd.readouterr() == ("", "")
    assert sum("Lost a worker" in note for note in notes) == 1


def endless_run(folder):
    """`oial run` in a session of its own, once it has stored some games."""
    run = psutil.Popen(
        [SCRIPTS / "oial", "run", "games=1e15", "cluster.workers=1"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A shell's background jobs ignore it.
    )
    try:
        wait_until(lambda: list(folder.glob("oial-results/series/*/*.arrow")))
    except BaseException:
        kill_tree(run)
        raise
    return run


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        (signal.SIGKILL, -signal.SIGKILL),
        pytest.param(signal.SIGINT, 130, marks=pytest.mark.extended),
        pytest.param(signal.SIGTERM, 130, marks=[pytest.mark.extended, pytest.mark.lengthy]),
    ],
)
def test_nothing_outlives_the_driver(tmp_path, ending, status):
    run = endless_run(tmp_path)
    folder, processes = Path(keeper_under(run).cwd()), run.children(recursive=True)
    os.killpg(run.pid, ending)  # As a terminal does. The group is the one that `endless_run` made.
    out, err = run.communicate(timeout=60)
    assert (run.returncode, out) == (status, "")
    assert not re.search("Traceback|ray", err), err
    wait_until(lambda: not alive(processes) and not folder.exists(), 30)


def test_an_interrupt_while_ray_starts_leaves_nothing():
    with Pool(ClusterSettings(workers=1), print) as pool:
        pool.start()
        keeper = keeper_under(psutil.Process())
        wait_until(lambda: len(keeper.children(recursive=True)) > 2)
        folder, processes = Path(keeper.cwd()), keeper.children(recursive=True)
    assert not alive(processes)
    assert not folder.exists()


def test_a_driver_that_ray_takes_down_with_it_is_one_line():
    with Pool(ClusterSettings(workers=1), print) as pool:
        pool.start()
        wait_until(lambda: keeper_under(psutil.Process()).children())[0].kill()
        with pytest.raises(RunError, match=r"the local Ray has stopped\. Repeat the command"):
            tallies_of(pool, Job((CLASSIC,), (Span(0, 1),)))


CALLER = """
import json, os, ray
from oial_dist.cluster import ClusterSettings, Job, Pool
from oial_dist.cluster.quiet import OBJECT_STORE_BYTES
from oial_dist.model.span import Span
from tests.support.pools import CLASSIC, tallies_of
from tests.support.ray_cluster import wait_until

ray.init("local", num_cpus=1, object_store_memory=OBJECT_STORE_BYTES, include_dashboard=False)
environment = dict(os.environ)
with Pool(ClusterSettings(), print) as pool:
    (tally,) = tallies_of(pool, Job((CLASSIC,), (Span(0, 100_003),)))
assert dict(os.environ) == environment
wait_until(lambda: ray.available_resources().get("CPU") == 1)
print(json.dumps([pool.describe()["kind"], tally.checksum, "numba" in __import__("sys").modules]))
"""


@pytest.mark.extended
def test_a_ray_that_the_caller_started_is_used_and_left_running():
    folder = private_folder()
    try:
        command = [sys.executable, "-c", CALLER]
        done = subprocess.run(command, cwd=ROOT, env=quiet_environment(folder), capture_output=True, timeout=120)
    finally:
        shutil.rmtree(folder)
    assert done.returncode == 0, done.stderr.decode()
    (expected,) = kernels.play([CLASSIC], Span(0, 100_003))
    assert json.loads(done.stdout.splitlines()[-1]) == ["caller", expected.checksum, False]


@pytest.mark.extended
def test_a_default_run_contacts_no_other_host(tmp_path):
    """In a network that has only loopback, where an attempt would reach nobody, but strace would see it."""
    trace = "strace -f -qq --seccomp-bpf -e trace=connect,bind,sendto -e signal=none -o trace"
    command = isolated(*trace.split(), SCRIPTS / "oial", "run", "games=1e8")
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=150)
    assert done.returncode == 0, done.stderr
    calls = (tmp_path / "trace").read_text()
    addresses = set(re.findall(r'(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"', calls))
    assert addresses and all(map(is_loopback, addresses)), addresses
    assert "htons(53)" not in calls
