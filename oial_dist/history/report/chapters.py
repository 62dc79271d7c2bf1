"""What a report knows of each run: its odds, its points and their audits."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from oial_dist.base.errors import CheckError
from oial_dist.base.record import RunRecord
from oial_dist.games import Variant, parse_variant
from oial_dist.history.odds import Counted, Guided, Rung, Source
from oial_dist.stats.lifetime import Habit
from oial_dist.store import Store
from oial_dist.studies.odds_table import OddsRow
from oial_dist.studies.protocol import Estimated, Sample
from oial_dist.studies.registry import study_of

USUAL_HABIT = Habit.of(per_week=7, years=40, wins=1)
FAMILY = parse_variant({})  # The family's own game.


@dataclass(frozen=True)
class Answer:
    """The odds of one variant, as one run found them."""

    run_id: str
    row: OddsRow
    found: Sample | Estimated
    result: object  # The part of the run's result that it comes from.

    @property
    def variant(self) -> Variant:
        return self.found.variant

    @property
    def is_familys(self) -> bool:
        return (self.variant, self.found.target) == (FAMILY, FAMILY.win)

    @property
    def checksum(self) -> str | None:
        return getattr(self.result, "checksum", None)

    @cached_property
    def evidence(self) -> Counted | Guided:
        found, row = self.found, self.row
        source = None if row.seed is None else Source(self.run_id, row.seed, row.games, found.checksum, row.undecided)
        if isinstance(found, Sample):
            return Counted(found.variant, found.histogram, source, found if source else None)
        assert source
        return Guided(found, source)

    def ladder(self) -> list[Rung]:
        """The chance of each score or a better one, from the best down to the worst that was seen."""
        rungs = [self.evidence.rung(score, USUAL_HABIT) for score in self.evidence.rungs(self.found.target)]
        return rungs[: max((place for place, rung in enumerate(rungs, 1) if rung.share != 0), default=0)]


def point_ids(store: Store, record: RunRecord) -> Sequence[str]:
    """A sweep that has no result has no table that its points would explain."""
    return study_of(record).point_ids(store) if record.result else []


class Chapter:
    """One run, with its points if it is a sweep."""

    def __init__(self, store: Store, record: RunRecord, point_ids: Sequence[str]) -> None:
        self.record, self.study = record, study_of(record)
        self.view = self.study.view
        with store.failing_to("read"):
            self.points = list(filter(None, (_if_sound(store, run_id) for run_id in point_ids)))
            self.audits: Mapping[str, Mapping[str, object]] = {
                run_id: store.run_folder(run_id).audit() or {} for run_id in (record.run_id, *point_ids)
            }
        self.lost_points = len(point_ids) - len(self.points)
        self.answers = [answer for one in (record, *self.points) if one.result for answer in _answers(one)]
        self.verdict = self.view.verdict() if record.result else None

    def audited(self, verdict: str) -> list[str]:
        """Those of the run and its points whose last audit ended so."""
        return [run_id for run_id, audit in self.audits.items() if audit.get("verdict") == verdict]


def leading(chapters: Sequence[Chapter], are_named: bool) -> Chapter:
    """What gives the opening answer: the first run with odds or, unless runs were named, the family's own game."""
    own = [
        (answer, chapter)
        for chapter in chapters
        for answer in chapter.answers
        if answer.is_familys and answer.row.reliable and answer.run_id not in chapter.audited("fail")
    ]
    if are_named or not own:
        return min(chapters, key=lambda chapter: (not chapter.answers, not chapter.record.result))
    surest, chapter = min(own, key=lambda found: found[0].row.win_interval[1] - found[0].row.win_interval[0])
    if len(chapter.answers) > 1:  # Of a sweep or a comparison, only this part leads.
        chapter = copy(chapter)
        chapter.answers, chapter.points = [surest], []
    return chapter


def each_once(answers: Iterable[Answer]) -> list[Answer]:
    """A point may be named beside its sweep."""
    return list({(answer.run_id, answer.row.name): answer for answer in answers}.values())


def _if_sound(store: Store, run_id: str) -> RunRecord | None:
    with suppress(CheckError):
        return store.run_folder(run_id).record()
    return None


def _answers(record: RunRecord) -> list[Answer]:
    study = study_of(record)
    view = study.view
    findings: list[Sample | Estimated] = [*study.samples(), *study.estimates()]
    parts = zip(view.odds_rows(), findings, view.parts(), strict=False) if findings else ()
    return [Answer(record.run_id, *part) for part in parts]
