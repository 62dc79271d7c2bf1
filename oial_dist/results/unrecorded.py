"""The results that are no runs in a store."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from oial_dist.base.codec import to_json
from oial_dist.config import Settings
from oial_dist.history import audit_view, odds, odds_view
from oial_dist.play import advice
from oial_dist.present import text
from oial_dist.present.documents import Columns, as_columns
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.results.base import Presentable
from oial_dist.studies import audit
from oial_dist.studies.run.view import with_ends

if TYPE_CHECKING:
    from oial_dist.present.figures import Figure

_WORST_FIRST = ("fail", "inconclusive", "pass")


class Odds(Presentable):
    """A lifetime of play. Its table has a row for each score. A win that was never seen has only intervals."""

    def __init__(self, found: odds.Odds) -> None:
        self._found, self.games = found, found.habit.games  # Those of the lifetime.
        self.run_id = found.source.run_id if found.source else None  # None for an exact law.
        self.win_rate, self.win_interval = found.win_rate, found.win_interval
        self.chance, self.chance_interval = found.chance, found.chance_interval
        self.expected_wins, self.expected_wins_interval = found.expected_wins, found.expected_wins_interval
        self.wait_games, self.wait_games_interval = found.wait_games, found.wait_games_interval
        self.wait_years, self.wait_years_interval = found.wait_years, found.wait_years_interval

    def to_dict(self) -> dict[str, Any]:
        return dict(to_json(self._found))

    def show(self) -> None:
        odds_view.show(self._found)

    def plot(self, *, title: str | None = None) -> "Figure":
        """The chance against the years of play."""
        from oial_dist.present.chance_plots import plot_lifetime

        found, basis = self._found, f"The odds of a game come {odds_view.origin(self._found)}."
        heading = PlotChoices(title=title).heading(self._headline(), basis)
        return plot_lifetime(found.habit, found.win_rate, found.win_interval, *heading)

    def _headline(self) -> str:
        return odds_view.headline(self._found)

    def _columns(self) -> Columns:
        return as_columns(
            {
                "score": rung.score,
                "share": rung.share,
                **with_ends("or_better", rung.or_better, rung.or_better_interval),
            }
            | with_ends("chance", rung.chance, rung.chance_interval)
            for rung in self._found.ladder
        )

    def _rounded_tables(self) -> list[RoundedTable]:
        return odds_view.rounded_tables(self._found)


class Audit(Presentable):
    """Whether some runs still hold. Its table has a row for each, and for each point of a sweep."""

    def __init__(self, found: Sequence[audit.Audit], named: Sequence[str]) -> None:
        self._found, self._named, lines = found, set(named), list(map(audit_view.json_line, found))
        self.verdicts = {one.run_id: one.verdict for one in found}
        self.verdict = min(self.verdicts.values(), key=_WORST_FIRST.index)
        self.problems: dict[str, list[str]] = {one["run_id"]: one["problems"] for one in lines if one["problems"]}
        self.unchecked: dict[str, list[str]] = {one["run_id"]: one["unchecked"] for one in lines if one["unchecked"]}

    def to_dict(self) -> dict[str, Any]:
        """The line of the one run that was named, or else the `verdict` and the lines of all `runs`."""
        lines = list(map(audit_view.json_line, self._found))
        return lines[-1] if len(self._named) == 1 else {"verdict": self.verdict, "runs": lines}

    def show(self) -> None:
        for one in self._found:
            audit_view.show(one, is_brief=one.run_id not in self._named)

    def plot(self, *, title: str | None = None) -> "Figure":
        """The share of each run's games that was played again, worst verdict first."""
        from oial_dist.present.chance_plots import Row, plot_shares

        rows = [
            Row(audit_view.name(one) or one.run_id, one.replayed_share, one.verdict, stands_out=one.verdict != "pass")
            for one in sorted(self._found, key=lambda one: _WORST_FIRST.index(one.verdict))
        ]
        heading = PlotChoices(title=title).heading(self._headline(), "")
        return plot_shares(rows, "games played again", *heading)

    def _headline(self) -> str:
        return audit_view.summary(Counter(self.verdicts.values()))

    def _columns(self) -> Columns:
        return as_columns(map(audit_view.row, self._found))

    def _rounded_tables(self) -> list[RoundedTable]:
        return [audit_view.rounded_table(self._found)]


@dataclass(frozen=True, repr=False)
class Advice(advice.Advice, Presentable):
    """Every way to play on from a position, best first. Its table has a row for each."""

    _settings: Settings

    def to_dict(self) -> dict[str, Any]:
        return {"rules": to_json(self._settings.rules), "seed": self._settings.seed} | super().to_dict()

    def plot(self, *, title: str | None = None) -> "Figure":
        """Each option's chance of a win."""
        from oial_dist.present.chance_plots import Row, plot_shares

        rows = [
            Row(" ".join(one.row), one.win_chance, self._chance(one, "")[0], one.win_interval) for one in self.options
        ]
        heading = PlotChoices(title=title).heading("The rows that the moves can leave", self._basis())
        return plot_shares(rows, "chance of a win", *heading)

    def _headline(self) -> str:
        return f"Take the first way. {self.reason()}"

    def _basis(self) -> str:
        basis = "Exact" if self.exact else f"{self.games:,} sampled games for each way, with 95% intervals"
        return f"A win is {text.win_in_words(self._variant, self.target)}. {basis}, assuming {self.assumes}."

    def _columns(self) -> Columns:
        return as_columns(
            {"row": " ".join(one.row), **with_ends("win_rate", one.win_chance, one.win_interval)}
            | with_ends("mean", one.mean, one.mean_interval)
            for one in self.options
        )

    def _rounded_tables(self) -> list[RoundedTable]:
        headings = "leaves", "chance of a win", "95% interval", "mean"
        cells = ((" ".join(one.row), *self._chance(one, ""), self._mean(one)) for one in self.options)
        rows = (dict(zip(headings, row, strict=True)) for row in cells)
        return [RoundedTable.of(f"Ways to play on, {self._settings.label}", rows, ["leaves"], self._basis())]
