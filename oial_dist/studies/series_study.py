"""A study whose result follows from tallies alone. It inherits its computation, its price, its needs and its audit."""

from abc import abstractmethod
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, ClassVar, Self

from msgspec import structs

from oial_dist.base.codec import to_json
from oial_dist.base.errors import CheckError
from oial_dist.games import Variant
from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.pricing import Priced, Stored, price_games
from oial_dist.series import Evidence, Tally, merge
from oial_dist.store import Store
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.session import Session
from oial_dist.studies.study import Plan, Result, Study


class SeriesStudy(Study[Plan, Result]):
    """Its plan lists the games that it needs as `evidence`."""

    provenance: ClassVar[tuple[str, ...]] = ("engine", "games_reused", "games_per_second")  # Not from the tallies.

    @abstractmethod
    def answer(self, filled: Sequence[Filled], store: Store) -> Result:
        """An audit calls this again, on the stored games."""

    @property
    def evidence(self) -> Sequence[Evidence]:
        return self.plan.evidence  # type: ignore[attr-defined, no-any-return]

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
        results: list[Result] = []
        self.compute_together([self], session, lambda _study, result: results.append(result))
        return results[0]

    @classmethod
    def compute_together(
        cls, studies: Sequence[Self], session: Session, finish: Callable[[Self, Result], None]
    ) -> None:
        """They share their deals, and each is finished as soon as it has its games."""
        asked = [(study, at, one) for study in studies for at, one in enumerate(study.wanted())]
        filled: dict[Self, dict[int, Filled]] = {study: {} for study in studies}

        def take(place: int, one: Filled) -> None:
            study, at, _ = asked[place]
            filled[study][at] = one
            if len(filled[study]) == len(study.evidence):
                finish(study, study.conclude([its for _, its in sorted(filled.pop(study).items())], session.store))

        for study in studies:
            if not study.evidence:
                finish(study, study.conclude([], session.store))
        session.fill([one for *_, one in asked], take)

    def conclude(self, filled: Sequence[Filled], store: Store) -> Result:
        self.rest_on(filled)
        return self.answer(filled, store)

    def rest_on(self, filled: Sequence[Filled]) -> None:
        """Only now is it known where a stop rule has ended the play, so the stored plan gives way to one that says."""
        plan: Any = self.plan
        evidence = [Evidence(one.tally.series, one.tally.span.size) for one in filled]
        self.plan = structs.replace(plan, evidence=evidence)
        self.record.request = to_json(self.plan)

    def price(self, stored: Stored) -> Priced:
        return self.price_together([self], stored)

    @classmethod
    def price_together(cls, studies: Sequence[Self], stored: Stored) -> Priced:
        return price_games([one for study in studies for one in study.wanted()], stored)

    def needs(self, store: Store, run_ids: Container[str]) -> Iterable[tuple[str, int]] | None:
        """A run that has not finished needs all that it asked for, so that it can go on."""
        if self.evidence or self.record.status == "finished":
            return [(one.series.key, one.games) for one in self.evidence]
        claimed = store.run_folder(self.record.run_id).claims()
        return None if claimed is None else claimed.items()

    def audit(self, audit: RunAudit) -> None:
        parts = audit.gather(self.evidence)
        if parts is not None:
            try:
                if (filled := self.rebuilt(audit, parts)) is not None:
                    self.audit_answer(audit, self.answer(filled, audit.store))
            except CheckError as contradiction:
                audit.note("numbers", [str(contradiction)])
            audit.replay_best(map(merge, parts))

    def rebuilt(self, audit: RunAudit, parts: Sequence[Sequence[Tally]]) -> list[Filled] | None:
        """What `answer` takes, from the stored parts of each piece of evidence. None if it cannot be had."""
        return [Filled.from_parts(*stored) for stored in zip(self.wanted(), parts, strict=True)]

    def audit_answer(self, audit: RunAudit, derived: Result) -> None:
        audit.compare(derived, self.result, ignoring=self.provenance)


def engines_of(filled: Sequence[Filled]) -> str:
    return ",".join(sorted({engine for one in filled for engine in one.engine.split(",")}))
