"""Runs the scenarios that need a network, or a disk, of their own."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.ray_cluster import isolated
from tests.support.shared import ROOT


@pytest.mark.extended
@pytest.mark.timeout(420)
@pytest.mark.parametrize(
    "scenarios", [pytest.param("real_s3_scenarios.py", marks=pytest.mark.lengthy), "full_disk_scenarios.py"]
)
def test_in_isolation(scenarios, tmp_path):
    command = [sys.executable, "-m", "pytest", "-v", f"--basetemp={tmp_path}/in", Path(__file__).with_name(scenarios)]
    assert subprocess.run(isolated(*command), cwd=ROOT, timeout=400).returncode == 0
