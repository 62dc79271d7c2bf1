"""From a stored run to its copy in MLflow."""

from contextlib import suppress

from oial_dist.model.record import RunRecord
from oial_dist.report import kinds
from oial_dist.store import Store
from oial_dist.tracking import Publication, Tracker, TrackingSettings
from oial_dist.tracking.publication import publication
from oial_dist.tracking.settings import DEFAULT_EXPERIMENT


def experiment_of(record: RunRecord, tracking: TrackingSettings) -> str:
    """The experiment that was asked for, else the one that the run was made in."""
    if tracking.experiment != DEFAULT_EXPERIMENT:
        return tracking.experiment
    return str(record.environment.get("experiment", DEFAULT_EXPERIMENT))


def publication_of(store: Store, record: RunRecord, tracking: TrackingSettings) -> Publication:
    artifacts: dict[str, bytes] = {}
    audit = None
    if record.status != "running":
        folder = store.run_folder(record.run_id)
        with suppress(OSError):  # A run that failed with its store is still worth recording.
            artifacts, audit = folder.artifacts()[0], folder.audit()
    experiment = experiment_of(record, tracking)
    return publication(record, kinds.view(record), artifacts, audit, store.location, experiment, kinds.edition())


def publish(store: Store, tracker: Tracker, wanted: Publication, is_ours: bool = False) -> tuple[str, bool]:
    """As `Tracker.publish`. The store notes MLflow's id, so that the run is found by it without MLflow."""
    mlflow_id, has_changed = tracker.publish(wanted, is_ours)
    with suppress(OSError):  # The store may be read-only.
        store.run_folder(wanted.run_id).add_mlflow_id(mlflow_id)
    return mlflow_id, has_changed
