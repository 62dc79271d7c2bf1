"""Playing in stages, for a study that looks at its games at fixed counts to decide which series go on."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile
from operator import attrgetter
from typing import Any, cast

from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.pricing import Stored
from oial_dist.series import Counts, Series, Span, merge, play, typical_speed
from oial_dist.store import choose

Fill = Callable[[list[Wanted]], Sequence[Filled]]

_TRIAL_SECONDS = 6.0  # By the typical speeds, which are on the low side.
_FEWEST_IN_A_TRIAL = 8


def counts_up_to(cap: int, first: int, each_doubling: int = 1) -> list[int]:
    """`first` and `each_doubling` are powers of two, so that the counts fall where shards end."""

    def endless() -> Iterator[int]:
        for power in count():
            yield from range(first << power, first << power + 1, (first << power) // each_doubling)

    return [*takewhile(cap.__gt__, endless()), cap]


class Looks:
    """A stage that would take less than `seconds_ahead` is played with the one before, which changes no answer."""

    def __init__(self, fill: Fill, counts: Sequence[int], seconds_ahead: float = 0.0) -> None:
        self._fill, self.counts, self._seconds_ahead = fill, counts, seconds_ahead
        self._ready: dict[Wanted, Filled] = {}
        self._played = Counter[Series]()
        self.last: dict[Series, Filled] = {}  # The most of each series that was looked at.

    def at(self, games: int, wanted: Sequence[Wanted]) -> list[Counts]:
        """The tally of each after so many games, or after its own `games` if those are fewer."""
        now = [_cut(one, games) for one in wanted]
        if not self._ready.keys() >= {*now}:
            speed = typical_speed([one.series for one in wanted], wanted[0].engine) if self._seconds_ahead else 0
            self._play(wanted, [one for one in self.counts if 0 <= one - games <= self._seconds_ahead * speed])
        for one in sorted(now, key=attrgetter("games")):
            self.last[one.series] = self._ready[one]
        return [self._ready[one].tally for one in now]

    def _play(self, wanted: Sequence[Wanted], counts: Sequence[int]) -> None:
        unnamed = [replace(one, name="") for one in wanted]  # Odds are shown for the last count alone.
        asked = list(
            dict.fromkeys(_cut(one, n) for n in counts[::-1] for one in (unnamed if n < counts[-1] else wanted))
        )
        before, self._ready = self._played.copy(), {}
        for one, filled in zip(asked, self._fill(asked), strict=True):
            # To each stage, the earlier ones look like stored games.
            reused = max(0, filled.games_reused - before[one.series])
            self._ready[one] = replace(filled, games_reused=reused)
            self._played[one.series] = max(self._played[one.series], one.games - reused)

    @property
    def games_reused(self) -> list[int]:
        return [filled.games_reused for filled in self.last.values()]


def _cut(wanted: Wanted, games: int) -> Wanted:
    return replace(wanted, games=min(wanted.games, games))


class Foresight:
    """A `Fill` for a price. It has the stored games, plays a few more, and supposes that the rest go as those did."""

    def __init__(self, stored: Stored) -> None:
        self._stored, self._seconds_left = stored, _TRIAL_SECONDS
        self._samples: dict[Series, Any] = {}

    def __call__(self, wanted: Sequence[Wanted]) -> list[Filled]:
        """All samples grow alike, so that a pair's joint table still agrees with its two histograms."""
        lacking = [one for one in wanted if choose(self._stored(one.series), Span(0, one.games)).missing]
        games = max(one.games for one in wanted)
        had = min(self._samples[one.series].span.size if one.series in self._samples else 0 for one in wanted)
        seconds = sum(1 / typical_speed([one.series], one.engine) for one in lacking)
        while seconds * (games - had) > self._seconds_left and games > max(had, _FEWEST_IN_A_TRIAL):
            games = had or games // 2
        self._seconds_left -= seconds * (games - had)
        return [Filled(_repeated(self._sample(_cut(one, games)), one.games)) for one in wanted]

    def _sample(self, wanted: Wanted) -> Counts:
        series, sample = wanted.series, self._samples.get(wanted.series)
        if (had := sample.span.size if sample else 0) < wanted.games:
            pieces, missing = choose(self._stored(series), Span(0, wanted.games))
            more = play([series], Span(had, wanted.games), wanted.engine) if missing else []
            self._samples[series] = merge(filter(None, [sample, *more]) if more else (one.tally for one in pieces))
        return cast("Counts", self._samples[series])


def _repeated(sample: Counts, games: int) -> Counts:
    """As often as it fits into so many games."""
    times = max(1, games // sample.span.size)
    histogram = {outcome: times * count for outcome, count in sample.histogram.items()}
    return replace(sample, span=Span(0, times * sample.span.size), histogram=histogram)
