"""Exact laws: by formula for the matching games, and by playing every deal of a small deck."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from oial_dist import kernels
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.series import Exhaustive
from oial_dist.model.span import Span
from oial_dist.model.tally import Tally, merge

if TYPE_CHECKING:
    from oial_dist.store import Store

MAX_CARDS = 12

# Plain Python plays this many games, all those of an 8-card deck, in about a second.
_QUICK_GAMES = 5040


def known_law(variant: Variant, store: "Store") -> dict[int, int] | None:
    """Deals by score, if a formula gives them, the store holds the count, or the deck is tiny."""
    if formula := GAMES[variant.game].law:
        return formula(variant.deck.size)
    if variant.deck.size > MAX_CARDS or variant.prefer == "random":
        return None
    series = Exhaustive(variant)
    cover = store.cover(series, series.size)
    if not cover.missing:
        return _deals_by_score(merge(piece.tally for piece in cover.pieces))
    return dict(_quick_count(series)) if series.size <= _QUICK_GAMES else None


@cache
def _quick_count(series: Exhaustive) -> Mapping[int, int]:
    return _deals_by_score(kernels.play([series], Span(0, series.size), "reference")[0])


def _deals_by_score(tally: Tally) -> dict[int, int]:
    assert isinstance(tally.series, Exhaustive)
    return {score: games * tally.series.first_cards for score, games in tally.histogram.items()}
