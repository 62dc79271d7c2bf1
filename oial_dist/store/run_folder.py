"""`runs/<id>/`: a run's record, artifacts and progress, the games that it claims, its last audit and its MLflow ids."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields
from typing import Any

from oial_dist.base.codec import to_json
from oial_dist.base.errors import CheckError
from oial_dist.base.record import RunRecord, StatusUpdate
from oial_dist.store.files import Files, T
from oial_dist.store.formats import digest, load, load_if_sound, seal
from oial_dist.store.tags import TAG_FILE

_RECORD = "run.json"
_ARTIFACTS = "artifacts.json"
_MLFLOW_IDS = "mlflow.json"
_AUDIT = "audit.json"
_PROGRESS = "progress.json"
_CLAIMS = "claims.json"  # The games that a run uses, where its record names them only once it has ended.
# Second copies, which no earlier state of the run replaces: neither a merged store's, nor one that a bystander saw.
_ENDED, _FAILED_AUDIT = "ended.json", "failed-audit.json"
_BOOKKEEPING = (_RECORD, _ENDED, _ARTIFACTS, _MLFLOW_IDS, _AUDIT, _FAILED_AUDIT, _PROGRESS, _CLAIMS)


def longest(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The greatest count of each series, by its key."""
    return dict(sorted(counts))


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
        saved = load(self._files, self._path(_RECORD))
        if saved is None:
            return None
        if saved["status"] in ("running", "interrupted"):
            saved = self._load(_ENDED, dict[str, Any]) or saved
        if saved["run_id"] != self._run_id:
            raise CheckError(f"{self.address(_RECORD)} belongs to run {saved['run_id']}.")
        return RunRecord(**{field.name: saved[field.name] for field in fields(RunRecord)})

    def save_artifacts(self, artifacts: Mapping[str, bytes]) -> None:
        """Save all of the run's artifacts, and then the list of their checksums."""
        self._files.each(lambda name: self._files.write(self._path(name), artifacts[name]), artifacts)
        self._save(_ARTIFACTS, {name: digest(content) for name, content in artifacts.items()})

    def artifact_names(self) -> list[str]:
        return list(self._load(_ARTIFACTS, dict[str, str]) or {})

    def artifacts(self) -> tuple[dict[str, bytes], list[str]]:
        """The sound artifacts by name, and what is wrong with the others."""
        try:
            checksums = load(self._files, self._path(_ARTIFACTS)) or {}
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
        return self._load(_MLFLOW_IDS, list[str]) or []  # The next sync writes damaged ones again.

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
        return self._load(_FAILED_AUDIT, dict[str, Any]) or self._load(_AUDIT, dict[str, Any]) or None

    def save_progress(self, update: StatusUpdate) -> None:
        """It does not wait out an outage, since a newer one soon follows."""
        self._files.without_waiting().write(self._path(_PROGRESS), seal(to_json(update)))

    def progress(self) -> StatusUpdate | None:
        """No answer rests on it, so one that cannot be read is as good as none."""
        return self._load(_PROGRESS, StatusUpdate)

    def claims(self) -> dict[str, int] | None:
        """How many games of each series it uses, by the series' key. None if it has not said."""
        return self._load(_CLAIMS, dict[str, int])

    def claim(self, wanted: Iterable[tuple[str, int]]) -> dict[str, int]:
        """Call it before reading the games. Pruning relies on that order. Returns all that the run has claimed."""
        claimed = longest([*(self.claims() or {}).items(), *wanted])
        self._save(_CLAIMS, claimed)
        return claimed

    def _path(self, name: str) -> str:
        return f"runs/{self._run_id}/{name}"

    def _save(self, name: str, content: object) -> None:
        self._files.write(self._path(name), seal(content))

    def _load(self, name: str, kind: type[T]) -> T | None:
        return load_if_sound(self._files, self._path(name), kind)
