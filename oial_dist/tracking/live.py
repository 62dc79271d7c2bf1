"""A run's progress as MLflow shows it. It is no part of the result, so it has keys of its own and is not audited."""

from typing import NamedTuple

from oial_dist.base.record import RESULT_TAG, Status, StatusUpdate
from oial_dist.base.safe_text import printable

PROGRESS, RESUME = "oial.progress", "oial.resume"

_FINE_SECONDS, _LONGEST_GAP_SECONDS = 600, 60
_LONGEST_TAG = 4900


class Live(NamedTuple):
    tags: dict[str, str]
    metrics: dict[str, float]
    time: int  # Milliseconds.
    step: int  # Seconds since the run began.


def live(update: StatusUpdate, status: Status) -> Live:
    snapshot = update.snapshot if status == "running" else update.snapshot.at_rest()
    odds = snapshot.odds[0] if snapshot.odds and not snapshot.has_several_odds else None
    metrics = {
        "games_done": snapshot.games_done,
        "games_total": snapshot.games_total,
        "games_per_second_now": snapshot.games_per_second or 0,
        "workers": snapshot.workers,
        "seconds_left": snapshot.seconds_left if status == "running" else 0,
        "points_done": snapshot.points_done if snapshot.points else None,
        "win_rate_so_far": odds.win_rate if odds else None,
        "one_in_so_far": 1 / odds.win_rate if odds and odds.win_rate else None,
    }
    tags = {PROGRESS: update.summary} | ({} if status in ("running", "finished") else {RESUME: update.again})
    if status == "running":  # The table's column of results is free until the run ends.
        tags[RESULT_TAG] = update.summary
    return Live(
        {name: printable(text, _LONGEST_TAG) for name, text in tags.items()},
        {name: float(value) for name, value in metrics.items() if value is not None and snapshot.games_done},
        round(update.time * 1000) + (status != "running"),  # At one time and step, MLflow shows the largest value.
        update.seconds,
    )


def last_words(update: StatusUpdate) -> Live:
    """What MLflow is to show if the driver is killed before its next update."""
    at_rest = live(update, "interrupted")
    return at_rest._replace(tags=at_rest.tags | {RESULT_TAG: f"⚠ INTERRUPTED at {at_rest.tags[PROGRESS]}"})


def metric_gap(seconds: int) -> float:
    """MLflow keeps every value of a metric, so a long run logs them less often. Tags are only replaced."""
    return 0 if seconds < _FINE_SECONDS else min(_LONGEST_GAP_SECONDS, seconds / 100)
