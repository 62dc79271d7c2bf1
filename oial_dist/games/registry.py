"""The games, and what the rest of the product needs to know about each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from oial_dist.games import accordion, matching, original, players
from oial_dist.games.cards import Card
from oial_dist.games.deal import preference, shuffled
from oial_dist.games.table import Chance, Playthrough, Step
from oial_dist.games.variant import Variant

Play = Callable[[Sequence[Card], Variant, Chance], Playthrough]


@dataclass(frozen=True)
class Game:
    play: Play
    fields: tuple[str, ...]  # The fields that may differ from their defaults.
    scores: Callable[[int], range]  # The scale of scores for a deck of this size, best first.
    win: Callable[[int], int]  # The score, or better, that wins with a deck of this size.
    unit: str  # What the score counts.
    decks: int = 1
    higher_is_better: bool = False
    law: Callable[[int], dict[int, int]] | None = None
    version: int = 1  # Changes with behaviour, never with speed. It is part of every series key.


def _count_piles(steps: Iterable[Step], empty_piles: int = 0) -> Playthrough:
    record = tuple(steps)
    piles = tuple(map(len, record[-1].row)) + (0,) * empty_piles
    return Playthrough(len(piles), piles, record)


def _play_accordion(cards: Sequence[Card], variant: Variant, chance: Chance) -> Playthrough:
    if variant.player == "fixed":
        return _count_piles(accordion.play_fixed(cards, variant, chance))
    return _count_piles(players.play_searching(cards, variant))


def _matching_game(
    score: Callable[[Sequence[Card]], int], win: Callable[[int], int], law: Callable[[int], dict[int, int]]
) -> Game:
    return Game(
        play=lambda cards, _variant, _chance: Playthrough(score(cards), (), ()),
        fields=("deck.ranks", "deck.suits"),
        scores=lambda size: range(size, -1, -1),
        win=win,
        unit="pairs",
        decks=2,
        higher_is_better=True,
        law=law,
    )


_DECK_FIELDS = ("deck.ranks", "deck.suits", "deck.packs")

GAMES = {
    "accordion": Game(
        play=_play_accordion,
        fields=(*_DECK_FIELDS, "reach", "match", "moves", "cascade", "prefer", "player"),
        scores=lambda size: range(1, size + 1),
        win=lambda _size: 1,
        unit="piles",
    ),
    "original": Game(
        play=lambda cards, variant, _chance: _count_piles(original.play_original(cards, variant), empty_piles=1),
        fields=(*_DECK_FIELDS, "reach", "prefer"),
        scores=lambda size: range(1, size + 2),
        win=lambda _size: 1,
        unit="piles",
    ),
    "until_miss": _matching_game(matching.until_miss, lambda size: size, matching.until_miss_law),
    "all_pairs": _matching_game(matching.all_pairs, lambda _size: 1, matching.all_pairs_law),
}


def deal(variant: Variant, seed: int, index: int) -> tuple[Card, ...]:
    """The cards of one game, first dealt first. With two decks, the second follows the first."""
    return tuple(
        card for which in range(GAMES[variant.game].decks) for card in shuffled(variant.deck, seed, index, which)
    )


def play(variant: Variant, cards: Sequence[Card], seed: int = 0, index: int = 0) -> Playthrough:
    """Play any non-empty sequence of cards. The seed and index matter to `prefer: random` alone."""
    return GAMES[variant.game].play(cards, variant, partial(preference, variant.deck, variant.reach, seed, index))
