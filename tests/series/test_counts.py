from dataclasses import dataclass
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.base.errors import CheckError, InputError
from oial_dist.cards import Deck
from oial_dist.games.accordion import Accordion
from oial_dist.games.fields import whole
from oial_dist.games.matching import AllPairs
from oial_dist.series import Exhaustive, Paired, Sampled, Series, Span, merge
from tests.support.extensions import registries_restored

CLASSIC = Sampled(Accordion(), 0)
PINNED_KEYS = {
    CLASSIC: "ab904f3f98778ff8518beebb",
    Sampled(Accordion(prefer="far"), 2**64 - 1): "af35bee43689402c9d5aa794",
    Paired(Accordion(), Accordion(prefer="far"), 7, (1, 1)): "c2f1db46424ccf39bea6a97f",
    Exhaustive(Accordion(deck=Deck(5, 2))): "fce3b8e0f68055e81791015d",
}
scores = st.lists(st.integers(1, 52), min_size=2, max_size=80)


@pytest.mark.parametrize("series", PINNED_KEYS)
def test_keys_never_change(series):
    assert series.key == PINNED_KEYS[series]
    assert Series.from_dict(series.to_dict()) == series


def test_a_series_of_another_deal_version_is_refused():
    with pytest.raises(InputError, match="does not have"):
        Series.from_dict(CLASSIC.to_dict() | {"deal_version": 2})


@given(scores, st.data())
def test_parts_add_up_to_the_whole_in_any_order(outcomes, data):
    cuts = [0, *sorted(data.draw(st.sets(st.integers(1, len(outcomes) - 1)))), len(outcomes)]
    parts = [CLASSIC.count(100 + a, outcomes[a:b]) for a, b in pairwise(cuts)]
    assert merge(data.draw(st.permutations(parts))) == CLASSIC.count(100, outcomes)


@given(scores, st.integers(0, 2**62))
def test_the_checksum_notices_scores_that_change_places(outcomes, start):
    turned = outcomes[1:] + outcomes[:1]
    same = CLASSIC.count(start, outcomes).checksum == CLASSIC.count(start, turned).checksum
    assert same == (turned == outcomes)


@pytest.mark.parametrize(
    ("series", "start", "fault"), [(CLASSIC, 1, "overlap"), (CLASSIC, 3, "gap"), (Sampled(Accordion(), 1), 2, "added")]
)
def test_overlaps_gaps_and_foreign_series_are_refused(series, start, fault):
    with pytest.raises(CheckError, match=fault):
        merge([CLASSIC.count(0, [5, 6]), series.count(start, [7])])


def test_the_best_games_follow_the_games_direction_and_ties_go_to_the_lowest_index():
    assert CLASSIC.count(0, [3, 1, 2, 1]).best == ((1, 1), (3, 1), (2, 2), (0, 3))
    assert Sampled(AllPairs(), 0).count(0, [0, 2, 2]).best == ((1, 2), (2, 2), (0, 0))


@given(st.integers(0, 10**6), st.integers(1, 5000), st.integers(1, 3000))
def test_shards_are_aligned_powers_of_two_that_cover_their_span(start, size, most):
    shards = list(Span(start, start + size).shards(most))
    assert [shard.start for shard in shards] + [start + size] == [start] + [shard.stop for shard in shards]
    assert all(shard.size <= most and shard.size.bit_count() == 1 and not shard.start % shard.size for shard in shards)


def test_a_new_field_at_its_default_changes_no_key():
    stored = CLASSIC.to_dict()
    with registries_restored():

        @dataclass(frozen=True)
        class WithJokers(Accordion, game="accordion"):
            jokers: int = whole(0, 0, 2, "jokers in the deck").declared()

        assert Sampled(WithJokers(), 0).key == PINNED_KEYS[CLASSIC] != Sampled(WithJokers(jokers=1), 0).key
        assert Series.from_dict(stored) == Sampled(WithJokers(), 0)
