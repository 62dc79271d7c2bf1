"""A run's progress as MLflow shows it. It is no part of the result, so it has keys of its own and is not audited."""

from typing import NamedTuple

from oial_dist.record import RESULT_TAG, Bulletin, Status
from oial_dist.safe_text import printable

PROGRESS, RESUME = "oial.progress", "oial.resume"

_FINE_SECONDS, _LONGEST_GAP_SECONDS = 600, 60
_LONGEST_TAG = 4900


class Live(NamedTuple):
    is_running: bool
    tags: dict[str, str]
    metrics: dict[str, float]
    time: int  # Milliseconds.
    step: int  # Seconds since the run began.


def live(bulletin: Bulletin, status: Status) -> Live:
    standing = bulletin.standing if status == "running" else bulletin.standing.at_rest()
    odds = standing.odds[0] if standing.odds else None
    metrics = {
        "games_done": standing.games_done,
        "games_total": standing.games_total,
        "games_per_second_now": standing.games_per_second or 0,
        "workers": standing.workers,
        "seconds_left": 0 if status == "finished" else standing.seconds_left,
        "points_done": standing.points_done if standing.points else None,
        "win_rate_so_far": odds.win_rate if odds else None,
        "one_in_so_far": 1 / odds.win_rate if odds and odds.win_rate else None,
    }
    tags = {PROGRESS: bulletin.summary} | ({} if status in ("running", "finished") else {RESUME: bulletin.again})
    if status == "running":  # The table's column of results is free until the run ends.
        tags[RESULT_TAG] = bulletin.summary
    return Live(
        status == "running",
        {name: printable(text, _LONGEST_TAG) for name, text in tags.items()},
        {name: float(value) for name, value in metrics.items() if value is not None and standing.games_done},
        round(bulletin.time * 1000),
        bulletin.seconds,
    )


def metric_gap(seconds: int) -> float:
    """MLflow keeps every value of a metric, so a long run logs them less often. Tags are only replaced."""
    return 0 if seconds < _FINE_SECONDS else min(_LONGEST_GAP_SECONDS, seconds / 100)
