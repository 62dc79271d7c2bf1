"""The expert: its kernel and its plain twin make the same moves, from nothing but what they have seen."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oial_dist import config
from oial_dist.base.errors import CheckError, InputError
from oial_dist.cards import Card, Deck
from oial_dist.games import parse_variant
from oial_dist.games.accordion import Accordion
from oial_dist.games.accordion.expert import network
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.games.playing import score_span
from oial_dist.series import Sampled, Span, play
from tests.support import variants

EXPERT = Accordion(player=PLAYERS["expert"])
GREEDY, HINDSIGHT = (Accordion(player=PLAYERS[name]) for name in ("greedy", "hindsight"))
experts = variants.searching.map(lambda variant: replace(variant, player=EXPERT.player))


def piles_after_each_card(variant, cards):
    """By the kernel, which takes a short deal for the beginning of a whole one."""
    return [variant.kernels.score(cards[:dealt]) for dealt in range(1, len(cards) + 1)]


def assert_twins_agree(variant, cards):
    plain = {step.dealt: len(step.row) for step in variant.play(cards).steps}
    assert piles_after_each_card(variant, cards) == list(plain.values())


@settings(max_examples=15)
@given(experts, variants.seeds)
def test_the_twins_agree_under_any_rules(variant, seed):
    assert_twins_agree(variant, variant.deal(seed, 0))


def test_the_twins_agree_on_whole_decks():
    for variant in (EXPERT, replace(EXPERT, deck=Deck(13, 3, 2, 1))):
        for index in range(3):
            assert_twins_agree(variant, variant.deal(0, index))


@pytest.mark.extended
def test_the_twins_agree_where_it_looks_ahead():
    """Most games are lost early. In those that end well, every kind of search comes into play."""
    for index in np.flatnonzero(score_span(EXPERT, 1, Span(0, 1000)) <= 3)[:12].tolist():
        assert_twins_agree(EXPERT, EXPERT.deal(1, index))


@settings(max_examples=12)
@given(experts | st.just(replace(EXPERT, deck=Deck(5))), variants.seeds, st.integers(1, 8))
def test_reordering_the_undealt_cards_changes_no_move(variant, seed, undealt):
    cards = variant.deal(seed, 0)
    dealt = max(1, len(cards) - undealt)
    reordered = (*cards[:dealt], *random.Random(seed).sample(cards[dealt:], len(cards) - dealt))
    ours, theirs = (variant.play(deal) for deal in (cards, reordered))
    assert [step for step in ours.steps if step.dealt <= dealt] == [s for s in theirs.steps if s.dealt <= dealt]
    # The kernel shows no moves, but ends as they do on both deals.
    assert (variant.kernels.score(cards), variant.kernels.score(reordered)) == (ours.score, theirs.score)


@settings(max_examples=15)
@given(experts | st.just(replace(EXPERT, deck=Deck(7))), variants.seeds)
def test_it_never_beats_hindsight(variant, seed):
    ours, bound = (score_span(one, seed, Span(0, 40)) for one in (variant, replace(variant, player=HINDSIGHT.player)))
    assert (bound <= ours).all()


@pytest.mark.extended
@pytest.mark.parametrize(
    "fields", [{"deck": {"ranks": 6}}, {"deck": {"ranks": 5, "jokers": 1}}, {"deck": {"ranks": 6}, "reach": [1, 2, 4]}]
)
def test_it_wins_more_than_greedy(fields):
    ours, theirs = (
        score_span(parse_variant({**fields, "player": name}), 3, Span(0, 2000)) == 1 for name in ("expert", "greedy")
    )
    gained, lost = (ours & ~theirs).sum(), (theirs & ~ours).sum()
    assert gained - lost > 3 * np.sqrt(gained + lost)


def test_renaming_the_suits_and_ranks_changes_no_score():
    decks = EXPERT.deals(0, Span(0, 200))
    renamed = (decks >> 4 ^ 1) << 4 | ((decks & 15) + 5) % 13
    assert EXPERT.is_symmetric and (EXPERT.kernels.score_decks(decks) == EXPERT.kernels.score_decks(renamed)).all()


def test_its_moves_change_only_with_its_version(monkeypatch):
    series = Sampled(EXPERT, 0)
    assert (EXPERT.version, play([series], Span(0, 1000))[0].checksum_text) == (1, "3899b3c28971f3a1")
    keys = series.key, Sampled(GREEDY, 0).key
    monkeypatch.setattr(type(EXPERT.player), "version", 2)
    assert Sampled(EXPERT, 0).key != keys[0] and Sampled(GREEDY, 0).key == keys[1]


def test_other_weights_are_refused(monkeypatch):
    monkeypatch.setattr(network, "DIGEST", "0" * 16)
    with pytest.raises(CheckError, match="weights have the digest"):
        network.learned.__wrapped__()


def test_the_kernels_sums_fit_32_bits():
    first, second, _ = (np.abs(layer.astype(np.int64)) for layer in network.learned())
    # No input is larger than when all the cards left share a rank.
    most_input = max(amount for _, amount in network.describe([Card.named("AS")] * 6, [Card.named("AS")] * 51))
    most_neurons = 8 * network.ONE * first.sum(axis=0)
    assert 7 * network.ONE < most_input <= 8 * network.ONE
    assert most_neurons.max() < 2**31 and ((most_neurons >> network.WEIGHT_BITS) @ second).max() < 2**31


@pytest.mark.extended
def test_learning_gives_the_same_weights_everywhere():
    from oial_dist.games.accordion.learning import learn

    assert learn(rounds=60).digest == "3fe39b3da3155442"


@pytest.mark.parametrize("word", ["prefer=far", "cascade=none", "moves=top_card"])
def test_fields_without_a_meaning_are_refused(word):
    with pytest.raises(InputError, match=f"rules.{word}: player=expert makes its own choices"):
        config.load(["rules=expert", f"rules.{word}"])
