"""An exact count or law in words, a table and a plot."""

from oial_dist.present import terminal, text
from oial_dist.present.documents import Columns, as_columns
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.studies.exact.numbers import Request, Result
from oial_dist.studies.odds_table import OddsRow, odds_table, score_table
from oial_dist.studies.protocol import Artifacts, Plot, View

_DIGITS = 6


class ExactView(View[Request, Result]):
    @property
    def name(self) -> str:
        return self.request.label if self.record.result else self.record.name

    @property
    def scope(self) -> str:
        variant, deals = self.request.rules.variant, self.result.deals
        if not self.request.evidence and variant.tableau.in_pairs:
            return f"all {variant.deck.size}! orders of the second deck"
        return f"all {_deals(deals)}" if deals > 1 else "the only deal"

    def headline(self) -> str:
        odds = self._odds() if self.result.wins else "no win"
        return f"{odds} over {self.scope}, mean {text.figure(self.result.mean, _DIGITS)}"

    def brief(self) -> str:
        return (
            f"{self._odds() if self.result.wins else 'no win'} (exact), mean {text.figure(self.result.mean, _DIGITS)}"
        )

    def show(self) -> None:
        result, variant = self.result, self.request.rules.variant
        terminal.show_heading(self.name, self.scope)
        wins = variant.winning_scores(result.target)
        if self.request.evidence:
            terminal.show_histogram(result.histogram, variant, result.target, counting="deals")
        else:
            made = terminal.table(variant.unit, "chance", "exactly", left=(2,))
            for score, deals in result.histogram.items():
                cells = str(score), text.chance(deals / result.deals, 4), result.fractions[score]
                made.add_row(*cells, style=terminal.WIN if score in wins else None)
            terminal.show_table(made)
            terminal.console().print()
        terminal.show_facts(self.facts())

    def facts(self) -> dict[str, str]:
        result = self.result
        return {
            "odds": f"{self._odds()}, exactly {result.win_fraction}" if result.wins else self._odds(),
            "wins": f"{_deals(result.wins)} with {text.win_in_words(result.rules.variant, result.target)}",
            "mean": f"{self._mean()}, exactly {result.mean_fraction}",
            **({"checksum": result.checksum} if result.checksum else {}),
        }

    def _odds(self) -> str:
        if self.result.wins:
            return text.one_in(self.result.win_rate, _DIGITS)
        reason = self.request.rules.variant.why_impossible(self.request.target)
        return f"a win is impossible: {reason or 'no deal reaches that score'}"

    def _mean(self) -> str:
        return f"{text.figure(self.result.mean, _DIGITS)} {self.request.rules.variant.unit}"

    def params(self) -> dict[str, object]:
        return {**self.request.rules.params, "target": self.request.target}

    def request_tags(self) -> dict[str, str]:
        counted = self.request.evidence
        return {"method": "every deal", "series": counted[0].series.key} if counted else {"method": "formula"}

    def tags(self) -> dict[str, str | None]:
        # Metrics are floats, and would round the fractions.
        return {name: getattr(self.result, name) for name in ("win_fraction", "mean_fraction", "checksum", "engine")}

    def metrics(self) -> dict[str, float | None]:
        result = self.result
        one_in = result.deals / result.wins if result.wins else None
        return {name: getattr(result, name) for name in ("deals", "wins", "win_rate", "mean")} | {"one_in": one_in}

    def table(self) -> Columns:
        result = self.result
        return as_columns(
            {"score": score, "deals": deals, "share": deals / result.deals, "fraction": result.fractions[score]}
            | {"games": deals}
            for score, deals in result.histogram.items()
        )

    def odds_rows(self) -> list[OddsRow]:
        result = self.result
        exactly = {"win_interval": (result.win_rate,) * 2, "mean_interval": (result.mean,) * 2}
        impossible = None if result.wins else self._odds()
        return [OddsRow.of(result, name=self.name, seed=None, games=result.deals, impossible=impossible, **exactly)]

    def rounded_tables(self) -> list[RoundedTable]:
        result, variant = self.result, self.request.rules.variant
        win = f"A win is {text.win_in_words(variant, result.target)}."
        scores = score_table(self.name, variant, result.histogram, result.target, exact=True)
        return [odds_table(self.title, self.odds_rows(), note=win), scores]

    def artifacts(self) -> Artifacts:
        return {"histogram.csv": self.table, "histogram.png": self.plot}

    def plot(self, choices: PlotChoices = AUTOMATIC) -> Plot:
        from oial_dist.present.histogram_plot import plot_histogram

        choices.allow("an exact count", "histogram")
        result, heading = self.result, choices.heading(self.title, f"Odds: {self._odds()}.  Mean: {self._mean()}.")
        return plot_histogram(result.histogram, result.rules.variant, result.target, *heading, is_exact=True)


def _deals(count: int) -> str:
    return text.counted(count, "deal") if count < 10**15 else f"{text.figure(count, _DIGITS)} deals"
