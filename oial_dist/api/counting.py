"""Exact counts and laws."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from oial_dist import config, kernels
from oial_dist.api.results import Result
from oial_dist.api.session import Session
from oial_dist.errors import InputError
from oial_dist.model.record import RunRecord
from oial_dist.model.secrets import without_credentials
from oial_dist.model.series import Exhaustive
from oial_dist.report import exact as report
from oial_dist.runs.exact import answer, series_to_count
from oial_dist.runs.filling import Wanted, fill

# About what a local Ray takes to start.
_WORTH_A_CLUSTER_SECONDS = 5


class Executed(NamedTuple):
    result: Result
    plot: str  # Where its plot is.


def count(overrides: Sequence[str], config_dir: config.ConfigDir = None) -> Executed:
    settings = config.load(overrides, config_dir)
    if settings.until:
        raise InputError("until: an exact count plays every deal, so it has no stop rules.")
    series = series_to_count(settings.variant)
    wanted = [Wanted(series, series.size, settings.engine)] if series else []
    if series and not _is_worth_a_cluster(series, settings, overrides):
        settings = replace(settings, cluster=replace(settings.cluster, kind="inline"))
    record = _record(settings, wanted)
    try:
        with Session(settings) as session:
            if idle := sorted(config.keys_of(overrides) & {"games", "seed"}):
                session.note(f"An exact count covers every deal, whatever the {' and '.join(idle)}.")
            session.recorder.begin(record)
            filled = fill(wanted, session.store, session.pool, session.progress)
            record.environment["cluster"] = session.pool.describe()
            session.release_workers()
            result = {"rules": record.request["rules"], **answer(record.request, [one.tally for one in filled])}
            session.recorder.finish(record, result | {"engine": filled[0].engine if filled else None})
            plot = session.recorder.artifact_path(record, report.PLOT)
            return Executed(Result(record, session.recorder.mlflow_run_id(record)), plot)
    except KeyboardInterrupt as interrupt:
        folder = [] if config_dir is None else ["--config-dir", str(config_dir)]
        again = shlex.join(["oial", "exact", *folder, *map(without_credentials, overrides)])
        interrupt.add_note(f"Interrupted. The deals counted so far are kept. To go on:\n  {again}")
        raise


def _is_worth_a_cluster(series: Exhaustive, settings: config.Settings, overrides: Sequence[str]) -> bool:
    """Whoever names a cluster or its size gets it."""
    seconds = series.size / kernels.typical_speed([series], settings.engine)
    is_named = "cluster" in config.keys_of(overrides) or settings.cluster.address or settings.cluster.workers
    return bool(is_named) or seconds > _WORTH_A_CLUSTER_SECONDS


def _record(settings: config.Settings, wanted: Sequence[Wanted]) -> RunRecord:
    resolved = {key: value for key, value in settings.resolved.items() if key not in ("games", "seed", "until")}
    request = {"rules": resolved["rules"], "label": settings.label, "target": settings.target}
    request["evidence"] = [{"series": one.series.to_dict(), "games": one.games} for one in wanted]
    words = [word for word in settings.words if not word.startswith(("games=", "seed="))]
    return RunRecord("exact", f"exact {settings.label}", shlex.join(["oial", "exact", *words]), resolved, request)
