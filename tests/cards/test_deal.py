"""The deal is permanent: a failure here means that stored results would change their meaning."""

import pickle
import re
from collections import Counter
from math import prod

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

from oial_dist.base.quantities import MAX_INDEX
from oial_dist.cards import MAX_CARDS, Deck, chacha, deal
from oial_dist.games.known_answers import known_answers
from tests.support.shared import ROOT


def as_bytes(words):
    return b"".join(word.to_bytes(4, "little") for word in words)


def test_the_block_function_with_twenty_rounds_is_openssls_chacha20():
    key, position = range(1000, 9000, 1000), (2**32 - 2, 6, 7, 8)
    stream = Cipher(algorithms.ChaCha20(as_bytes(key), as_bytes(position)), None).encryptor().update(bytes(64))
    assert as_bytes(chacha.block(key, position, rounds=20)) == stream


def test_eight_rounds_give_the_published_keystream_for_a_zero_key():
    assert as_bytes(chacha.block([0] * 8, [0] * 4)).hex().startswith("3e00ef2f895f40d67f5bb8e81f09a5a1")


@pytest.mark.parametrize("known", known_answers()["deals"], ids=lambda known: known["index"])
def test_known_deals(known):
    cards = deal.shuffled(Deck(**known["deck"]), int(known["seed"]), int(known["index"]), known["use"])
    assert " ".join(map(str, cards)) == known["cards"]


@pytest.mark.parametrize("known", known_answers()["preferences"])
def test_known_preferences(known):
    game = int(known["seed"]), int(known["index"])
    assert list(deal.preference(Deck(**known["deck"]), tuple(known["reach"]), *game, known["turn"])) == known["order"]


def test_the_known_deals_cover_rejections_and_large_indices():
    deals = known_answers()["deals"]
    assert {int(known["index"]) > 2**32 for known in deals if known["rejected"]} == {False, True}
    assert max(int(known["index"]) for known in deals) == MAX_INDEX


def test_the_program_in_the_manual_gives_the_known_deals():
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/deal.md").read_text(encoding="utf-8"), re.S)[1]
    defined = {}
    exec(program, defined)
    assert "oial_dist" not in program
    for known in known_answers()["deals"]:
        cards = defined["deal"](int(known["seed"]), int(known["index"]), known["use"], **known["deck"])
        assert " ".join(cards) == known["cards"]


def test_every_bound_is_drawn_exactly_once():
    bounds = [bound for layout in deal.deck_layouts(MAX_CARDS) for word in layout for bound in word]
    assert sorted(bounds) == list(range(2, max(bounds) + 1))
    assert max(bounds) >= MAX_CARDS


@pytest.mark.parametrize("bounds", [*deal.deck_layouts(52)[0], *(deal.preference_layout(k)[0] for k in range(2, 9))])
def test_each_result_of_a_word_has_the_same_number_of_accepted_words(bounds):
    product, threshold = prod(bounds), deal.rejected_below(bounds)
    for result in (0, 1, product // 3, product // 2, product - 1):
        first_accepted = -(-(result * 2**32 + threshold) // product)
        first_of_next = -(-(result + 1) * 2**32 // product)
        assert first_of_next - first_accepted == 2**32 // product


def test_random_preferences_favour_no_order():
    orders = Counter(deal.preference(Deck(), (1, 2, 3), 0, index, turn) for index in range(40) for turn in range(60))
    assert len(orders) == 6
    assert sum((count - 400) ** 2 / 400 for count in orders.values()) < 20.5  # The 0.999 quantile at 5 degrees.


def test_a_deck_travels_without_its_cards():
    deck = Deck(ranks=8, suits=3, packs=2, jokers=1)
    before = pickle.dumps(deck)
    assert pickle.loads(before).cards == deck.cards
    assert pickle.dumps(deck) == before
