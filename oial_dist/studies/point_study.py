"""A study of one variant. It inherits the reading of its request, and with one finding it can be swept."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, Self

from oial_dist import config
from oial_dist.games import Variant
from oial_dist.studies.commands import commands
from oial_dist.studies.request import Request
from oial_dist.studies.series_study import SeriesStudy
from oial_dist.studies.study import Launch, Plan, Result, Tracked
from oial_dist.studies.sweep.study import SweepStudy

_OPTIONAL_KEYS = ("games", "seed", "target", "until")


class PointStudy(SeriesStudy[Plan, Result]):
    """Its plan has the `rules` too."""

    @classmethod
    @abstractmethod
    def plan_for(cls, settings: config.Settings, **arguments: Any) -> Plan: ...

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
        if loaded.is_single:
            return Launch(cls.of(request, loaded.points[0]), request, settings, [loaded.files])
        return Launch(SweepStudy.of(request, loaded, cls.of), request, settings, [loaded.files])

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

    def tracked_plan(self) -> Tracked:
        asked = {key: self.record.config.get(key) for key in ("seed", "games", "target")}
        until = {f"until.{rule}": value for rule, value in self.record.config.get("until", {}).items()}
        own = {option.name: self.record.request.get(option.name) for option in commands()[self.kind].options}
        return Tracked(self.rules.params | asked | until | own)
