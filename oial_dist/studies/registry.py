"""From a request or a record to the study of its kind. Each kind is imported when it is first needed."""

import importlib
from dataclasses import replace
from typing import Any, NoReturn

from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord
from oial_dist.present.document import Document
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.commands import kinds
from oial_dist.studies.request import Request
from oial_dist.studies.session import Session
from oial_dist.studies.study import STUDIES, AnyStudy, Launch, Study


def study_type(kind: str) -> type[AnyStudy]:
    if kind not in STUDIES:
        importlib.import_module(f"oial_dist.studies.{kind}.study")
    return STUDIES[kind]


def ask(request: Request) -> Launch:
    """Tags are no part of the question, so the command that goes on with a run has them, and its record's does not."""
    launch = study_type(request.kind).ask(replace(request, tags={}))
    return launch._replace(request=replace(launch.request, tags=request.tags))


def study_of(record: RunRecord) -> AnyStudy:
    if record.kind not in kinds():
        return Unknown(record, f"it is of the unknown kind {record.kind}")
    study = study_type(record.kind)(record)
    try:
        _ = study.plan, record.result is None or study.result
    except ValueError as error:
        return Unknown(record, f"it has an unknown game or field: {str(error).rstrip('.')}")
    return study


def headline(record: RunRecord) -> str:
    """The result in one line, or why there is none."""
    return record.error or "" if record.result is None else study_of(record).document().headline()


class Unknown(Study[dict[str, Any], dict[str, Any]]):
    """A record that a later version wrote, or a program with a game or a study of its own."""

    def __init__(self, record: RunRecord, reason: str) -> None:
        super().__init__(record)
        self.reason = f"this oial-dist cannot read it, since {reason}"

    def compute(self, session: Session) -> NoReturn:
        raise InputError(f"run {self.record.run_id}: {self.reason}.")

    def audit(self, audit: RunAudit) -> None:
        audit.unchecked["numbers"] = self.reason

    def needs(self, *_: object) -> NoReturn:
        raise InputError(self.reason)

    def tracked_plan(self) -> NoReturn:
        """A poorer copy must not replace the one that its own version made."""
        raise InputError(f"{self.reason}. Upgrade oial-dist")

    def document(self) -> Document:
        return _Unreadable(self)


class _Unreadable(Document):
    def __init__(self, study: Unknown) -> None:
        super().__init__(study.record.name)
        self._reason = study.reason

    def headline(self) -> str:
        return self._reason
