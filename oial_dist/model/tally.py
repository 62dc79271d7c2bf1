"""Tallies: what a span of games produced. They add up, so resuming is topping up."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from oial_dist.errors import CheckError
from oial_dist.model.series import Best, Series
from oial_dist.model.span import Span

_MASK = 2**64 - 1


@dataclass(frozen=True, slots=True)
class Tally:
    series: Series
    span: Span
    histogram: Mapping[int, int]  # Outcome to games, in order of outcome, without zeros.
    checksum: int
    best: tuple[Best, ...]


@dataclass(frozen=True, slots=True)
class Piece:
    """A tally, and who made it in how many seconds of one core."""

    tally: Tally
    engine: str
    build: str
    host: str
    seconds: float


def game_checksum(index: int, outcome: int) -> int:
    """One game's term in a checksum, which is the sum of such terms modulo 2^64.

    Each bit of the outcome has a weight that 32 neighbouring games share, shifted by the game's place among
    them. A bit-sliced engine therefore adds 32 games with one multiplication.
    """
    group, place = divmod(index, 32)
    weights = (_weight(16 * group + bit) for bit in range(outcome.bit_length()) if outcome >> bit & 1)
    return sum(weights) << place & _MASK


def _weight(counter: int) -> int:
    """Output number `counter` of SplitMix64 from state 0, made odd."""
    mixed = (counter + 1) * 0x9E3779B97F4A7C15 & _MASK
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
    return mixed ^ mixed >> 31 | 1


def format_checksum(checksum: int) -> str:
    return f"{checksum:016x}"


def tally_outcomes(series: Series, start: int, outcomes: Iterable[int]) -> Tally:
    """The tally of consecutive games, by the definition that the compiled engines are held to."""
    games = [Best(index, outcome) for index, outcome in enumerate(outcomes, start)]
    histogram = Counter(game.outcome for game in games)
    checksum = sum(game_checksum(*game) for game in games) & _MASK
    span = Span(start, start + len(games))
    return Tally(series, span, dict(sorted(histogram.items())), checksum, series.keep_best(games))


def merge(tallies: Iterable[Tally]) -> Tally:
    """One tally for spans that join up, in any order. Overlaps, gaps and foreign series are refused."""
    ordered = sorted(tallies, key=lambda tally: tally.span)
    series, start = ordered[0].series, ordered[0].span.start
    histogram: Counter[int] = Counter()
    stop = start
    for tally in ordered:
        if tally.series.key != series.key:
            raise CheckError(f"games of series {tally.series.key} cannot be added to series {series.key}.")
        if tally.span.start != stop:
            fault = "overlap" if tally.span.start < stop else "leave a gap after"
            raise CheckError(f"series {series.key}: games {tally.span} {fault} games {Span(start, stop)}.")
        histogram.update(tally.histogram)
        stop = tally.span.stop
    checksum = sum(tally.checksum for tally in ordered) & _MASK
    best = series.keep_best(best for tally in ordered for best in tally.best)
    return Tally(series, Span(start, stop), dict(sorted(histogram.items())), checksum, best)
