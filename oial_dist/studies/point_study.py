"""A study of one variant. It inherits how it is read, played, priced and audited, and perhaps swept."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from oial_dist import config
from oial_dist.games import Variant
from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.pricing import Priced, Stored, price_games
from oial_dist.series import Tally
from oial_dist.store import Store
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.commands import USUAL_KIND, commands
from oial_dist.studies.request import Request
from oial_dist.studies.session import Session
from oial_dist.studies.study import Launch, Plan, Result, Study, Tracked
from oial_dist.studies.sweep.study import SweepStudy

_OPTIONAL_KEYS = ("games", "seed", "target", "until")


class PointStudy(Study[Plan, Result]):
    """Its plan has the `rules`, and lists as `evidence` the games that it needs."""

    @classmethod
    @abstractmethod
    def plan_for(cls, settings: config.Settings, **arguments: Any) -> Plan: ...

    @abstractmethod
    def answer(self, filled: Sequence[Filled], store: Store) -> Result:
        """An audit calls this again, on the stored games."""

    @classmethod
    def with_defaults(cls, settings: config.Settings) -> config.Settings:
        """Where the study's own differ from a run's."""
        return settings

    @classmethod
    def name_for(cls, point: config.Point, **arguments: object) -> str:
        """`arguments` are those of its own that are not at their defaults."""
        return " ".join([cls.kind, point.name, *(f"{name}={value}" for name, value in arguments.items())])

    @classmethod
    def ask(cls, request: Request) -> Launch:
        request.refuse_unused()
        loaded = request.load("play" if request.declared.sweeps else "read")
        request, settings = replace(request, overrides=loaded.overrides), loaded.points[0].settings
        study = cls.of(request, loaded.points[0]) if loaded.is_single else SweepStudy.of(request, loaded, cls.of)
        if cls.kind != USUAL_KIND and request.declared.sweeps:  # Its keys alone would be taken for a run's.
            for one in (study, *study.points):
                one.record.config[config.COMMAND] = one.record.command
        return Launch(study, request, settings, [loaded.files])

    @classmethod
    def of(cls, request: Request, point: config.Point, parent_id: str | None = None) -> Self:
        settings, unused = cls.with_defaults(point.settings), set(_OPTIONAL_KEYS) - set(request.declared.uses)
        resolved = {key: value for key, value in settings.resolved.items() if key not in unused}
        plan, spelt_out = cls.plan_for(settings, **request.arguments), request.spelt_out(settings.words)
        usual = {option.name: option.default for option in request.declared.options}
        unusual = {name: value for name, value in request.arguments.items() if value != usual[name]}
        return cls.new(cls.name_for(point, **unusual), spelt_out.without(*unused), resolved, plan, parent_id)

    @property
    def rules(self) -> config.NamedRules:
        return self.plan.rules  # type: ignore[attr-defined, no-any-return]

    @property
    def variants(self) -> list[Variant]:
        return [self.rules.variant]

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

    def price(self, stored: Stored) -> Priced:
        return self.price_together([self], stored)

    @classmethod
    def price_together(cls, studies: Sequence[Self], stored: Stored) -> Priced:
        return price_games([one for study in studies for one in study.wanted()], stored)

    def audit(self, audit: RunAudit) -> None:
        def check_numbers(parts: Sequence[Sequence[Tally]]) -> None:
            filled = [Filled.from_parts(*stored) for stored in zip(self.wanted(), parts, strict=True)]
            self.audit_answer(audit, self.answer(filled, audit.store))

        audit.examine(self.evidence, check_numbers)

    def audit_answer(self, audit: RunAudit, derived: Result) -> None:
        audit.compare(derived, self.result, ignoring=self.provenance)

    def tracked_plan(self) -> Tracked:
        asked = {key: self.record.config.get(key) for key in ("seed", "games", "target")}
        until = {f"until.{rule}": value for rule, value in self.record.config.get("until", {}).items()}
        own = {option.name: self.record.request.get(option.name) for option in commands()[self.kind].options}
        return Tracked(self.rules.params | asked | until | own)
