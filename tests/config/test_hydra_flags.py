"""Hydra's flags, and the help that lists what can be configured."""

import io
import shlex
import shutil
import zipfile
from dataclasses import asdict
from pathlib import Path

import pytest
import yaml
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from oial_dist import config
from oial_dist.base.configurable import BUILT_IN, GROUPS, KEYS, PrimaryConfig
from oial_dist.cli.main import COMMANDS, main
from oial_dist.cli.parsing import Parser
from oial_dist.cli.studies import request_of
from oial_dist.cluster import ClusterSettings
from oial_dist.config.keys import DEFAULTS, all_defaults, flatten, nest
from oial_dist.games.playing import ENGINES
from oial_dist.studies.registry import ask
from oial_dist.studies.request import Request
from oial_dist.tracking import TrackingSettings
from tests.cluster.test_submit import dashboard, words_of  # noqa: F401
from tests.support.command import oial

SAVED = Path(__file__).parent / "saved"
FILES = {
    "rules/gran": "# As Gran played it, 100%.\nprefer: far\n",
    "trial/short": "# @package _global_\ngames: 10\n",
    "trial/long": "# @package _global_\ndefaults:\n  - override /rules: piquet\ngames: 99\n",
    "on_ours": "defaults:\n  - oial\n  - override rules: gran\n  - _self_\nseed: 4\nrules:\n  deck:\n    ranks: 5\n",
    "own": "defaults:\n  - _self_\n  - rules: far_first\n  - trial: short\ngames: 7\nseed: 3\ntarget: ${seed}\n",
    "sweep": "seed: 5\ntracking:\n  uri: http://me:secret@127.0.0.1:1\n",
    "chooses": "rules: far_first\n",
    "directs": "hydra:\n  run:\n    dir: elsewhere\n",
    "launches": "defaults:\n  - oial\n  - override hydra/launcher: joblib\n",
}


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.yaml").write_text(text)
    return folder


def printed(*words):
    outcome = oial("run", *words)
    assert outcome.status == 0, outcome.err
    return outcome.out


@pytest.mark.parametrize("words", ["on_ours", "on_ours rules=skidoo", "own", "own trial=long", "own ~trial seed=2"])
def test_a_primary_config_is_composed_as_hydra_composes_it(mine, words):
    name, *overrides = words.split()
    with initialize_config_dir(str(mine), version_base="1.3"):
        theirs = compose(name, [f"hydra.searchpath=[file://{BUILT_IN}]", *overrides])
    expected = flatten(OmegaConf.to_container(theirs, resolve=True))
    expected.pop("rules.games", None)
    ours = flatten(yaml.safe_load(printed("-cd", mine, "-cn", name, "-c", "job", "--resolve", *overrides)))
    assert {key: ours[key] for key in expected} == expected


def test_a_group_that_the_primary_config_lacks_needs_no_plus(mine):
    loaded = config.load(["cluster=inline", "rules=gran", "sweep=null"], PrimaryConfig(mine, "sweep.yaml"))
    assert (loaded.cluster.kind, loaded.label, loaded.seed) == ("inline", "gran", 5)


@pytest.mark.parametrize(
    ("name", "given"), [("sweep", "seed"), ("on_ours", "rules.match seed"), ("own", "rules.match games seed")]
)
def test_what_a_primary_config_sets_counts_as_typed(mine, name, given):
    loaded = config.load([], PrimaryConfig(mine, name))
    assert list(filter(loaded.was_given, ["rules.match", "games", "seed", "cluster"])) == given.split()


@pytest.mark.parametrize(
    ("file", "name"), [("a.YML", "a"), ("a.YAML", "a.YAML"), ("a.yml", "a.yaml"), ("1.5.yaml", "1.5")]
)
def test_a_primary_config_as_people_save_and_name_it(mine, tmp_path, file, name):
    text = FILES["on_ours"].replace("gran", "far_first").replace("  ", "\t").replace("\n", "\r\n")
    (tmp_path / file).write_bytes(text.encode("utf-8-sig"))
    assert (
        config.load([], PrimaryConfig(tmp_path, name)).variant
        == config.load([], PrimaryConfig(mine, "on_ours")).variant
    )


def test_the_presets_stay_themselves(mine):
    assert config.presets(PrimaryConfig(mine, "on_ours"))["classic"] == config.load([]).variant


@pytest.mark.parametrize("kind", ["run", "sweep"])
def test_a_saved_configuration_is_a_primary_config_with_its_places(kind):
    found = config.load_sweep([], PrimaryConfig(SAVED, kind), multirun=False).points
    assert [one.settings.words for one in found] == [
        one.settings.words for one in config.load_sweep([f"rules={SAVED}/{kind}.yaml"]).points
    ]
    assert found[0].settings.store == yaml.safe_load((SAVED / f"{kind}.yaml").read_text())["store"]


@pytest.mark.parametrize("words", [["seed=random"], ["-m", "rules.reach=[1],[1,2]"]])
def test_the_recorded_commands_give_the_same_points(mine, words):
    overrides = [word for word in words if word != "-m"]
    study, request, *_ = ask(Request("run", overrides, {}, PrimaryConfig(mine, "on_ours"), "-m" in words))
    for command in (study.record.command, request.command()):
        assert oial(*shlex.split(command)[1:], "--cfg", "job", "--json").lines == [
            one.record.config for one in study.points or [study]
        ]


def test_a_job_takes_its_primary_config_along(dashboard, mine, monkeypatch):  # noqa: F811
    shutil.copytree(mine, "copy", ignore=shutil.ignore_patterns("sweep.yaml"))
    words = "-cd", "copy", "-cn", "own.yaml", "store=/data"
    assert oial("submit", *words, dashboard.word).status == 0
    wanted = printed(*words, "cluster.address=auto", "-c", "job")
    with zipfile.ZipFile(io.BytesIO(dashboard.package)) as package:
        package.extractall("head")
    monkeypatch.chdir("head/users-files")
    assert printed(*words_of(dashboard.job)[1:], "-c", "job") == wanted


def test_other_commands_take_a_primary_config(mine):
    assert oial("deals", "-cd", mine, "-cn", "on_ours").out == oial("deals", "seed=4", "rules.deck.ranks=5").out


def test_a_package_is_a_part_of_the_configuration():
    deck = "# @package rules.deck\nranks: 8\nsuits: 4\npacks: 1\n"
    assert printed("-c", "job", "-p", "rules.deck", "rules=piquet") == deck
    assert printed("-m", "seed=1,2", "--cfg=job", "--package=seed") == "1\n---\n2\n"
    assert printed("-c", "all", "-p", "_global_") == printed("--cfg", "job")


def test_info_says_which_files_were_used_even_if_a_value_is_wrong(mine):
    words = "-cd", mine, "-cn", "own", "trial=long", "games=none"
    tree = "own:\n  _self_\n  rules: piquet\n  trial: long\n"
    assert printed("--info", "defaults-tree", *words).endswith(tree)
    rows = [line.split("|")[1:-1] for line in printed("-i", "defaults", *words).splitlines()[4:]]
    assert [row[0].strip() for row in rows] == ["own", "rules/piquet", "trial/long"]
    assert rows[-1][-1].strip() == str(mine / "trial/long.yaml")
    assert f"| command-line | file://{mine}" in printed("-i", "searchpath", *words)


@pytest.mark.parametrize("flags", ["-c job", "-c all --resolve --json", "-c job -p tracking.uri", "-i", "-i config"])
def test_nothing_that_shows_the_configuration_shows_credentials_or_writes(mine, flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = printed(*flags.split(), "games=5", "-cd", mine, "-cn", "sweep")
    assert "***@127.0.0.1:1" in shown and "secret" not in shown and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("run -cd MINE -cn onw", "Did you mean own?"),
        ("run -cn presets/own.yaml", "`-cd presets -cn own.yaml`"),
        ("run -cd MINE -cn chooses", "in its `defaults` list"),
        ("run -cd MINE -cn directs", "hydra.run.dir: Hydra's own settings"),
        ("run -cd MINE -cn launches", "defaults: Hydra's own settings"),
        ("run -cd SAVED -cn compare", "To reproduce it: oial compare"),
        ("run -cd SAVED -cn run rules=far_first", "rules of its own"),
        ("run tracking.uri=http://***@127.0.0.1:1", "credentials were masked"),
        ("run -cp MINE", "give --config-dir"),
        ("run --run", "leave it out"),
        ("run --hydra-help", "`oial run --help`"),
        ("run -sc install=bash", "oial completion"),
        ("run --experimental-rerun=config.pickle", "rules=PATH/config.yaml"),
        ("run --resolve", "goes with `--cfg job`"),
        ("run -p rules", "goes with `--cfg job`"),
        ("run -c job -p rule", "Did you mean rules?"),
        ("run -c hydra", "no hydra.* keys"),
        ("run -i -m seed=1,2", "one run"),
        ("run -i seed=1,2", "one run"),
        ("exact -c job", "only `oial run`"),
        ("games=5", "`oial run games=1e9`"),
    ],
)
def test_refusals(refusal, mine, words, said):
    assert said in refusal(*({"MINE": mine, "SAVED": SAVED}.get(word, word) for word in words.split()))


def help_of(capsys, *words):
    with pytest.raises(SystemExit):
        main(list(map(str, words)))
    return " ".join(capsys.readouterr().out.split())


def test_the_help_of_run_lists_every_group_preset_and_key(capsys, mine):
    shown = help_of(capsys, "run", "--help", "-cd", mine)
    assert all(f" {key}=" in shown for key in [*all_defaults(None), *GROUPS, "trial"])
    assert all(f" {file.stem} " in shown for file in BUILT_IN.glob("*/*.yaml"))
    assert "gran As Gran played it, 100%." in shown and "seed=0 which deals" in shown


def test_no_other_help_is_buried_under_keys(capsys):
    assert [name for name in COMMANDS if "rules.cascade=" in help_of(capsys, name, "--help")] == ["run"]


def test_the_declared_defaults_and_choices_are_those_in_use():
    assert nest(DEFAULTS)["cluster"] == asdict(ClusterSettings())
    assert nest(DEFAULTS)["tracking"] == asdict(TrackingSettings())
    assert KEYS["engine"].options == ("auto", *ENGINES)
    root = yaml.safe_load((BUILT_IN / "oial.yaml").read_text())
    assert root["defaults"] == [{name: group.default} for name, group in GROUPS.items()]


def test_a_comparison_resumes_with_a_field_that_undoes_the_primary_configs(mine):
    variants, folder = {"variants": ["classic", "skidoo deck.ranks=13"]}, PrimaryConfig(mine, "on_ours")
    study, request, settings, _ = ask(Request("compare", ["store='a, b'", "cluster=inline"], variants, folder))
    resumed, _, there, _ = ask(request_of("compare", Parser("compare", shlex.split(request.command())[2:]).parse()))
    assert (resumed.record.command, there.store, there.cluster) == (study.record.command, "a, b", settings.cluster)
