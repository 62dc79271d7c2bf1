"""A real Slurm, whose controller and nodes are hosts on a private network with no route out. They share the disk."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import psutil

from tests.support.ray_cluster import kill_tree, wait_until

PROGRAMS = ("ip", "munged", "nsenter", "sbatch", "slurmctld", "slurmd", "unshare")
# As on many clusters, a node's name is no host's name.
HOSTS = {"first": "host-1", "second": "host-2"}
ADDRESSES = {"controller": "192.0.2.100", "host-1": "192.0.2.1", "host-2": "192.0.2.2"}
FREE_PORTS = range(61000, 65000)  # What a node hands out when asked for any port.

_NAMESPACES = ("unshare", "--uts", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc")

_SETTINGS = """
ClusterName=test
SlurmctldHost=controller
SlurmUser=root
AuthInfo=cred_expire=5
StateSaveLocation=/run/state
SlurmdSpoolDir=/run/spool-%n
SlurmdPidFile=/run/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
PartitionName=all Nodes=ALL Default=YES State=UP
"""

# It lasts until its input ends, so nothing outlives a test that is killed.
_CONTROLLER = f"""
hostname controller
mount --bind controller.hosts /etc/hosts
mount -t tmpfs tmpfs /run
mkdir /run/munge
ip link set lo up
ip link add switch up type bridge
ip address add {ADDRESSES["controller"]}/24 dev switch
mungekey --keyfile=/run/munge/key
munged --force --key-file=/run/munge/key --log-file=/run/munge/log --seed-file=/run/munge/seed
slurmctld -D &
touch ready
read -r
"""

_CABLE = """
ip netns add $1
ip link add $1 up master switch type veth peer name cable netns $1
ip -netns $1 address add $2/24 dev cable
ip -netns $1 link set lo up
"""

_NODE = f"""
hostname $2
mount --bind $2.hosts /etc/hosts
echo {FREE_PORTS[0]} {FREE_PORTS[-1]} >/proc/sys/net/ipv4/ip_local_port_range
ip link set cable up
slurmd -D -N $1 &
wait
"""


def can_start():
    """Slurm sets the groups of its jobs, which a user namespace forbids."""
    return os.geteuid() == 0 and all(map(shutil.which, PROGRAMS))


class Slurm:
    def __init__(self, folder):
        self._folder = folder
        self._environment = {"PATH": os.environ["PATH"], "SLURM_CONF": str(folder / "slurm.conf")}
        self._nodes = {}
        nodes = [f"NodeName={node} NodeHostname={host} CPUs=1 RealMemory=4000\n" for node, host in HOSTS.items()]
        (folder / "slurm.conf").write_text(_SETTINGS + "".join(nodes))
        for host in ADDRESSES:
            # Debian gives a host's own name a loopback address.
            known = {"localhost": "127.0.0.1"} | ADDRESSES | {host: "127.0.1.1"}
            (folder / f"{host}.hosts").write_text("".join(f"{address} {name}\n" for name, address in known.items()))
        self._controller = self._start("controller", *_NAMESPACES, "--net", "bash", "-ec", _CONTROLLER)

    def boot(self):
        wait_until(lambda: (self._folder / "ready").exists() or self._controller.poll() is not None)
        assert self._controller.poll() is None, (self._folder / "controller.log").read_text()
        for node, host in HOSTS.items():
            self.run("bash", "-ec", _CABLE, "bash", node, ADDRESSES[host])
            self.switch_on(node)

    def run(self, *command):
        """What a command prints on the controller."""
        done = subprocess.run(self._inside(*command), env=self._environment, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def switch_on(self, node):
        command = ["nsenter", f"--net=/run/netns/{node}", *_NAMESPACES, "bash", "-ec", _NODE, "bash", node, HOSTS[node]]
        self._nodes[node] = self._start(node, *self._inside(*command))
        wait_until(lambda: self.run("sinfo", "--noheader", f"--nodes={node}", "--format=%T") == "idle")

    def cut_power(self, node):
        """Slurm is told at once, where it would take five minutes to notice."""
        self.run("ip", "-netns", node, "link", "set", "cable", "down")
        kill_tree(self._nodes.pop(node))
        self.run("scontrol", "update", f"NodeName={node}", "State=DOWN", "Reason=power")

    def processes(self, node):
        return self._nodes[node].children(recursive=True) if node in self._nodes else []

    def close(self):
        for host in [*self._nodes.values(), self._controller]:
            kill_tree(host)

    def _inside(self, *command):
        (first,) = self._controller.children()
        return ["nsenter", f"--target={first.pid}", "--net", "--mount", "--pid", "--uts", "--wd", *map(str, command)]

    def _start(self, name, *command):
        with (self._folder / f"{name}.log").open("ab") as log:
            return psutil.Popen(
                command, stdin=subprocess.PIPE, stdout=log, stderr=log, cwd=self._folder, env=self._environment
            )


@contextmanager
def slurm_cluster(folder):
    """Two nodes of one CPU. Commands and jobs run in `folder`."""
    slurm = Slurm(folder)
    try:
        slurm.boot()
        yield slurm
    finally:
        slurm.close()
