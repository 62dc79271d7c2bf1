"""Exact laws: by formula, or from every deal of a small deck."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache

from oial_dist.cards.orders import count_orders
from oial_dist.games import Variant
from oial_dist.series import Counts, Exhaustive, Span, merge, play
from oial_dist.store import Store

MAX_CARDS = 12
# Plain Python plays this many games, all those of a symmetric game with 8 cards, in about a second.
_QUICK_GAMES = 5040


def why_uncountable(variant: Variant) -> str | None:
    """The reason why playing every deal would give no law."""
    if variant.deck.size > MAX_CARDS:
        deals = count_orders(variant.deck)
        size = f"{deals:,}" if deals < 10**15 else f"about {Decimal(deals):.1e}".replace("e+", " × 10^")
        return (
            f"a deck of {variant.deck.size} cards has {size} deals, and exact counts stop at {MAX_CARDS} cards. "
            "Give a smaller deck, such as rules.deck.ranks=4 rules.deck.suits=3, or sample with `oial run`."
        )
    if variant.random_choice:
        return f"{variant.random_choice}: a deal has no one score to count. Choose rules that toss no coins."
    if variant.decks > 1:
        return f"game={variant.game} has {variant.decks} decks, and exact counts are of one. Sample with `oial run`."
    return None


def known_law(variant: Variant, store: Store) -> Mapping[int, int] | None:
    """Deals by score, if a formula gives them, the store holds the count, or the deck is tiny."""
    if (law := variant.law()) or why_uncountable(variant):
        return law
    series = Exhaustive(variant)
    cover = store.cover(series, series.size)
    if not cover.missing:
        law = deals_by_score(merge(piece.tally for piece in cover.pieces))
    elif series.size <= _QUICK_GAMES and not series.why_unplayable:
        law = dict(_quick_count(series))
    return None if law and any(map(variant.is_undecided, law)) else law


@cache
def _quick_count(series: Exhaustive) -> Mapping[int, int]:
    return deals_by_score(play([series], Span(0, series.size), "reference")[0])


def deals_by_score(tally: object) -> dict[int, int]:
    assert isinstance(tally, Counts) and isinstance(tally.series, Exhaustive)
    return {score: games * tally.series.deals_a_game for score, games in tally.histogram.items()}
