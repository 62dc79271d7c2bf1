"""Any record's views, from the module of this package that is named after its kind."""

import hashlib
import importlib
from functools import cache
from pathlib import Path
from typing import Protocol, cast

from oial_dist.errors import InputError
from oial_dist.model.record import RunRecord, RunView
from oial_dist.version import VERSION

KINDS = ("run", "sweep", "compare", "exact", "verify", "bench")


class _Reporter(Protocol):
    def view(self, record: RunRecord) -> RunView: ...
    def headline(self, record: RunRecord) -> str: ...
    def show(self, record: RunRecord) -> None: ...


def view(record: RunRecord) -> RunView:
    return _reporter(record).view(record)


def headline(record: RunRecord) -> str:
    """The result in one line, or why there is none."""
    if record.result is None:
        return record.error or ""
    return _reporter(record).headline(record)


def show(record: RunRecord) -> None:
    if record.result is not None:
        _reporter(record).show(record)


@cache
def edition() -> str:
    """Changes whenever a view may. An audit must not take new wording for an edit of the old."""
    sources = (source.read_text(encoding="utf-8") for source in sorted(Path(__file__).parent.glob("*.py")))
    return f"{VERSION}+{hashlib.sha256(''.join(sources).encode()).hexdigest()[:8]}"


def _reporter(record: RunRecord) -> _Reporter:
    if record.kind not in KINDS:
        raise InputError(f"run {record.run_id} is of a kind that this oial-dist does not know. Upgrade oial-dist.")
    return cast(_Reporter, importlib.import_module(f"oial_dist.report.{record.kind}"))
