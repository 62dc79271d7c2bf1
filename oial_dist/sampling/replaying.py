"""Playing stored games again, past the store."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache, partial

from oial_dist.base.record import Snapshot
from oial_dist.cluster import Job, Pool
from oial_dist.config import Settings
from oial_dist.games.playing import or_in_python
from oial_dist.sampling.filling import Show
from oial_dist.sampling.planning import least_seconds
from oial_dist.series import Series, Span, Tally, merge, typical_speed

SAMPLE_SECONDS = 5.0  # Of one core, by the engines' typical speeds.


class Replayer(ExitStack):
    """A context manager, which keeps its workers until it ends."""

    def __init__(self, settings: Settings, note: Callable[[str], None], show: Show, is_full: bool) -> None:
        super().__init__()
        self._note, self._show, self._is_full = note, show, is_full
        self._pool = self.enter_context(Pool(settings.cluster, note, head_start=not settings.names_cluster))
        self._speed = cache(lambda series: typical_speed([series]))

    def sample(self, stored: Sequence[Tally]) -> list[Tally]:
        """Spans in a fresh random order, for as long as they fit the time. A span can only be checked whole."""
        if self._is_full or not stored:
            return list(stored)
        costs = [(tally.span.size / self._speed(tally.series), tally) for tally in stored]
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
        variants = (variant for series, _ in wanted for variant in series.variants)
        return or_in_python(partial(self._replay, wanted), variants, self._note)

    def _replay(self, wanted: Sequence[tuple[Series, Span]]) -> dict[tuple[Series, Span], Tally]:
        spans: defaultdict[Series, list[Span]] = defaultdict(list)
        for series, span in sorted(set(wanted), key=lambda one: one[1]):
            spans[series].append(span)
        shards: defaultdict[tuple[Series, Span], list[Tally]] = defaultdict(list)
        replayed: dict[tuple[Series, Span], Tally] = {}
        games, total = 0, sum(span.size * series.games_an_index for series, span in set(wanted))
        jobs = [Job((series,), tuple(its_spans)) for series, its_spans in spans.items()]
        with self._pool.play(jobs) as batch:
            batch.expect(least_seconds(jobs))
            for arrived in batch:
                for tally in (piece.tally for finished in arrived for piece in finished.pieces):
                    its_spans = spans[tally.series]
                    span = its_spans[bisect_right(its_spans, tally.span.start, key=lambda one: one.start) - 1]
                    parts = shards[tally.series, span]
                    parts.append(tally)
                    if sum(part.span.size for part in parts) == span.size:
                        replayed[tally.series, span] = merge(shards.pop((tally.series, span)))
                    games += tally.span.size * tally.series.games_an_index
                speed = games / batch.playing_seconds if batch.playing_seconds else None
                self._show(Snapshot(games, total, speed, None, speed and (total - games) / speed))
        return replayed
