"""Deals, drawn or in order, and random preferences. The sliced engine shares none of it, so each checks the other."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards import Deck, chacha
from oial_dist.cards.deal import PREFERENCE, WORDS_PER_PAGE, Layout, deck_layouts, key_words, rejected_below, stream
from oial_dist.cards.orders import nth_order
from oial_dist.cards.span import Span
from oial_dist.engines.bits import as_word, count_bits
from oial_dist.engines.compiling import helper, kernel

Cards = NDArray[np.uint8]
Word = np.uint32
Words = NDArray[Word]

_LOW = 2**32 - 1
_TILE = 256  # Games shuffled side by side, which spares the mispredicted branch that each card would cost.
_stream = helper(stream)


class DrawSource(NamedTuple):
    """What draws are made from, and room to make them in."""

    start: Words  # ChaCha's state before its rounds.
    state: Words
    bounds: NDArray[np.int64]  # By page, word and draw; a zero ends a word's draws.
    thresholds: NDArray[np.int64]
    draws: NDArray[np.int64]  # By word and draw, of the last page drawn.
    game: NDArray[np.uint64]  # Whose page that was.


def make_source(deck: Deck, seed: int, layouts: tuple[Layout, ...]) -> DrawSource:
    bounds, thresholds = _as_arrays(layouts)
    start = np.array([*chacha.CONSTANTS, *key_words(deck, seed), 0, 0, 0, 0], np.uint32)
    return DrawSource(start, start.copy(), bounds, thresholds, bounds[0].copy(), np.zeros(1, np.uint64))


@cache
def _as_arrays(layouts: tuple[Layout, ...]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    longest = max(len(bounds) for layout in layouts for bounds in layout) + 1
    bounds = np.array([[word + (0,) * (longest - len(word)) for word in layout] for layout in layouts], np.int64)
    return bounds, np.array([list(map(rejected_below, layout)) for layout in layouts], np.int64)


def deal_span(deck: Deck, decks: int, seed: int, span: Span) -> Cards:
    """A row of card codes for each game, with its `decks` decks one after the other."""
    cards = np.empty((span.size, decks, deck.size), np.uint8)
    unshuffled = np.array([card.code for card in deck.cards], np.uint8)
    _deal(make_source(deck, seed, deck_layouts(deck.size)), unshuffled, np.uint64(span.start), cards)
    return cards.reshape(span.size, decks * deck.size)


@kernel
def _deal(source: DrawSource, unshuffled: Cards, first: np.uint64, cards: Cards) -> None:
    games, decks, size = cards.shape
    below = np.empty((256, _TILE), np.uint8)  # By bound and game.
    for start in range(0, games, _TILE):
        count = min(_TILE, games - start)
        for which in range(decks):
            for game in range(count):
                _draw_all_pages(source, first + np.uint64(start + game), which, below, game)
            _put_cards_back(below, size, count)
            for game in range(count):
                for position in range(size):
                    cards[start + game, which, position] = unshuffled[below[np.uint64(size - position), game]]


@helper
def _draw_all_pages(source: DrawSource, index: np.uint64, which: int, below: Cards, game: int) -> None:
    below[1, game] = 0
    for page in range(len(source.bounds)):
        _draw_page(source, page, index, _stream(which, page))
        for word in range(WORDS_PER_PAGE):
            for draw in range(source.draws.shape[1]):
                below[np.uint64(source.bounds[page, word, draw]), np.uint64(game)] = source.draws[word, draw]


@helper
def _put_cards_back(below: Cards, size: int, count: int) -> None:
    """Turn places among the cards left into places in the whole deck: each earlier card may move one up."""
    for left in range(1, size):
        places = below[left]
        for earlier in range(left + 1, size + 1):
            drawn = below[earlier]
            for game in range(count):
                places[game] += places[game] >= drawn[game]


@helper
def draw_distance(source: DrawSource, index: np.uint64, turn: int, reach: int, open_distances: int) -> int:
    """The open distance that comes first in this turn's random order. Distances are bits of a set."""
    per_turn = count_bits(reach) - 1
    turns_per_word = (source.draws.shape[1] - 1) // per_turn
    page, turn_on_page = divmod(turn, WORDS_PER_PAGE * turns_per_word)
    if source.start[14] != _stream(PREFERENCE, page) or source.game[0] != index:
        _draw_page(source, as_word(0), index, _stream(PREFERENCE, page))
    word, turn_in_word = divmod(turn_on_page, turns_per_word)
    for draw in range(per_turn):
        later = reach
        for _ in range(source.draws[word, turn_in_word * per_turn + draw]):
            later &= later - 1
        if later & -later & open_distances:
            return later & -later
        reach ^= later & -later
    return reach


@helper
def _draw_page(source: DrawSource, layout: int, index: np.uint64, stream: int) -> None:
    start, half = source.start, np.int64(index & np.uint64(1))
    start[12], start[13], start[14], start[15] = index >> np.uint64(1), index >> np.uint64(33), stream, 0
    source.game[0] = index
    unsettled = (1 << WORDS_PER_PAGE) - 1
    while unsettled:
        _chacha(start, source.state)
        start[15] += 1
        for place in range(WORDS_PER_PAGE):
            if unsettled >> place & 1:
                word, draw = np.int64(source.state[half * WORDS_PER_PAGE + place]), 0
                while source.bounds[layout, place, draw]:
                    product = word * source.bounds[layout, place, draw]
                    source.draws[place, draw], word = product >> 32, product & _LOW
                    draw += 1
                if word >= source.thresholds[layout, place]:
                    unsettled ^= 1 << place


@helper
def _chacha(start: Words, state: Words) -> None:
    a0, a1, a2, a3 = start[0], start[1], start[2], start[3]
    b0, b1, b2, b3 = start[4], start[5], start[6], start[7]
    c0, c1, c2, c3 = start[8], start[9], start[10], start[11]
    d0, d1, d2, d3 = start[12], start[13], start[14], start[15]
    for _ in range(chacha.ROUNDS // 2):
        a0, b0, c0, d0 = _quarter_round(a0, b0, c0, d0)
        a1, b1, c1, d1 = _quarter_round(a1, b1, c1, d1)
        a2, b2, c2, d2 = _quarter_round(a2, b2, c2, d2)
        a3, b3, c3, d3 = _quarter_round(a3, b3, c3, d3)
        a0, b1, c2, d3 = _quarter_round(a0, b1, c2, d3)
        a1, b2, c3, d0 = _quarter_round(a1, b2, c3, d0)
        a2, b3, c0, d1 = _quarter_round(a2, b3, c0, d1)
        a3, b0, c1, d2 = _quarter_round(a3, b0, c1, d2)
    mixed = (a0, a1, a2, a3, b0, b1, b2, b3, c0, c1, c2, c3, d0, d1, d2, d3)
    for place in range(16):
        state[place] = start[place] + mixed[place]


@helper
def _quarter_round(a: Word, b: Word, c: Word, d: Word) -> tuple[Word, Word, Word, Word]:
    a, d = _add_mix_rotate(a, b, d, as_word(16))
    c, b = _add_mix_rotate(c, d, b, as_word(12))
    a, d = _add_mix_rotate(a, b, d, as_word(8))
    c, b = _add_mix_rotate(c, d, b, as_word(7))
    return a, b, c, d


@helper
def _add_mix_rotate(total: Word, addend: Word, mixed: Word, turn: int) -> tuple[Word, Word]:
    total = np.uint32(total + addend)
    mixed = np.uint32(mixed ^ total)
    return total, np.uint32(mixed << turn | mixed >> 32 - turn)


def enumerate_span(deck: Deck, span: Span) -> Cards:
    """A row of card codes for each of these distinct orders of the deck."""
    distinct = sorted(set(deck.cards))
    orders = np.empty((span.size, deck.size), np.uint8)
    orders[0] = [distinct.index(card) for card in nth_order(deck, span.start)]
    _follow_first_row(orders)
    return np.array([card.code for card in distinct], np.uint8)[orders]


@kernel
def _follow_first_row(orders: Cards) -> None:
    """Make each row the lexicographic successor of the one before."""
    last = orders.shape[1] - 1
    for number in range(1, len(orders)):
        before, order = orders[number - 1], orders[number]
        pivot, larger = last - 1, last
        while before[pivot] >= before[pivot + 1]:
            pivot -= 1
        while before[larger] <= before[pivot]:
            larger -= 1
        for position in range(last + 1):
            order[position] = before[position if position <= pivot else last + pivot + 1 - position]
        order[pivot], order[last + pivot + 1 - larger] = before[larger], before[pivot]
