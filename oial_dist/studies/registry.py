"""From a record to the study of its kind."""

import importlib
from collections.abc import Mapping
from typing import Any

from oial_dist.base.errors import InputError
from oial_dist.base.record import MlflowView, RunRecord
from oial_dist.studies.audit import Audit
from oial_dist.studies.protocol import STUDIES, Study, View
from oial_dist.studies.session import Session

_BUILT_IN = ("run", "sweep", "compare", "exact", "rare", "verify", "bench")  # Each is imported when first needed.


def kinds() -> list[str]:
    return list(dict.fromkeys([*_BUILT_IN, *STUDIES]))


def study_of(record: RunRecord) -> Study[Any, Any]:
    if record.kind in _BUILT_IN:
        importlib.import_module(f"oial_dist.studies.{record.kind}")
    if record.kind not in STUDIES:
        return Unknown(record, f"it is of the unknown kind {record.kind}")
    study = STUDIES[record.kind](record)
    try:
        _ = study.request, record.result is None or study.result
    except ValueError as error:
        return Unknown(record, f"it has an unknown game or field: {str(error).rstrip('.')}")
    return study


def mlflow_view(record: RunRecord) -> MlflowView:
    study = study_of(record)
    return study.view.for_mlflow(study.sources)


def headline(record: RunRecord) -> str:
    """The result in one line, or why there is none."""
    return record.error or "" if record.result is None else study_of(record).view.headline()


class Unknown(Study[object, object]):
    """A record that a later version wrote, or a program with a game or a study of its own."""

    def __init__(self, record: RunRecord, reason: str) -> None:
        super().__init__(record)
        self.reason = f"this oial-dist cannot read it, since {reason}"

    @property
    def view(self) -> "_UnknownView":
        return _UnknownView(self)

    def compute(self, session: Session) -> object:
        raise InputError(f"run {self.record.run_id}: {self.reason}.")

    def audit(self, audit: Audit) -> None:
        audit.unchecked["numbers"] = self.reason


class _UnknownView(View[object, object]):
    def __init__(self, study: Unknown) -> None:
        super().__init__(study.record)
        self._reason = study.reason

    def headline(self) -> str:
        return self._reason

    def parts(self) -> list[object]:
        return [{}]

    def for_mlflow(self, sources: Mapping[str, str]) -> MlflowView:
        """A poorer copy must not replace the one that its own version made."""
        raise InputError(f"{self._reason}. Upgrade oial-dist")
