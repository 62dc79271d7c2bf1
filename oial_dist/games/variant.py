"""What a game is: a frozen dataclass whose fields are its rules. Each instance is one variant of it.

@dataclass(frozen=True)
class Rises(Variant, game="rises"):
    step: int = whole(1, 1, 12, "the least rise that counts").declared()

    def score(self, cards):
        return sum(later.rank - earlier.rank >= self.step for earlier, later in pairwise(cards))

Only `score` must be written. Everything else here is a declaration that a game may make.
"""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from oial_dist.base.errors import InputError, RunError
from oial_dist.cards import MAX_CARDS, Card, Deck
from oial_dist.cards.deal import shuffled
from oial_dist.cards.span import Span
from oial_dist.games.fields import DECK_FIELDS, Field, spelt
from oial_dist.games.partial import PartialDeals
from oial_dist.games.steps import Playthrough

if TYPE_CHECKING:  # `--help` reads the games' fields, and must not wait for NumPy.
    import numpy as np
    from numpy.typing import NDArray

    from oial_dist.engines.sliced.pipeline import Pipeline
    from oial_dist.engines.sliced.stages import Buffer
    from oial_dist.games.browser import BrowserRules

Codes: TypeAlias = "NDArray[np.uint8]"  # A row of `Card.code` for each game.
Scores: TypeAlias = "NDArray[np.uint8 | np.uint16]"

GAMES: dict[str, type["Variant"]] = {}
DEFAULT_GAME = "accordion"
UNDECIDED = 255  # In place of a score, for a deal that outgrew the budget of a search. No row has so many piles.

# The first release wrote these fields for each of its games, and its stores are keyed by them.
RELEASED_FIELDS = {"reach": (1, 3), "match": "rank_or_suit", "moves": "pile"}
RELEASED_FIELDS |= {"cascade": "leftmost", "prefer": "near", "player": "fixed"}
# Games a second with 52 cards, on the low side, for a game that has both kinds of kernel and does not search.
KERNEL_SPEEDS = {"sliced": 1e7, "scalar": 4e5, "reference": 500.0}


@dataclasses.dataclass(frozen=True)
class Variant(ABC):
    deck: Deck = dataclasses.field(default_factory=Deck)

    game: ClassVar[str]
    version: ClassVar[int] = 1  # Changes with behaviour or a default, never with speed. It is part of every series key.
    unit: ClassVar[str] = "points"  # What the score counts.
    higher_is_better: ClassVar[bool] = False
    has_steps: ClassVar[bool] = False  # Whether `play` gives any, for a whole deal or a part of one.
    decks: ClassVar[int] = 1  # Each is shuffled on its own, and follows the one before in the deal.
    locked: ClassVar[tuple[str, ...]] = ()  # Inherited fields that must keep their defaults.
    always_written: ClassVar[Mapping[str, object]] = {}
    usual_games: ClassVar[int | None] = None  # In a run, where that is not to follow from its speed.
    has_sliced_kernel: ClassVar[bool] = True  # If not, the sliced engine only deals, and `scalar_kernel` plays.

    def __init_subclass__(cls, game: str | None = None) -> None:
        if game:
            cls.game = game
            GAMES[game] = cls

    # The rules.

    @abstractmethod
    def score(self, cards: Sequence[Card]) -> int:
        """The score of a deal, first card first."""

    def play(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> Playthrough:
        """The game with its steps, if it has any. The seed and index matter only to `random_choice`."""
        score = self.score(cards)
        if score not in self.scores:
            raise RunError(f"game={self.game} gave {score!r}, which is off its scale, to {' '.join(map(str, cards))}.")
        return Playthrough(score, (), ())

    def checked(self) -> Self:
        """The one variant that stands for all with these rules, or InputError if the fields make no sense together."""
        return self

    @property
    def in_words(self) -> str:
        """The rules, for a person who is about to play."""
        return " ".join((type(self).__doc__ or "").partition("\n\n")[0].split())

    @property
    def preposition(self) -> str:
        """Where a move puts a card, as in `AS on KS`."""
        return "on"

    @property
    def deals_first(self) -> bool:
        """Whether all cards are laid out before the first move, so that a deal is a puzzle with a solution."""
        return False

    # What is known of the scores.

    @property
    def scores(self) -> range:
        """Every score lies in this part of 0 to 65,535. The narrower it is, the narrower is the interval of a mean."""
        return range(256)

    @property
    def win(self) -> int:
        """The score, or better, that wins."""
        return self.scale[0]

    @property
    def is_symmetric(self) -> bool:
        """Whether any card but a joker can become any other by a renaming that never changes a score."""
        return False

    def law(self) -> dict[int, int] | None:
        """Deals by score, where a formula gives them."""
        return None

    def why_impossible(self, target: int) -> str | None:
        """The reason why no deal can reach `target`, where the rules alone show it."""
        return None

    @property
    def random_choice(self) -> str | None:
        """The override that makes one deal's score vary, if there is one."""
        return None

    @classmethod
    def suspects(cls, claimed: "Variant") -> list["Variant"]:
        """The variants of this game that a program may be playing by mistake for `claimed`."""
        return []

    # Rare scores.

    @property
    def why_unsplittable(self) -> str | None:
        """None if the game has `partial_deals`."""
        return "they score a whole deal at once, and splitting needs to follow a game card by card"

    @property
    def partial_deals(self) -> PartialDeals:
        raise NotImplementedError

    # On a web page.

    @property
    def why_not_in_browser(self) -> str | None:
        """None if the game has `browser_rules`."""
        return "these rules are written in Python alone, which a browser cannot run"

    @property
    def browser_rules(self) -> "BrowserRules":
        raise NotImplementedError

    # The engines.

    @property
    def speeds(self) -> Mapping[str, float]:
        """Rough games a second with 52 cards on each engine that can play, fastest first."""
        return {"scalar": 2e4, "reference": 2e3}

    def seconds(self, engine: str) -> float:
        """A guess at the time of one game, which sizes the first shards. Measurements do the rest."""
        return max(self.deck.size / 52, 0.3) ** 2 / self.speeds[engine]

    def warning(self, engine: str) -> str | None:
        """What a user should know before this engine plays."""
        return None

    @property
    def searches(self) -> bool:
        """Whether a game may take very long in Python, or be given up as UNDECIDED."""
        return False

    def reference_score(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> int:
        """The score in plain Python, to which every kernel is held."""
        return self.play(cards, seed, index).score

    def scalar_kernel(self, decks: Codes, seed: int, first_index: int) -> Scores:
        """The score of each row. Without a kernel of its own, a game still gains the compiled dealer."""
        import numpy as np

        deals = enumerate((tuple(map(Card.from_code, row)) for row in decks.tolist()), first_index)
        return np.array([self.reference_score(cards, seed, index) for index, cards in deals], np.uint16)

    def endings(self, decks: Codes, seed: int, first_index: int) -> list[Playthrough] | None:
        """What `play` gives for each row, less the steps, from a kernel. None if no kernel knows the piles."""
        if self.has_steps:
            return None
        return [Playthrough(score, (), ()) for score in self.score_decks(decks, seed, first_index).tolist()]

    def sliced_kernel(self, pipeline: "Pipeline") -> "Buffer":
        """Add the stage that plays these rules. Needed if `speeds` has the sliced engine."""
        raise NotImplementedError

    # Rules that come from outside the package.

    @property
    def origin(self) -> str | None:
        """What `rules=` takes to find them."""
        return None

    @property
    def scorer(self) -> str:
        """The game's name, less any part that has no bearing on a score."""
        return self.game

    @property
    def sources(self) -> Mapping[str, str]:
        """The text to keep with a run, by file name."""
        return {}

    @property
    def is_playable(self) -> bool:
        """Code that was read from a store is not, until `trust` is called."""
        return True

    @property
    def is_intact(self) -> bool:
        """Whether the code is what its digest says."""
        return True

    @property
    def longest_seconds(self) -> float:
        """How long one game may take before it is ended as endless."""
        return 0.0

    @property
    def wants_holding(self) -> bool:
        """Whether this process has the user's own function, and time to hold more games against it."""
        return False

    @property
    def stand_in(self) -> "Variant":
        """Rules on which to check an engine's dealing and tallying."""
        return self

    def keep_to_python(self) -> None:  # noqa: B027 - Most games have no code from outside.
        """Never use the compiled form of that code again."""

    # The rest follows from the above.

    @cached_property
    def scale(self) -> range:
        """`scores`, best first. So `scale.index` sorts the better score first."""
        return self.scores[::-1] if self.higher_is_better else self.scores

    @property
    def is_wide(self) -> bool:
        """Whether a score may need more than a byte."""
        return self.scores[-1] > 255

    @property
    def has_few_scores(self) -> bool:
        """Whether the scale is no longer than a count of cards, so that every score on it can be shown."""
        return len(self.scores) <= self.deck.size + 1

    def winning_scores(self, target: int) -> range:
        return self.scale[: self.scale.index(target) + 1]

    def count_wins(self, histogram: Mapping[int, int], target: int) -> int:
        winning = self.winning_scores(target)
        return sum(games for score, games in histogram.items() if score in winning)

    def is_undecided(self, outcome: int) -> bool:
        return outcome == UNDECIDED and self.searches

    def split(self, outcomes: Mapping[int, int]) -> tuple[dict[int, int], int]:
        """The decided games by score, and how many games are undecided."""
        histogram = dict(outcomes.items())
        undecided = histogram.pop(UNDECIDED, 0) if self.searches else 0
        return histogram, undecided

    def possible_scores(self) -> list[int]:
        """Those that the rules alone do not rule out, best first unless a law gives them."""
        return list(self.law() or (score for score in self.scale if not self.why_impossible(score)))

    def deal(self, seed: int, index: int) -> tuple[Card, ...]:
        """The cards of one game, first dealt first."""
        return tuple(card for which in range(self.decks) for card in shuffled(self.deck, seed, index, which))

    def deals(self, seed: int, span: Span) -> Codes:
        """The cards of many games, from the compiled dealer."""
        from oial_dist.engines.dealing import deal_span

        return deal_span(self.deck, self.decks, seed, span)

    def score_decks(self, decks: Codes, seed: int = 0, first_index: int = 0) -> Scores:
        """The scalar engine's score for each row, which may be shorter than a whole deal."""
        import numpy as np

        if not len(decks):
            return np.empty(0, np.uint8)
        if not 0 < decks.shape[1] <= self.decks * MAX_CARDS or decks.max() > 63:
            raise ValueError("the kernels check no bounds, and these are not rows of card codes")
        # A writable, contiguous copy if need be: any other kind of array would be compiled for anew.
        return self.scalar_kernel(np.require(decks, np.uint8, ["C", "W"]), seed, first_index)

    def scalar_score(self, cards: Sequence[Card]) -> int:
        import numpy as np

        return int(self.score_decks(np.array([[card.code for card in cards]], np.uint8))[0])

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field]:
        """By the name that follows `rules.`. Config, validation and `--help` all take them from here."""
        return DECK_FIELDS | {one.name: one.metadata["field"] for one in dataclasses.fields(cls)[1:]}

    def own_values(self) -> dict[str, object]:
        """The fields but the deck."""
        return {one.name: getattr(self, one.name) for one in dataclasses.fields(self)[1:]}

    def to_dict(self) -> dict[str, Any]:
        return self.identity()

    def identity(self) -> dict[str, Any]:
        """What a series key covers. A field at its default is left out, so that a new field changes no key."""
        told = {name: value for name, value in self.own_values().items() if value != self.fields()[name].default}
        written = {name: _as_json(value) for name, value in {**self.always_written, **told}.items()}
        deck = {name: count for name, count in dataclasses.asdict(self.deck).items() if count}  # Only jokers can be 0.
        return {"game": self.game, "deck": deck, **written}

    def flat_fields(self) -> dict[str, str]:
        """Every field as users type it: `deck.ranks` is `13` and `reach` is `[1,3]`."""
        own = self.own_values()
        deck = {f"deck.{name}": count for name, count in dataclasses.asdict(self.deck).items()}
        return {name: spelt(value) for name, value in {"game": self.game, **self.always_written, **own, **deck}.items()}

    def recorded_fields(self) -> dict[str, str]:
        """For MLflow. Audits compare these with copies that were made before a deck could have jokers."""
        return {name: value for name, value in self.flat_fields().items() if (name, value) != ("deck.jokers", "0")}

    def overrides(self, base: "Variant | None" = None) -> list[str]:
        """The command-line overrides that turn `base`, the classic rules by default, into this variant."""
        others = type(self)().flat_fields() | (base.flat_fields() if base else {"game": DEFAULT_GAME})
        return [f"rules.{name}={value}" for name, value in self.flat_fields().items() if value != others[name]]

    def resolve_target(self, target: int | None) -> int:
        if target is not None and target not in self.scores:
            lowest, highest = self.scores[0], self.scores[-1]
            raise InputError(f"target={target}: scores under these rules run from {lowest} to {highest}.")
        return self.win if target is None else target


def _as_json(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value if isinstance(value, int | float) else str(value)
