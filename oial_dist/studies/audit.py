"""The findings of one run's audit, and the checks that any study may ask for. Nothing in the store is changed."""

import json
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from oial_dist.base.codec import to_json
from oial_dist.base.errors import CheckError, RunError
from oial_dist.base.record import RunRecord
from oial_dist.sampling.pricing import stored_in
from oial_dist.sampling.replaying import Replayer
from oial_dist.series import Counts, Evidence, Series, Span, Tally, merge
from oial_dist.series.counts import CountedSeries
from oial_dist.store import Store
from oial_dist.store.covers import choose, cover

_GAPS_NAMED = 3
# Interval limits differ in their last digits between CPUs and releases of SciPy. Counts must be equal.
_TOLERANCE = 1e-6
_LONGEST_VALUE = 60
_EARLIER = "From an earlier audit: "


@dataclass
class RunAudit:
    run_id: str
    store: Store
    replayer: Replayer
    record: RunRecord | None = None  # None if it cannot be read.
    problems: dict[str, list[str]] = field(default_factory=dict)  # By check, for every check that was made.
    unchecked: dict[str, str] = field(default_factory=dict)  # Checks that should have been made, and why not.
    sampled: set[str] = field(default_factory=set)  # Checks that were made on only some of the games.
    points: dict[str, "RunAudit"] = field(default_factory=dict)
    games: int = 0
    games_replayed: int = 0
    best_replayed: int = 0

    def __getstate__(self) -> dict[str, object]:
        """The findings alone, so that a result in Python can be pickled."""
        return {name: value for name, value in vars(self).items() if name not in ("store", "replayer")}

    def note(self, check: str, problems: Iterable[str] = ()) -> None:
        self.problems.setdefault(check, []).extend(problems)

    def uphold(self, earlier: Mapping[str, Sequence[str]]) -> None:
        """The problems that an earlier audit found, by check. They stand until that check is made again in full."""
        for check, problems in earlier.items():
            is_whole = check in self.problems and check not in self.unchecked and check not in self.sampled
            if not is_whole and not self.problems.get(check):
                self.note(check, (_EARLIER + problem.removeprefix(_EARLIER) for problem in problems))
                if check in self.sampled:
                    self.unchecked.setdefault(check, "the games outside the sample, which --full plays too")

    @property
    def verdict(self) -> str:
        return "fail" if any(self.problems.values()) else "inconclusive" if self.unchecked else "pass"

    @property
    def replayed_share(self) -> float | None:
        return self.games_replayed / self.games if self.games else None

    def add_point(self, point: "RunAudit") -> None:
        """A run that is made of others holds only if they do."""
        self.points[point.run_id] = point
        name = f"run {point.run_id}, {point.record.name}" if point.record else f"run {point.run_id}"
        causes = [*chain(*point.problems.values())]
        self.note("points", [f"{cause} That is in {name}." for cause in causes[:1]])
        if point.verdict == "inconclusive":
            self.unchecked["points"] = f"the audit of run {point.run_id} is inconclusive"
        self.games += point.games
        self.games_replayed += point.games_replayed
        self.best_replayed += point.best_replayed

    def examine(self, evidence: Sequence[Evidence], check_numbers: Callable[[list[list[Tally]]], None]) -> None:
        """Every check of some games. If all are there, `check_numbers` gets the tallies that make up each series."""
        if (parts := self._gather(evidence)) is not None:
            try:
                check_numbers(parts)
            except CheckError as contradiction:
                self.note("numbers", [str(contradiction)])
            self._replay_best(map(merge, parts))

    def _gather(self, evidence: Sequence[Evidence]) -> list[list[Tally]] | None:
        """Tallies that count each game of each series once, or None if games are missing. A sample is replayed."""
        found = [self._find(one) for one in evidence]
        # Games that the store has only as part of a longer span must be played again before they can be added up.
        unstored = [[(one.series, span) for span in gaps or ()] for one, (_, gaps) in zip(evidence, found, strict=True)]
        unplayable = {one.series: reason for one in evidence if (reason := one.series.why_unplayable)}
        for series, reason in unplayable.items():
            self.unchecked["replay"] = reason
            if any(series == lacking for lacking, _ in chain(*unstored)):
                self.unchecked["numbers"] = reason
                return None
        playable = [one for stored, _ in found for one in stored if one.series not in unplayable]
        if len(sample := self.replayer.sample(playable)) < len(playable):
            self.sampled.add("replay")
        replayed = self.replayer.replay([*chain(*unstored), *((tally.series, tally.span) for tally in sample)])
        self.games = sum(one.games * one.series.games_an_index for one in evidence)
        self.games_replayed = sum(tally.span.size * tally.series.games_an_index for tally in replayed.values())
        if len(unplayable) < len(evidence):
            changed = (one for one in sample if replayed[one.series, one.span].fingerprint() != one.fingerprint())
            otherwise = "come out otherwise when they are played again."
            self.note("replay", (f"Games {one.span} of series {one.series.key} {otherwise}" for one in changed))
        if any(spans is None for _, spans in found):
            self.unchecked |= dict.fromkeys(("numbers", "replay"), "games are missing")
            return None
        return [[*stored, *map(replayed.__getitem__, rest)] for (stored, _), rest in zip(found, unstored, strict=True)]

    def _find(self, evidence: Evidence) -> tuple[list[Tally], list[Span] | None]:
        """The stored tallies, and the spans that lie inside longer ones. Those are None if any game is lost."""
        key, games = evidence.series.key, evidence.games
        folder = self.store.series_folder(key)
        contents = folder.inspect()
        self.note("files", (f"{folder.address(name)} {damage}." for name, damage in contents.damaged.items()))
        try:
            pieces, gaps = cover(contents.pieces, Span(0, games))
        except CheckError as contradiction:
            self.note("cover", [str(contradiction)])
            return [], None
        straddling = [piece.tally.span.start for piece in contents.pieces if games in range(*piece.tally.span)]
        edge = min(straddling, default=games)
        lost = [Span(gap.start, min(gap.stop, edge)) for gap in gaps if gap.start < edge]
        some = "; ".join([*map(str, lost[:_GAPS_NAMED]), *(["..."] if len(lost) > _GAPS_NAMED else [])])
        count = sum(gap.size for gap in lost)
        self.note("cover", [f"Series {key} lacks {count:,} of the run's {games:,} games: {some}."] if lost else [])
        return [piece.tally for piece in pieces], None if lost else gaps

    def beginnings(self, counts: Mapping[Series, Sequence[int]]) -> dict[tuple[Series, int], Tally]:
        """The tally of each series after each of its rising counts, or none at all if some games cannot be played."""
        stored, tallies = stored_in(self.store), dict[tuple[Series, int], Tally]()
        for series, its_counts in counts.items():
            for start, stop in pairwise([0, *its_counts]):
                (pieces, gaps), parts = choose(stored(series), Span(0, stop)), []
                if gaps and start:  # They lie inside a longer piece.
                    (pieces, gaps), parts = choose(stored(series), Span(start, stop)), [tallies[series, start]]
                if gaps and series.why_unplayable:
                    self.unchecked["numbers"] = series.why_unplayable
                    return {}
                parts += self.replayer.replay([(series, gap) for gap in gaps]).values()
                tallies[series, stop] = merge([*parts, *(piece.tally for piece in pieces)])
        return tallies

    def _replay_best(self, tallies: Iterable[Tally]) -> None:
        """Hold the games that were singled out to the reference engine."""
        for tally in tallies:
            if isinstance(tally, Counts) and isinstance(series := tally.series, CountedSeries):
                if series.why_unplayable:
                    self.unchecked["best"] = series.why_unplayable
                    continue
                # What the compiled search gave up is beyond Python's too. Replaying its span checks it.
                decided = (best for best in tally.best if not series.is_undecided(best.outcome))
                try:
                    played = [(game, stored, series.outcome(game)) for game, stored in decided]
                except RunError:
                    self.unchecked["best"] = "a game is too large for the reference engine's search"
                    continue
                told = "Game {} of series " + series.key + " is stored as {}, and the reference engine gives {}."
                self.note("best", (told.format(*game) for game in played if game[1] != game[2]))
                self.best_replayed += len(played)

    def compare(self, derived: object, reported: object, ignoring: Collection[str] = ()) -> None:
        """Hold a stored result to the one that its games give."""
        ours, theirs = to_json(derived), to_json(reported)
        for key in filter(lambda key: key not in ignoring, ours):
            self.note("numbers", _differences(key, ours[key], theirs[key]))


def _differences(path: str, derived: object, reported: object) -> Iterator[str]:
    if isinstance(derived, dict) and isinstance(reported, dict):
        for key in derived | reported:
            yield from _differences(f"{path}.{key}", derived.get(key), reported.get(key))
    elif isinstance(derived, list) and isinstance(reported, list) and len(derived) == len(reported):
        for place, pair in enumerate(zip(derived, reported, strict=True)):
            yield from _differences(f"{path}[{place}]", *pair)
    elif derived != reported and not _is_rounding(derived, reported):
        told, found = (json.dumps(value)[:_LONGEST_VALUE] for value in (reported, derived))
        yield f"The result has {path} = {told}, and the games give {found}."


def _is_rounding(one: object, other: object) -> bool:
    return isinstance(one, float) and isinstance(other, float) and math.isclose(one, other, rel_tol=_TOLERANCE)
