"""Every engine gives every game the score that the plain-Python rules give it."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from oial_dist import kernels
from oial_dist.errors import CheckError, InputError, RunError
from oial_dist.games.cards import Card, Deck
from oial_dist.games.registry import GAMES, deal
from oial_dist.games.variant import Variant
from oial_dist.kernels import known_answers, playing
from oial_dist.kernels.scalar import scoring, seen
from oial_dist.kernels.sliced import pipeline
from oial_dist.model.series import Exhaustive, Paired, Sampled
from oial_dist.model.span import Span
from oial_dist.model.tally import format_checksum, merge
from tests.support import variants

CLASSIC = Variant()
FAR = Variant(prefer="far")
GREEDY = Variant(player="greedy")


def assert_engines_agree(variant, seed, span, *engines):
    first, *others = (kernels.scores(variant, seed, span, engine).tolist() for engine in engines)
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
    lambda variant: kernels.choose_engine(Sampled(variant, 0)) == "sliced"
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
        Variant(prefer="random"),
        Variant(cascade="rightmost"),
        Variant(cascade="none"),
        Variant(moves="top_card", prefer="far"),
        Variant(reach=(2, 3)),
        Variant(game="original", reach=(1, 2, 3), prefer="far"),
        Variant(game="until_miss", deck=Deck(1, 4)),
        Variant(game="all_pairs"),
        Variant(deck=Deck(1, 4)),
    ],
    ids=lambda variant: " ".join(variant.overrides()),
)
def test_each_sliced_kernel_agrees_with_scalar_and_the_reference(variant):
    assert_engines_agree(variant, 5, Span(100, 20_000), "sliced", "scalar")
    assert_engines_agree(variant, 5, Span(250, 270), "sliced", "reference")


@pytest.mark.parametrize("player", ["greedy", "hindsight"])
def test_the_searches_agree_with_the_reference_on_a_larger_deck(player):
    assert_engines_agree(Variant(deck=Deck(8, 4), player=player), 1, Span(0, 25), "reference", "scalar")


def test_the_reference_stops_at_a_win_among_a_vast_number_of_futures():
    assert_engines_agree(Variant(player="hindsight"), 0, Span(1047, 1048), "reference", "scalar")


@settings(max_examples=25)
@given(variants.searching, variants.seeds)
def test_hindsight_is_never_beaten(variant, seed):
    span = Span(0, 40)
    bound = kernels.scores(replace(variant, player="hindsight"), seed, span)
    rivals = [replace(variant, player="greedy")] + [
        replace(variant, player="fixed", cascade=cascade, prefer=prefer)
        for cascade in ("leftmost", "rightmost")
        for prefer in ("near", "far", "random")
    ]
    assert all((bound <= kernels.scores(rival, seed, span, "scalar")).all() for rival in rivals)


@pytest.mark.parametrize("bits", ["128", "256", "512"])
@pytest.mark.parametrize(
    "span", [Span(0, 1), Span(0, 63), Span(2**33 - 777, 2**33 + 40_000), Span(2**63 - 9, 2**63 + 1)]
)
def test_every_vector_width_gives_the_same_tally(bits, span, monkeypatch):
    monkeypatch.setenv("OIAL_VECTOR_BITS", bits)
    series = [Sampled(CLASSIC, 2**64 - 1)]
    assert kernels.play(series, span, "sliced") == kernels.play(series, span, "scalar")


@pytest.mark.parametrize("engine", kernels.ENGINES)
@pytest.mark.parametrize("known", known_answers.known_answers()["classic_tallies"], ids=lambda known: known["seed"])
def test_known_scores_and_checksums(engine, known):
    seed, first = int(known["seed"]), int(known["first"])
    span = Span(first, first + len(known["scores"]))
    assert kernels.scores(CLASSIC, seed, span, engine).tolist() == known["scores"]
    assert format_checksum(kernels.play([Sampled(CLASSIC, seed)], span, engine)[0].checksum) == known["checksum"]


@pytest.mark.parametrize("engine", ["auto", "scalar"])
def test_series_played_together_are_tallied_as_the_reference_tallies_them(engine):
    deck = Deck(4, 4)
    near, far, greedy = (replace(variant, deck=deck) for variant in (CLASSIC, FAR, GREEDY))
    pairs = Variant(game="all_pairs", deck=deck)
    series = [Sampled(near, 3), Sampled(pairs, 3), Paired(near, far, 3, (1, 1)), Paired(pairs, greedy, 3, (1, 2))]
    assert kernels.play(series, Span(37, 400), engine) == kernels.play(series, Span(37, 400), "reference")


def test_a_long_span_is_the_sum_of_its_parts():
    series = [Sampled(CLASSIC, 0)]
    parts = [kernels.play(series, span)[0] for span in (Span(0, 1_000_003), Span(1_000_003, 2_500_001))]
    assert kernels.play(series, Span(0, 2_500_001)) == [merge(parts)]


@pytest.mark.parametrize("deck", [Deck(3, 2), Deck(2, 2, 2), Deck(1, 1)])
def test_exhaustive_series_agree_with_the_reference(deck):
    series = Exhaustive(Variant(deck=deck))
    span = Span(series.size // 3, series.size)
    assert kernels.play([series], span) == kernels.play([series], span, "reference")


@settings(max_examples=20)
@given(variants.fixed | variants.matching, variants.seeds, variants.first_indices)
def test_deals_in_bulk_are_the_reference_deals(variant, seed, first):
    dealt = kernels.deals(variant, seed, Span(first, first + 300))
    for game in (0, 255, 299):
        assert tuple(map(Card.from_code, dealt[game].tolist())) == deal(variant, seed, first + game)


def test_every_game_has_a_kernel_in_both_compiled_engines():
    assert set(GAMES) == set(pipeline.KERNELS) == set(scoring.KERNELS)


def test_a_search_that_outgrows_its_memory_gives_no_score(monkeypatch):
    monkeypatch.setattr(seen, "MAX_MEBIBYTES", 1)
    with pytest.raises(RunError, match=r"player=hindsight: .* outgrew its bound"):
        kernels.scores(Variant(player="hindsight", deck=Deck(packs=4)), 0, Span(0, 20))


def test_an_engine_that_cannot_play_the_rules_is_refused():
    with pytest.raises(InputError, match="Choose from auto, scalar, reference"):
        kernels.choose_engine(Sampled(GREEDY, 0), "sliced")


def test_an_engine_that_scores_wrongly_fails_its_known_answers(monkeypatch):
    monkeypatch.setattr(known_answers, "scores", lambda variant, *game: playing.scores(CLASSIC, *game))
    known_answers._check_engine.cache_clear()
    with pytest.raises(CheckError, match=r"sliced engine fails its known answers.*rules\.prefer=far"):
        kernels.prepare([Sampled(FAR, 0)])


def test_bytes_that_are_no_cards_never_reach_a_kernel():
    with pytest.raises(ValueError, match="card codes"):
        kernels.score_decks(CLASSIC, np.full((1, 52), 200, np.uint8))
