"""The product as it is installed: from a wheel or a git URL, away from the checkout."""

import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from oial_dist.engines.machine import build_id
from oial_dist.series import Span, play
from tests.support.pools import CLASSIC
from tests.support.ray_cluster import isolated, python_without
from tests.support.shared import ROOT


def succeed(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def build_in(folder):
    program = "from oial_dist.engines import machine; print(machine.__file__, machine.build_id())"
    file, build = succeed(sys.executable, "-c", program, cwd=folder).split()
    assert file.startswith(str(folder))
    return build


def test_a_build_is_named_by_its_modules_alone(tmp_path):
    package = shutil.copytree(ROOT / "oial_dist", tmp_path / "oial_dist", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "conf", package / "conf")  # As in a wheel.
    shutil.copy(package / "base/record.py", package / "base/record copy.py")
    assert build_in(tmp_path) == build_id()
    with (package / "games/accordion/rules.py").open("a") as module:
        module.write("CHANGED = True\n")
    assert build_in(tmp_path) != build_id()


@pytest.mark.parametrize("file", ["constraints.txt", ".ci/oldest.txt"])
def test_the_pinned_versions_name_no_host(file):
    lines = [line for line in (ROOT / file).read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.!]+( ; [^:/]+)?", line) for line in lines)


def test_the_oldest_versions_that_are_tested_are_the_oldest_that_are_allowed():
    pinned = dict(line.split("==") for line in (ROOT / ".ci/oldest.txt").read_text().splitlines())
    allowed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    least = {one.name: Version(bound.version) for one in allowed for bound in one.specifier if bound.operator == ">="}
    assert {name: Version(pinned[name]) for name in least} == least


@pytest.fixture(scope="module")
def installs(tmp_path_factory):
    """The bin/ of one from a wheel, and of one from a git URL. Both have only what is committed."""
    folder, url = tmp_path_factory.mktemp("installs"), f"git+{ROOT.as_uri()}"
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, url)
    pythons = {
        python_without(folder / name): source for name, source in (("wheel", *folder.glob("*.whl")), ("git", url))
    }
    for python, source in pythons.items():
        succeed(python, "-m", "pip", "install", "--no-deps", source, cwd=folder)
    return [python.parent for python in pythons]


@pytest.mark.extended
@pytest.mark.timeout(400)
def test_an_installed_copy_runs_in_an_empty_folder_and_leaves_only_the_store(installs, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    succeed("git", "clone", ROOT, tmp_path / "clone")
    for scripts in installs:
        program = "from oial_dist.engines import machine; print(machine.__file__, machine.build_id())"
        file, build = succeed(scripts / "python", "-c", program, cwd=empty).split()
        assert file.startswith(str(scripts.parent))
        assert build == build_in(tmp_path / "clone")
    oial = installs[0] / "oial"
    line = json.loads(succeed(oial, "run", "--json", "games=1e6", "cluster=local", cwd=empty))
    assert sum(line["histogram"].values()) == 10**6
    few = ("games=10", "engine=reference", "cluster=inline")
    assert json.loads(succeed(oial, "run", "--json", "rules=clock", *few, cwd=empty))["games"] == 10
    succeed(oial, "play", "games=10", "--output", tmp_path / "game.html", cwd=empty)
    assert "RULES.matching" in (tmp_path / "game.html").read_text(encoding="utf-8")
    assert [entry.name for entry in empty.iterdir()] == ["oial-results"]


ON_EACH_OTHERS_NODE = """
import os, pathlib, subprocess, sys
from tests.support.ray_cluster import ray_cluster

folder, *installs = map(pathlib.Path, sys.argv[1:])
with ray_cluster(workers=0) as cluster:
    for ours, theirs in (installs, installs[::-1]):
        node = cluster.add_worker(theirs / "python")
        words = ["run", "--json", "games=1e6", f"cluster.address={cluster.address}", f"store={ours.parent.name}"]
        subprocess.run([ours / "oial", *words], cwd=folder, env=os.environ | cluster.credentials, check=True)
        cluster.retire_worker(node)
"""


@pytest.mark.extended
@pytest.mark.timeout(400)
@pytest.mark.lengthy
def test_installs_from_a_wheel_and_from_git_accept_each_other_as_nodes(installs, tmp_path):
    printed = succeed(*isolated(sys.executable, "-c", ON_EACH_OTHERS_NODE, tmp_path, *installs), cwd=ROOT)
    (expected,) = play([CLASSIC], Span(0, 10**6))
    assert [json.loads(line)["checksum"] for line in printed.splitlines()] == [expected.checksum_text] * 2


@pytest.mark.extended
@pytest.mark.lengthy
@pytest.mark.timeout(900)
def test_both_installs_run_the_readmes_command(installs, tmp_path):
    words = re.search(r"&& \.venv/bin/oial (.*)", (ROOT / "README.md").read_text())[1].split()
    lines = [succeed(one / "oial", *words, "--json", f"store={one.parent.name}", cwd=tmp_path) for one in installs]
    wheel, git = map(json.loads, lines)
    assert (wheel["games"], wheel["checksum"]) == (10**9, git["checksum"])
