"""Short plays in this process, which show what games cost here and how often they are won. Nothing is stored."""

import math
import random
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from oial_dist.games import Variant, known_answers
from oial_dist.games.function.clock import cpu_time
from oial_dist.sampling.gauge import kind_of
from oial_dist.sampling.stages import judge
from oial_dist.series import Series, Span, Splitting, merge, play, typical_speed

FIRST_SECONDS = 0.1  # Of each trial.
MORE_TRIALS_SECONDS = 6.0  # For all but the first trial of each kind, with their compiling.

_FIRST_REPLICATES, _THEIR_SECONDS = 16, 8.0  # Fewer, if they would take longer.
_GUIDED_SECONDS = 1.0


class Subject(NamedTuple):
    series: Series
    engine: str

    @property
    def guess(self) -> float:
        return 1 / typical_speed([self.series], self.engine)

    @property
    def place(self) -> tuple[float, int]:
        """Subjects of one kind are the more alike, the nearer their places."""
        return math.log(self.guess), self.series.lowest if isinstance(self.series, Splitting) else 0


class Trial:
    """It is timed by the CPU, so other work on the machine hardly matters."""

    def __init__(self, subject: Subject, is_first_of_kind: bool = False) -> None:
        self.subject, self.seconds = subject, 0.0
        series, engine = subject
        if isinstance(series, Splitting):
            if is_first_of_kind:  # A twin takes the compiling out of the time for learning the guide.
                replace(series, seed=series.seed ^ 1).prepare(engine)
            began, first = cpu_time(), min(_FIRST_REPLICATES, math.ceil(_THEIR_SECONDS / subject.guess))
            series.prepare(engine)
        else:
            series.prepare(engine)
            began, first = cpu_time(), math.ceil(FIRST_SECONDS / 4 / subject.guess)
            known_answers.check_scores(series.variants[0], engine)
        self.preparing_seconds = cpu_time() - began  # What a worker pays even when all is compiled.
        self.tally: Any = self._timed(Span(0, first))
        self.extend(FIRST_SECONDS - self.seconds)

    def extend(self, seconds: float) -> None:
        end = self.seconds + seconds
        while (fitting := int((end - self.seconds) / self.seconds_an_index)) > self.tally.span.size // 16:
            played = self.tally.span.size
            self.tally = merge([self.tally, self._timed(Span(played, played + min(fitting, 3 * played)))])

    @property
    def seconds_an_index(self) -> float:
        return float(max(self.seconds, 1e-6) / self.tally.span.size)

    def _timed(self, span: Span) -> Any:
        began = cpu_time()
        (tally,) = play([self.subject.series], span, self.subject.engine)
        self.seconds += cpu_time() - began
        return tally


class Trials:
    """One for each kind, and then as many as there is time for, drawn by weight. The rest borrow a neighbour's."""

    def __init__(self, weights: Mapping[Subject, float]) -> None:
        chance = random.Random(0)
        drawn = sorted(weights, key=lambda subject: chance.expovariate(1) / weights[subject])
        kinds = {subject: kind_of(*subject) for subject in drawn}
        firsts = {kind: subject for subject, kind in reversed(kinds.items())}
        self.own = {subject: Trial(subject, is_first_of_kind=True) for subject in firsts.values()}
        deadline = cpu_time() + MORE_TRIALS_SECONDS
        self.own |= {subject: Trial(subject) for subject in drawn if subject not in self.own and cpu_time() < deadline}

        @cache
        def nearest(kind: Hashable, place: tuple[float, int]) -> list[Trial]:
            alike = [subject for subject in self.own if kinds[subject] == kind]
            gaps = {one: (abs(one.place[0] - place[0]), abs(one.place[1] - place[1])) for one in alike}
            return [self.own[subject] for subject, gap in gaps.items() if gap == min(gaps.values())]

        self.standing_for = {one: self.own.get(one) or chance.choice(nearest(kinds[one], one.place)) for one in drawn}
        self._guided_rates: dict[tuple[Variant, int], float] = {}
        self._guiding_deadline = 0.0  # Splitting waits for `refine`, which may bring enough wins without it.

    def seconds_an_index(self, subject: Subject) -> float:
        trial = self.standing_for[subject]
        return trial.seconds_an_index * subject.guess / trial.subject.guess

    def refine(self, costs: Mapping[Subject, float]) -> None:
        """Go on with the trials that most of the cost rests on. A search's few hard deals show only in a long one."""
        total, shares = sum(costs.values()), defaultdict[Trial, float](float)
        for subject, cost in costs.items():
            shares[self.standing_for[subject]] += cost / total if cost else 0.0
        seconds = min(total / 2, max(2.0, total / 100), 6.0)
        for trial, share in shares.items():
            trial.extend(seconds * share)
        self._guiding_deadline = cpu_time() + MORE_TRIALS_SECONDS

    def guided_rate(self, variant: Variant, target: int) -> float | None:
        """The chance of a win by a trial of splitting, if that serves these rules and there is time for it."""
        is_due = (variant, target) not in self._guided_rates and cpu_time() < self._guiding_deadline
        if is_due and not variant.why_unsplittable:
            series = Splitting.of(variant, 0, variant.winning_scores(target))
            (trial := Trial(Subject(series, series.engines[0]))).extend(_GUIDED_SECONDS)
            self._guided_rates[variant, target] = judge(trial.tally).mean
        return self._guided_rates.get((variant, target))
