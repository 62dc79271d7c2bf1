"""The results that are no runs in a store."""

from collections.abc import Sequence
from typing import Any

from oial_dist.api.presentable import Presentable
from oial_dist.base.codec import to_json
from oial_dist.config import Settings
from oial_dist.history.audit_document import WORST_FIRST, AuditDocument, json_line
from oial_dist.history.lifetime import Lifetime
from oial_dist.history.lifetime_document import LifetimeDocument
from oial_dist.play.advice import Advised
from oial_dist.play.advice_document import AdviceDocument
from oial_dist.studies.audit import RunAudit


class Odds(Presentable):
    """A lifetime of play. Its table has a row for each score. A win that was never seen has only intervals."""

    def __init__(self, found: Lifetime) -> None:
        self._found, self.games = found, found.habit.games  # Those of the lifetime.
        self.run_id = found.source.run_id if found.source else None  # None for an exact law.
        self.win_rate, self.win_interval = found.win_rate, found.win_interval
        self.chance, self.chance_interval = found.chance, found.chance_interval
        self.expected_wins, self.expected_wins_interval = found.expected_wins, found.expected_wins_interval
        self.wait_games, self.wait_games_interval = found.wait_games, found.wait_games_interval
        self.wait_years, self.wait_years_interval = found.wait_years, found.wait_years_interval

    def to_dict(self) -> dict[str, Any]:
        return dict(to_json(self._found))

    def _document(self) -> LifetimeDocument:
        return LifetimeDocument(self._found)


class Audit(Presentable):
    """Whether some runs still hold. Its table has a row for each, and for each point of a sweep."""

    def __init__(self, found: Sequence[RunAudit], named: Sequence[str]) -> None:
        self._found, self._named, lines = found, set(named), list(map(json_line, found))
        self.verdicts = {one.run_id: one.verdict for one in found}
        self.verdict = min(self.verdicts.values(), key=WORST_FIRST.index)
        self.problems: dict[str, list[str]] = {one["run_id"]: one["problems"] for one in lines if one["problems"]}
        self.unchecked: dict[str, list[str]] = {one["run_id"]: one["unchecked"] for one in lines if one["unchecked"]}

    def to_dict(self) -> dict[str, Any]:
        """The line of the one run that was named, or else the `verdict` and the lines of all `runs`."""
        lines = list(map(json_line, self._found))
        return lines[-1] if len(self._named) == 1 else {"verdict": self.verdict, "runs": lines}

    def _document(self) -> AuditDocument:
        return AuditDocument(self._found, self._named)


class Advice(Presentable):
    """Every way to play on from a position, best first. Its table has a row for each."""

    def __init__(self, advised: Advised, settings: Settings) -> None:
        self._advised, self._settings = advised, settings
        self.options, self.win_chance, self.target = advised.options, advised.win_chance, advised.target
        self.exact, self.games, self.assumes = advised.exact, advised.games, advised.assumes

    def to_dict(self) -> dict[str, Any]:
        return self._advised.json_line(self._settings)

    def _document(self) -> AdviceDocument:
        return AdviceDocument(self._advised, self._settings.label)
