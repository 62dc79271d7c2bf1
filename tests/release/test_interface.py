"""What programs were written against in the release is all still there. More may have been added."""

import json
from pathlib import Path

import pytest

import oial_dist
from tests.release import observing, tour
from tests.release.observing import configuration, missing_fields, pins, rows

INTERFACE, FIELDS, MLFLOW = pins("interface"), pins("fields"), observing.released_copies()


@pytest.fixture(scope="module")
def toured():
    return tour.take_tour()


@pytest.fixture(scope="module")
def told(toured):
    return toured[0]


@pytest.fixture(scope="module")
def copies(told):
    by_id = observing.mlflow_copies()
    return {step: by_id[run_id] for step, run_id in tour.run_ids(told).items()}


@pytest.mark.parametrize("command", INTERFACE["flags"])
def test_flags(command):
    assert set(INTERFACE["flags"][command].split()) <= observing.flags(command)


@pytest.mark.parametrize("choice", INTERFACE["choices"])
def test_config_groups_and_defaults(choice):
    pinned, found = INTERFACE["defaults"] | INTERFACE["choices"][choice], configuration(choice)
    assert {key: found.get(key, "absent") for key in pinned} == pinned


def test_every_config_key_can_be_given():
    words = [f"{key}={json.dumps(value, separators=',:')}" for key, value in INTERFACE["defaults"].items()]
    assert configuration(*words) == configuration()
    assert configuration("rules.games=12")["games"] == 12
    assert configuration("sweep.points=['seed=5']")["seed"] == 5


def test_public_names():
    assert set(INTERFACE["names"]) <= {name for name in oial_dist.__all__ if hasattr(oial_dist, name)}
    errors = (oial_dist.CheckError, oial_dist.InputError, oial_dist.RunError)
    assert all(issubclass(error, oial_dist.OialError) for error in errors)
    assert issubclass(oial_dist.InputError, ValueError)


@pytest.mark.parametrize("function", INTERFACE["parameters"])
def test_signatures(function):
    """A new parameter must be optional and keyword-only."""
    pinned, found = INTERFACE["parameters"][function], observing.parameters(function)
    assert [one for one in found if one in pinned or not (one.startswith("*, ") and "=" in one)] == pinned


@pytest.mark.extended
def test_the_options_of_the_functions():
    Path("presets").mkdir()
    keys = {"games": 10, "seed": 3, "target": 2, "engine": "scalar", "store": "oial-results", "cluster": "inline"}
    run = oial_dist.run(**keys, overrides=["rules.deck.ranks=2"], config_dir="presets", progress=False)
    line = run.to_dict()
    assert (run.games, run.seed, line["target"], line["engine"], run.rules["deck"]["ranks"]) == (10, 3, 2, "scalar", 2)


# The kept store has the test of `sync`.
@pytest.mark.parametrize("step", [step for step in FIELDS if step != "sync"])
def test_json_fields(told, step):
    pinned = FIELDS[step].replace("count:", "games:") if step == "export histograms" else FIELDS[step]
    assert not missing_fields(pinned, told[step])


@pytest.mark.parametrize(("file", "words"), [("runs.csv", []), ("histograms.csv", ["--histogram"])])
def test_exported_columns(told, file, words):
    released = list(observing.released_rows(file)[0])
    assert list(rows(observing.exported(*words))[0])[: len(released)] == released


@pytest.mark.parametrize("step", [*tour.PLAYING, *tour.CHECKING, "sweep point"])
def test_mlflow_keys_and_artifacts(copies, step):
    for part in ("params", "metrics", "tags", "artifacts"):
        assert set(MLFLOW[step][part]) <= set(copies[step][part]), part


def test_the_keys_of_sampled_paired_and_exhaustive_series(toured):
    assert toured[1] == pins("store")["series"]
