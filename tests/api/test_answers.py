"""Exact counts, odds, verifications, audits and reports from Python, and what every result can do."""

import json
import pickle
import shutil
from collections import Counter
from fractions import Fraction
from unittest.mock import patch

import pytest
from msgspec.structs import replace

import oial_dist
from oial_dist.studies.sweep.document import SweepDocument
from oial_dist.studies.sweep.numbers import SweepResult
from tests.release.observing import HERE, pins
from tests.support.command import oial

IDS = pins("store")["ids"]
SMALL = {"deck": {"ranks": 3, "suits": 2}}


@pytest.fixture(scope="module", autouse=True)
def blank_plots():
    with patch("oial_dist.present.figures.png", return_value=b""):
        yield


@pytest.fixture
def place(shared_store):
    return {"store": shared_store, "cluster": "inline", "progress": False}


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    return shutil.copytree(HERE / "store", tmp_path_factory.mktemp("kept") / "store")


def without_ids(line):
    return {key: value for key, value in line.items() if not key.endswith("run_id")}


def test_an_exact_count_its_odds_and_its_audit(place, line):
    count = oial_dist.exact(SMALL, engine="reference", **place)
    assert without_ids(count.to_dict()) == without_ids(line("exact", "rules.deck.ranks=3", "rules.deck.suits=2"))
    assert count.deals == 720 and sum(count.fractions.values()) == 1
    assert count.win_fraction == Fraction(count.wins, 720) == count.fractions[1]
    assert count.mean_fraction == sum(score * chance for score, chance in count.fractions.items())

    # The result knows its store.
    odds = oial_dist.odds(count, per_week=1 / 26, years=1)
    assert odds.games == 2 and odds.chance == pytest.approx(float(1 - (1 - count.win_fraction) ** 2))
    audit = oial_dist.audit(count, full=True)
    assert audit.verdict == "pass" and audit.to_dict() == line("audit", count.run_id, "--full")


def test_odds_of_a_run_an_id_or_rules(kept):
    (line,) = oial("odds", IDS["run"], "--per-week", "0.5", "--wins", 90, "--json", f"store={kept}").lines
    run = oial_dist.load_run(IDS["run"], store=kept)
    for given in (run, IDS["run"][:5], run.rules):
        assert oial_dist.odds(given, per_week=0.5, wins=90, store=kept).to_dict() == line
    odds = oial_dist.odds(run, per_week=0.5, wins=90)
    assert odds.to_pandas()["chance"][0] == odds.chance == line["chance"]
    assert odds.plot().axes[0].lines[0].get_xydata()[-1].tolist() == [40, odds.chance]
    assert oial_dist.odds("until_miss", store=kept).win_rate == oial_dist.odds(rules="until_miss", store=kept).win_rate


def test_a_lifetime_without_a_win_is_drawn_as_its_upper_limit(tmp_path):
    run = oial_dist.run(games=20, engine="reference", cluster="inline", store=tmp_path)
    odds = oial_dist.odds(run, per_week=0.01)
    assert run.wins == 0
    assert odds.plot().axes[0].lines[0].get_xydata()[-1][1] == pytest.approx(odds.chance_interval[1])


def test_what_is_said_of_a_sweep_without_a_win_holds_of_all_its_points(tmp_path):
    place = {"games": 20, "engine": "reference", "cluster": "inline", "store": tmp_path}
    sweep = oial_dist.sweep({"rules.match": ["rank", "rank_or_suit"]}, **place)
    oial_dist.report(sweep, output=tmp_path / "report.html", store=tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert ">no win seen</p>" in page and ">impossible</p>" not in page
    unsure = [replace(point, reliable=False) for point in sweep._study.summaries()]
    assert SweepDocument("rare", 2, SweepResult(unsure, 0, 0, None)).brief() == "not yet reliable"


def test_the_name_of_an_exact_count_says_what_wins(tmp_path):
    count = oial_dist.exact("all_pairs", target=52, store=tmp_path)
    assert count.name == "exact all_pairs target=52" and "| all_pairs target=52 " in count.to_markdown()


def test_a_failed_audit_is_a_result(kept, tmp_path):
    store = shutil.copytree(kept, tmp_path / "store")
    shutil.rmtree(store / "series" / pins("store")["series"]["stopped run"])
    # With no MLflow to ask, a sound run is inconclusive.
    audit = oial_dist.audit(
        IDS["passing table"], IDS["stopped run"], store=store, overrides=["tracking.uri=nowhere://"]
    )
    assert (audit.verdict, list(audit.problems)) == ("fail", [IDS["stopped run"]])
    assert audit.to_pandas()["verdict"].tolist() == [one["verdict"] for one in audit.to_dict()["runs"]]
    assert audit.plot().axes[0].texts[0].get_text() == "fail"
    assert "lacks" in audit.to_markdown()
    assert pickle.loads(pickle.dumps(audit)).to_markdown() == audit.to_markdown()


def test_a_function_is_verified_as_a_program(place):
    def far_first(cards):
        return int(oial_dist.score(cards, {"deck.ranks": 4, "prefer": "far"})[0])

    found = oial_dist.verify({"deck.ranks": 4}, program=far_first, games=100, **place)
    assert found.verdict == "fail" and "rules=far_first" in found.plays_like and found.mismatch_rate > 0
    broken = oial_dist.verify(SMALL, program=lambda cards: 1 // 0, games=1, **place)
    assert broken.verdict == "fail" and "raised ZeroDivisionError" in broken.diagnosis


def test_a_mapping_and_an_array_are_verified_as_their_files_are(place, command, tmp_path):
    decks = oial_dist.deals("all_pairs", 200)
    games = Counter(oial_dist.score(decks, "all_pairs"))
    (tmp_path / "table").write_text(json.dumps({str(score): count for score, count in games.items()}))
    (tmp_path / "decks").write_text(oial("deals", "--count", 200, "rules=all_pairs").out)
    for argument, given, file in (("histogram", games, "table"), ("decks", decks.reshape(-1, 52), "decks")):
        (line,) = command("verify", f"--{argument}", tmp_path / file, "--name", "x", "rules=all_pairs", "--json").lines
        found = oial_dist.verify("all_pairs", name="x", **{argument: given}, **place)
        assert without_ids(found.to_dict()) == without_ids(line)


def test_every_kind_loads_as_its_class_and_tabulates(kept):
    results = {result.run_id: result for result in oial_dist.list_runs(store=kept, status="finished")}
    kinds = {"exact by count": oial_dist.Exact, "failing table": oial_dist.Verification, "bench": oial_dist.Result}
    assert {name: type(results[IDS[name]]) for name in kinds} == kinds
    for result in results.values():
        assert result.to_arrow().num_rows and "\\begin{tabular}" in result.to_latex() and "|" in result.to_markdown()
    assert "<table>" in results[IDS["bench"]]._repr_html_()
    assert "<table>" not in oial_dist.load_run(IDS["failed"], store=kept)._repr_html_()


def test_advice_tabulates_and_plots():
    (line,) = oial("advise", "--row", "KH TD 4H TH", "--left", "4S 9H 9C KD", "target=3", "--json").lines
    advice = oial_dist.advise("KH TD 4H TH", "4S 9H 9C KD", target=3)
    chances = [option["win_chance"] for option in line["options"]]
    assert advice.to_dict() == line and advice.to_pandas()["win_rate"].tolist() == chances
    assert [bar.get_width() for bar in advice.plot().axes[0].patches] == chances


def test_a_plot_takes_choices(kept):
    sweep = oial_dist.load_run(IDS["sweep"], store=kept)
    figure = sweep.plot(y="mean", title="Ours")
    assert {"Ours", "mean score"} <= {one.get_text() for one in figure.texts}
    with pytest.raises(oial_dist.InputError, match=r"^colour=nothing: "):
        sweep.plot(colour="nothing")


def test_a_report_of_results(kept, tmp_path):
    oial_dist.report(oial_dist.load_run(IDS["run"], store=kept), IDS["sweep"], output=tmp_path / "a.html", title="Ours")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Ours" in page and IDS["run"] in page and IDS["sweep"] in page


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: oial_dist.odds(per_week=0), "^per_week=0: give a number above 0"),
        (lambda: oial_dist.odds(per_week=1e-3, years=1), "^per_week=0.001 years=1: "),
        (lambda: oial_dist.odds("classic", rules="piquet"), "^rules: "),
        (lambda: oial_dist.exact(config_dir="nowhere"), "^config_dir=nowhere: there is no such folder"),
        (lambda: oial_dist.verify(program="x", decks=[]), "^decks is not allowed with program"),
        (lambda: oial_dist.verify(program=len, timeout=5), "^timeout goes with program only if"),
        (lambda: oial_dist.verify(histogram={1: 0.25, 2: 0.75}), "as in games=1e6"),
        (lambda: oial_dist.verify(histogram={1: 5, "many": 3}), "^histogram: {many: 3} is not a score"),
        (lambda: oial_dist.verify(histogram=[1, 2]), "^histogram: give a file, or a mapping"),
        (lambda: oial_dist.verify(decks=[]), "^decks: there are no decks"),
        (lambda: oial_dist.audit(["r1"]), "Unpack a list"),
        (lambda: oial_dist.report(output="a.html"), "give the runs"),
    ],
)
def test_errors_name_the_argument(call, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(oial_dist.InputError, match=message):
        call()
    assert not list(tmp_path.iterdir())
