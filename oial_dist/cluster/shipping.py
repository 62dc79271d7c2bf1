"""A run or a job brings this very code to its cluster, so nodes need only libraries, and colleagues no one version."""

import json
import os
from pathlib import Path
from typing import Any

from oial_dist.base.configurable import BUILT_IN

JOB_CONFIG = "RAY_JOB_CONFIG_JSON_ENV_VAR"

_PACKAGE = Path(__file__).parents[1]
_LEFT_BEHIND = "__pycache__"  # It holds kernels for this machine's CPU.


def job_config() -> dict[str, Any]:
    """That of the Ray job which this process is, if any."""
    return dict(json.loads(os.environ.get(JOB_CONFIG, "{}")))


def runtime_environment() -> dict[str, list[str]]:
    """For a driver. In a job that has brought code already, Ray would refuse it."""
    ours = {"py_modules": [str(_PACKAGE)], "excludes": [_LEFT_BEHIND]}
    return {} if ours.keys() & job_config().get("runtime_env", {}).keys() else ours


def package_files() -> dict[str, bytes]:
    """For a job, which needs the presets too. They lie as in a wheel."""
    return {
        f"{place}/{file.relative_to(folder).as_posix()}": file.read_bytes()
        for place, folder in (("oial_dist", _PACKAGE), ("oial_dist/conf", BUILT_IN))
        for file in sorted(folder.rglob("*"))
        if file.is_file() and file.parent.name != _LEFT_BEHIND
    }
