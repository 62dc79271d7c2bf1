"""A sweep's result, from those of its runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from oial_dist.model.record import RunRecord

_COPIED = (
    "seed",
    "target",
    "games",
    "wins",
    "win_rate",
    "win_interval",
    "impossible",
    "mean",
    "mean_interval",
    "checksum",
)


def summarise_sweep(runs: Sequence[RunRecord], swept: Sequence[Mapping[str, str]]) -> dict[str, Any]:
    """The runs that have finished, each with the values that tell it from the others."""
    results = [run.result for run in runs if run.result]
    timed = [
        (one["games"] - one["games_reused"], one["games_per_second"]) for one in results if one["games_per_second"]
    ]
    seconds = sum(games / speed for games, speed in timed)
    return {
        "points": [_point(run, run.result, values) for run, values in zip(runs, swept, strict=True) if run.result],
        "games": sum(result["games"] for result in results),
        "games_reused": sum(result["games_reused"] for result in results),
        "games_per_second": sum(games for games, _ in timed) / seconds if seconds else None,
    }


def _point(run: RunRecord, result: Mapping[str, Any], swept: Mapping[str, str]) -> dict[str, Any]:
    return {
        "run_id": run.run_id,
        "name": run.name,
        "swept": dict(swept),
        **{key: result[key] for key in _COPIED},
        "capped": run.request["until_wins"] is not None and result["stopped_at"] is None,
        "law": result["law"] and result["law"]["verdict"],
    }
