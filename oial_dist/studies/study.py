"""What a study is: a kind of question, with all that the rest of the package needs to know of it."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_args

from msgspec import structs

from oial_dist.base.codec import from_json, to_json
from oial_dist.base.errors import InputError
from oial_dist.base.record import RunRecord
from oial_dist.config import Settings
from oial_dist.config.catalogue import UserFiles
from oial_dist.games import Variant
from oial_dist.present.document import Document
from oial_dist.present.finding import Finding, Summary
from oial_dist.sampling.filling import Filled
from oial_dist.sampling.pricing import Priced, Stored
from oial_dist.series import Evidence
from oial_dist.store import Store
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.commands import commands
from oial_dist.studies.request import Request
from oial_dist.studies.session import Session

# Both are frozen structs, and are stored as JSON. A plan is what a request comes to, once it is validated.
Plan = TypeVar("Plan")
Result = TypeVar("Result")

STUDIES: dict[str, type["AnyStudy"]] = {}


class Launch(NamedTuple):
    """A study that is ready to be conducted, priced or sent."""

    study: "AnyStudy"
    request: Request  # With any random seed filled in, so that to repeat it is to resume the study.
    settings: Settings  # Of these, only where to play and where to record matter from here on.
    files: Sequence[UserFiles] = ()


class Tracked(NamedTuple):
    """What MLflow gets of a study besides its document. A value that is None is left out."""

    params: Mapping[str, object] = {}
    tags: Mapping[str, str | None] = {}
    metrics: Mapping[str, float | None] = {}
    curves: Mapping[str, Sequence[tuple[int, float]]] = {}


class Study(ABC, Generic[Plan, Result]):
    """A record, read as the types that the subclass names. Naming a `kind` in the class statement registers it."""

    kind: ClassVar[str]
    types: ClassVar[tuple[type[Any], ...]]
    provenance: ClassVar[tuple[str, ...]] = ("engine", "games_reused", "games_per_second")  # Not from the tallies.
    points: Sequence["AnyStudy"] = ()  # The runs that it is made of, while it is being conducted.

    def __init_subclass__(cls, kind: str | None = None) -> None:
        cls.types = get_args(vars(cls).get("__orig_bases__", [None])[0]) or cls.types
        if kind:
            cls.kind = kind
            STUDIES[kind] = cls

    def __init__(self, record: RunRecord) -> None:
        self.record = record

    @classmethod
    def new(cls, name: str, request: Request, config: object, plan: Plan, parent_id: str | None = None) -> Self:
        """`request` is one that reproduces it, and `config` has no credentials."""
        return cls(RunRecord(cls.kind, name, request.command(), to_json(config), to_json(plan), parent_id=parent_id))

    @cached_property
    def plan(self) -> Plan:
        plan: Plan = from_json(self.record.request, self.types[0])
        return plan

    @cached_property
    def result(self) -> Result:
        result: Result = from_json(self.record.require_result(), self.types[1])
        return result

    # Asking and answering.

    @classmethod
    def ask(cls, request: Request) -> Launch:
        """Validate a request. Nothing is played or written. A study that has a command must write this."""
        raise NotImplementedError

    @abstractmethod
    def compute(self, session: Session) -> Result: ...

    def warnings(self) -> Iterable[str]:
        """What a user should know before it is played."""
        return ()

    def price(self, stored: Stored) -> Priced:
        raise InputError(f"`oial {self.kind}` has no price.")

    def audit(self, audit: RunAudit) -> None:
        """Check the result's numbers, and note in `audit` what was found."""

    # What it rests on.

    @property
    def evidence(self) -> Sequence[Evidence]:
        """The games from which its result follows, if its plan lists any."""
        return getattr(self.plan, "evidence", ())

    def rest_on(self, filled: Iterable[Filled]) -> None:
        """Only now is it known where a stop rule has ended the play, so the stored plan gives way to one that says."""
        plan: Any = self.plan
        self.plan = structs.replace(plan, evidence=[Evidence(one.tally.series, one.tally.span.size) for one in filled])
        self.record.request = to_json(self.plan)

    @property
    def engine(self) -> str:
        """The one that it asked for. Each point of a sweep has its own."""
        return str(self.record.config.get("engine", "auto"))

    @property
    def variants(self) -> Sequence[Variant]:
        """The rules that it played, by which listings are filtered."""
        return []

    @property
    def swept_keys(self) -> Sequence[str]:
        """Those in which its points were to differ, which are known before any has ended."""
        return []

    @property
    def variants_with_code(self) -> Sequence[Variant]:
        """Those whose sources, if they have any, are kept with the run."""
        return self.variants

    def children(self, store: Store) -> Sequence[str]:
        """The ids of the stored runs that it is made of."""
        return []

    def needs(self, store: Store, run_ids: Container[str]) -> Iterable[tuple[str, int]] | None:
        """The keys of its series, each with the games that must not be pruned. None if it cannot tell.

        A run that has not finished needs all that it asked for, so that it can go on.
        """
        if self.evidence:
            return [(one.series.key, one.games) for one in self.evidence]
        if (claimed := store.run_folder(self.record.run_id).claims()) is not None:
            return claimed.items()
        is_local = self.kind in commands() and commands()[self.kind].is_local
        return [] if is_local or self.record.status == "finished" else None

    # What came of it. All but `tracked_plan` are asked only of a run that has a result.

    @abstractmethod
    def document(self) -> Document: ...

    def findings(self) -> Sequence[Finding]:
        return []

    def summaries(self) -> Sequence[Summary]:
        """Its findings or its children's, for tables that rank them beside those of other runs."""
        return self.findings()

    @property
    def has_passed(self) -> bool:
        """False if its command is to end with the status of a failed check."""
        return True

    def tracked_plan(self) -> Tracked:
        return Tracked()

    def tracked_result(self) -> Tracked:
        fields = (self.record.result or {}).items()
        metrics, found = {name: value for name, value in fields if isinstance(value, int | float)}, self.findings()
        return Tracked(metrics=metrics | (found[0].numbers() if len(found) == 1 else {}))


AnyStudy = Study[Any, Any]
