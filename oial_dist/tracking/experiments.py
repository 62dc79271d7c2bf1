"""MLflow's experiments, and where in them our runs are. Looking makes nothing and restores nothing."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from mlflow import MlflowClient
from mlflow.entities import Experiment, Run, ViewType
from mlflow.exceptions import MlflowException

from oial_dist.tracking.errors import RefusalError
from oial_dist.tracking.publication import RUN_ID, Publication
from oial_dist.tracking.saved_views import EDITION, GIVEN, MAIN_VIEW, VIEW_TAG, view_tags
from oial_dist.tracking.settings import EXPERIMENT_KIND

FORBIDDEN = "PERMISSION_DENIED"

# A server with log-ins forbids an unknown run, and Databricks calls an id or a name of another form invalid.
_ABSENT = ("RESOURCE_DOES_NOT_EXIST", FORBIDDEN, "INVALID_PARAMETER_VALUE")
_PAGE = 250
_FEW_RUNS = 20  # For more, reading a whole experiment is quicker than asking for each.


class Experiments:
    def __init__(self, client: MlflowClient, artifacts: Path | None) -> None:
        self._client, self._artifacts = client, artifacts
        self._experiments: dict[str, Experiment] = {}
        self._to_delete_again: list[str] = []

    def search(self, name: str, condition: str) -> list[Run]:
        experiment = self.named(name)
        return self._search(experiment.experiment_id, condition) if experiment else []

    def find(self, wanted: Publication) -> list[Run]:
        """The run's copies in the one experiment that has it. All drivers sort them alike, and so keep the same."""
        for name in dict.fromkeys(filter(None, (wanted.asked_experiment, wanted.experiment))):
            if found := self.search(name, f"tags.`{RUN_ID}` = '{wanted.run_id}'"):
                return sorted(found, key=lambda run: (is_deleted(run), run.info.run_id))
        for mlflow_id in reversed(wanted.mlflow_ids):  # Its experiment may have any other name by now.
            with _unless_absent():
                run = self._client.get_run(mlflow_id)
                if run.data.tags.get(RUN_ID) == wanted.run_id:
                    return [run]
        return []

    def active(self, run_ids: Collection[str], experiments: Collection[str], mlflow_ids: Collection[str]) -> list[Run]:
        """All undeleted copies of the runs, in the experiments named and in those that hold any of `mlflow_ids`."""
        places = {experiment.experiment_id for experiment in filter(None, map(self.named, experiments))}
        for mlflow_id in mlflow_ids:
            with _unless_absent():
                places.add(self._client.get_run(mlflow_id).info.experiment_id)
        tests = [f"= '{run_id}'" for run_id in run_ids] if len(run_ids) <= _FEW_RUNS else ["!= ''"]
        searches = product(places, (f"tags.`{RUN_ID}` {test}" for test in tests), [ViewType.ACTIVE_ONLY])
        return [run for search in searches for run in self._search(*search) if run.data.tags[RUN_ID] in run_ids]

    def prepare(self, name: str, may_restore: bool) -> str:
        """The id of the experiment, ready for a new run."""
        if self.named(name) is None:
            location = self._artifacts and self._artifacts.as_uri()
            try:
                self._client.create_experiment(name, location, dict([EXPERIMENT_KIND]) | view_tags(time.time()))
            except MlflowException as error:
                if not is_refusal(error):
                    raise
                if self.named(name) is None:  # Otherwise another driver was quicker.
                    advice = "tracking.experiment names another; Databricks needs an absolute one like /Users/NAME/oial"
                    raise RefusalError(f"the experiment {name} cannot be made ({advice})") from error
        experiment = self.named(name)
        assert experiment
        if may_restore:
            self._restore_experiment(experiment)
        elif experiment.lifecycle_stage != "active":
            raise RefusalError(f"the experiment {name} was deleted, and only `oial sync` restores it")
        return str(experiment.experiment_id)

    def main_view(self, experiment_id: str) -> str | None:
        """Its key, unless someone has deleted it. An experiment with older views, or none, gets ours now."""
        tags = self._client.get_experiment(experiment_id).tags
        if tags.get(GIVEN) == EDITION:
            return MAIN_VIEW if VIEW_TAG + MAIN_VIEW in tags else None
        for tag, text in view_tags(time.time()).items():
            self._client.set_experiment_tag(experiment_id, tag, text)
        return MAIN_VIEW

    def restore(self, run: Run) -> None:
        self._restore_experiment(self._client.get_experiment(run.info.experiment_id))
        self._client.restore_run(run.info.run_id)

    def _restore_experiment(self, experiment: Experiment) -> None:
        """MLflow restores every run along with it, other people's too."""
        if experiment.lifecycle_stage != "active":
            # Other people's go first, in case this is cut off.
            runs = sorted(self._search(experiment.experiment_id, ""), key=lambda run: RUN_ID not in run.data.tags)
            self._to_delete_again = [run.info.run_id for run in runs]
            self._experiments.clear()
            self._client.restore_experiment(experiment.experiment_id)
        while self._to_delete_again:
            self._client.delete_run(self._to_delete_again[-1])
            self._to_delete_again.pop()

    def named(self, name: str) -> Experiment | None:
        if not self._experiments.get(name):
            with _unless_absent():
                self._experiments[name] = self._client.get_experiment_by_name(name)
        return self._experiments.get(name)

    def _search(self, experiment_id: str, condition: str, view: int = ViewType.ALL) -> list[Run]:
        found: list[Run] = []
        token = None
        while True:
            page = self._client.search_runs([experiment_id], condition, view, _PAGE, page_token=token)
            found += page
            if not (page and (token := page.token)):
                return found


def is_deleted(run: Run) -> bool:
    return bool(run.info.lifecycle_stage != "active")


def is_refusal(error: BaseException) -> bool:
    """Whether MLflow works, and objects to this one request."""
    codes = (*_ABSENT, "BAD_REQUEST", "RESOURCE_ALREADY_EXISTS")
    return isinstance(error, RefusalError) or (isinstance(error, MlflowException) and error.error_code in codes)


@contextmanager
def _unless_absent() -> Iterator[None]:
    """BAD_REQUEST is no sign of absence, since MLflow says it of its database's passing errors too."""
    try:
        yield
    except MlflowException as error:
        if error.error_code not in _ABSENT:
            raise
