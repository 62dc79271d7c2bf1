from functools import partial

import pytest

from oial_dist.base.record import MlflowView, RunRecord
from oial_dist.history import syncing
from oial_dist.store import Store
from oial_dist.tracking import TrackingSettings
from oial_dist.tracking.publisher import Publisher
from oial_dist.tracking.recorder import Recorder


def view(record):
    """As hard on MLflow as a real view can be, and quicker to draw."""
    params = {"seed": str(2**64 - 1), "rules.reach": "[1,3]", "odd: 'key'": "x" * 9000}
    if record.result is None:
        return MlflowView("Not yet.", params)
    metrics = {"wins": record.result["wins"], "win_rate": 0.25, "mean": 3.0, "one_in": float("inf")}
    curves = {"win_rate": [(1024, 0.5), (10**15, 0.25)], "mean": [(1024, 2.0)]}
    artifacts = {"table.csv": lambda: b"a,b\n", "plot.png": lambda: b"picture"}
    return MlflowView("Won *often*.", params, metrics, curves, {"checksum": "00ff"}, artifacts)


class Rig:
    """A store, and runs that are recorded without being played."""

    def __init__(self, folder):
        self.notes, self.view = [], view
        self.store = Store(str(folder), self.notes.append)
        self.store.require_writable()
        self.new = partial(RunRecord, "run", 'it\'s "a" run', "oial run", {}, {})

    def publisher(self, uri=None, experiment="oial"):
        return Publisher(self.store, TrackingSettings(uri, experiment), lambda record: self.view(record))

    def recorder(self, uri=None, experiment="oial"):
        return Recorder(self.publisher(uri, experiment), self.notes.append)

    def record(self, uri=None, experiment="oial", children=0):
        """The id of a finished run in the store, and in MLflow."""
        with self.recorder(uri, experiment) as recorder:
            recorder.begin(parent := self.new())
            for child in (self.new(parent_id=parent.run_id) for _ in range(children)):
                recorder.begin(child)
                recorder.finish(child, {"wins": 1})
            recorder.finish(parent, {"wins": 7})
            return parent.run_id, recorder.mlflow_run_id(parent)


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rig = Rig(tmp_path / "oial-results")
    monkeypatch.setattr(syncing, "mlflow_view", lambda record: rig.view(record))
    return rig
