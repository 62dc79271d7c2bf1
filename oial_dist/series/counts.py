"""The tally of games that each have one outcome: a histogram, a checksum and the best games."""

from abc import abstractmethod
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import ItemsView, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards.span import Span
from oial_dist.series.base import Series, Tally

BEST_KEPT = 10
_MASK = 2**64 - 1
_FEW_OUTCOMES = 200  # Python adds so many sooner than NumPy starts.


class Best(NamedTuple):
    """A game worth remembering."""

    game: int  # Its index.
    outcome: int


@dataclass(frozen=True, slots=True)
class Counts(Tally):
    histogram: Mapping[int, int]  # Outcome to games, in order of outcome, without zeros.
    checksum: int
    best: tuple[Best, ...]

    @property
    def checksum_text(self) -> str:
        return f"{self.checksum:016x}"


class CountedSeries(Series):
    """A series whose tallies are `Counts`."""

    @property
    def outcome_type(self) -> str:
        return "uint16"

    @property
    def columns(self) -> Mapping[str, str]:
        return {
            "outcomes": f"{self.outcome_type}[]",
            "counts": "uint64[]",
            "checksum": "uint64",
            "best_indices": "uint64[]",
            "best_outcomes": f"{self.outcome_type}[]",
        }

    @abstractmethod
    def outcome(self, index: int) -> int:
        """One game on the reference engine."""

    def is_undecided(self, outcome: int) -> bool:
        return self.variants[0].is_undecided(outcome)

    def keep_best(self, candidates: Iterable[Best]) -> tuple[Best, ...]:
        """The best scores first, ties to the lowest index. The first undecided games follow them."""
        place, in_order = self.variants[0].scale.index, sorted(candidates)
        places = {one: place(one) for one in {best.outcome for best in in_order} if not self.is_undecided(one)}
        decided = sorted((best for best in in_order if best.outcome in places), key=lambda best: places[best.outcome])
        return (*decided[:BEST_KEPT], *[best for best in in_order if best.outcome not in places][:BEST_KEPT])

    def count(self, start: int, outcomes: Iterable[int]) -> Counts:
        """The tally of consecutive games, by the definition that the compiled engines are held to."""
        games = [Best(index, outcome) for index, outcome in enumerate(outcomes, start)]
        histogram = dict(sorted(Counter(game.outcome for game in games).items()))
        checksum = sum(game_checksum(*game) for game in games) & _MASK
        return Counts(self, Span(start, start + len(games)), histogram, checksum, self.keep_best(games))

    def add_up(self, span: Span, parts: Sequence[Counts]) -> Counts:
        checksum = sum(part.checksum for part in parts) & _MASK
        best = self.keep_best(best for part in parts for best in part.best)
        return Counts(self, span, self._add_histograms([part.histogram for part in parts]), checksum, best)

    def _add_histograms(self, histograms: Sequence[Mapping[int, int]]) -> dict[int, int]:
        if sum(map(len, histograms)) <= _FEW_OUTCOMES:
            total: dict[int, int] = {}
            for outcome, games in chain.from_iterable(histogram.items() for histogram in histograms):
                total[outcome] = total.get(outcome, 0) + games
            return dict(sorted(total.items()))
        packed = list(map(PackedHistogram.of, histograms))
        outcomes = np.concatenate([one.outcomes for one in packed]).astype(self.outcome_type)
        order = np.argsort(outcomes, kind="stable")
        seen, starts = _runs(outcomes[order])
        counts = np.add.reduceat(np.concatenate([one.counts for one in packed])[order], starts)
        return dict(zip(seen.tolist(), counts.tolist(), strict=True))

    def encode(self, tally: Counts) -> Sequence[object]:
        packed = PackedHistogram.of(tally.histogram)
        histogram = array(np.dtype(self.outcome_type).char, packed.outcomes), array("Q", packed.counts)
        return *histogram, tally.checksum, [best.game for best in tally.best], [best.outcome for best in tally.best]

    def decode(self, span: Span, row: Sequence[Any]) -> Counts:
        outcomes, counts, checksum, best_indices, best_outcomes = row
        if sum(counts) != span.size or len(counts) != len(outcomes):
            raise ValueError(f"has counts that do not add up for games {span}")
        best = tuple(map(Best, best_indices, best_outcomes))
        return Counts(self, span, PackedHistogram(outcomes, counts), checksum, best)


def game_checksum(index: int, outcome: int) -> int:
    """One game's term in a checksum, which is the sum of such terms modulo 2^64.

    Each bit of the outcome has a weight that 32 neighbouring games share, shifted by the game's place among
    them. A bit-sliced engine therefore adds 32 games with one multiplication.
    """
    group, place = divmod(index, 32)
    weights = (_weight(16 * group + weight_number(bit)) for bit in range(outcome.bit_length()) if outcome >> bit & 1)
    return sum(weights) << place & _MASK


def weight_number(bit: int) -> int:
    """A group has 16 weights in a row. Higher bits, which only wide pairs have, take theirs from beyond every group."""
    return bit % 16 + (bit // 16 << 63)


def _runs(ordered: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The distinct values, and the place at which each starts."""
    is_new = np.ones(len(ordered), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    starts = np.flatnonzero(is_new)
    return ordered[starts], starts


def _weight(counter: int) -> int:
    """Output number `counter` of SplitMix64 from state 0, made odd."""
    mixed = (counter + 1) * 0x9E3779B97F4A7C15 & _MASK
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
    return mixed ^ mixed >> 31 | 1


class PackedHistogram(Mapping[int, int]):
    """A tenth of the memory of a dict. A large series has many rows, and a pair of variants many outcomes."""

    __slots__ = ("counts", "outcomes")

    def __init__(self, outcomes: Sequence[int], counts: Sequence[int]) -> None:
        self.outcomes, self.counts = outcomes, counts

    @classmethod
    def of(cls, histogram: Mapping[int, int]) -> "PackedHistogram":
        return histogram if isinstance(histogram, cls) else cls(array("I", histogram), array("Q", histogram.values()))

    @classmethod
    def from_arrays(cls, outcomes: NDArray[Any], counts: NDArray[np.int64]) -> Self:
        return cls(array("I", outcomes.astype(np.uint32).tobytes()), array("Q", counts.tobytes()))

    def __getitem__(self, outcome: int) -> int:
        place = bisect_left(self.outcomes, outcome)
        if place == len(self) or self.outcomes[place] != outcome:
            raise KeyError(outcome)
        return self.counts[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self.outcomes)

    def __len__(self) -> int:
        return len(self.outcomes)

    def __repr__(self) -> str:
        return repr(dict(self.items()))

    def items(self) -> ItemsView[int, int]:
        return dict(zip(self.outcomes, self.counts, strict=True)).items()
