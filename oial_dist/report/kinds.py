"""Any record's views, from the module of this package that is named after its kind."""

import importlib
from typing import Protocol, cast

from oial_dist.errors import InputError
from oial_dist.model.record import RunRecord, RunView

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


def _reporter(record: RunRecord) -> _Reporter:
    if record.kind not in KINDS:
        raise InputError(f"run {record.run_id} is of a kind that this oial-dist does not know. Upgrade oial-dist.")
    return cast(_Reporter, importlib.import_module(f"oial_dist.report.{record.kind}"))
