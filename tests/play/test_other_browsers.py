"""Firefox and WebKit, in a network that has only loopback."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.ray_cluster import isolated
from tests.support.shared import ROOT

LENGTHY = [pytest.param(chosen, marks=pytest.mark.lengthy) for chosen in ("firefox and not short", "webkit")]


@pytest.mark.extended
@pytest.mark.parametrize("chosen", ["firefox and short", *LENGTHY])
def test_in_isolation(chosen, tmp_path):
    scenarios = Path(__file__).with_name("other_browser_scenarios.py")
    command = [sys.executable, "-m", "pytest", "-q", f"--basetemp={tmp_path}/in", scenarios, "-k", chosen]
    assert subprocess.run(isolated(*command), cwd=ROOT, timeout=170).returncode == 0
