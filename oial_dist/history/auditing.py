"""Auditing past runs: against the store, by replay, and against MLflow's copy, where the verdict is then put."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from oial_dist.base.errors import CheckError, InputError
from oial_dist.base.record import RunRecord
from oial_dist.config.game_files import trust_stored
from oial_dist.history.selection import History
from oial_dist.present.progress import ProgressDisplay
from oial_dist.sampling.replaying import Replayer
from oial_dist.store.files import cause
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.for_mlflow import mlflow_view
from oial_dist.studies.registry import study_of
from oial_dist.tracking import RefusalError, TrackingError
from oial_dist.tracking.publication import ARTIFACTS, FAILED_CHECKS, audit_tags, differences, sealed_status
from oial_dist.tracking.publisher import Publisher

_PROBLEMS_KEPT = 10


def audit(
    history: History, run_ids: Sequence[str], is_full: bool, runs_code: bool = False, show_progress: bool = True
) -> Iterator[RunAudit]:
    """These runs, or else all that are selected. A run that is made of others comes after them."""
    store, display = history.store, ProgressDisplay(is_shown=show_progress)
    if not run_ids:
        damaged: list[str] = []  # These cannot be told apart, and are all audited.
        records = history.select(store.list_runs(damaged))
        if not (run_ids := [*(record.run_id for record in records), *damaged]):
            raise InputError(f"there are no {history.such('runs')} to audit in {store.location}.")
    publisher = Publisher(store, history.settings.tracking, mlflow_view)
    with publisher.tracker, Replayer(history.settings, display.note, display.update, is_full) as replayer:
        auditor = _Auditor(publisher, replayer, runs_code)
        replayer.callback(display.clear)
        for found in (found for run_id in run_ids for found in auditor.audit(run_id)):
            display.clear()
            yield found


class _Auditor:
    def __init__(self, publisher: Publisher, replayer: Replayer, runs_code: bool) -> None:
        self._publisher, self._store, self._tracker = publisher, publisher.store, publisher.tracker
        self._replayer, self._runs_code = replayer, runs_code
        self._done: dict[str, RunAudit] = {}
        self._outage: str | None = None

    def audit(self, run_id: str) -> Iterator[RunAudit]:
        if run_id in self._done:
            return
        found = self._done[run_id] = RunAudit(run_id, self._store, self._replayer)
        try:
            found.record = self._store.load_run(run_id)
        except CheckError as damage:
            found.note("files", [str(damage)])
        else:
            yield from self._check_store(found, found.record)
        mlflow_ids: list[str] = []
        if self._outage is None:
            try:
                mlflow_ids = self._check_mlflow(found)
            except (RefusalError, InputError) as error:
                found.unchecked["mlflow"] = f"MLflow's copy cannot be read or made: {error}"
            except TrackingError as error:
                self._outage = f"MLflow at {self._tracker.address} cannot be used: {error}"
        if self._outage is not None:
            found.unchecked["mlflow"] = self._outage
        self._record_verdict(found, mlflow_ids)
        yield found

    def _check_store(self, found: RunAudit, record: RunRecord) -> Iterator[RunAudit]:
        study = study_of(record)
        found.note("files", self._store.run_folder(record.run_id).artifacts()[1])
        points = study.children(self._store)
        for point in filter(set(self._store.run_ids() if points else ()).__contains__, points):
            yield from self.audit(point)
            found.add_point(self._done[point])
        try:
            for variant in {variant.game: variant for variant in study.variants}.values():
                if variant.function and not variant.function.is_intact:
                    found.note("files", [f"The stored code is not that of {variant.game}."])
                elif doubt := trust_stored(variant, self._runs_code):
                    found.unchecked["replay"] = doubt
            if record.status == "running":
                found.unchecked["numbers"] = "the run has not ended"
            elif record.result is not None:
                study.audit(found)
        except InputError as error:
            if not any(variant.function for variant in study.variants):
                raise
            found.unchecked["replay"] = f"its function cannot be played here: {error}"

    def _check_mlflow(self, found: RunAudit) -> list[str]:
        """The ids of its copies. One that differs is left as evidence, and one that is missing or behind is sent."""
        if (record := found.record) is None:
            return self._store.run_folder(found.run_id).mlflow_ids()[-1:]
        wanted = self._publisher.publication(record)
        copies = self._tracker.client.copies(wanted)
        if len(copies) > 1:
            found.note("mlflow", [f"MLflow has the run {len(copies)} times."])
        current = [copy for copy in copies if sealed_status(copy.tags) == wanted.status]
        for copy in current:
            found.note("mlflow", list(differences(copy, wanted)))
            if copy.tags.get(ARTIFACTS) and not self._store.run_folder(record.run_id).artifact_names():
                found.note("mlflow", ["MLflow was given artifacts that the store no longer lists."])
        mlflow_ids = [copy.mlflow_id for copy in copies if not copy.is_deleted]
        if copies and not mlflow_ids:
            self._store.note(f"Run {record.run_id} was deleted in MLflow, and only `oial sync` restores it.")
        elif not current:
            self._send_sweep_of(record)
            mlflow_ids = [self._publisher.publish(wanted)[0]]
            self._store.note(f"MLflow had no finished copy of run {record.run_id} to compare. It was sent one now.")
            found.note("mlflow")
        return mlflow_ids

    def _send_sweep_of(self, record: RunRecord) -> None:
        """A point without its sweep would stand alone in the table of runs."""
        if record.parent_id:
            with suppress(CheckError, InputError):
                parent = self._publisher.publication(self._store.load_run(record.parent_id))
                if not self._tracker.client.copies(replace(parent, curves={}, artifacts={})):
                    self._publisher.publish(parent)

    def _record_verdict(self, found: RunAudit, mlflow_ids: Sequence[str]) -> None:
        verdict = self._save(found)
        for mlflow_id in mlflow_ids:
            try:
                self._tracker.client.set_audit(mlflow_id, audit_tags(verdict, self._store.location))
            except TrackingError as error:
                self._store.note(f"The verdict on run {found.run_id} could not be put in MLflow: {error}.")

    def _save(self, found: RunAudit) -> dict[str, object]:
        """The store keeps the verdict too, so that MLflow can be rebuilt with it."""
        folder = self._store.run_folder(found.run_id)
        try:
            found.uphold(_failures(folder.audit() or {}, found))
            folder.save_audit(_verdict(found))
        except OSError as error:
            self._store.note(f"The verdict on run {found.run_id} could not be put in the store: {cause(error)}.")
        return _verdict(found)


def _failures(saved: Mapping[str, Any], found: RunAudit) -> Mapping[str, Sequence[str]]:
    """By check. A failure that names none, as after a dispute between nodes, may lie in any that `found` cut short."""
    if saved.get("verdict") != "fail":
        return {}
    told = saved.get("problems", "it failed.")
    # MLflow's problems are told last, so words that begin with one tell of no other check.
    suspects = ["mlflow"] if told.startswith("MLflow") else [*found.unchecked, *found.sampled]
    by_check = saved.get(FAILED_CHECKS, {check: [told] for check in suspects})
    # Each point keeps its own failures.
    return {check: problems for check, problems in by_check.items() if check != "points"}


def _verdict(found: RunAudit) -> dict[str, object]:
    problems = [problem for listed in found.problems.values() for problem in listed]
    return {
        "verdict": found.verdict,
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "replayed_share": found.replayed_share,
        "problems": " ".join(problems[:_PROBLEMS_KEPT]) or "none",
        FAILED_CHECKS: {check: listed[:_PROBLEMS_KEPT] for check, listed in found.problems.items() if listed},
        "unchecked": "; ".join(dict.fromkeys(found.unchecked.values())) or "none",
    }
