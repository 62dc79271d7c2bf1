"""Advice in the terminal, as a table and as a figure."""

from collections.abc import Sequence

from rich.text import Text

from oial_dist.cards import Card
from oial_dist.games.steps import Move
from oial_dist.play.advice import Advised, Continuation
from oial_dist.present import rounding, terminal, text
from oial_dist.present.cards import CardPrinter
from oial_dist.present.charts import Mark, Plot
from oial_dist.present.document import Document, Plots, Sheets
from oial_dist.present.finding import with_ends
from oial_dist.present.finding_charts import bar_chart
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.rounding import Rounded
from oial_dist.present.tables import INTERVAL, Table, as_columns


class AdviceDocument(Document):
    def __init__(self, advised: Advised, label: str) -> None:
        basis = "exact" if advised.games is None else f"{advised.games:,} sampled games for each way"
        super().__init__(f"Ways to play on, {label}", f"{basis}, assuming {advised.assumes}")
        self._advised, self._goal = advised, text.win_in_words(advised.variant, advised.target)

    def headline(self) -> str:
        return f"Take the first way. {self._advised.reason()}"

    def show(self) -> None:
        advised, variant, printer = self._advised, self._advised.variant, CardPrinter(terminal.console())

        def cards(listed: Sequence[Card]) -> Text:
            return Text(" ").join(map(printer.card, listed)) or Text("no cards")

        facts: list[tuple[str, str | Text]] = [("row", cards(advised.last.tops)), ("left", cards(advised.left))]
        for number, option in enumerate(advised.options, 1):
            last, moves = advised.last, []
            for move in (Move(**move) for move in option.moves):
                moves.append(printer.move(variant, move, last.row))
                last = variant.after(last, move)
            facts += [
                ("", " "),
                (f"way {number}", Text(", ").join(moves) or "no move is due"),
                ("  leaves", cards(last.tops)),
                ("  chance", terminal.styled(_chance(option).followed_by(f" of ending with {self._goal}"))),
                ("  mean", str(self._mean(option))),
            ]
        facts += [("", " "), ("basis", self.scope)]
        if not advised.exact and advised.target > variant.scale[0]:
            aim = text.win_in_words(variant, variant.scale[0])
            facts.append(("note", f"the expert plays for {aim}, so play for {self._goal} may reach it more often"))
        if advised.is_close:
            facts.append(("caution", "the intervals overlap, so the order may be wrong. games=N samples more"))
        terminal.show_facts(facts)

    def _mean(self, option: Continuation) -> Rounded:
        return rounding.mean(option.mean, option.mean_interval).followed_by(f" {self._advised.variant.unit}")

    def tables(self) -> list[Table]:
        headings = "leaves", "chance of a win", INTERVAL, "mean"
        cells = ((" ".join(one.row), *_chance(one), str(self._mean(one))) for one in self._advised.options)
        rows = (dict(zip(headings, row, strict=True)) for row in cells)
        return [Table.of(self.title, rows, ["leaves"], f"A win is {self._goal}.")]

    def sheets(self) -> Sheets:
        rows = (
            {"row": " ".join(one.row), **with_ends("win_rate", one.win_chance, one.win_interval)}
            | with_ends("mean", one.mean, one.mean_interval)
            for one in self._advised.options
        )
        return {"ways": lambda: as_columns(rows)}

    def plots(self) -> Plots:
        return {"ways": self._plot}

    def _plot(self, choices: PlotChoices) -> Plot:
        marks = [
            Mark(place, one.win_chance, one.win_interval, 0, [" ".join(one.row)], _chance(one).value)
            for place, one in enumerate(self._advised.options)
        ]
        subtitle = f"A win is {self._goal}. Basis: {self.scope}."
        return Plot("The rows that the moves can leave", subtitle, [bar_chart("chance of a win", marks)])


def _chance(option: Continuation) -> Rounded:
    shown = rounding.chance(option.win_chance, option.win_interval)
    return shown if option.win_chance else shown._replace(value="no chance seen" if shown.interval else "0%")
