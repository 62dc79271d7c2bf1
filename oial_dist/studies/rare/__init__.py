"""Odds that are too long to sample, by splitting."""

import hashlib
import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from msgspec.structs import asdict

from oial_dist import config
from oial_dist.base.codec import to_json
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import MAX_GAMES
from oial_dist.base.record import Snapshot
from oial_dist.games import Variant
from oial_dist.sampling.filling import Filled, Wanted
from oial_dist.sampling.progress import Progress
from oial_dist.sampling.stages import Goal, judge, play_stages
from oial_dist.series import Evidence, Series, Splitting
from oial_dist.store import Store
from oial_dist.studies.audit import Audit
from oial_dist.studies.protocol import Chance, Estimated, SeriesStudy
from oial_dist.studies.rare.numbers import Request, Result, Soundness, rungs, soundness
from oial_dist.studies.rare.view import RareView
from oial_dist.studies.session import Session

USUAL_PRECISION = 0.05
_USUAL_GAMES = 10**7  # The cap at the usual precision. Few estimates need a tenth of it.


def with_defaults(settings: config.Settings) -> config.Settings:
    """The precision, and in `games` the cap on each estimate. What splitting cannot serve is refused."""
    if settings.until.wins:
        raise InputError("until.wins: `oial rare` counts no wins. Give until.precision, and games as a cap.")
    if reason := settings.variant.why_unsplittable:
        raise InputError(f"{settings.label}: `oial rare` cannot serve these rules, since {reason}. Use `oial run`.")
    Splitting.of(settings.variant, settings.seed, [settings.target]).choose_engine(settings.engine)
    precision = settings.until.precision or USUAL_PRECISION
    usual = min(round(_USUAL_GAMES * max(1.0, USUAL_PRECISION / precision) ** 2), MAX_GAMES)
    return replace(
        settings, games=settings.games if settings.was_given("games") else usual, until=config.Until(None, precision)
    )


class RareStudy(SeriesStudy[Request, Result], kind="rare"):
    view_type = RareView

    @classmethod
    def of(cls, point: config.Point, parent_id: str | None = None, ladder: bool = False) -> Self:
        settings = with_defaults(point.settings)
        asked = settings.rules, settings.seed, settings.target, settings.until.precision or 0.0, settings.games
        command = shlex.join(["oial", "rare", *(["--ladder"] if ladder else []), *settings.words])
        return cls.new(f"rare {point.name}", command, settings.resolved, Request(*asked, ladder, []), parent_id)

    @property
    def variants(self) -> list[Variant]:
        return [self.request.rules.variant]

    def _series(self) -> tuple[Splitting | None, dict[int, Splitting]]:
        """That of a win, unless none is possible, and that of each score of the ladder, best first."""
        request, variant = self.request, self.request.rules.variant
        possible = sorted(variant.possible_scores(), key=variant.scale.index)
        winning = [score for score in possible if score in variant.winning_scores(request.target)]
        ladder = {score: Splitting.of(variant, request.seed, [score]) for score in possible if request.ladder}
        return Splitting.of(variant, request.seed, winning) if winning else None, ladder

    def goals(self) -> list[Goal]:
        win, ladder = self._series()
        distinct = dict.fromkeys(filter(None, [win, *ladder.values()]))
        return [Goal(series, self.request.precision, self.request.games, self.engine) for series in distinct]

    def compute(self, session: Session) -> Result:
        results: list[Result] = []
        self.compute_together([self], session, lambda _study, result: results.append(result))
        return results[0]

    @classmethod
    def compute_together(
        cls, studies: Sequence[Self], session: Session, finish: Callable[[Self, Result], None]
    ) -> None:
        waiting = {study: study.goals() for study in studies}
        names: dict[Series | None, str] = {study._series()[0]: study.record.name for study in studies}
        progress = _InStages(session.progress)

        def fill(wanted: list[Wanted]) -> list[Filled]:
            named = [replace(one, name=names.get(one.series, "")) for one in wanted]
            return replace(session, progress=progress).fill(named)

        for ended in play_stages([goal for goals in waiting.values() for goal in goals], fill):
            progress.ended_games = sum(one.tally.span.size * goal.series.size for goal, one in ended.items())
            for study in [study for study, goals in waiting.items() if ended.keys() >= {*goals}]:
                filled = [ended[goal] for goal in waiting.pop(study)]
                study.request.evidence[:] = [Evidence(one.tally.series, one.tally.span.size) for one in filled]
                study.record.request = to_json(study.request)
                finish(study, study.answer(filled, session.store))

    def answer(self, filled: Sequence[Filled], store: Store) -> Result:
        request, (win, ladder), tallies = self.request, self._series(), {one.tally.series: one.tally for one in filled}
        found, size = win and judge(tallies[win]), filled[0].tally.series.size if filled else 0
        checksums = " ".join(one.tally.checksum_text for one in filled)
        timed = [(one.tally.span.size - one.games_reused, one.games_per_second) for one in filled]
        seconds = sum(count / speed for count, speed in timed if speed)
        return Result(
            **asdict(soundness(tallies[win], request.precision) if win else Soundness()),
            rules=request.rules,
            seed=request.seed,
            target=request.target,
            win_rate=found.mean if found else 0.0,
            win_interval=found.interval if found else (0.0, 0.0),
            impossible=None if win else request.rules.variant.why_impossible(request.target),
            games=size * sum(one.tally.span.size for one in filled),
            equivalent_games=found.plain_games if found and found.is_reliable else None,
            ladder=list(rungs({score: tallies[one] for score, one in ladder.items()}, request.precision)) or None,
            checksum=hashlib.sha256(checksums.encode()).hexdigest()[:16],
            games_reused=size * sum(one.games_reused for one in filled),
            engine=",".join(sorted({engine for one in filled for engine in one.engine.split(",")})),
            games_per_second=size * sum(count for count, _ in timed) / seconds if seconds else None,
            sweep_id=self.record.parent_id,
        )

    def audit(self, audit: Audit) -> None:
        if [one.series for one in self.evidence] == [goal.series for goal in self.goals()]:
            super().audit(audit)
        else:
            audit.note("numbers", ["The series do not have the run's rules, seed and scores."])

    def estimates(self) -> list[Estimated]:
        found = self.result
        chances = {
            rung.score: Chance(rung.share if rung.reliable else None, rung.or_better, rung.or_better_interval)
            for rung in found.ladder or ()
            if rung.is_sum_known
        }
        share = chances.pop(found.target).share if found.target in chances else None
        if found.reliable:
            chances[found.target] = Chance(share, found.win_rate, found.win_interval)
        return [Estimated(found.rules.variant, found.target, found.seed, found.games, found.checksum, chances)]


class _InStages(Progress):
    """A stage knows nothing of the estimates that have ended before it."""

    def __init__(self, display: Progress) -> None:
        self._display, self.ended_games = display, 0

    def update(self, snapshot: Snapshot) -> None:
        done, total = snapshot.games_done + self.ended_games, snapshot.games_total + self.ended_games
        self._display.update(replace(snapshot, games_done=done, games_total=total))

    def clear(self) -> None:
        self._display.clear()
