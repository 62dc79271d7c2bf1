"""Past runs in the terminal."""

import math
import shlex
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from datetime import datetime

from oial_dist.base.record import RESUME_TAG, Recorded, RunRecord, StatusUpdate
from oial_dist.base.safe_text import printable
from oial_dist.config import apart
from oial_dist.history.exporting import StatusUpdates, Tags
from oial_dist.present import terminal, text
from oial_dist.present.progress import how_far, odds_so_far, pace
from oial_dist.present.tables import Table
from oial_dist.store import Store
from oial_dist.studies.for_mlflow import mlflow_view
from oial_dist.studies.registry import headline, study_of
from oial_dist.tracking.artifacts import complete_artifacts

_HEADINGS = ["run", "started", "name", "result"]
_LONGEST_TAG = 30
_NARROWEST = 20
_STATUS_STYLES = {"running": terminal.ACCENT, "failed": terminal.ALARM, "interrupted": "yellow"}


def show_runs(records: Sequence[RunRecord], tags: Tags, progress: StatusUpdates) -> None:
    """A line a run, with any points of a sweep under it."""
    listed = {record.run_id: place for place, record in enumerate(records)}
    in_order = sorted(records, key=lambda one: (listed.get(one.parent_id or "", listed[one.run_id]), one.started))
    names = _names(records, listed)
    rows = [
        [one.run_id, _local_time(one.started), names[one.run_id] + _own_tags(one, listed, tags), _fate(one, progress)]
        for one in in_order
    ]
    listing = Table("", _HEADINGS, rows, [0, 1, 2, 3])
    if not sys.stdout.isatty():
        terminal.show_plainly(listing)
        return
    _show_fitted(listing, [_STATUS_STYLES.get(one.status, "") for one in in_order])
    if any(one.status == "interrupted" for one in records[-1:]):
        terminal.note(f"`oial show {records[-1].run_id}` says how to go on.")


def _show_fitted(listing: Table, styles: Sequence[str]) -> None:
    """A result that has no room beside its name goes below it, where it has the whole width."""
    out, (id_width, time_width, _, _) = terminal.console(), listing.widths()
    rows = [list(map(terminal.plain, row)) for row in (listing.headings, *listing.rows)]
    room = out.width - id_width - time_width - 4
    name_width = max((len(name) for *_, name, result in rows if len(f"{name}  {result}") <= room), default=0)
    for (run_id, started, name, result), style in zip(rows, [terminal.QUIET, *styles], strict=True):
        lead = f"{run_id:{id_width}}  {started:{time_width}}  "
        lines = [f"{lead}{name:{name_width}}  {result}".rstrip()]
        if len(lines[0]) > out.width:
            lines = [*_wrapped(lead, name, out.width), *_wrapped(" " * 4, result, out.width)]
        out.print("\n".join(lines), style=style, soft_wrap=True)


def _wrapped(lead: str, words: str, width: int) -> list[str]:
    lines = textwrap.wrap(words, max(width - len(lead), _NARROWEST), break_on_hyphens=False) or [""]
    return [(" " * len(lead) if number else lead) + line for number, line in enumerate(lines)]


def show_run(run: Recorded, store: Store, tags: Tags) -> None:
    """The report that the run printed when it was made, and where it came from."""
    record, folder = run.record, store.run_folder(run.record.run_id)
    if record.result is not None:
        study_of(record).document().show()
        terminal.console().print()
    if record.parent_id and record.status == "finished" and folder.artifact_names():
        complete_artifacts(folder, mlflow_view(record), store.note, mend=False)
    environment, audit, seconds = record.environment, folder.audit(), (record.ended or 0) - record.started
    took = f", took {text.duration(seconds)}" if record.status == "finished" else ""
    update = store.progress([record]).get(record.run_id)
    facts = {
        "run": f"{record.run_id}  {record.name}",
        "part of": record.parent_id,
        "tags": shlex.join(map("=".join, tags.get(record.run_id, {}).items())),
        "status": _status(record, update),
        "so far": odds_so_far(update.snapshot) if update else None,
        "started": f"{_local_time(record.started)} on {environment.get('host')}{took}",
        "version": environment.get("code_version"),
        "audit": f"{audit['verdict']}, {audit['time']}" if audit else None,
        "MLflow run": run.mlflow_run_id,
        "files": folder.address(""),
        "command": record.command,
        "to go on": _resume(record, update),
    }
    terminal.show_facts(facts)


def _names(records: Sequence[RunRecord], listed: Container[str]) -> dict[str, str]:
    """By run. Under its sweep, a point is indented and has only what sets it apart, tersely on a terminal."""
    families, counts = defaultdict[str | None, list[RunRecord]](list), Counter(one.name for one in records)
    for record in records:
        families[record.parent_id if record.parent_id in listed else None].append(record)
    names: dict[str, str] = {}
    for sweep, family in families.items():
        fields = [_fields(one) if counts[one.name] > 1 else {} for one in family]
        own = apart([one.name for one in family], fields, 0 if sweep else math.inf, sys.stdout.isatty()).names
        for one, name, its in zip(family, own, fields, strict=True):
            # The name of a comparison, say, is not that of one variant, and its words must stay in their places.
            is_told_apart = its and set(name.split()) - set(one.name.split())
            names[one.run_id] = f"  {name}" if sweep else name if is_told_apart else one.name
    return names


def _fields(record: RunRecord) -> dict[str, str]:
    variants = study_of(record).variants
    return variants[0].flat_fields() if len(variants) == 1 else {}


def _own_tags(record: RunRecord, listed: Container[str], tags: Tags) -> str:
    """A point under its sweep does not repeat the sweep's tags."""
    is_inherited = record.parent_id in listed and tags.get(record.run_id) == tags.get(record.parent_id or "")
    shown = [printable("=".join(tag), _LONGEST_TAG) for tag in tags.get(record.run_id, {}).items()]
    return f"  [{', '.join(shown)}]" if shown and not is_inherited else ""


def _fate(record: RunRecord, progress: StatusUpdates) -> str:
    told = headline(record) if record.status == "finished" else _status(record, progress.get(record.run_id))
    return " ".join(told.splitlines())


def _status(record: RunRecord, update: StatusUpdate | None) -> str:
    if update is None:
        return ": ".join(filter(None, [record.status, record.error]))
    going = pace(update.snapshot) if record.status == "running" else []
    reached = ", ".join([f"{record.status} at {how_far(update.snapshot)}", *going])
    return "; ".join(filter(None, [reached, record.error]))


def _resume(record: RunRecord, update: StatusUpdate | None) -> str | None:
    if record.status in ("running", "finished"):
        return None
    return update.again if update else record.environment.get(RESUME_TAG, "repeat the command with this store")


def _local_time(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"
