"""The two compiled engines behind one face. Importing this module imports Numba."""

from collections.abc import Iterator, Mapping, Sequence

from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.kernels.engines import can_slice
from oial_dist.kernels.scalar.dealing import deal_span
from oial_dist.kernels.scalar.enumerating import enumerate_span
from oial_dist.kernels.scalar.scoring import score_rows
from oial_dist.kernels.sliced.pipeline import Pipeline
from oial_dist.kernels.tallying import Scores, tally_pair
from oial_dist.model.series import Paired, Series
from oial_dist.model.span import Span
from oial_dist.model.tally import Tally


def score_chunks(
    variants: Sequence[Variant], seed: int | None, chunks: Iterator[Span], most: int, engine: str
) -> Iterator[dict[Variant, Scores]]:
    """Every variant's scores, chunk by chunk, dealing once for each engine. No seed means every order of the deck."""
    sliced = [variant for variant in variants if seed is not None and engine != "scalar" and can_slice(variant)]
    scalar = [variant for variant in variants if variant not in sliced]
    pipeline = Pipeline(sliced, seed or 0, most) if sliced else None
    for chunk in chunks:
        scores = pipeline.play(chunk) if pipeline else {}
        if scalar:
            deck, decks = scalar[0].deck, max(GAMES[variant.game].decks for variant in scalar)
            cards = enumerate_span(deck, chunk) if seed is None else deal_span(deck, decks, seed, chunk)
        for variant in scalar:
            own_cards = cards[:, : GAMES[variant.game].decks * deck.size]
            scores[variant] = Scores.from_bytes(score_rows(variant, own_cards, seed or 0, chunk.start), chunk.start)
        yield scores


def tally(series: Series, scores: Mapping[Variant, Scores]) -> Tally:
    if isinstance(series, Paired):
        return tally_pair(series, scores[series.first], scores[series.second])
    return scores[series.variants[0]].tally(series)
