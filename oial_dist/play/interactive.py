"""A game in the hands of a person: the choices that are open, undo, hints, and the sealed deck."""

import hashlib
import secrets
from typing import NamedTuple

from oial_dist.cards import Card
from oial_dist.games import Variant
from oial_dist.games.choices import GameOfChoices
from oial_dist.games.steps import START, Move, Step
from oial_dist.play.advice import advise


class SealedDeal(NamedTuple):
    """The salt keeps a small deck from being found by trying every order."""

    cards: tuple[Card, ...]
    salt: str

    @classmethod
    def draw(cls, variant: Variant) -> "SealedDeal":
        """From the system's randomness."""
        deck, decks = variant.deck, range(variant.decks)
        return cls.of(tuple(card for _ in decks for card in secrets.SystemRandom().sample(deck.cards, deck.size)))

    @classmethod
    def of(cls, cards: tuple[Card, ...]) -> "SealedDeal":
        return cls(cards, secrets.token_hex(16))

    @property
    def secret(self) -> str:
        return " ".join([self.salt, *map(str, self.cards)])

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.secret.encode("ascii")).hexdigest()


class Hint(NamedTuple):
    move: Move
    reason: str


class InteractiveGame:
    """The turns taken so far. Where the rules leave no choice, a turn is a card and all that follows from it."""

    def __init__(self, variant: Variant, cards: tuple[Card, ...], numbered: tuple[int, int] | None = None) -> None:
        """A deal that is `numbered` by a seed and an index keeps its coins, and so finishes as its replay does."""
        self.variant, self.cards = variant, cards[variant.cut]
        self.aids: set[str] = set()
        self.turns: list[tuple[Step, ...]] = []
        self._rules = variant if isinstance(variant, GameOfChoices) else None
        self._forced = None if self._rules else variant.play(cards)
        self._coins = numbered or (secrets.randbits(64), 0)

    @property
    def steps(self) -> list[Step]:
        return [step for turn in self.turns for step in turn]

    @property
    def last(self) -> Step:
        return self.turns[-1][-1] if self.turns else START

    @property
    def has_choices(self) -> bool:
        return self._rules is not None

    @property
    def choices(self) -> list[Move]:
        """The moves of which one must be made before the next card is dealt."""
        return self._rules.legal_moves(self.last) if self._rules else []

    @property
    def is_over(self) -> bool:
        if self._forced:
            return len(self.steps) == len(self._forced.steps)
        return self.last.dealt == len(self.cards) and not self.choices

    @property
    def score(self) -> int:
        """Of a game that is over."""
        return self._forced.score if self._forced else len(self.last.row)

    @property
    def score_so_far(self) -> int:
        if self.variant.tableau.in_pairs:
            return sum(one == other for one, other in (step.row for step in self.steps))
        return len(self.last.row)

    def deal(self) -> None:
        if self._forced:
            self.turns.append(tuple(step for step in self._forced.steps if step.dealt == self.last.dealt + 1))
        else:
            self.turns.append((self.last.with_card(self.cards[self.last.dealt]),))

    def make(self, move: Move) -> None:
        assert self._rules
        self.turns.append((self._rules.after(self.last, move),))

    def go_to_choice(self) -> None:
        """Deal, and make each only move, until there are several or the game is over."""
        while not self.is_over and len(choices := self.choices) < 2:
            if choices:
                self.make(choices[0])
            else:
                self.deal()

    def undo(self) -> bool:
        """Take back the last move or card, and say whether there was one."""
        if not self.turns:
            return False
        self.turns.pop()
        self.aids.add("undo")
        return True

    def hint(self, target: int) -> Hint | None:
        """One of `choices`, if there are any."""
        self.aids.add("hint")
        rules, choices = self._rules, self.choices
        if not rules or not choices:
            return None
        if len(choices) == 1:
            return Hint(choices[0], "It is the only move.")
        if rules.sees_undealt or rules.why_no_advice:
            habit = f"It is the habit of the rules' own player, since {rules.why_no_advice}."
            reason = "It is the best move for a player who sees the deck." if rules.sees_undealt else habit
            return Hint(rules.choose(rules.turn(*self._state()))[0], reason)
        advice = advise(rules, self.last, sorted(self.cards[self.last.dealt :]), target)
        return Hint(Move(**advice.options[0].moves[0]), advice.reason())

    def finish(self) -> None:
        """Let the rules' own player take over."""
        if self.variant.searches:
            self.aids.add("hint")
        for step in self._rules.play_on(*self._state()) if self._rules else ():
            self.turns.append((step,))
        while not self.is_over:
            self.deal()

    def _state(self) -> tuple[Step, tuple[Card, ...], int, int, int]:
        return self.last, self.cards, len(self.turns) - self.last.dealt, *self._coins
