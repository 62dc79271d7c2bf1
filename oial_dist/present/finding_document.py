"""The document of a study that has found the odds of one variant, and the words that such documents share."""

import shlex
from collections.abc import Iterable

from oial_dist.config import NamedRules
from oial_dist.present import text
from oial_dist.present.charts import Plot
from oial_dist.present.document import Document, Fact, Plots, Sheets
from oial_dist.present.finding import Finding
from oial_dist.present.finding_charts import histogram_chart
from oial_dist.present.finding_tables import odds_table, score_table
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.rounding import Rounded
from oial_dist.present.tables import Columns, Table


class FindingDocument(Document):
    def __init__(self, found: Finding, scope: str = "") -> None:
        super().__init__(found.name, scope or f"{found.effort()}, seed {found.seed}")
        self.found = found

    def headline(self) -> str:
        found = self.found
        if not found.has_win:
            return f"{', '.join(self._other_numbers())} in {found.effort()}"
        unwon = "no win possible" if found.impossible else "no win seen"
        odds = found.odds().value if found.win_rate or not found.reliable else unwon
        effort = f" {'from' if found.win_rate else 'in'} {found.effort()}" if found.games and found.reliable else ""
        return ", ".join([odds + effort, *self._other_numbers()])

    def brief(self) -> str:
        found, (odds, ends) = self.found, self.found.odds()
        ends = "exact" if found.is_exact and found.has_win else ends
        odds = "no win possible" if found.impossible else f"{odds} ({ends})" if ends else odds
        return ", ".join(filter(None, [odds, *self._other_numbers(), "" if found.is_exact else found.effort()]))

    def _other_numbers(self) -> list[str]:
        mean = [f"mean {self.found.mean_score().value}"] if self.found.mean_interval else []
        return mean + ([f"{self.found.undecided:,} undecided"] if self.found.undecided else [])

    def odds_fact(self) -> Fact:
        impossible, odds = self.found.impossible, self.found.odds() if self.found.has_win else ""
        return Fact("odds", f"a win is impossible: {impossible}" if impossible else odds)

    def rules_fact(self) -> Fact:
        return Fact("rules", self.found.in_words, only="paper")

    def _mean(self) -> Rounded:
        mean = self.found.mean_score()
        return mean if self.found.mean is None else mean.of(self.found.variant.unit)

    def mean_fact(self) -> Fact:
        return Fact("mean", self._mean())

    def facts(self) -> Iterable[Fact]:
        mean = [self.mean_fact()] if self.found.mean_interval else []
        return [self.odds_fact(), Fact("a win", self.found.win), self.rules_fact(), *mean]

    def odds_table(self) -> Table:
        note = f"A win is {self.found.win}." if self.found.has_win else f"The score counts {self.found.variant.unit}."
        return odds_table(self.title, [self.found], note=note).but(only="paper")

    def tables(self) -> Iterable[Table]:
        return [self.odds_table(), score_table(self.found)]

    def sheets(self) -> Sheets:
        return {"histogram": lambda: histogram_columns(self.found)}

    def plots(self) -> Plots:
        return {"histogram": self._histogram}

    def _histogram(self, choices: PlotChoices) -> Plot:
        choices.allow("a histogram", "histogram")
        found = self.found
        subtitle = f"Odds: {found.odds()}.  Mean: {self._mean().value}." if found.has_win else f"Mean: {self._mean()}."
        subtitle += f"  Undecided: {text.counted(found.undecided, 'game')}." if found.undecided else ""
        subtitle += f"  {found.in_words}" if found.variant.changes() else ""
        return Plot(self.title, subtitle, [histogram_chart([found])])


def histogram_columns(found: Finding) -> Columns:
    games = found.games_by_score()
    return {"score": [*games], "games": [*games.values()], "share": [count / found.games for count in games.values()]}


def rare_command(rules: NamedRules, target: int | None) -> str:
    """The way to the odds of a win that was not seen, if there is one."""
    if target is None or rules.variant.why_unsplittable or rules.variant.why_impossible(target):
        return ""
    return shlex.join(["oial", "rare", *rules.words, *([] if target == rules.variant.win else [f"target={target}"])])


def speed_fact(games_per_second: float | None, games_reused: int, engine: str | None = None) -> Fact:
    """How fast the new games were played, and how many were not new."""
    if games_per_second is None and games_reused:
        return Fact("speed", "all games were reused from the store", only="terminal")
    parts = [
        games_per_second and f"{text.compact(games_per_second)} games a second",
        engine and f"{engine} engine",
        games_reused and f"{text.counted(games_reused, 'game')} reused from the store",
    ]
    return Fact("speed", ", ".join(map(str, filter(None, parts))), only="terminal")
