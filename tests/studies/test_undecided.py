"""Under a budget so small that many deals outgrow it, all that is said must hold for the deals' true scores."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import numpy as np
import pytest

import oial_dist
from oial_dist.base.codec import to_json
from oial_dist.cards import Deck
from oial_dist.games.accordion import Accordion, search
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.games.accordion.scalar import search as compiled
from oial_dist.games.accordion.scalar.seen import Seen
from oial_dist.games.playing import score_span
from oial_dist.games.scorekeeping import UNDECIDED
from oial_dist.readers.cells import Scoring
from oial_dist.readers.tables import read_table
from oial_dist.series import Paired, Sampled, Span, merge, play
from oial_dist.stats.intervals import mean_interval, stopped_interval, win_interval
from oial_dist.studies.compare import numbers
from oial_dist.studies.verify.by_table import Reference, try_rules
from oial_dist.studies.verify.exam import set_exam
from tests.support.command import exported, oial
from tests.support.mlflow_client import client_of, runs_of

PIQUET = Accordion(Deck(ranks=8))
KNOWING = replace(PIQUET, player=PLAYERS["hindsight"])
WORDS = ("rules=hindsight", "rules.deck.ranks=8")
GAMES = Span(0, 300)


@contextmanager
def budget(rows=256):
    room = Seen(np.empty(8 * rows, np.int64), np.empty(max(16, 2 * rows), np.int32), np.zeros(3, np.int64))
    with (
        patch.object(compiled, "score_by_levels", lambda _, cards, sees_all: np.zeros(len(cards), np.uint8)),
        patch.object(compiled, "make_seen", lambda: room),
        patch.object(search, "MAX_ROWS", rows),
    ):
        yield


@cache
def true_scores():
    return score_span(KNOWING, 0, GAMES).tolist()


@cache
def undecided():
    with budget():
        scores = score_span(KNOWING, 0, GAMES).tolist()
    indices = [index for index, score in enumerate(scores) if score == UNDECIDED]
    assert all(score in (UNDECIDED, true) for score, true in zip(scores, true_scores(), strict=True))
    assert 10 < len(indices) < 100 and any(true_scores()[index] == 1 for index in indices)
    return indices


def decided_scores():
    return [score for index, score in enumerate(true_scores()) if index not in undecided()]


def holds(wide, narrow):
    return wide[0] <= narrow[0] and (wide[1] is None or narrow[1] <= wide[1])


def test_undecided_games_are_not_the_best_where_higher_is_better():
    series = Sampled(replace(KNOWING, measure="moves"), 0)
    with budget():
        scores, (tally,) = score_span(series.variant, 0, GAMES).tolist(), play([series], GAMES)
    assert UNDECIDED in scores
    assert tally == series.count(0, scores)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("undecided") / "store"


@pytest.fixture(scope="module")
def tight(store):
    def run(*words, rows=256):
        with budget(rows), patch("oial_dist.present.figures.png", return_value=b""):
            return oial(*words, f"store={store}", "cluster=inline")

    return run


@pytest.fixture(scope="module")
def run(tight):
    (line,) = tight("run", *WORDS, "games=300", "--json").lines
    return line


def test_every_engine_and_every_cut_gives_one_tally():
    series = [Sampled(KNOWING, 0), Paired(PIQUET, KNOWING, 0, (2, 1))]
    with budget():
        whole = play(series, Span(0, 120), "scalar")
        assert play(series, Span(0, 120), "reference") == whole
        parts = [play(series, part, "scalar") for part in Span(0, 120).chunks(8)]
    assert [merge(tallies) for tallies in zip(*parts, strict=True)] == whole
    assert not {best.game for best in whole[1].best} & {*undecided()}


def test_a_run_counts_and_names_them_and_its_intervals_hold_the_true_ones(run):
    assert (run["undecided"], run["undecided_indices"]) == (len(undecided()), undecided()[:10])
    assert run["histogram"] == {str(score): games for score, games in Counter(decided_scores()).items()}
    assert (run["wins"], run["mean"]) == (decided_scores().count(1), pytest.approx(np.mean(decided_scores())))
    assert run["win_interval"] == [
        win_interval(run["wins"], 300)[0],
        win_interval(run["wins"] + run["undecided"], 300)[1],
    ]
    for score in (1, 32):
        extreme = mean_interval(Counter([*decided_scores(), *[score] * run["undecided"]]), KNOWING.scores)
        assert holds(run["mean_interval"], extreme[1:])


def test_reports_exports_and_mlflow_tell_of_them(run, tight, store):
    count, shown = run["undecided"], tight("run", *WORDS, "games=300").out
    assert f"left {count} games undecided ({undecided()[0]}, {undecided()[1]}, " in shown
    assert [int(row["undecided"]) for row in exported(run["run_id"], f"store={store}")] == [count]
    last = exported(run["run_id"], "--histogram", f"store={store}")[-1]
    assert (last["score"], float(last["share"])) == ("", count / 300)
    (copy,) = (one for one in runs_of(client_of(store)).values() if one.info.run_id == run["mlflow_run_id"])
    assert (copy.data.metrics["undecided"], copy.data.metrics["win_rate_high"]) == (count, run["win_interval"][1])
    assert {best["score"] for best in tight("best", *WORDS, "--json").lines[0]["best"]} == {1}


def test_the_odds_of_each_score_allow_for_them(run, tight):
    (odds,) = tight("odds", run["run_id"], "--json").lines
    assert (odds["source"]["games"], odds["source"]["undecided"]) == (300, run["undecided"])
    for rung in odds["ladder"][:-1]:
        hits = sum(score <= rung["score"] for score in true_scores())
        assert holds(rung["or_better_interval"], win_interval(hits, 300))
    assert odds["ladder"][-1]["or_better_interval"] == [1, 1]


def test_a_stop_rule_counts_proven_wins(tight):
    wins = [index for index, score in enumerate(true_scores()) if score == 1 and index not in undecided()]
    (line,) = tight("run", *WORDS, "games=300", f"until.wins={len(wins) - 1}", "--json").lines
    games = wins[-2] + 1
    assert (line["stopped_at"], line["undecided"]) == (wins[-2], sum(index < games for index in undecided()))
    assert holds(line["win_interval"], stopped_interval(true_scores()[:games].count(1), games))


def test_an_audit_plays_them_again(run, tight):
    replay = ("audit", run["run_id"], "--full", "--json")
    checks = tight(*replay).lines[0]["checks"]
    assert (checks["replay"], checks["numbers"]) == ("pass", "pass")
    assert tight(*replay, rows=512).lines[0]["checks"]["replay"] == "fail"


def test_a_replay_shows_the_cards_and_no_score(tight):
    index = undecided()[0]
    (game,) = tight("replay", index, *WORDS, "--json").lines
    assert (game["score"], game["moves"], game["cards"]) == (None, [], list(map(str, KNOWING.deal(0, index))))
    assert tight("replay", index, *WORDS).out.endswith("undecided, since the search outgrew its budget\n")


def comparison(*variants, target=1):
    entrants = [numbers.Entrant(str(n), oial_dist.config.NamedRules("", one), target) for n, one in enumerate(variants)]
    request = numbers.ComparePlan(entrants, GAMES.size, 0, False).with_evidence()
    tallies = {one.series: play([one.series], GAMES, "scalar")[0] for one in request.evidence}
    return to_json(numbers.answer(request, tallies))["comparisons"][0]


@pytest.mark.parametrize(
    ("variants", "verdict"),
    [
        ((PIQUET, KNOWING), "better"),
        ((KNOWING, Accordion()), "worse"),
        ((KNOWING, KNOWING), "undecided"),
        ((replace(KNOWING, deck=Deck(ranks=7)), KNOWING), "undecided"),
    ],
)
def test_a_comparison_says_only_what_holds_for_any_outcome(variants, verdict):
    true = comparison(*variants, target=2)
    with budget():
        found = comparison(*variants, target=2)
    for name in ("win_ratio", "win_difference", "mean_ratio", "mean_difference"):
        assert holds(found[f"{name}_interval"], true[f"{name}_interval"])
    assert found["p_value"] >= true["p_value"] and found["win_verdict"] == verdict
    assert found["mean_verdict"] in ("undecided", true["mean_verdict"])
    assert not found["paired"] or sum(found["wins"].values()) == 300 - len(undecided())


def test_with_no_decided_game_there_is_no_mean(tight, store):
    with budget():
        seed = next(seed for seed in range(1, 99) if score_span(KNOWING, seed, Span(0, 1))[0] == UNDECIDED)
    words = "games=1", f"seed={seed}"
    (line,) = tight("run", *WORDS, *words, "--json").lines
    assert (line["mean"], line["win_interval"], line["mean_interval"]) == (None, [0, 1], [1, 32])
    assert "unknown" in tight("run", *WORDS, *words).out and tight("odds", line["run_id"]).status == 0
    assert "one has no decided game" in tight("compare", "piquet", "hindsight deck.ranks=8", *words).out
    assert oial_dist.load_run(line["run_id"], store=str(store)).plot().axes


def test_an_exact_count_is_refused(tight):
    with patch("oial_dist.games.known_answers.check_scores"):
        outcome = tight("exact", "rules=hindsight", "rules.deck.ranks=3", "rules.deck.suits=2", rows=0)
    assert (outcome.status, outcome.out) == (3, "") and "undecided, so there is no exact count" in outcome.err


def test_a_program_is_not_asked_about_them():
    with budget(), patch("oial_dist.studies.verify.exam.affordable", return_value=30):
        exam = set_exam(KNOWING, 0, 300)
    assert exam.scores[: exam.random_games].tolist() == decided_scores()
    assert exam.undecided >= len(undecided()) and UNDECIDED not in exam.other_games


def test_a_table_may_differ_from_ours_by_as_much_as_they_could_explain():
    def verdict(theirs, undecided):
        table = read_table([theirs], "table", None, Scoring.of(KNOWING))
        return try_rules(table, KNOWING, Reference({1: 500_000, 2: 400_000}, False, undecided)).fit.verdict

    near, far = "score,games\n1,600000\n2,400000\n", "score,games\n1,800000\n2,200000\n"
    assert [verdict(near, 0), verdict(near, 100_000), verdict(far, 100_000)] == ["fail", "inconclusive", "fail"]
