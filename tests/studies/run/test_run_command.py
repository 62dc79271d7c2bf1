"""`oial run`, from its words to its report and its record in MLflow."""

import csv
import io
import shlex
from collections import Counter
from pathlib import Path

import pytest
import yaml

from oial_dist.base.errors import RunError
from oial_dist.engines.machine import build_id
from oial_dist.games.accordion import Accordion
from oial_dist.games.playing import score_span
from oial_dist.sampling import filling
from oial_dist.series import Span
from oial_dist.stats.intervals import stopped_interval, win_interval, wins_for_precision
from oial_dist.store import Store
from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of

ANSWER = ("games", "histogram", "checksum", "best", "wins", "win_interval", "mean", "stopped_at", "convergence")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def blank_plots(request, monkeypatch):
    """Drawing takes longer than all else in these runs, so only the tests that ask for `real_plots` draw."""
    if "real_plots" not in request.fixturenames:
        monkeypatch.setattr("oial_dist.present.figures.png", lambda _plot: b"")


@pytest.fixture
def real_plots():
    pass


def run(words):
    return oial("run", "cluster=inline", *shlex.split(words))


def lines(words):
    outcome = run(f"--json {words}")
    assert outcome.status == 0, outcome.err
    return outcome.lines


def answer(line):
    return {key: line[key] for key in ANSWER}


def winning_games(games, target=1):
    return (score_span(Accordion(), 0, Span(0, games)) <= target).nonzero()[0].tolist()


def test_a_run_reports_its_games_and_mlflow_holds_the_same(real_plots):
    (line,) = lines("games=20011 engine=sliced")
    scores = score_span(Accordion(), 0, Span(0, 20011)).tolist()
    assert line["histogram"] == {str(score): games for score, games in Counter(scores).items()}
    assert (line["wins"], line["mean"]) == (scores.count(1), pytest.approx(sum(scores) / 20011))
    assert line["win_interval"] == list(win_interval(line["wins"], 20011))
    assert [(best["score"], best["index"]) for best in line["best"]] == sorted(zip(scores, range(20011), strict=True))[
        :10
    ]
    assert line["rules"] == {"name": "classic", **Accordion().to_dict()}
    assert [path.name for path in Path().iterdir()] == ["oial-results"]

    client = client_of("oial-results")
    kept = client.get_run(line["mlflow_run_id"])
    assert kept.info.status == "FINISHED"
    assert {
        "rules": "classic",
        "rules.reach": "[1,3]",
        "seed": "0",
        "games": "20011",
    }.items() <= kept.data.params.items()
    for name in ("wins", "win_rate", "mean", "games_per_second"):
        assert kept.data.metrics[name] == line[name]
    assert [kept.data.metrics["win_rate_low"], kept.data.metrics["win_rate_high"]] == line["win_interval"]
    assert {line["checksum"], "sliced", build_id()} <= set(kept.data.tags.values())
    curve = {point.step: point.value for point in client.get_metric_history(kept.info.run_id, "win_rate")}
    assert curve == {games: scores[:games].count(1) / games for games in (1024, 2048, 4096, 8192, 16384, 20011)}
    artifacts = Path(client.download_artifacts(kept.info.run_id, "", "oial-results"))
    assert yaml.safe_load((artifacts / "config.yaml").read_text())["games"] == 20011
    table = csv.DictReader(io.StringIO((artifacts / "histogram.csv").read_text()))
    assert {row["score"]: int(row["games"]) for row in table} == line["histogram"]
    assert (artifacts / "histogram.png").read_bytes().startswith(b"\x89PNG")


def test_more_games_extend_a_run_and_fewer_are_answered_exactly():
    (first,) = lines("games=5001")
    (longer,) = lines("games=100003 engine=scalar cluster.workers=3 cluster.shard_games=4096")
    assert (longer["games_reused"], longer["engine"]) == (5001, "scalar")
    assert answer(longer) == answer(lines("games=100003 store=fresh")[0])
    assert answer(lines("games=5001 store=fresh")[0]) == answer(first)


def test_the_report_is_plain_and_its_commands_work():
    outcome = run("games=2e4")
    facts = {line[:10].strip(): line[10:] for line in outcome.out.split("\n\n")[-1].splitlines()}
    wins = winning_games(20_000)
    assert facts["odds"].startswith(f"1 in {round(20_000 / len(wins), -2):,.0f} (95% interval: ")
    assert facts["best"].startswith(f"1 pile in games {wins[0]}, {wins[1]}")
    assert Path(facts["plot"]).is_file()
    assert "\x1b" not in outcome.out + outcome.err
    assert oial(*shlex.split(facts["replay"])[1:], "--json").lines[-1]["score"] == 1


def test_no_win_gives_a_bound_and_a_cap_is_reported():
    out = run(f"games={winning_games(20_000)[0]} until.wins=1").out
    assert "no win (95% interval: rarer than 1 in " in out
    assert "at the cap, with 0 of 1 win" in out


@pytest.mark.parametrize(("rule", "needed"), [("until.wins=1", 1), ("until.precision=0.1", wins_for_precision(0.1))])
def test_a_stop_rule_ends_at_the_same_game_on_any_workers(rule, needed):
    last = winning_games(200_000, target=2)[needed - 1]
    (alone,) = lines(f"{rule} target=2 games=1e15")
    assert (alone["stopped_at"], alone["games"], alone["wins"]) == (last, last + 1, needed)
    assert alone["win_interval"] == list(stopped_interval(needed, last + 1))
    assert answer(lines(f"{rule} target=2 cluster.workers=5 cluster.shard_games=256 store=b")[0]) == answer(alone)


@pytest.mark.parametrize("rules", ["rules=original_published", "rules=skidoo", "rules=suit_only target=3"])
def test_an_impossible_win_is_not_searched_for(rules):
    outcome = run(f"{rules} until.wins=1 games=1e15")
    assert (outcome.status, list(Path().iterdir())) == (2, [])
    assert "a win is impossible, since " in outcome.err


def test_an_impossible_win_is_said_at_once_and_the_scores_are_still_counted():
    outcome = run("rules=skidoo games=100 engine=scalar")
    assert outcome.err.startswith("skidoo: a win is impossible, since the shortest distance is 2")
    assert "odds      a win is impossible" in outcome.out


def test_a_run_is_tested_against_its_exact_law(monkeypatch):
    (line,) = lines("rules=all_pairs games=1e5 engine=scalar")
    assert (line["law"]["verdict"], line["law"]["win_rate"]) == ("pass", pytest.approx(0.6321205588))
    monkeypatch.setattr("oial_dist.studies.run.study.known_law", lambda _variant, _store: {0: 1, 1: 1, 2: 1})
    outcome = run("rules=all_pairs games=1e5")
    assert "law       fail (p < 1e-300)" in outcome.out
    assert sorted(kept.data.tags["law"] for kept in runs_of(client_of("oial-results")).values()) == ["fail", "pass"]


def test_a_sweep_is_one_parent_whose_children_equal_single_runs():
    words = "rules=classic,far_first rules.deck.ranks=4,13 games=3001 engine=scalar"
    points = lines(f"-m {words}")
    assert [(line["rules"]["name"], line["rules"]["deck"]["ranks"]) for line in points] == [
        (name, ranks) for name in ("classic", "far_first") for ranks in (4, 13)
    ]
    assert answer(points[3]) == answer(lines("rules=far_first games=3001 engine=scalar store=alone")[0])
    kept = runs_of(client_of("oial-results"))
    parent = kept.pop(points[0]["sweep_id"])
    assert {child.data.tags["mlflow.parentRunId"] for child in kept.values()} == {parent.info.run_id}
    assert (sorted(kept), parent.data.metrics["games"]) == (sorted(line["run_id"] for line in points), 4 * 3001)
    shown = oial("show", points[0]["sweep_id"]).out.splitlines()
    second = next(line.split() for line in shown if line.split()[:1] == ["2"])
    assert second[1:5] == ["far_first", "4", "3,001", str(points[2]["wins"])]


def test_an_interrupted_sweep_keeps_its_games_and_says_how_to_go_on(monkeypatch):
    def interrupt_the_second_point(self, piece, engine, writer, distribute=filling._Filling._distribute):
        if piece.tally.series.variant.deck.ranks == 5 and piece.tally.span.start == 2048:
            raise KeyboardInterrupt
        return distribute(self, piece, engine, writer)

    with monkeypatch.context() as patch:
        patch.setattr(filling._Filling, "_distribute", interrupt_the_second_point)
        outcome = run("--json -m rules.deck.ranks=4,5 games=3000 seed=random engine=scalar")
    assert (outcome.status, outcome.out) == (130, "")
    assert Store("oial-results", print).list_runs()[0].status == "interrupted"
    resumed = oial(*shlex.split(outcome.err.splitlines()[-1])[1:], "--json")
    assert [line["games_reused"] for line in resumed.lines] == [3000, 2048]


def test_a_run_that_cannot_finish_is_recorded_as_failed(monkeypatch):
    def broken(*_):
        raise RunError("the search broke.")

    monkeypatch.setattr("oial_dist.games.accordion.search.fewest_piles", broken)
    outcome = run("rules=hindsight games=2 engine=reference")
    assert (outcome.status, outcome.out) == (3, "")
    assert "the search broke" in outcome.err
    (kept,) = runs_of(client_of("oial-results")).values()
    assert (kept.info.status, kept.data.params["rules"], kept.data.metrics) == ("FAILED", "hindsight", {})


@pytest.mark.parametrize(
    "words", ["games=0", "rules=clasic", "-m rules.deck.ranks=13,14", "store=/proc/oial", "cluster.workers=9999"]
)
def test_bad_input_is_one_line_and_nothing_is_written(words):
    outcome = oial("run", *words.split())
    assert (outcome.status, outcome.out, list(Path().iterdir())) == (2, "", [])
    assert outcome.err.startswith("error: ") and outcome.err.count("\n") == 1


def test_cfg_job_prints_the_configuration_and_plays_nothing():
    printed = yaml.safe_load(run("--cfg job rules=skidoo games=1M").out)
    assert (printed["rules"]["reach"], printed["games"], printed["cluster"]["kind"]) == ([2, 3], 10**6, "inline")
    assert [point["seed"] for point in yaml.safe_load_all(run("--cfg job -m seed=3,4").out)] == [3, 4]
    assert not list(Path().iterdir())
