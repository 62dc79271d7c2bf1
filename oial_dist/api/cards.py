"""The functions for given cards. They need no store, and record nothing."""

import os
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from oial_dist import config
from oial_dist.api.unrecorded import Advice
from oial_dist.base.arguments import called_from_python
from oial_dist.base.quantities import parse_index
from oial_dist.config import Rules, words_of
from oial_dist.play.advice import advise_written
from oial_dist.play.arrays import deal_array, score_array
from oial_dist.play.decks import PlayedDeck, play_written, replay_index
from oial_dist.readers.deck_arrays import Decks, written

Cards = str | Iterable[str] | Iterable[int]


@called_from_python()
def deals(
    rules: Rules = "classic",
    games: int | float | str | range = 1,
    *,
    seed: int = 0,
    config_dir: str | os.PathLike[str] | None = None,
) -> NDArray[np.uint8]:
    """The cards of the first `games` games of `seed`, or of a range of indices: a row a game, first dealt first."""
    return deal_array(_settings(rules, seed, config_dir), games)


@called_from_python()
def score(
    decks: Decks,
    rules: Rules = "classic",
    *,
    seed: int = 0,
    first: int = 0,
    config_dir: str | os.PathLike[str] | None = None,
) -> NDArray[np.int64]:
    """The score of each deck. Under rules that search, the array is a masked one, which hides undecided games.

    Rules that choose at random toss the coins of game `first` of `seed` for the first deck, and so on.
    """
    return score_array(_settings(rules, seed, config_dir), decks, parse_index("first", first))


@called_from_python()
def play_deck(
    cards: Cards | int,
    rules: Rules = "classic",
    *,
    seed: int = 0,
    partial: bool = False,
    config_dir: str | os.PathLike[str] | None = None,
) -> PlayedDeck:
    """Play one deck: its cards in any notation, or the index of a game of `seed`. `partial` allows a few cards."""
    settings = _settings(rules, seed, config_dir)
    if not isinstance(cards, Iterable):
        return replay_index(settings, parse_index("cards", cards))
    return play_written(settings, written(cards), partial)


@called_from_python()
def advise(
    row: Cards | None = None,
    left: Cards | None = None,
    *,
    dealt: Cards | None = None,
    rules: Rules = "classic",
    target: int | None = None,
    games: int | float | str | None = None,
    seed: int = 0,
    config_dir: str | os.PathLike[str] | None = None,
) -> Advice:
    """Every way to play on, as `oial advise` gives them: from the `row` and the cards `left`, or those `dealt`."""
    settings = config.load(words_of(rules, {}, target=target, games=games, seed=seed), config_dir)
    given = advise_written(settings, *(None if cards is None else written(cards) for cards in (row, left, dealt)))
    return Advice(given, settings)


def _settings(rules: Rules, seed: int, config_dir: config.ConfigDir) -> config.Settings:
    return config.load_again([*config.rules_words(rules), config.override("seed", seed)], config_dir)
