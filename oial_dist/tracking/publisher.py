"""From a stored run to its copy in MLflow."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from oial_dist.base.record import RESULT_TAG, MlflowView, RunRecord, Status
from oial_dist.store import Store
from oial_dist.tracking import Publication, Tracker, TrackingError, TrackingSettings
from oial_dist.tracking.live import live
from oial_dist.tracking.publication import Outcome, publication


class Publisher:
    """`view_of` is all that it knows of the kinds of run."""

    def __init__(self, store: Store, tracking: TrackingSettings, view_of: Callable[[RunRecord], MlflowView]) -> None:
        self.store, self.tracking, self.view_of = store, tracking, view_of
        self.tracker = Tracker(tracking.uri, store.folder)

    def publication(self, record: RunRecord) -> Publication:
        folder, view = self.store.run_folder(record.run_id), self.view_of(record)
        artifacts: dict[str, bytes] = {}
        audit, mlflow_ids = None, []
        if record.status != "running":
            with suppress(OSError):  # A run that failed with its store is still worth recording.
                artifacts, audit, mlflow_ids = folder.artifacts()[0], folder.audit(), folder.mlflow_ids()
                if record.status == "interrupted" and RESULT_TAG in view.tags and (update := folder.progress()):
                    how_far = view.tags[RESULT_TAG].partition(":")[0] + f" at {update.summary}"
                    view = replace(view, tags={**view.tags, RESULT_TAG: how_far})
        return replace(
            publication(record, view, artifacts, audit, self.store.location),
            asked_experiment=self.tracking.asked_experiment,
            mlflow_ids=mlflow_ids,
        )

    def publish(self, wanted: Publication, is_ours: bool = False, mend: bool = False) -> tuple[str, Outcome]:
        """As `Client.publish`. The store notes MLflow's id, so that the run is found by it without MLflow."""
        mlflow_id, outcome = self.tracker.client.publish(wanted, is_ours, mend)
        with suppress(OSError):  # The store may be read-only.
            self.store.run_folder(wanted.run_id).add_mlflow_id(mlflow_id)
        with suppress(OSError):
            for tags in self.store.tags.of([(wanted.run_id, wanted.parent_id)]).values():
                if self.tracker.client.retag(mlflow_id, tags, mend) and outcome == "unchanged":
                    outcome = "updated"
        self._publish_progress(wanted, mlflow_id)
        return mlflow_id, outcome

    def _publish_progress(self, wanted: Publication, mlflow_id: str) -> None:
        """How far a run had come when it ended, even if its driver was killed."""
        if wanted.parent_id is None and wanted.status != "RUNNING":
            with suppress(OSError, TrackingError):
                if update := self.store.run_folder(wanted.run_id).progress():
                    status: Status = "finished" if wanted.status == "FINISHED" else "interrupted"
                    self.tracker.client.log_live(mlflow_id, live(update, status))


def refusal_notes(causes: Mapping[str, str], done: str = "sent to") -> Iterator[str]:
    """One for each cause, from the causes by run."""
    runs = defaultdict(list)
    for run_id, cause in causes.items():
        runs[re.sub("[0-9a-f]{32}", "ID", cause)].append(run_id)  # MLflow's id of the run makes it no other cause.
    for cause, (first, *others) in runs.items():
        more = f" and {len(others):,} more" if others else ""
        yield f"Run {first}{more} could not be {done} MLflow: {cause}."
