"""A result, described once. The terminal, data frames, Markdown, LaTeX, figures, reports and MLflow are made from it.

The parts are methods, since a listing of ten thousand runs asks each for its headline alone.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from oial_dist.base.errors import InputError
from oial_dist.present import terminal
from oial_dist.present.charts import Plot
from oial_dist.present.files import to_csv
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rounding import Rounded
from oial_dist.present.tables import Columns, Medium, Table

if TYPE_CHECKING:
    from oial_dist.present.figures import Figure

# By the names of their files, the main one first. Each is made when it is needed.
Sheets = Mapping[str, Callable[[], Columns]]
Plots = Mapping[str, Callable[[PlotChoices], Plot]]


class Fact(NamedTuple):
    label: str
    text: str | Rounded  # A fact with none is left out.
    tone: str = ""  # `pass`, `fail` or `inconclusive`.
    only: Medium | None = None


class Verdict(NamedTuple):
    outcome: str  # `pass`, `fail` or `inconclusive`.
    cause: str


class Document(ABC):
    is_one_number = False  # Then its plot would have one mark, and it and its sheet are made only on request.

    def __init__(self, name: str, scope: str = "") -> None:
        """`scope` is what the result rests on, such as `1,000 games, seed 7`."""
        self.name, self.scope = name, scope

    @abstractmethod
    def headline(self) -> str:
        """The result in one line."""

    def brief(self) -> str:
        """The result for a cell in MLflow's table, beside the run's name. Some 60 characters are seen."""
        return self.headline()

    def sentences(self) -> Sequence[str]:
        """For a reader who knows no statistics. A report words a study's findings itself."""
        return [f"This run: {self.headline()}."]

    def method(self) -> str:
        """What a paper must say of its statistics, besides the intervals of its findings."""
        return ""

    def verdict(self) -> Verdict | None:
        """One that nobody must miss."""
        return None

    def facts(self) -> Iterable[Fact]:
        return [Fact("result", self.headline())]

    def tables(self) -> Iterable[Table]:
        """The main one first."""
        return [self.table_of_facts()]

    def sheets(self) -> Sheets:
        """The numbers in full."""
        return {}

    def plots(self) -> Plots:
        return {}

    # The rest follows from the above.

    @property
    def title(self) -> str:
        return f"{self.name}: {self.scope}" if self.scope else self.name

    def facts_for(self, medium: Medium) -> list[Fact]:
        return [fact for fact in self.facts() if fact.text and fact.only in (None, medium)]

    def tables_for(self, medium: Medium) -> list[Table]:
        return [table for table in self.tables() if table.only in (None, medium)]

    def table_of_facts(self) -> Table:
        rows = [[fact.label.strip(), str(fact.text)] for fact in self.facts_for("paper")]
        return Table(self.title, ["figure", "value"], rows, [0, 1], only="paper")

    def show(self) -> None:
        terminal.show_heading(self.name, self.scope)
        for table in self.tables_for("terminal"):
            terminal.show_rounded(table)
        self.show_facts()

    def show_facts(self) -> None:
        terminal.show_facts([(one.label, terminal.styled(one.text, one.tone)) for one in self.facts_for("terminal")])

    def plot(self, choices: PlotChoices) -> Plot:
        for plot in self.plots().values():
            return plot(choices)
        raise InputError(f"{terminal.plain(self.name)} has nothing to draw: {terminal.plain(self.headline())}.")

    def figure(self, choices: PlotChoices = AUTOMATIC) -> "Figure":
        return _figure(self.plot, choices)

    def files(self) -> dict[str, Callable[[], bytes]]:
        """Those that are kept with a run."""
        if self.is_one_number:
            return {}
        sheets = {f"{name}.csv": partial(_csv, sheet) for name, sheet in self.sheets().items()}
        return sheets | {f"{name}.png": partial(_png, plot) for name, plot in self.plots().items()}


def _figure(make: Callable[[PlotChoices], Plot], choices: PlotChoices) -> "Figure":
    from oial_dist.present.drawing import draw

    title, subtitle, charts = make(choices)
    return draw(Plot("", "", charts) if choices.title == "" else Plot(choices.title or title, subtitle, charts))


def _png(make: Callable[[PlotChoices], Plot]) -> bytes:
    return _figure(make, AUTOMATIC)._repr_png_()


def _csv(make: Callable[[], Columns]) -> bytes:
    return to_csv(make())
