"""From the gaps of many collectors to jobs, in which series that play the same deals share the dealing."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import pairwise

from oial_dist.cluster import Job
from oial_dist.games import Variant
from oial_dist.sampling.collector import Collector
from oial_dist.series import Series, Span, typical_speed
from oial_dist.series.compiling import own_seconds, uncompiled

# By then the dealing is a small part of the cost, and a long sweep finishes its points as it goes.
MOST_VARIANTS_A_JOB = 16

_MOST_OVER_TYPICAL = 4  # Typical speeds are on the low side.
_MOST_PROBES = 8
_PROBE_SECONDS = 1.0
_SECONDS_WORTH_A_PROBE = 10.0


class Lacking:
    """The stretches between all ends of the collectors' gaps and breaks, and the collectors that lacked each."""

    def __init__(self, collectors: Sequence[Collector]) -> None:
        ends = {end for collector in collectors for gap in collector.gaps for end in gap}
        self._ends = sorted(ends.union(*(collector.breaks() for collector in collectors)))
        self._collectors: list[list[Collector]] = [[] for _ in self._ends]
        for collector in collectors:
            for gap in collector.gaps:
                for place in range(bisect_left(self._ends, gap.start), bisect_left(self._ends, gap.stop)):
                    self._collectors[place].append(collector)

    def __iter__(self) -> Iterator[tuple[Span, list[Collector]]]:
        return zip(map(Span._make, pairwise(self._ends)), self._collectors, strict=False)

    def still(self, span: Span) -> list[Collector]:
        """The collectors that lack the span now."""
        return [
            collector
            for collector in self._collectors[bisect_right(self._ends, span.start) - 1]
            if collector.lacks(span)
        ]


def plan(collectors: Iterable[Collector]) -> list[Job]:
    """Jobs that play each missing game of each series once. No span straddles the end of any collector's gap."""
    kindred: defaultdict[Hashable, list[Collector]] = defaultdict(list)
    for collector in collectors:
        series, engine = collector.wanted.series, collector.wanted.engine
        kindred[series.deal_source, engine, series.choose_engine(engine)].append(collector)
    return [job for group in kindred.values() for party in _parties(group) for job in _jobs(party)]


def with_probes(jobs: Sequence[Job]) -> list[Job]:
    """The same games, with a moment of each of the longest jobs first. So the time left soon rests on measurements."""
    seconds = list(map(_seconds, jobs))
    probes, rests = [], list(jobs)
    for place in nlargest(_MOST_PROBES, range(1, len(jobs)), key=seconds.__getitem__):
        job = jobs[place]
        if seconds[place] >= _SECONDS_WORTH_A_PROBE:
            # It ends on a multiple of a power of two, as a shard would.
            size = 1 << int(typical_speed(job.series, job.engine) * _PROBE_SECONDS / 2).bit_length()
            end = -(-(job.spans[0].start + size) // size) * size
            before = tuple(Span(start, min(stop, end)) for start, stop in job.spans if start < end)
            after = tuple(Span(max(start, end), stop) for start, stop in job.spans if stop > end)
            probes.append(replace(job, spans=before))
            rests[place] = replace(job, spans=after)
    return probes + rests


def least_seconds(jobs: Sequence[Job]) -> float:
    """What one core is nearly sure to need, with the compiling that more cores could share."""
    playing = sum(_seconds(job) for job in jobs if not job.may_end_early)
    return playing / _MOST_OVER_TYPICAL + own_seconds(uncompiled(one, job.engine) for job in jobs for one in job.series)


def _seconds(job: Job) -> float:
    return sum(span.size for span in job.spans) / typical_speed(job.series, job.engine)


def _parties(collectors: Sequence[Collector]) -> Iterator[list[Collector]]:
    """The collectors in groups of few variants. Those of one series stay together."""
    by_series: defaultdict[Series, list[Collector]] = defaultdict(list)
    for collector in collectors:
        by_series[collector.wanted.series].append(collector)
    party: list[Collector] = []
    variants: set[Variant] = set()
    for series, its_collectors in by_series.items():
        if len(variants.union(series.variants)) > MOST_VARIANTS_A_JOB:
            yield party
            party, variants = [], set()
        party += its_collectors
        variants.update(series.variants)
    yield party


def _jobs(party: Sequence[Collector]) -> list[Job]:
    spans: defaultdict[tuple[Series, ...], list[Span]] = defaultdict(list)
    for span, collectors in Lacking(party):
        if lacking := tuple(dict.fromkeys(collector.wanted.series for collector in collectors)):
            spans[lacking].append(span)
    job = partial(Job, engine=party[0].wanted.engine, may_end_early=any(one.wanted.until_wins for one in party))
    return [job(series, tuple(its_spans)) for series, its_spans in spans.items()]
