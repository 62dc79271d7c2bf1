"""The two-deck matching games, whose laws are known exactly.

A deal is the first deck followed by the second. They are turned over in pairs.
"""

from collections.abc import Sequence
from math import comb, factorial

from oial_dist.games.cards import Card


def pairs(cards: Sequence[Card]) -> list[tuple[Card, Card]]:
    half = len(cards) // 2
    return list(zip(cards[:half], cards[half:], strict=True))


def until_miss(cards: Sequence[Card]) -> int:
    """Identical pairs before the first miss."""
    turned = pairs(cards)
    return next((count for count, (one, other) in enumerate(turned) if one != other), len(turned))


def all_pairs(cards: Sequence[Card]) -> int:
    """Identical pairs anywhere."""
    return sum(one == other for one, other in pairs(cards))


def until_miss_law(size: int) -> dict[int, int]:
    """How many of the size! orders of the second deck give each possible score."""
    at_least = [factorial(size - score) for score in range(size + 1)] + [0]
    return {score: orders for score in range(size + 1) if (orders := at_least[score] - at_least[score + 1])}


def all_pairs_law(size: int) -> dict[int, int]:
    """How many of the size! orders of the second deck give each possible score."""
    derangements = [1, 0]
    for cards in range(2, size + 1):
        derangements.append((cards - 1) * (derangements[-1] + derangements[-2]))
    return {score: orders for score in range(size + 1) if (orders := comb(size, score) * derangements[size - score])}
