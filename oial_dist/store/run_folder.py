"""`runs/<id>/`: a run's record, its artifacts, its progress, its last audit, and its ids in MLflow."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any

from oial_dist.base.codec import from_json, to_json
from oial_dist.base.errors import CheckError
from oial_dist.base.record import RunRecord, StatusUpdate
from oial_dist.store.claims import CLAIMS
from oial_dist.store.files import Files
from oial_dist.store.formats import DamageError, digest, seal, unseal
from oial_dist.store.tags import TAG_FILE

_RECORD = "run.json"
_ARTIFACTS = "artifacts.json"
_MLFLOW_IDS = "mlflow.json"
_AUDIT = "audit.json"
_PROGRESS = "progress.json"
# Second copies, which no earlier state of the run replaces: neither a merged store's, nor one that a bystander saw.
_ENDED, _FAILED_AUDIT = "ended.json", "failed-audit.json"
_BOOKKEEPING = (_RECORD, _ENDED, _ARTIFACTS, _MLFLOW_IDS, _AUDIT, _FAILED_AUDIT, _PROGRESS, CLAIMS)


class RunFolder:
    def __init__(self, files: Files, run_id: str) -> None:
        self._files, self._run_id = files, run_id

    def address(self, name: str) -> str:
        return self._files.address(self._path(name))

    def own_names(self, present: Collection[str]) -> list[str]:
        """Those of the folder's files that we wrote. The list of the artifacts comes after them."""
        ours = [*self.artifact_names(), *filter(TAG_FILE.fullmatch, present), *_BOOKKEEPING]
        return list(filter(present.__contains__, ours))

    def contents(self) -> dict[str, bytes]:
        """Our files as they are, for a store that has an MLflow of its own."""
        present = {entry.name for entry in self._files.entries(self._path("").rstrip("/"))} - {_MLFLOW_IDS}
        names = self.own_names(present)
        found = self._files.each(self._files.read, map(self._path, names))
        return {name: content for name, content in zip(names, found, strict=True) if content is not None}

    def save_record(self, record: RunRecord) -> None:
        self._save(_RECORD, vars(record))

    def save_ending(self, record: RunRecord) -> None:
        self._save(_ENDED, vars(record))

    def record(self) -> RunRecord | None:
        """The record as it was saved, or CheckError if it is damaged."""
        saved = self._load(_RECORD)
        if saved is None:
            return None
        if saved["status"] in ("running", "interrupted"):
            saved = self._load_if_sound(_ENDED) or saved
        if saved["run_id"] != self._run_id:
            raise CheckError(f"{self.address(_RECORD)} belongs to run {saved['run_id']}.")
        return RunRecord(**{field.name: saved[field.name] for field in fields(RunRecord)})

    def save_artifacts(self, artifacts: Mapping[str, bytes]) -> None:
        """Save all of the run's artifacts, and then the list of their checksums."""
        self._files.each(lambda name: self._files.write(self._path(name), artifacts[name]), artifacts)
        self._save(_ARTIFACTS, {name: digest(content) for name, content in artifacts.items()})

    def artifact_names(self) -> list[str]:
        return list(self._load_if_sound(_ARTIFACTS) or {})

    def artifacts(self) -> tuple[dict[str, bytes], list[str]]:
        """The sound artifacts by name, and what is wrong with the others."""
        try:
            checksums = self._load(_ARTIFACTS) or {}
        except CheckError as damage:
            return {}, [str(damage)]
        sound, problems = {}, []
        for name, checksum in checksums.items():
            content = self._files.read(self._path(name))
            if content is not None and digest(content) == checksum:
                sound[name] = content
            else:
                problems.append(f"{self.address(name)} {'is missing' if content is None else 'was changed'}.")
        return sound, problems

    def mlflow_ids(self) -> list[str]:
        """The ids that MLflow servers have given the run, the latest last."""
        return list(self._load_if_sound(_MLFLOW_IDS) or [])  # The next sync writes damaged ones again.

    def add_mlflow_id(self, mlflow_id: str) -> None:
        known = self.mlflow_ids()
        if known[-1:] != [mlflow_id]:
            self._save(_MLFLOW_IDS, [*(other for other in known if other != mlflow_id), mlflow_id])

    def save_audit(self, audit: Mapping[str, object]) -> None:
        self._save(_AUDIT, audit)
        if audit.get("verdict") == "fail":
            self._save(_FAILED_AUDIT, audit)
        else:
            self._files.delete(self._path(_FAILED_AUDIT))

    def audit(self) -> dict[str, object] | None:
        """A file that was tampered with holds no verdict."""
        return dict(self._load_if_sound(_FAILED_AUDIT) or self._load_if_sound(_AUDIT) or {}) or None

    def save_progress(self, update: StatusUpdate) -> None:
        """It does not wait out an outage, since a newer one soon follows."""
        self._files.without_waiting().write(self._path(_PROGRESS), seal(to_json(update)))

    def progress(self) -> StatusUpdate | None:
        """No answer rests on it, so one that cannot be read is as good as none."""
        with suppress(ValueError):
            return from_json(self._load_if_sound(_PROGRESS), StatusUpdate)
        return None

    def _path(self, name: str) -> str:
        return f"runs/{self._run_id}/{name}"

    def _save(self, name: str, content: object) -> None:
        self._files.write(self._path(name), seal(content))

    def _load_if_sound(self, name: str) -> Any:
        with suppress(CheckError):
            return self._load(name)

    def _load(self, name: str) -> Any:
        sealed = self._files.read(self._path(name))
        try:
            return None if sealed is None else unseal(sealed, self.address(name))
        except DamageError as damage:
            raise CheckError(f"{self.address(name)} {damage}.") from None
