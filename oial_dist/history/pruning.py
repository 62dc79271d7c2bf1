"""Which games no run rests on, and freeing them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from oial_dist.base.errors import InputError, RunError
from oial_dist.base.record import RunRecord
from oial_dist.present import terminal, text
from oial_dist.series import Exhaustive, Piece, Series
from oial_dist.store import Store
from oial_dist.store.claims import longest
from oial_dist.store.pruning import is_spare
from oial_dist.store.store import RUNS_MISSING
from oial_dist.studies.protocol import SeriesStudy
from oial_dist.studies.registry import Unknown, study_of
from oial_dist.studies.run import RunStudy
from oial_dist.studies.sweep import SweepStudy

_DOUBTS_NAMED = 3


class Spare(Struct):
    """The games of one series that can go."""

    series: str  # Its key.
    name: str
    games: int
    games_kept: int
    bytes: int  # Estimated, where some games are kept.
    freed: bool = False


class Pruner:
    def __init__(self, store: Store) -> None:
        self._store = store
        with store.failing_to("write to"):
            store.pruning.put_back()
            self._needed = _needs(store)
            self.spare = list(filter(None, map(self._spare_of, store.series_keys())))

    def free(self) -> None:
        kept = {one.series: self._needed.get(one.series, 0) for one in self.spare}
        with self._store.failing_to("write to"):
            freed = set(self._store.pruning.free(kept, partial(_needs, self._store)))
        for one in self.spare:
            one.freed = one.series in freed

    def _spare_of(self, key: str) -> Spare | None:
        folder = self._store.series_folder(key)
        try:
            pieces = folder.inspect().pieces
        except InputError as error:
            self._store.note(f"Series {key} is left alone: {error}")
            return None
        kept = [piece for piece in pieces if not is_spare(self._needed.get(key, 0), piece)]
        if len(kept) == len(pieces) or _games_in(kept) == _games_in(pieces):
            return None
        size = round(folder.size() * (1 - len(kept) / len(pieces)))
        return Spare(key, _name_of(pieces[0].tally.series), _games_in(pieces) - _games_in(kept), _games_in(kept), size)


def _needs(store: Store) -> dict[str, int]:
    """How many games of each series the runs need. One run that cannot tell may need any, and is a RunError."""
    if store.may_lack_runs():
        raise RunError(
            f"nothing is pruned, since {store.address('runs')} was found empty, as if its volume were away. "
            f"If the runs are gone for good, remove {RUNS_MISSING} if it is there, or else series/."
        )
    folders, damaged = set(store.run_ids()), list[str]()
    records = {record.run_id: record for record in store.list_runs(damaged)}
    if without_record := folders.difference(records, damaged):
        deleted = {run_id for deletion in store.deletions.ended() for run_id in deletion.run_ids}
        damaged += sorted(filter(store.has_files, without_record - deleted))
    doubts = [f"the record of run {run_id} is damaged or missing" for run_id in damaged]
    counts: list[tuple[str, int]] = []
    for record in records.values():
        try:
            counts += _needs_of(record, store, records.keys())
        except InputError as doubt:
            doubts.append(f"run {record.run_id} is in doubt: {doubt}")
    if doubts:
        raise RunError(
            f"nothing is pruned, since any game may be needed: {text.listed(doubts, _DOUBTS_NAMED, '; ')}. "
            "`oial delete RUN` removes a run that you can do without."
        )
    return longest(counts)


def _needs_of(record: RunRecord, store: Store, run_ids: Collection[str]) -> Iterator[tuple[str, int]]:
    """A run that has not finished needs all that it asked for, so that it can go on."""
    study, is_finished = study_of(record), record.status == "finished"
    if isinstance(study, Unknown):
        raise InputError(study.reason)
    if isinstance(study, RunStudy) and is_finished and study.result.law:
        yield (law := Exhaustive(study.series.variant)).key, law.size
    if isinstance(study, SeriesStudy) and (study.evidence or is_finished):
        yield from ((one.series.key, one.games) for one in study.evidence)
    elif isinstance(study, SweepStudy) and is_finished and all(one in run_ids for one in study.point_ids(store)):
        return  # Its points speak for it. Some may be missing from a listing that began while it ran.
    elif (claimed := store.claims.of(record.run_id)) is not None:
        yield from claimed.items()
    elif isinstance(study, SeriesStudy | SweepStudy) and not is_finished:
        raise InputError(f"it is {record.status}, and has not said which games it uses")


def _games_in(pieces: Iterable[Piece]) -> int:
    """Pieces may repeat and nest."""
    games = reached = 0
    for piece in sorted(pieces, key=lambda piece: piece.tally.span):
        start, stop = piece.tally.span
        games += max(0, stop - max(start, reached)) * piece.tally.series.games_an_index
        reached = max(reached, stop)
    return games


def _name_of(series: Series) -> str:
    rules = (" ".join(word.removeprefix("rules.") for word in one.overrides()) or "classic" for one in series.variants)
    seed = f", seed {series.seed}" if hasattr(series, "seed") else ""
    return f"{series.kind}: {' against '.join(rules)}{seed}"


def show(spare: Sequence[Spare]) -> None:
    rows = [(one.series, f"{one.games:,}", f"{one.games_kept:,}", terminal.plain(one.name)) for one in spare]
    rows.insert(0, ("series", "spare games", "kept", "what"))
    key, games, kept, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    print("\n".join(f"{row[0]:<{key}}  {row[1]:>{games}}  {row[2]:>{kept}}  {row[3]}" for row in rows), flush=True)


def in_words(spare: Sequence[Spare]) -> str:
    games, size = sum(one.games for one in spare), sum(one.bytes for one in spare)
    return f"{text.counted(games, 'game')} of {len(spare):,} series (about {size / 1000:,.0f} kB)"
