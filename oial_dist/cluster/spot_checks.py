"""Spot checks: which games are played a second time on another engine, within a budget of CPU time."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from oial_dist.base.errors import CheckError
from oial_dist.cluster.protocol import Job
from oial_dist.series import Series, Span, Tally, merge, typical_speed

_SHARE = 0.008  # Of the time spent playing. The promise is 1%, and a check's cost is known only afterwards.
_SHORTEST_SECONDS = 0.05
_LONGEST_SECONDS = 1.0
_COMPILING_SECONDS = 10.0
_ADVICE = "Find the faulty node, and run `oial audit --all --full` before you trust the games that it has stored."


class SpotCheck(NamedTuple):
    sample: Span
    engine: str
    price: float  # The seconds set aside for it.


class Testimony(NamedTuple):
    """Enough of a node's tallies to tell whether another's are the same."""

    node: str
    engine: str
    fingerprint: int

    @classmethod
    def of(cls, node: str, engine: str, tallies: Iterable[Tally]) -> "Testimony":
        """The same games give the same fingerprint, however they were cut into shards."""
        parts: dict[str, dict[Span, Tally]] = {}
        for tally in tallies:
            parts.setdefault(tally.series.key, {})[tally.span] = tally
        wholes = (merge(by_span.values()) for by_span in parts.values())
        return cls(node, engine, hash(tuple(whole.fingerprint() for whole in wholes)))


class DisagreementError(CheckError):
    """Two workers played the same games, with different results."""

    def __init__(self, reason: str, series: Sequence[Series], span: Span, sides: Sequence[Testimony]) -> None:
        super().__init__(f"{reason} {_ADVICE}")
        self.reason, self.series, self.span, self.sides = reason, series, span, sides


class SpotChecks:
    """Playing earns credit, and checks spend it.

    A run's first checks use the reference engine, which has nothing to compile. Once the run has earned what
    compiling may cost, the scalar engine takes over where it can, and replays a thousand times as many games.
    Where games were disputed before, each node's first check is free, so that even a short retry tries every node.
    """

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._earned = 0.0
        self._spent = 0.0
        self._plans: dict[tuple[int, bool], tuple[str, float]] = {}
        self._tried: set[str] = set()  # Nodes.

    def earn(self, playing_seconds: float) -> None:
        self._earned += _SHARE * playing_seconds

    def settle(self, check: SpotCheck, seconds: float) -> None:
        self._spent += seconds - check.price

    def propose(
        self, number: int, job: Job, shards: Sequence[Span], node: str, workers: int, seconds_left: float
    ) -> SpotCheck | None:
        """A check of some games in one of the shards, if there is credit for one."""
        # Near the end, all other workers would wait for the one that compiles.
        may_compile = self._earned > _COMPILING_SECONDS and seconds_left / workers > 3 * _COMPILING_SECONDS
        if (number, may_compile) not in self._plans:
            engine = _other_engine(job, may_compile)
            self._plans[number, may_compile] = engine, typical_speed(job.series, engine)
        engine, speed = self._plans[number, may_compile]
        if engine == "reference" and 1 / speed <= _SHORTEST_SECONDS:
            # A large cluster makes longer checks rather than more, which its driver would have to handle.
            price = seconds = min(max(_SHORTEST_SECONDS, workers / 2000), _LONGEST_SECONDS)
        elif may_compile:
            # The reserve is for compiling, or for a search whose worst games take far longer than the rest.
            seconds = _LONGEST_SECONDS
            price = max(seconds, 1 / speed) + _COMPILING_SECONDS
        else:
            return None
        if job.is_doubted and node not in self._tried:
            self._tried.add(node)
        elif self._spent + price > self._earned:
            return None
        else:
            self._spent += price
        shard = max(shards, key=lambda span: span.size)
        games = min(max(int(seconds * speed), 1), shard.size)
        start = self._chance.randint(shard.start, shard.stop - games)
        return SpotCheck(Span(start, start + games), engine, price)


def _other_engine(job: Job, may_compile: bool) -> str:
    used = {series.choose_engine(job.engine) for series in job.series}
    kernels_differ = all(variant.kernels.plays_sliced for series in job.series for variant in series.variants)
    return "scalar" if used == {"reference"} or (used == {"sliced"} and may_compile and kernels_differ) else "reference"
