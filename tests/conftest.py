"""Settings that every test shares."""

import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

# Set before anything imports MLflow or an S3 client, and inherited by every process that a test starts.
os.environ.update(MLFLOW_DISABLE_TELEMETRY="true", MLFLOW_MODEL_CATALOG_URI="", AWS_EC2_METADATA_DISABLED="true")
os.environ.pop("MLFLOW_TRACKING_URI", None)
# Tests start many processes, and without cached bytecode each would compile Ray and MLflow from source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# A shell's background jobs ignore Ctrl-C, and so would the processes that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.fixtures", "tests.support.browser"]

# Where tests that start a Ray are. Those are mostly extended ones.
_WITH_RAY = ("cluster/test_local_ray", "cluster/test_real_cluster", "cluster/test_launch_files", "cluster/test_slurm")
_EXTENDED_WITH_RAY = (
    "api/",
    "extending/",
    "manual/test_installing",
    "studies/bench/",
    "studies/compare/test_compare",
    "studies/run/",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under xdist, one worker takes all tests that start a Ray, so that no two clusters compete for the cores."""
    for item in items:
        file = item.nodeid.removeprefix("tests/").partition("::")[0]
        starts_ray = file.startswith(_WITH_RAY + _EXTENDED_WITH_RAY * ("extended" in item.keywords))
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group("ray" if starts_ray else file))
