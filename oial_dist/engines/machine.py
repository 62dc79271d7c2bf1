"""What this machine is, and which code runs on it."""

import hashlib
import os
import platform
from contextlib import suppress
from functools import cache
from pathlib import Path

from oial_dist.base.errors import InputError
from oial_dist.base.version import VERSION

VECTOR_WIDTHS = (128, 256, 512)


@cache
def build_id() -> str:
    """The version and a digest of all modules, so that code stays covered wherever it is moved.

    Other files differ between a checkout and its wheel, as presets and editors' copies do.
    """
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix):
        if source.stem.isidentifier() and source.with_name("__init__.py").exists():
            digest.update(source.read_text(encoding="utf-8").encode())
    return f"{VERSION}+{digest.hexdigest()[:12]}"


@cache
def cpu_features() -> frozenset[str]:
    """The instruction sets that Numba compiles for: this CPU's, unless its own settings hold it to fewer."""
    features = os.environ.get("NUMBA_CPU_FEATURES")
    if features is None and os.environ.get("NUMBA_CPU_NAME") != "generic":
        from llvmlite.binding import get_host_cpu_features

        with suppress(RuntimeError):  # LLVM cannot ask every system.
            features = get_host_cpu_features().flatten()
    return frozenset(name[1:] for name in (features or "").split(",") if name.startswith("+"))


def compiled_name(source: str) -> str:
    """A name for cached machine code, which no other build, CPU or source has."""
    return hashlib.sha256(f"{build_id()} {sorted(cpu_features())} {source}".encode()).hexdigest()


def cache_folder() -> Path:
    """Where Numba would have it. Asking Numba would mean importing it, which takes longer than loading the code."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111 - Path may raise.
    return Path(os.environ.get("NUMBA_CACHE_DIR") or Path(caches, "numba"), "oial")


def vector_bits() -> int:
    """The games in one vector of the sliced engine. Any width gives the same results; the CPU's own is fastest."""
    if forced := os.environ.get("OIAL_VECTOR_BITS"):
        if forced not in map(str, VECTOR_WIDTHS):
            raise InputError(f"OIAL_VECTOR_BITS={forced}: choose from {', '.join(map(str, VECTOR_WIDTHS))}.")
        return int(forced)
    return 512 if "avx512bw" in cpu_features() else 256 if "avx2" in cpu_features() else 128


def _cpu_model() -> str:
    description = Path("/proc/cpuinfo")
    lines = description.read_text().splitlines() if description.exists() else []
    named = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(named, platform.machine())


def hardware() -> dict[str, str]:
    return {
        "cpu": _cpu_model(),
        "architecture": platform.machine(),
        "cores": str(os.cpu_count()),
        "vector_bits": str(vector_bits()),
    }
