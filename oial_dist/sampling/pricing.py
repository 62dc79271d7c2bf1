"""What some requests would cost and how precise they would be, from the store and short trials. Nothing is written."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from oial_dist.games import Variant
from oial_dist.sampling.collector import Collector, Wanted
from oial_dist.sampling.planning import plan
from oial_dist.sampling.stages import Goal, judge
from oial_dist.sampling.thrift import thrifty
from oial_dist.sampling.trials import MORE_TRIALS_SECONDS, Subject, Trial, Trials
from oial_dist.series import Piece, Sampled, Series, Span, Splitting, merge
from oial_dist.series.compiling import in_all, uncompiled
from oial_dist.series.splitting import Estimates
from oial_dist.store import Store, choose
from oial_dist.store.covers import reconcile

Stored = Callable[[Series], Sequence[Piece]]

_DEALING_SHARE = 0.4  # Of a sliced game's time. Variants that are played together pay it once.
_FEW_WINS = 30
_GUIDED_SECONDS = 1.0
_Z = 1.96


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

    @classmethod
    def of(
        cls, forecasts: list[Forecast], seconds: float, subjects: int, trials: Trials, is_foreseen: bool
    ) -> "Priced":
        games, stored = sum(one.games for one in forecasts), sum(one.games_stored for one in forecasts)
        return cls(forecasts, seconds, subjects, len(trials.own), games, stored, is_foreseen)


def stored_in(store: Store) -> Stored:
    """Unlike a run, this sets no damaged file aside."""
    keys = set(store.series_keys())

    @cache
    def pieces(series: Series) -> list[Piece]:
        with store.failing_to("read"):
            return reconcile(store.series_folder(series.key).inspect().pieces) if series.key in keys else []

    return pieces


def price_games(wanted: Sequence[Wanted], stored: Stored) -> Priced:
    return _Games(thrifty(wanted), stored).price()


class _Games:
    def __init__(self, wanted: Sequence[Wanted], stored: Stored) -> None:
        self._stored, self._collectors = stored, [_collector(one, stored(one.series)) for one in wanted]
        self._subject_of = cache(_subject_of)
        self._guided_rates: dict[tuple[Subject, int | None], float] = {}
        self._stored_tally = cache(lambda series: _sum_of(choose(stored(series), Span(0, 2**64)).pieces))
        weights = defaultdict[Subject, float](float)
        for collector in self._collectors:
            for subject in (
                self._subjects_of([collector.wanted.series], collector.wanted.engine) if collector.gaps else ()
            ):
                weights[subject] += _size(collector.gaps) * subject.guess
        self._trials, self._lacking = Trials(weights), weights.keys()

    def price(self) -> Priced:
        self._trials.refine(self._costs(list(map(self._forecast, self._collectors))))
        self._guide_to_rare_wins()
        forecasts = list(map(self._forecast, self._collectors))
        costs = self._costs(forecasts)
        checks = sum(self._trials.of(subject).preparing_seconds for subject in costs)
        is_foreseen = any(one.wanted.until_wins for one in self._collectors)
        compiling = in_all(uncompiled(*subject) for subject in costs)  # What the trials have left.
        seconds = sum(costs.values()) + checks + compiling
        priced = Priced.of(forecasts, seconds, len(self._lacking), self._trials, is_foreseen)
        return priced._replace(compiling_seconds=compiling)

    def _subjects_of(self, series: Iterable[Series], engine: str) -> list[Subject]:
        variants = dict.fromkeys(variant for one in series for variant in one.variants)
        return [self._subject_of(variant, engine) for variant in variants]

    def _sample(self, wanted: Wanted) -> tuple[int, int, bool]:
        """Wins and games in the best sample at hand, and whether it is of these very rules."""
        (subject,), samples = self._subjects_of([wanted.series], wanted.engine), [self._stored_tally(wanted.series)]
        trial = self._trials.of(subject) if subject in self._lacking else None
        if trial and (trial.subject == subject or not samples[0]):
            samples.append({**trial.tally.histogram})
        histogram = max(samples, key=lambda one: sum(one.values()))
        is_own = histogram is samples[0] or subject in self._trials.own
        assert wanted.target is not None
        wins = wanted.series.variants[0].count_wins(histogram, wanted.target)
        return wins, sum(histogram.values()), bool(histogram) and is_own

    def _forecast(self, collector: Collector) -> Forecast:
        wanted, games = collector.wanted, collector.limit
        if wanted.target is None or wanted.series.variants[0].why_impossible(wanted.target):
            return Forecast(games, games - _size(collector.gaps))
        (subject,), (wins, seen, is_own) = self._subjects_of([wanted.series], wanted.engine), self._sample(wanted)
        rate = self._guided_rates.get((subject, wanted.target)) or wins / max(1, seen)
        if wanted.until_wins and rate and collector.gaps:
            games = min(games, collector.games + math.ceil(max(1, wanted.until_wins - collector.wins) / rate))
        precision = _Z * math.sqrt(max(1 - rate, 1 / seen) / (rate * games)) if rate and is_own else None
        is_cap = bool(wanted.until_wins and collector.gaps and games == wanted.games)
        return Forecast(
            games, games - _size(_before(collector.gaps, games)), rate if is_own else None, precision, is_cap
        )

    def _guide_to_rare_wins(self) -> None:
        """A stop rule's cost follows from its odds. Where a trial has too few wins to tell them, splitting can."""
        deadline = time.process_time() + MORE_TRIALS_SECONDS
        for wanted in (
            collector.wanted for collector in self._collectors if collector.wanted.until_wins and collector.gaps
        ):
            (subject,), (variant,) = self._subjects_of([wanted.series], wanted.engine), wanted.series.variants
            is_due = (subject, wanted.target) not in self._guided_rates and time.process_time() < deadline
            if is_due and self._sample(wanted)[0] < _FEW_WINS and not variant.why_unsplittable:
                assert wanted.target is not None
                series = Splitting.of(variant, 0, variant.winning_scores(wanted.target))
                (trial := Trial(Subject(series, series.engines[0]))).extend(_GUIDED_SECONDS)
                self._guided_rates[subject, wanted.target] = judge(trial.tally).mean

    def _costs(self, forecasts: Sequence[Forecast]) -> dict[Subject, float]:
        """Of the jobs that a run would plan. Requests for one series cost as much as the longest of them."""
        longest: dict[tuple[Series, str], Collector] = {}
        for collector, forecast in sorted(
            zip(self._collectors, forecasts, strict=True), key=lambda pair: pair[1].games
        ):
            series, engine = collector.wanted.series, collector.wanted.engine
            if gaps := _before(collector.gaps, forecast.games):
                longest[series, engine] = Collector(Wanted(series, forecast.games, engine))
                longest[series, engine].gaps = gaps
        costs = defaultdict[Subject, float](float)
        for job in plan(longest.values()):
            seconds = {one: self._trials.seconds_an_index(one) for one in self._subjects_of(job.series, job.engine)}
            sliced = [one for one in seconds if one.engine == "sliced"]
            saved = _DEALING_SHARE * min(map(seconds.__getitem__, sliced), default=0.0)
            for subject in seconds:
                costs[subject] += _size(job.spans) * (seconds[subject] - (saved if subject in sliced[1:] else 0.0))
        return costs


def _subject_of(variant: Variant, engine: str) -> Subject:
    """Seeds change neither costs nor odds."""
    return Subject(series := Sampled(variant, 0), series.choose_engine(engine))


def _collector(wanted: Wanted, stored: Sequence[Piece]) -> Collector:
    collector = Collector(wanted)
    if wanted.until_wins:
        collector.take_stored(stored)
    else:  # Adding the pieces up would take long in a sweep over `games`, and only the gaps are needed.
        collector.gaps = choose(stored, Span(0, wanted.games)).missing
    return collector


def _sum_of(pieces: Iterable[Piece]) -> dict[int, int]:
    histogram = defaultdict[int, int](int)
    for piece in pieces:
        counts: Any = piece.tally
        for score, games in counts.histogram.items():
            histogram[score] += games
    return histogram


def _size(spans: Iterable[Span]) -> int:
    return sum(span.size for span in spans)


def _before(spans: Iterable[Span], end: int) -> list[Span]:
    return [Span(start, min(stop, end)) for start, stop in spans if start < end]


def price_goals(goals: Sequence[Goal], stored: Stored) -> Priced:
    subjects = {goal: Subject(goal.series, goal.series.choose_engine(goal.engine)) for goal in goals}
    reached = {goal: _last_stage(goal, stored(goal.series)) for goal in subjects}
    lacking = [goal for goal, tally in reached.items() if not tally or goal.next_stage(tally)]
    trials = Trials({subjects[goal]: subjects[goal].guess for goal in lacking})

    def forecast(goal: Goal) -> Forecast:
        tried = trials.of(subjects[goal]).tally if subjects[goal] in lacking_subjects else None
        sample = max(filter(None, [reached[goal], tried]), key=lambda tally: tally.span.size)
        count = last.span.size if (last := reached[goal]) else goal.first_stage
        while more := goal.next_stage(tally := _scaled(sample, count)):
            count = more
        found, missing = judge(tally), choose(stored(goal.series), Span(0, count)).missing
        is_own, size = sample.series == goal.series, goal.series.size
        precision = found.precision if is_own and found.is_reliable else None
        return Forecast(count * size, (count - _size(missing)) * size, found.mean if is_own else None, precision)

    def costs() -> dict[Subject, float]:
        left = {subjects[goal]: forecast(goal) for goal in lacking}
        indices = {one: (its.games - its.games_stored) / one.series.games_an_index for one, its in left.items()}
        return {one: count * trials.seconds_an_index(one) for one, count in indices.items()}

    lacking_subjects = {subjects[goal] for goal in lacking}
    trials.refine(costs())
    seconds = sum(cost + trials.of(subject).preparing_seconds for subject, cost in costs().items())
    return Priced.of(list(map(forecast, goals)), seconds, len(lacking_subjects), trials, True)._replace(is_guided=True)


def _last_stage(goal: Goal, stored: Sequence[Piece]) -> Any:
    """The tally of the last stage that the store has whole, if any."""
    tally: Any = None
    count: int | None = goal.first_stage
    while count and not (found := choose(stored, Span(0, count))).missing:
        tally = merge(piece.tally for piece in found.pieces)
        count = goal.next_stage(tally)
    return tally


def _scaled(sample: Estimates, count: int) -> Estimates:
    """As if so many replicates had come out like those of the sample."""
    powers = tuple(power * Fraction(count, sample.span.size) for power in sample.powers)
    return replace(sample, span=Span(0, count), powers=powers)
