"""Series: endless, numbered lists of games whose outcomes never change.

The key of a series names what is played, and nothing of how much, where or by which engine.
"""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from oial_dist.errors import InputError
from oial_dist.games.deal import DEAL_VERSION
from oial_dist.games.orders import count_orders
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.scoring import winning_scores
from oial_dist.model.validation import parse_variant

BEST_KEPT = 10


class Best(NamedTuple):
    """A game worth remembering."""

    game: int  # Its index.
    outcome: int


class Series(ABC):
    @property
    @abstractmethod
    def variants(self) -> tuple[Variant, ...]:
        """The rules that each game is played under."""

    @property
    @abstractmethod
    def deal_source(self) -> Hashable:
        """Equal for series that play the same deals, and so can share a shard."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """All that defines the series, as JSON values."""

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self.to_dict(), sort_keys=True).encode()).hexdigest()[:24]

    def keep_best(self, candidates: Iterable[Best]) -> tuple[Best, ...]:
        """The best scores first, ties to the lowest index."""
        sign = -1 if GAMES[self.variants[0].game].higher_is_better else 1
        return tuple(sorted(candidates, key=lambda best: (sign * best.outcome, best.game))[:BEST_KEPT])

    def _describe(self, kind: str) -> dict[str, Any]:
        return {
            "kind": kind,
            "rules": [variant.to_dict() for variant in self.variants],
            "rules_versions": [GAMES[variant.game].version for variant in self.variants],
        }


@dataclass(frozen=True)
class Sampled(Series):
    """One variant on the deals of one seed. A game's outcome is its score."""

    variant: Variant
    seed: int

    @property
    def variants(self) -> tuple[Variant, ...]:
        return (self.variant,)

    @property
    def deal_source(self) -> Hashable:
        return self.variant.deck, self.seed

    def to_dict(self) -> dict[str, Any]:
        return self._describe("sampled") | {"seed": self.seed, "deal_version": DEAL_VERSION}


@dataclass(frozen=True)
class Paired(Series):
    """Two variants of one deck on the same deals. A game's outcome is 256 × the first score + the second."""

    first: Variant
    second: Variant
    seed: int
    targets: tuple[int, int]

    @property
    def variants(self) -> tuple[Variant, ...]:
        return self.first, self.second

    @property
    def deal_source(self) -> Hashable:
        return self.first.deck, self.seed

    def to_dict(self) -> dict[str, Any]:
        pairing = {"seed": self.seed, "deal_version": DEAL_VERSION, "targets": list(self.targets)}
        return self._describe("paired") | pairing

    @staticmethod
    def scores(outcome: int) -> tuple[int, int]:
        return divmod(outcome, 256)

    def wins(self, outcome: int) -> tuple[bool, bool]:
        """Whether the first variant won, and whether the second did."""
        first, second = self.scores(outcome)
        return first in winning_scores(self.first, self.targets[0]), second in winning_scores(
            self.second, self.targets[1]
        )

    def keep_best(self, candidates: Iterable[Best]) -> tuple[Best, ...]:
        """The first deals that the first variant alone wins, then those that the second alone wins."""
        in_order = sorted(candidates)
        first_only = [best for best in in_order if self.wins(best.outcome) == (True, False)]
        second_only = [best for best in in_order if self.wins(best.outcome) == (False, True)]
        return (*first_only[:BEST_KEPT], *second_only[:BEST_KEPT])


@dataclass(frozen=True)
class Exhaustive(Series):
    """Every distinct sequence of a small deck that begins with the ace of clubs, in lexicographic order.

    Rules only ask whether ranks or suits are equal, so every other first card gives the same counts.
    """

    variant: Variant

    @property
    def variants(self) -> tuple[Variant, ...]:
        return (self.variant,)

    @property
    def deal_source(self) -> Hashable:
        return self.variant.deck

    @property
    def first_cards(self) -> int:
        """How many deals each game of the series stands for."""
        return self.variant.deck.ranks * self.variant.deck.suits

    @property
    def size(self) -> int:
        """How many games the series has."""
        return count_orders(self.variant.deck) // self.first_cards

    def to_dict(self) -> dict[str, Any]:
        return self._describe("exhaustive")


def series_from_dict(described: Mapping[str, Any]) -> Series:
    """The inverse of `Series.to_dict`."""
    variants = [parse_variant(rules) for rules in described["rules"]]
    series: Series | None = None
    if described["kind"] == "sampled":
        series = Sampled(variants[0], described["seed"])
    elif described["kind"] == "paired":
        series = Paired(variants[0], variants[1], described["seed"], tuple(described["targets"]))
    elif described["kind"] == "exhaustive":
        series = Exhaustive(variants[0])
    if series is None or series.to_dict() != described:
        raise InputError("this series was made with rules or deals that this version of oial-dist does not have.")
    return series
