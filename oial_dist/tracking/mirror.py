"""The calls to MLflow. Each can be repeated or cut off at any point, and the next one mends what is left."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import Metric, Param, Run, RunTag, ViewType
from mlflow.exceptions import MlflowException
from mlflow.store.artifact.artifact_repo import ArtifactRepository
from mlflow.store.artifact.artifact_repository_registry import get_artifact_repository

from oial_dist.tracking.publication import (
    EDITION,
    PARENT,
    REVISION,
    RUN_ID,
    Copy,
    Curve,
    Publication,
    missing_points,
    same_number,
    same_tag,
    stray_point,
)
from oial_dist.tracking.settings import Destination

_PAGE = 1000
_LOCK_SECONDS = 60
# Without it, the UI opens an experiment in its view for language models.
_EXPERIMENT_TAGS = {"mlflow.experimentKind": "custom_model_development"}


class Mirror:
    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self._lock: AbstractContextManager[object] = nullcontext()
        self._experiments: dict[str, str] = {}
        self._ids: dict[str, str] = {}
        self._running: set[str] = set()
        if file := destination.database:
            from oial_dist.tracking import database

            file.parent.mkdir(parents=True, exist_ok=True)
            if os.access(file.parent, os.W_OK):  # A read-only store can still be audited.
                self._lock = FileLock(file.with_name(f".{file.name}.lock"), timeout=_LOCK_SECONDS)
                with self._lock:
                    database.create_if_missing(file)
                    database.follow_move(file)
            elif not file.exists():
                raise PermissionError(f"{file.parent} is read-only")
        self._client = MlflowClient(destination.uri, registry_uri=destination.uri)
        self.disconnect()

    def disconnect(self) -> None:
        """MLflow keeps its connections for ever, even to a file that another of the same name has replaced."""
        if self._destination.database:
            self._client._tracking_client.store.engine.dispose()

    def experiment_id(self, name: str) -> str:
        """Creates or restores the experiment if need be."""
        if name not in self._experiments:
            experiment = self._client.get_experiment_by_name(name)
            if experiment is None:
                artifacts = self._destination.artifacts
                try:
                    self._client.create_experiment(name, artifacts and artifacts.as_uri(), _EXPERIMENT_TAGS)
                except MlflowException as error:
                    if error.error_code != "RESOURCE_ALREADY_EXISTS":  # Another driver was quicker.
                        raise
                experiment = self._client.get_experiment_by_name(name)
            if experiment.lifecycle_stage != "active":
                self._client.restore_experiment(experiment.experiment_id)
            self._experiments[name] = experiment.experiment_id
        return self._experiments[name]

    def revisions(self, experiment: str) -> dict[str, str]:
        """The revision of each complete copy, by our id. A run that someone deleted stays deleted."""
        return {
            run.data.tags[RUN_ID]: run.data.tags[REVISION].split()[-1]
            for run in self._search(experiment, f"tags.`{REVISION}` != ''")
            if RUN_ID in run.data.tags
        }

    def publish(self, wanted: Publication, is_ours: bool) -> tuple[str, bool]:
        """Make MLflow's copy equal `wanted`. Returns its id, and whether anything had to change."""
        with self._lock:
            run = self._only_copy(wanted)
            is_new = run is None
            run = run or self._create(wanted)
            mlflow_id = self._ids[wanted.run_id] = run.info.run_id
            self._running.discard(mlflow_id)
            if wanted.status == "RUNNING" and not run.data.tags.get(REVISION, "RUNNING").startswith("RUNNING"):
                return mlflow_id, False  # It has ended since a sync read its record.
            if is_ours and wanted.status == "RUNNING":
                self._running.add(mlflow_id)
            changes = [
                self._write_values(run, wanted),
                self._write_status(run, wanted),
                self._write_artifacts(run, wanted.artifacts, is_new),
            ]
            seal = {REVISION: f"{wanted.status} {wanted.revision}", EDITION: wanted.edition}
            if not seal.items() <= run.data.tags.items():
                self.set_tags(mlflow_id, seal)
            return mlflow_id, any(changes)

    def copies(self, wanted: Publication) -> list[Copy]:
        """All that MLflow has of the run, as it is. There should be one."""
        return [
            replace(
                Copy(run.info.run_id, run.info.status, run.data.params, run.data.metrics, run.data.tags),
                curves={name: self._curve(run, name) for name in wanted.curves},
                artifacts=self._read_artifacts(run, wanted.artifacts),
            )
            for run in self._find(wanted.experiment, wanted.run_id)
        ]

    def set_tags(self, mlflow_id: str, tags: Mapping[str, str]) -> None:
        self._client.log_batch(mlflow_id, tags=[RunTag(*tag) for tag in tags.items()], synchronous=True)

    def abandon(self) -> None:
        """The driver is gone, so the runs that it left open will never end."""
        for mlflow_id in self._running:
            self._client.set_terminated(mlflow_id, "KILLED")

    def _search(self, experiment: str, condition: str) -> Iterator[Run]:
        page = None
        while page is None or page.token:
            page = self._client.search_runs(
                [self.experiment_id(experiment)], condition, ViewType.ALL, _PAGE, page_token=page and page.token
            )
            yield from page
            if not page:
                return

    def _find(self, experiment: str, run_id: str) -> list[Run]:
        """Every driver sorts copies alike, so all agree on which one to keep."""
        found = self._search(experiment, f"tags.`{RUN_ID}` = '{run_id}'")
        return sorted(found, key=lambda run: (run.info.lifecycle_stage != "active", run.info.run_id))

    def _only_copy(self, wanted: Publication) -> Run | None:
        """A server has no lock, so two drivers may each have made a copy. Params cannot be mended in place."""
        kept = None
        for run in self._find(wanted.experiment, wanted.run_id):
            if run.info.lifecycle_stage != "active":
                self._client.restore_run(run.info.run_id)
            if kept is None and all(run.data.params.get(name, text) == text for name, text in wanted.params.items()):
                kept = run
            else:
                self._client.delete_tag(run.info.run_id, RUN_ID)
                self._client.delete_run(run.info.run_id)
        return kept

    def _create(self, wanted: Publication) -> Run:
        experiment_id = self.experiment_id(wanted.experiment)
        return self._client.create_run(experiment_id, wanted.started, self._tags(wanted), wanted.name)

    def _tags(self, wanted: Publication) -> dict[str, str]:
        if wanted.parent_id and wanted.parent_id not in self._ids:
            for parent in self._find(wanted.experiment, wanted.parent_id)[:1]:
                self._ids[wanted.parent_id] = parent.info.run_id
        return wanted.tags | ({PARENT: self._ids[wanted.parent_id]} if wanted.parent_id in self._ids else {})

    def _write_values(self, run: Run, wanted: Publication) -> bool:
        params = [Param(name, text) for name, text in wanted.params.items() if name not in run.data.params]
        tags = [RunTag(*tag) for tag in self._tags(wanted).items() if not same_tag(*tag, run.data.tags.get(tag[0]))]
        metrics = list(self._missing_metrics(run, wanted))
        if params or tags or metrics:
            self._client.log_batch(run.info.run_id, metrics, params, tags, synchronous=True)
        return bool(params or tags or metrics)

    def _missing_metrics(self, run: Run, wanted: Publication) -> Iterator[Metric]:
        """MLflow only adds values, and shows the one with the highest step, then the latest time."""
        for name in wanted.metrics | wanted.curves:
            curve, final, shown = wanted.curves.get(name, []), wanted.metrics.get(name), run.data.metrics.get(name)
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

    def _curve(self, run: Run, name: str) -> Curve:
        return [(metric.step, metric.value) for metric in self._history(run, name)]

    def _write_status(self, run: Run, wanted: Publication) -> bool:
        if run.info.status == wanted.status:
            return False
        if wanted.ended is None:
            self._client.update_run(run.info.run_id, wanted.status)
        else:
            self._client.set_terminated(run.info.run_id, wanted.status, wanted.ended)
        return True

    def _write_artifacts(self, run: Run, artifacts: Mapping[str, bytes], is_new: bool) -> bool:
        found = {} if is_new else self._read_artifacts(run, artifacts)
        missing = [name for name, content in artifacts.items() if found.get(name) != content]
        for name in missing:
            with tempfile.TemporaryDirectory(prefix="oial-") as scratch:
                file = Path(scratch, Path(name).name)
                file.write_bytes(artifacts[name])
                self._repository(run).log_artifact(str(file), name.rpartition("/")[0] or None)
        return bool(missing)

    def _read_artifacts(self, run: Run, names: Mapping[str, bytes]) -> dict[str, bytes]:
        repository = self._repository(run)
        folders = {name.rpartition("/")[0] or None for name in names}
        present = [file.path for folder in folders for file in repository.list_artifacts(folder) if file.path in names]
        with tempfile.TemporaryDirectory(prefix="oial-") as scratch:
            return {name: Path(repository.download_artifacts(name, scratch)).read_bytes() for name in present}

    def _repository(self, run: Run) -> ArtifactRepository:
        """Not the client's own, which it caches by run id: a copy of the store has the same ids."""
        return get_artifact_repository(run.info.artifact_uri, tracking_uri=self._destination.uri)
