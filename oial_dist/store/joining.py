"""Joining neighbouring pieces, so that rows grow with the logarithm of the number of games."""

from collections.abc import Iterable, Iterator, Sequence

from oial_dist.series import Piece, Span, merge
from oial_dist.store.covers import nests, reconcile

# A joined span is at most this share of its first index, so a request that ends inside one replays little.
_SHARE_OF_INDEX = 1024
# So few rows cost nothing to keep, and every past request then ends at the edge of one.
_FEW_ROWS = 256
_NAMES_KEPT = 8
OTHERS = "..."  # Stands for the names after those.


def condense(pieces: Iterable[Piece]) -> list[Piece]:
    """The same games in as few pieces as the store wants."""
    distinct = reconcile(pieces)
    return distinct if len(distinct) <= _FEW_ROWS else list(_join_level(distinct))


def _join_level(ordered: Sequence[Piece]) -> Iterator[Piece]:
    stretch: list[Piece] = []
    for outer, inner in nests(ordered):
        if stretch and stretch[-1].tally.span.stop != outer.tally.span.start:
            yield from _join_stretch(stretch)
            stretch = []
        stretch.append(outer)
        yield from _join_level(inner)
    yield from _join_stretch(stretch)


def _join_stretch(stretch: Sequence[Piece]) -> Iterator[Piece]:
    """Joined spans are aligned powers of two like shards, so they too nest with those of any other driver."""
    place_after = {piece.tally.span.stop: place for place, piece in enumerate(stretch, 1)}
    place = 0
    while place < len(stretch):
        rest = Span(stretch[place].tally.span.start, stretch[-1].tally.span.stop)
        block = rest.first_shard(max(rest.start // _SHARE_OF_INDEX, 1))
        end = place_after.get(block.stop, place + 1)
        yield _join(stretch[place:end])
        place = end


def _join(pieces: Sequence[Piece]) -> Piece:
    if len(pieces) == 1:
        return pieces[0]
    return Piece(
        merge(piece.tally for piece in pieces),
        engine=_union(piece.engine for piece in pieces),
        build=_union(piece.build for piece in pieces),
        host=_union(piece.host for piece in pieces),
        seconds=sum(piece.seconds for piece in pieces),
    )


def _union(lists: Iterable[str]) -> str:
    names = {name for listed in set(lists) for name in listed.split(",")}
    named = sorted(names - {OTHERS})
    if OTHERS in names or len(named) > _NAMES_KEPT:
        named[_NAMES_KEPT:] = [OTHERS]
    return ",".join(named)
