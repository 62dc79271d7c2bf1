"""Results as the Python API gives them: they convert to tables, plot themselves and display in a notebook."""

import base64
import copy
import html
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from oial_dist.codec import to_json
from oial_dist.errors import InputError
from oial_dist.record import Recorded, RunRecord
from oial_dist.render.documents import Columns
from oial_dist.store import tables
from oial_dist.studies.compare.view import CompareView
from oial_dist.studies.protocol import View
from oial_dist.studies.rare.view import RareView
from oial_dist.studies.registry import headline, study_of
from oial_dist.studies.run.view import RunView
from oial_dist.studies.sweep.view import SweepView

if TYPE_CHECKING:
    import pandas

    from oial_dist.render.figures import Figure

_ROWS_DISPLAYED = 60
_Plotted = RunView | SweepView | CompareView | RareView


class Result:
    """What a command found. Each kind of command that has more to offer has a subclass."""

    def __init__(self, record: RunRecord, mlflow_run_id: str | None = None) -> None:
        self.record, self.mlflow_run_id = record, mlflow_run_id
        self.run_id, self.name, self.status = record.run_id, record.name, record.status
        self.command = record.command  # The command line that reproduces it.

    @cached_property
    def _view(self) -> View[Any, Any]:
        return study_of(self.record).view

    def to_dict(self) -> dict[str, Any]:
        """The line that `--json` prints."""
        self.record.require_result()
        return copy.deepcopy(Recorded(self.record, self.mlflow_run_id).json_line())

    def to_arrow(self) -> tables.Table:
        return tables.to_arrow(self._columns())

    def to_pandas(self) -> "pandas.DataFrame":
        return self.to_arrow().to_pandas()

    def plot(self) -> "Figure":
        """A new Matplotlib figure, which pyplot does not know of."""
        if not isinstance(self._view, _Plotted):
            raise InputError(f"run {self.run_id} is of the kind {self.record.kind}, which has no plot method.")
        return self._view.plot()

    def show(self) -> None:
        """Print the report that the command line prints."""
        if self.record.result is not None:
            self._view.show()

    def _columns(self) -> Columns:
        if isinstance(self._view, _Plotted):
            return self._view.table()
        return {key: [value] for key, value in self.to_dict().items() if not isinstance(value, dict | list)}

    def _summary(self) -> str:
        """The part of a notebook's display that stands between the heading and the plot, in HTML."""
        return _html_table(self._columns())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.run_id} {self.name}: {headline(self.record) or self.status}>"

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{html.escape(self.name)}</b>: {html.escape(headline(self.record) or self.status)}</p>"]
        if self.record.result is not None:
            parts.append(self._summary())
            if type(self) is not Result:
                picture = base64.b64encode(self.plot()._repr_png_()).decode()
                style = "max-width:100%;width:900px"
                parts.append(f'<img alt="plot" style="{style}" src="data:image/png;base64,{picture}">')
        return f"<div>{''.join(parts)}<pre>{html.escape(self.command)}</pre></div>"


def _html_table(columns: Columns) -> str:
    def row(values: Sequence[object], tag: str) -> str:
        cells = (f"{one:.6g}" if isinstance(one, float) else "" if one is None else str(one) for one in values)
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    rows = list(zip(*columns.values(), strict=True))
    more = f"<p>and {len(rows) - _ROWS_DISPLAYED:,} more rows</p>" if len(rows) > _ROWS_DISPLAYED else ""
    return f"<table>{row(list(columns), 'th')}{''.join(row(one, 'td') for one in rows[:_ROWS_DISPLAYED])}</table>{more}"


class BestGame(NamedTuple):
    index: int  # type: ignore[assignment]
    score: int


def _of(part: str, name: str) -> Any:
    """An attribute that reads a field of the request or of the result."""
    return property(lambda self: copy.copy(getattr(getattr(self._view, part), name)))


class Run(Result):
    """Many games of one variant. Its table is the histogram."""

    _view: RunView
    seed: int = _of("request", "seed")
    games: int = _of("result", "games")
    games_reused: int = _of("result", "games_reused")
    histogram: dict[int, int] = _of("result", "histogram")  # Games by score.
    wins: int = _of("result", "wins")
    undecided: int = _of("result", "undecided")  # Games that a search gave up. The intervals allow for them.
    undecided_indices: list[int] = _of("result", "undecided_indices")  # The first ten.
    win_rate: float = _of("result", "win_rate")
    win_interval: tuple[float, float] = _of("result", "win_interval")  # The exact 95% interval.
    mean: float | None = _of("result", "mean")  # Of the decided games.
    mean_interval: tuple[float, float] = _of("result", "mean_interval")
    stopped_at: int | None = _of("result", "stopped_at")  # The index of the win that met a stop rule.
    checksum: str = _of("result", "checksum")

    @property
    def rules(self) -> dict[str, Any]:
        """Every field, and the name. Any function that takes rules takes this."""
        return self._view.request.rules.to_dict()

    @property
    def best(self) -> list[BestGame]:
        """Up to ten games, ties to the lowest index."""
        return [BestGame(best.index, best.score) for best in self._view.result.best]

    def _summary(self) -> str:
        cell, lines = 'style="text-align:left"', self._view.lines().items()
        rows = (f"<tr><th {cell}>{label}</th><td {cell}>{html.escape(line.plain)}</td></tr>" for label, line in lines)
        return f"<table>{''.join(rows)}</table>"


class Rare(Result):
    """Odds that were found by splitting. Its table has a row for each score of the ladder, or else one for the win."""

    _view: RareView
    seed: int = _of("request", "seed")
    win_rate: float = _of("result", "win_rate")
    win_interval: tuple[float, float] = _of("result", "win_interval")
    reliable: bool = _of("result", "reliable")  # If not, the interval reaches up to 1.
    games: int = _of("result", "games")  # The guided games that it took.
    equivalent_games: float | None = _of("result", "equivalent_games")
    checksum: str = _of("result", "checksum")

    @property
    def deal(self) -> list[str] | None:
        """A deal that wins, if one was found."""
        return list(deal.cards) if (deal := self._view.result.deal) else None


class Sweep(Result):
    """Several runs. Its table has a row for each."""

    _view: SweepView

    def __init__(self, record: RunRecord, mlflow_run_id: str | None = None, runs: Sequence[Run] = ()) -> None:
        super().__init__(record, mlflow_run_id)
        self.runs = list(runs)

    def _summary(self) -> str:
        return _html_table(self._view.table())


class Comparison(Result):
    """Variants on the same deals. Its table has a row for each pair that was compared, and its plot is the forest."""

    _view: CompareView
    seed: int = _of("request", "seed")
    games: int = _of("request", "games")  # How many each variant played.
    verdict: str = _of("result", "verdict")  # The outcome in plain words.

    @property
    def variants(self) -> dict[str, dict[str, Any]]:
        """Each variant's rules, histogram, odds and mean, by its label."""
        return {side.label: to_json(side) for side in self._view.result.variants}

    @property
    def comparisons(self) -> list[dict[str, Any]]:
        """For each pair, the ratios and differences of `second` to `first`, the test and the verdicts."""
        return [to_json(pair) for pair in self._view.result.comparisons]

    def plot_histograms(self) -> "Figure":
        """The variants' histograms, one over another."""
        return self._view.plot_histograms()


def result_of(run: Recorded, points: Sequence[Recorded] = ()) -> Result:
    view = study_of(run.record).view
    if isinstance(view, SweepView):
        return Sweep(*run, cast("list[Run]", list(map(result_of, points))))
    kinds: dict[type, type[Result]] = {RunView: Run, CompareView: Comparison, RareView: Rare}
    return kinds.get(type(view), Result)(*run)
