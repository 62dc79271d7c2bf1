"""A saved configuration reproduces its run. The files in saved/ were written by the first release."""

import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from oial_dist import config
from oial_dist.base.configurable import PrimaryConfig
from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord
from oial_dist.present.files import to_yaml
from oial_dist.store import Store
from oial_dist.studies.registry import ask
from oial_dist.studies.request import Request

SAVED = Path(__file__).parent / "saved"


def points(*words):
    return [point.settings for point in config.load_sweep(words, multirun=False).points]


def test_a_run_comes_back_with_all_that_decides_its_answer_and_none_of_its_places():
    assert points(f"rules={SAVED}/run.yaml") == points("rules.deck.ranks=5", "games=200", "seed=7", "target=2")


def test_the_command_line_wins_over_the_file():
    (loaded,) = points("budget=million", "seed=1", f"rules={SAVED}/run.yaml")
    assert (loaded.games, loaded.seed, loaded.target) == (10**6, 1, 2)


def test_a_sweep_comes_back_point_by_point():
    expected = [points("rules.name='a, b'", f"rules.deck.ranks={ranks}", "games=50")[0] for ranks in (4, 5)]
    assert points(f"rules={SAVED}/sweep.yaml") == expected
    with pytest.raises(InputError, match="cannot be one point of another"):
        config.load_sweep([f"rules=classic,{SAVED}/sweep.yaml"])


@pytest.mark.parametrize("name", ["far_first", "Gran's own", "mine(2)", "null", "${oc.env:HOME}", "a\\${b", "${seed}"])
def test_names_and_stop_rules_survive(tmp_path, name):
    (first,) = points(f"rules.name={config.quoted(name)}", "rules.deck.ranks=8", "seed=random", "until.precision=1e-5")
    for saved in (first.resolved, {"sweep": {"points": [" ".join(first.words)]}}):
        (tmp_path / "config.yaml").write_bytes(to_yaml(saved))
        assert points(f"rules={tmp_path}/config.yaml") == [first]


def test_no_text_of_a_saved_configuration_is_looked_up(tmp_path):
    keys = ("rules.name", "store", "tracking.uri", "tracking.experiment", "cluster.address")
    first = config.load([f"{key}={config.quoted('${oc.env:HOME}')}" for key in keys])
    (tmp_path / "config.yaml").write_bytes(to_yaml(first.resolved))
    assert config.load([], PrimaryConfig(tmp_path, "config")) == first


@pytest.mark.parametrize(
    ("kind", "command"),
    [
        ("exact", ["exact", f"rules={SAVED}/exact.yaml"]),
        ("compare", ["compare", f"{SAVED}/compare.yaml"]),
    ],
)
def test_other_kinds_are_refused_with_their_command(kind, command):
    with pytest.raises(InputError, match="not from `oial run`") as refusal:
        points(f"rules={SAVED}/{kind}.yaml")
    assert shlex.split(str(refusal.value).partition("To reproduce it: ")[2]) == ["oial", *command]


def test_an_exact_count_takes_its_own_file():
    loaded = config.load([f"rules={SAVED}/exact.yaml"])
    assert replace(loaded, games=1) == config.load(["rules.deck={ranks:2,suits:2}", "games=1"])


def test_a_verification_is_known_by_the_record_beside_it(tmp_path):
    record = RunRecord("verify", "mine", "oial verify --program ./mine", config.load([]).resolved, {})
    folder = Store(str(tmp_path), print).run_folder(record.run_id)
    folder.save_record(record)
    folder.save_artifacts({"config.yaml": to_yaml(record.config)})
    with pytest.raises(InputError, match=r"To reproduce it: oial verify --program \./mine$"):
        points(f"rules={folder.address('config.yaml')}")


def test_a_sweep_of_rare_estimates_is_not_taken_for_one_of_runs(tmp_path):
    record = ask(Request("rare", ("rules=adjacent_only", "rules.deck.ranks=6,7"), multirun=True)).study.record
    (tmp_path / "config.yaml").write_bytes(to_yaml(record.config))
    with pytest.raises(InputError, match="To reproduce it: oial rare -m"):
        points(f"rules={tmp_path}/config.yaml")
    # As the release saved it.
    folder = Store(str(tmp_path), print).run_folder(record.run_id)
    folder.save_record(record)
    folder.save_artifacts({"config.yaml": to_yaml({"sweep": record.config["sweep"]})})
    with pytest.raises(InputError, match="To reproduce it: oial rare -m"):
        points(f"rules={folder.address('config.yaml')}")
