"""From the gaps of many tracks to jobs, in which series that play the same deals share the dealing."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import pairwise

from oial_dist.cluster import Job
from oial_dist.games import Variant
from oial_dist.sampling.track import Track
from oial_dist.series import Series, Span, typical_speed

# By then the dealing is a small part of the cost, and a long sweep finishes its points as it goes.
MOST_VARIANTS_A_JOB = 16

_MOST_PROBES = 8
_PROBE_SECONDS = 1.0
_SECONDS_WORTH_A_PROBE = 10.0


class Lacking:
    """The stretches between all ends of the tracks' gaps and breaks, and the tracks that lacked each."""

    def __init__(self, tracks: Sequence[Track]) -> None:
        ends = {end for track in tracks for gap in track.gaps for end in gap}
        self._ends = sorted(ends.union(*(track.breaks() for track in tracks)))
        self._tracks: list[list[Track]] = [[] for _ in self._ends]
        for track in tracks:
            for gap in track.gaps:
                for place in range(bisect_left(self._ends, gap.start), bisect_left(self._ends, gap.stop)):
                    self._tracks[place].append(track)

    def __iter__(self) -> Iterator[tuple[Span, list[Track]]]:
        return zip(map(Span._make, pairwise(self._ends)), self._tracks, strict=False)

    def still(self, span: Span) -> list[Track]:
        """The tracks that lack the span now."""
        return [track for track in self._tracks[bisect_right(self._ends, span.start) - 1] if track.lacks(span)]


def plan(tracks: Iterable[Track]) -> list[Job]:
    """Jobs that play each missing game of each series once. No span straddles the end of any track's gap."""
    kindred: defaultdict[Hashable, list[Track]] = defaultdict(list)
    for track in tracks:
        series, engine = track.wanted.series, track.wanted.engine
        kindred[series.deal_source, engine, series.choose_engine(engine)].append(track)
    return [job for group in kindred.values() for party in _parties(group) for job in _jobs(party)]


def with_probes(jobs: Sequence[Job]) -> list[Job]:
    """The same games, with a moment of each of the longest jobs first. So the time left soon rests on measurements."""
    speeds = [typical_speed(job.series, job.engine) for job in jobs]
    seconds = [sum(span.size for span in job.spans) / speed for job, speed in zip(jobs, speeds, strict=True)]
    probes, rests = [], list(jobs)
    for place in nlargest(_MOST_PROBES, range(1, len(jobs)), key=seconds.__getitem__):
        job = jobs[place]
        if seconds[place] >= _SECONDS_WORTH_A_PROBE:
            # It ends on a multiple of a power of two, as a shard would.
            size = 1 << int(speeds[place] * _PROBE_SECONDS / 2).bit_length()
            end = -(-(job.spans[0].start + size) // size) * size
            before = tuple(Span(start, min(stop, end)) for start, stop in job.spans if start < end)
            after = tuple(Span(max(start, end), stop) for start, stop in job.spans if stop > end)
            probes.append(replace(job, spans=before))
            rests[place] = replace(job, spans=after)
    return probes + rests


def _parties(tracks: Sequence[Track]) -> Iterator[list[Track]]:
    """The tracks in groups of few variants. Those of one series stay together."""
    by_series: defaultdict[Series, list[Track]] = defaultdict(list)
    for track in tracks:
        by_series[track.wanted.series].append(track)
    party: list[Track] = []
    variants: set[Variant] = set()
    for series, its_tracks in by_series.items():
        if len(variants.union(series.variants)) > MOST_VARIANTS_A_JOB:
            yield party
            party, variants = [], set()
        party += its_tracks
        variants.update(series.variants)
    yield party


def _jobs(party: Sequence[Track]) -> list[Job]:
    spans: defaultdict[tuple[Series, ...], list[Span]] = defaultdict(list)
    for span, tracks in Lacking(party):
        if lacking := tuple(dict.fromkeys(track.wanted.series for track in tracks)):
            spans[lacking].append(span)
    return [Job(series, tuple(its_spans), party[0].wanted.engine) for series, its_spans in spans.items()]
