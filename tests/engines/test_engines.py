"""Every engine gives every game the score that the plain-Python rules give it."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from oial_dist.base.errors import CheckError, InputError
from oial_dist.cards import Card, Deck
from oial_dist.games import GAMES, known_answers
from oial_dist.games.accordion import Accordion
from oial_dist.games.accordion.players import PLAYERS
from oial_dist.games.accordion.scalar import levels, rows, search, seen
from oial_dist.games.kernels import Kernels
from oial_dist.games.matching import AllPairs, UntilMiss
from oial_dist.games.original import Original
from oial_dist.games.playing import ENGINES, score_span
from oial_dist.games.scorekeeping import UNDECIDED
from oial_dist.series import Exhaustive, Paired, Sampled, Span, merge, play, scored
from tests.support import variants

CLASSIC = Accordion()
FAR = Accordion(prefer="far")
GREEDY = Accordion(player=PLAYERS["greedy"])


def assert_engines_agree(variant, seed, span, *engines):
    first, *others = (score_span(variant, seed, span, engine).tolist() for engine in engines)
    assert all(other == first for other in others)


@settings(max_examples=80)
@given(
    variants.fixed | variants.original | variants.matching | variants.searching, variants.seeds, variants.first_indices
)
def test_scalar_agrees_with_the_reference_on_random_variants(variant, seed, first):
    assert_engines_agree(variant, seed, Span(first, first + 3), "reference", "scalar")


def agree_when_sliced(variant, seed, first):
    assert_engines_agree(variant, seed, Span(first, first + 700), "auto", "scalar")


SLICEABLE = (variants.fixed | variants.original | variants.matching).filter(
    lambda variant: Sampled(variant, 0).choose_engine() == "sliced"
)


@settings(max_examples=6)
@given(SLICEABLE.filter(lambda variant: variant.deck.size <= 52), variants.seeds, variants.first_indices)
def test_sliced_agrees_with_scalar_on_a_few_random_variants(variant, seed, first):
    agree_when_sliced(variant, seed, first)


@pytest.mark.extended
@settings(max_examples=25)
@given(SLICEABLE, variants.seeds, variants.first_indices)
def test_sliced_agrees_with_scalar_on_many_random_variants(variant, seed, first):
    agree_when_sliced(variant, seed, first)


@pytest.mark.parametrize(
    "variant",
    [
        Accordion(prefer="random"),
        Accordion(cascade="rightmost"),
        Accordion(cascade="none"),
        Accordion(moves="top_card", prefer="far"),
        Accordion(reach=(2, 3)),
        Accordion(Deck(5, 3, 2, 3), match="{1:colour,3:rank}", moves="top_card"),
        Accordion(Deck(jokers=1), match="suit", moves="under", cascade="none"),
        Original(reach=(1, 2, 3), prefer="far"),
        UntilMiss(deck=Deck(1, 4)),
        AllPairs(),
        Accordion(deck=Deck(1, 4)),
    ],
    ids=lambda variant: " ".join(variant.overrides()),
)
def test_each_sliced_kernel_agrees_with_scalar_and_the_reference(variant):
    assert_engines_agree(variant, 5, Span(100, 20_000), "sliced", "scalar")
    assert_engines_agree(variant, 5, Span(250, 270), "sliced", "reference")


@pytest.mark.parametrize("player", ["greedy", "hindsight"])
def test_the_searches_agree_with_the_reference_on_a_larger_deck(player):
    assert_engines_agree(Accordion(deck=Deck(8, 4), player=PLAYERS[player]), 1, Span(0, 25), "reference", "scalar")


@pytest.mark.parametrize(
    ("variant", "games", "too_large"),
    [
        (GREEDY, 20_001, range(200)),
        (replace(GREEDY, reach=(2, 4)), 1000, range(1, 500)),
        (replace(GREEDY, deck=Deck(9, 3, 2)), 2000, range(500)),
        (Accordion(player=PLAYERS["hindsight"]), 100, range(2)),
    ],
)
def test_the_search_by_levels_agrees_with_the_one_that_goes_depth_first(variant, games, too_large):
    decks, foresight = variant.deals(3, Span(0, games)), variant.deck.size if variant.sees_undealt else 1
    cards = rows.as_bytes(decks, {"rank", "suit"})
    by_levels = levels.score_by_levels(variant, cards, variant.sees_undealt)
    assert np.count_nonzero(by_levels == levels.TOO_LARGE) in too_large
    assert variant.kernels.score_decks(decks).tolist() == search.score_depth_first(variant, cards, foresight).tolist()


def test_the_depth_first_search_has_room_for_all_rows_that_the_one_by_levels_may_make():
    room, most_rows = seen.make_seen(), max(levels._GREEDY.most_rows, levels._HINDSIGHT.most_rows)
    assert len(room.words) > 8 * most_rows and len(room.slots) >= 4 * most_rows


@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_decks_of_any_length_are_shuffled_alike_at_512_bits(ranks, monkeypatch):
    monkeypatch.setenv("OIAL_VECTOR_BITS", "512")
    assert_engines_agree(Accordion(Deck(ranks)), 5, Span(0, 2000), "sliced", "scalar")


def test_the_reference_stops_at_a_win_among_a_vast_number_of_futures():
    assert_engines_agree(Accordion(player=PLAYERS["hindsight"]), 0, Span(1047, 1048), "reference", "scalar")


@settings(max_examples=25)
@given(variants.searching, variants.seeds)
def test_hindsight_is_never_beaten(variant, seed):
    span = Span(0, 40)
    bound = score_span(replace(variant, player=PLAYERS["hindsight"]), seed, span)
    rivals = [replace(variant, player=PLAYERS["greedy"])] + [
        replace(variant, player=PLAYERS["fixed"], cascade=cascade, prefer=prefer)
        for cascade in ("leftmost", "rightmost")
        for prefer in ("near", "far", "random")
    ]
    assert all((bound <= score_span(rival, seed, span, "scalar")).all() for rival in rivals)


@pytest.mark.parametrize("bits", ["128", "256", "512"])
@pytest.mark.parametrize(
    "span", [Span(0, 1), Span(0, 63), Span(2**33 - 777, 2**33 + 40_000), Span(2**63 - 9, 2**63 + 1)]
)
def test_every_vector_width_gives_the_same_tally(bits, span, monkeypatch):
    monkeypatch.setenv("OIAL_VECTOR_BITS", bits)
    series = [Sampled(CLASSIC, 2**64 - 1)]
    assert play(series, span, "sliced") == play(series, span, "scalar")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("known", known_answers.known_answers()["classic_tallies"], ids=lambda known: known["seed"])
def test_known_scores_and_checksums(engine, known):
    seed, first = int(known["seed"]), int(known["first"])
    span = Span(first, first + len(known["scores"]))
    assert score_span(CLASSIC, seed, span, engine).tolist() == known["scores"]
    assert play([Sampled(CLASSIC, seed)], span, engine)[0].checksum_text == known["checksum"]


@pytest.mark.parametrize("engine", ["auto", "scalar"])
def test_series_played_together_are_tallied_as_the_reference_tallies_them(engine):
    deck = Deck(4, 4)
    near, far, greedy = (replace(variant, deck=deck) for variant in (CLASSIC, FAR, GREEDY))
    pairs = AllPairs(deck=deck)
    series = [Sampled(near, 3), Sampled(pairs, 3), Paired(near, far, 3, (1, 1)), Paired(pairs, greedy, 3, (1, 2))]
    assert play(series, Span(37, 400), engine) == play(series, Span(37, 400), "reference")


def test_a_long_span_is_the_sum_of_its_parts():
    series = [Sampled(CLASSIC, 0)]
    parts = [play(series, span)[0] for span in (Span(0, 1_000_003), Span(1_000_003, 2_500_001))]
    assert play(series, Span(0, 2_500_001)) == [merge(parts)]


@pytest.mark.parametrize("deck", [Deck(3, 2), Deck(2, 2, 2), Deck(1, 1), Deck(2, 2, 1, 2)])
def test_exhaustive_series_agree_with_the_reference(deck):
    series = Exhaustive(Accordion(deck=deck))
    span = Span(series.size // 3, series.size)
    assert play([series], span) == play([series], span, "reference")


@settings(max_examples=20)
@given(variants.fixed | variants.matching, variants.seeds, variants.first_indices)
def test_deals_in_bulk_are_the_reference_deals(variant, seed, first):
    dealt = variant.deals(seed, Span(first, first + 300))
    for game in (0, 255, 299):
        assert tuple(map(Card.from_code, dealt[game].tolist())) == variant.deal(seed, first + game)


@pytest.mark.parametrize("game", GAMES.values())
def test_every_game_has_a_kernel_in_both_compiled_engines(game):
    assert Sampled(game(), 0).engines == ENGINES
    assert type(game().kernels).scalar is not Kernels.scalar
    assert type(game().kernels).sliced is not Kernels.sliced


def test_a_search_that_outgrows_its_memory_gives_no_score(monkeypatch):
    monkeypatch.setattr(seen, "MAX_MEBIBYTES", 1)
    scores = score_span(Accordion(player=PLAYERS["hindsight"], deck=Deck(packs=2)), 0, Span(21, 25))
    assert (scores[0], scores[3]) == (2, UNDECIDED)


def test_an_engine_that_cannot_play_the_rules_is_refused():
    with pytest.raises(InputError, match="Choose from auto, scalar, reference"):
        Sampled(GREEDY, 0).choose_engine("sliced")


def test_an_engine_that_scores_wrongly_fails_its_known_answers(monkeypatch):
    monkeypatch.setattr(known_answers, "score_span", lambda variant, *game: score_span(CLASSIC, *game))
    scored._check_engine.cache_clear()
    with pytest.raises(CheckError, match=r"sliced engine fails its known answers.*rules\.prefer=far"):
        Sampled(FAR, 0).prepare("auto")


def test_bytes_that_are_no_cards_never_reach_a_kernel():
    with pytest.raises(ValueError, match="card codes"):
        CLASSIC.kernels.score_decks(np.full((1, 52), 200, np.uint8))
