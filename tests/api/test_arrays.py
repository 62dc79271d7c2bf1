"""Decks as arrays."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import oial_dist
from oial_dist import config
from oial_dist.config.arguments import rules_words
from oial_dist.games.playing import score_span
from oial_dist.series import Span
from tests.studies.test_undecided import budget, undecided
from tests.support.command import oial

DECKS = oial_dist.deals("classic", 3)
NAMES = [line.split() for line in oial("deals", "--count", 3).out.splitlines()]


@pytest.mark.parametrize(
    "rules", ["classic", "coin_flip", "all_pairs", "clock", {"deck": {"ranks": 3, "packs": 2, "jokers": 2}}], ids=str
)
def test_the_scores_of_deals_are_those_of_plain_python(rules, monkeypatch):
    monkeypatch.setattr("oial_dist.play.arrays.chunk_size", lambda *_: 16)
    games, variant = range(2**40, 2**40 + 40), config.load(rules_words(rules)).variant
    decks = oial_dist.deals(rules, games, seed=7)
    assert decks[-1].tolist() == [card.code for card in variant.deal(7, games[-1])]
    expected = score_span(variant, 7, Span(games.start, games.stop), "reference")
    assert oial_dist.score(decks, rules, seed=7, first=games.start).tolist() == expected.tolist()


def test_they_are_what_a_run_counts(line):
    scores = oial_dist.score(oial_dist.deals("coin_flip", 30, seed=3), "coin_flip", seed=3)
    assert Counter(map(str, scores)) == line("run", "rules=coin_flip", "games=30", "seed=3")["histogram"]


def test_undecided_games_are_masked():
    rules, indices = {"player": "hindsight", "deck.ranks": 8}, undecided()
    with budget():
        scores = oial_dist.score(oial_dist.deals(rules, 300), rules)
    assert np.flatnonzero(scores.mask).tolist() == indices and scores.max() <= 32


def test_decks_in_every_form():
    expected = [oial_dist.play_deck(index).score for index in range(3)]
    wide = np.asfortranarray(np.repeat(DECKS, 2, axis=1).astype(">i8"))[:, ::2]
    for decks in (wide, DECKS.tolist(), list(DECKS), NAMES, list(map(" ".join, NAMES)), pd.DataFrame(NAMES)):
        assert oial_dist.score(decks).tolist() == expected
    for deck in (DECKS[0], DECKS[0].tolist(), NAMES[0], " ".join(NAMES[0])):
        assert oial_dist.score(deck).tolist() == expected[:1]
    assert oial_dist.score(DECKS[:0]).shape == oial_dist.score([]).shape == (0,)
    assert oial_dist.play_deck(DECKS[1]).cards == NAMES[1]
    assert (oial_dist.rank(DECKS) == 1).sum() == 12


def with_a_double(rows):
    decks = np.tile(DECKS[0], (rows, 1))
    decks[-1, 0] = decks[-1, 1]
    return decks


@pytest.mark.parametrize(
    ("decks", "message"),
    [
        (with_a_double(9000), f"decks, row 8999: {NAMES[0][1]} appears twice and {NAMES[0][0]} is missing"),
        ([DECKS[0], DECKS[1, :-1]], f"decks, row 1: 51 cards instead of 52: {NAMES[1][-1]} is missing"),
        ([NAMES[0], [*NAMES[1][1:], "XX"]], "decks, row 1: XX is not a card"),
        (DECKS.astype(int) + 256, "decks, row 0: 307 is not a card"),
        (DECKS / 1, "decks, row 0: 51.0 is not a card"),
        (np.arange(52), "decks, row 0: 14 is not a card.*16 × suit"),
        (np.hstack([DECKS, DECKS]), "more than the 52 cards of one game"),
        ([range(10**12)], "decks, row 0"),
        (np.broadcast_to(DECKS[0], (10**12, 52)), "at most 19,230,769"),
        (iter(DECKS), "give an array or a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_deck_is_refused(decks, message):
    with pytest.raises(oial_dist.InputError, match=message):
        oial_dist.score(decks)


def test_each_of_two_decks_must_be_whole():
    with pytest.raises(oial_dist.InputError, match=r"row 0: AC, .* appear too often and .* are missing"):
        oial_dist.score(np.sort(oial_dist.deals("all_pairs")), "all_pairs")


@pytest.mark.parametrize("games", [0, 1e12, range(10**18), range(-1, 3), range(0, 9, 2), range(2**63, 2**63 + 2)])
def test_games_that_cannot_be_dealt(games):
    with pytest.raises(oial_dist.InputError, match=r"^games"):
        oial_dist.deals("classic", games)
