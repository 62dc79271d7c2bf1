"""What `oial plot` draws of the runs that were chosen."""

from collections.abc import Sequence

from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord
from oial_dist.history.selection import findings_in, without_points
from oial_dist.present.document import Document
from oial_dist.present.finding import as_points, each_result_once, rules_key
from oial_dist.studies.registry import study_of
from oial_dist.studies.sweep.document import SweepDocument
from oial_dist.studies.sweep.effects import effects_in
from oial_dist.studies.sweep.layout import is_grid
from oial_dist.studies.sweep.numbers import SweepResult

_MOST_ROWS = 100


def document_of(records: Sequence[RunRecord]) -> Document:
    """One run has its own. Several are drawn as a sweep over the fields that they differ in."""
    first, *others = without_points(records)
    if not others:
        first.require_result()
        return study_of(first).document()
    points = as_points(each_result_once(findings_in(records)))
    if not points:
        raise InputError(f"none of these {len(records):,} runs has odds or means to draw. Name one of them.")
    if points[_MOST_ROWS:] and not is_grid(points):
        raise InputError(f"these {len(points):,} results fit no grid, and are too many to list. Name or filter runs.")
    result = SweepResult(list(points), 0, 0, None, effects=effects_in(points))
    return SweepDocument("Runs side by side", len(points), result, rules_key(points), [one.variant for one in points])
