"""The series of splitting. Each index is a replicate: one population, which gives an unbiased estimate of a chance."""

import hashlib
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from oial_dist.base.errors import InputError
from oial_dist.cards import Card
from oial_dist.cards.span import Span
from oial_dist.games import Variant, known_answers
from oial_dist.series.base import Series, Tally, merge
from oial_dist.series.splitting.guide import Stage

if TYPE_CHECKING:
    from oial_dist.series.splitting.compiled import Steps

METHOD = 2  # Changes with anything that changes a replicate: a hint, the pilot or a constant.

_SECONDS_A_CARD = {"sliced": 8e-8, "scalar": 8e-7, "reference": 1e-3}
_MOST_DEALS = 8192
_CARDS_CHECKED = 9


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

    columns = dict.fromkeys(("sum", "sum_of_squares", "sum_of_cubes"), "string") | {
        "largest": "float64", "example_replicate": "uint64", "example_seed": "uint64", "example_cards": "string",
    }  # fmt: skip

    def __post_init__(self) -> None:
        if not 1 <= self.method <= METHOD:
            raise InputError(f"splitting by method {self.method} needs another version of oial-dist.")

    @classmethod
    def of(cls, variant: Variant, seed: int, scores: Sequence[int]) -> Self:
        size = min(variant.partial_deals.deals_a_card * variant.deck.size, _MOST_DEALS)
        return cls(variant, seed, min(scores), max(scores), size)

    @property
    def sought(self) -> range:
        return range(self.lowest, self.highest + 1)

    @cached_property
    def engines(self) -> tuple[str, ...]:
        return tuple(one for one in _SECONDS_A_CARD if one != "sliced" or self.variant.partial_deals.is_sliced)

    @property
    def why_unplayable(self) -> str | None:
        return (
            None if self.method == METHOD else f"the replicates are by method {self.method}, which is no longer played"
        )

    @property
    def games_an_index(self) -> int:
        return self.size

    def costs(self, engine: str) -> Mapping[Hashable, float]:
        return {self: self.size * self.variant.deck.size * _SECONDS_A_CARD[self.choose_engine(engine)]}

    def prepare(self, engine: str) -> None:
        compiled = self.engines[0] if engine in ("auto", "reference") else engine
        both = zip_longest(self._small_population(compiled), self._small_population("reference"))
        is_same = all(np.array_equal(*pair) for pair in both)
        known_answers.require(is_same, compiled, "follows partial deals otherwise than plain Python")

    def _small_population(self, engine: str) -> Iterator[Any]:
        """Every array of a few bundles, in a long stage and two short ones."""
        from oial_dist.series.splitting.population import follow

        cards, guide = self.variant.deck.size, _guide(self)
        guess = replace(guide[-1].before, worth=np.ones_like(guide[-1].before.worth))
        stops = sorted({0, max(0, cards - _CARDS_CHECKED), max(0, cards - _CARDS_CHECKED // 2), cards})
        stages = [Stage(dealt, stop, guess, 2, guide[0].ways, guess, 3) for dealt, stop in pairwise(stops)]
        steps = self.steps(engine, 0)
        for one in follow(steps, stages, self.chance(0)):
            yield from (*one.deals, one.bundles.lefts, one.weights, one.levels)
            yield steps.count(one.levels, range(one.levels[0, 0], int(one.levels[0, 0]) + 2))

    @classmethod
    def play_together(cls, together: Sequence[Self], span: Span, engine: str) -> list[Estimates]:
        return [merge(one.replicate(index, one.choose_engine(engine)) for index in range(*span)) for one in together]

    def chance(self, *stream: int) -> np.random.SFC64:
        """NumPy promises that the raw words of a seeded bit generator never change."""
        return np.random.SFC64(np.random.SeedSequence(int(self.key, 16), spawn_key=stream))

    def steps(self, engine: str, coins: int) -> "Steps":
        from oial_dist.series.splitting.compiled import Steps
        from oial_dist.series.splitting.plain import PlainSteps

        kind = PlainSteps if engine == "reference" else Steps
        return kind(self.variant.partial_deals, self.variant.deck, coins, engine == "sliced")

    def replicate(self, index: int, engine: str) -> Estimates:
        from oial_dist.series.splitting.population import estimate

        chance = self.chance(index)
        steps = self.steps(engine, int(chance.random_raw()) if self.variant.random_choice else 0)
        found, codes = estimate(steps, _guide(self), self.sought, chance)
        cards = " ".join(map(str, steps.game.as_deal(list(map(Card.from_code, codes)))))
        powers = tuple(Fraction(found) ** power for power in (1, 2, 3))
        return Estimates(
            self, Span(index, index + 1), powers, found, Example(index, steps.seed, cards) if found else None
        )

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
def _guide(series: Splitting) -> list[Stage]:
    """It follows from the series alone, so every worker learns the same one, and from none of the replicates."""
    from oial_dist.series.splitting.pilot import Pilot

    if series.why_unplayable:
        raise InputError(f"series {series.key}: {series.why_unplayable}.")
    pilot = Pilot(series.steps(series.engines[0], 0), series.variant.scores, series.sought, series.chance())
    return pilot.learn(series.size)
