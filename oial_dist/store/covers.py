"""From stored pieces, which may repeat and nest, to one set that counts every game once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from oial_dist.base.errors import CheckError
from oial_dist.series import Piece, Span, merge


class Cover(NamedTuple):
    pieces: list[Piece]  # In order, and disjoint.
    missing: list[Span]


def cover(pieces: Iterable[Piece], wanted: Span) -> Cover:
    """The fewest pieces that cover as much of `wanted` as can be, and the gaps that they leave."""
    return choose(reconcile(pieces), wanted)


def reconcile(pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces in order, each before those inside it, less those that add nothing. Contradictions are refused.

    Of the pieces inside a longer one, an unbroken beginning stays: it answers a request that ends there.
    """
    return list(_reconcile(sorted(pieces, key=lambda piece: (piece.tally.span.start, -piece.tally.span.stop))))


def nests(ordered: Sequence[Piece]) -> Iterator[tuple[Piece, Sequence[Piece]]]:
    """Each outermost piece, with those inside it."""
    place = 0
    while place < len(ordered):
        outer, end = ordered[place], place + 1
        while end < len(ordered) and ordered[end].tally.span.stop <= outer.tally.span.stop:
            end += 1
        yield outer, ordered[place + 1 : end]
        place = end


def _reconcile(ordered: Sequence[Piece]) -> Iterator[Piece]:
    for outer, inner in nests(_without_repeats(ordered)):
        yield outer
        if inner:
            inner = list(_reconcile(inner))
            parts, gaps = choose(inner, outer.tally.span)
            if gaps:
                yield from (piece for piece in inner if piece.tally.span.stop <= gaps[0].start)
            else:
                _require_agreement(outer, parts)


def _without_repeats(ordered: Sequence[Piece]) -> list[Piece]:
    distinct = list(ordered[:1])
    for previous, piece in pairwise(ordered):
        if piece.tally.span == previous.tally.span:
            _require_agreement(previous, [piece])
        else:
            distinct.append(piece)
    return distinct


def choose(ordered: Iterable[Piece], wanted: Span) -> Cover:
    """As `cover`, for pieces that are reconciled."""
    chosen, missing, reached = [], [], wanted.start
    for piece in ordered:
        start, stop = piece.tally.span
        if reached <= start and stop <= wanted.stop:
            if reached < start:
                missing.append(Span(reached, start))
            chosen.append(piece)
            reached = stop
    if reached < wanted.stop:
        missing.append(Span(reached, wanted.stop))
    return Cover(chosen, missing)


def _require_agreement(whole: Piece, parts: Sequence[Piece]) -> None:
    if merge(part.tally for part in parts) != whole.tally:
        makers = [", ".join(sorted({f"{one.engine} on {one.host}" for one in side})) for side in ([whole], parts)]
        raise CheckError(
            f"series {whole.tally.series.key}: games {whole.tally.span} are stored twice with different results "
            f"({makers[0]}; {makers[1]}). Move series/{whole.tally.series.key} out of the store to play them again."
        )
