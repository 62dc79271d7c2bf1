"""The estimator: its twin, its tally, and that it is unbiased."""

import inspect
from collections import Counter
from itertools import pairwise, permutations
from math import factorial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oial_dist.base.errors import CheckError
from oial_dist.engines.bundles import orders_of
from oial_dist.engines.machine import VECTOR_WIDTHS
from oial_dist.games import parse_variant
from oial_dist.sampling.stages import Goal, judge, play_stages_here
from oial_dist.series import Series, Span, Splitting, merge, play
from oial_dist.series.splitting import population, replicates
from oial_dist.series.splitting.compiled import Steps
from oial_dist.series.splitting.guide import HOPELESS, Guess, Stage
from oial_dist.studies.rare.numbers import rungs
from tests.studies.rare.exactly import NO_CASCADE, runs_of_one_suit
from tests.support import variants
from tests.support.laws import most_misses

SMALL = parse_variant({"cascade": "none", "deck": {"ranks": 3}})


def estimate(variant, scores, seed=0, precision=0.05):
    return judge(play_stages_here(Goal(Splitting.of(variant, seed, scores), precision, 10**7)))


def assert_near(found, exact):
    """Within twice the interval, which is four standard errors."""
    assert found.is_reliable
    assert abs(float(exact) / found.mean - 1) <= 2 * found.precision


def assert_twins_agree(variant, seed):
    series, size, chance = Splitting.of(variant, 0, [1]), variant.deck.size, np.random.default_rng(seed)

    def guess():
        worth = np.where(chance.random(size + 1) < 0.02, HOPELESS, chance.random(size + 1))
        return Guess(worth, chance.normal(0, 0.02, 1 + variant.partial_deals.hints), chance.normal())

    stops, ways = sorted({0, *chance.integers(0, size, 3).tolist(), size}), 64 if "sliced" in series.engines else 8
    stages = [Stage(dealt, stop, guess(), 2, ways, guess(), 4) for dealt, stop in pairwise(stops)]
    slow, *fast = (
        [(*one.deals, one.bundles.lefts, one.weights, one.levels) for one in generations]
        for engine in reversed(series.engines)
        for generations in [population.follow(series.steps(engine, seed), stages, np.random.SFC64(seed))]
    )
    np.testing.assert_equal(fast, [slow] * len(fast))


@settings(max_examples=8)
@given(variants.fixed.filter(lambda one: one.deck.size <= 60) | variants.matching, variants.seeds)
def test_the_compiled_arithmetic_has_the_bits_of_plain_python(variant, seed):
    assert_twins_agree(variant, seed)


@pytest.mark.extended
@settings(max_examples=40)
@given(variants.searching.filter(lambda one: not one.why_unsplittable) | variants.fixed, variants.seeds)
def test_so_it_has_for_the_greedy_player_and_the_largest_decks(variant, seed):
    assert_twins_agree(variant, seed)


@pytest.mark.parametrize(("cards", "ways"), [(1, 8), (7, 64), (16, 256), (212, 64)])
def test_each_way_of_a_bundle_is_an_order_of_all_the_cards(cards, ways):
    assert np.array_equal(np.sort(orders_of(cards, ways)), [range(cards)] * ways)


@pytest.mark.parametrize("bits", ["", *(pytest.param(str(one), marks=pytest.mark.extended) for one in VECTOR_WIDTHS)])
def test_a_series_keeps_its_key_and_its_bits_at_every_width(bits, monkeypatch):
    monkeypatch.setenv("OIAL_VECTOR_BITS", bits)
    replicates._guide.cache_clear()
    series = Splitting.of(parse_variant({"reach": [1], "deck": {"ranks": 9}}), 7, [1])
    (tally,) = play([series], Span(0, 4))
    assert (series.key, tally.checksum_text) == ("5e1c8e8a65f549ec980967b2", "8c151a2b32290ce2")
    assert Series.from_dict(series.to_dict()) == series


@settings(max_examples=10)
@given(st.integers(1, 8))
def test_a_tally_does_not_depend_on_its_cuts_and_survives_the_store(cut):
    series = Splitting.of(SMALL, 1, [1])
    whole, first, rest = (play([series], span)[0] for span in (Span(0, 9), Span(0, cut), Span(cut, 9)))
    assert merge([rest, first]) == whole == series.decode(whole.span, series.encode(whole))
    with pytest.raises(ValueError, match="do not add up"):
        series.decode(whole.span, ["1", *series.encode(whole)[1:]])


def test_every_engine_gives_the_same_replicates():
    series = Splitting(SMALL, 0, 1, 2, 5)
    slow, *fast = (play([series], Span(3, 5), engine)[0] for engine in ("reference", "scalar", "sliced"))
    assert slow.example and fast == [slow, slow]


@pytest.mark.parametrize(
    "fields",
    [
        {"deck": {"ranks": 3, "suits": 2, "jokers": 1}, "moves": "under"},
        {"deck": {"ranks": 2, "suits": 2, "packs": 2}, "moves": "top_card", "prefer": "far", "match": "suit"},
        {"deck": {"ranks": 2, "suits": 3}, "cascade": "rightmost", "match": {1: "colour", 3: "rank"}},
        pytest.param({"deck": {"ranks": 4, "suits": 2}, "player": "greedy"}, marks=pytest.mark.extended),
    ],
)
def test_both_ends_of_a_small_deck_agree_with_every_deal(fields):
    variant = parse_variant(fields)
    scores = Counter(map(variant.score, set(permutations(variant.deck.cards))))
    for score in (min(scores), max(scores)):
        assert_near(estimate(variant, [score]), scores[score] / scores.total())


@pytest.mark.extended
def test_coins_are_tossed_afresh_for_each_replicate():
    variant = parse_variant({"prefer": "random", "deck": {"ranks": 4}})
    sampled = (variant.kernels.score_decks(variant.deals(0, Span(0, 300_000))) == 1).mean()
    assert_near(estimate(variant, [1], precision=0.02), sampled)


def test_the_longest_odds_of_the_matching_games():
    assert_near(estimate(parse_variant({"game": "until_miss"}), [52]), 1 / factorial(52))
    pairs = parse_variant({"game": "all_pairs", "deck": {"ranks": 5}})
    assert_near(estimate(pairs, [17, 18]), (pairs.law()[17] + pairs.law()[18]) / factorial(20))


@pytest.mark.extended
@pytest.mark.parametrize("seed", [15, *(pytest.param(one, marks=pytest.mark.lengthy) for one in (1, 11))])
def test_odds_that_rest_on_many_levels_are_not_too_low(seed):
    pairs = parse_variant({"game": "all_pairs"})
    exact = sum(deals for score, deals in pairs.law().items() if score >= 30) / factorial(52)
    assert_near(estimate(pairs, range(30, 53), seed, precision=0.1), exact)


def test_a_population_grows_until_its_trials_agree():
    variant = parse_variant({"match": "suit", "reach": [1], "deck": {"ranks": 6}})
    small, usual = Splitting(variant, 0, 5, 5, 200), Splitting.of(variant, 0, [5])
    assert replicates._guide(small)[-1].bundles > small.size
    assert replicates._guide(usual)[-1].bundles == usual.size


def test_a_guide_that_leads_populations_astray_is_not_kept():
    # Under this seed, further training leaves no replicate with a deal that is sorted by suit.
    series = Splitting.of(parse_variant({"match": "suit", "reach": [1]}), 0, [4])
    assert all(series.replicate(index, "sliced").example for index in range(5))


def test_a_score_that_is_not_yet_reliable_does_not_swell_the_sums():
    variant = parse_variant({"match": "suit", "reach": [1], "deck": {"ranks": 4}})
    exact = runs_of_one_suit(4)
    tallies = {one: play([Splitting.of(variant, 0, [one])], Span(0, 8 if one == 4 else 64))[0] for one in exact}
    best, second, *_ = rungs(tallies, 0.05)
    assert (best.reliable, second.reliable, second.is_sum_known) == (False, True, False)
    assert (best.or_better, second.or_better) == (best.share, best.share + second.share)


def test_the_closed_form_for_runs_is_right():
    variant = parse_variant({"match": "suit", "reach": [1], "deck": {"ranks": 2}})
    orders = np.array(list(permutations(card.code for card in variant.deck.cards)))
    scores = Counter(variant.kernels.score_decks(orders).tolist())
    assert {runs: chance * factorial(8) for runs, chance in runs_of_one_suit(2).items()} == scores


def test_a_slip_in_the_weights_is_caught_by_an_exact_value(monkeypatch):
    # A copy's weight must come from the copies to be expected, and here it comes from those that were made.
    slip = "(deals.weights / np.maximum(1, np.bincount(parents, minlength=len(gains))))[parents]"
    variant, exact = parse_variant({"match": "suit", "reach": [1], "deck": {"ranks": 6}}), runs_of_one_suit(6)[5]
    assert_near(estimate(variant, [5]), exact)
    names = dict(vars(population))
    exec(inspect.getsource(population._copies).replace("1 / gains[parents]", slip), names)
    monkeypatch.setattr(population, "_copies", names["_copies"])
    with pytest.raises(AssertionError):
        assert_near(estimate(variant, [5]), exact)


def test_a_kernel_that_differs_from_its_twin_plays_nothing(monkeypatch):
    thin = Steps.thin
    monkeypatch.setattr(Steps, "thin", lambda self, levels, promised, *rest: thin(self, levels, promised / 2, *rest))
    with pytest.raises(CheckError, match="known answers"):
        Splitting.of(SMALL, 0, [1]).prepare("auto")


@pytest.mark.extended
@pytest.mark.lengthy
@pytest.mark.timeout(3600)
@pytest.mark.parametrize(
    ("fields", "score", "exact", "precision"),
    [
        ({"cascade": "none", "deck": {"ranks": 3}}, 1, NO_CASCADE[3], 0.02),
        ({"cascade": "none", "deck": {"ranks": 8}}, 1, NO_CASCADE[8], 0.05),
        ({"match": "suit", "reach": [1], "deck": {"ranks": 6}}, 5, runs_of_one_suit(6)[5], 0.05),
        ({"game": "until_miss"}, 52, 1 / factorial(52), 0.05),
    ],
    ids=["no_cascade_3", "no_cascade_8", "runs", "until_miss"],
)
def test_intervals_cover_with_pilot_and_stop_rule(fields, score, exact, precision):
    found = [estimate(parse_variant(fields), [score], seed, precision) for seed in range(1000)]
    misses = sum(not one.interval[0] <= exact <= one.interval[1] for one in found)
    ratio = np.mean([one.mean for one in found]) / exact
    print(f"{fields}: {1000 - misses} of 1,000 cover, and their mean is {ratio:.4f} of the exact value")
    assert all(one.is_reliable for one in found)
    assert misses <= 60


@pytest.mark.extended
def test_intervals_cover_on_a_small_deck():
    variant = parse_variant({"game": "all_pairs", "deck": {"ranks": 2}})
    found = [estimate(variant, [6], seed).interval for seed in range(30)]
    assert sum(not low <= variant.law()[6] / factorial(8) <= high for low, high in found) <= most_misses(30, 0.05)
