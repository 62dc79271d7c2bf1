"""What this machine is, and which code runs on it."""

import hashlib
import os
import platform
from functools import cache
from pathlib import Path

from oial_dist.version import VERSION


@cache
def build_id() -> str:
    """The version and a digest of all code that decides a game's outcome."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for layer in ("games", "model", "kernels"):
        for source in sorted((package / layer).rglob("*.py")):
            digest.update(source.read_text(encoding="utf-8").encode())
    return f"{VERSION}+{digest.hexdigest()[:12]}"


def hardware() -> dict[str, str]:
    return {
        "cpu": platform.processor(),
        "architecture": platform.machine(),
        "cores": str(os.cpu_count()),
        "vector_bits": "256",
    }
