"""Playing in stages, for a study that looks at its games at fixed counts to decide which series go on."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count, groupby, takewhile
from operator import attrgetter
from typing import Any

from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.pricing import Stored
from oial_dist.series import Counts, Series, Span, merge, play, typical_speed
from oial_dist.store import choose

Fill = Callable[[list[Wanted]], Sequence[Filled]]

_COMPILING_SECONDS = 0.35  # Of one variant's sliced kernel.
_PILOT_SECONDS = 4.0
_MOST_COMPILED_FOR_A_PILOT = 12
_FEWEST_IN_A_PILOT = 8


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
        asked = list(dict.fromkeys(_cut(one, games) for games in counts for one in wanted))
        before, self._ready = self._played.copy(), {}
        for one, filled in zip(asked, self._fill([_thrifty(one, counts[-1]) for one in asked]), strict=True):
            # To each stage, the earlier ones look like stored games.
            reused = max(0, filled.games_reused - before[one.series])
            self._ready[one] = replace(filled, games_reused=reused)
            self._played[one.series] = max(self._played[one.series], one.games - reused)

    @property
    def games_reused(self) -> list[int]:
        return [filled.games_reused for filled in self.last.values()]


def _cut(wanted: Wanted, games: int) -> Wanted:
    return replace(wanted, games=min(wanted.games, games))


def _thrifty(wanted: Wanted, games: int) -> Wanted:
    """Most points of a race are dropped before a kernel of their own would have paid for itself."""
    if wanted.engine == "auto" and games < _COMPILING_SECONDS * typical_speed([wanted.series], "scalar"):
        return replace(wanted, engine="scalar")
    return wanted


def as_filled(tally: Counts) -> Filled:
    return Filled(tally, 0, None, "", ())


class Foresight:
    """A `Fill` for a price. It has the stored games, and beyond them supposes that all go as those or a pilot did."""

    def __init__(self, wanted: Sequence[Wanted], stored: Stored) -> None:
        self._wanted, self._stored = wanted, stored
        self._longest: dict[Series, Counts] = {}

    def __call__(self, wanted: Sequence[Wanted]) -> list[Filled]:
        return [as_filled(self._tally(one.series, Span(0, one.games))) for one in wanted]

    def _tally(self, series: Series, span: Span) -> Counts:
        pieces, missing = choose(self._stored(series), span)
        if not missing:
            whole: Any = merge(piece.tally for piece in pieces)
            self._longest[series] = whole
            return self._longest[series]
        sample = max(filter(None, [self._longest.get(series), self._pilot[series]]), key=lambda one: one.span.size)
        scaled = {outcome: games * span.size // sample.span.size for outcome, games in sample.histogram.items()}
        scaled[max(sample.histogram, key=sample.histogram.__getitem__)] += span.size - sum(scaled.values())
        return replace(sample, span=span, histogram={outcome: games for outcome, games in scaled.items() if games})

    @cached_property
    def _pilot(self) -> dict[Series, Counts]:
        series, engine = list(dict.fromkeys(one.series for one in self._wanted)), self._wanted[0].engine
        if engine == "auto" and len({variant for one in series for variant in one.variants}) > _MOST_COMPILED_FOR_A_PILOT:
            engine = "scalar"
        games = max(_FEWEST_IN_A_PILOT, int(_PILOT_SECONDS * typical_speed(series, engine)))
        span = Span(0, min(games, max(one.games for one in self._wanted)))
        dealt_alike = (list(group) for _, group in groupby(series, attrgetter("deal_source")))
        return {tally.series: tally for group in dealt_alike for tally in play(group, span, engine)}
