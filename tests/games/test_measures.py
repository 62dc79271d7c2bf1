"""Other measures and parts of deals: by hand, against a separate program, on every engine, and in the commands."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oial_dist
from oial_dist.games import CLASSIC, parse_variant
from oial_dist.games.accordion.measures import MEASURES
from oial_dist.games.playing import score_span
from oial_dist.series import Paired, Sampled, Span, play
from oial_dist.stats.fit import fit_sample
from tests.support import variants
from tests.support.command import exported, oial

OF_WINS = re.compile(r"\b(odds|wins?|won|win_rate|1 in)\b", re.I)
SMALL = "rules.deck.ranks=4", "rules.score=moves", "games=60"


def fits(histogram, measure):
    with (Path(__file__).parents[1] / "reference" / "measures.csv").open() as file:
        theirs = {int(row["value"]): int(row["games"]) for row in csv.DictReader(file) if row["measure"] == measure}
    return fit_sample(histogram, +Counter(theirs), possible=range(53)).p_value > 0.001


@pytest.mark.parametrize(
    ("measure", "score"), [("piles", 1), ("moves", 4), ("widest_row", 4), ("longest_cascade", 3), ("choices", 2)]
)
def test_a_game_by_hand(measure, score):
    # 2H could go on KH, and goes on 2D. So could 9H, which goes on 2H, on 9C and only then on KH.
    assert oial_dist.play_deck("KH 9C 2D 2H 9H", {"score": measure}, partial=True).score == score


@pytest.mark.parametrize(
    ("measure", "fields"),
    [
        *((name, {"score": name}) for name in ("widest_row", "longest_cascade", "choices")),
        ("piles_after_42", {"dealt": 42}),
    ],
)
def test_they_fit_a_separate_program(measure, fields):
    (tally,) = play([Sampled(parse_variant(fields), 1)], Span(0, 100_000), "scalar")
    assert fits(tally.histogram, measure)


@pytest.mark.extended
def test_wins_follow_the_piles_after_42_cards_as_in_a_separate_program():
    series = Paired(CLASSIC, parse_variant({"dealt": 42}), 1, (1, 1))
    (tally,) = play([series], Span(0, 10**7))
    won = {series.scores(outcome)[1]: games for outcome, games in tally.histogram.items() if series.wins(outcome)[0]}
    assert fits(won, "wins_by_piles_after_42")


@settings(max_examples=40)
@given(variants.partly_dealt, st.sampled_from(list(MEASURES)), variants.seeds)
def test_the_kernel_counts_as_plain_python_does(part, measure, seed):
    rules, span = parse_variant(part.to_dict() | {"score": measure}), Span(0, 2)
    scores = score_span(rules, seed, span, "reference").tolist()
    assert score_span(rules, seed, span, "scalar").tolist() == scores
    assert set(scores) <= set(rules.scores)
    assert not rules.why_impossible(min(scores))


@pytest.mark.parametrize("dealt", [1, 2, 42])
def test_the_sliced_engine_plays_the_first_cards_of_the_same_deal(dealt):
    first_cards = CLASSIC.deals(3, Span(0, 700))[:, :dealt]
    sliced = score_span(parse_variant({"dealt": dealt}), 3, Span(0, 700), "sliced")
    assert sliced.tolist() == CLASSIC.kernels.score_decks(first_cards).tolist()


@pytest.mark.extended
@pytest.mark.lengthy
@settings(max_examples=8)
@given(variants.partly_dealt, variants.seeds)
def test_the_engines_agree_on_any_part_of_a_deal(rules, seed):
    assert score_span(rules, seed, Span(0, 700)).tolist() == score_span(rules, seed, Span(0, 700), "scalar").tolist()


def test_single_cards_may_make_more_moves_than_a_byte_holds():
    rules = parse_variant({"deck": {"packs": 4}, "moves": "top_card", "score": "moves"})
    (score,) = score_span(rules, 0, Span(0, 1)).tolist()
    assert 255 < score == rules.reference_score(rules.deal(0, 0))


@pytest.mark.parametrize(("player", "measure"), [("greedy", "choices"), ("greedy", "moves"), ("open", "moves")])
def test_a_measure_never_changes_how_a_player_plays(player, measure):
    whole, rules = parse_variant({"player": player}), parse_variant({"player": player, "score": measure, "dealt": 12})
    games = [whole.play(whole.deal(0, index)[:12]) for index in range(8)]
    assert score_span(rules, 0, Span(0, 8)).tolist() == [MEASURES[measure].of_game(whole, one.steps) for one in games]


def test_the_defaults_change_no_key_and_no_record():
    spelt_out = parse_variant({"dealt": 52, "score": "piles"})
    assert spelt_out == CLASSIC
    assert not {"dealt", "score"} & {*spelt_out.identity(), *spelt_out.recorded_fields()}


def test_a_few_cards_may_all_share_a_suit():
    assert parse_variant({"match": "suit", "dealt": 13}).possible_scores() == list(range(1, 14))
    assert parse_variant({"match": "suit", "dealt": 14}).possible_scores() == list(range(2, 15))


def test_an_exact_count_of_two_cards(line):
    found = line("exact", "rules.deck.ranks=3", "rules.deck.suits=2", "rules.dealt=2")
    assert found["win_fraction"] == "3/5"
    found = line("exact", "rules.deck.ranks=3", "rules.deck.suits=2", "rules.dealt=2", "rules.score=moves")
    assert (found["mean_fraction"], found["win_fraction"], found["wins"]) == ("3/5", None, None)


def test_without_a_win_nothing_speaks_of_one(command, line, shared_store, tmp_path):
    found, store = line("run", *SMALL), f"store={shared_store}"
    run = found["run_id"]
    assert [found[name] for name in ("target", "wins", "win_rate", "win_interval")] == [None] * 4
    assert oial_dist.load_run(run, store=shared_store).wins is None
    assert exported(run, store)[0]["win_rate"] == ""
    for words in (["show", run], ["export", run, "--format", "markdown"], ["runs", "rules.score=moves"]):
        told = oial(*words, store).out.replace(str(shared_store), "")
        assert "mean" in told
        assert not OF_WINS.search(told)
    assert oial("report", run, store, "--output", tmp_path / "report.html").status == 0
    page = re.sub(r"(?s)<(script|style).*?</\1>", "", (tmp_path / "report.html").read_text())
    assert "the average game has" in page
    assert not OF_WINS.search(page)
    assert oial("audit", run, store).status == 0
    assert "Give target=" in oial("odds", run, store).err
    assert oial("odds", run, store, "target=12").status == 0


def test_a_law_gives_no_odds_either(line):
    found = line("run", "rules.deck.ranks=3", "rules.deck.suits=2", "rules.score=moves", "games=60")
    assert found["law"]["win_rate"] is None


def test_a_target_gives_a_measure_odds(line):
    found = line("run", *SMALL, "target=12")
    assert found["wins"] == sum(games for score, games in found["histogram"].items() if int(score) >= 12) > 0


def test_a_game_by_hand_ends_with_the_last_card_dealt(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"finish\n")))
    (ending,) = oial("play", 3, "rules.dealt=9", "--json", f"store={tmp_path}").lines
    assert ending["score"] == CLASSIC.score(CLASSIC.deal(0, 3)[:9])


def test_long_files_are_scored_by_the_kernel(tmp_path):
    (file := tmp_path / "decks.txt").write_text(oial("deals", "--count", 1000, "rules.deck.ranks=3").out)
    lines = oial("score", file, "rules.deck.ranks=3", "rules.dealt=9", "rules.score=moves", "--json").lines
    assert Counter((one["score"] + len(one["piles"]), sum(one["piles"])) for one in lines) == {(9, 9): 1000}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run rules.dealt=53", "the deck has only 52 cards"),
        ("run rules.dealt=0", "from 1 to the size of the deck"),
        ("run rules.score=cards", "choose from piles, moves"),
        ("run rules.score=moves until.wins=5", "a stop rule needs a win"),
        ("run rules=hindsight rules.score=choices", "equally good ways"),
        ("run rules=all_pairs rules.dealt=5", "takes only"),
        ("run rules=original_current rules.score=moves", "takes only"),
        ("rare rules.dealt=42", "only part of a deal"),
        ("rare rules.score=moves target=51", "does not count the piles"),
        ("advise --dealt KH rules.dealt=42", "only part of a deal"),
        ("play rules.score=moves", "played for its piles"),
        ("play --output game.html rules.dealt=42", "only part of a deal"),
        ("odds rules.score=moves", "Give target="),
    ],
)
def test_refusals(words, cause, refusal):
    assert cause in refusal(*words.split())
