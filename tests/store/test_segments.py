"""A segment gives back what was put in, can be read by plain Arrow, and notices any damage."""

import json
from dataclasses import replace

import pyarrow as pa
import pytest

from oial_dist.base.errors import InputError
from oial_dist.games.accordion import Accordion
from oial_dist.series import Paired, Piece
from oial_dist.store import segments
from oial_dist.store.formats import DamageError
from tests.support.pieces import SERIES, piece


def decode(content, series=SERIES):
    return segments.decode(content, series.key, "the file")


def test_pieces_come_back_as_they_went_in():
    pieces = [piece(0, 1), piece(2**62, 2**63, host="nœud-7"), piece(64, 128, host="")]
    assert decode(segments.encode(pieces)) == pieces


def test_a_pair_with_wide_outcomes_and_no_best_games_comes_back():
    pair = Paired(Accordion(), Accordion(prefer="far"), 1, (1, 1))
    pieces = [Piece(pair.count(0, [208 * 256 + 208, 5 * 256 + 7]), "scalar", "b", "h", 0.0)]
    (back,) = decode(segments.encode(pieces), pair)
    assert [back] == pieces
    assert (back.tally.best, back.tally.histogram.get(6, 0), back.tally.histogram.get(2**16, 0)) == ((), 0, 0)


def test_plain_arrow_reads_a_segment():
    table = pa.ipc.open_file(segments.encode([piece(0, 2)])).read_all()
    (row,) = table.to_pylist()
    assert (row["start"], row["stop"], row["outcomes"], row["counts"], row["host"]) == (0, 2, [1, 2], [1, 1], "node")
    assert json.loads(table.schema.metadata[b"series"])["seed"] == SERIES.seed
    assert table.schema.metadata[b"format"] == b"1"


def test_a_flipped_bit_in_any_byte_and_any_truncation_is_damage():
    content = segments.encode([piece(0, 4)])
    for place in range(len(content)):
        flipped = bytearray(content)
        flipped[place] ^= 1 << place % 8
        for damaged in (bytes(flipped), content[:place]):
            with pytest.raises(DamageError):
                decode(damaged)


def test_a_flipped_bit_does_not_pass_for_a_newer_format():
    content = segments.encode([piece(0, 4)])
    places = [place for place in range(len(content)) if content[place - 4 : place + 2] == b"\1\0\0\0" + b"1\0"]
    assert len(places) == 2
    for place in places:
        with pytest.raises(DamageError):
            decode(content[:place] + b"3" + content[place + 1 :])


def test_a_newer_format_is_refused_whatever_its_columns_and_checksum():
    table = pa.table({"new": [1]}, metadata={"format": "2"})
    sink = pa.BufferOutputStream()
    with pa.ipc.new_file(sink, table.schema) as file:
        file.write(table)
    with pytest.raises(InputError, match="has format 2"):
        decode(sink.getvalue().to_pybytes())


def test_a_segment_of_another_series_is_damage():
    with pytest.raises(DamageError, match=f"belongs to series {SERIES.key}"):
        decode(segments.encode([piece(0, 4)]), replace(SERIES, seed=1))


def test_counts_that_do_not_add_up_are_damage():
    sound = piece(0, 4)
    with pytest.raises(DamageError, match="do not add up"):
        decode(segments.encode([replace(sound, tally=replace(sound.tally, histogram={1: 3}))]))
