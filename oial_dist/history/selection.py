"""Which of a store's runs a command is about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from oial_dist.base.errors import InputError, suggest
from oial_dist.base.record import Recorded, RunRecord, Status
from oial_dist.config import Settings
from oial_dist.games import Variant
from oial_dist.present import terminal, text
from oial_dist.present.finding import Finding
from oial_dist.store import Store
from oial_dist.studies import registry
from oial_dist.studies.commands import kinds


def warn_of_failed_audits(store: Store, records: Iterable[RunRecord]) -> None:
    """A run that a faulty node played looks like any other."""
    if failed := store.failed_audits([record.run_id for record in records]):
        store.note(f"The last audit failed for {text.counted(len(failed), 'run')}: {text.listed(failed, 5)}.")


def findings_in(records: Iterable[RunRecord]) -> list[Finding]:
    return [found for record in records if record.result for found in registry.study_of(record).findings()]


def _each_point_once(records: Sequence[RunRecord], stored: Sequence[RunRecord]) -> list[RunRecord]:
    """A sweep that is resumed records its points anew, and those stand for the ones of the sweep that was cut short."""
    unfinished = {record.run_id for record in stored if record.status != "finished"}
    latest = {(record.name, record.command): record.parent_id for record in records if record.parent_id}
    return [one for one in records if one.parent_id not in unfinished or latest[one.name, one.command] == one.parent_id]


def without_points(records: Sequence[RunRecord]) -> list[RunRecord]:
    """A sweep that is among them stands for its points."""
    sweeps = {record.run_id for record in records}
    return [record for record in records if record.parent_id not in sweeps]


@dataclass
class History:
    """A store, and which of its runs are of interest. Keys that would choose what a run plays choose among them."""

    settings: Settings
    kind: str | None = None
    status: str | None = None
    name: str | None = None  # Part of the name, in any case.
    tags: Sequence[str] | None = None  # KEY=VALUE, or KEY for any value.

    def __post_init__(self) -> None:
        for option, given, valid in (("kind", self.kind, kinds()), ("status", self.status, get_args(Status))):
            if given is not None and given not in valid:
                raise InputError(f"{option} {given!r}: there is no such {option}. {suggest(given, valid)}")
        settings = self.settings
        self.store = Store(settings.store, terminal.note)
        self.values = {key: getattr(settings, key) for key in ("seed", "games", "target") if settings.was_given(key)}
        if settings.until:
            self.values["until"] = vars(settings.until)

    @cached_property
    def _fields(self) -> set[tuple[str, str]]:
        fields = self.settings.variant.flat_fields().items()
        return {(name, value) for name, value in fields if self.settings.was_given(f"rules.{name}")}

    def takes_rules(self, variant: Variant) -> bool:
        return self._fields <= variant.flat_fields().items()

    def _takes(self, record: RunRecord) -> bool:
        # With a stop rule, `games` is the cap that was asked for.
        facts = record.config | record.request | ({} if self.settings.until else record.result or {})
        return (
            self.kind in (None, record.kind)
            and self.status in (None, record.status)
            and (self.name or "").casefold() in record.name.casefold()
            and all(facts.get(key) == value for key, value in self.values.items())
            and (not self._fields or any(map(self.takes_rules, registry.study_of(record).variants)))
        )

    def select(self, records: Iterable[RunRecord]) -> list[RunRecord]:
        taken = list(filter(self._takes, records))
        tags = self.tags_of(taken) if self.tags else {}

        def has_the_tags(record: RunRecord) -> bool:
            its = tags.get(record.run_id, {})
            return {*its, *map("=".join, its.items())}.issuperset(self.tags or ())

        return list(filter(has_the_tags, taken))

    def tags_of(self, records: Sequence[RunRecord]) -> dict[str, dict[str, str]]:
        with self.store.failing_to("read"):
            return self.store.tags.of([(record.run_id, record.parent_id) for record in records])

    def require_store(self) -> None:
        if not self.store.exists():
            advice = "Name one with store=, or start with `oial run`."
            raise InputError(f"there is no store at {self.store.location}. {advice}")

    def load(self, name: str) -> Recorded:
        self.require_store()
        return self.with_mlflow_ids([self.store.load_run(name)])[0]

    def records(self, names: Sequence[str] = ()) -> list[RunRecord]:
        """The selected runs: of those named and their points, or else of all."""
        if not names:
            return _each_point_once(self.select(stored := self.store.list_runs()), stored)
        self.require_store()
        named = {record.run_id: record for record in map(self.store.load_run, names)}
        return self.select((named | {one.run_id: one for one in self.points_of(named.values())}).values())

    def points_of(self, records: Iterable[RunRecord]) -> list[RunRecord]:
        """In the order of each run's own table."""
        wanted = [run_id for record in records for run_id in registry.study_of(record).children(self.store)]
        stored = {record.run_id: record for record in self.store.list_runs()} if wanted else {}
        return [stored[run_id] for run_id in wanted if run_id in stored]

    def with_mlflow_ids(self, records: Sequence[RunRecord]) -> list[Recorded]:
        known = self.store.mlflow_ids([record.run_id for record in records])
        return [Recorded(record, next(reversed(known[record.run_id]), None)) for record in records]

    def such(self, things: str) -> str:
        is_filtered = self._fields or self.values or self.tags or {self.kind, self.status, self.name} != {None}
        return f"such {things}" if is_filtered else things

    def why_empty(self, things: str = "runs") -> str:
        if not self.store.exists():
            return f"No {things}: there is no store at {self.store.location} yet."
        return f"No {self.such(things)} in {self.store.location}."
