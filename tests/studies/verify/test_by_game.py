from functools import cache

import pytest

from oial_dist import config
from oial_dist.base.codec import to_json
from oial_dist.cards import Card
from oial_dist.games import GAMES
from oial_dist.games.accordion import Accordion
from oial_dist.studies.verify.by_game import check_program
from oial_dist.studies.verify.exam import set_exam
from oial_dist.studies.verify.program import Program
from oial_dist.studies.verify.shrinking import shrink
from oial_dist.studies.verify.suspects import Claim
from tests.support.outside import outside_program

presets = cache(config.presets)


def verify(slips, rules="classic"):
    claim = Claim(presets()[rules], rules, [f"rules={rules}"], presets())
    return to_json(check_program(Program(outside_program(slips), 60), claim, 0, 100, print))


@pytest.mark.parametrize(
    ("slips", "rules"), [("", "classic"), ("far", "far_first"), ("original", "original_published")]
)
def test_a_right_program_passes(slips, rules):
    result = verify(slips, rules)
    assert (result["verdict"], result["plays_like"]) == ("pass", [f"rules={rules}"])
    assert result["mismatch_rate"] == result["distance"] == 0


@pytest.mark.parametrize(
    ("slips", "plays_like", "most_cards"),
    [
        ("far", ["rules=far_first"], 6),
        ("two", ["rules=within_three"], 3),
        ("lazy", ["rules=no_cascade"], 4),
        ("original", ["rules=original_published"], 1),
        ("far two lazy", ["rules=far_first", "rules.reach=[1,2,3]", "rules.cascade=none"], 4),
        ("colour", ["rules=classic", "rules.match=rank_or_colour"], 2),
        ("neighbouring-ranks", None, 2),
    ],
)
def test_a_slip_is_caught_named_and_shrunk(slips, plays_like, most_cards):
    result = verify(slips)
    assert (result["verdict"], result["plays_like"]) == ("fail", plays_like)
    first, shrunk = result["first_mismatch"], result["shrunk"]
    assert first["cards"] == [str(card) for card in Accordion().deal(0, first["index"])]
    assert len(shrunk["cards"]) <= most_cards
    assert shrunk["cards"] == [card for card in first["cards"] if card in shrunk["cards"]]
    assert shrunk["theirs"] != shrunk["ours"] == Accordion().play(list(map(Card.named, shrunk["cards"]))).score


@pytest.mark.parametrize(
    ("slips", "diagnosis"),
    [
        ("backwards", "like classic, except that it deals from the end"),
        ("plus-one", "like classic, except that every score is one too high"),
        ("coin", "verify it with --histogram"),
    ],
)
def test_slips_that_are_no_rule_are_told_in_words(slips, diagnosis):
    result = verify(slips)
    assert result["plays_like"] is None
    assert diagnosis in result["diagnosis"]


def test_a_program_that_takes_only_whole_decks_is_still_named():
    result = verify("far whole")
    assert (result["shrunk"], result["plays_like"]) == (None, ["rules=far_first"])
    assert "classic with prefer=far" in result["diagnosis"]


def test_a_slip_in_the_end_game_alone_is_caught():
    result = verify("never-wins")
    assert result["mismatches"] == result["won_games"] >= 10


def test_wins_are_made_up_where_they_are_too_rare_to_find():
    variant = presets()["adjacent_only"]
    exam = set_exam(variant, 0, 100)
    won = [deck for deck, score in zip(exam.decks.tolist(), exam.scores, strict=True) if score == 1]
    assert won
    for deck in won:
        cards = list(map(Card.from_code, deck))
        assert sorted(cards) == sorted(variant.deck.cards)
        assert variant.play(cards).score == 1


@pytest.mark.parametrize("game", ["until_miss", "all_pairs"])
def test_a_matching_game_is_examined_on_every_score(game):
    assert set(set_exam(GAMES[game](), 0, 10).scores.tolist()) == {*range(51), 52}


def test_shrinking_finds_cards_that_lie_far_apart():
    needed = {3, 40, 97, 150}
    assert set(shrink(bytes(range(208)), lambda asked: [cards for cards in asked if needed <= set(cards)])) == needed
