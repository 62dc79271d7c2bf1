"""What some requests would cost and how precise they would be, from the store and short trials. Nothing is written."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from oial_dist.games import Variant
from oial_dist.sampling.collector import Collector, Wanted
from oial_dist.sampling.stages import Goal, judge
from oial_dist.sampling.thrift import thrifty
from oial_dist.sampling.trials import Subject, Trial, Trials
from oial_dist.series import Piece, Sampled, Series, Span, merge
from oial_dist.series.compiling import in_all, uncompiled
from oial_dist.series.splitting import Estimates
from oial_dist.stats.intervals import Z
from oial_dist.store import Store, choose
from oial_dist.store.covers import reconcile

Stored = Callable[[Series], Sequence[Piece]]

_DEALING_SHARE = 0.4  # Of a sliced game's time. Variants that are played together pay it once.
_FEW_WINS = 30


class Forecast(NamedTuple):
    """What one request would come to."""

    games: int
    games_stored: int
    win_rate: float | None = None  # 0 if no win was seen, and None if nothing was looked at.
    precision: float | None = None  # Half of the interval's width, over the rate.
    is_cap: bool = False  # Whether a stop rule is not likely to be met before its cap.


class Priced(NamedTuple):
    forecasts: list[Forecast]
    core_seconds: float
    subjects: int  # The variants or estimates that have games left to play.
    trials: int
    games: int  # Under a stop rule, as many as it should take.
    games_stored: int
    is_foreseen: bool  # Whether a stop rule decides the games.
    is_guided: bool = False
    compiling_seconds: float = 0.0  # A part of `core_seconds`.
    counted: str = ""  # How the games are counted, if that needs saying.
    points: int = 0  # Those of a study whose points are no runs.
    shows: float | None = None  # The least relative difference that the games are likely to show.
    facts: Mapping[str, str] = {}  # To show beside the usual ones, or in their place.

    @property
    def by_precision(self) -> list[Forecast]:
        """Those that have one, with the widest interval last."""
        return sorted((one for one in self.forecasts if one.precision is not None), key=lambda one: one.precision or 0)

    @property
    def without_wins(self) -> int:
        return sum(one.win_rate == 0 for one in self.forecasts)

    @property
    def at_cap(self) -> int:
        return sum(one.is_cap for one in self.forecasts)


def stored_in(store: Store) -> Stored:
    """Unlike a run, this sets no damaged file aside."""
    keys = set(store.series_keys())

    @cache
    def pieces(series: Series) -> list[Piece]:
        with store.failing_to("read"):
            return reconcile(store.series_folder(series.key).inspect().pieces) if series.key in keys else []

    return pieces


def price_games(wanted: Sequence[Wanted], stored: Stored) -> Priced:
    @cache
    def histogram_of(series: Series) -> Mapping[int, int]:
        tallies: list[Any] = [piece.tally for piece in choose(stored(series), Span(0, 2**64)).pieces]
        return sum((Counter(tally.histogram) for tally in tallies), Counter())

    items = [_Games(one, stored(one.series), histogram_of) for one in thrifty(wanted)]
    priced = _price(items, is_foreseen=any(one.until_wins for one in wanted))
    unplayed = {subject for item in items if item.left for subject in item.subjects}
    compiling = in_all(uncompiled(*subject) for subject in unplayed)  # What the trials have left.
    return priced._replace(core_seconds=priced.core_seconds + compiling, compiling_seconds=compiling)


def price_goals(goals: Sequence[Goal], stored: Stored) -> Priced:
    return _price([_Replicates(goal, stored(goal.series)) for goal in goals], is_foreseen=True)._replace(is_guided=True)


class _Games:
    """A request for counted games. `left` is the most that it may have to play."""

    def __init__(
        self, wanted: Wanted, stored: Sequence[Piece], histogram_of: Callable[[Series], Mapping[int, int]]
    ) -> None:
        self.series, self._collector, self._histogram_of = wanted.series, Collector(wanted), histogram_of
        if wanted.until_wins:
            self._collector.take_stored(stored)
        else:  # Adding the pieces up would take long in a sweep over `games`, and only the gaps are needed.
            self._collector.gaps = choose(stored, Span(0, wanted.games)).missing
        self.subjects = [_subject_of(variant, wanted.engine) for variant in wanted.series.variants]
        self.left = _size_before(self._collector.gaps, self._collector.limit)

    def forecast(self, trials: Trials) -> Forecast:
        collector, wanted, games = self._collector, self._collector.wanted, self._collector.limit
        if wanted.target is None or (variant := self.series.variants[0]).why_impossible(wanted.target):
            return Forecast(games, games - self.left)
        histogram, is_own = self._sample(trials.standing_for.get(self.subjects[0]))
        wins, seen = variant.count_wins(histogram, wanted.target), sum(histogram.values())
        rate, is_cap = wins / max(1, seen), False
        if wanted.until_wins and self.left:
            # A stop rule's cost follows from its odds. Where a trial has too few wins to tell them, splitting can.
            rate = (wins < _FEW_WINS and trials.guided_rate(variant, wanted.target)) or rate
            if rate:
                games = min(games, collector.games + math.ceil(max(1, wanted.until_wins - collector.wins) / rate))
            is_cap = games == wanted.games
        precision = Z * math.sqrt(max(1 - rate, 1 / seen) / (rate * games)) if rate and is_own else None
        return Forecast(games, games - _size_before(collector.gaps, games), rate if is_own else None, precision, is_cap)

    def _sample(self, trial: Trial | None) -> tuple[Mapping[int, int], bool]:
        """The histogram of the best sample at hand, and whether it is of these very rules."""
        stored, is_own = self._histogram_of(self.series), bool(trial and trial.subject in self.subjects)
        if trial and (is_own or not stored) and trial.tally.span.size > sum(stored.values()):
            return trial.tally.histogram, is_own
        return stored, bool(stored)


class _Replicates:
    """A goal of splitting. `left` is 1 if it needs any more, since their number is not known before a trial."""

    def __init__(self, goal: Goal, stored: Sequence[Piece]) -> None:
        self.series, self._goal, self._stored = goal.series, goal, stored
        self.subjects = [Subject(goal.series, goal.series.choose_engine(goal.engine))]
        self._reached: Any = None  # The tally of the last stage that the store has whole.
        count: int | None = goal.first_stage
        while count and not (found := choose(stored, Span(0, count))).missing:
            self._reached = merge(piece.tally for piece in found.pieces)
            count = goal.next_stage(self._reached)
        self.left = int(bool(count))

    def forecast(self, trials: Trials) -> Forecast:
        goal, trial, size = self._goal, trials.standing_for.get(self.subjects[0]), self.series.size
        sample = max(filter(None, [self._reached, trial.tally if trial else None]), key=lambda tally: tally.span.size)
        count = self._reached.span.size if self._reached else goal.first_stage
        while more := goal.next_stage(tally := _scaled(sample, count)):
            count = more
        found, is_own = judge(tally), sample.series == self.series
        precision = found.precision if is_own and found.is_reliable else None
        left = _size_before(choose(self._stored, Span(0, count)).missing, count)
        return Forecast(count * size, (count - left) * size, found.mean if is_own else None, precision)


_Item = _Games | _Replicates


def _price(items: Sequence[_Item], is_foreseen: bool) -> Priced:
    weights = defaultdict[Subject, float](float)
    for item in items:
        for subject in item.subjects if item.left else ():
            weights[subject] += item.left * subject.guess
    trials = Trials(weights)
    trials.refine(_costs(items, [item.forecast(trials) for item in items], trials))
    forecasts = [item.forecast(trials) for item in items]
    costs = _costs(items, forecasts, trials)
    seconds = sum(cost + trials.standing_for[subject].preparing_seconds for subject, cost in costs.items())
    games, stored = sum(one.games for one in forecasts), sum(one.games_stored for one in forecasts)
    return Priced(forecasts, seconds, len(weights), len(trials.own), games, stored, is_foreseen)


def _costs(items: Sequence[_Item], forecasts: Sequence[Forecast], trials: Trials) -> dict[Subject, float]:
    """A variant plays each deal once, however many requests count it."""
    by_deals = defaultdict[Hashable, Counter[Subject]](Counter)
    for item, forecast in zip(items, forecasts, strict=True):
        together, games = by_deals[item.series.deal_source], forecast.games - forecast.games_stored
        for subject in item.subjects if item.left and games else ():
            together[subject] = max(together[subject], games // item.series.games_an_index)
    costs = defaultdict[Subject, float](float)
    for together in by_deals.values():
        sliced = [subject for subject, _ in together.most_common() if subject.engine == "sliced"]
        saved = dict.fromkeys(sliced[1:], _DEALING_SHARE * min(map(trials.seconds_an_index, sliced), default=0.0))
        for subject, indices in together.items():
            costs[subject] += indices * (trials.seconds_an_index(subject) - saved.get(subject, 0.0))
    return costs


def _subject_of(variant: Variant, engine: str) -> Subject:
    """Seeds change neither costs nor odds."""
    return Subject(series := Sampled(variant, 0), series.choose_engine(engine))


def _size_before(spans: Iterable[Span], end: int) -> int:
    return sum(min(stop, end) - start for start, stop in spans if start < end)


def _scaled(sample: Estimates, count: int) -> Estimates:
    """As if so many replicates had come out like those of the sample."""
    powers = tuple(power * Fraction(count, sample.span.size) for power in sample.powers)
    return replace(sample, span=Span(0, count), powers=powers)
