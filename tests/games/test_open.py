"""The open game: its search against trying everything, its kernel against its twin, and the published figures."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oial_dist
from oial_dist.base.errors import InputError, RunError
from oial_dist.cards import Deck
from oial_dist.games.accordion import Accordion, open_search
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.games.accordion.scalar import open_search as compiled
from oial_dist.games.accordion.scalar import seen
from oial_dist.games.playing import score_span
from oial_dist.games.steps import Move, laid_out
from oial_dist.readers.cells import Scoring
from oial_dist.readers.tables import read_table
from oial_dist.series import Sampled, Span, play
from oial_dist.stats.intervals import win_interval
from oial_dist.studies.verify.program import Program
from tests.support import variants
from tests.support.command import oial

OPEN = Accordion(player=PLAYERS["open"])
# Found by github.com/fileep/accordion-solitaire.
LOST = (
    "2H 8C 9C 7C 6S 7D KS JH 4C 3D AS 9D 9H TC 6H TD QD 3S 7S 5C 8H AC TS 4D 5S KC "
    "6C JS QH AD 4H 5D 2S 8D QS 6D 3H JC TH 2D AH 3C KH 8S JD 2C 5H 9S 7H 4S KD QC"
)


def fewest_by_trying_everything(rules, cards):
    @cache
    def fewest(tops):
        last = laid_out(tops)
        rows = (rules.after(last, move).row for move in rules.legal_moves(last))
        return min((fewest(tuple(pile[-1] for pile in row)) for row in rows), default=len(tops))

    return fewest(cards)


@settings(max_examples=60)
@given(variants.fixed, st.sampled_from(["pile", "under"]), variants.seeds)
def test_both_searches_find_the_fewest_piles_by_the_same_moves(fixed, moves, seed):
    rules = Accordion(fixed.deck, fixed.reach, fixed.match, moves, player=PLAYERS["open"])
    cards = rules.deal(seed, 0)[: 11 - len(rules.reach) // 2]
    fewest = fewest_by_trying_everything(rules, cards)
    assert rules.play(cards).score == rules.kernels.score(cards) == rules.reference_score(cards) == fewest
    assert open_search.best_line(rules, cards) == compiled.best_line(rules, cards)


@pytest.mark.parametrize(("deck", "size"), [(Deck(), 16), (Deck(), 52), (Deck(packs=4, jokers=4), 212)])
def test_they_take_the_same_steps_through_many_tries(deck, size):
    rules = replace(OPEN, deck=deck)
    for index in range(1 if size > 52 else 4):
        cards = rules.deal(0, index)[:size]
        assert open_search.best_line(rules, cards) == compiled.best_line(rules, cards)


def test_no_player_with_compulsory_moves_does_better():
    rules, span = replace(OPEN, deck=Deck(ranks=4)), Span(0, 300)
    lead = score_span(replace(rules, player=PLAYERS["hindsight"]), 0, span).astype(int) - score_span(rules, 0, span)
    assert lead.min() == 0 < lead.max()


def test_the_published_lost_deal_ends_with_45_piles():
    assert oial_dist.play_deck(LOST, "open").score == OPEN.reference_score(variants.cards(LOST)) == 45


@pytest.mark.parametrize(
    ("ranks", "dealt", "games"), [(13, 3, 200), (13, 11, 2000), (13, 18, 100), (7, 20, 50), (3, "all", 500)]
)
def test_the_search_for_short_rows_gives_the_same_scores(ranks, dealt, games):
    rules = replace(OPEN, deck=Deck(ranks), dealt=dealt)
    rows = rules.deals(0, Span(0, games))[:, rules.cut].copy()
    assert score_span(rules, 0, Span(0, games)).tolist() == compiled.score_open(rules, rows).tolist()


@pytest.mark.extended
def test_rows_of_18_cards_are_won_as_often_as_blake_and_gent_found():
    scores = score_span(replace(OPEN, dealt=18), 0, Span(0, 40_000))
    low, high = win_interval(int((scores == 1).sum()), len(scores), level=0.999)
    assert low < 0.47021 < high and scores.max() <= 18


def test_full_deals_are_all_won():
    assert play([Sampled(OPEN, 0)], Span(0, 500))[0].histogram == {1: 500}


def test_a_deal_that_outgrows_the_table_is_undecided_on_every_engine(monkeypatch):
    monkeypatch.setattr(seen, "MAX_MEBIBYTES", 1)
    monkeypatch.setattr(open_search, "MAX_DEAD_ROWS", 100)
    series = Sampled(replace(OPEN, moves="under"), 0)
    (tally,) = play([series], Span(0, 2), "scalar")
    assert series.variant.split(tally.histogram) == ({}, 2) and play([series], Span(0, 2), "reference") == [tally]
    assert oial_dist.play_deck(0, {"player": "open", "moves": "under"}).score is None


def test_a_solution_with_an_illegal_move_is_never_shown(monkeypatch):
    monkeypatch.setattr(compiled, "best_line", lambda *_: [Move(2, 0)])
    with pytest.raises(RunError, match="not a legal move"):
        OPEN.play(variants.cards("AS 2S 3S"))


@pytest.fixture
def own_deals(tmp_path):
    # The first is won only by holding back 2S, so that 3S can reach AS.
    (path := tmp_path / "deals.txt").write_text("AS 2S 2D 3S\nAS 2H\n")
    return path


def test_score_and_replay_show_the_solution(own_deals, tmp_path):
    words = own_deals, "--partial", "rules=open"
    assert oial("score", *words).out == "1 pile remaining: 4  # 3S on AS, 2S on 3S, 2D on 2S\n2 piles remaining: 1 1\n"
    (game,) = oial("replay", *words, "--json", "--picture", tmp_path / "game.svg").lines
    assert oial("score", *words, "--json").lines[0] == {"score": 1, "piles": [4], "moves": game["moves"]}
    assert [move["dealt"] for move in game["moves"]] == [4, 4, 4] and (tmp_path / "game.svg").stat().st_size
    assert oial("replay", *words).out.count("deal ") == 1


def test_what_score_prints_can_be_verified(own_deals, tmp_path):
    for flags in ([], ["--json"]):
        printed = oial("score", own_deals, "--partial", "rules=open", *flags).out
        assert [(row.low, row.games) for row in read_table([printed], "log").rows] == [(1, 1), (2, 1)]
        with pytest.raises(InputError, match=r"line 3.*no score"):
            read_table([printed + ('{"score": null, "piles": []}' if flags else "undecided, since")], "log")
    program = Program("echo '1 pile remaining: 2  # 2S on AS'", 60, False, Scoring.of(OPEN))
    assert program.scores([bytes([48, 49])]) == [1]


@pytest.mark.parametrize("field", ["cascade=none", "prefer=far", "moves=top_card"])
def test_fields_that_mean_nothing_are_refused(field, refusal):
    assert f"rules.{field}: player=open makes its own choices" in refusal("run", "rules=open", f"rules.{field}")


def test_it_cannot_be_played_by_hand(refusal):
    assert "an open deal, or let `oial replay` solve one" in refusal("play", "rules=open")
