"""The calls to MLflow. Each can be repeated or cut off at any point, and the next one mends what is left."""

import os
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock
from mlflow.entities import Metric, Param, Run, RunTag
from mlflow.exceptions import MlflowException

from oial_dist.tracking import database, user_tags
from oial_dist.tracking.description import DESCRIBED, with_alarm
from oial_dist.tracking.errors import RefusalError
from oial_dist.tracking.experiments import FORBIDDEN, Experiments, is_deleted
from oial_dist.tracking.live import Live
from oial_dist.tracking.publication import (
    EDITION,
    PARENT,
    REVISION,
    RUN_ID,
    Copy,
    Outcome,
    Publication,
    bookkeeping_tags,
    mended_tags,
    missing_points,
    same_number,
    seal,
    sealed_status,
    stray_point,
    tag_differences,
)
from oial_dist.tracking.settings import Destination

_LOCK_SECONDS = 60


class _Announcing:
    """A client of MLflow's, with a call to `announce` before each use."""

    def __init__(self, client: object, announce: Callable[[], None]) -> None:
        self._client, self._announce = client, announce

    def __getattr__(self, method: str) -> Any:
        self._announce()
        return getattr(self._client, method)


class Client:
    def __init__(self, destination: Destination, on_request: Callable[[], None] = lambda: None) -> None:
        self.destination = destination = database.usable(destination)
        self._lock: AbstractContextManager[object] = nullcontext()
        self._ids: dict[str, str] = {}
        self._running: dict[str, Live | None] = {}  # With their last words.
        self._outcomes: dict[str, Outcome] = {}  # They outlast a cut-off call.
        self._undone: list[tuple[str, str]] = []
        if file := destination.database:
            file.parent.mkdir(parents=True, exist_ok=True)
            if os.access(file.parent, os.W_OK):  # A read-only store can still be audited.
                self._lock = FileLock(file.with_name(f".{file.name}.lock"), timeout=_LOCK_SECONDS)
                with self._lock:
                    database.create_if_missing(file)
            elif not file.exists():
                raise PermissionError(f"{file.parent} is read-only")
        self._client = _Announcing(database.connect(destination.uri), on_request)
        self._experiments = Experiments(self._client, destination.artifacts)
        self.disconnect()

    def disconnect(self) -> None:
        database.disconnect()

    def experiment_id(self, name: str) -> str | None:
        """None if it is missing or deleted."""
        experiment = self._experiments.named(name)
        return experiment.experiment_id if experiment and experiment.lifecycle_stage == "active" else None

    def main_view(self, experiment_id: str) -> str | None:
        return self._experiments.main_view(experiment_id)

    def revisions(self, experiment: str) -> dict[str, str]:
        """The revision of each complete copy, by our id."""
        return {
            run.data.tags[RUN_ID]: run.data.tags[REVISION].split()[-1]
            for run in self._experiments.search(experiment, f"tags.`{REVISION}` != ''")
            if RUN_ID in run.data.tags
        }

    def publish(self, wanted: Publication, is_ours: bool, mend: bool, /) -> tuple[str, Outcome]:
        """Bring MLflow's copy up to date, and return its id. Only `mend` undoes what people changed or deleted.

        A running run that `is_ours` is marked killed if the driver dies.
        """
        with self._lock:
            found = self._only_copy(wanted, mend)
            run = found or self._create(wanted, mend)
            mlflow_id = self._ids[wanted.run_id] = run.info.run_id
            self._running.pop(mlflow_id, None)
            if is_deleted(run) and mend:
                self._outcomes[wanted.run_id] = "restored"
                self._experiments.restore(run)
            has_ended_since = wanted.status == "RUNNING" and sealed_status(run.data.tags) not in (None, "RUNNING")
            if (mend or not is_deleted(run)) and not has_ended_since:
                if is_ours and wanted.status == "RUNNING":
                    self._running[mlflow_id] = None
                for has_changed in self._write(run, wanted, mend, is_new=found is None):
                    if has_changed:
                        self._outcomes.setdefault(wanted.run_id, "updated")
            return mlflow_id, self._outcomes.pop(wanted.run_id, "unchanged")

    def copies(self, wanted: Publication) -> list[Copy]:
        """What MLflow has of the run, as it is. There should be one. A deleted copy counts if there is no other."""
        found = self._experiments.find(wanted)
        return [
            Copy(
                run.info.run_id,
                run.info.status,
                run.data.params,
                run.data.metrics,
                run.data.tags,
                is_deleted(run),
                {name: [(one.step, one.value) for one in self._history(run, name)] for name in wanted.curves},
                self._read_artifacts(run, wanted.artifacts),
            )
            for run in [run for run in found if not is_deleted(run)] or found[:1]
        ]

    def set_tags(self, mlflow_id: str, tags: Mapping[str, str]) -> None:
        self._client.log_batch(mlflow_id, tags=[RunTag(*tag) for tag in tags.items()], synchronous=True)

    def active_copies(
        self, run_ids: Collection[str], experiments: Collection[str], mlflow_ids: Collection[str], /
    ) -> dict[str, dict[str, str]]:
        """As `Experiments.active`. The tags of each copy, by MLflow's id."""
        return {run.info.run_id: run.data.tags for run in self._experiments.active(run_ids, experiments, mlflow_ids)}

    def retag(self, mlflow_id: str, tags: Mapping[str, str], mend: bool, /) -> bool:
        """Give a copy these tags of the user's. Returns whether that changed it."""
        with self._lock:
            if is_deleted(run := self._client.get_run(mlflow_id)):
                return False
            removed, added = user_tags.changes(run.data.tags, tags, mend)
            for key in user_tags.edited(found := run.data.tags):
                if key in added:
                    edit = f"is {found[key]}, and the store's is {added[key]}" if key in found else "was removed"
                    self._undone.append((found.get(RUN_ID, mlflow_id), f"MLflow's tag {key} {edit}."))
            for key in removed:
                self._client.delete_tag(mlflow_id, key)
            if added:
                self.set_tags(mlflow_id, added)
            return bool(removed or added)

    def undone(self) -> list[tuple[str, str]]:
        """People's changes of tags that were undone since the last call, each after our id of its run."""
        undone, self._undone = self._undone, []
        return undone

    def delete(self, mlflow_id: str) -> None:
        with self._lock:
            self._client.delete_run(mlflow_id)

    def set_audit(self, mlflow_id: str, tags: Mapping[str, str]) -> None:
        with self._lock:
            self.set_tags(mlflow_id, with_alarm(self._client.get_run(mlflow_id).data.tags, tags))

    def mark_open_runs_killed(self) -> None:
        """The driver is gone, so the runs that it left open will never end."""
        for mlflow_id, last_words in self._running.items():
            if last_words:
                self.log_live(mlflow_id, last_words)
            self._client.set_terminated(mlflow_id, "KILLED")

    def log_live(self, mlflow_id: str, live: Live, last_words: Live | None = None, /) -> None:
        """MLflow passes over a value that it already has at that time and step."""
        if last_words:
            self._running[mlflow_id] = last_words
        metrics = [Metric(name, value, live.time, live.step) for name, value in live.metrics.items()]
        tags = [RunTag(*tag) for tag in live.tags.items()]
        with self._lock:
            self._client.log_batch(mlflow_id, metrics, tags=tags, synchronous=True)

    def _only_copy(self, wanted: Publication, mend: bool) -> Run | None:
        """A server has no lock, so two drivers may each have made a copy. Params cannot be mended in place."""
        kept = None
        for run in self._experiments.find(wanted):
            has_our_params = all(run.data.params.get(name, text) == text for name, text in wanted.params.items())
            if kept is None and (has_our_params or not mend):
                kept = run
            elif not is_deleted(run):
                self._client.delete_tag(run.info.run_id, RUN_ID)
                self._client.delete_run(run.info.run_id)
        return kept

    def _create(self, wanted: Publication, mend: bool) -> Run:
        name = (mend and wanted.asked_experiment) or wanted.experiment
        experiment_id = self._experiments.prepare(name, mend)
        tags = mended_tags({}, replace(wanted, tags=self._tags(wanted)))
        try:
            return self._client.create_run(experiment_id, wanted.started, tags, wanted.name)
        except MlflowException as error:
            if error.error_code != FORBIDDEN:
                raise
        raise RefusalError(
            f"you may not write to the experiment {name}; "
            "name one of your own with tracking.experiment=NAME, in `oial sync` and in later runs"
        )

    def _tags(self, wanted: Publication) -> dict[str, str]:
        if wanted.parent_id and wanted.parent_id not in self._ids:
            for parent in self._experiments.find(replace(wanted, run_id=wanted.parent_id, mlflow_ids=()))[:1]:
                self._ids[wanted.parent_id] = parent.info.run_id
        return wanted.tags | ({PARENT: self._ids[wanted.parent_id]} if wanted.parent_id in self._ids else {})

    def _write(self, run: Run, wanted: Publication, mend: bool, is_new: bool) -> Iterator[bool]:
        """Yields whether each step changed anything."""
        last = seal(wanted)
        if mend or sealed_status(run.data.tags) != wanted.status:
            if sealed_status(run.data.tags) == wanted.status != "RUNNING":
                self._undone += ((wanted.run_id, edit) for edit in tag_differences(run.data.tags, wanted))
            yield self._write_values(run, wanted)
            yield self._write_status(run, wanted)
            present = {} if is_new else self._read_artifacts(run, wanted.artifacts)
        else:  # The copy was whole, so where it differs, a person has changed it.
            last |= bookkeeping_tags(run.data.tags, wanted)
            present = {name: wanted.artifacts[name] for name in self._read_artifacts(run, wanted.artifacts)}
        yield self._write_artifacts(run, wanted.artifacts, present)
        if not last.items() <= run.data.tags.items():
            self.set_tags(run.info.run_id, last)

    def _write_values(self, run: Run, wanted: Publication) -> bool:
        params = [Param(name, text) for name, text in wanted.params.items() if name not in run.data.params]
        ours = mended_tags(run.data.tags, replace(wanted, tags=self._tags(wanted)))
        tags = [RunTag(name, text) for name, text in ours.items() if run.data.tags.get(name) != text]
        metrics = list(self._missing_metrics(run, wanted))
        if params or tags or metrics:
            self._client.log_batch(run.info.run_id, metrics, params, tags, synchronous=True)
        return bool(params or metrics) or any(tag.key not in (EDITION, DESCRIBED) for tag in tags)

    def _missing_metrics(self, run: Run, wanted: Publication) -> Iterator[Metric]:
        """MLflow only adds values, and shows the one with the highest step, then the latest time."""
        for name in wanted.metrics | wanted.curves:
            curve, final = wanted.curves.get(name, []), wanted.metrics.get(name)
            shown = run.data.metrics.get(name)
            if not curve and (final is None or same_number(final, shown)):
                continue
            logged = self._history(run, name)
            points = [(metric.step, metric.value) for metric in logged]
            added = dict(missing_points(curve, points))
            if stray_point(curve, final, points):  # It cannot be taken out, only superseded.
                added |= dict(curve[-1:])
            last = max([0, *added, *(metric.step for metric in logged)])
            if final is not None and not same_number(final, added.get(last, shown)):
                is_taken = not same_number(final, dict(curve).get(last, final))
                added[last + is_taken] = final
            time = max([wanted.ended or wanted.started, *(metric.timestamp + 1 for metric in logged)])
            yield from (Metric(name, value, time, step) for step, value in added.items())

    def _history(self, run: Run, name: str) -> list[Metric]:
        logged = self._client.get_metric_history(run.info.run_id, name) if name in run.data.metrics else []
        return sorted(logged, key=lambda metric: (metric.timestamp, metric.step, metric.value))

    def _write_status(self, run: Run, wanted: Publication) -> bool:
        if run.info.status == wanted.status:
            return False
        if wanted.ended is None:
            self._client.update_run(run.info.run_id, wanted.status)
        else:
            self._client.set_terminated(run.info.run_id, wanted.status, wanted.ended)
        return True

    def _write_artifacts(self, run: Run, artifacts: Mapping[str, bytes], present: Mapping[str, bytes]) -> bool:
        missing = [name for name, content in artifacts.items() if present.get(name) != content]
        with self._folder_of(run) as (folder, is_scratch):
            for name in missing:
                (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(artifacts[name])
                if is_scratch:
                    self._client.log_artifact(run.info.run_id, str(file), name.rpartition("/")[0] or None)
        return bool(missing)

    def _read_artifacts(self, run: Run, names: Collection[str]) -> dict[str, bytes]:
        with self._folder_of(run) as (folder, is_scratch):
            for inner in {name.rpartition("/")[0] or None for name in names if is_scratch}:
                for file in self._client.list_artifacts(run.info.run_id, inner):
                    if file.path in names:
                        self._client.download_artifacts(run.info.run_id, file.path, str(folder))
            return {name: (folder / name).read_bytes() for name in names if (folder / name).is_file()}

    @contextmanager
    def _folder_of(self, run: Run) -> Iterator[tuple[Path, bool]]:
        """That of its artifacts, or else a scratch one. A failure is no outage: other runs keep theirs elsewhere."""
        beside = self.destination.folder_beside(run.info.artifact_uri)
        try:
            with tempfile.TemporaryDirectory(prefix="oial-") as scratch:
                yield beside or Path(scratch), beside is None
        except Exception as error:
            location = str(beside or run.info.artifact_uri).partition(run.info.run_id)[0]
            raise RefusalError(f"artifacts cannot be kept in {location}") from error
