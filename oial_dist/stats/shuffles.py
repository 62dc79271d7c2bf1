"""Tests of whether decks are independent and uniformly shuffled.

A sample has a row a deck. Its cards are numbered from 0, and the copies of a card share a number.
"""

from math import factorial, log1p, prod
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import chdtrc

from oial_dist.stats.fit import LEAST_EXPECTED
from oial_dist.stats.tails import as_p_value, at_least, binomial_test

Decks = NDArray[np.uint8]
Counts = NDArray[np.int64]
TestName = Literal["card in a place", "all places", "neighbours", "order of two cards", "repeats"]

_CHUNK = 2048


class ShuffleTests(NamedTuple):
    p_values: dict[TestName, float]  # Each is valid on its own.
    places: Counts  # Decks by place and card.
    place_squares: float  # Pearson's sum for those counts.
    neighbour_squares: float  # The same for how often each card follows each other.
    distinct: Decks


def pearson_sum(counts: Counts, expected: NDArray[np.float64] | float) -> float:
    return float(((counts - expected) ** 2 / np.maximum(expected, 1e-9)).sum())


def examine(decks: Decks) -> ShuffleTests:
    count, size = decks.shape
    copies = np.bincount(decks[0])  # Jokers may have more or fewer than the other cards.
    kinds, shares, two_cards = len(copies), copies / size, ~np.eye(len(copies), dtype=bool)
    places, follows, precedes = (np.zeros((rows, kinds), np.int64) for rows in (size, kinds, kinds))
    for start in range(0, count, _CHUNK):
        some = decks[start : start + _CHUNK]
        np.add.at(places.ravel(), np.arange(size) * kinds + some, 1)
        np.add.at(follows.ravel(), some[:, :-1].astype(np.intp) * kinds + some[:, 1:], 1)
        first = np.argsort(some, kind="stable")[:, copies.cumsum() - copies].astype(np.uint8)
        precedes += (first[:, :, None] < first[:, None, :]).sum(axis=0, dtype=np.uint16)
    distinct = decks[np.unique(np.ascontiguousarray(decks).view(f"V{size}"), return_index=True)[1]]
    squares = pearson_sum(places, count * copies / size)
    leading, following = (copies[cards] for cards in np.nonzero(two_cards))
    one, other = (copies[cards] for cards in np.triu_indices(kinds, 1))
    p_values: dict[TestName, float] = {
        "card in a place": _worst_cell(places, count, shares),
        "all places": 1.0,
        # In one deck this count is hypergeometric. The binomial is a little wider, and so safe.
        "neighbours": _worst_cell(follows[two_cards], count * leading, following / size),
        "order of two cards": _worst_cell(precedes[np.triu(two_cards)], count, one / (one + other)),
        "repeats": _repeats(count, len(distinct), factorial(size) // prod(map(factorial, copies))),
    }
    if kinds > 1 and count * copies.min() >= LEAST_EXPECTED * size:
        # A deck holds each card a fixed number of times, which stretches the sum by size / (size - 1).
        p_values["all places"] = float(chdtrc((size - 1) * (kinds - 1), squares * (size - 1) / size))
    neighbour_squares = pearson_sum(follows[two_cards], count * leading * following / size)
    return ShuffleTests(p_values, places, squares, neighbour_squares, distinct)


def steps(decks: Decks, seed: int) -> Decks:
    """Each deck but the first, with every card numbered by its place in the deck before.

    Copies of a card are told apart at random, so the steps between fair decks are fair decks of unlike cards.
    """
    chance, places = np.random.default_rng(seed), np.empty_like(decks)
    for start in range(0, len(decks), _CHUNK):
        some = decks[start : start + _CHUNK]
        places[start : start + _CHUNK] = np.argsort(some + chance.random(some.shape))
    moved = np.empty_like(decks[1:])
    np.put_along_axis(moved, places[1:], places[:-1], axis=1)
    return moved


def _worst_cell(counts: Counts, trials: ArrayLike, chances: ArrayLike) -> float:
    """The exact test of every count, with Bonferroni's correction for their number."""
    if not counts.size:
        return 1.0
    trials, chances = np.broadcast_to(trials, counts.shape), np.broadcast_to(chances, counts.shape)
    laws = set(zip(trials.ravel().tolist(), chances.ravel().tolist(), strict=True))
    alike = {law: counts[(trials == law[0]) & (chances == law[1])] for law in laws}
    worst = min(binomial_test(int(n), *law) for law, some in alike.items() for n in (some.min(), some.max()))
    return as_p_value(counts.size * worst)


def _repeats(count: int, distinct: int, orders: int) -> float:
    """The shortfall of distinct decks is a sum of independent coins, so a binomial with its mean bounds its tail."""
    if orders <= count:
        return as_p_value(at_least(orders - distinct, orders, (1 - 1 / orders) ** count))
    seen_before = -np.expm1(np.arange(count) * log1p(-1 / orders))
    return as_p_value(at_least(count - distinct, count, float(seen_before.mean())))
