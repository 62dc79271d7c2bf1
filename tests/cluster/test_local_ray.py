"""The private Ray of a default run: what it plays, whom it talks to, and what it leaves behind."""

import ipaddress
import itertools
import json
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from oial_dist.base.errors import RunError
from oial_dist.cluster import ClusterSettings, Job, Pool, worker
from oial_dist.cluster.private_ray import private_environment, private_folder
from oial_dist.cluster.protocol import Abandon, Assign, Lost, Pickled, Task
from oial_dist.engines.machine import build_id
from oial_dist.series import Span, play
from tests.support.pools import CLASSIC, tallies_of
from tests.support.ray_cluster import (
    SCRIPTS,
    actors_under,
    alive,
    assert_private,
    isolated,
    kill_tree,
    named,
    wait_until,
)
from tests.support.servers import unused_port
from tests.support.shared import ROOT

SMALL = Job((CLASSIC,), (Span(0, 100_003),))


def supervisor_under(parent):
    return wait_until(lambda: named("oial_dist.cluster.ray_driver", parent.children()))[0]


def folder_of(supervisor):
    return Path(supervisor.cmdline()[-1])


def is_loopback(text):
    address = ipaddress.ip_address(text)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@pytest.mark.extended
def test_an_actor_plays_on_after_a_task_is_abandoned_before_it_is_sent():
    numbers, answered = itertools.count(), set()

    def has_answered(task):
        events = executor.receive(0.05)
        assert not any(isinstance(event, Lost) for event in events), events
        answered.update(pickle.loads(event.event).task for event in events if isinstance(event, Pickled))
        return task.number in answered

    with Pool(ClusterSettings(workers=1), print) as pool:
        executor = pool.start()
        (joined,) = wait_until(lambda: executor.receive(0.05))
        for _ in range(20):
            *dropped, wanted = (Task(next(numbers), (CLASSIC,), "reference", (Span(0, 1),)) for _ in range(3))
            executor.send(
                [*(Assign(joined.worker, task) for task in dropped), Abandon(), Assign(joined.worker, wanted)]
            )
            wait_until(partial(has_answered, wanted))


def test_a_private_ray_plays_survives_a_killed_actor_and_leaves_nothing(monkeypatch, tmp_path, capfd):
    deep = tmp_path / ("too long for a socket " * 5)
    deep.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(deep))
    monkeypatch.setenv("RAY_ADDRESS", f"127.0.0.1:{unused_port()}")
    environment, notes = dict(os.environ), []
    job = Job((CLASSIC,), (Span(0, 1_000_003),))
    expected = play(job.series, job.spans[0])

    with Pool(ClusterSettings(workers=2, shard_games=2**14), notes.append, head_start=True) as pool:
        assert tallies_of(pool, job) == expected
        assert pool.describe()["kind"] == "inline"
        assert not named("oial_dist.cluster.ray_driver", psutil.Process().children())

        pieces = []
        with pool.play([Job((CLASSIC,), (Span(0, 10**15),))]) as endless:
            endless.expect(60)
            for shards in endless:
                pieces += [shard.pieces[0] for shard in shards]
                if shards and pool.describe()["workers"] == 2:
                    break
        assert pool.describe()["kind"] == "local"
        assert pieces[-1].build == build_id()
        assert len({piece.tally.span for piece in pieces}) == len(pieces) > 10
        with monkeypatch.context() as only_actors:
            only_actors.setattr(worker.Worker, "prepare", None)
            assert tallies_of(pool, job) == expected

        supervisor = supervisor_under(psutil.Process())
        actors_under(supervisor)[0].kill()
        assert tallies_of(pool, job) == expected

        folder, processes = folder_of(supervisor), [supervisor, *supervisor.children(recursive=True)]
        assert_private(folder / "ray")
        assert not named("dashboard/dashboard.py", processes)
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
    folder, processes = folder_of(supervisor_under(run)), run.children(recursive=True)
    os.killpg(run.pid, ending)  # As a terminal does. The group is the one that `endless_run` made.
    out, err = run.communicate(timeout=60)
    assert (run.returncode, out) == (status, "")
    assert not re.search("Traceback|ray", err), err
    wait_until(lambda: not alive(processes) and not folder.exists(), 30)


def test_an_interrupt_while_ray_starts_leaves_nothing():
    with Pool(ClusterSettings(workers=1), print) as pool:
        pool.start()
        supervisor = supervisor_under(psutil.Process())
        wait_until(lambda: len(supervisor.children(recursive=True)) > 2)
        folder, processes = folder_of(supervisor), supervisor.children(recursive=True)
    assert not alive(processes)
    assert not folder.exists()


@pytest.mark.parametrize("file", ["a_users_game.py", "a_users_game/__init__.py", "a_users_game/rules.py"])
def test_an_untrusted_folder_reaches_ray_only_if_a_module_came_from_it(monkeypatch, tmp_path, file):
    for name in ("used", "unused"):
        (tmp_path / name).mkdir()
        (tmp_path / name).chmod(0o777)
        monkeypatch.syspath_prepend(tmp_path / name)
    (tmp_path / "used" / file).parent.mkdir(exist_ok=True)
    (tmp_path / "used" / file).touch()
    __import__("a_users_game")
    with Pool(ClusterSettings(workers=1), print) as pool:
        pool.start()
        path = supervisor_under(psutil.Process()).environ()["PYTHONPATH"].split(os.pathsep)
    del sys.modules["a_users_game"]
    assert str(tmp_path / "used") in path and str(tmp_path / "unused") not in path


def test_a_driver_that_ray_takes_down_with_it_is_one_line():
    with Pool(ClusterSettings(workers=1), print) as pool:
        pool.start()
        wait_until(lambda: supervisor_under(psutil.Process()).children())[0].kill()
        with pytest.raises(RunError, match=r"the local Ray has stopped\. Repeat the command"):
            tallies_of(pool, Job((CLASSIC,), (Span(0, 1),)))


@pytest.mark.parametrize("server", ["raylet", "gcs_server"])
@pytest.mark.extended
def test_nothing_is_imported_from_the_folder_and_a_dead_server_ends_the_run_at_once(monkeypatch, server):
    with tempfile.TemporaryDirectory(dir="/tmp", prefix="longest") as longest:
        assert len(longest) == 20  # A longer TMPDIR would be passed over, for the sake of Ray's sockets.
        monkeypatch.setattr(tempfile, "tempdir", longest)
        with Pool(ClusterSettings(workers=1), print) as pool:
            pool.start()
            supervisor = supervisor_under(psutil.Process())
            folder = folder_of(supervisor)
            assert folder.parent == Path(longest)
            wait_until((folder / "ray").exists)
            for place in (folder, folder / "ray"):
                (place / "numba.py").write_text("raise ImportError('from the temporary folder')")
            tallies_of(pool, SMALL)

            next(one for one in supervisor.children(recursive=True) if one.name() == server).kill()
            killed = time.monotonic()
            with pytest.raises(RunError, match=r"the local Ray has stopped\. Repeat the command"):
                tallies_of(pool, Job((CLASSIC,), (Span(0, 10**15),)))
            assert time.monotonic() - killed < 10


@pytest.mark.extended
def test_a_frozen_raylet_is_not_waited_for():
    with Pool(ClusterSettings(workers=1), print) as pool:
        tallies_of(pool, SMALL)
        family = supervisor_under(psutil.Process()).children(recursive=True)
        next(one for one in family if one.name() == "raylet").suspend()
        frozen = time.monotonic()
        with pytest.raises(RunError, match="Its raylet is frozen"):
            tallies_of(pool, Job((CLASSIC,), (Span(0, 10**15),)))
        assert time.monotonic() - frozen < 30
    assert not alive(family)


WITH_FEW_PROCESSES = """
import os, resource
from oial_dist.cluster import ClusterSettings, Pool
if os.getuid() == 0:
    os.setuid(54321)  # Root has no limit.
resource.setrlimit(resource.RLIMIT_NPROC, (100, 100))
Pool(ClusterSettings(workers=1), print).start()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts threads as processes")
def test_a_limit_on_processes_is_named_before_ray_starts():
    done = subprocess.run([sys.executable, "-c", WITH_FEW_PROCESSES], capture_output=True, text=True, timeout=60)
    assert re.search(r"RunError: .*limit on processes.*`ulimit -u`", done.stderr), done.stderr


AS_IF_UNHEEDED = """
import sys
from oial_dist.cli.main import main
from oial_dist.cluster import subprocess_executor as module
usual = module.private_environment
module.private_environment = lambda folder: usual(folder) | dict([sys.argv[1:]])
sys.exit(main(["run", "games=1e15", "cluster.workers=1"]))
"""


@pytest.mark.extended
@pytest.mark.parametrize(
    ("setting", "complaint"),
    [("RAY_AUTH_MODE=disabled", "does not ask for its token"), ("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=1", "loopback")],
)
def test_a_ray_that_would_run_open_is_ended_before_it_plays(tmp_path, setting, complaint):
    """The network is the test's own. Its one address beside loopback leads nowhere."""
    script = 'ip address add 192.0.2.1/32 dev lo && ip route add default dev lo src 192.0.2.1 && exec "$@"'
    command = isolated("sh", "-c", script, "sh", sys.executable, "-c", AS_IF_UNHEEDED, *setting.split("="))
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 3, done.stderr
    assert complaint in done.stderr.splitlines()[-1]
    assert not list(tmp_path.rglob("*.arrow"))


FILL_MIDWAY = """
import os, psutil, sys
from oial_dist.cli.main import main
from oial_dist.cluster.scheduler import Scheduler
from tests.support.ray_cluster import actors_under

def fill_and_kill(*answer):
    os.system('cat /dev/zero > "$TMPDIR"/filler')
    for actor in actors_under(psutil.Process()):
        actor.kill()
    Scheduler.accept = accept
    return accept(*answer)  # An idle actor's death shows only when it is given more work.

accept, Scheduler.accept = Scheduler.accept, fill_and_kill
status = main(["run", "games=1e15", "cluster.workers=1", f"store={sys.argv[1]}"])
os.system('rm -f "$TMPDIR"/filler')
sys.exit(status)
"""


@pytest.mark.extended
@pytest.mark.parametrize("limit", ["size=16k", "nr_inodes=2", "size=8m"])
def test_a_tmpdir_that_is_or_becomes_full_is_named_at_once(tmp_path, limit):
    script = f'mount -t tmpfs -o {limit} full "$TMPDIR" && "$@"; status=$?; ls -A "$TMPDIR"; exit $status'
    command = isolated("sh", "-c", script, "sh", sys.executable, "-c", FILL_MIDWAY, tmp_path)
    with tempfile.TemporaryDirectory(dir="/tmp") as full:
        environment = os.environ | {"TMPDIR": full}
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (3, "")
    assert f"temporary files in {full}: No space left on device" in done.stderr.splitlines()[-1]


CALLER = """
import json, os, ray
from oial_dist.cluster import ClusterSettings, Job, Pool
from oial_dist.cluster.private_ray import OBJECT_STORE_BYTES
from oial_dist.series import Span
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
        done = subprocess.run(command, cwd=ROOT, env=private_environment(folder), capture_output=True, timeout=120)
    finally:
        shutil.rmtree(folder)
    assert done.returncode == 0, done.stderr.decode()
    (expected,) = play([CLASSIC], Span(0, 100_003))
    assert json.loads(done.stdout.splitlines()[-1]) == ["caller", expected.checksum, False]


def without_port_probes(trace):
    """Ray 2.52 finds a free port by binding it on every address. Until a TCP socket listens, nobody can reach it."""
    kept, bound = [], {}
    for line in trace.splitlines():
        on_tcp = re.match(r"(\d+) +(bind|listen)\((\d+)<TCP", line)
        if not on_tcp:
            kept.append(line)
        elif on_tcp[2] == "bind":
            bound[on_tcp[1], on_tcp[3]] = line
        else:
            kept.append(bound[on_tcp[1], on_tcp[3]])
    return "\n".join(kept)


def test_a_bound_port_counts_once_it_listens():
    bind = '7 bind(9<TCP:[1]>, {sin_addr=inet_addr("0.0.0.0")}, 16) = 0'
    assert "0.0.0.0" not in without_port_probes(bind)
    assert "0.0.0.0" in without_port_probes(f"{bind}\n7 listen(9<TCP:[1]>, 128) = 0")
    assert "0.0.0.0" in without_port_probes(bind.replace("TCP", "UDP"))


@pytest.mark.extended
def test_a_default_run_contacts_no_other_host(tmp_path):
    """In a network that has only loopback, where an attempt would reach nobody, but strace would see it."""
    trace = "strace -f -qq -yy --seccomp-bpf -e trace=connect,bind,listen,sendto -e signal=none -o trace"
    command = isolated(*trace.split(), SCRIPTS / "oial", "run", "games=1e7", "cluster=local")
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=150)
    assert done.returncode == 0, done.stderr
    calls = without_port_probes((tmp_path / "trace").read_text())
    addresses = set(re.findall(r'(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"', calls))
    assert calls.count("bind(") > 5, "Ray did not start"
    assert addresses and all(map(is_loopback, addresses)), addresses
    assert "htons(53)" not in calls
