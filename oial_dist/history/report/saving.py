"""A report of some runs, within its limits, and its file."""

from collections.abc import Sequence

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord
from oial_dist.history.report.chapters import Chapter, leading
from oial_dist.history.report.page import assemble
from oial_dist.present import pages, text
from oial_dist.store import Store
from oial_dist.store.output import save_output
from oial_dist.studies.registry import study_of

MOST_RUNS = 500
MOST_POINTS = 20_000


def report(store: Store, records: Sequence[RunRecord], title: str | None = None, are_named: bool = True) -> bytes:
    """A chapter for each record, in order. A sweep brings its points."""
    advice = "Name fewer, or choose them by their kind, name or tag."
    if not 0 < len(records) <= MOST_RUNS:
        raise InputError(f"a report holds 1 to {MOST_RUNS:,} runs, and these are {len(records):,}. {advice}")
    # A sweep that has no result has no table that its points would explain.
    points = [study_of(record).children(store) if record.result else [] for record in records]
    if (count := sum(map(len, points))) > MOST_POINTS:
        raise InputError(f"a report holds {MOST_POINTS:,} points of sweeps at most, and these are {count:,}. {advice}")
    chapters = [Chapter(store, record, ids) for record, ids in zip(records, points, strict=True)]
    if failed := [run_id for chapter in chapters for run_id in chapter.audited("fail")]:
        store.note(f"The last audit failed for {text.counted(len(failed), 'run')}: {text.listed(failed, 5)}.")
    return assemble(store, chapters, leading(chapters, are_named), title)


def save_report(store: Store, records: Sequence[RunRecord], path: str, title: str | None, are_named: bool) -> None:
    save_output(pages.page_path(path), report(store, records, title, are_named), argument("output", path))
