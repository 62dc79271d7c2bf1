"""What is kept of a run, and how it is shown to a tracking server."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct

from oial_dist.base.errors import RunError

Status = Literal["running", "finished", "failed", "interrupted"]

RESULT_TAG = "oial.result"  # What came of a run, in a few words.
RESUME_TAG = "oial.resume"  # The command that goes on with a run. A record's environment has it.
SHORT_NAME = "short_name"  # In the environment of a point.
COLOUR_TAG = "mlflow.runColor"
BY_DOUBLING = "by log2 of games"  # The group of curves whose step n stands for 2ⁿ games.
VERDICT_MARKS = {"pass": "✓ PASS", "fail": "✘ FAIL", "inconclusive": "⚠ INCONCLUSIVE"}


def new_run_id() -> str:
    """Random, so that a few characters make a unique prefix. The letter keeps it from reading as a number."""
    return "r" + secrets.token_hex(6)


@dataclass
class RunRecord:
    """One request and its answer. All values are JSON values."""

    kind: str  # The study that reads its request and result.
    name: str
    command: str  # The command line that reproduces it.
    config: dict[str, Any]  # The resolved configuration, without credentials.
    request: dict[str, Any]
    run_id: str = field(default_factory=new_run_id)
    parent_id: str | None = None
    status: Status = "running"
    started: float = field(default_factory=time.time)
    ended: float | None = None
    environment: dict[str, Any] = field(default_factory=dict)
    result: dict[str, Any] | None = None
    error: str | None = None

    @property
    def short_name(self) -> str:
        """For a narrow place. Of a sweep's point, it is what sets that apart from the others."""
        return str(self.environment.get(SHORT_NAME, self.name))

    def require_result(self) -> object:
        if self.result is None:
            why = f" ({self.error})" if self.error else ""
            raise RunError(f"run {self.run_id} has no result: its status is {self.status}{why}.")
        return self.result


@dataclass(frozen=True)
class OddsSoFar:
    name: str
    games: int
    wins: int | None  # None in a rare estimate.
    win_rate: float


@dataclass(frozen=True)
class Snapshot:
    """How far a run has come."""

    games_done: int  # Reused ones included.
    games_total: int  # Under a stop rule, an estimate.
    games_per_second: float | None = None  # Of late.
    wins: int | None = None  # None where wins are not followed.
    seconds_left: float | None = None
    workers: int | None = None
    odds: tuple[OddsSoFar, ...] = ()  # Of a few of the points or variants that are being played.
    points_done: int = 0
    points: int = 0  # Only a sweep has any.

    @property
    def has_several_odds(self) -> bool:
        """Then none of them is the run's own, and each needs its name."""
        return bool(self.points) or (self.wins is None and any(one.wins is not None for one in self.odds))

    def for_each_of(self, series: int) -> Self:
        """Games as they were asked for, and not summed over the histograms and joint tables that count them."""
        done, total, speed = self.games_done // series, self.games_total // series, self.games_per_second
        return replace(self, games_done=done, games_total=total, games_per_second=speed and speed / series, wins=None)

    def at_rest(self) -> Self:
        return replace(self, games_per_second=None, seconds_left=None, workers=0)


class StatusUpdate(Struct, frozen=True, rename={"snapshot": "standing"}):
    """What a run tells the store and MLflow every few seconds."""

    snapshot: Snapshot
    summary: str  # The snapshot in words.
    again: str  # The command that resumes the run.
    time: float
    seconds: int  # Since the run began.
    is_last: bool


class Recorded(NamedTuple):
    record: RunRecord
    mlflow_run_id: str | None

    def json_line(self) -> dict[str, object]:
        """What `--json` prints of a run."""
        return {"run_id": self.record.run_id, **(self.record.result or {}), "mlflow_run_id": self.mlflow_run_id}


@dataclass(frozen=True)
class MlflowView:
    """A record as MLflow shows it. It is derived from the record alone, so it can always be made again."""

    description: str
    params: Mapping[str, str] = field(default_factory=dict)
    metrics: Mapping[str, float] = field(default_factory=dict)
    curves: Mapping[str, Sequence[tuple[int, float]]] = field(default_factory=dict)
    tags: Mapping[str, str] = field(default_factory=dict)
    # Made on demand, since drawing a plot takes longer than playing a million games.
    artifacts: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
