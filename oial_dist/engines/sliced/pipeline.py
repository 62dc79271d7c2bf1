"""The stages that deal a block of games once and play it under several variants."""

from collections.abc import Callable, Hashable, Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards import Deck, deal
from oial_dist.cards.span import Span
from oial_dist.engines.machine import vector_bits
from oial_dist.engines.sliced.drawing import VECTORS_PER_DRAW, Page, draw
from oial_dist.engines.sliced.planes import PLANES, SCORE_PLANES
from oial_dist.engines.sliced.shuffling import Packing, order_distances, shuffle, shuffle_to_bytes
from oial_dist.engines.sliced.stages import Buffer, Stage, buffer, run
from oial_dist.engines.tallying import ScorePlanes


class Pipeline:
    """For spans of at most `most` games."""

    def __init__(self, deck: Deck, seed: int, most: int) -> None:
        self._deck, self._seed, self._width = deck, seed, vector_bits()
        self._blocks = most // self._width + 2  # A span may start and end inside a block.
        self._first_game = buffer(1, self._width)
        self._decks: dict[int, Buffer] = {}
        self._orders: dict[int, Buffer] = {}
        self.stages: list[Stage] = []

    def play(self, span: Span, games: Sequence[Buffer]) -> list[ScorePlanes]:
        """The scores in buffers that `add_game` gave. They stand until the next call."""
        self._first_game[0] = first = span.start - span.start % self._width
        blocks = -(-(span.stop - first) // self._width)
        if blocks > self._blocks:
            raise ValueError(f"games {span} do not fit this pipeline's buffers")
        run(self.stages, blocks)
        shape = (self._blocks, SCORE_PLANES, self._width // 64)
        return [ScorePlanes(planes.reshape(shape)[:blocks], first, span) for planes in games]

    def add_game(
        self, kernel: Callable[..., None], specialised_for: Hashable, *inputs: Buffer, cards: int | None = None
    ) -> Buffer:
        """Play with `kernel(specialised_for, block, cards, *inputs, scores)`, by default all cards of the deck."""
        scores = buffer(self._blocks * SCORE_PLANES, self._width)
        self._add(kernel, specialised_for, cards or self._deck.size, *inputs, scores)
        return scores

    def dealt(self, which: int = 0) -> Buffer:
        """The cards of one shuffled deck."""
        if which not in self._decks:
            deck, draws = self._deck, self._draws(which)
            self._decks[which] = buffer(deck.size * PLANES, self._width)
            packing = Packing(deck.suits, deck.packs, deck.size - deck.jokers if deck.jokers else None)
            self._add(shuffle, packing, deck.size, draws, self._decks[which])
        return self._decks[which]

    def places(self) -> NDArray[np.uint8]:
        """Each card's place in the unshuffled deck. Game 8b + q of a block is at [block, position, q, b]."""
        draws, places = self._draws(0), buffer(self._blocks * self._deck.size * VECTORS_PER_DRAW, self._width)
        self._add(shuffle_to_bytes, self._deck.packs, self._deck.size, draws, places)
        return places.view(np.uint8).reshape(self._blocks, self._deck.size, VECTORS_PER_DRAW, -1)

    def _draws(self, which: int) -> Buffer:
        layouts = deal.deck_layouts(self._deck.size)
        draws = buffer((max(map(max, layouts[-1])) + 1) * VECTORS_PER_DRAW, self._width)
        for page, layout in enumerate(layouts):
            self._add_page(Page(layout, sum(layout, ())), deal.stream(which, page), draws)
        return draws

    def random_orders(self, distances: int) -> Buffer:
        """For each turn, a random order of so many things."""
        if distances not in self._orders:
            layout, turns = deal.preference_layout(distances), self._deck.size
            per_page = sum(map(len, layout))
            pages = -(-turns * (distances - 1) // per_page)
            draws = buffer(pages * per_page * VECTORS_PER_DRAW, self._width)
            for page, part in enumerate(np.split(draws, pages)):
                self._add_page(Page(layout, tuple(range(per_page))), deal.stream(deal.PREFERENCE, page), part)
            self._orders[distances] = buffer(turns * comb(distances, 2), self._width)
            self._add(order_distances, distances, turns, draws, self._orders[distances])
        return self._orders[distances]

    def _add_page(self, page: Page, stream: int, draws: Buffer) -> None:
        key = np.array(deal.key_words(self._deck, self._seed), np.uint64)
        self._add(draw, page, self._first_game, key, stream, draws)

    def _add(self, kernel: Callable[..., None], specialised_for: Hashable, *arguments: int | Buffer) -> None:
        self.stages.append(Stage(kernel, specialised_for, self._width, *arguments))
