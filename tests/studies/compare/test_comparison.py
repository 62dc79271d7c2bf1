"""From tallies to numbers, words and plots, with no store and no MLflow."""

import json
import re
from dataclasses import replace

import pytest

from oial_dist.base.codec import to_json
from oial_dist.base.errors import CheckError
from oial_dist.cards import Deck
from oial_dist.config import NamedRules
from oial_dist.games.accordion import Accordion
from oial_dist.games.matching import AllPairs, UntilMiss
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.sampling.filling import Filled
from oial_dist.series import Counts, Paired, Span, play
from oial_dist.studies.compare.numbers import ComparePlan, Entrant
from oial_dist.studies.compare.study import CompareStudy
from oial_dist.studies.for_mlflow import mlflow_view
from oial_dist.studies.request import Request
from tests.support.deciding import decide

SMALL = Accordion(deck=Deck(4, 3))
FAR = replace(SMALL, prefer="far")
NONSENSE = re.compile(r"\b(inf|nan|None|null)\b|p = 0\b(?!\.)|1 in 0|-0\.0+\b")


def plan_of(games, all_pairs=False, **variants):
    entrants = [Entrant(name, NamedRules(name, variant), 1) for name, variant in variants.items()]
    return ComparePlan(entrants, games, 3, all_pairs).with_evidence()


def answered(plan, tallies):
    """The record of a comparison that rests on these tallies."""
    study = CompareStudy.new("a vs b", Request("compare"), {}, plan)
    filled = {tally.series: Filled(tally) for tally in tallies}
    decided = decide(study, lambda wanted: [filled[one.series] for one in wanted])
    result = json.loads(json.dumps(to_json(decided), allow_nan=False))
    return replace(study.record, status="finished", result=result)


def played(plan):
    return answered(plan, [play([one.series], Span(0, plan.games), "reference")[0] for one in plan.evidence]).result


def invented(plan, rows):
    """The tallies of games by each entrant's score, for counts that no test could play."""
    places = {entrant.rules.variant: place for place, entrant in enumerate(plan.variants)}
    for series in (one.series for one in plan.evidence):
        histogram = {}
        for scores, games in rows.items():
            own = [scores[places[variant]] for variant in series.variants]
            outcome = 256 * own[0] + own[1] if isinstance(series, Paired) else own[0]
            histogram[outcome] = histogram.get(outcome, 0) + games
        yield Counts(series, Span(0, plan.games), histogram, 0, ())


def record_of(plan, rows):
    return answered(plan, invented(plan, rows))


def test_the_joint_table_and_first_deals_are_those_of_the_games_played_one_by_one():
    result = played(plan_of(400, near=SMALL, far=FAR))
    scores = [[v.play(v.deal(3, index)).score for v in (SMALL, FAR)] for index in range(400)]
    deals = [{"index": index, "scores": pair} for index, pair in enumerate(scores)]
    near_only = [deal for deal in deals if deal["scores"][0] == 1 < deal["scores"][1]]
    far_only = [deal for deal in deals if deal["scores"][1] == 1 < deal["scores"][0]]
    (pair,), both = result["comparisons"], scores.count([1, 1])
    assert min(len(near_only), len(far_only)) > 10
    assert pair["deals"] == {"first_only": near_only[:10], "second_only": far_only[:10]}
    assert list(pair["wins"].values())[:3] == [both, len(near_only), len(far_only)]
    assert pair["win_ratio"] == (both + len(far_only)) / (both + len(near_only))
    assert pair["win_difference"] == (len(far_only) - len(near_only)) / 400
    assert pair["mean_difference"] == sum(far - near for near, far in scores) / 400
    assert pair["mean_ratio"] == sum(far for _, far in scores) / sum(near for near, _ in scores)


def test_a_variant_compared_with_itself_shows_no_difference():
    result = played(plan_of(300, one=SMALL, again=SMALL))
    (pair,) = result["comparisons"]
    assert result["variants"][0]["wins"] == pair["wins"]["both"] > 0
    assert (pair["win_ratio"], pair["win_difference"], pair["mean_difference"], pair["p_corrected"]) == (1, 0, 0, 1)
    assert (pair["win_verdict"], pair["mean_verdict"]) == ("undecided", "undecided")
    assert pair["deals"] == {"first_only": [], "second_only": []}
    assert result["verdict"] == "again has the same rules as one, and shows no difference."


def test_each_is_held_against_the_first_unless_all_pairs_are_asked_for():
    variants = {"a": SMALL, "b": FAR, "c": Accordion()}
    for all_pairs, expected in ((False, ["ab", "ac"]), (True, ["ab", "ac", "bc"])):
        pairs = played(plan_of(5, all_pairs, **variants))["comparisons"]
        assert [pair["first"] + pair["second"] for pair in pairs] == expected
        assert [pair["paired"] for pair in pairs] == ["c" not in names for names in expected]


def test_a_narrow_finding_does_not_survive_the_correction_for_many_comparisons():
    others = {"c": replace(SMALL, reach=(1,)), "d": replace(SMALL, reach=(1, 2))}
    rows = {(2, 1, 2, 2): 70, (1, 2, 1, 1): 46, (2, 2, 2, 2): 10**5}
    alone, among = (
        record_of(plan_of(sum(rows.values()), a=SMALL, b=FAR, **more), rows).result["comparisons"][0]
        for more in ({}, others)
    )
    assert alone["p_value"] == alone["p_corrected"] == among["p_value"] == pytest.approx(among["p_corrected"] / 3)
    assert (alone["win_verdict"], among["win_verdict"]) == ("better", "undecided")


def test_the_verdict_on_means_is_corrected_too():
    others = {"c": replace(SMALL, reach=(1,)), "d": replace(SMALL, reach=(1, 2))}
    rows = {(3, 2, 3, 3): 50_340, (2, 3, 2, 2): 49_660}
    verdicts = [
        record_of(plan_of(10**5, a=SMALL, b=FAR, **more), rows).result["comparisons"][0]["mean_verdict"]
        for more in ({}, others)
    ]
    assert verdicts == ["better", "undecided"]


def test_a_joint_table_that_disagrees_with_a_histogram_is_refused():
    plan = plan_of(10, a=SMALL, b=FAR)
    first, *others = invented(plan, {(1, 2): 4, (3, 3): 6})
    with pytest.raises(CheckError, match="give a different scores"):
        answered(plan, [replace(first, histogram={1: 5, 3: 5}), *others])


MATCHING = AllPairs(SMALL.deck)


@pytest.mark.parametrize(
    ("second", "rows", "verdict"),
    [
        (FAR, {(3, 4): 1}, "Neither b nor a won a game. No difference in mean score is shown."),
        (FAR, {(1, 4): 1}, "No difference is shown in how often b and a win. No difference"),
        (FAR, {(4, 1): 1}, "No difference is shown in how often b and a win. No difference"),
        (FAR, {(2, 1): 50, (5, 3): 950}, "b wins more often than a, which won no game. Its mean score is better by"),
        (FAR, {(1, 2): 50, (5, 7): 950}, "b won no game, and wins less often than a. Its mean score is worse by"),
        (FAR, {(1, 1): 1, (2, 1): 300, (2, 2): 10**15 - 301}, "b wins 301 times as often as a."),
        (FAR, {(1, 2): 10**14, (1, 1): 3 * 10**14, (9, 8): 6 * 10**14}, "b wins 25% less often than a. Its mean"),
        (FAR, {(1, 1): 10**15}, "No difference is shown"),
        (FAR, {(1, 1): 10, (4, 3): 990}, "The mean score of b is better by 0.99 piles."),
        (
            Accordion(),
            {(1, 1): 500, (1, 20): 500},
            "b wins 50% less often than a. Its mean score is worse by 9.5 piles",
        ),
        (Accordion(), {(3, 20): 10**15}, "Neither b nor a won a game. The mean score of b is worse by 17 piles."),
        (MATCHING, {(2, 1): 30, (1, 0): 1}, "not compared, since one counts piles and the other pairs."),
    ],
)
def test_every_outcome_is_told_in_plain_words_and_finite_numbers(second, rows, verdict, capsys):
    record = record_of(plan_of(sum(rows.values()), a=SMALL, b=second), rows)
    CompareStudy(record).document().show()
    view, shown = mlflow_view(record), capsys.readouterr().out
    assert verdict in CompareStudy(record).document().headline() in shown
    assert ("unpaired" in shown) == (second.deck != SMALL.deck)
    assert not NONSENSE.search(shown + view.description)
    json.dumps(view.metrics, allow_nan=False)


def test_more_pairs_are_better_in_a_matching_game():
    plan = plan_of(1000, a=UntilMiss(SMALL.deck), b=MATCHING)
    assert record_of(plan, {(0, 1): 900, (1, 3): 100}).result["comparisons"][0]["mean_verdict"] == "better"


def test_plots_take_open_intervals_and_names_that_are_not_plain():
    variants = {"_a $\\bad{$": SMALL, "b": FAR, "[red]c": MATCHING, "d": Accordion()}
    record = record_of(plan_of(100, True, **variants), {(2, 1, 0, 9): 40, (3, 5, 0, 30): 60})
    view = mlflow_view(record)
    assert all(view.artifacts[name]().startswith(b"\x89PNG") for name in ("forest.png", "overlay.png"))
    (legend,) = CompareStudy(record).document().figure(PlotChoices(histogram=True)).legends
    assert [entry.get_text()[:2] for entry in legend.get_texts()] == ["_a", "b:", "[r", "d:"]


def test_mlflow_keys_are_distinct_whatever_the_names_and_known_before_the_result():
    plan = plan_of(1, **{"a b": SMALL, "A/../B": FAR, "♠": Accordion()})
    record = record_of(plan, {(1, 2, 3): 1})
    view = mlflow_view(record)
    assert [key for key in view.metrics if key.endswith("/wins")] == [f"variant {place}/wins" for place in (1, 2, 3)]
    assert [key for key in view.tags if key.startswith("checksum.")] == [
        "checksum.1-a_b",
        "checksum.2-a_b",
        "checksum.3-variant",
    ]
    assert mlflow_view(replace(record, result=None, status="running")).params == view.params
