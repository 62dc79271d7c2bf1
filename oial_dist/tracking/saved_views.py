"""Columns and charts for MLflow's table of runs. They are kept as tags of the experiment, so any server shows them."""

import json
from collections.abc import Mapping

from oial_dist.base.record import BY_DOUBLING, RESULT_TAG
from oial_dist.tracking.description import AUDIT

VIEW_TAG, MAIN_VIEW = "mlflow.sharedViewState.", "oial-results"
# The experiment has had this edition of them once. If they are gone, someone has deleted them.
GIVEN, EDITION = "oial.views", "2"

_NAME, _RESULT, _AUDIT = "attributes.`Run Name`", f"tags.`{RESULT_TAG}`", f"tags.`{AUDIT}`"
_CREATED = "runDateAndNestInfo"


def _state(widths: Mapping[str, int], *charts: Mapping[str, object], **more: object) -> dict[str, object]:
    """A window of 1,280 pixels shows columns whose widths add up to 807."""
    columns = [column for column in widths if column != _NAME]
    return {
        "selectedColumns": columns,
        "columnOrder": [_NAME, _CREATED, *columns],
        "columnWidths": {**widths, _CREATED: 145},
        "compareRunSections": [{"uuid": "oial", "name": "oial", "display": True, "isReordered": True, "columns": 1}],
        "compareRunCharts": [{"uuid": f"oial-{at}", "metricSectionId": "oial", **one} for at, one in enumerate(charts)],
        "isAccordionReordered": True,  # Otherwise the charts that MLflow adds for every metric come first.
        **more,
    }


def _by_version(metric: str) -> dict[str, object]:
    return {
        "type": "SCATTER",
        "xaxis": {"key": "verified", "type": "PARAM"},
        "yaxis": {"key": metric, "type": "METRIC"},
    }


RESULTS = _state(
    {_NAME: 377, _RESULT: 320, _AUDIT: 110},
    {"type": "BAR", "metricKey": "one_in"},
    {"type": "LINE", "metricKey": f"{BY_DOUBLING}/win_rate", "xAxisKey": "step", "lineSmoothness": 0},
)
_COMPARISONS = _state(
    # A p-value that is cut short loses its exponent.
    {_NAME: 215, _RESULT: 317, "metrics.`win_ratio`": 90, "metrics.`p_value`": 185, _AUDIT: 110},
    {"type": "BAR", "metricKey": "win_ratio"},
    searchFilter="tags.kind = 'compare'",
)
_ACCURACY = _state(
    {_NAME: 260, _RESULT: 447, _AUDIT: 100},
    *map(_by_version, ("passed", "mismatch_rate", "distance")),
    searchFilter="tags.kind = 'verify'",
    runsHiddenMode="SHOW_ALL",
)
_FAILED_AUDITS = _state({_NAME: 240, _AUDIT: 567}, searchFilter="tags.`audit.verdict` = 'fail'")
_VIEWS = {
    MAIN_VIEW: ("Results", RESULTS),
    # MLflow loads 100 runs at a time, and counts the points that are folded away.
    "oial-without-points": ("Without points", RESULTS | {"searchFilter": "tags.`mlflow.parentRunId` IS NULL"}),
    "oial-comparisons": ("Comparisons", _COMPARISONS),
    "oial-accuracy": ("Accuracy by version", _ACCURACY),
    "oial-failed-audits": ("Failed audits", _FAILED_AUDITS),
}


def view_tags(now: float) -> dict[str, str]:
    """The one that says that they are there comes last."""
    saved = {
        VIEW_TAG + key: {"name": name, "createdAt": round(now * 1000), "state": json.dumps(state)}
        for key, (name, state) in _VIEWS.items()
    }
    return {tag: json.dumps(view) for tag, view in saved.items()} | {GIVEN: EDITION}
