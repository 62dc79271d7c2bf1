"""Functions that are given part of a deal, or that return several named numbers."""

import pytest

import oial_dist
from oial_dist import config, game, rank
from oial_dist.base.errors import InputError
from oial_dist.games import parse_variant
from tests.functions.written import HEADER, write

DECKS = oial_dist.deals(games=200)
RANKS = rank(DECKS.astype(int))
NAMED_TUPLE = "from typing import NamedTuple\nclass Found(NamedTuple):\n    first: int\n    total_rank: int\n"


def game_of(body, top="", fields=""):
    return write("mine.py", f"{HEADER}{top}\n@game(win=1, highest=13)\ndef mine(cards{fields}):\n    {body}\n")


@pytest.mark.parametrize(
    ("top", "result"),
    [("", '{{"first": {}, "total_rank": {}}}'), (NAMED_TUPLE, "Found({}, {})")],
    ids=["dict", "tuple"],
)
def test_a_name_picks_the_score(top, result):
    file = game_of("return " + result.format("rank(cards[0])", "sum(rank(card) for card in cards)"), top)
    first, total = (config.load([f"rules={file}", f"rules.score={name}"]).variant for name in ("first", "total_rank"))
    assert first == config.load([f"rules={file}"]).variant
    assert (first.win, total.win, total.unit) == (1, None, "total rank")
    assert parse_variant(total.to_dict()) == total
    assert total.kernels.warning("auto") is None
    assert oial_dist.score(DECKS, file).tolist() == RANKS[:, 0].tolist()
    part = {"game": file, "score": "total_rank", "dealt": 30}
    assert oial_dist.score(DECKS, part).tolist() == RANKS[:, :30].sum(axis=1).tolist()
    assert oial_dist.play_deck(0, part).score == RANKS[0, :30].sum()
    with pytest.raises(InputError, match="give one of first, total_rank"):
        config.load([f"rules={file}", "rules.score=last"])


def test_a_function_of_a_script_may_name_its_numbers():
    @game(win=1)
    def ends(cards):
        return {"first": rank(cards[0]), "last": rank(cards[-1])}

    assert oial_dist.score(DECKS, {"game": ends, "score": "last", "dealt": 7}).tolist() == RANKS[:, 6].tolist()


def test_every_deal_must_have_the_name():
    file = game_of('return {"first": 1} if rank(cards[0]) == 5 else {"first": 1, "other": 2}')
    with pytest.raises(InputError, match="no number named other"):
        oial_dist.score(DECKS, {"game": file, "score": "other"})


def test_arguments_with_these_names_keep_their_meaning():
    file = game_of("return rank(cards[-dealt]) if score == 'piles' else 0", fields=", dealt=1, score='piles'")
    assert oial_dist.score(DECKS, {"game": file, "dealt": 3}).tolist() == RANKS[:, -3].tolist()
    variant = config.load([f"rules={file}"]).variant
    assert variant.recorded_fields().items() >= {("dealt", "1"), ("score", "piles")}


def test_each_number_may_have_its_own_highest_and_cards_are_those_dealt():
    @game(win=1, higher_is_better=True, highest={"aces": "cards", "starts_with_one": 1})
    def aces(cards):
        return {"aces": sum(rank(card) == 1 for card in cards), "starts_with_one": int(rank(cards[0]) == 1), "other": 0}

    def scale(**fields):
        return config.load(config.rules_words({"game": aces, **fields})).variant.scores

    assert (scale(), scale(dealt=18)) == (range(53), range(19))
    assert (scale(score="starts_with_one"), scale(score="other")) == (range(2), range(65536))


@pytest.mark.parametrize("preset", ["frustration", "hit_or_miss"])
def test_a_preset_that_reads_the_deck_from_its_cards_takes_no_part_of_a_deal(preset):
    with pytest.raises(InputError, match="needs all"):
        config.load([f"rules={preset}", "rules.dealt=13"])
