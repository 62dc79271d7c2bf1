import pytest

from oial_dist.base.errors import InputError
from oial_dist.base.quantities import parse_count, parse_index, parse_seed
from oial_dist.games import parse_variant
from oial_dist.games.accordion import Accordion


@pytest.mark.parametrize("reach", [[3, 1], "1, 3", "[1,3]", (1, 3, 3), ["1", 3.0]])
def test_equal_rules_spelled_differently_are_equal(reach):
    assert parse_variant({"reach": reach, "prefer": " Near", "match": "rank or suit", "name": "mine"}) == Accordion()


def test_preference_means_nothing_with_one_distance():
    assert parse_variant({"reach": 2, "prefer": "random"}) == parse_variant({"reach": [2]})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"reach": [0, 3]}, "rules.reach=[0,3]: distances run from 1 to 8."),
        ({"reach": []}, "at least one distance"),
        ({"deck": {"ranks": 14}}, "rules.deck.ranks=14: give a whole number from 1 to 13."),
        ({"deck": {"packs": True}}, "rules.deck.packs=true"),
        ({"cascade": None}, "choose from leftmost, rightmost, none"),
        ({"prefr": "far"}, "Did you mean prefer?"),
        ({"player": "greedy", "prefer": "far"}, "rules.prefer=far: player=greedy makes its own choices"),
        ({"game": "original", "match": "suit"}, "rules.match=suit: game=original takes only"),
        ({"match": {1: "colour"}}, "rules.match={1:colour}: rules.reach=[1,3] needs a test for distance 3 too."),
        ({"match": {1: "suit", 2: "suit", 3: "suit"}}, "rules.reach=[1,3] has no distance 2."),
        ({"match": {1: "shade", 3: "suit"}}, "choose from rank_or_suit, suit, rank, colour, rank_or_colour"),
        ({"match": {"near": "suit"}}, "give a test for each distance"),
        ({"match": None}, "choose from rank_or_suit"),
        ({"deck": {"jokers": 5}}, "rules.deck.jokers=5: give a whole number from 0 to 4."),
        ({"game": "all_pairs", "deck": {"jokers": 2}}, "rules.deck.jokers=2: game=all_pairs takes only"),
        ({"game": "original", "moves": "under"}, "rules.moves=under: game=original takes only"),
        ({"player": "greedy", "moves": "top_card"}, "needs moves=pile or under"),
        ({"game": "original", "prefer": "random"}, "takes prefer=near or prefer=far"),
        ({"game": "all_pairs", "deck": {"packs": 2}}, "rules.deck.packs=2: game=all_pairs takes only"),
    ],
)
def test_bad_rules_are_refused_by_field_value_and_remedy(fields, message):
    with pytest.raises(InputError) as refusal:
        parse_variant(fields)
    assert message in str(refusal.value)


@pytest.mark.parametrize("typed", [10**6, 1e6, "1e6", "1_000_000", "1,000,000", "1.000.000", "1M", "0.001B", "10^6"])
def test_a_million_however_it_is_typed(typed):
    assert parse_count("games", typed) == 10**6


@pytest.mark.parametrize("typed", [0, -5, 1.5, "1.000", "1e16", 10**15 + 1, "1e999", "nan", "many", True, "", "1,00"])
def test_bad_counts_are_refused(typed):
    with pytest.raises(InputError, match=r"^games=.*1 to 10\^15"):
        parse_count("games", typed)


def test_seeds_and_indices_are_exact_to_their_limits():
    assert (parse_seed(str(2**64 - 1)), parse_index("index", str(2**63))) == (2**64 - 1, 2**63)
    with pytest.raises(InputError):
        parse_seed(2**64)
    with pytest.raises(InputError):
        parse_index("index", 2**63 + 1)
