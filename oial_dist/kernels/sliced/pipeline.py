"""The stages that deal a block of games once and play it under several variants."""

from collections.abc import Callable, Sequence
from math import comb

import numpy as np

from oial_dist.games import deal
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.kernels.machine import vector_bits
from oial_dist.kernels.sliced import accordion, matching, original, top_card
from oial_dist.kernels.sliced.drawing import VECTORS_PER_DRAW, Page, draw
from oial_dist.kernels.sliced.planes import PLANES, SCORE_PLANES
from oial_dist.kernels.sliced.preference import Rules, order_distances
from oial_dist.kernels.sliced.shuffling import Packing, shuffle
from oial_dist.kernels.sliced.stages import Buffer, Stage, buffer, run
from oial_dist.kernels.sliced.vectors import Value
from oial_dist.kernels.tallying import Scores
from oial_dist.model.scoring import score_scale
from oial_dist.model.span import Span

# Each takes the dealt cards and one more buffer: a second deck, or random preferences.
Kernel = Callable[[Rules, Value, Value, Value, Value, Value], None]


def _accordion_kernel(variant: Variant) -> Kernel:
    if variant.cascade == "none":  # The card just dealt is a whole pile, whatever `moves` says.
        return accordion.no_cascade
    if variant.moves == "top_card":
        return top_card.top_card
    return accordion.leftmost if variant.cascade == "leftmost" else accordion.rightmost


KERNELS: dict[str, Callable[[Variant], Kernel]] = {
    "accordion": _accordion_kernel,
    "original": lambda _variant: original.original,
    "until_miss": lambda _variant: matching.until_miss,
    "all_pairs": lambda _variant: matching.all_pairs,
}


class Pipeline:
    """For variants of one deck, and spans of at most `most` games."""

    def __init__(self, variants: Sequence[Variant], seed: int, most: int) -> None:
        self._deck, self._seed, self._width = variants[0].deck, seed, vector_bits()
        self._blocks = most // self._width + 2  # A span may start and end inside a block.
        self._first_game = buffer(1, self._width)
        self._decks: dict[int, Buffer] = {}
        self._orders: dict[int, Buffer] = {}
        self.stages: list[Stage] = []
        self._scores = {variant: self._add_game(variant) for variant in variants}

    def play(self, span: Span) -> dict[Variant, Scores]:
        """The scores stand until the next call."""
        self._first_game[0] = first = span.start - span.start % self._width
        blocks = -(-(span.stop - first) // self._width)
        if blocks > self._blocks:
            raise ValueError(f"games {span} do not fit this pipeline's buffers")
        run(self.stages, blocks)
        shape = (self._blocks, SCORE_PLANES, self._width // 64)
        return {
            variant: Scores(planes.reshape(shape)[:blocks], first, span) for variant, planes in self._scores.items()
        }

    def _add_game(self, variant: Variant) -> Buffer:
        cards = extra = self._dealt(0)
        if GAMES[variant.game].decks == 2:
            extra = self._dealt(1)
        elif variant.prefer == "random":
            extra = self._random_orders(len(variant.reach))
        score_bits = 6 if max(score_scale(variant)) < 64 else SCORE_PLANES
        rules = Rules(variant.reach, variant.match, variant.prefer, score_bits)
        scores = buffer(self._blocks * SCORE_PLANES, self._width)
        self._add(KERNELS[variant.game](variant), rules, self._deck.size, cards, extra, scores)
        return scores

    def _dealt(self, which: int) -> Buffer:
        if which not in self._decks:
            deck, layouts = self._deck, deal.deck_layouts(self._deck.size)
            draws = buffer((max(map(max, layouts[-1])) + 1) * VECTORS_PER_DRAW, self._width)
            for page, layout in enumerate(layouts):
                self._add_page(Page(layout, sum(layout, ())), deal.stream(which, page), draws)
            self._decks[which] = buffer(deck.size * PLANES, self._width)
            self._add(shuffle, Packing(deck.suits, deck.packs), deck.size, draws, self._decks[which])
        return self._decks[which]

    def _random_orders(self, distances: int) -> Buffer:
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

    def _add(
        self, kernel: Callable[..., None], specialised_for: Rules | Page | Packing | int, *arguments: int | Buffer
    ) -> None:
        self.stages.append(Stage(kernel, specialised_for, self._width, *arguments))
