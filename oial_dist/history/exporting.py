"""Past runs as JSON lines, and as flat tables for spreadsheets and data frames."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from oial_dist.base.codec import to_json
from oial_dist.base.record import Recorded, RunRecord, StatusUpdate
from oial_dist.config import NamedRules
from oial_dist.games import all_fields
from oial_dist.games.rule_fields import RELEASED_FIELDS
from oial_dist.history.selection import findings_in
from oial_dist.present.files import to_csv
from oial_dist.present.finding import with_ends
from oial_dist.store.tables import to_parquet
from oial_dist.studies.registry import headline, study_of

_RUN = ("run_id", "parent_id", "mlflow_run_id", "kind", "name", "status", "started", "ended")
_RULES = ("name", "game", *RELEASED_FIELDS, "deck.ranks", "deck.suits", "deck.packs")
_NUMBERS = ("seed", "games", "target", "wins", *with_ends("win_rate", None, None), *with_ends("mean", None, None))
_ORIGIN = ("checksum", "engine", "games_reused", "games_per_second")
_LAST = ("implementation", "verdict", "mismatch_rate", "distance", "p_value", "summary", "command", "undecided")
_HISTOGRAM = ("run_id", "name", "score", "games", "share")

Tags = Mapping[str, Mapping[str, str]]  # The users' own, by run id.
StatusUpdates = Mapping[str, StatusUpdate]  # Of the runs that have not finished, by their ids.


def export(runs: Sequence[Recorded], tags: Tags, progress: StatusUpdates, file_format: str, by_score: bool) -> bytes:
    """JSON keeps whole results. CSV and Parquet have the same flat columns for runs of every kind."""
    if by_score:
        rows = [row | _tag_columns(run, tags) for run in runs for row in _histogram_rows(run.record)]
    elif file_format.startswith("json"):
        rows = [json_line(run, tags, progress) for run in runs]
    else:
        rows = [row | _tag_columns(run, tags) for run in runs for row in _rows(run)]
    if file_format == "json":
        return json.dumps(rows, indent=1).encode() + b"\n"
    if file_format == "jsonl":
        return "".join(json.dumps(row) + "\n" for row in rows).encode()
    # The released columns keep their places. Newer fields follow them, and then those of functions.
    rules = [f"rules.{name}" for name in _RULES]
    released = [*_HISTOGRAM, *rules] if by_score else [*_RUN, *rules, *_NUMBERS, *_ORIGIN, *_LAST]
    others = sorted({name for row in rows for name in row if name.startswith("rules.")})
    columns = dict.fromkeys([*released, *(f"rules.{name}" for name in all_fields()), *others])
    tagged = sorted({name for run in runs for name in _tag_columns(run, tags)})
    table = {name: [row.get(name) for row in rows] for name in [*columns, *tagged]}
    return to_csv(table) if file_format == "csv" else to_parquet(table)


def json_line(run: Recorded, tags: Tags, progress: StatusUpdates) -> dict[str, object]:
    """The line that the run printed with `--json`, and what only its record knows."""
    about = {name: getattr(run.record, name) for name in ("run_id", "parent_id", "kind", "name", "status")}
    moments = {name: _utc(getattr(run.record, name)) for name in ("started", "ended")}
    told = {"command": run.record.command, "error": run.record.error, "tags": tags.get(run.record.run_id, {})}
    return about | moments | told | run.json_line() | progress_fields(run.record, progress.get(run.record.run_id))


def progress_fields(record: RunRecord, update: StatusUpdate | None) -> dict[str, Any]:
    """`progress` is null for a run that has finished, or has not said how far it came."""
    if update is None:
        result = record.result or {}
        done = result.get("games", result.get("deals")) if record.status != "running" else 0
        return {"games_done": done, "progress": None}
    snapshot = update.snapshot if record.status == "running" else update.snapshot.at_rest()
    told = {"time": _utc(update.time), "resume": update.again}
    return {"games_done": snapshot.games_done, "progress": to_json(snapshot) | told}


def _tag_columns(run: Recorded, tags: Tags) -> dict[str, str]:
    return {f"tags.{key}": value for key, value in tags.get(run.record.run_id, {}).items()}


def _rows(run: Recorded) -> Iterator[dict[str, object]]:
    """One for each finding, or else one for the run."""
    record, study = run.record, study_of(run.record)
    line = json_line(run, {}, {}) | {"summary": headline(record), "name": record.name}
    findings = findings_in([record])
    for found in findings:
        own = {name: getattr(found, name) for name in ("seed", "games", "target", "checksum")}
        own["undecided"] = None if found.is_guided or found.is_exact else found.undecided
        yield line | own | found.numbers() | _rule_columns(found.rules)
    if not findings:
        yield line | _rule_columns(getattr(study.result, "rules", None) if record.result else None)


def _rule_columns(rules: NamedRules | None) -> dict[str, object]:
    if rules is None:
        return {}
    deck = {f"deck.{name}": count for name, count in asdict(rules.variant.deck).items()}
    return {
        f"rules.{name}": value for name, value in {**rules.variant.flat_fields(), **deck, "name": rules.name}.items()
    }


def _histogram_rows(record: RunRecord) -> Iterator[dict[str, object]]:
    findings = findings_in([record])
    for found in findings:
        name, rules = found.name if findings[1:] else record.name, _rule_columns(found.rules)
        for score, games in found.games_by_score().items():
            yield dict(zip(_HISTOGRAM, (record.run_id, name, score, games, games / found.games), strict=True)) | rules


def _utc(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
