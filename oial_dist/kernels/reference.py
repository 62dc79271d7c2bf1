"""The reference engine: the plain-Python rules, game by game."""

from oial_dist.games import registry
from oial_dist.games.orders import nth_order
from oial_dist.games.variant import Variant
from oial_dist.model.series import Paired, Sampled, Series


def score(variant: Variant, seed: int, index: int) -> int:
    return registry.play(variant, registry.deal(variant, seed, index), seed, index).score


def outcome(series: Series, index: int) -> int:
    if isinstance(series, Sampled):
        return score(series.variant, series.seed, index)
    if isinstance(series, Paired):
        return 256 * score(series.first, series.seed, index) + score(series.second, series.seed, index)
    (variant,) = series.variants
    return registry.play(variant, nth_order(variant.deck, index)).score
