"""`oial advise` and `oial_dist.advise`."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oial_dist
from oial_dist.games.accordion import Accordion, outlook
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.games.steps import Move, Step
from oial_dist.play.advice import advise
from oial_dist.play.interactive import InteractiveGame
from tests.support import variants
from tests.support.command import oial

ROW, LEFT = "KH TD 4H TH", "4S 9H 9C KD"
NINE_LEFT = f"{LEFT} 2D 2S 7H 7C 9S"


def laid(tops):
    return Step(len(tops), None, tuple((card,) for card in tops))


def expectimax(rules, tops, left, target):
    """Each row that `tops` can settle into, with its chance and its mean, from nothing but the rules' own moves."""

    @cache
    def settled(tops):
        rows = [tuple(pile[-1] for pile in rules.after(laid(tops), move).row) for move in rules.legal_moves(laid(tops))]
        return set().union(*map(settled, rows)) if rows else {tops}

    @cache
    def worth(row, left):
        if not left:
            return Fraction(len(row) <= target), Fraction(-len(row))
        rests = [(card, left[:at] + left[at + 1 :]) for at, card in enumerate(left)]
        bests = [max(worth(after, rest) for after in settled((*row, card))) for card, rest in rests]
        return tuple(sum(part) / len(left) for part in zip(*bests, strict=True))

    return {" ".join(map(str, row)): (worth(row, left)[0], -worth(row, left)[1]) for row in settled(tops)}


def assert_is_expectimax(rules, tops, left, target):
    advice = advise(rules, laid(tops), left, target)
    expected = {row: tuple(map(float, worth)) for row, worth in expectimax(rules, tops, left, target).items()}
    assert advice.exact and len(advice.options) == len(expected)
    assert {" ".join(one.row): (one.win_chance, one.mean) for one in advice.options} == expected
    ranks = [(-one.win_chance, one.mean) for one in advice.options]
    assert ranks == sorted(ranks)
    for option in advice.options:
        last = laid(tops)
        for move in (Move(**move) for move in option.moves):
            assert move in rules.legal_moves(last)
            last = rules.after(last, move)
        assert [str(pile[-1]) for pile in last.row] == option.row and not rules.legal_moves(last)


@settings(max_examples=40)
@given(variants.searching, st.integers(1, 2), variants.seeds, st.integers(1, 6), st.integers(0, 5), st.integers(1, 3))
def test_it_equals_a_plain_expectimax(rules, packs, seed, piles, left, target):
    rules = replace(rules, deck=replace(rules.deck, packs=packs))
    cards = rules.deal(seed, 0)
    assert_is_expectimax(rules, cards[:piles], cards[piles : piles + left], target)


@pytest.mark.extended
@pytest.mark.parametrize("seed", range(6))
def test_it_equals_a_plain_expectimax_on_longer_endings(seed):
    cards = tuple(random.Random(seed).sample(Accordion().deck.cards[:28], 13))
    assert_is_expectimax(Accordion(), cards[:6], cards[6:], 1 + seed % 2)


def test_the_command_and_the_function_agree_in_any_notation():
    (line,) = oial("advise", "--row", ROW, "--left", LEFT, "--json").lines
    advice = oial_dist.advise("K♥, 10♦, Four of Hearts, 10h", ["KD", "9c", "9♥", "4S"])
    assert line == {"rules": line["rules"], "seed": 0} | advice.to_dict()
    assert (line["exact"], line["games"], line["win_chance"]) == (True, None, line["options"][0]["win_chance"])
    assert oial_dist.advise(ROW, '[{"rank": "4", "suit": "spades"}]').to_dict()["left"] == ["4S"]
    shown = oial("advise", "--row", ROW, "--left", LEFT).out
    assert "T♥ on 4♥ 1 back" in shown and "exact, assuming perfect play" in shown


def test_the_cards_dealt_give_the_cards_left_and_the_players_row():
    small = {"deck": {"ranks": 2}}
    advice = oial_dist.advise(dealt="AC AD 2H 2S", rules=small).to_dict()
    assert (advice["row"], advice["left"]) == (["AD", "2H", "2S"], ["AH", "AS", "2C", "2D"])
    assert oial_dist.advise("2H 2S", dealt="AC AD 2H 2S", rules=small).to_dict()["row"] == ["2H", "2S"]
    assert oial_dist.advise(dealt="", rules=small).win_chance == oial_dist.advise(dealt="AC", rules=small).win_chance


def test_eight_cards_left_are_exact_and_a_sample_brackets_the_truth(monkeypatch):
    assert oial_dist.advise(ROW, NINE_LEFT[:-3]).exact
    exact = {tuple(one.row): one for one in oial_dist.advise(ROW, NINE_LEFT).options}
    monkeypatch.setattr(outlook, "_SOLVING_STEPS", 10)
    sampled = oial_dist.advise(ROW, NINE_LEFT, games=300)
    assert (sampled.exact, sampled.games) == (False, 300) and "expert" in sampled.assumes
    for option in sampled.options:
        truth, (low, high) = exact[tuple(option.row)], option.win_interval
        assert low < truth.win_chance < high < low + 0.05
        assert option.mean_interval[0] < truth.mean < option.mean_interval[1]


@pytest.mark.extended
def test_a_sample_depends_on_the_seed_and_not_on_the_order_of_the_cards_left():
    left = [str(card) for card in Accordion().deck.cards[:12]]
    asked = (left, 0), (left[::-1], 0), (left, 1)
    first, again, other = (oial_dist.advise(ROW, cards, games=50, seed=seed).options for cards, seed in asked)
    assert first == again != other
    shown = oial("advise", "--dealt", ROW, "games=50").out
    assert "95% interval" in shown and "50 sampled games for each way, assuming the expert" in shown


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--row", ROW, "--left", "4S TD"], "TD is both in the row and left."),
        (["--row", "KH TD KH", "--left", LEFT], "row: KH appears twice."),
        (["--dealt", "AS 2D AS"], "dealt: AS appears twice."),
        (["--row", "AS", "--left", "KD", "rules=piquet"], "left: KD is not in a deck of ranks A to 8"),
        (["--row", "JK", "--left", ""], "row: JK is not in a deck"),
        (["--row", ROW, "--left", "4S 9X"], "left: 9X is not a card."),
        (["--row", ROW, "--left", "4S 9"], "left: 9 is not a card."),
        (["--row", "AS", "--dealt", ROW], "AS is in the row but not among the cards dealt."),
        (["--row", "", "--left", ""], "no cards in the row"),
        (["--row", ROW], "give the row and the cards left"),
        (["--left", LEFT, "--dealt", ROW], "give the row and the cards left"),
        (["--dealt", ROW, "rules=uva127"], "advice needs whole piles"),
        (["--dealt", ROW, "rules=all_pairs"], "leaves no choices"),
        (["--dealt", ROW, "games=1e9"], "at most 10,000,000 games"),
        (["--dealt", ROW, "target=0"], "target=0"),
        (["--row", " ".join(map(str, Accordion().deck.cards)), "--left", ""], "too many ways"),
    ],
)
def test_bad_input_is_named(words, message):
    outcome = oial("advise", *words)
    assert (outcome.status, outcome.out) == (2, "") and message in outcome.err


def hint_after(variant, cards, dealt):
    game = InteractiveGame(variant, cards)
    while game.last.dealt < dealt:
        game.make(game.choices[0]) if game.choices else game.deal()
    return game.hint(1), game.last


def test_a_hint_is_the_first_move_of_the_best_advice():
    small, cards = Accordion(replace(Accordion().deck, ranks=3)), variants.cards("AH 2D 3C 3H AC 2S AD AS 2C 2H 3D 3S")
    hint, last = hint_after(small, cards, 4)
    best, rival = advise(small, last, cards[4:], 1).options[:2]
    assert hint.move == Move(**best.moves[0]) and best.win_chance > rival.win_chance
    assert f"is {100 * best.win_chance:.1f}%, against {100 * rival.win_chance:.1f}%" in hint.reason
    assert "sees the deck" in hint_after(replace(small, player=PLAYERS["hindsight"]), cards, 4)[0].reason
    assert "habit" in hint_after(replace(small, cascade="none"), cards, 4)[0].reason


@pytest.mark.parametrize(("target", "is_told"), [(1, False), (5, True)])
def test_an_estimate_for_a_higher_target_says_what_the_expert_plays_for(target, is_told):
    printed = oial("advise", "--dealt", "KH TD 4H TH", f"target={target}", "games=2").out
    assert ("the expert plays for 1 pile" in printed) == is_told


def test_exact_advice_refuses_a_size_of_sample_unless_a_file_gives_it(refusal, tmp_path):
    words = "advise", "--row", ROW, "--left", LEFT
    assert "games: it would have no effect on this advice, which is exact" in refusal(*words, "games=100")
    (tmp_path / "mine.yaml").write_text("defaults: [oial, _self_]\ngames: 100")
    assert oial(*words, "-cd", tmp_path, "-cn", "mine") == oial(*words)
