"""Playing spans of games on any engine."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.kernels import reference
from oial_dist.kernels.engines import choose_engine, typical_speed
from oial_dist.model.series import Paired, Sampled, Series
from oial_dist.model.span import Span
from oial_dist.model.tally import Tally, merge, tally_outcomes

if TYPE_CHECKING:
    from oial_dist.kernels.tallying import Scores

# A span is played in chunks of about this long, so that memory stays flat and Ctrl-C is answered.
_CHUNK_SECONDS = 0.25
_MOST_IN_A_CHUNK = {"sliced": 2**20, "scalar": 2**15, "reference": 2**10}


def play(series: Sequence[Series], span: Span, engine: str = "auto") -> list[Tally]:
    """One tally for each series. They must have one `deal_source`, and share the work of dealing."""
    if len({one.deal_source for one in series}) != 1:
        raise ValueError("series that are played together must have the same deals")
    chunks = _tally_chunks(series, span, engine)
    totals = next(chunks)
    for tallies in chunks:
        totals = [merge(pair) for pair in zip(totals, tallies, strict=True)]
    return totals


def scores(variant: Variant, seed: int, span: Span, engine: str = "auto") -> NDArray[np.uint8]:
    """The score of each game of the span."""
    if engine == "reference" or not span.size:
        return np.array([reference.score(variant, seed, index) for index in range(*span)], np.uint8)
    return np.concatenate([chunk[variant].as_bytes for chunk in _score_chunks([Sampled(variant, seed)], span, engine)])


def deals(variant: Variant, seed: int, span: Span) -> NDArray[np.uint8]:
    """The cards of each game of the span, a row a game, as `Card.code`."""
    from oial_dist.kernels.scalar.dealing import deal_span

    return deal_span(variant.deck, GAMES[variant.game].decks, seed, span)


def score_decks(variant: Variant, decks: NDArray[np.uint8], seed: int = 0, first_index: int = 0) -> NDArray[np.uint8]:
    """The score of each row of `decks`, which may be shorter than a whole deal. Compiled once for all variants."""
    from oial_dist.kernels.scalar.scoring import score_rows

    return score_rows(variant, decks, seed, first_index) if len(decks) else np.empty(0, np.uint8)


def _tally_chunks(series: Sequence[Series], span: Span, engine: str) -> Iterator[list[Tally]]:
    if engine == "reference":
        for chunk in _cut(span, _chunk_size(series, engine)):
            outcomes = ([reference.outcome(one, index) for index in range(*chunk)] for one in series)
            yield [tally_outcomes(one, chunk.start, played) for one, played in zip(series, outcomes, strict=True)]
    else:
        from oial_dist.kernels.compiled import tally

        for scored in _score_chunks(series, span, engine):
            yield [tally(one, scored) for one in series]


def _score_chunks(series: Sequence[Series], span: Span, engine: str) -> "Iterator[dict[Variant, Scores]]":
    from oial_dist.kernels.compiled import score_chunks

    variants = list(dict.fromkeys(variant for one in series for variant in one.variants))
    seed = series[0].seed if isinstance(series[0], Sampled | Paired) else None
    size = _chunk_size(series, engine)
    return score_chunks(variants, seed, _cut(span, size), min(size, span.size), engine)


def _chunk_size(series: Sequence[Series], engine: str) -> int:
    most = min(_MOST_IN_A_CHUNK[choose_engine(one, engine)] for one in series)
    return min(most, 1 << int(typical_speed(series, engine) * _CHUNK_SECONDS).bit_length())


def _cut(span: Span, size: int) -> Iterator[Span]:
    for start in range(span.start - span.start % size, span.stop, size):
        yield Span(max(start, span.start), min(start + size, span.stop))
