"""The series of splitting. Each index is a replicate: one population, which gives an unbiased estimate of a chance."""

import hashlib
from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from math import fsum
from typing import Any, NamedTuple, Self

import numpy as np

from oial_dist.base.errors import InputError
from oial_dist.cards import Card
from oial_dist.cards.span import Span
from oial_dist.games import Variant, known_answers
from oial_dist.series.base import Series, Tally, merge
from oial_dist.series.splitting import plain
from oial_dist.series.splitting.guide import Guide, Population

METHOD = 1  # Changes with anything that changes a replicate: a hint, the pilot or a constant.

_SECONDS_A_CARD = {"scalar": 1.5e-7, "reference": 2e-4}
_DEALS_A_CARD, _MOST_DEALS = 80, 8192
_DEALS_CHECKED = 6


class Example(NamedTuple):
    """A deal with a score that is sought."""

    replicate: int
    seed: int  # Under which its coins fall as they did, if the rules toss any.
    cards: str


@dataclass(frozen=True, slots=True)
class Estimates(Tally):
    powers: tuple[Fraction, ...]  # Sums of the estimates, their squares and their cubes. Exact, so cuts do not matter.
    largest: float
    example: Example | None  # From the first replicate that has one.

    @property
    def checksum_text(self) -> str:
        return hashlib.sha256(" ".join(map(str, self.powers)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Splitting(Series, kind="splitting"):
    """Estimates of the chance of a score from `lowest` to `highest`, each from a population of `size` deals."""

    variant: Variant
    seed: int
    lowest: int
    highest: int
    size: int
    method: int = METHOD

    engines = tuple(_SECONDS_A_CARD)
    columns = dict.fromkeys(("sum", "sum_of_squares", "sum_of_cubes"), "string") | {
        "largest": "float64", "example_replicate": "uint64", "example_seed": "uint64", "example_cards": "string",
    }  # fmt: skip

    def __post_init__(self) -> None:
        if self.method != METHOD:
            raise InputError(f"splitting by method {self.method} needs another version of oial-dist.")

    @classmethod
    def of(cls, variant: Variant, seed: int, scores: Sequence[int]) -> Self:
        return cls(variant, seed, min(scores), max(scores), min(_DEALS_A_CARD * variant.deck.size, _MOST_DEALS))

    @property
    def sought(self) -> range:
        return range(self.lowest, self.highest + 1)

    @property
    def games_an_index(self) -> int:
        return self.size

    def costs(self, engine: str) -> Mapping[Hashable, float]:
        return {self: self.size * self.variant.deck.size * _SECONDS_A_CARD[self.choose_engine(engine)]}

    def prepare(self, engine: str) -> None:
        both = zip_longest(*(self.follow(0, one, _DEALS_CHECKED)[1] for one in self.engines), fillvalue=((),))
        is_same = all(np.array_equal(*parts) for pair in both for parts in zip(*pair, strict=False))
        known_answers.require(is_same, "scalar", "follows partial deals otherwise than plain Python")

    @classmethod
    def play_together(cls, together: Sequence[Self], span: Span, engine: str) -> list[Estimates]:
        return [merge(one.replicate(index, one.choose_engine(engine)) for index in range(*span)) for one in together]

    def chance(self, *stream: int) -> np.random.SFC64:
        """NumPy promises that the raw words of a seeded bit generator never change."""
        return np.random.SFC64(np.random.SeedSequence(int(self.key, 16), spawn_key=stream))

    def follow(self, index: int, engine: str, size: int) -> tuple[int, Iterator[Population]]:
        """The seed of a replicate's coins, and its population after each card."""
        from oial_dist.series.splitting import compiled

        chance, follower = self.chance(index), plain if engine == "reference" else compiled
        coins = int(chance.random_raw()) if self.variant.random_choice else 0
        return coins, follower.follow(self.variant, _guide(self), size, chance, coins)

    def replicate(self, index: int, engine: str) -> Estimates:
        (coins, populations), estimate, example = self.follow(index, engine, self.size), 0.0, None
        for dealt, last in deque(enumerate(populations, 1), maxlen=1):
            found = np.flatnonzero((self.lowest <= last.levels) & (last.levels <= self.highest))
            if dealt == self.variant.deck.size and len(found):
                cards = self.variant.partial_deals.as_deal(list(map(Card.from_code, last.cards[found[0]].tolist())))
                estimate, example = fsum(last.weights[found].tolist()), Example(index, coins, " ".join(map(str, cards)))
        powers = tuple(Fraction(estimate) ** power for power in (1, 2, 3))
        return Estimates(self, Span(index, index + 1), powers, estimate, example)

    def add_up(self, span: Span, parts: Sequence[Estimates]) -> Estimates:
        powers = tuple(sum(terms, Fraction()) for terms in zip(*(part.powers for part in parts), strict=True))
        example = min((part.example for part in parts if part.example), default=None)
        return Estimates(self, span, powers, max(part.largest for part in parts), example)

    def encode(self, tally: Estimates) -> Sequence[object]:
        return *map(str, tally.powers), tally.largest, *(tally.example or (0, 0, ""))

    def decode(self, span: Span, row: Sequence[Any]) -> Estimates:
        powers, largest, example = tuple(map(Fraction, row[:3])), row[3], Example(*row[4:])
        if not largest <= powers[0] <= span.size * Fraction(largest) or bool(largest) != bool(example.cards):
            raise ValueError(f"has sums that do not add up for replicates {span}")
        return Estimates(self, span, powers, largest, example if example.cards else None)


@lru_cache(maxsize=1024)
def _guide(series: Splitting) -> Guide:
    """It follows from the series alone, so every worker learns the same one, and from none of the replicates."""
    from oial_dist.series.splitting.pilot import learn

    return learn(series.variant, series.sought, series.size, series.chance())
