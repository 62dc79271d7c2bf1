"""Past runs as the content of a file."""

import json
from collections.abc import Sequence

from oial_dist.model.record import RunRecord
from oial_dist.report import documents, sheets
from oial_dist.store.tables import to_parquet


def export(runs: Sequence[tuple[RunRecord, str | None]], file_format: str, by_score: bool) -> bytes:
    """JSON keeps whole results. CSV and Parquet have the same flat columns for runs of every kind."""
    columns = sheets.HISTOGRAM_COLUMNS if by_score else sheets.RUN_COLUMNS
    if by_score:
        rows = [row for record, _ in runs for row in sheets.histogram_rows(record)]
    elif file_format.startswith("json"):
        rows = [sheets.json_line(*run) for run in runs]
    else:
        rows = [row for run in runs for row in sheets.run_rows(*run)]
    if file_format in ("csv", "parquet"):
        table = {name: [row[name] for row in rows] for name in columns}
        return documents.to_csv(table) if file_format == "csv" else to_parquet(table)
    if file_format == "json":
        return json.dumps(rows, indent=1).encode() + b"\n"
    return "".join(json.dumps(row) + "\n" for row in rows).encode()
