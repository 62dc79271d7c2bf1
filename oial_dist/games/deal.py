"""Deals: a pure function of deck, seed and game index."""

import random

from oial_dist.games.cards import Card, Deck

DEAL_VERSION = 0
MAX_SEED = 2**64 - 1
MAX_INDEX = 2**63


def shuffled(deck: Deck, seed: int, index: int, which: int = 0) -> tuple[Card, ...]:
    return tuple(random.Random(f"{seed} {index} {which}").sample(deck.cards, deck.size))


def preference(reach: tuple[int, ...], seed: int, index: int, move: int) -> tuple[int, ...]:
    return tuple(random.Random(f"{seed} {index} move {move}").sample(reach, len(reach)))
