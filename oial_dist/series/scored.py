"""The series whose games are each played to a score: one variant, a pair of variants, or every order of a deck."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import filterfalse, islice
from typing import TYPE_CHECKING, Self

from oial_dist.base.errors import CheckError, TooLargeError
from oial_dist.cards.orders import count_orders, nth_order
from oial_dist.cards.span import Span
from oial_dist.engines.machine import vector_bits
from oial_dist.games import CLASSIC, Variant, known_answers
from oial_dist.games.playing import chunk_size, score_chunks, score_span
from oial_dist.games.scorekeeping import UNDECIDED
from oial_dist.series.base import merge, play, typical_speed
from oial_dist.series.compiling import mark_compiled
from oial_dist.series.counts import BEST_KEPT, Best, CountedSeries, Counts, PackedHistogram, weight_number

if TYPE_CHECKING:
    from oial_dist.engines.tallying import Played

_CHUNKS_ADDED_AT_ONCE = 64  # Each sum costs as much as all the outcomes seen so far.


class _Scored(CountedSeries):
    @property
    @abstractmethod
    def deal_source(self) -> tuple[Hashable, int | None]:
        """The deck and the seed. No seed means every order of the deck."""

    @classmethod
    def play_together(cls, together: Sequence[Self], span: Span, engine: str) -> list[Counts]:
        size = chunk_size((one.choose_engine(engine) for one in together), typical_speed(together, engine))
        if engine == "reference":
            parts = (range(*part) for part in span.chunks(size))
            played = ([one.count(part.start, map(one.final_outcome, part)) for one in together] for part in parts)
        else:
            variants = list(dict.fromkeys(variant for one in together for variant in one.variants))
            chunks = score_chunks(variants, together[0].deal_source[1], span, size, engine)
            played = ([one.count_played(scores) for one in together] for scores in chunks)
        totals = next(played)
        while some := list(islice(played, _CHUNKS_ADDED_AT_ONCE)):
            totals = [merge(tallies) for tallies in zip(totals, *some, strict=True)]
        return totals

    def final_outcome(self, index: int) -> int:
        """As `outcome`, but the compiled search takes over where Python has no room. So all engines have one budget."""
        try:
            return self.outcome(index)
        except TooLargeError:
            (outcome,) = self.play_together([self], Span(index, index + 1), "scalar")[0].histogram
            return outcome

    def count_played(self, scores: "Mapping[Variant, Played]") -> Counts:
        """As `count`, from a compiled engine's scores."""
        (variant,) = self.variants
        played, best = scores[variant], list[Best]()
        histogram = PackedHistogram.from_arrays(*played.histogram())
        best_first = reversed(histogram.outcomes) if variant.higher_is_better else histogram.outcomes
        for score in filterfalse(self.is_undecided, best_first):
            best += [
                Best(game, score) for game in played.first_games(score, min(histogram[score], BEST_KEPT - len(best)))
            ]
            if len(best) == BEST_KEPT:
                break
        if self.is_undecided(histogram.outcomes[-1]):
            undecided = (Best(game, UNDECIDED) for game in played.first_games(UNDECIDED, BEST_KEPT))
            best = list(self.keep_best({*best, *undecided}))
        return Counts(self, played.span, histogram, played.checksum(), tuple(best))

    def prepare(self, engine: str) -> None:
        known_answers.check_the_deal()
        if engine != "reference":
            for variant in self.variants:
                alone = Sampled(variant, 0) if self.deal_source[1] is not None else self
                variant.kernels.seconds(alone.choose_engine(engine))  # A function is compiled to be timed.
                _check_engine(variant.kernels.stand_in, alone.choose_engine(engine), vector_bits())
            if not isinstance(self, Sampled):
                play([self], Span(0, 1), engine)


@dataclass(frozen=True)
class Sampled(_Scored, kind="sampled"):
    """One variant on the deals of one seed. A game's outcome is its score."""

    variant: Variant
    seed: int

    @property
    def deal_source(self) -> tuple[Hashable, int]:
        return self.variant.deck, self.seed

    def outcome(self, index: int) -> int:
        return self.variant.reference_score(self.variant.deal(self.seed, index), self.seed, index)


@dataclass(frozen=True)
class Paired(_Scored, kind="paired"):
    """Two variants of one deck on the same deals. A game's outcome is `base` × the first score + the second."""

    first: Variant
    second: Variant
    seed: int
    targets: tuple[int | None, int | None]

    @property
    def deal_source(self) -> tuple[Hashable, int]:
        return self.first.deck, self.seed

    @cached_property
    def base(self) -> int:
        return 2**16 if self.first.is_wide or self.second.is_wide else 2**8

    @property
    def outcome_type(self) -> str:
        return "uint16" if self.base == 2**8 else "uint32"

    def outcome(self, index: int) -> int:
        first, second = (Sampled(variant, self.seed).outcome(index) for variant in self.variants)
        return self.base * first + second

    def scores(self, outcome: int) -> tuple[int, int]:
        return divmod(outcome, self.base)

    def require_margin(self, joint: Counts, side: int, histogram: Mapping[int, int], label: str) -> None:
        """Hold one side of a joint table to that variant's own histogram, which may be of other engines or days."""
        margin: Counter[int] = Counter()
        for outcome, games in joint.histogram.items():
            margin[self.scores(outcome)[side]] += games
        if margin != Counter(dict(histogram.items())):
            raise CheckError(
                f"series {self.key} and {Sampled(self.variants[side], self.seed).key} give {label} different scores "
                "on the same deals. `oial audit --all --full` finds the games at fault."
            )

    def is_undecided(self, outcome: int) -> bool:
        """Whether either score is."""
        first, second = self.scores(outcome)
        return self.first.is_undecided(first) or self.second.is_undecided(second)

    @cached_property
    def _winning(self) -> tuple[range, range]:
        return self.first.winning_scores(self.targets[0]), self.second.winning_scores(self.targets[1])

    def wins(self, outcome: int) -> tuple[bool, bool]:
        """Whether the first variant won, and whether the second did."""
        scores, winning = self.scores(outcome), self._winning
        return scores[0] in winning[0], scores[1] in winning[1]

    def keep_best(self, candidates: Iterable[Best]) -> tuple[Best, ...]:
        """The first deals that the first variant alone wins, then those that the second alone wins."""
        in_order = sorted(best for best in candidates if not self.is_undecided(best.outcome))
        first_only = [best for best in in_order if self.wins(best.outcome) == (True, False)]
        second_only = [best for best in in_order if self.wins(best.outcome) == (False, True)]
        return (*first_only[:BEST_KEPT], *second_only[:BEST_KEPT])

    def count_played(self, scores: "Mapping[Variant, Played]") -> Counts:
        from oial_dist.engines.tallying import joint_histogram, won_by_one

        first, second = scores[self.first], scores[self.second]
        if any(variant.searches and UNDECIDED in scores[variant].as_array for variant in self.variants):
            both = zip(first.as_array.tolist(), second.as_array.tolist(), strict=True)
            return self.count(first.span.start, (self.base * one + other for one, other in both))
        histogram = PackedHistogram.from_arrays(*joint_histogram(first, second, self.base))
        checksum = (first.checksum(weight_number(self.base.bit_length() - 1)) + second.checksum()) % 2**64
        examples = won_by_one(first, second, self._winning, BEST_KEPT)
        best = tuple(Best(game, self.base * one + other) for game, one, other in examples)
        return Counts(self, first.span, histogram, checksum, best)


@dataclass(frozen=True)
class Exhaustive(_Scored, kind="exhaustive"):
    """Every distinct sequence of a small deck, in lexicographic order."""

    variant: Variant

    engines = ("scalar", "reference")

    @property
    def deal_source(self) -> tuple[Hashable, None]:
        return self.variant.deck, None

    def outcome(self, index: int) -> int:
        return self.variant.reference_score(nth_order(self.variant.deck, index))

    @property
    def deals_a_game(self) -> int:
        """In a symmetric game every first card gives the same counts, so the ace of clubs stands for all."""
        deck = self.variant.deck  # No renaming makes it a joker.
        return deck.ranks * deck.suits if self.variant.is_symmetric and not deck.jokers else 1

    @property
    def size(self) -> int:
        """How many games must be played."""
        return count_orders(self.variant.deck) // self.deals_a_game


@lru_cache(maxsize=16384)
def _check_engine(variant: Variant, engine: str, _vector_bits: int) -> None:
    known_answers.check_scores(variant, engine)
    # Tallying is the same for all rules, so slow ones need not pay for its check.
    series = Sampled(replace(CLASSIC, deck=variant.deck) if variant.searches else variant, 0)
    span = Span(2**32 - 70, 2**32 + 70)
    expected = series.count(span.start, score_span(series.variant, series.seed, span, engine).tolist())
    known_answers.require(play([series], span, engine) == [expected], engine, "tallies wrongly")
    mark_compiled(variant, engine)
