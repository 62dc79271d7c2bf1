"""What a report knows of each run: its findings, its points and their audits."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy

from msgspec.structs import replace

from oial_dist.base.errors import CheckError
from oial_dist.base.record import RunRecord
from oial_dist.config.names import BEFORE_A_FIELD
from oial_dist.games import parse_variant
from oial_dist.history.selection import findings_in
from oial_dist.present.finding import Finding
from oial_dist.store import Store
from oial_dist.studies.registry import study_of

FAMILY = parse_variant({})  # The family's own game.


class Chapter:
    """One run, with its points if it has any."""

    def __init__(self, store: Store, record: RunRecord, point_ids: Sequence[str]) -> None:
        self.record, self.study = record, study_of(record)
        self.document = self.study.document() if record.result else None
        self.name = self.document.name if self.document else record.name
        self.verdict = self.document and self.document.verdict()
        with store.failing_to("read"):
            self.points = list(filter(None, (_if_sound(store, run_id) for run_id in point_ids)))
            self.audits: Mapping[str, Mapping[str, object]] = {
                run_id: store.run_folder(run_id).audit() or {} for run_id in (record.run_id, *point_ids)
            }
        self.lost_points = len(point_ids) - len(self.points)
        self.findings = [replace(one, name=name_without(one, "until")) for one in findings_in([record, *self.points])]

    @property
    def has_odds(self) -> bool:
        return any(found.has_win for found in self.findings)

    def audited(self, verdict: str) -> list[str]:
        """Those of the run and its points whose last audit ended so."""
        return [run_id for run_id, audit in self.audits.items() if audit.get("verdict") == verdict]


def is_familys(found: Finding) -> bool:
    return (found.variant, found.target) == (FAMILY, FAMILY.win)


def leading(chapters: Sequence[Chapter], are_named: bool) -> Chapter:
    """What gives the opening answer: the first run with odds or, unless runs were named, the family's own game."""
    own = [
        (found, chapter)
        for chapter in chapters
        for found in chapter.findings
        if is_familys(found) and found.reliable and found.run_id not in chapter.audited("fail")
    ]
    if are_named or not own:
        return min(
            chapters, key=lambda chapter: (not chapter.has_odds, not chapter.findings, not chapter.record.result)
        )
    surest, chapter = min(own, key=lambda pair: pair[0].win_interval[1] - pair[0].win_interval[0])
    if len(chapter.findings) > 1:  # Of a sweep or a comparison, only this part leads.
        chapter = copy(chapter)
        chapter.findings, chapter.points = [surest], []
    return chapter


def each_once(findings: Iterable[Finding]) -> list[Finding]:
    """A point may be named beside its sweep."""
    return list({(found.run_id, found.name): found for found in findings}.values())


def name_without(found: Finding, *sections: str) -> str:
    """Without these keys, and without our word for guided games."""
    preset, *words = BEFORE_A_FIELD.split(found.name)  # A name of the user's own may look like fields, and stays whole.
    kept = (word for word in words if word.partition("=")[0].partition(".")[0] not in sections)
    return " ".join([preset.removeprefix("rare ") if found.is_guided else preset, *kept])


def _if_sound(store: Store, run_id: str) -> RunRecord | None:
    with suppress(CheckError):
        return store.run_folder(run_id).record()
    return None
