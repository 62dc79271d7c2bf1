"""Playing stored games again, past the store."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Self

from oial_dist import kernels
from oial_dist.cluster import ClusterSettings, Job, Pool
from oial_dist.model.series import Best, Series
from oial_dist.model.span import Span
from oial_dist.model.tally import Tally, merge
from oial_dist.runs.progress import Progress, Standing

SAMPLE_SECONDS = 5.0  # Of one core, by the engines' typical speeds.
_WORTH_A_CLUSTER_SECONDS = 20.0


class Replayer:
    """A context manager. Little work is played in this process, and the rest on the cluster that was asked for."""

    def __init__(
        self, cluster: ClusterSettings, note: Callable[[str], None], progress: Progress, is_full: bool
    ) -> None:
        self._pool = Pool(cluster, note)
        self._own_pool = self._pool if cluster.address else Pool(replace(cluster, kind="inline", workers=None), note)
        self._progress, self._is_full = progress, is_full
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        self._exits.enter_context(self._pool)
        self._exits.enter_context(self._own_pool)
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def sample(self, stored: Sequence[Tally]) -> list[Tally]:
        """Spans in a fresh random order, for as long as they fit the time. A span can only be checked whole."""
        if self._is_full or not stored:
            return list(stored)
        speeds = _speeds(tally.series for tally in stored)
        costs = [(tally.span.size / speeds[tally.series], tally) for tally in stored]
        random.SystemRandom().shuffle(costs)
        # In a long run the usual span takes more than the time, and must have its chance all the same.
        usual = sorted(cost for cost, _ in costs)[len(costs) // 4]
        chosen, seconds_left = [], max(SAMPLE_SECONDS, usual)
        for cost, tally in costs:
            if cost <= seconds_left:
                chosen.append(tally)
                seconds_left -= cost
        return chosen

    def replay(self, wanted: Sequence[tuple[Series, Span]]) -> dict[tuple[Series, Span], Tally]:
        """A new tally for each span. Those of one series must be disjoint."""
        spans: defaultdict[Series, list[Span]] = defaultdict(list)
        for series, span in sorted(set(wanted), key=lambda one: one[1]):
            spans[series].append(span)
        speeds = _speeds(spans)
        seconds = sum(span.size / speeds[series] for series, span in wanted)
        pool = self._pool if seconds > _WORTH_A_CLUSTER_SECONDS else self._own_pool
        shards: defaultdict[tuple[Series, Span], list[Tally]] = defaultdict(list)
        replayed: dict[tuple[Series, Span], Tally] = {}
        games, total = 0, sum(span.size for _, span in set(wanted))
        try:
            with pool.play([Job((series,), tuple(its_spans)) for series, its_spans in spans.items()]) as batch:
                for arrived in batch:
                    for tally in (piece.tally for finished in arrived for piece in finished.pieces):
                        its_spans = spans[tally.series]
                        span = its_spans[bisect_right(its_spans, tally.span.start, key=lambda one: one.start) - 1]
                        parts = shards[tally.series, span]
                        parts.append(tally)
                        if sum(part.span.size for part in parts) == span.size:
                            replayed[tally.series, span] = merge(shards.pop((tally.series, span)))
                        games += tally.span.size
                    speed = games / batch.playing_seconds if batch.playing_seconds else None
                    self._progress.update(Standing(games, total, speed, None))
        finally:
            self._progress.clear()
        return replayed


def reference_outcome(series: Series, index: int) -> int:
    (tally,) = kernels.play([series], Span(index, index + 1), "reference")
    (outcome,) = tally.histogram
    return outcome


def misplayed_games(series: Series, games: Iterable[Best]) -> list[str]:
    return [
        f"Game {game} of series {series.key} is stored as {stored}, and the reference engine gives {played}."
        for game, stored in games
        if (played := reference_outcome(series, game)) != stored
    ]


def _speeds(series: Iterable[Series]) -> dict[Series, float]:
    return {one: kernels.typical_speed([one]) for one in set(series)}
