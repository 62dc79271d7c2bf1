"""Conducting a study: it is recorded as it begins, computed, and recorded as it ends."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

from oial_dist.base.codec import to_json
from oial_dist.base.record import RESUME_TAG, Recorded
from oial_dist.cluster import Pool
from oial_dist.cluster.addresses import sending_command
from oial_dist.games.playing import or_in_python
from oial_dist.present.progress import ProgressDisplay, how_far
from oial_dist.store import Store
from oial_dist.studies.for_mlflow import mlflow_view
from oial_dist.studies.reporting import Reporter
from oial_dist.studies.session import Session
from oial_dist.studies.study import AnyStudy, Launch
from oial_dist.tracking.publisher import Publisher
from oial_dist.tracking.recorder import Recorder

_WARNINGS_SHOWN = 5


class Conducted(NamedTuple):
    run: Recorded
    points: list[Recorded]
    plots: list[str]  # Where they are.


def tell_warnings(study: AnyStudy, note: Callable[[str], None]) -> None:
    warnings = list(dict.fromkeys(study.warnings()))
    for warning in warnings[:_WARNINGS_SHOWN]:
        note(warning)
    if others := len(warnings[_WARNINGS_SHOWN:]):
        note(f"The like holds at {others:,} more of the points.")


def conduct(launch: Launch, show_progress: bool = True, show_result: bool = False) -> Conducted:
    """Bad settings are refused before anything is written.

    With `show_result`, the report is printed as soon as it is stored, before plots and MLflow are waited for.
    """
    study, settings, record = launch.study, launch.settings, launch.study.record
    display = ProgressDisplay(is_shown=show_progress)
    pool = Pool(settings.cluster, display.note, head_start=not settings.names_cluster)
    store = Store(settings.store, display.note)
    for variant in (variant for part in study.points or [study] for variant in part.variants):
        variant.kernels.seconds("reference")  # This tries a function, which may fail on every deal.
    store.require_writable()
    again, reporter = sending_command() or launch.request.command(), None
    record.environment[RESUME_TAG] = again
    tell_warnings(study, display.note)
    try:
        with ExitStack() as exits:
            exits.callback(display.clear)
            recorder = exits.enter_context(Recorder(Publisher(store, settings.tracking, mlflow_view), display.note))
            exits.enter_context(pool).on_ray_start = recorder.start_plotting
            if pool.has_head_start:
                recorder.hold_plots()
            recorder.begin(record, launch.request.tags)
            with Reporter(record, len(study.points), again, recorder, display) as reporter:
                session = Session(record, settings, store, pool, recorder, reporter.update, display.note)
                result = or_in_python(partial(study.compute, session), study.variants, display.note)
            recorder.finish(record, to_json(result))
            if show_result:
                with suppress(OSError):  # The caller's next line meets a closed stdout too, once all is recorded.
                    study.document().show()
                    sys.stdout.flush()
            display.wait_for("Drawing plots and updating MLflow")
            pool.close()  # Ray shuts down meanwhile.
            plots = [recorder.artifact_path(record, name) for name in study.document().files() if name.endswith(".png")]
            points = [Recorded(point.record, recorder.mlflow_run_id(point.record)) for point in study.points]
            return Conducted(Recorded(record, recorder.mlflow_run_id(record)), points, plots)
    except KeyboardInterrupt as interrupt:
        if record.status == "finished":
            interrupt.add_note(f"Interrupted, but the run had finished. `oial show {record.run_id}` has its report.")
        elif not launch.request.declared.is_local:
            reached = f" at {how_far(reporter.snapshot)}" if reporter and reporter.snapshot else ""
            interrupt.add_note(f"Interrupted{reached}. The games played so far are kept. To go on:\n  {again}")
        raise
