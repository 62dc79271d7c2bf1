"""A game in the hands of a person: the choices that are open, undo, hints, and the sealed deck."""

import hashlib
import secrets
from functools import partial
from typing import NamedTuple

import numpy as np

from oial_dist import kernels
from oial_dist.games import accordion, players, registry
from oial_dist.games.cards import Card
from oial_dist.games.deal import preference
from oial_dist.games.table import Move, Row, Step
from oial_dist.games.variant import Variant


class SealedDeal(NamedTuple):
    """Cards from the system's randomness. The salt keeps a small deck from being found by trying every order."""

    cards: tuple[Card, ...]
    salt: str

    @classmethod
    def draw(cls, variant: Variant) -> "SealedDeal":
        deck, decks = variant.deck, range(registry.GAMES[variant.game].decks)
        cards = tuple(card for _ in decks for card in secrets.SystemRandom().sample(deck.cards, deck.size))
        return cls(cards, secrets.token_hex(16))

    @property
    def secret(self) -> str:
        return " ".join([self.salt, *map(str, self.cards)])

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.secret.encode("ascii")).hexdigest()


class Sitting:
    """The turns taken so far. Where the rules leave no choice, a turn is a card and all that follows from it."""

    def __init__(self, variant: Variant, cards: tuple[Card, ...]) -> None:
        self.variant, self.cards = variant, cards
        self.aids: set[str] = set()
        self._turns: list[tuple[Step, ...]] = []
        self._forced = None if variant.game == "accordion" else registry.play(variant, cards)
        self._chance = partial(preference, variant.deck, variant.reach, secrets.randbits(64), 0)

    @property
    def steps(self) -> list[Step]:
        return [step for turn in self._turns for step in turn]

    @property
    def last(self) -> Step:
        return self._turns[-1][-1] if self._turns else Step(0, None, ())

    @property
    def choices(self) -> list[Move]:
        """The moves of which one must be made before the next card is dealt."""
        return [] if self._forced else open_moves(self.last, self.variant)

    @property
    def is_over(self) -> bool:
        if self.variant.game == "until_miss" and self._forced and self.last.dealt > self._forced.score:
            return True
        return self.last.dealt == len(self.cards) // registry.GAMES[self.variant.game].decks and not self.choices

    @property
    def score(self) -> int:
        """Of a game that is over."""
        return self._forced.score if self._forced else len(self.last.row)

    def deal(self) -> None:
        dealt = self.last.dealt + 1
        forced = tuple(step for step in self._forced.steps if step.dealt == dealt) if self._forced else ()
        row: Row = () if self._forced else (*self.last.row, (self.cards[dealt - 1],))
        self._turns.append(forced or (Step(dealt, None, row),))

    def make(self, move: Move) -> None:
        self._turns.append((Step(self.last.dealt, move, accordion.after(move, self.last.row, self.variant)),))

    def undo(self) -> bool:
        """Take back the last move or card, and say whether there was one."""
        if not self._turns:
            return False
        self._turns.pop()
        self.aids.add("undo")
        return True

    def hint(self) -> Move | None:
        """One of `choices`, if there are any. It looks at the undealt cards only under `player: hindsight`."""
        self.aids.add("hint")
        if not self.choices:
            return None
        if self.variant.moves == "pile" and self.variant.cascade != "none":
            return self._search()[0]
        return self._habit()

    def finish(self) -> None:
        """Let the rules' own player take over."""
        if self.variant.player != "fixed":
            self.aids.add("hint")
        while not self.is_over:
            if not self.choices:
                self.deal()
            elif self.variant.player == "fixed":
                self.make(self._habit())
            else:
                for move in self._search():
                    self.make(move)

    def _search(self) -> players.Line:
        if self.variant.player == "hindsight":
            return _line_with_hindsight(self.last.row, self.cards[self.last.dealt :], self.variant)
        return players.greedy_line(self.last.row, self.variant)

    def _habit(self) -> Move:
        moves_made = len(self._turns) - self.last.dealt
        move = accordion.fixed_move(self.last.row, self.variant, self._chance, moves_made)
        assert move is not None
        return move


def open_moves(last: Step, variant: Variant) -> list[Move]:
    """`prefer` and the order of a cascade are habits, which a person may break. `cascade: none` is a rule."""
    if variant.cascade != "none":
        return accordion.legal_moves(last.row, variant)
    return accordion.moves_of(len(last.row) - 1, last.row, variant) if last.row and not last.move else []


def _line_with_hindsight(row: Row, undealt: tuple[Card, ...], variant: Variant) -> players.Line:
    """The first line that keeps the best score in reach. The compiled search copes with deals that Python's cannot."""
    outcomes = list(players.settle(row, 0, variant, set()))
    if len(outcomes) == 1:
        return outcomes[0][1]

    def final_score(settled: Row) -> int:
        # Dealt one by one, a settled row's top cards make no move, so they and the rest are a deal of their own.
        cards = [card.code for card in (*(pile[-1] for pile in settled), *undealt)]
        return int(kernels.score_decks(variant, np.array([cards], dtype=np.uint8))[0])

    return min(outcomes, key=lambda outcome: final_score(outcome[0]))[1]
