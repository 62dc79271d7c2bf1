"""Past runs and best games in the terminal."""

import sys
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from rich.text import Text

from oial_dist.model.record import RunRecord
from oial_dist.report import kinds, terminal, text

_HEADINGS = ("run", "started", "name", "result")
_STATUS_STYLES = {"running": terminal.ACCENT, "failed": terminal.ALARM, "interrupted": "yellow"}


def show_runs(records: Sequence[RunRecord]) -> None:
    """A line a run, with the points of a sweep under it."""
    listed = {record.run_id: place for place, record in enumerate(records)}
    in_order = sorted(records, key=lambda one: (listed.get(one.parent_id or "", listed[one.run_id]), one.started))
    rows = [
        (one.run_id, _local_time(one.started), "  " * (one.parent_id in listed) + one.name, _fate(one))
        for one in in_order
    ]
    if not sys.stdout.isatty():  # Rich takes a millisecond a row, and a store may have very many.
        widths = [max(map(len, column)) for column in zip(_HEADINGS, *rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (_HEADINGS, *rows))
        terminal.console().file.writelines(f"{terminal.plain(line)}\n" for line in lines)
        return
    made = terminal.table(*_HEADINGS, left=range(len(_HEADINGS)))
    for column in made.columns[:2]:
        column.no_wrap = True
    for record, row in zip(in_order, rows, strict=True):
        made.add_row(*map(terminal.plain, row), style=_STATUS_STYLES.get(record.status))
    terminal.show_table(made)


def show_run(record: RunRecord, mlflow_id: str | None, folder: str, audit: Mapping[str, Any] | None) -> None:
    """The report that the run printed when it was made, and where it came from."""
    kinds.show(record)
    if record.result is not None:
        terminal.console().print()
    took = (
        f", took {text.duration(record.ended - record.started)}" if record.status == "finished" and record.ended else ""
    )
    environment = record.environment
    facts = {
        "run": f"{record.run_id}  {record.name}",
        "part of": record.parent_id,
        "status": _status(record),
        "started": f"{_local_time(record.started)} on {environment.get('host')}{took}",
        "version": environment.get("code_version"),
        "audit": audit and f"{audit['verdict']}, {audit['time']}",
        "MLflow run": mlflow_id,
        "files": folder,
        "command": record.command,
    }
    terminal.show_facts([(label, fact) for label, fact in facts.items() if fact])


def show_leaderboard(lines: Sequence[Mapping[str, Any]]) -> None:
    out = terminal.console()
    for place, line in enumerate(lines):
        heading = Text.assemble((terminal.plain(line["name"]), "bold"), f", {text.counted(line['games'], 'game')}")
        out.print(*["\n"] * (place > 0), heading, sep="", soft_wrap=True)
        scores = [text.counted(best["score"], line["unit"].removesuffix("s")) for best in line["best"]]
        for score, best in zip(scores, line["best"], strict=True):
            shown = Text(f"  {score:<{max(map(len, scores))}}  ", terminal.WIN)
            out.print(Text.assemble(shown, best["command"]), soft_wrap=True)


def _fate(record: RunRecord) -> str:
    told = kinds.headline(record) if record.status == "finished" else _status(record)
    return " ".join(told.splitlines())


def _status(record: RunRecord) -> str:
    return ": ".join(filter(None, [record.status, record.error]))


def _local_time(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"
