"""The stop rule of splitting: replicates are added in a few large stages, until an estimate is reliable and precise.

A rule that looked after every replicate would stop just when the error happened to look small.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.series import Span, merge, play
from oial_dist.series.splitting import Estimates, Splitting
from oial_dist.stats import replicates

_IN_VAIN = 256  # Replicates without one deal that is sought.
_SPARE = 1.2  # Over the root of the replicates, since their spread is known the better the more there are.
_MOST_GROWTH = 16


class Goal(NamedTuple):
    series: Splitting
    precision: float
    most_games: int
    engine: str = "auto"

    @property
    def most(self) -> int:
        return max(1, self.most_games // self.series.size)

    @property
    def first_stage(self) -> int:
        return min(replicates.FEWEST, self.most)

    def next_stage(self, tally: Estimates) -> int | None:
        """The replicates to have next, or None to stop."""
        count, found = tally.span.size, judge(tally)
        if count >= self.most or (not found.mean and count >= _IN_VAIN):
            return None
        if not found.is_reliable:
            return min(2 * count, self.most)
        if found.precision <= self.precision:
            return None
        needed = ceil(count * min((1 + _SPARE / sqrt(count)) * (found.precision / self.precision) ** 2, _MOST_GROWTH))
        # With four binary digits, a stage ends where the store's rows do.
        unit = 1 << needed.bit_length() - 4
        return min(needed + -needed % unit, self.most)


def judge(tally: Estimates) -> replicates.Judged:
    return replicates.judge(tally.span.size, tally.powers, tally.largest, tally.span.size * tally.series.games_an_index)


def play_stages(goals: Sequence[Goal], fill: Callable[[list[Wanted]], list[Filled]]) -> Iterator[dict[Goal, Filled]]:
    """At the start and after each stage, all the goals that have ended."""
    stages, ended = {goal: goal.first_stage for goal in goals}, dict[Goal, Filled]()
    played: dict[Goal, tuple[int, float | None]] = dict.fromkeys(goals, (0, None))
    yield ended
    while stages:
        wanted = [Wanted(goal.series, count, goal.engine) for goal, count in stages.items()]
        for goal, filled in zip(list(stages), fill(wanted), strict=True):
            # To each stage, the earlier ones look like stored games.
            count, speed = stages.pop(goal), filled.games_per_second or played[goal][1]
            played[goal] = played[goal][0] + count - filled.games_reused, speed
            if more := goal.next_stage(filled.tally):
                stages[goal] = more
            else:
                ended[goal] = replace(filled, games_reused=max(0, count - played[goal][0]), games_per_second=speed)
        yield ended


def play_stages_here(goal: Goal) -> Estimates:
    """In this thread, and with no store."""
    tally: Estimates = play([goal.series], Span(0, goal.first_stage), goal.engine)[0]
    while more := goal.next_stage(tally):
        tally = merge([tally, *play([goal.series], Span(tally.span.stop, more), goal.engine)])
    return tally
