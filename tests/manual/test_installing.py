"""The product as it is installed: from a wheel or a git URL, away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from oial_dist.engines.machine import build_id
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


def test_the_pinned_versions_name_no_host():
    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.!]+( ; [^:/]+)?", line) for line in lines)


@pytest.mark.extended
@pytest.mark.timeout(400)
def test_an_installed_copy_runs_in_an_empty_folder_and_leaves_only_the_store(tmp_path):
    site, empty = tmp_path / "site", tmp_path / "empty"
    empty.mkdir()
    # pip builds the wheel from what is committed, so a file that git or the wheel lacks is missed here.
    pip = (sys.executable, "-m", "pip")
    succeed(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{ROOT.as_uri()}")
    succeed(*pip, "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl"))
    installed = {"cwd": empty, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = succeed(sys.executable, "-c", "from oial_dist.config import BUILT_IN; print(BUILT_IN)", **installed)
    assert where.startswith(str(site))
    succeed("git", "clone", ROOT, tmp_path / "clone")
    assert build_in(site) == build_in(tmp_path / "clone")  # Or else a driver would refuse the other's nodes.
    line = json.loads(succeed(site / "bin/oial", "run", "--json", "games=1e6", **installed))
    assert sum(line["histogram"].values()) == 10**6
    few = ("games=10", "engine=reference", "cluster=inline")
    assert json.loads(succeed(site / "bin/oial", "run", "--json", "rules=clock", *few, **installed))["games"] == 10
    succeed(site / "bin/oial", "play", "games=10", "--output", tmp_path / "game.html", **installed)
    assert "RULES.matching" in (tmp_path / "game.html").read_text(encoding="utf-8")
    assert [entry.name for entry in empty.iterdir()] == ["oial-results"]
