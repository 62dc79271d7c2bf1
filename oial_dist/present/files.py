"""The files and pages that go with a record: YAML, CSV and Markdown."""

import csv
import io
import shlex
from collections.abc import Mapping, Sequence
from itertools import accumulate

import yaml

from oial_dist.base.record import RESUME_TAG, RunRecord
from oial_dist.base.safe_text import markdown, markdown_code, without_interpolation
from oial_dist.present.tables import Columns

# MLflow does not wrap a line of code, and a longer one pushes a run's status and tags off a page of 1,280 pixels.
_CODE_WIDTH = 70
_LONGEST_DESCRIPTION, _LEFT_FOR_FACTS = 4900, 1000


def to_yaml(values: Mapping[str, object], allow_unicode: bool = True) -> bytes:
    """A configuration, which gives these very values when it is played."""
    return yaml.safe_dump(_literal(values), sort_keys=False, allow_unicode=allow_unicode).encode()


def _literal(value: object) -> object:
    """Lists stay as they are: the lines of a sweep are overrides, whose values are quoted already."""
    if isinstance(value, Mapping):
        return {key: _literal(item) for key, item in value.items()}
    return without_interpolation(value) if isinstance(value, str) else value


def to_csv(columns: Columns) -> bytes:
    table = io.StringIO()
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    csv.writer(table, lineterminator="\n").writerows([_cell(value) for value in row] for row in rows)
    return table.getvalue().encode()


def _cell(value: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def description(title: str, facts: Sequence[tuple[str, str]], record: RunRecord, verdict: str = "") -> str:
    """A record's page in Markdown. MLflow shows only its first four lines unasked, so a verdict comes first."""
    opening = [f"**{markdown(line, 300)}**" for line in (verdict, title) if line]
    # The command that goes on names the store, and the one that reproduces a result must not.
    going_on = record.environment.get(RESUME_TAG) if record.status != "finished" else None
    command = markdown_code(wrapped(going_on or record.command))
    room = _LONGEST_DESCRIPTION - sum(map(len, opening))
    if len(command) > room - _LEFT_FOR_FACTS:
        command = f"`oial show {record.run_id}` prints the long command that reproduces it."
    lines = [f"- **{markdown(label)}:** {markdown(fact)}" if label else f"- {markdown(fact)}" for label, fact in facts]
    fitting = sum(length <= room - len(command) for length in accumulate(len(line) + 1 for line in lines))
    lines[fitting:] = [f"- `oial show {record.run_id}` prints the rest."] if lines[fitting:] else []
    return "\n\n".join(filter(None, [*opening, "\n".join(lines), command]))


def wrapped(command: str) -> str:
    """The same command to a shell, in short lines."""
    if len(command) <= _CODE_WIDTH:
        return command
    lines, size = [""], _CODE_WIDTH - 2  # Room for quotes.
    for word in shlex.split(command):
        first, *rest = (shlex.quote(word[at : at + size]) for at in range(0, len(word) or 1, size))
        if len(lines[-1] + first) > _CODE_WIDTH:
            lines.append("")
        lines[-1] += first
        lines += rest  # With no space between them, the pieces are one word.
        lines[-1] += " "
    return "\\\n".join(lines).rstrip(" ")
