"""Many scores in few bins, for the rows of a table and the bars of a plot."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from oial_dist.games import Variant

_MOST_SINGLE_SCORES = 60
_ROUND_NUMBERS = [digit * 10**power for power in range(5) for digit in (1, 2, 5)]
_TAIL_SHARE = 0.05
_BINS_BETWEEN_TAILS = 20
_BINS_INTO_A_TAIL = 6


def score_bins(histogram: Mapping[int, float], variant: Variant, target: int | None) -> list[range]:
    """From the lowest score seen to the highest, with no bin that holds both wins and losses.

    Bins are equally wide where most games are, and grow along a tail.
    """
    target = variant.scale[-1] if target is None else target  # No bin ends there.
    lowest, highest = min(histogram, default=target), max(histogram, default=target)
    if variant.has_few_scores or highest - lowest < _MOST_SINGLE_SCORES:
        return [range(score, score + 1) for score in range(lowest, highest + 1)]
    low, high = _between_tails(histogram)
    width = next(width for width in _ROUND_NUMBERS if high - low < width * _BINS_BETWEEN_TAILS)
    even = range((low // width - _BINS_INTO_A_TAIL) * width, high + (_BINS_INTO_A_TAIL + 1) * width, width)
    growing = [edge for edge in _ROUND_NUMBERS if edge >= even.stop]
    edges = {edge for edge in (*even, *growing, target + (not variant.higher_is_better)) if lowest < edge <= highest}
    return [range(*ends) for ends in pairwise([lowest, *sorted(edges), highest + 1])]


def table_rows(histogram: Mapping[int, float], variant: Variant, target: int | None) -> list[range]:
    """The bins or, if a few scores lie far apart, those scores alone."""
    bins = score_bins(histogram, variant, target)
    if len(histogram) <= _MOST_SINGLE_SCORES and any(len(scores) > 1 for scores in bins):
        return [range(score, score + 1) for score in sorted(histogram)]
    return bins


def games_in(histogram: Mapping[int, int], scores: range) -> int:
    return sum(histogram.get(score, 0) for score in scores)


def without_long_tail(bins: Sequence[range]) -> range:
    """The scores up to the end of the bins of the usual width."""
    usual = sorted(map(len, bins))[len(bins) // 2]
    return range(bins[0].start, max(scores.stop for scores in bins if len(scores) <= usual))


def name_of(scores: range) -> str:
    """`4` or `10-14`."""
    return str(scores[0]) if len(scores) == 1 else f"{scores[0]}-{scores[-1]}"


def _between_tails(histogram: Mapping[int, float]) -> tuple[int, int]:
    scores = sorted(histogram)
    so_far = list(accumulate(histogram[score] for score in scores))
    low, high = (scores[bisect_left(so_far, share * so_far[-1])] for share in (_TAIL_SHARE, 1 - _TAIL_SHARE))
    return low, high
