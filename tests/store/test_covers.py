"""Whatever drivers have stored, every game counts once; and joining rows changes no answer."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.base.errors import CheckError
from oial_dist.series import Span, merge
from oial_dist.store.covers import cover
from oial_dist.store.joining import condense
from tests.support.pieces import piece, shards, tally

aligned = st.integers(0, 6).flatmap(
    lambda power: st.integers(0, (128 >> power) - 1).map(lambda place: (place << power, place + 1 << power))
)


def spans(pieces):
    return [one.tally.span for one in pieces]


@given(st.lists(aligned, max_size=25), st.integers(1, 140))
def test_a_cover_and_its_gaps_count_each_game_once(stored, stop):
    pieces, missing = cover([piece(*span) for span in stored], Span(0, stop))
    assert [index for span in sorted(spans(pieces) + missing) for index in range(*span)] == list(range(stop))
    assert set(spans(pieces)) <= set(stored)
    # Only a longer span that straddles the end can hide games that are stored.
    edge = min((start for start, end in stored if start < stop < end), default=stop)
    lacking = {index for gap in missing for index in range(*gap) if index < edge}
    assert not lacking & {index for span in stored for index in range(*span)}


def test_a_request_that_ends_inside_a_span_lacks_that_part_until_it_is_stored():
    stored = shards(0, 128, 64)
    assert cover(stored, Span(0, 100)).missing == [Span(64, 100)]
    stored += shards(64, 100, 64)
    assert spans(cover(stored, Span(0, 100)).pieces) == [(0, 64), (64, 96), (96, 100)]
    assert spans(cover(stored, Span(0, 128)).pieces) == [(0, 64), (64, 128)]


@pytest.mark.parametrize("honest", [[piece(0, 64)], shards(0, 64, 16), [piece(0, 128), piece(64, 128)]])
def test_games_stored_twice_with_different_results_are_refused(honest):
    wrong = piece(0, 64, host="flaky")
    wrong = replace(wrong, tally=replace(wrong.tally, checksum=1))
    for use in (condense, lambda pieces: cover(pieces, Span(0, 128))):
        with pytest.raises(CheckError, match=r"stored twice.*flaky"):
            use([*honest, wrong])


def test_joined_spans_are_aligned_and_at_most_a_thousandth_of_their_index():
    size, games = 2**20, 2**33 + 12345
    joined = condense(shards(0, games, size) + shards(2**32, 2**32 + 8 * size, size // 4))
    assert merge(one.tally for one in joined) == tally(0, games)
    assert len(joined) < 1024 * 4 + 14
    for span in spans(joined):
        assert span.size.bit_count() == 1 and span.start % span.size == 0
        assert span.size <= max(size, span.start / 1024)
    assert condense(joined) == joined


def test_joining_stops_at_gaps_and_keeps_the_end_of_a_shorter_request():
    first = 2**30
    stored = [*shards(first, first + 2**22, 2**12), piece(first + 2**22, first + 2**22 + 2**20)]
    gap = stored.pop(300).tally.span
    stored += shards(first + 2**22, first + 2**22 + 1000, 2**12)
    joined = condense(stored)
    assert len(joined) < 20
    assert cover(joined, Span(first, first + 2**22 + 1000)).missing == [gap]


def test_a_joined_row_names_its_makers_and_adds_their_time():
    first = 2**40
    (few,) = condense([piece(index, index + 1, host=f"n{index % 2}") for index in range(first, first + 512)])
    assert (few.host, few.engine, few.seconds) == ("n0,n1", "sliced", 256)
    (many,) = condense([piece(index, index + 1, host=f"n{index % 99}") for index in range(first, first + 512)])
    assert many.host.count(",") == 8 and many.host.endswith(",...")
