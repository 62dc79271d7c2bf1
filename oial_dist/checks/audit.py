"""Whether a past run still holds, going by the store alone. Nothing in the store is changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from oial_dist.checks import audit_numbers
from oial_dist.checks.audit_replay import Replayer, misplayed_games
from oial_dist.errors import CheckError, RunError
from oial_dist.model.record import RunRecord
from oial_dist.model.series import Series, series_from_dict
from oial_dist.model.span import Span
from oial_dist.model.tally import Tally, merge
from oial_dist.store import Store
from oial_dist.store.covers import cover

_GAPS_NAMED = 3


@dataclass
class Audit:
    run_id: str
    record: RunRecord | None = None  # None if it cannot be read.
    problems: dict[str, list[str]] = field(default_factory=dict)  # By check, for every check that was made.
    unchecked: dict[str, str] = field(default_factory=dict)  # Checks that should have been made, and why not.
    games: int = 0
    games_replayed: int = 0
    best_replayed: int = 0

    def note(self, check: str, problems: Sequence[str] = ()) -> None:
        self.problems.setdefault(check, []).extend(problems)

    @property
    def verdict(self) -> str:
        return "fail" if any(self.problems.values()) else "inconclusive" if self.unchecked else "pass"

    @property
    def replayed_share(self) -> float | None:
        return self.games_replayed / self.games if self.games else None


def audit_run(store: Store, run_id: str, replayer: Replayer) -> Audit:
    audit = Audit(run_id)
    try:
        audit.record = record = store.load_run(run_id)
    except CheckError as damage:
        audit.note("files", [str(damage)])
        return audit
    audit.note("files", store.run_folder(run_id).artifacts()[1])
    if record.status == "running":
        audit.unchecked["numbers"] = "the run has not ended"
    elif record.result is not None and record.kind in audit_numbers.ANSWERS:
        _audit_games(audit, store, record, replayer)
    return audit


def audit_points(sweep: Audit, points: Mapping[str, Audit]) -> None:
    """A sweep holds if its points do, and its table says what they say."""
    assert sweep.record
    listed = [point["run_id"] for point in (sweep.record.result or {}).get("points", [])]
    sweep.note("points", [f"Run {run_id} is missing from the store." for run_id in listed if run_id not in points])
    for run_id, point in points.items():
        if point.verdict == "fail":
            sweep.note("points", [f"Run {run_id} fails its audit."])
        elif point.verdict == "inconclusive":
            sweep.unchecked["points"] = f"the audit of run {run_id} is inconclusive"
        sweep.games += point.games
        sweep.games_replayed += point.games_replayed
        sweep.best_replayed += point.best_replayed
    records = [record for run_id in listed if run_id in points and (record := points[run_id].record)]
    if listed and len(records) == len(listed):
        sweep.note("numbers", audit_numbers.check_sweep(sweep.record, records))


def _audit_games(audit: Audit, store: Store, record: RunRecord, replayer: Replayer) -> None:
    evidence = [_Evidence(audit, store, entry) for entry in record.request.get("evidence", [])]
    stored = [tally for one in evidence for tally in one.stored]
    # Games that the store has only as part of a longer span must be played again before anything can be added up.
    unstored = [(one.series, span) for one in evidence for span in one.inside_longer_spans]
    sample = replayer.sample(stored)
    replayed = replayer.replay([*unstored, *((tally.series, tally.span) for tally in sample)])
    audit.games = sum(one.games for one in evidence)
    audit.games_replayed = sum(tally.span.size for tally in replayed.values())
    if evidence:
        audit.note("replay", [_mismatch(tally) for tally in sample if replayed[tally.series, tally.span] != tally])
    if not all(one.is_whole for one in evidence):
        audit.unchecked["numbers"] = "games are missing"
        return
    parts = [[*one.stored, *(replayed[one.series, span] for span in one.inside_longer_spans)] for one in evidence]
    audit.note("numbers", audit_numbers.check_result(record, parts, store))
    for tally in map(merge, parts):
        try:
            audit.note("best", misplayed_games(tally.series, tally.best))
            audit.best_replayed += len(tally.best)
        except RunError:
            audit.unchecked["best"] = "a game is too large for the reference engine's search"
    if record.result and record.result.get("stopped_at") is not None:
        audit.note("best", audit_numbers.check_last_win(record, evidence[0].series))


class _Evidence:
    """The stored games that a run rests on, in one series."""

    def __init__(self, audit: Audit, store: Store, entry: Mapping[str, Any]) -> None:
        self.series: Series = series_from_dict(entry["series"])
        self.games: int = entry["games"]
        self.stored: list[Tally] = []
        self.inside_longer_spans: list[Span] = []
        self.is_whole = False
        folder = store.series_folder(self.series.key)
        contents = folder.inspect()
        audit.note("files", [f"{folder.address(name)} {damage}." for name, damage in contents.damaged.items()])
        try:
            pieces, gaps = cover(contents.pieces, Span(0, self.games))
        except CheckError as contradiction:
            audit.note("cover", [str(contradiction)])
            return
        straddling = [piece.tally.span.start for piece in contents.pieces if self.games in range(*piece.tally.span)]
        edge = min(straddling, default=self.games)
        lost = [Span(gap.start, min(gap.stop, edge)) for gap in gaps if gap.start < edge]
        self.stored = [piece.tally for piece in pieces]
        self.inside_longer_spans = [] if lost else gaps
        self.is_whole = not lost
        audit.note("cover", [self._missing(lost)] if lost else [])

    def _missing(self, lost: Sequence[Span]) -> str:
        some = "; ".join(map(str, lost[:_GAPS_NAMED])) + "; ..." * (len(lost) > _GAPS_NAMED)
        count = sum(gap.size for gap in lost)
        return f"Series {self.series.key} lacks {count:,} of the run's {self.games:,} games: {some}."


def _mismatch(stored: Tally) -> str:
    return f"Games {stored.span} of series {stored.series.key} come out otherwise when they are played again."
