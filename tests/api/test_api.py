"""The Python API."""

import json
import shlex
import shutil
import subprocess
import sys
import textwrap

import hydra
import pytest
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.singleton import Singleton

import oial_dist
from oial_dist import config
from oial_dist.cards import Deck
from oial_dist.cluster.private_ray import OBJECT_STORE_BYTES, private_environment, private_folder
from oial_dist.config.arguments import rules_words
from oial_dist.games.accordion import Accordion
from tests.support.command import oial
from tests.support.shared import ROOT

NAME = "<b>$x_$ *mine*</b>"


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    return {"store": tmp_path_factory.mktemp("a, store"), "cluster": "inline", "engine": "scalar", "progress": False}


@pytest.fixture(scope="module")
def result(place):
    return oial_dist.run({"name": NAME, "reach": {3, 1}, "deck": {"ranks": 5}}, games=2e3, seed=2**64 - 1, **place)


def test_a_run_is_typed_and_equals_the_command_line(result, place):
    assert (result.games, result.seed, result.rules["deck"]["ranks"]) == (2000, 2**64 - 1, 5)
    assert result.wins == result.histogram[1] and result.win_interval[0] < result.win_rate < result.win_interval[1]
    assert oial_dist.play_deck(result.best[0].index, result.rules, seed=result.seed).score == 1
    words = [*shlex.split(result.command)[1:], "--json", "cluster=inline", f"store='{place['store']}'"]
    (line,) = oial(*words).lines
    different = {key for key, value in result.to_dict().items() if line[key] != value}
    assert different == {"run_id", "mlflow_run_id", "games_reused", "games_per_second"}


def test_a_result_converts_plots_and_displays(result):
    assert result.to_arrow().column("games").to_pylist() == list(result.histogram.values())
    assert result.to_pandas()["share"].sum() == pytest.approx(1)
    linear, logarithmic = result.plot().axes
    shares = sorted(games / 2000 for games in result.histogram.values())
    assert sorted(filter(None, (bar.get_height() for bar in linear.patches))) == shares
    tops = (bar.get_y() + bar.get_height() for bar in logarithmic.patches if bar.get_height())
    assert sorted(10**top for top in tops) == pytest.approx(shares)
    page = result._repr_html_()
    assert "&lt;b&gt;$x_$ *mine*&lt;/b&gt;" in page and NAME not in page and "data:image/png" in page
    assert "matplotlib.pyplot" not in sys.modules or not sys.modules["matplotlib.pyplot"].get_fignums()


def test_a_sweep_and_loading_it_again(place):
    swept = oial_dist.sweep(
        {"rules.reach": [(1,), [1, 3]], "rules.deck.ranks": range(3, 4)}, "far_first", games=500, **place
    )
    table = swept.to_pandas()
    assert table[["rules.reach", "rules.deck.ranks", "games"]].values.tolist() == [["[1]", 3, 500], ["[1,3]", 3, 500]]
    assert table["wins"].tolist() == [run.wins for run in swept.runs]
    loaded = oial_dist.load_run(swept.run_id, store=place["store"])
    assert [run.to_dict() for run in loaded.runs] == [run.to_dict() for run in swept.runs]


def test_the_command_of_a_sweep_that_holds_none_repeats_it(place):
    swept = oial_dist.sweep({"target": [None, 2]}, {"deck": {"ranks": 3}}, games=50, **place)
    again = oial(*shlex.split(swept.command)[1:], "--json").lines
    assert [(line["target"], line["wins"]) for line in again] == [(1, swept.runs[0].wins), (2, swept.runs[1].wins)]


def variant_of(rules):
    return config.load(rules_words(rules)).variant


def test_rules_in_every_form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "classic").write_text("prefer: far\ndeck.ranks: 8")
    wanted = Accordion(prefer="far", deck=Deck(ranks=8))
    for rules in (wanted, {"prefer": "far", "deck.ranks": 8}, (tmp_path / "classic").relative_to(tmp_path)):
        assert variant_of(rules) == wanted
    assert variant_of("classic") == Accordion()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: oial_dist.run(games=0.5), "games=0.5: give a whole number"),
        (lambda: oial_dist.run(game=5), "Did you mean games"),
        (lambda: oial_dist.run("classic,skidoo"), "no such preset"),
        (lambda: oial_dist.run(overrides=["sweep=skill"]), "call `sweep`"),
        (lambda: oial_dist.sweep({"rules": "classic"}), "give a list of values"),
        (lambda: oial_dist.sweep({"seed": range(10**12)}), "from 1 to 10,000 values"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(oial_dist.InputError, match=message):
        call()


def test_the_callers_hydra_is_neither_used_nor_disturbed(tmp_path):
    (tmp_path / "theirs.yaml").write_text("n: 5\nsolitaire:\n  reach: [2]\n  deck:\n    ranks: ${n}")
    state = Singleton.get_state()
    try:
        ConfigStore.instance().store(group="rules", name="classic", node={"prefer": "far"})
        with hydra.initialize_config_dir(str(tmp_path), version_base=None):
            theirs = GlobalHydra.instance().hydra
            assert variant_of("classic") == Accordion()
            assert GlobalHydra.instance().hydra is theirs
            assert variant_of(hydra.compose("theirs").solitaire) == Accordion(reach=(2,), deck=Deck(5))
    finally:
        ConfigStore.instance().repo.pop("rules")
        Singleton.set_state(state)


def test_the_import_is_light_and_every_name_is_there():
    script = "import sys, oial_dist; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "hydra", "rich", "pyarrow"} & set(loaded)
    assert all(getattr(oial_dist, name).__name__ == name for name in oial_dist.__all__)


CALLER = f"""
    import json, os, hydra, mlflow, oial_dist, ray

    @hydra.main(version_base=None)
    def main(_config):
        ray.init("local", num_cpus=1, object_store_memory={OBJECT_STORE_BYTES}, include_dashboard=False)
        mlflow.set_tracking_uri("sqlite:///theirs.db")
        with mlflow.start_run() as theirs:
            def state():
                return dict(os.environ), mlflow.get_tracking_uri(), mlflow.active_run().info, ray.is_initialized()
            before = state()
            result = oial_dist.run(games=63, engine="reference")
            assert state() == before
            assert ray.get(ray.remote(lambda: 1).remote(), timeout=60) == 1, "our actor still holds the only CPU"
            assert not mlflow.get_run(theirs.info.run_id).data.metrics
        print(json.dumps([result.record.environment["cluster"]["kind"], result.games, result.mlflow_run_id]))

    main()
"""


@pytest.mark.extended
@pytest.mark.lengthy
def test_inside_a_callers_hydra_app_ray_and_mlflow_run(tmp_path):
    (tmp_path / "app.py").write_text(textwrap.dedent(CALLER))
    folder = private_folder()
    try:
        environment = private_environment(folder)
        done = subprocess.run(
            [sys.executable, "app.py"], cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=170
        )
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    assert done.returncode == 0, done.stderr
    kind, games, mlflow_run_id = json.loads(done.stdout.splitlines()[-1])
    assert (kind, games) == ("caller", 63) and mlflow_run_id


def test_an_error_keeps_the_flags_of_a_command_that_it_offers():
    saved = ROOT / "tests/release/store/runs"
    file = next(file for file in saved.glob("*/run.json") if "--program" in file.read_text())
    with pytest.raises(oial_dist.InputError, match="oial verify --program"):
        oial_dist.run(file.with_name("config.yaml"), cluster="inline")
