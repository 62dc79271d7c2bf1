"""Exact laws: by formula for the matching games, and by playing every deal of a small deck."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from oial_dist import kernels
from oial_dist.errors import InputError
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.scoring import count_wins
from oial_dist.model.series import Exhaustive
from oial_dist.model.span import Span
from oial_dist.model.tally import Tally, format_checksum, merge
from oial_dist.model.validation import parse_variant
from oial_dist.store import Store

MAX_CARDS = 12

# Plain Python plays this many games, all those of an 8-card deck, in about a second.
_QUICK_GAMES = 5040


def series_to_count(variant: Variant) -> Exhaustive | None:
    """What must be played to know the law: nothing, where a formula gives it."""
    if GAMES[variant.game].law:
        return None
    series = Exhaustive(variant)
    if variant.deck.size > MAX_CARDS:
        deals = series.size * series.first_cards
        size = f"{deals:,}" if deals < 10**15 else f"about {Decimal(deals):.1e}".replace("e+", " × 10^")
        raise InputError(
            f"a deck of {variant.deck.size} cards has {size} deals, and exact counts stop at {MAX_CARDS} cards. "
            "Give a smaller deck, such as rules.deck.ranks=4 rules.deck.suits=3, or sample with `oial run`."
        )
    if variant.prefer == "random":
        raise InputError("rules.prefer=random: a deal has no one score to count. Choose from near, far.")
    return series


def answer(request: Mapping[str, Any], tallies: Sequence[Tally]) -> dict[str, Any]:
    """What an exact count reports. An audit calls this again to check a stored result."""
    variant, target = parse_variant(request["rules"]), request["target"]
    formula = GAMES[variant.game].law
    law = formula(variant.deck.size) if formula else _deals_by_score(tallies[0])
    deals, wins = sum(law.values()), count_wins(law, variant, target)
    mean = Fraction(sum(score * count for score, count in law.items()), deals)
    return {
        "deals": deals,
        "histogram": {str(score): count for score, count in law.items()},
        "fractions": {str(score): str(Fraction(count, deals)) for score, count in law.items()},
        "target": target,
        "wins": wins,
        "win_rate": wins / deals,
        "win_fraction": str(Fraction(wins, deals)),
        "mean": float(mean),
        "mean_fraction": str(mean),
        "checksum": None if formula else format_checksum(tallies[0].checksum),
    }


def known_law(variant: Variant, store: Store) -> dict[int, int] | None:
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
