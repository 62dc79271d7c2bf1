"""`oial export`: past runs in the format that is asked for."""

from collections.abc import Sequence
from pathlib import Path

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError, suggest
from oial_dist.base.record import RunRecord
from oial_dist.history import exporting
from oial_dist.history.citing import method
from oial_dist.history.formats import FILE_FORMATS, FORMATS
from oial_dist.history.handing_over import save_store
from oial_dist.history.selection import History, warn_of_failed_audits
from oial_dist.history.tabulating import tables_of
from oial_dist.present.table_choices import TableChoices
from oial_dist.present.typesetting import to_latex, to_markdown
from oial_dist.store.output import save_output

_ENDINGS = {"md": "markdown", "tex": "latex"}
_TYPESETTERS = {"markdown": to_markdown, "latex": to_latex}


def format_for(asked: str | None, output: str | None) -> str:
    ending = Path(output or "").suffix.lower().removeprefix(".")
    if asked and asked not in FORMATS:
        raise InputError(f"{argument('format', asked)}: there is no such format. {suggest(asked, FORMATS)}")
    if not asked and _ENDINGS.get(ending, ending or "csv") not in FILE_FORMATS:
        advice = f"end its name in .csv, .parquet, .json, .md or .tex, or give {argument('format')}"
        raise InputError(f"{argument('output', repr(output))}: {advice}.")
    return asked or _ENDINGS.get(ending, ending or "csv")


def publish(
    history: History, records: Sequence[RunRecord], form: str, output: str | None, by_score: bool, choices: TableChoices
) -> bytes:
    """What has not been written to `output`."""
    if form not in _TYPESETTERS:
        for name in (name for name, given in choices._asdict().items() if given):
            raise InputError(f"{argument(name)}: it shapes a table in Markdown or LaTeX, and the format is {form}.")
    warn_of_failed_audits(history.store, records)
    if form in ("store", "method") and (by_score or not records):
        raise InputError(f"{argument('histogram')}: a {form} has none." if by_score else history.why_empty())
    if form == "store":
        if not output:
            raise InputError(f"a store is a folder, so name a new one with {argument('output')}.")
        save_store(history.store, _with_points(history, records), output)
        return b""
    if form == "method":
        named = {record.run_id for record in records}
        told = (method(one, history.points_of([one])) for one in records if one.parent_id not in named)
        content = "\n".join(told).encode()
    elif form in _TYPESETTERS:
        content = _TYPESETTERS[form](tables_of(_with_points(history, records), choices, by_score)).encode()
    else:
        tags, progress = history.tags_of(records), history.store.progress(records)
        content = exporting.export(history.with_mlflow_ids(records), tags, progress, form, by_score)
    if output:
        save_output(Path(output).expanduser(), content, argument("output", output))
    return b"" if output else content


def _with_points(history: History, records: Sequence[RunRecord]) -> list[RunRecord]:
    """A sweep that is chosen is taken whole."""
    return list({record.run_id: record for record in (*records, *history.points_of(records))}.values())
