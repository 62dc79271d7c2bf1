"""Ray's workers import a toy's file by themselves, since it is on the driver's import path."""

import json
import os
import subprocess
import sys

import pytest

from oial_dist.store import Store
from tests.support.extensions import package_with_toy_studies

TOYS = ["toy_game"]


@pytest.mark.extended
def test_a_local_ray_gives_the_answer_of_this_process(lines):
    words = "run rules.game=rises rules.step=2 games=3000 cluster.shard_games=256"
    (on_ray,) = lines(f"{words} cluster.workers=1 store=ray", cluster="cluster=local")
    assert (on_ray["checksum"], on_ray["games_reused"]) == (lines(words)[0]["checksum"], 0)
    cluster = Store("ray", print).load_run(on_ray["run_id"]).environment["cluster"]
    assert (cluster["kind"], cluster["workers"]) == ("local", 1)


@pytest.mark.extended
def test_a_folder_that_is_copied_into_the_package_plays_on_ray(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(package_with_toy_studies(tmp_path / "copy"))}

    def stakes(*words):
        command = [sys.executable, "-m", "oial_dist", "stakes", "--json", "games=3000", "engine=reference", *words]
        return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

    on_ray = stakes("cluster.workers=1", "cluster.shard_games=256", "store=ray")
    assert (on_ray["mean"], on_ray["games_reused"]) == (stakes("cluster=inline")["mean"], 0)
