"""Deals: a pure function of deck, seed and game index. docs/deal.md specifies it, and it never changes.

A game's randomness comes in pages of eight 32-bit words, and each word makes several exactly uniform draws.
"""

from functools import cache, lru_cache
from itertools import count
from math import factorial, prod

from oial_dist.cards import Card, Deck, chacha

DEAL_VERSION = 1

# Each use of randomness has its own streams. Uses 0 and 1 are the first deck and the second.
PREFERENCE = 2
WORDS_PER_PAGE = 8

# For each word of a page, the bounds of its draws in the order in which they are made.
Layout = tuple[tuple[int, ...], ...]

# Every bound from 2 to 52 once, grouped by a search for products that nearly divide 2^32: one deal in 2,300
# has a rejected word. Each group is also two runs with products below 2^16, so vectors can use 16-bit lanes.
_FIRST_PAGE: Layout = (
    (38, 26, 25, 2, 45, 42, 23),
    (39, 14, 8, 34, 27, 21),
    (47, 30, 28, 37, 35, 7, 4),
    (52, 19, 18, 46, 15, 10, 5),
    (36, 33, 29, 49, 48),
    (50, 24, 22, 41, 32, 31),
    (20, 17, 12, 3, 51, 43, 16),
    (40, 13, 9, 44, 11, 6),
)


@cache
def deck_layouts(size: int) -> tuple[Layout, ...]:
    """The pages that hold a draw below every bound up to `size`. Beyond 52 a word has three."""
    starts = range(53, size + 1, 3 * WORDS_PER_PAGE)
    later = (
        tuple(tuple(range(low, low + 3)) for low in range(start, start + 3 * WORDS_PER_PAGE, 3)) for start in starts
    )
    return (_FIRST_PAGE, *later)


@cache
def preference_layout(distances: int) -> Layout:
    """Every page of `prefer: random`: as many turns a word, up to 7, as keep its product within 2^25."""
    turns = max(turns for turns in range(1, 8) if factorial(distances) ** turns <= 2**25)
    return (tuple(range(distances, 1, -1)) * turns,) * WORDS_PER_PAGE


def key_words(deck: Deck, seed: int) -> tuple[int, ...]:
    """The deck is part of the key, so different decks are dealt independently under one seed."""
    return seed & 0xFFFFFFFF, seed >> 32, deck.ranks, deck.suits, deck.packs, deck.jokers, 0, 0


def stream(use: int, page: int) -> int:
    return use << 16 | page


def rejected_below(bounds: tuple[int, ...]) -> int:
    """A word is rejected if what its draws leave of it is below this (Lemire's method, batched)."""
    return 2**32 % prod(bounds)


@lru_cache(maxsize=16)
def page_words(key: tuple[int, ...], index: int, stream: int, attempt: int) -> list[int]:
    """Games 2k and 2k + 1 take the two halves of block k."""
    counter, half = divmod(index, 2)
    words = chacha.block(key, (counter & 0xFFFFFFFF, counter >> 32, stream, attempt))
    return words[half * WORDS_PER_PAGE : (half + 1) * WORDS_PER_PAGE]


def _page_draws(key: tuple[int, ...], index: int, stream: int, layout: Layout) -> list[tuple[int, int]]:
    """Each bound of the page in order, with its draw."""
    drawn = []
    for place, bounds in enumerate(layout):
        attempts = (page_words(key, index, stream, attempt)[place] for attempt in count())
        word = next(word for word in attempts if word * prod(bounds) % 2**32 >= rejected_below(bounds))
        for bound in bounds:
            draw, word = divmod(word * bound, 2**32)
            drawn.append((bound, draw))
    return drawn


def shuffled(deck: Deck, seed: int, index: int, which: int = 0) -> tuple[Card, ...]:
    """Each card is drawn from those that are left, which stay in order."""
    below = {1: 0}
    for page, layout in enumerate(deck_layouts(deck.size)):
        below.update(_page_draws(key_words(deck, seed), index, stream(which, page), layout))
    left = list(deck.cards)
    return tuple(left.pop(below[len(left)]) for _ in deck.cards)


def preference(deck: Deck, reach: tuple[int, ...], seed: int, index: int, turn: int) -> tuple[int, ...]:
    """The distances in a uniformly random order, drawn as cards are, for one turn of one game."""
    layout, per_turn = preference_layout(len(reach)), len(reach) - 1
    page, first = divmod(turn * per_turn, sum(map(len, layout)))
    drawn = _page_draws(key_words(deck, seed), index, stream(PREFERENCE, page), layout)
    left = list(reach)
    return (*[left.pop(draw) for _bound, draw in drawn[first : first + per_turn]], *left)
