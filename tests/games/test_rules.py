"""The plain-Python rules, on rows small enough to check by eye."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings

from oial_dist.base.errors import RunError
from oial_dist.cards import Deck
from oial_dist.cards.orders import count_orders, nth_order
from oial_dist.games import GAMES, parse_variant
from oial_dist.games.accordion import Accordion, search
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.games.steps import START
from tests.support import variants
from tests.support.variants import cards


@pytest.mark.parametrize(
    ("fields", "dealt", "tops", "piles"),
    [
        ({}, "KS 5D 7C AS", "AS 5D 7C", (2, 1, 1)),
        ({}, "KS 5D AS", "KS 5D AS", (1, 1, 1)),
        ({"reach": [1, 2]}, "KS 5D AS", "AS 5D", (2, 1)),
        ({}, "KS 5D 7C 7S", "KS 5D 7S", (1, 1, 2)),
        ({"prefer": "far"}, "KS 5D 7C 7S", "7S 5D 7C", (2, 1, 1)),
        ({}, "KS 5D 5S", "5S", (3,)),
        ({"cascade": "none"}, "KS 5D 5S", "KS 5S", (1, 2)),
        ({"moves": "top_card"}, "KS 5D 5S", "5D", (3,)),
        ({"moves": "top_card"}, "KS 2D 5D 5S", "2D", (4,)),
        ({"match": "suit"}, "KS KD 2D", "KS 2D", (1, 2)),
        ({"match": "rank"}, "KS KD 2D", "KD 2D", (2, 1)),
        ({}, "KS 5H 2D 7C 3H", "KS 3H 2D 7C", (1, 2, 1, 1)),
        ({}, "3S 5H 2H 7C 9D 3H", "3H 7C 9D", (4, 1, 1)),
        ({}, "3S 5H 3D 7C 3H", "3D 7C", (4, 1)),
        ({"match": "colour"}, "KS 2C 2D 7H", "2C 7H", (2, 2)),
        ({"match": "rank_or_colour"}, "KS 2C 2D", "2D", (3,)),
        ({"match": {1: "rank", 3: "colour"}}, "KS 5S 7D 2C", "2C 5S 7D", (2, 1, 1)),
        ({"match": "rank", "deck": {"jokers": 2}}, "KS 5D JK 7C", "7C", (4,)),
        ({"moves": "under"}, "KS 5D 5S", "KS 5D", (1, 2)),
        ({"moves": "under", "deck": {"jokers": 1}}, "JK 5D 7C", "JK", (3,)),
        # The study's procedure moves the left pile, here onto itself, and counts an empty pile.
        ({"game": "original"}, "KS AS", "AS", (1, 0)),
    ],
)
def test_a_small_game_ends_as_the_rules_say(fields, dealt, tops, piles):
    played = parse_variant(fields).play(cards(dealt))
    assert tuple(pile[-1] for pile in played.steps[-1].row) == cards(tops)
    assert (played.piles, played.score) == (piles, len(piles))


def test_the_cascade_decides_which_of_two_open_piles_goes_first():
    dealt = cards("3S 5H 3D 7C 3H")
    second_move = {
        cascade: [step.move for step in Accordion(cascade=cascade).play(dealt).steps if step.move][1]
        for cascade in ("leftmost", "rightmost")
    }
    assert second_move == {"leftmost": (1, 0), "rightmost": (2, 1)}


@pytest.mark.parametrize(("game", "score"), [("until_miss", 1), ("all_pairs", 2)])
def test_the_matching_games_turn_two_decks_over_in_pairs(game, score):
    assert GAMES[game]().play(cards("AC 2C 3C 4C AC 3C 2C 4C")).score == score


@pytest.mark.parametrize("game", ["until_miss", "all_pairs"])
def test_a_matching_law_is_the_count_over_every_order(game):
    deck = Deck(3, 2).cards
    counted = Counter(GAMES[game]().play(deck + order).score for order in permutations(deck))
    assert GAMES[game](Deck(3, 2)).law() == counted


@settings(max_examples=40)
@given(variants.fixed | variants.searching, variants.seeds)
def test_every_move_is_legal_and_every_compulsory_one_is_made(variant, seed):
    last = START
    for step in variant.play(variant.deal(seed, 0)[:40], seed).steps:
        if step.move:
            assert step.move in variant.legal_moves(last)
            assert step == variant.after(last, step.move)
        else:
            assert not variant.legal_moves(last)
        last = step


@settings(max_examples=60)
@given(variants.fixed | variants.original | variants.matching | variants.searching, variants.seeds)
def test_every_game_scores_on_its_scale_and_never_the_impossible(variant, seed):
    score = variant.play(variant.deal(seed, 0), seed).score
    assert score in variant.scale
    assert variant.why_impossible(score) is None


def test_a_search_that_outgrows_its_bound_gives_no_score(monkeypatch):
    monkeypatch.setattr(search, "MAX_ROWS", 5)
    variant = Accordion(player=PLAYERS["hindsight"])
    with pytest.raises(RunError, match="outgrew its bound of 5 rows"):
        variant.play(variant.deal(0, 0))


@pytest.mark.parametrize("deck", [Deck(3, 2), Deck(3, 1, 2), Deck(1, 2, 3), Deck(1, 1, 1), Deck(2, 1, 2, 3)])
def test_orders_are_numbered_lexicographically(deck):
    assert [nth_order(deck, number) for number in range(count_orders(deck))] == sorted(set(permutations(deck.cards)))
