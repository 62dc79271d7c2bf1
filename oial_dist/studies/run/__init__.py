"""A run: many games of one variant."""

from collections.abc import Callable, Sequence
from typing import Self

from msgspec.structs import asdict, replace

from oial_dist import config
from oial_dist.base.codec import to_json
from oial_dist.base.errors import InputError
from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.laws import known_law
from oial_dist.series import Evidence, Sampled
from oial_dist.stats.fit import fit_law
from oial_dist.stats.intervals import wins_for_precision
from oial_dist.store import Store
from oial_dist.studies.audit import Audit
from oial_dist.studies.protocol import Sample, SeriesStudy
from oial_dist.studies.run.numbers import LawFit, Request, Result, estimate
from oial_dist.studies.run.view import RunView
from oial_dist.studies.session import Session

_WARNINGS_SHOWN = 5


class RunStudy(SeriesStudy[Request, Result], kind="run"):
    view_type = RunView

    @classmethod
    def of(cls, point: config.Point, parent_id: str | None = None) -> Self:
        settings, variant, until = point.settings, point.settings.variant, point.settings.until
        if until and (reason := variant.why_impossible(settings.target)):
            raise InputError(
                f"{settings.label}: a win is impossible, since {reason}. "
                f"Leave out the stop rule, or give target={variant.possible_scores()[0]} or more."
            )
        # The first stop rule to be met ends the run.
        for_precision = wins_for_precision(until.precision) if until.precision else None
        until_wins = min(filter(None, [until.wins, for_precision]), default=None)
        series = Sampled(variant, settings.seed)
        asked = settings.rules, settings.seed, settings.games, settings.target, until
        request = Request(*asked, series.key, until_wins, [Evidence(series, settings.games)])
        return cls.new(point.name, settings.command, settings.resolved, request, parent_id)

    @property
    def series(self) -> Sampled:
        return Sampled(self.request.rules.variant, self.request.seed)

    @property
    def warning(self) -> str | None:
        reason = self.series.variant.why_impossible(self.request.target)
        return reason and f"{self.record.name}: a win is impossible, since {reason}."

    def wanted(self) -> list[Wanted]:
        request = self.request
        return [Wanted(self.series, request.games, self.engine, request.target, request.until_wins, self.record.name)]

    def compute(self, session: Session) -> Result:
        if self.warning:
            session.note(self.warning)
        return self.conclude(session.fill(self.wanted())[0], session.store)

    @classmethod
    def compute_together(cls, runs: Sequence[Self], session: Session, finish: Callable[[Self, Result], None]) -> None:
        warnings = list(dict.fromkeys(filter(None, (run.warning for run in runs))))
        for warning in warnings[:_WARNINGS_SHOWN]:
            session.note(warning)
        if len(warnings) > _WARNINGS_SHOWN:
            session.note(f"A win is impossible at {len(warnings) - _WARNINGS_SHOWN:,} more of the points.")
        wanted = [one for run in runs for one in run.wanted()]
        session.fill(wanted, lambda place, filled: finish(runs[place], runs[place].conclude(filled, session.store)))

    def conclude(self, filled: Filled, store: Store) -> Result:
        self.evidence[0].games = filled.tally.span.size  # A stop rule may have ended it early.
        self.record.request = to_json(self.request)
        return self.answer([filled], store)

    def answer(self, filled: Sequence[Filled], store: Store) -> Result:
        (played,), request, variant = filled, self.request, self.series.variant
        found, games = estimate(played.tally, request.target, request.until_wins), played.tally.span.size
        fit = None
        if not found.undecided and (law := known_law(variant, store)):
            exact_rate = variant.count_wins(law, request.target) / sum(law.values())
            fit = LawFit(**asdict(fit_law(found.histogram, law)), win_rate=exact_rate)
        return Result(
            **asdict(found),
            rules=request.rules,
            seed=request.seed,
            games=games,
            stopped_at=games - 1 if found.wins == request.until_wins else None,
            law=fit,
            convergence=list(played.curve),
            games_reused=played.games_reused,
            engine=played.engine,
            games_per_second=played.games_per_second,
            sweep_id=self.record.parent_id,
        )

    def audit_answer(self, audit: Audit, derived: Result) -> None:
        request, (evidence,), last = self.request, self.evidence, derived.stopped_at
        # The store may have gained or lost the law since.
        law = derived.law if derived.law and self.result.law else self.result.law
        super().audit_answer(audit, replace(derived, law=law))
        if evidence.series != self.series:
            audit.note("numbers", [f"Series {evidence.series.key} does not have the run's rules and seed."])
        if last is None and derived.games != request.games:
            audit.note("numbers", [f"The run asked for {request.games:,} games, and rests on {derived.games:,}."])
        # The interval of a stopped run is right only if the run ends on a win.
        winning = self.series.variant.winning_scores(request.target)
        if last is not None and self.series.is_playable and self.series.final_outcome(last) not in winning:
            audit.note("best", [f"The run stopped at game {last}, which is no win."])

    def samples(self) -> list[Sample]:
        return [self.result.sample(self.series.variant, self.series.seed)]
