"""Adding replicates of splitting until each estimate is reliable and precise."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from msgspec.structs import asdict

from oial_dist import config
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import MAX_GAMES
from oial_dist.base.record import Snapshot
from oial_dist.cards import Card
from oial_dist.present.finding import BestSeen, Chance, Finding
from oial_dist.sampling.filling import Filled, Wanted, engines_of
from oial_dist.sampling.pricing import Priced, Stored, price_goals
from oial_dist.sampling.stages import Goal, judge, play_stages
from oial_dist.series import Series, Splitting
from oial_dist.store import Store
from oial_dist.studies.audit import RunAudit
from oial_dist.studies.point_study import PointStudy
from oial_dist.studies.rare.document import RareDocument
from oial_dist.studies.rare.numbers import RarePlan, RareResult, Soundness, rungs, soundness
from oial_dist.studies.session import Session
from oial_dist.studies.study import Tracked

USUAL_PRECISION = 0.05
_USUAL_GAMES = 10**7  # The cap at the usual precision. Few estimates need a tenth of it.


class RareStudy(PointStudy[RarePlan, RareResult], kind="rare"):
    @classmethod
    def with_defaults(cls, settings: config.Settings) -> config.Settings:
        """The precision, and in `games` the cap on each estimate. What splitting cannot serve is refused."""
        if settings.until.wins:
            raise InputError("until.wins: `oial rare` counts no wins. Give until.precision, and games as a cap.")
        if reason := settings.variant.why_unsplittable:
            raise InputError(f"{settings.label}: `oial rare` cannot serve these rules, since {reason}. Use `oial run`.")
        target = settings.require_target("`oial rare`")
        Splitting.of(settings.variant, settings.seed, [target]).choose_engine(settings.engine)
        precision = settings.until.precision or USUAL_PRECISION
        usual = min(round(_USUAL_GAMES * max(1.0, USUAL_PRECISION / precision) ** 2), MAX_GAMES)
        games = settings.games if settings.was_given("games") else usual
        return replace(settings, games=games, until=config.Until(None, precision))

    @classmethod
    def plan_for(cls, settings: config.Settings, **arguments: Any) -> RarePlan:
        target = settings.require_target("`oial rare`")
        asked = settings.rules, settings.seed, target, settings.until.precision or 0.0, settings.games
        return RarePlan(*asked, bool(arguments.get("ladder")), [])

    @classmethod
    def name_for(cls, point: config.Point, **_: object) -> str:
        """A ladder has no bearing on the odds."""
        return super().name_for(point)

    def _series(self) -> tuple[Splitting | None, dict[int, Splitting]]:
        """That of a win, unless none is possible, and that of each score of the ladder, best first."""
        plan, variant = self.plan, self.rules.variant
        possible = sorted(variant.possible_scores(), key=variant.scale.index)
        winning = [score for score in possible if score in variant.winning_scores(plan.target)]
        ladder = {score: self._series_of([score]) for score in possible if plan.ladder}
        return self._series_of(winning) if winning else None, ladder

    def _series_of(self, scores: Sequence[int]) -> Splitting:
        """A stored estimate keeps the method that made it."""
        series, stored = Splitting.of(self.rules.variant, self.plan.seed, scores), self.evidence[:1]
        if stored and isinstance(made := stored[0].series, Splitting):
            return replace(series, size=made.size, method=made.method)
        return series

    def goals(self) -> list[Goal]:
        win, ladder = self._series()
        distinct = dict.fromkeys(filter(None, [win, *ladder.values()]))
        return [Goal(series, self.plan.precision, self.plan.games, self.engine) for series in distinct]

    @classmethod
    def compute_together(
        cls, studies: Sequence[Self], session: Session, finish: Callable[[Self, RareResult], None]
    ) -> None:
        waiting, ended_games = {study: study.goals() for study in studies}, 0
        names: dict[Series | None, str] = {study._series()[0]: study.record.short_name for study in studies}

        def with_ended(told: Snapshot) -> Snapshot:
            """A stage knows nothing of the estimates that have ended before it."""
            return replace(told, games_done=told.games_done + ended_games, games_total=told.games_total + ended_games)

        def fill(wanted: list[Wanted]) -> list[Filled]:
            return session.showing(with_ended).fill([replace(one, name=names.get(one.series, "")) for one in wanted])

        for ended in play_stages([goal for goals in waiting.values() for goal in goals], fill):
            ended_games = sum(one.tally.span.size * goal.series.size for goal, one in ended.items())
            for study in [study for study, goals in waiting.items() if ended.keys() >= {*goals}]:
                finish(study, study.conclude([ended[goal] for goal in waiting.pop(study)], session.store))

    @classmethod
    def price_together(cls, studies: Sequence[Self], stored: Stored) -> Priced:
        return price_goals([goal for study in studies for goal in study.goals()], stored)

    def answer(self, filled: Sequence[Filled], store: Store) -> RareResult:
        plan, (win, ladder), tallies = self.plan, self._series(), {one.tally.series: one.tally for one in filled}
        found, size = win and judge(tallies[win]), filled[0].tally.series.size if filled else 0
        checksums = " ".join(one.tally.checksum_text for one in filled)
        timed = [(one.tally.span.size - one.games_reused, one.games_per_second) for one in filled]
        seconds = sum(count / speed for count, speed in timed if speed)
        return RareResult(
            **asdict(soundness(tallies[win], plan.precision) if win else Soundness()),
            rules=plan.rules,
            seed=plan.seed,
            target=plan.target,
            win_rate=found.mean if found else 0.0,
            win_interval=found.interval if found else (0.0, 0.0),
            impossible=None if win else plan.rules.variant.why_impossible(plan.target),
            games=size * sum(one.tally.span.size for one in filled),
            equivalent_games=found.plain_games if found and found.is_reliable else None,
            ladder=list(rungs({score: tallies[one] for score, one in ladder.items()}, plan.precision)) or None,
            checksum=hashlib.sha256(checksums.encode()).hexdigest()[:16],
            games_reused=size * sum(one.games_reused for one in filled),
            engine=engines_of(filled),
            games_per_second=size * sum(count for count, _ in timed) / seconds if seconds else None,
            sweep_id=self.record.parent_id,
        )

    def audit(self, audit: RunAudit) -> None:
        if [one.series for one in self.evidence] == [goal.series for goal in self.goals()]:
            super().audit(audit)
        else:
            audit.note("numbers", ["The series do not have the run's rules, seed and scores."])

    def findings(self) -> list[Finding]:
        result, deal = self.result, self.result.deal
        guided = {
            rung.score: Chance(
                rung.score, rung.share if rung.reliable else None, rung.or_better, rung.or_better_interval
            )
            for rung in result.ladder or ()
            if rung.is_sum_known
        }
        share = guided.pop(result.target).share if result.target in guided else None
        if result.reliable:
            guided[result.target] = Chance(result.target, share, result.win_rate, result.win_interval)
        found = Finding(
            run_id=self.record.run_id,
            name=self.record.name,
            rules=result.rules,
            seed=result.seed,
            games=result.games,
            target=result.target,
            wins=None,
            win_rate=result.win_rate,
            win_interval=result.win_interval,
            impossible=result.impossible,
            reliable=result.reliable,
            capped=result.capped,
            checksum=result.checksum,
            guided=guided,
            example=BestSeen(deal.score, deal.seed, tuple(map(Card.named, deal.cards))) if deal else None,
        )
        return [found]

    def document(self) -> RareDocument:
        return RareDocument(self.findings()[0], self.plan, self.result)

    def tracked_result(self) -> Tracked:
        result, (found,) = self.result, self.findings()
        counts = ("games", "games_reused", "games_per_second", "equivalent_games", "replicates", "effective_replicates")
        metrics = found.numbers() | {name: getattr(result, name) for name in (*counts, "largest_share")}
        tags = {"checksum": result.checksum, "engine": result.engine, "reliable": "yes" if result.reliable else "no"}
        return Tracked(tags=tags, metrics=metrics | {"one_in": 1 / result.win_rate if result.win_rate else None})
