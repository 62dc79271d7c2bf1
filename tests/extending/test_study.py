"""The folder studies/stakes has a command's declaration, a series, an answer and a document. It gets all the rest."""

from dataclasses import replace
from pathlib import Path

import pytest

import oial_dist
from oial_dist.cards import Deck
from oial_dist.cli.main import main
from oial_dist.games.accordion import Accordion
from oial_dist.store import Store
from tests.support.command import exported, oial
from tests.support.mlflow_client import client_of
from tests.support.reports import data_in

TOYS = ["stakes"]
STAKES = "stakes rules.deck.ranks=4 engine=scalar cluster.shard_games=64"


def test_it_is_stored_resumed_listed_exported_and_tracked(lines):
    variant = Accordion(Deck(ranks=4))
    mean = sum(variant.score(variant.deal(0, index)) ** 2 for index in range(300)) / 300
    (first,), (second,) = (lines(f"{STAKES} games={games}") for games in (128, 300))
    assert (second["mean"], second["games_reused"]) == (mean, 128)
    listed = lines("runs --kind stakes rules.deck.ranks=4")
    assert [line["run_id"] for line in listed] == [first["run_id"], second["run_id"]]
    assert lines("runs rules.deck.ranks=5") == lines("best") == []
    row, headline = exported()[1], f"a game costs {mean:.2f}"
    assert (row["kind"], row["rules.deck.ranks"], float(row["mean"]), row["summary"]) == ("stakes", "4", mean, headline)
    assert headline in oial("runs").out and headline in oial("show", second["run_id"]).out
    assert client_of("oial-results").get_run(second["mlflow_run_id"]).data.metrics["mean"] == mean


def test_its_command_has_help(capsys):
    assert "find what a game costs" in oial("--help").out
    with pytest.raises(SystemExit):
        main(["stakes", "--help"])
    assert "oial stakes games=1000" in capsys.readouterr().out


def test_an_audit_passes_until_the_result_or_the_games_change(toy, lines, monkeypatch):
    def failed():
        (line,) = lines("audit --all --full", status=1)
        return {check for check, verdict in line["checks"].items() if verdict == "fail"}

    lines(f"{STAKES} games=200")
    assert lines("audit --all --full")[0]["games_replayed"] == 200
    with monkeypatch.context() as patch:
        patch.setattr(toy, "score_span", lambda *games, right=toy.score_span: right(*games) + 1)
        assert failed() == {"replay"}
    store = Store("oial-results", print)
    (record,) = store.list_runs()
    store.save_run(replace(record, result=record.result | {"mean": 1.0}))
    assert failed() == {"numbers", "mlflow"}


def test_python_has_its_function_with_its_own_argument(lines):
    result = oial_dist.stakes({"deck": {"ranks": 4}}, power=3, games=50, engine="scalar", cluster="inline")
    assert result.command == "oial stakes --power 3 rules=classic rules.deck.ranks=4 games=50 seed=0"
    assert result.mean == lines(result.command.removeprefix("oial "))[0]["mean"]
    assert result.to_pandas()["games"].tolist() == [50]
    assert oial_dist.load_run(result.run_id).mean == result.mean
    assert result.name == "stakes classic deck.ranks=4 power=3"
    assert client_of("oial-results").get_run(result.mlflow_run_id).data.params["power"] == "3"
    with pytest.raises(oial_dist.InputError, match=r"power=1\.5: that is not one of its values"):
        oial_dist.stakes(power=1.5)
    with pytest.raises(oial_dist.InputError, match="target: it would have no effect"):
        oial_dist.stakes(target=2)


def test_it_is_priced(lines):
    lines(f"{STAKES} games=128")
    (price,) = lines(f"{STAKES} --dry-run games=1e6")
    assert (price["games"], price["games_stored"]) == (10**6, 128)
    assert price["core_seconds"] > 0


def test_it_has_tables_a_figure_and_a_chapter(lines):
    (line,) = lines(f"{STAKES} games=100")
    run, headline = line["run_id"], f"a game costs {line['mean']:.2f}"
    assert headline in oial("export", run, "--format", "markdown").out
    assert headline in oial("export", run, "--format", "latex").out
    assert oial("plot", run, "--output", "cost.svg").status == 0
    assert ">cost</text>" in Path("cost.svg").read_text()
    assert oial("report", run, "--output", "report.html").status == 0
    page = Path("report.html").read_text()
    assert headline in page
    assert [chart["caption"] for chart in data_in(page)["charts"]] == ["What a game costs"]


def test_its_games_are_pruned_only_once_it_is_deleted(lines):
    (line,) = lines(f"{STAKES} games=200")
    assert lines("prune --yes") == []
    lines(f"delete --yes {line['run_id']}")
    assert [(spare["games"], spare["freed"]) for spare in lines("prune --yes")] == [(200, True)]
