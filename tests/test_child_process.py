"""A child process: what it may import, and that nothing of it outlives its parent."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from oial_dist.base.child_process import ChildProcess, child_environment
from tests.support.ray_cluster import alive, wait_until

CHILD = """
import contextlib, pathlib, subprocess, time

def serve(connection):
    farewell = connection.recv()
    print("first\\nlast", flush=True)
    connection.send(subprocess.Popen(["sleep", "600"], start_new_session=True).pid)
    with contextlib.suppress(EOFError):
        connection.recv()
    time.sleep(0.3)
    pathlib.Path(farewell).touch()
"""
PARENT = """
import os, sys
from oial_dist.base.child_process import ChildProcess
child = ChildProcess("sleeper", os.environ, grace_seconds=float(sys.argv[2]))
child.connection.send(sys.argv[1])
print(child.connection.recv(), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def environment(tmp_path):
    (tmp_path / "sleeper.py").write_text(CHILD)
    return os.environ | {"PYTHONPATH": str(tmp_path)}


def test_ending_it_clears_away_its_descendants_and_its_folder(environment, tmp_path):
    (folder := tmp_path / "folder").mkdir()
    child = ChildProcess("sleeper", environment, folder, grace_seconds=60)
    try:
        child.connection.send(tmp_path / "farewell")
        grandchild = psutil.Process(child.connection.recv())
        processes = [grandchild, grandchild.parent()]
        assert (grandchild.cwd(), child.last_line()) == ("/", "last")
        assert os.getsid(grandchild.ppid()) != os.getsid(0)
    finally:
        began = time.monotonic()
        child.end()
    child.end()
    assert time.monotonic() - began < 30
    assert not alive(processes) and not folder.exists()


@pytest.mark.parametrize("grace_seconds", [0, 60])
def test_when_its_parent_is_killed_it_has_only_its_grace(environment, tmp_path, grace_seconds):
    command = [sys.executable, "-c", PARENT, tmp_path / "farewell", str(grace_seconds)]
    with psutil.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        grandchild = int(parent.stdout.readline())
        processes = parent.children(recursive=True)
        wait_until(lambda: any("psutil" in one.path for one in processes[0].memory_maps()))  # The supervisor is ready.
        parent.kill()
    assert grandchild in [one.pid for one in processes]
    wait_until(lambda: not alive(processes), 30)
    assert (tmp_path / "farewell").exists() == bool(grace_seconds)


def test_an_untrusted_folder_is_on_the_import_path_only_if_it_is_needed(tmp_path, monkeypatch):
    (anyones := tmp_path / "anyones").mkdir()
    anyones.chmod(0o1777)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", ["", str(anyones)])
    assert child_environment({})["PYTHONPATH"] == ""
    assert child_environment({}, needed=[tmp_path])["PYTHONPATH"] == str(tmp_path)
