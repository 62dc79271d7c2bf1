"""Short plays in this process, which show what games cost here and how often they are won. Nothing is stored."""

import math
import random
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from oial_dist.games import known_answers
from oial_dist.games.function.clock import cpu_time
from oial_dist.sampling.gauge import kind_of
from oial_dist.series import Series, Span, Splitting, merge, play, typical_speed

FIRST_SECONDS = 0.1  # Of each trial.
MORE_TRIALS_SECONDS = 6.0  # For all but the first trial of each kind, with their compiling.

_FIRST_REPLICATES, _THEIR_SECONDS = 16, 8.0  # Fewer, if they would take longer.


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
        by_kind: defaultdict[Hashable, list[Trial]] = defaultdict(list)
        self.own: dict[Subject, Trial] = {}
        for subject, kind in kinds.items():
            if kind not in by_kind:
                by_kind[kind].append(self.own.setdefault(subject, Trial(subject, is_first_of_kind=True)))
        deadline = cpu_time() + MORE_TRIALS_SECONDS
        for subject, kind in kinds.items():
            if subject not in self.own and cpu_time() < deadline:
                by_kind[kind].append(self.own.setdefault(subject, Trial(subject)))
        self._standing_for = dict(self.own)
        nearest: dict[Hashable, list[Trial]] = {}
        for subject in (subject for subject in drawn if subject not in self.own):
            if (key := (kinds[subject], subject.place)) not in nearest:
                nearest[key] = _nearest(subject, by_kind[kinds[subject]])
            self._standing_for[subject] = chance.choice(nearest[key])

    def of(self, subject: Subject) -> Trial:
        return self._standing_for[subject]

    def seconds_an_index(self, subject: Subject) -> float:
        trial = self.of(subject)
        return trial.seconds_an_index * subject.guess / trial.subject.guess

    def refine(self, costs: Mapping[Subject, float]) -> None:
        """Go on with the trials that most of the cost rests on. A search's few hard deals show only in a long one."""
        total, shares = sum(costs.values()), defaultdict[Trial, float](float)
        for subject, cost in costs.items():
            shares[self.of(subject)] += cost / total if cost else 0.0
        seconds = min(total / 2, max(2.0, total / 100), 6.0)
        for trial, share in shares.items():
            trial.extend(seconds * share)


def _nearest(subject: Subject, trials: list[Trial]) -> list[Trial]:
    gaps = [[abs(ours - its) for ours, its in zip(subject.place, one.subject.place, strict=True)] for one in trials]
    return [trial for trial, gap in zip(trials, gaps, strict=True) if gap == min(gaps)]
