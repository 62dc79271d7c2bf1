"""Which games no run rests on, and freeing them."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct

from oial_dist.base.errors import InputError, RunError
from oial_dist.config import NamedRules
from oial_dist.present import terminal, text
from oial_dist.present.tables import Table
from oial_dist.series import Piece, Series
from oial_dist.store import Store
from oial_dist.store.pruning import is_spare
from oial_dist.store.run_folder import longest
from oial_dist.store.store import RUNS_MISSING
from oial_dist.studies.commands import kinds
from oial_dist.studies.registry import study_of, study_type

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
        for kind in kinds():  # A study may have a series of its own, whose runs are all deleted.
            study_type(kind)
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
            if (needs := study_of(record).needs(store, records)) is None:
                raise InputError(f"it is {record.status}, and has not said which games it uses")
            counts += needs
        except InputError as doubt:
            doubts.append(f"run {record.run_id} is in doubt: {doubt}")
    if doubts:
        raise RunError(
            f"nothing is pruned, since any game may be needed: {text.listed(doubts, _DOUBTS_NAMED, '; ')}. "
            "`oial delete RUN` removes a run that you can do without."
        )
    return longest(counts)


def _games_in(pieces: Iterable[Piece]) -> int:
    """Pieces may repeat and nest."""
    games = reached = 0
    for piece in sorted(pieces, key=lambda piece: piece.tally.span):
        start, stop = piece.tally.span
        games += max(0, stop - max(start, reached)) * piece.tally.series.games_an_index
        reached = max(reached, stop)
    return games


def _name_of(series: Series) -> str:
    rules = (NamedRules.nearest(one).label for one in series.variants)
    seed = f", seed {series.seed}" if hasattr(series, "seed") else ""
    return f"{series.kind}: {' against '.join(rules)}{seed}"


def show(spare: Sequence[Spare]) -> None:
    rows = [[one.series, f"{one.games:,}", f"{one.games_kept:,}", one.name] for one in spare]
    terminal.show_plainly(Table("", ["series", "spare games", "kept", "what"], rows, [0, 3]))


def in_words(spare: Sequence[Spare]) -> str:
    games, size = sum(one.games for one in spare), sum(one.bytes for one in spare)
    return f"{text.counted(games, 'game')} of {len(spare):,} series (about {size / 1000:,.0f} kB)"
