"""The libraries that this code needs, on a machine to which it was sent and where pip has never seen it.

Run as a module, it ends a job whose head node lacks any.
"""

import os
import platform
import shlex
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib import metadata

from packaging.requirements import Requirement  # Ray needs it too, so every node has it.

REQUIREMENTS = "OIAL_REQUIREMENTS"  # The variable in which a job is told them, a line each.
FOR_PLAYING = ("msgspec", "numba", "numpy", "psutil", "pyyaml", "scipy")


def requirements(only: Collection[str] | None = None) -> list[str]:
    """As pip takes them, and one more for Python. There are none if this package is neither installed nor a job's."""
    listed = os.environ.get(REQUIREMENTS, "").splitlines()
    with suppress(metadata.PackageNotFoundError):
        about = metadata.metadata("oial-dist")
        listed = listed or [f"python{about['Requires-Python']}", *about.get_all("Requires-Dist", [])]
    wanted = map(Requirement, listed)
    return [str(one) for one in wanted if not one.marker and (only is None or one.name in only)]


def lacking(wanted: Sequence[str]) -> list[str]:
    return [one for one in wanted if not _is_met(Requirement(one))]


def pip_command(wanted: Sequence[str]) -> str:
    return shlex.join([sys.executable, "-m", "pip", "install", *wanted])


def _is_met(wanted: Requirement) -> bool:
    with suppress(metadata.PackageNotFoundError):
        found = platform.python_version() if wanted.name == "python" else metadata.version(wanted.name)
        return wanted.specifier.contains(found, prereleases=True)
    return False


if __name__ == "__main__" and (unmet := lacking(requirements())):
    remedy = f"Start Ray from a {unmet[0]}." if unmet[0].startswith("python") else f"Run there: {pip_command(unmet)}"
    print(f"error: the head node lacks what a job needs. {remedy}", file=sys.stderr)
    sys.exit(3)
