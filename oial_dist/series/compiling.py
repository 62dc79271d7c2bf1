"""What it costs to get an engine ready for some series, and what this machine has compiled already.

Asking Numba would mean loading it and every kernel, so each part leaves an empty file beside the cache. A mark that is
wrong can only make a run slower.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from oial_dist.engines.machine import cache_folder, compiled_name
from oial_dist.games import Variant
from oial_dist.series.base import Series

_CHECKING_SECONDS = 0.015  # One variant's known answers, which every process plays.
_SHARED_SECONDS = 1.0  # Parts that take longer than this serve many variants.


def parts_of(series: Series, engine: str) -> dict[str, float]:
    """The seconds that each takes to compile. Under `auto`, each side of a pair has its own fastest engine."""
    is_paired = engine == "auto" and len(series.variants) > 1
    engines = (next(iter(one.kernels.speeds)) if is_paired else series.choose_engine(engine) for one in series.variants)
    kernels = zip((one.kernels.stand_in.kernels for one in series.variants), engines, strict=True)
    return {part: seconds for one, its_engine in kernels for part, seconds in one.compiling(its_engine).items()}


def uncompiled(series: Series, engine: str) -> dict[str, float]:
    return {part: seconds for part, seconds in parts_of(series, engine).items() if not os.access(_mark(part), os.F_OK)}


def in_all(parts: Iterable[Mapping[str, float]]) -> float:
    return sum({part: seconds for some in parts for part, seconds in some.items()}.values())


def own_seconds(parts: Iterable[Mapping[str, float]]) -> float:
    """Of those that only these rules need."""
    return in_all({part: seconds for part, seconds in some.items() if seconds < _SHARED_SECONDS} for some in parts)


def joining_seconds(together: Iterable[Series], engine: str, shares_cache: bool) -> float:
    """What one more worker spends before it can play these. On one machine, it finds what others have compiled."""
    checking = _CHECKING_SECONDS * len({variant for series in together for variant in series.variants})
    return checking + (0.0 if shares_cache else own_seconds(parts_of(series, engine) for series in together))


def mark_compiled(variant: Variant, engine: str) -> None:
    with suppress(OSError):
        for mark in map(_mark, variant.kernels.compiling(engine)):
            if not mark.exists():
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()


@cache
def _mark(part: str) -> Path:
    beside = Path(__file__).with_name("__pycache__")
    is_beside = not os.environ.get("NUMBA_CACHE_DIR") and os.access(beside.parent, os.W_OK)
    return (beside if is_beside else cache_folder()) / f"{compiled_name(part)[:24]}.compiled"
