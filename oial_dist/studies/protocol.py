"""What a study is: a kind of question, with its request, its result, how that is computed and audited, and its view."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar, get_args

from oial_dist.base.codec import from_json, to_json
from oial_dist.base.errors import CheckError, InputError
from oial_dist.base.record import RESULT_TAG, VERDICT_MARKS, MlflowView, RunRecord
from oial_dist.games import Variant
from oial_dist.present import documents, terminal
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.series import Evidence
from oial_dist.store import Store
from oial_dist.studies.audit import Audit
from oial_dist.studies.odds_table import OddsRow
from oial_dist.studies.session import Session

if TYPE_CHECKING:
    from oial_dist.present.figures import Figure

Request = TypeVar("Request")
Result = TypeVar("Result")

Plot: TypeAlias = "Figure"
Artifacts = Mapping[str, Callable[[], Any]]  # By file name: a .csv has `Columns` made on demand, and a .png a `Plot`.

STUDIES: dict[str, type["Study[Any, Any]"]] = {}

_ENDINGS = {"failed": "✘ ERROR", "interrupted": "⚠ INTERRUPTED"}


class Sample(NamedTuple):
    """Games by score under one variant, as a study found them."""

    variant: Variant
    histogram: Mapping[int, int]
    target: int
    win_interval: tuple[float, float]
    seed: int | None = None  # None for every deal.
    checksum: str | None = None
    undecided: int = 0  # Games that the histogram lacks.


class Chance(NamedTuple):
    share: float | None  # Of this very score, if that is known.
    or_better: float
    interval: tuple[float, float]


class Estimated(NamedTuple):
    """The chances of some scores under one variant, as a study found them without counting games."""

    variant: Variant
    target: int
    seed: int
    games: int
    checksum: str
    chances: Mapping[int, Chance]


class _TypedRecord(Generic[Request, Result]):
    """A record, read as the types that the subclass names."""

    types: ClassVar[tuple[type[Any], ...]]

    def __init_subclass__(cls) -> None:
        cls.types = get_args(vars(cls).get("__orig_bases__", [None])[0]) or cls.types

    def __init__(self, record: RunRecord) -> None:
        self.record = record

    @cached_property
    def request(self) -> Request:
        request: Request = from_json(self.record.request, self.types[0])
        return request

    @cached_property
    def result(self) -> Result:
        result: Result = from_json(self.record.require_result(), self.types[1])
        return result


class View(_TypedRecord[Request, Result], ABC):
    """A study in the terminal and in MLflow. Only `params` and `request_tags` are asked of a run with no result."""

    @abstractmethod
    def headline(self) -> str:
        """The result in one line."""

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def scope(self) -> str:
        """What the result rests on, such as `1,000 games, seed 7`."""
        return ""

    @property
    def title(self) -> str:
        return f"{self.name}: {self.scope}" if self.record.result and self.scope else self.name

    def brief(self) -> str:
        """The result for a cell in MLflow's table, beside the run's name. Some 60 characters are seen."""
        return self.headline()

    def verdict(self) -> tuple[str, str] | None:
        """`pass`, `fail` or `inconclusive`, and its cause, if the result has one that nobody must miss."""
        return None

    def facts(self) -> Mapping[str, str]:
        """The result as labelled lines."""
        return {"result": self.headline()}

    def show(self) -> None:
        terminal.show_heading(self.name, self.scope)
        terminal.show_facts(self.facts())

    def table(self) -> documents.Columns:
        """The numbers in full, for a data frame."""
        line = {"run_id": self.record.run_id, **to_json(self.result)}
        return {key: [value] for key, value in line.items() if not isinstance(value, dict | list)}

    def odds_rows(self) -> Sequence[OddsRow]:
        """The odds of each variant, for tables that rank them beside those of other runs."""
        return []

    def rounded_tables(self) -> Sequence[RoundedTable]:
        """The numbers for a paper or a report, the main table first."""
        rows = ({"figure": label, "value": fact} for label, fact in self.facts().items())
        return [RoundedTable.of(self.title, rows, left=("figure", "value"))]

    def plot(self, choices: PlotChoices = AUTOMATIC) -> Plot:
        raise InputError(f"run {self.record.run_id} is of the kind {self.record.kind}, which has no plot.")

    def params(self) -> Mapping[str, object]:
        return {}

    def request_tags(self) -> Mapping[str, str | None]:
        return {}

    def tags(self) -> Mapping[str, str | None]:
        return {}

    def metrics(self) -> Mapping[str, float | None]:
        return {}

    def curves(self) -> Mapping[str, Sequence[tuple[int, float]]]:
        return {}

    def artifacts(self) -> Artifacts:
        return {}

    def parts(self) -> Sequence[object]:
        """What has a row of its own in an export."""
        return [self.result]

    def for_mlflow(self, sources: Mapping[str, str]) -> MlflowView:
        """`sources` are those of the games that were played, by file name."""
        record, params = self.record, {name: str(value) for name, value in self.params().items()}
        verdict = self._verdict_in_words()
        tags = dict(self.request_tags())
        tags |= {RESULT_TAG: verdict or self.brief(), **self.tags()} if record.result else {RESULT_TAG: verdict}
        files: dict[str, Callable[[], bytes]] = {"config.yaml": partial(documents.to_yaml, record.config)}
        files |= {name: source.encode for name, source in sources.items()}
        told = {name: tag for name, tag in tags.items() if tag}
        if record.result is None:
            description = documents.description(self.title, {}, record, verdict)
            return MlflowView(description, params, tags=told, artifacts=files)
        metrics = {name: float(value) for name, value in self.metrics().items() if value is not None}
        files |= {name: partial(_as_bytes, name, make) for name, make in self.artifacts().items()}
        description = documents.description(self.title, self.facts(), record, verdict)
        return MlflowView(description, params, metrics, self.curves(), told, files)

    def _verdict_in_words(self) -> str:
        record = self.record
        if record.status in _ENDINGS:
            return ": ".join(filter(None, [_ENDINGS[record.status], record.error]))
        verdict = self.verdict() if record.result else None
        return f"{VERDICT_MARKS[verdict[0]]}: {verdict[1]}" if verdict else ""


def _as_bytes(name: str, make: Callable[[], Any]) -> bytes:
    return bytes(make()._repr_png_()) if name.endswith(".png") else documents.to_csv(make())


def sources_of(variants: Sequence[Variant]) -> dict[str, str]:
    """Two versions of one game are told apart by a number."""
    kept: dict[str, str] = {}
    functions = [variant.function for variant in variants if variant.function]
    for name, source in dict.fromkeys(item for function in functions for item in function.sources.items()):
        kept[f"{len(kept) + 1}_{name}" if name in kept else name] = source
    return kept


class Study(_TypedRecord[Request, Result], ABC):
    """Naming a `kind` in the class statement registers the study."""

    kind: ClassVar[str]
    view_type: ClassVar[type[View[Any, Any]]]
    points: Sequence["Study[Any, Any]"] = ()  # The runs that it is made of, while it is being conducted.

    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        if kind:
            cls.kind = kind
            STUDIES[kind] = cls

    @classmethod
    def new(cls, name: str, command: str, config: object, request: Request, parent_id: str | None = None) -> Self:
        """`command` is the command line that reproduces it, and `config` has no credentials."""
        return cls(RunRecord(cls.kind, name, command, to_json(config), to_json(request), parent_id=parent_id))

    @abstractmethod
    def compute(self, session: Session) -> Result: ...

    @abstractmethod
    def audit(self, audit: Audit) -> None:
        """Check the result's numbers, and note in `audit` what was found."""

    @property
    def view(self) -> View[Request, Result]:
        return self.view_type(self.record)

    @property
    def variants(self) -> Sequence[Variant]:
        """The rules that it played, by which listings are filtered."""
        return []

    @property
    def sources(self) -> dict[str, str]:
        return sources_of(self.variants)

    def samples(self) -> Sequence[Sample]:
        return []

    def estimates(self) -> Sequence[Estimated]:
        return []

    def point_ids(self, store: Store) -> Sequence[str]:
        """The stored runs that it is made of."""
        return []


class SeriesStudy(Study[Request, Result]):
    """A study whose result follows from tallies alone. Its request has `evidence`, and it inherits its audit."""

    provenance: ClassVar[tuple[str, ...]] = ("engine", "games_reused", "games_per_second")  # Not from the tallies.

    @abstractmethod
    def answer(self, filled: Sequence[Filled], store: Store) -> Result:
        """An audit calls this again, on the stored games."""

    @property
    def evidence(self) -> Sequence[Evidence]:
        return self.request.evidence  # type: ignore[attr-defined, no-any-return]

    @property
    def variants(self) -> Sequence[Variant]:
        return [variant for one in self.evidence for variant in one.series.variants]

    @property
    def engine(self) -> str:
        """The one that it asked for. Each point of a sweep has its own."""
        return str(self.record.config.get("engine", "auto"))

    def wanted(self) -> list[Wanted]:
        return [Wanted(one.series, one.games, self.engine) for one in self.evidence]

    def compute(self, session: Session) -> Result:
        return self.answer(session.fill(self.wanted()), session.store)

    def audit(self, audit: Audit) -> None:
        parts = audit.gather(self.evidence)
        if parts is not None:
            filled = [Filled.from_parts(*stored) for stored in zip(self.wanted(), parts, strict=True)]
            try:
                self.audit_answer(audit, self.answer(filled, audit.store))
            except CheckError as contradiction:
                audit.note("numbers", [str(contradiction)])
            audit.replay_best(one.tally for one in filled)

    def audit_answer(self, audit: Audit, derived: Result) -> None:
        audit.compare(derived, self.result, ignoring=self.provenance)
