"""What a score means under a variant: which way is better, what wins, and what cannot happen."""

from collections.abc import Mapping

from oial_dist.errors import InputError
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant


def score_scale(variant: Variant) -> range:
    """Every score on the game's scale, best first. Some may be out of reach."""
    return GAMES[variant.game].scores(variant.deck.size)


def resolve_target(variant: Variant, target: int | None) -> int:
    """The score, or better, that counts as a win: `target` if given, else the game's own."""
    if target is None:
        return GAMES[variant.game].win(variant.deck.size)
    scale = score_scale(variant)
    if target not in scale:
        raise InputError(f"target={target}: scores under these rules run from {min(scale)} to {max(scale)}.")
    return target


def winning_scores(variant: Variant, target: int) -> range:
    scale = score_scale(variant)
    return scale[: scale.index(target) + 1]


def count_wins(histogram: Mapping[int, int], variant: Variant, target: int) -> int:
    return sum(histogram.get(score, 0) for score in winning_scores(variant, target))


def why_impossible(variant: Variant, target: int) -> str | None:
    """The reason why no deal can reach `target`, where the rules alone show it."""
    if GAMES[variant.game].higher_is_better:
        return None
    deck, nearest = variant.deck, variant.reach[0]
    counted_extra = int(variant.game == "original")
    if target <= counted_extra:
        return "the original procedure counts an empty pile, so its lowest score is 2"
    if target < min(nearest, deck.size) + counted_extra:
        return f"the shortest distance is {nearest}, so a row of {min(nearest, deck.size)} piles has no move"
    kinds = {"suit": deck.suits, "rank": deck.ranks}.get(variant.match, 1)
    if target < kinds:
        return f"cards of different {variant.match}s never meet, so at least {kinds} piles remain"
    return None
