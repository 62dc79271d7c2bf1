import shlex
from dataclasses import replace
from unittest.mock import patch

import pytest

import oial_dist
from oial_dist.cli.parsing import Parser
from oial_dist.cli.studies import request_of
from oial_dist.studies import session
from oial_dist.studies.registry import ask
from tests.support.command import oial
from tests.support.mlflow_client import client_of
from tests.support.shared import ROOT

SMALL = "rules.deck.ranks=4", "rules.deck.suits=3"


@pytest.fixture(scope="module")
def compared(line):
    return line("compare", "classic", "far_first", "classic deck.ranks=3", *SMALL, "games=300", "seed=11")


def test_each_variant_has_the_numbers_of_a_run_which_then_reuses_its_games(compared, line):
    run = line("run", "rules=far_first", *SMALL, "games=300", "seed=11")
    for key in ("rules", "histogram", "wins", "win_interval", "mean", "checksum"):
        assert compared["variants"][1][key] == run[key]
    assert (compared["games_reused"], run["games_reused"]) == (0, 300)


def test_a_variants_own_fields_win_and_another_deck_is_unpaired(compared, command):
    assert [variant["rules"]["deck"]["ranks"] for variant in compared["variants"]] == [4, 4, 3]
    assert [pair["paired"] for pair in compared["comparisons"]] == [True, False]
    shown = command("show", compared["run_id"]).out
    assert all(words in shown for words in ("McNemar's exact test", "Fisher's exact test", "the decks differ", "Holm"))
    assert all(variant["checksum"] in shown for variant in compared["variants"])


def test_the_line_of_many_variants_names_the_best(line, command):
    variants = [f"classic deck.ranks={ranks}" for ranks in (5, 4, 2, 3, 6)]
    run_id = line("compare", *variants, "games=100", "engine=reference")["run_id"]
    assert command("runs", run_id).out.endswith("for classic deck.ranks=2.\n")


@pytest.mark.parametrize("words", ["compare {}", "run rules={}"])
def test_its_saved_configuration_asks_the_same_again(compared, shared_store, words):
    kind, *rest = words.format(shared_store / "runs" / compared["run_id"] / "config.yaml").split()
    again = ask(request_of(kind, Parser(kind, rest).parse())).study.record
    first = oial_dist.load_run(compared["run_id"], store=shared_store).record
    assert (again.name, again.command) == (first.name, first.command)


def test_mlflow_holds_the_numbers_verdicts_tables_and_plots(compared, shared_store):
    client = client_of(shared_store)
    run, pair = client.get_run(compared["mlflow_run_id"]), compared["comparisons"][0]
    key = "far_first_deck_ranks_4_deck_suits_3 vs classic_deck_ranks_4_deck_suits_3"
    assert run.info.status == "FINISHED"
    assert run.data.metrics["variant 2 vs 1/win_ratio"] == pair["win_ratio"]
    assert run.data.metrics["variant 2 vs 1/p_corrected"] == pair["p_corrected"]
    assert run.data.metrics["p_value"] == min(one["p_corrected"] for one in compared["comparisons"])
    assert run.data.tags[f"verdict.{key}"].startswith(compared["verdict"][:30])
    artifacts = {artifact.path for artifact in client.list_artifacts(run.info.run_id)}
    assert artifacts >= {"forest.png", "overlay.png", "comparisons.csv", "variants.csv", "deals.csv", "config.yaml"}


def test_an_audit_passes_and_the_api_loads_it(compared, command, shared_store):
    assert command("audit", compared["run_id"], "--full").status == 0
    loaded = oial_dist.load_run(compared["run_id"], store=shared_store)
    assert isinstance(loaded, oial_dist.Comparison)
    assert loaded.to_dict() == compared
    assert loaded.to_arrow()["win_ratio"].to_pylist() == [pair["win_ratio"] for pair in loaded.comparisons]


@patch("oial_dist.present.figures.png", lambda _figure: b"")
def test_the_recorded_command_reproduces_files_fields_and_a_random_seed(tmp_path, shared_store, line):
    mine = tmp_path / "house rules.yaml"
    mine.write_bytes("\ufeffprefer: Far\r\nreach: 2, 1\r\n".encode())
    places = {"store": shared_store, "cluster": "inline", "engine": "reference", "progress": False}
    result = oial_dist.compare(mine, {"cascade": "none"}, games=50, seed="random", target=2, overrides=SMALL, **places)
    assert next(iter(result.variants.values()))["rules"]["reach"] == [1, 2]
    mine.unlink()
    again = line(*shlex.split(result.command)[1:])
    assert again["games_reused"] == 50
    assert [one["checksum"] for one in again["variants"]] == [one["checksum"] for one in result.variants.values()]
    assert again["comparisons"][0]["wins"] == result.comparisons[0]["wins"]


@patch("oial_dist.present.figures.png", lambda _figure: b"")
def test_an_interrupted_comparison_says_how_to_go_on_and_ends_as_an_unbroken_one(command, line, monkeypatch):
    words = "compare", "classic", "classic", *SMALL, "seed=12"
    fill = session.fill

    def fill_half(wanted, *rest):
        fill([replace(one, games=128) for one in wanted], *rest)
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(session, "fill", fill_half)
        status, _, err = command(*words, "games=256")
    assert status == 130
    (resumed,) = oial(*shlex.split(err.splitlines()[-1])[1:], "--json").lines
    assert (resumed["games"], resumed["games_reused"]) == (256, 128)
    assert resumed["variants"][1]["label"].endswith(" (2)")
    assert resumed["comparisons"][0]["wins"]["both"] == line("run", *SMALL, "seed=12", "games=256")["wins"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("classic", "from 2 to 64 variants, and was given 1"),
        (f"{ROOT}/tests/config/saved/compare.yaml rules.deck.ranks=4", "a saved comparison has its own"),
        ("classic " * 65, "was given 65"),
        ("classic far_frist", "Did you mean far_first?"),
        ("classic missing.yaml", "missing.yaml"),
        ("classic 'classic reach=[0,3]'", "distances run from 1 to 8"),
        ("classic greedy rules.prefer=far", "player=greedy makes its own choices"),
        ("classic far_first rules=greedy", "names its variants without it"),
        ("classic far_first until.wins=10", "no stop rules"),
        ("classic far_first seed=1,2", "sweep"),
        ("classic far_first games=0", "games=0"),
        ("classic piquet target=40", "from 1 to 32"),
        ("classic greedy engine=sliced", "cannot play these rules"),
    ],
)
def test_bad_input(words, message, refusal):
    assert message in refusal("compare", *shlex.split(words))


@pytest.mark.extended
def test_the_compiled_engines_tell_the_far_habit_from_the_near_one(line):
    result = line("compare", "classic", "far_first", "games=4e6", "engine=auto")
    assert [one["win_verdict"] for one in result["comparisons"]] == ["worse"]


def test_a_saved_configuration_gives_its_rules_and_nothing_else(line):
    """The file has five ranks, and also games=200, seed=7, target=2 and places of its own."""
    saved = ROOT / "tests/config/saved/run.yaml"
    for variants in ([saved, "classic deck.ranks=5"], ["classic deck.ranks=5", saved]):
        result = line("compare", *variants, "games=16")
        assert (result["games"], result["seed"]) == (16, 0)
        assert [(one["rules"]["deck"]["ranks"], one["target"]) for one in result["variants"]] == [(5, 1)] * 2
