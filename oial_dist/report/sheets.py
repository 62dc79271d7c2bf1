"""Past runs as JSON lines, and as flat tables for spreadsheets and data frames."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from oial_dist.games.variant import Variant
from oial_dist.model.record import RunRecord
from oial_dist.model.validation import parse_variant
from oial_dist.report import kinds

_RUN = ("run_id", "parent_id", "mlflow_run_id", "kind", "name", "status", "started", "ended")
_RULES = ("rules.name", *(f"rules.{name}" for name in Variant().flat_fields()))
_NUMBERS = ("seed", "games", "target", "wins", "win_rate", "win_low", "win_high", "mean", "mean_low", "mean_high")
_ORIGIN = ("checksum", "engine", "games_reused", "games_per_second")
_VERIFICATION = ("implementation", "verdict", "mismatch_rate", "distance", "p_value")
RUN_COLUMNS = (*_RUN, *_RULES, *_NUMBERS, *_ORIGIN, *_VERIFICATION, "summary", "command")
HISTOGRAM_COLUMNS = ("run_id", "name", "score", "count", "share")


def json_line(record: RunRecord, mlflow_id: str | None) -> dict[str, Any]:
    """The line that the run printed with `--json`, and what only its record knows."""
    about = {
        "parent_id": record.parent_id,
        "kind": record.kind,
        "name": record.name,
        "status": record.status,
        "started": _utc(record.started),
        "ended": record.ended and _utc(record.ended),
        "command": record.command,
        "error": record.error,
    }
    return {"run_id": record.run_id} | about | (record.result or {}) | {"mlflow_run_id": mlflow_id}


def run_rows(record: RunRecord, mlflow_id: str | None) -> Iterator[dict[str, Any]]:
    line = json_line(record, mlflow_id) | {"summary": kinds.headline(record)}
    for part in _parts(line):
        row = line | part | {"name": record.name}
        if isinstance(rules := row.get("rules"), Mapping):
            row |= {f"rules.{name}": value for name, value in parse_variant(rules).flat_fields().items()}
            row |= {f"rules.deck.{name}": count for name, count in rules.get("deck", {}).items()}
            row["rules.name"] = rules.get("name")
        for name in ("win", "mean"):
            row |= dict(zip((f"{name}_low", f"{name}_high"), row.get(f"{name}_interval") or (), strict=False))
        row.setdefault("games", row.get("deals"))
        yield {name: row.get(name) for name in RUN_COLUMNS}


def histogram_rows(record: RunRecord) -> Iterator[dict[str, Any]]:
    for part in _parts(record.result or {}):
        histogram, name = part.get("histogram") or {}, part.get("label", record.name)
        total = sum(histogram.values())
        for score, count in histogram.items():
            yield dict(zip(HISTOGRAM_COLUMNS, (record.run_id, name, int(score), count, count / total), strict=True))


def _parts(result: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A comparison has a row for each of its variants."""
    return list(result.get("variants") or [dict(result)])


def _utc(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
