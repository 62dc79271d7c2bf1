"""Counting every deal of a small deck, or taking a game's own law."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import Struct

from oial_dist import config
from oial_dist.base.codec import MayLackWin, OfWins
from oial_dist.base.errors import InputError, RunError
from oial_dist.present.finding import Finding
from oial_dist.sampling.filling import Filled
from oial_dist.sampling.laws import deals_by_score, why_uncountable
from oial_dist.series import Evidence, Exhaustive
from oial_dist.store import Store
from oial_dist.studies.exact.document import ExactDocument
from oial_dist.studies.point_study import PointStudy
from oial_dist.studies.study import Tracked


class ExactPlan(Struct, frozen=True):
    rules: config.NamedRules
    label: str
    target: int | None
    evidence: list[Evidence]  # None is needed where a formula gives the law.


class ExactResult(MayLackWin, frozen=True, kw_only=True):
    rules: config.NamedRules
    deals: int
    histogram: dict[int, int]
    fractions: dict[int, str]
    wins: OfWins[int]
    win_rate: OfWins[float]
    win_fraction: OfWins[str]
    mean: float
    mean_fraction: str
    checksum: str | None
    engine: str | None

    zeros: ClassVar = {"wins": 0, "win_rate": 0.0, "win_fraction": "0"}


class ExactStudy(PointStudy[ExactPlan, ExactResult], kind="exact"):
    @classmethod
    def plan_for(cls, settings: config.Settings, **_: Any) -> ExactPlan:
        counted = [] if settings.variant.law() else [Exhaustive(settings.variant)]
        if counted and (reason := why_uncountable(settings.variant)):
            raise InputError(reason)
        for series in counted:
            series.choose_engine(settings.engine)
        return ExactPlan(settings.rules, settings.label, settings.target, [Evidence(one, one.size) for one in counted])

    def answer(self, filled: Sequence[Filled], store: Store) -> ExactResult:
        variant, target = self.rules.variant, self.plan.target
        law = deals_by_score(filled[0].tally) if filled else variant.law() or {}
        if undecided := variant.split(law)[1]:
            raise RunError(
                f"{self.plan.label}: the search leaves {undecided:,} of the deals undecided, so there is no exact "
                "count. `oial run` gives intervals that allow for them."
            )
        deals, wins = sum(law.values()), variant.count_wins(law, target)
        mean = Fraction(sum(score * count for score, count in law.items()), deals)
        return ExactResult(
            rules=self.rules,
            deals=deals,
            histogram=law,
            fractions={score: str(Fraction(count, deals)) for score, count in law.items()},
            target=target,
            wins=wins,
            win_rate=wins / deals,
            win_fraction=str(Fraction(wins, deals)),
            mean=float(mean),
            mean_fraction=str(mean),
            checksum=filled[0].tally.checksum_text if filled else None,
            engine=filled[0].engine if filled else None,
        )

    def findings(self) -> list[Finding]:
        result, run_id, name = self.result, self.record.run_id, self.record.name.removeprefix("exact ")
        return [Finding.of_law(result.rules, name, result.histogram, result.target, run_id, result.checksum)]

    def document(self) -> ExactDocument:
        return ExactDocument(self.findings()[0], is_by_formula=not self.evidence)

    def tracked_plan(self) -> Tracked:
        counted = self.evidence
        tags = {"method": "every deal", "series": counted[0].series.key} if counted else {"method": "formula"}
        return super().tracked_plan()._replace(tags=tags)

    def tracked_result(self) -> Tracked:
        result, (found,) = self.result, self.findings()
        # Metrics are floats, and would round the fractions.
        tags = {
            name: (self.record.result or {})[name] for name in ("win_fraction", "mean_fraction", "checksum", "engine")
        }
        one_in = result.deals / result.wins if result.wins else None
        return Tracked(tags=tags, metrics=found.numbers() | {"deals": result.deals, "one_in": one_in})
