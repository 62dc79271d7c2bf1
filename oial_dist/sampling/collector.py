"""The way of one request from nothing to its tally, as pieces of its series arrive in any order.

    ████████████████░░░░████░░░░░░░░████████░░░░░░░░
    └─── counted ──┘gap └ahead┘ gap └ahead─┘   gap  └ limit

Neighbouring pieces are joined as they arrive, so memory follows the number of gaps and not the number of games.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from oial_dist.base.errors import CheckError
from oial_dist.base.record import OddsSoFar
from oial_dist.series import BEST_KEPT, Counts, Piece, Sampled, Series, Span, Tally, merge
from oial_dist.series.splitting import Estimates
from oial_dist.store import choose

FIRST_CHECKPOINT = 1024
# A span that is known to hold the last win is played again in this many parts.
SEARCH_PARTS = 32


@dataclass(frozen=True)
class Wanted:
    """Games 0 to `games` - 1 of a series or, with `until_wins`, those up to that win if it comes sooner."""

    series: Series
    games: int
    engine: str = "auto"
    target: int | None = None  # The score that wins. Without it, wins are not followed.
    until_wins: int | None = None
    name: str = field(default="", compare=False)  # Under which its odds are shown meanwhile, if they are.


class Checkpoint(NamedTuple):
    games: int
    wins: int
    mean: float


def is_checkpoint(index: int) -> bool:
    """Powers of two, which no aligned shard straddles, so that a curve does not depend on the shards."""
    return index >= FIRST_CHECKPOINT and index.bit_count() == 1


class _Stretch(NamedTuple):
    tally: Tally
    reused: int

    def join(self, other: "_Stretch") -> "_Stretch":
        return _Stretch(merge([self.tally, other.tally]), self.reused + other.reused)


class Collector:
    def __init__(self, wanted: Wanted, start: int = 0) -> None:
        """The games before `start` are left to a shorter collector, from which this one carries on."""
        self.wanted, self.start = wanted, start
        self.limit = wanted.games  # No index from here on is needed.
        self.gaps = [Span(start, wanted.games)]  # In order.
        self.searching = False  # Whether the last win is known to be in the gaps, but not where.
        self.curve: list[Checkpoint] = []
        self.games = 0  # Those that it has taken, counted or ahead.
        self.wins = 0
        self._counted: _Stretch | None = None
        self._ahead: dict[int, _Stretch] = {}  # By start.
        self._start_by_stop: dict[int, int] = {}

    @property
    def done(self) -> bool:
        return self.frontier == self.limit

    @property
    def frontier(self) -> int:
        return self._counted.tally.span.stop if self._counted else 0

    @property
    def expected_games(self) -> int:
        """How many games the collector will have taken in the end, going by its wins so far."""
        needed = self.wanted.until_wins
        if needed is None or not self.wins:
            return self.limit - self.start
        return max(self.games, min(self.limit, self.games * needed // self.wins))

    def odds(self) -> OddsSoFar | None:
        name, counted = self.wanted.name, self._counted and self._counted.tally
        if name and isinstance(counted, Estimates):
            mean = min(1.0, float(counted.powers[0] / self.frontier))
            return OddsSoFar(name, self.frontier * counted.series.games_an_index, None, mean)
        if name and self.games and self.wanted.target is not None:
            return OddsSoFar(name, self.games, self.wins, self.wins / self.games)
        return None

    def outcome(self) -> tuple[Tally, int]:
        """The tally of a finished collector, and how many of its games came from the store."""
        assert self.done and self._counted
        return self._counted

    def lacks(self, span: Span) -> bool:
        """Whether the span lies in a gap. Other collectors' spans, and those past the limit, may not."""
        at = self._gap_before(span)
        return at >= 0 and span.stop <= self.gaps[at].stop

    def is_ahead(self, span: Span) -> bool:
        """Whether a span that was taken still waits beyond a gap."""
        return span.start in self._ahead

    def take(self, tally: Tally, reused: bool) -> None:
        """Add games that the collector lacks."""
        at = self._gap_before(tally.span)
        rests = Span(self.gaps[at].start, tally.span.start), Span(tally.span.stop, self.gaps[at].stop)
        self.gaps[at : at + 1] = [rest for rest in rests if rest.size]
        self.games += tally.span.size
        self.wins += self._wins_in(tally)
        stretch = _Stretch(tally, tally.span.size if reused else 0)
        if tally.span.start == self.frontier:
            self._count(stretch)
        else:
            self._hold(stretch, join=not reused and not self.searching)

    def take_stored(self, stored: Sequence[Piece]) -> list[Piece]:
        """Take what it can use of a series' reconciled pieces, and return those."""
        taken, asked = [], None
        # A stored piece that holds the last win may have finer ones inside it, which end before it does.
        while not self.done and asked != (self.limit, self.searching):
            asked = self.limit, self.searching
            for piece in choose(stored, Span(self.start, self.limit - self.searching)).pieces:
                if self.lacks(piece.tally.span):
                    self.take(piece.tally, reused=True)
                    taken.append(piece)
        return taken

    def carry_on_from(self, shorter: "Collector") -> None:
        self._counted = shorter._counted
        self.curve = [point for point in shorter.curve if is_checkpoint(point.games)]
        if self.frontier in self._ahead:
            self._count(self._release(self.frontier))

    def breaks(self) -> Iterable[int]:
        """The indices at which a shard must end, besides the ends of the gaps."""
        if self.searching:
            step = 1 << (max(1, (self.limit - self.frontier) // SEARCH_PARTS) - 1).bit_length()
            return range(self.frontier // step * step + step, self.limit, step)
        if isinstance(self.wanted.series, Sampled):
            return filter(is_checkpoint, (1 << power for power in range(self.limit.bit_length())))
        return ()

    def _gap_before(self, span: Span) -> int:
        return bisect_right(self.gaps, span.start, key=lambda gap: gap.start) - 1

    def _hold(self, stretch: _Stretch, join: bool) -> None:
        # Pieces from the store or from a search are few, and a stop rule would have to play a joined one again.
        start, stop = stretch.tally.span
        if join and start in self._start_by_stop and not is_checkpoint(start):
            stretch = self._release(self._start_by_stop[start]).join(stretch)
        if join and stop in self._ahead and not is_checkpoint(stop):
            stretch = stretch.join(self._release(stop))
        self._ahead[stretch.tally.span.start] = stretch
        self._start_by_stop[stretch.tally.span.stop] = stretch.tally.span.start

    def _release(self, start: int) -> _Stretch:
        stretch = self._ahead.pop(start)
        del self._start_by_stop[stretch.tally.span.stop]
        return stretch

    def _count(self, stretch: _Stretch) -> None:
        """Move the frontier over the stretch and all that joins it, unless the last win is met."""
        while True:
            joined = self._counted.join(stretch) if self._counted else stretch
            needed = self.wanted.until_wins
            if needed is not None and self._wins_in(joined.tally) >= needed:
                self._meet_last_win(stretch, joined, needed)
                return
            self._advance(joined)
            if self.frontier not in self._ahead:
                break
            stretch = self._release(self.frontier)
        if self.done and self.limit < self.wanted.games:
            raise CheckError(
                f"series {self.wanted.series.key}: games before {self.limit:,} gave fewer wins when played again. "
                "Run `oial audit` on this store."
            )

    def _advance(self, joined: _Stretch) -> None:
        self._counted = joined
        if self.wanted.target is not None and (is_checkpoint(self.frontier) or self.frontier == self.limit):
            histogram, undecided = joined.tally.series.variants[0].split(_counts(joined.tally).histogram)
            if not undecided:  # From then on, wins and mean are not known.
                total = sum(score * games for score, games in histogram.items())
                self.curve.append(Checkpoint(self.frontier, self._wins_in(joined.tally), total / self.frontier))

    def _meet_last_win(self, stretch: _Stretch, joined: _Stretch, needed: int) -> None:
        span, wins = stretch.tally.span, self._wins_in(stretch.tally)
        wins_before = self._wins_in(joined.tally) - wins
        if wins == span.size:
            last = span.start + needed - wins_before - 1
        elif wins <= BEST_KEPT:
            # The stretch's best games include all of its wins.
            last = sorted(best.game for best in _counts(stretch.tally).best[:wins])[needed - wins_before - 1]
        else:
            last = None
        self._ahead.clear()
        self._start_by_stop.clear()
        self.searching = last is None
        self.limit = span.stop if last is None else last + 1
        if last == span.stop - 1:
            self.gaps, self.games, self.wins = [], span.stop, needed
            self._advance(joined)
        else:
            self.gaps, self.games, self.wins = [Span(span.start, self.limit)], span.start, wins_before

    def _wins_in(self, tally: Tally) -> int:
        target = self.wanted.target
        return 0 if target is None else tally.series.variants[0].count_wins(_counts(tally).histogram, target)


def _counts(tally: Tally) -> Counts:
    assert isinstance(tally, Counts), "wins are followed only in a series that counts scores"
    return tally
