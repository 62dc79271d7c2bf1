"""What a game is: a frozen dataclass whose fields are its rules. Each instance is one variant of it.

@dataclass(frozen=True)
class Rises(Variant, game="rises"):
    step: int = whole(1, 1, 12, "the least rise that counts").declared()

    def score(self, cards):
        return sum(later.rank - earlier.rank >= self.step for earlier, later in pairwise(cards))

Only `score` must be written. Everything else, here and in the two base classes, is a declaration that a game may make.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from oial_dist.base.errors import InputError, RunError
from oial_dist.cards import Card
from oial_dist.cards.deal import shuffled
from oial_dist.cards.span import Span
from oial_dist.games.fields import DEALT
from oial_dist.games.kernels import Codes, Kernels
from oial_dist.games.partial import PartialDeals
from oial_dist.games.rule_fields import RuleFields
from oial_dist.games.scorekeeping import Scorekeeping
from oial_dist.games.steps import Playthrough, Tableau

if TYPE_CHECKING:
    from oial_dist.games.browser import BrowserRules
    from oial_dist.games.function.definition import Definition

GAMES: dict[str, type["Variant"]] = {}


@dataclass(frozen=True)
class Variant(RuleFields, Scorekeeping, ABC):
    decks: ClassVar[int] = 1  # Each is shuffled on its own, and follows the one before in the deal.
    usual_games: ClassVar[int | None] = None  # In a run, where that is not to follow from its speed.
    dealt = DEALT.default  # A game that can be played on part of a deal makes this a field.

    def __init_subclass__(cls, game: str | None = None) -> None:
        if game:
            cls.game = game
            GAMES[game] = cls

    @abstractmethod
    def score(self, cards: Sequence[Card]) -> int:
        """The score of a deal, first card first."""

    def play(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> Playthrough:
        """The game with its steps, if it has any. The seed and index matter only to `random_choice`."""
        score = self.score(cards[self.cut])
        if score not in self.scores:
            raise RunError(f"game={self.game} gave {score!r}, which is off its scale, to {' '.join(map(str, cards))}.")
        return Playthrough(score, (), ())

    def reference_score(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> int:
        """The score in plain Python, to which every kernel is held."""
        return self.play(cards, seed, index).score

    @property
    def cut(self) -> slice:
        """The part of a deal that is played. Deals are always whole, and are cut only as they are scored."""
        return slice(self.dealt if isinstance(self.dealt, int) else None)

    @property
    def cards_played(self) -> int:
        """Of each deck."""
        return len(range(self.deck.size)[self.cut])

    def checked(self) -> Self:
        """The one variant that stands for all with these rules, or InputError if the fields make no sense together."""
        if isinstance(self.dealt, int) and self.dealt > self.deck.size:
            raise InputError(f"rules.dealt={self.dealt}: the deck has only {self.deck.size} cards.")
        whole: dict[str, Any] = {"dealt": DEALT.default}
        return replace(self, **whole) if self.dealt == self.deck.size else self

    @property
    def in_words(self) -> str:
        """The rules, for a person who is about to play."""
        return " ".join((type(self).__doc__ or "").partition("\n\n")[0].split())

    @property
    def play_in_words(self) -> str:
        """The same for a reader who is told of another win."""
        return self.in_words

    @property
    def is_symmetric(self) -> bool:
        """Whether any card but a joker can become any other by a renaming that never changes a score."""
        return False

    @property
    def random_choice(self) -> str | None:
        """The override that makes one deal's score vary, if there is one."""
        return None

    @classmethod
    def suspects(cls, claimed: "Variant") -> list["Variant"]:
        """The variants of this game that a program may be playing by mistake for `claimed`."""
        return []

    @property
    def has_few_scores(self) -> bool:
        """Whether the scale is no longer than a count of cards, so that every score on it can be shown."""
        return len(self.scores) <= self.deck.size + 1

    def deal(self, seed: int, index: int) -> tuple[Card, ...]:
        """The cards of one game, first dealt first."""
        return tuple(card for which in range(self.decks) for card in shuffled(self.deck, seed, index, which))

    def deals(self, seed: int, span: Span) -> Codes:
        """The cards of many games, from the compiled dealer."""
        from oial_dist.engines.dealing import deal_span

        return deal_span(self.deck, self.decks, seed, span)

    # The optional parts.

    @property
    def tableau(self) -> Tableau:
        """How the steps that `play` gives are to be shown."""
        return Tableau(has_steps=False)

    @property
    def kernels(self) -> "Kernels[Variant]":
        return Kernels(self)

    @property
    def function(self) -> "Definition | None":
        """The code of a game that a user wrote as a function."""
        return None

    @property
    def why_unsplittable(self) -> str | None:
        """None if the game has `partial_deals`."""
        return "they score a whole deal at once, and splitting needs to follow a game card by card"

    @property
    def partial_deals(self) -> PartialDeals:
        raise NotImplementedError

    @property
    def why_not_in_browser(self) -> str | None:
        """None if the game has `browser_rules`."""
        return "these rules are written in Python alone, which a browser cannot run"

    @property
    def browser_rules(self) -> "BrowserRules":
        raise NotImplementedError
