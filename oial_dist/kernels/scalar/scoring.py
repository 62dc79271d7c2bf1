"""Which scalar kernel plays a variant."""

from collections.abc import Callable

import numpy as np

from oial_dist.games.cards import MAX_CARDS
from oial_dist.games.deal import preference_layout
from oial_dist.games.players import search_too_large
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.kernels.scalar import games
from oial_dist.kernels.scalar.dealing import Cards, make_source
from oial_dist.kernels.scalar.rules import encode
from oial_dist.kernels.scalar.search import make_room, search_decks
from oial_dist.kernels.scalar.seen import MAX_MEBIBYTES


def _accordion(variant: Variant, decks: Cards, seed: int, first_index: int) -> Cards:
    scores, size = np.empty(len(decks), np.uint8), decks.shape[1]
    if variant.player == "fixed":
        chance = make_source(variant.deck, seed, (preference_layout(len(variant.reach)),))
        games.fixed(decks, encode(variant), chance, np.uint64(first_index), scores)
    elif not search_decks(
        decks, encode(variant), size if variant.player == "hindsight" else 1, make_room(size), scores
    ):
        raise search_too_large(variant, f"{MAX_MEBIBYTES} MiB")
    return scores


def _original(variant: Variant, decks: Cards, _seed: int, _first_index: int) -> Cards:
    scores = np.empty(len(decks), np.uint8)
    games.original(decks, encode(variant), scores)
    return scores


def _until_miss(_variant: Variant, decks: Cards, _seed: int, _first_index: int) -> Cards:
    unbroken = np.logical_and.accumulate(np.equal(*np.hsplit(decks, 2)), axis=1)
    return np.asarray(unbroken.sum(axis=1), np.uint8)


def _all_pairs(_variant: Variant, decks: Cards, _seed: int, _first_index: int) -> Cards:
    return np.asarray(np.equal(*np.hsplit(decks, 2)).sum(axis=1), np.uint8)


KERNELS: dict[str, Callable[[Variant, Cards, int, int], Cards]] = {
    "accordion": _accordion,
    "original": _original,
    "until_miss": _until_miss,
    "all_pairs": _all_pairs,
}


def score_rows(variant: Variant, decks: Cards, seed: int, first_index: int) -> Cards:
    if not 0 < decks.shape[1] <= GAMES[variant.game].decks * MAX_CARDS or decks.max() > 63:
        raise ValueError("the kernels check no bounds, and these are not rows of card codes")
    # A writable, contiguous copy if need be: any other kind of array would be compiled for anew.
    return KERNELS[variant.game](variant, np.require(decks, np.uint8, ["C", "W"]), seed, first_index)
