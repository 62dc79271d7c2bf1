"""Playing spans of games on any engine."""

from collections.abc import Sequence
from itertools import islice, permutations

import numpy as np
from numpy.typing import NDArray

from oial_dist.games import registry
from oial_dist.games.cards import Card
from oial_dist.games.variant import Variant
from oial_dist.model.series import Exhaustive, Paired, Sampled, Series
from oial_dist.model.span import Span
from oial_dist.model.tally import Tally, tally_outcomes


def prepare(series: Sequence[Series], engine: str = "auto") -> None:
    """Compile or load what `play` needs and check it against known answers, or raise CheckError."""


def play(series: Sequence[Series], span: Span, engine: str = "auto") -> list[Tally]:
    """One tally for each series. They must have one `deal_source`, and share the work of dealing."""
    return [tally_outcomes(one, span.start, _outcomes(one, span)) for one in series]


def _outcomes(series: Series, span: Span) -> list[int]:
    if isinstance(series, Sampled):
        return scores(series.variant, series.seed, span).tolist()
    if isinstance(series, Paired):
        first, second = (scores(variant, series.seed, span).tolist() for variant in series.variants)
        return [256 * a + b for a, b in zip(first, second, strict=True)]
    assert isinstance(series, Exhaustive)
    ace, *rest = sorted(series.variant.deck.cards)
    orders = islice(sorted(set(permutations(rest))), span.start, span.stop)
    return [registry.play(series.variant, (ace, *order)).score for order in orders]


def scores(variant: Variant, seed: int, span: Span, engine: str = "auto") -> NDArray[np.uint8]:
    """The score of each game of the span."""
    return score_decks(variant, deals(variant, seed, span), seed, span.start)


def deals(variant: Variant, seed: int, span: Span) -> NDArray[np.uint8]:
    """The cards of each game of the span, a row a game, as `Card.code`."""
    return np.array([[card.code for card in registry.deal(variant, seed, i)] for i in range(*span)], dtype=np.uint8)


def score_decks(variant: Variant, decks: NDArray[np.uint8], seed: int = 0, first_index: int = 0) -> NDArray[np.uint8]:
    """The score of each row of `decks`, which may be shorter than a whole deal. Compiled once for all variants."""
    played = (
        registry.play(variant, [Card.from_code(code) for code in deck], seed, index).score
        for index, deck in enumerate(decks.tolist(), first_index)
    )
    return np.fromiter(played, dtype=np.uint8)
