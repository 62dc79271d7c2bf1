"""Runs the scenarios of a real cluster where no other host can reach its nodes, nor they any other host."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.ray_cluster import isolated
from tests.support.shared import ROOT


@pytest.mark.extended
@pytest.mark.timeout(1300)
@pytest.mark.parametrize("chosen", ["not lengthy", pytest.param("lengthy", marks=pytest.mark.lengthy)])
def test_the_scenarios_of_a_real_cluster(chosen):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-v",
        "-m",
        chosen,
        Path(__file__).with_name("real_cluster_scenarios.py"),
    ]
    subprocess.run(isolated(*command), cwd=ROOT, timeout=1200, check=True)
