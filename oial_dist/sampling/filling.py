"""Filling: play the games that the store lacks, and store them. Resuming and extending are this one thing."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from oial_dist.base.record import RunRecord, Snapshot
from oial_dist.cluster import Batch, Job, Pool
from oial_dist.games.playing import or_in_python
from oial_dist.sampling.collector import Checkpoint, Collector, Wanted
from oial_dist.sampling.disputes import Disputes, set_aside_compiled
from oial_dist.sampling.gauge import Gauge
from oial_dist.sampling.planning import Lacking, least_seconds, plan, with_probes
from oial_dist.sampling.witness import Witness
from oial_dist.series import Piece, Series, Tally
from oial_dist.store import Store, Writer

__all__ = ["Filled", "Wanted", "fill"]

Show = Callable[[Snapshot], None]
OnFilled = Callable[[int, "Filled"], None]

_REVIEW_SECONDS = 0.1
_MEASURED_SECONDS = 0.2  # By then the time left rests more on the games than on guesses.


@dataclass(frozen=True)
class Filled:
    tally: Any  # Of the kind that the series has.
    games_reused: int = 0
    games_per_second: float | None = None  # Of the games played now, if there were any.
    engine: str = ""  # The one that played now, or else those that made the stored games.
    curve: tuple[Checkpoint, ...] = ()

    @classmethod
    def from_parts(cls, wanted: Wanted, parts: Sequence[Tally]) -> "Filled":
        """What was filled once, from tallies that count each of its games once."""
        games = sum(one.span.size for one in parts)
        collector = Collector(replace(wanted, series=parts[0].series, games=games, until_wins=None))
        for tally in sorted(parts, key=lambda tally: tally.span):
            collector.take(tally, reused=True)
        return cls(*collector.outcome(), curve=tuple(collector.curve))


def engines_of(filled: Iterable[Filled]) -> str:
    return ",".join(sorted({engine for one in filled for engine in one.engine.split(",")}))


def fill(
    wanted: Sequence[Wanted],
    store: Store,
    pool: Pool,
    show: Show = lambda _snapshot: None,
    on_filled: OnFilled = lambda _place, _filled: None,
    record: RunRecord | None = None,
) -> list[Filled]:
    """The answer to each request. `on_filled` is told of each, with its place, once its games are safely stored."""
    announced: dict[int, Filled] = {}
    keys, series = _claim(wanted, store, record), [one.series for one in wanted]

    def attempt() -> list[Filled]:
        disputes = Disputes(store, keys, {code for one in series for code in one.functions})
        _Filling(wanted, show, on_filled, announced).complete(store, pool, disputes)
        return [announced[place] for place in range(len(wanted))]

    variants = (variant for one in series for variant in one.variants)
    return or_in_python(attempt, variants, store.note, partial(set_aside_compiled, store, series))


def _claim(wanted: Sequence[Wanted], store: Store, record: RunRecord | None) -> set[str]:
    """Keep the games from being pruned, unless the record does. Returns the keys of all the run's series so far."""
    counts = [(one.series.key, one.games) for one in wanted]
    if record is None or record.request.get("evidence"):
        return set(dict(counts))
    with store.failing_to("write to"):
        return set(store.run_folder(record.run_id).claim(counts))


@dataclass(eq=False)
class _Entry:
    """A collector, the places of the requests that it answers, and what it has cost."""

    collector: Collector
    places: list[int] = field(default_factory=list)
    stored_engines: set[str] = field(default_factory=set)
    played: int = 0
    core_seconds: float = 0.0
    # A search plays stored games again. Only the pieces before the last win are kept, which is what a repeat needs.
    searched: list[Piece] = field(default_factory=list)
    longer: "_Entry | None" = None  # It carries on from this one, so that a sweep over `games` adds each piece once.

    def may_lead(self, longer: Wanted, stored: Sequence[Piece]) -> bool:
        """Not if that would pass over a stored piece that only the longer request can use."""
        end = self.collector.wanted.games
        if longer.until_wins or replace(longer, games=end) != self.collector.wanted:
            return False
        return not any(piece.tally.span.start < end < piece.tally.span.stop <= longer.games for piece in stored)

    def take_stored(self, stored: Sequence[Piece]) -> None:
        for piece in self.collector.take_stored(stored):
            self.stored_engines.update(piece.engine.split(","))

    def carry_on_from(self, shorter: "_Entry") -> None:
        self.collector.carry_on_from(shorter.collector)
        self.stored_engines |= shorter.stored_engines
        self.played += shorter.played
        self.core_seconds += shorter.core_seconds


class _Filling:
    def __init__(self, wanted: Sequence[Wanted], show: Show, on_filled: OnFilled, announced: dict[int, Filled]) -> None:
        self._show, self._on_filled, self._announced, self._witness = show, on_filled, announced, Witness()
        self._entries = {one: _Entry(Collector(one)) for one in wanted}
        self._by_series: defaultdict[tuple[str, str], list[_Entry]] = defaultdict(list)
        for place, one in enumerate(wanted):
            self._entries[one].places.append(place)
        for one, entry in self._entries.items():
            self._by_series[one.series.key, one.engine].append(entry)
        self._lacking: dict[tuple[str, str], Lacking] = {}
        self._unannounced: list[_Entry] = []
        self._core_seconds = self._wall_seconds = self._next_review = 0.0
        self.hosts: set[str] = set()  # Of the pieces that were read or played.

    @property
    def unfinished(self) -> list[_Entry]:
        return [entry for entry in self._entries.values() if not entry.collector.done]

    def complete(self, store: Store, pool: Pool, disputes: Disputes) -> None:
        self.take_stored(store)
        if self.unfinished:
            with disputes.settling(), store.writer() as writer, disputes.noting():
                # Without stop rules there is one round. With them, each round narrows down a last win.
                while self.unfinished:
                    planned = with_probes(plan(entry.collector for entry in self.unfinished))
                    with pool.play(jobs := list(map(disputes.marked, planned))) as batch:
                        try:
                            self.play(jobs, batch, writer)
                        finally:
                            self.report(batch)
        disputes.require_none_since(self.hosts)
        self.announce(lambda _series: True)

    def take_stored(self, store: Store) -> None:
        for entries in self._by_series.values():
            stored = store.pieces(entries[0].collector.wanted.series)
            self.hosts.update(piece.host for piece in stored)
            for piece in stored[:1]:
                self._witness.hold(piece)
            entries.sort(key=lambda entry: (entry.collector.wanted.target or 0, entry.collector.wanted.games))
            for shorter, entry in pairwise(entries):
                if shorter.may_lead(entry.collector.wanted, stored):
                    shorter.longer, entry.collector = entry, Collector(entry.collector.wanted, shorter.collector.limit)
            for entry in entries:
                entry.take_stored(stored)
            for entry in [entry for entry in entries if entry.collector.done]:
                self._finish(entry)

    def play(self, jobs: Sequence[Job], batch: Batch, writer: Writer) -> None:
        jobs_of: defaultdict[str, list[int]] = defaultdict(list)
        for number, job in enumerate(jobs):
            for series in job.series:
                jobs_of[series.key].append(number)
        self._lacking = {key: Lacking([one.collector for one in entries]) for key, entries in self._by_series.items()}
        earlier_seconds = self._wall_seconds
        self.report(batch)
        batch.expect(least_seconds(jobs))
        for shards in batch:
            self._wall_seconds = earlier_seconds + batch.playing_seconds
            for number, pieces in shards:
                for piece in pieces:
                    # A job's other series lose their games from there on too, and get them in the next round.
                    if (limit := self._distribute(piece, jobs[number].engine, writer)) is not None:
                        for sharing in jobs_of[piece.tally.series.key]:
                            batch.cut(sharing, limit)
            if time.monotonic() >= self._next_review:
                self.report(batch)
                if self._core_seconds >= _MEASURED_SECONDS:
                    batch.expect(self._gauge.seconds_of_play)
                # A function's games may yet be found to be wrongly compiled.
                self.announce(lambda series: writer.is_saved(series) and not series.functions)
                self._next_review = time.monotonic() + _REVIEW_SECONDS

    def announce(self, is_saved: Callable[[Series], bool]) -> None:
        waiting, self._unannounced = self._unannounced, []
        for entry in waiting:
            if not is_saved(entry.collector.wanted.series):
                self._unannounced.append(entry)
                continue
            filled = self._conclude(entry)
            for place in entry.places:
                if self._announced.setdefault(place, filled) is filled:
                    self._on_filled(place, filled)

    def _distribute(self, piece: Piece, engine: str, writer: Writer) -> int | None:
        """Hand a piece to the store and to the collectors that lack it. Returns any new limit of a stop rule."""
        span, lowered = piece.tally.span, None
        self._witness.hold(piece)
        self._core_seconds += piece.seconds
        self.hosts.add(piece.host)
        takers = [
            self._entries[collector.wanted] for collector in self._lacking[piece.tally.series.key, engine].still(span)
        ]
        if takers and all(entry.collector.searching for entry in takers):
            for entry in takers:
                entry.searched.append(piece)
        else:
            writer.add([piece])
        for entry in takers:
            collector, limit = entry.collector, entry.collector.limit
            entry.played += span.size
            entry.core_seconds += piece.seconds
            collector.take(piece.tally, reused=False)
            self._gauge.note(collector, span.size, piece.seconds)
            if entry.searched:
                writer.add(held for held in entry.searched if held.tally.span.stop <= collector.frontier)
                entry.searched = [held for held in entry.searched if collector.is_ahead(held.tally.span)]
            if collector.limit < limit:
                lowered = collector.limit
            if collector.done:
                self._finish(entry)
        return lowered

    def _finish(self, entry: _Entry) -> None:
        while entry.collector.done:
            self._unannounced.append(entry)
            if not entry.longer:
                return
            entry.longer.carry_on_from(entry)
            entry = entry.longer

    def _conclude(self, entry: _Entry) -> Filled:
        wanted, speed = entry.collector.wanted, None
        engine = wanted.series.choose_engine(wanted.engine) if entry.played else ",".join(sorted(entry.stored_engines))
        if entry.core_seconds and self._wall_seconds:
            # Series that were played together divide the wall time as they divided the cores' time.
            speed = entry.played / (self._wall_seconds * entry.core_seconds / self._core_seconds)
        return Filled(*entry.collector.outcome(), speed, engine, tuple(entry.collector.curve))

    @cached_property
    def _gauge(self) -> Gauge:
        return Gauge([entry.collector for entry in self._entries.values()])

    def report(self, batch: Batch) -> None:
        self._show(self._gauge.snapshot(batch, self._wall_seconds))
