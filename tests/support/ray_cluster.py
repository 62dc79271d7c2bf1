"""A real Ray cluster, whose every node is a `ray start --block` of our own, and the means to watch its processes."""

import os
import shutil
import stat
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from oial_dist.cluster.private_ray import OBJECT_STORE_BYTES, private_environment, private_folder
from tests.support.servers import unused_port

SCRIPTS = Path(sys.executable).parent
HEAD = "127.0.0.2"  # Ray swaps 127.0.0.1 for an address that it finds by way of a public DNS server.
# The nodes share a host, so none may take Ray's usual ports.
ANY_PORTS = ["--min-worker-port=0", "--max-worker-port=0"]


def isolated(*command):
    """The command in a network that has only loopback, and in a process table that ends with it."""
    namespaces = ["--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    return ["unshare", *namespaces, "sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh", *map(str, command)]


def node_environment(folder):
    """For `ray start`. Nodes that can join each other listen on every interface, so there must be only one."""
    assert [name for name, state in psutil.net_if_stats().items() if state.isup] == ["lo"], "run this `isolated`"
    path = os.pathsep.join([str(SCRIPTS), os.environ["PATH"]])
    # With gRPC's fork support on, the head's server for a `ray://` client often fails to start.
    ours = {"PATH": path, "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1", "GRPC_ENABLE_FORK_SUPPORT": "0"}
    return private_environment(folder) | ours


def python_without(folder, *lacking):
    """A virtual environment with links to the libraries of this one, but for oial-dist and those that it is to lack."""
    venv.create(folder, symlinks=True)
    ours = Path(sysconfig.get_path("purelib"))
    theirs = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    for entry in ours.iterdir():
        if "oial_dist" not in entry.name and entry.name.partition("-")[0] not in ("__pycache__", *lacking):
            (theirs / entry.name).symlink_to(entry)
    return folder / "bin" / "python"


def wait_until(condition, seconds=90):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


def alive(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(lives, processes))


def named(text, processes):
    def matches(process):
        with suppress(psutil.NoSuchProcess):
            return text in " ".join(process.cmdline())

    return list(filter(matches, processes))


def actors_under(ancestor):
    return named("ray::OialActor", ancestor.children(recursive=True))


def assert_private(ray_folder):
    """Ray opens its folder to all users, so the one around it must keep them out."""
    assert list(ray_folder.glob("session_latest/sockets/raylet*"))
    assert stat.S_IMODE(ray_folder.parent.stat().st_mode) == 0o700


def kill_tree(root):
    """As a power cut would: nothing gets to say goodbye."""
    with suppress(psutil.NoSuchProcess):
        processes = [root, *root.children(recursive=True)]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not alive(processes))
    root.wait()


class RayCluster:
    """Its nodes lack oial-dist, unless they are given another `python`."""

    def __init__(self):
        self.folder = private_folder()
        self.python = python_without(self.folder / "venv")
        self._environment = node_environment(self.folder)
        self.credentials = {name: self._environment[name] for name in ("RAY_AUTH_MODE", "RAY_AUTH_TOKEN")}
        self._port, self._dashboard_port, self._client_port = unused_port(), unused_port(), unused_port()
        self.address = f"{HEAD}:{self._port}"
        self.dashboard = f"http://{HEAD}:{self._dashboard_port}"
        self.client_address = f"ray://{HEAD}:{self._client_port}"
        self.head = None
        self.workers = []
        self._started = 0

    def start_head(self, python=None, **environment):
        options = f"--head --port={self._port} --num-cpus=0 --dashboard-host={HEAD}"
        ports = f"--dashboard-port={self._dashboard_port} --ray-client-server-port={self._client_port}"
        self.head = self._start([*options.split(), *ports.split()], python, environment)

    def add_worker(self, python=None, **environment):
        """A node with one CPU."""
        self.workers.append(self._start([f"--address={self.address}", "--num-cpus=1"], python, environment))
        return self.workers[-1]

    def kill_worker(self, node):
        self.workers.remove(node)
        kill_tree(node)

    def retire_worker(self, node):
        """It says goodbye. A driver on this host might otherwise join by way of it, until the head knows it is dead."""
        (raylet,) = [child for child in node.children() if child.name() == "raylet"]
        family = node.children(recursive=True)
        raylet.terminate()
        wait_until(lambda: not alive([raylet]))
        self.kill_worker(node)
        for orphan in alive(family):
            with suppress(psutil.NoSuchProcess):
                orphan.kill()

    def actors(self):
        return [actor for node in self.workers for actor in actors_under(node)]

    def status(self):
        """The autoscaler's own report."""
        command = [SCRIPTS / "ray", "status", f"--address={self.address}"]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True, timeout=90).stdout

    def close(self):
        for node in filter(None, [*self.workers, self.head]):
            kill_tree(node)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _start(self, options, python, environment):
        python = python or self.python
        activated = {"PATH": os.pathsep.join([str(python.parent), os.defpath]), "PYTHONUNBUFFERED": "1"}
        self._started += 1
        options = [*options, *ANY_PORTS, f"--node-ip-address=127.0.0.{1 + self._started}"]
        options.append(f"--dashboard-agent-listen-port={unused_port()}")  # Given 0, Ray 2.52 loses its jobs' logs.
        log = self.folder / f"node-{self._started}.log"
        with log.open("wb") as output:
            node = psutil.Popen(
                [python, SCRIPTS / "ray", "start", "--block", f"--object-store-memory={OBJECT_STORE_BYTES}", *options],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self.folder,
                env=self._environment | activated | environment,
            )
        try:
            wait_until(lambda: "Ray runtime started" in log.read_text() or node.poll() is not None)
            assert node.poll() is None, log.read_text()
        except BaseException:
            kill_tree(node)
            raise
        return node


@contextmanager
def ray_cluster(workers, **on_the_head):
    """A head without CPUs, and so many worker nodes."""
    cluster = RayCluster()
    try:
        cluster.start_head(**on_the_head)
        for _ in range(workers):
            cluster.add_worker()
        yield cluster
    finally:
        cluster.close()
