"""Segments: pieces of one series as the bytes of an Arrow IPC file, a row a piece."""

import json
import re
from array import array
from bisect import bisect_left
from collections.abc import ItemsView, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any

import pyarrow as pa

from oial_dist.model.series import Best, Series, series_from_dict
from oial_dist.model.span import Span
from oial_dist.model.tally import Piece, Tally
from oial_dist.store.formats import FORMAT, DamageError, digest, refuse_newer

SUFFIX = ".arrow"

_SCHEMA = pa.schema(
    {
        "start": pa.uint64(),
        "stop": pa.uint64(),
        "outcomes": pa.list_(pa.uint16()),
        "counts": pa.list_(pa.uint64()),
        "checksum": pa.uint64(),
        "best_indices": pa.list_(pa.uint64()),
        "best_outcomes": pa.list_(pa.uint16()),
        "engine": pa.string(),
        "build": pa.string(),
        "host": pa.string(),
        "seconds": pa.float64(),
    }
)
_TYPE_CODES = {pa.uint16(): "H", pa.uint64(): "Q", pa.float64(): "d"}

# The checksum is that of the whole file with this in its place, so it is checked before Arrow reads a byte.
_BLANK_CHECKSUM = b"sha256:" + b"0" * 64
_CHECKSUM = re.compile(rb"sha256:[0-9a-f]{64}")
_MAGIC_BYTES = 8


class _PackedHistogram(Mapping[int, int]):
    """A tenth of the memory of a dict. A large series has many rows, and a pair of variants many outcomes."""

    __slots__ = ("_counts", "_outcomes")

    def __init__(self, outcomes: Sequence[int], counts: Sequence[int]) -> None:
        self._outcomes, self._counts = outcomes, counts

    def __getitem__(self, outcome: int) -> int:
        place = bisect_left(self._outcomes, outcome)
        if place == len(self) or self._outcomes[place] != outcome:
            raise KeyError(outcome)
        return self._counts[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._outcomes)

    def __len__(self) -> int:
        return len(self._outcomes)

    def __repr__(self) -> str:
        return repr(dict(self.items()))

    def items(self) -> ItemsView[int, int]:
        return dict(zip(self._outcomes, self._counts, strict=True)).items()


def encode(pieces: Sequence[Piece]) -> bytes:
    tallies = [piece.tally for piece in pieces]
    columns: dict[str, list[Any]] = {
        "start": [tally.span.start for tally in tallies],
        "stop": [tally.span.stop for tally in tallies],
        "outcomes": [array("H", tally.histogram) for tally in tallies],
        "counts": [array("Q", [count for _, count in tally.histogram.items()]) for tally in tallies],
        "checksum": [tally.checksum for tally in tallies],
        "best_indices": [[best.game for best in tally.best] for tally in tallies],
        "best_outcomes": [[best.outcome for best in tally.best] for tally in tallies],
        "engine": [piece.engine for piece in pieces],
        "build": [piece.build for piece in pieces],
        "host": [piece.host for piece in pieces],
        "seconds": [piece.seconds for piece in pieces],
    }
    series = json.dumps(tallies[0].series.to_dict())
    schema = _SCHEMA.with_metadata({"format": str(FORMAT), "checksum": _BLANK_CHECKSUM, "series": series})
    sink = pa.BufferOutputStream()
    with pa.ipc.new_file(sink, schema) as file:
        file.write(pa.RecordBatch.from_arrays([_column(columns[one.name], one.type) for one in schema], schema=schema))
    blank: bytes = sink.getvalue().to_pybytes()
    return blank.replace(_BLANK_CHECKSUM, _checksum(blank))


def decode(content: bytes, key: str, address: str) -> list[Piece]:
    """The pieces in a segment of the series with this key, or DamageError."""
    refuse_newer(_declared_format(content), address)
    claimed = _CHECKSUM.search(content)
    if not claimed or claimed[0] != _checksum(content.replace(claimed[0], _BLANK_CHECKSUM)):
        raise DamageError("does not match its checksum")
    file = pa.ipc.open_file(content)
    series = series_from_dict(json.loads(file.schema.metadata[b"series"]))
    if series.key != key:
        raise DamageError(f"belongs to series {series.key}")
    batches = (file.get_batch(number) for number in range(file.num_record_batches))
    return [piece for batch in batches for piece in _pieces(batch, series)]


def _pieces(batch: pa.RecordBatch, series: Series) -> Iterator[Piece]:
    rows = zip(*(_values(batch[name]) for name in _SCHEMA.names), strict=True)
    for start, stop, outcomes, counts, checksum, indices, best_outcomes, engine, build, host, seconds in rows:
        if stop <= start or sum(counts) != stop - start or len(counts) != len(outcomes):
            raise DamageError(f"has counts that do not add up for games {Span(start, stop)}")
        best = tuple(map(Best, indices, best_outcomes))
        tally = Tally(series, Span(start, stop), _PackedHistogram(outcomes, counts), checksum, best)
        yield Piece(tally, engine, build, host, seconds)


def _checksum(blank: bytes) -> bytes:
    return f"sha256:{digest(blank)}".encode()


def _declared_format(content: bytes) -> int | None:
    """A file holds its schema twice. One flipped bit cannot make both copies claim a newer format."""
    with suppress(pa.ArrowException, OSError, KeyError, TypeError, ValueError):
        head = pa.ipc.open_stream(memoryview(content)[_MAGIC_BYTES:]).schema.metadata[b"format"]
        if int(head) == FORMAT or head == pa.ipc.open_file(content).schema.metadata[b"format"]:
            return int(head)
    return None


def _column(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """Built from buffers, since `pyarrow.array` imports pandas, which takes longer than a small run."""
    if kind in _TYPE_CODES:
        return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(array(_TYPE_CODES[kind], values))])
    if kind == pa.string():
        values = [text.encode(errors="replace") for text in values]
    offsets = pa.py_buffer(array("i", accumulate(map(len, values), initial=0)))
    if kind == pa.string():
        return pa.Array.from_buffers(kind, len(values), [None, offsets, pa.py_buffer(b"".join(values))])
    items = array(_TYPE_CODES[kind.value_type])
    for row in values:
        items.extend(row)
    return pa.Array.from_buffers(kind, len(values), [None, offsets], children=[_column(items, kind.value_type)])


def _values(column: pa.Array) -> list[Any]:
    if not pa.types.is_list(column.type):
        return list(column.to_pylist())
    items = array(_TYPE_CODES[column.type.value_type])
    if len(column.values):
        items.frombytes(memoryview(column.values.buffers()[1]).cast("B")[: len(column.values) * items.itemsize])
    return [items[start:stop] for start, stop in pairwise(column.offsets.to_pylist())]
