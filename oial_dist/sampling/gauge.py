"""How far some collectors have come and how long the rest will take, at a cost that does not grow with their number.

The time left is counted in seconds of one worker. A collector that has begun is priced by its own games. One that has
not is priced by its guessed cost, times the error that such guesses have shown on collectors of its kind.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import add, sub
from typing import NamedTuple

from oial_dist.base.record import OddsSoFar, Snapshot
from oial_dist.cluster import Batch
from oial_dist.sampling.collector import Collector
from oial_dist.series import Series, typical_speed

_ODDS_SHOWN = 4
_SPEED_WINDOW_SECONDS = 30.0
_MEMORY_SECONDS = 60.0  # Nodes differ, and come and go, so a collector's older timings count for less.
_GUESS_WEIGHT_SECONDS = 0.05  # The first, tiny shards are mostly overhead.
_IN_FLIGHT_SECONDS = 2.0  # What a worker may have played and not yet delivered.


def kind_of(series: Series, engine: str) -> Hashable:
    """Equal for series whose guessed costs are likely to be wrong by the same factor."""
    return (
        series.kind,
        series.choose_engine(engine),
        *((one.game, *one.kernels.speeds.values()) for one in series.variants),
    )


@dataclass
class _Timing:
    seconds: float = 0.0
    guessed: float = 0.0  # For the same games.

    def error(self, expected: float = 1.0) -> float:
        return (self.seconds + expected * _GUESS_WEIGHT_SECONDS) / (self.guessed + _GUESS_WEIGHT_SECONDS)


@dataclass
class _Kind(_Timing):
    unbegun: float = 0.0  # Guessed seconds.


class _Reading(NamedTuple):
    games: int = 0
    total: int = 0
    wins: int = 0
    seconds_left: float = 0.0


@dataclass
class _Dial:
    kind: _Kind
    share: float  # Of the games' cost, where several collectors take the same ones.
    guess: float  # Seconds an index.
    timing: _Timing
    reading: _Reading


class Gauge:
    def __init__(self, collectors: Sequence[Collector]) -> None:
        self._kinds: defaultdict[Hashable, _Kind] = defaultdict(_Kind)
        self._dials: dict[Collector, _Dial] = {}
        self._sum = _Reading()
        self._follows_wins = all(collector.wanted.target is not None for collector in collectors)
        self._played, self._seconds, self._workers = 0, 0.0, 0
        self._playing_seconds = self._worker_seconds = self._wait_a_collector = 0.0
        self._begun, self._unbegun = 0, sum(not collector.done for collector in collectors)
        self._recent = deque([(0.0, 0)])  # Seconds of play, and the games played by then.
        self._in_play = dict.fromkeys(
            islice((collector for collector in collectors if not collector.done), _ODDS_SHOWN)
        )
        self._is_read = True
        takers = Counter((collector.wanted.series.key, collector.start) for collector in collectors)
        for collector in collectors:
            series, engine = collector.wanted.series, collector.wanted.engine
            share, kind = 1 / takers[series.key, collector.start], self._kinds[kind_of(series, engine)]
            guess = share / typical_speed([series], engine)
            dial = self._dials[collector] = _Dial(kind, share, guess, _Timing(), _Reading())
            kind.unbegun += self._read(collector, dial, 0.0) * dial.guess

    def note(self, collector: Collector, indices: int, seconds: float) -> None:
        """The collector has just taken so many indices, which were played in so many seconds."""
        dial = self._dials[collector]
        games_an_index = collector.wanted.series.games_an_index
        if not dial.timing.guessed:
            self._begun, self._unbegun = self._begun + 1, self._unbegun - 1
            dial.kind.unbegun -= (dial.reading.total - dial.reading.games) / games_an_index * dial.guess
        if dial.timing.seconds > _MEMORY_SECONDS * max(1, self._workers):
            dial.timing = _Timing(dial.timing.seconds / 2, dial.timing.guessed / 2)
        for timing in (dial.timing, dial.kind):
            timing.seconds += seconds * dial.share
            timing.guessed += indices * dial.guess
        self._played += indices * games_an_index
        self._seconds += seconds * dial.share
        self._read(collector, dial, dial.guess * dial.timing.error(dial.kind.error()))
        if self._is_read:
            self._in_play, self._is_read = {}, False
        self._in_play[collector] = None

    @property
    def seconds_of_play(self) -> float:
        """Those left for one worker."""
        return self._sum.seconds_left + sum(kind.unbegun * kind.error() for kind in self._kinds.values())

    def snapshot(self, batch: Batch, playing_seconds: float) -> Snapshot:
        workers, recent, self._is_read = batch.workers, self._recent, True
        self._worker_seconds += workers * max(0.0, playing_seconds - self._playing_seconds)
        self._playing_seconds, self._workers = playing_seconds, workers
        if self._played > recent[-1][1]:
            recent.append((playing_seconds, self._played))
            # Between small points, workers wait for the driver. Compiling is counted apart.
            busy = self._seconds + workers * (batch.compile_time.pauses + _IN_FLIGHT_SECONDS)
            self._wait_a_collector = max(0.0, self._worker_seconds - busy) / self._begun
        while len(recent) > 2 and playing_seconds - recent[1][0] >= _SPEED_WINDOW_SECONDS:
            recent.popleft()
        speed = seconds_left = None
        if self._played and playing_seconds > recent[0][0]:
            speed = (self._played - recent[0][1]) / (playing_seconds - recent[0][0])
        if speed and workers:
            seconds_left = max(0.0, self.seconds_of_play + self._unbegun * self._wait_a_collector) / workers
            seconds_left += batch.compile_time.seconds_left
        wins = self._sum.wins if self._follows_wins else None
        return Snapshot(self._sum.games, self._sum.total, speed, wins, seconds_left, workers, self._odds())

    def _read(self, collector: Collector, dial: _Dial, seconds_an_index: float) -> int:
        """Bring the sum up to date with the collector, and return the indices that it has left."""
        size, expected = collector.wanted.series.games_an_index, collector.expected_games
        left = expected - collector.games
        reading = _Reading(collector.games * size, expected * size, collector.wins, left * seconds_an_index)
        self._sum = _Reading._make(map(add, self._sum, map(sub, reading, dial.reading)))
        dial.reading = reading
        return left

    def _odds(self) -> tuple[OddsSoFar, ...]:
        return tuple(islice(filter(None, (collector.odds() for collector in self._in_play)), _ODDS_SHOWN))
