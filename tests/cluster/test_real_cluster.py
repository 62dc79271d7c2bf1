"""Runs the scenarios of a real cluster where no other host can reach its nodes, nor they any other host.

The chosen scenarios share their servers, and so one inner pytest. Each test here gives the outcome of one of them.
"""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.cluster import real_cluster_scenarios, team_scenarios
from tests.support.ray_cluster import isolated
from tests.support.shared import ROOT

MODULES = {
    name: module
    for module in (real_cluster_scenarios, team_scenarios)
    for name in vars(module)
    if name.startswith("test_")
}
SCENARIOS = [
    pytest.param(name, id=name.removeprefix("test_"), marks=getattr(getattr(module, name), "pytestmark", ()))
    for name, module in MODULES.items()
]


@pytest.fixture(scope="session")
def reports(request, tmp_path_factory):
    """The JUnit element of each chosen scenario, by its name."""
    chosen = [item.callspec.params["scenario"] for item in request.session.items if item.path.samefile(__file__)]
    file = tmp_path_factory.mktemp("scenarios") / "junit.xml"
    command = [sys.executable, "-m", "pytest", "-v", f"--junitxml={file}", "-o", "junit_logging=all"]
    command += [f"{MODULES[name].__file__}::{name}" for name in chosen]
    done = subprocess.run(isolated(*command), cwd=ROOT, timeout=2400)
    assert done.returncode in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
    return {case.get("name"): case for case in ElementTree.parse(file).iter("testcase")}


@pytest.mark.extended
@pytest.mark.timeout(2500)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_on_a_real_cluster(reports, scenario):
    faults = []
    for part in reports[scenario]:
        if part.tag in ("failure", "error", "skipped"):
            faults.append(f"{part.get('message')}\n{part.text}")
        else:
            print(part.text)
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
