"""Results as Python objects: typed views of a record, which convert to tables, plot themselves and display."""

import base64
import copy
import html
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from oial_dist.errors import InputError, RunError
from oial_dist.model.record import RunRecord, Status
from oial_dist.report import kinds, run, sweep
from oial_dist.store import tables

if TYPE_CHECKING:
    import pandas

    from oial_dist.report.figures import Figure

_ROWS_DISPLAYED = 60


class Result:
    """What a command found. Each kind of command that has more to offer has a subclass."""

    def __init__(self, record: RunRecord, mlflow_run_id: str | None = None) -> None:
        self.record = record
        self.mlflow_run_id = mlflow_run_id

    @property
    def run_id(self) -> str:
        return self.record.run_id

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def status(self) -> Status:
        return self.record.status

    @property
    def command(self) -> str:
        """The command line that reproduces it."""
        return self.record.command

    def to_dict(self) -> dict[str, Any]:
        """The line that `--json` prints."""
        return {"run_id": self.run_id, **copy.deepcopy(self._result), "mlflow_run_id": self.mlflow_run_id}

    def to_arrow(self) -> tables.Table:
        return tables.to_arrow(self._columns())

    def to_pandas(self) -> "pandas.DataFrame":
        return self.to_arrow().to_pandas()

    def plot(self) -> "Figure":
        """A new Matplotlib figure, which pyplot does not know of."""
        figure = self._figure()
        if figure is None:
            raise InputError(f"run {self.run_id} is of the kind {self.record.kind}, which has no plot method.")
        return figure

    def show(self) -> None:
        """Print the report that the command line prints."""
        kinds.show(self.record)

    def _finished(self) -> RunRecord:
        if self.record.result is None:
            why = f" ({self.record.error})" if self.record.error else ""
            raise RunError(f"run {self.run_id} has no result: its status is {self.status}{why}.")
        return self.record

    @property
    def _result(self) -> dict[str, Any]:
        return self._finished().result or {}

    def _columns(self) -> Mapping[str, Sequence[Any]]:
        return {key: [value] for key, value in self.to_dict().items() if not isinstance(value, dict | list)}

    def _figure(self) -> "Figure | None":
        return None

    def _summary(self) -> str:
        """The part of a notebook's display that stands between the heading and the plot, in HTML."""
        return _html_table(self._columns())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.run_id} {self.name}: {kinds.headline(self.record) or self.status}>"

    def _repr_html_(self) -> str:
        told = kinds.headline(self.record) or self.status
        parts = [f"<p><b>{html.escape(self.name)}</b>: {html.escape(told)}</p>"]
        if self.record.result is not None:
            parts.append(self._summary())
            if figure := self._figure():
                picture = base64.b64encode(figure._repr_png_()).decode()
                parts.append(
                    f'<img alt="plot" style="max-width:100%;width:900px" src="data:image/png;base64,{picture}">'
                )
        return f"<div>{''.join(parts)}<pre>{html.escape(self.command)}</pre></div>"


def _html_table(columns: Mapping[str, Sequence[Any]]) -> str:
    def row(values: Sequence[Any], tag: str) -> str:
        cells = (
            f"{value:.6g}" if isinstance(value, float) else "" if value is None else str(value) for value in values
        )
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    rows = list(zip(*columns.values(), strict=True))
    more = f"<p>and {len(rows) - _ROWS_DISPLAYED:,} more rows</p>" * (len(rows) > _ROWS_DISPLAYED)
    return f"<table>{row(list(columns), 'th')}{''.join(row(one, 'td') for one in rows[:_ROWS_DISPLAYED])}</table>{more}"


class BestGame(NamedTuple):
    index: int  # type: ignore[assignment]
    score: int


class Run(Result):
    """Many games of one variant. Its table is the histogram."""

    @property
    def rules(self) -> dict[str, Any]:
        """Every field, and the name. Any function that takes rules takes this."""
        return copy.deepcopy(dict(self.record.request["rules"]))

    @property
    def seed(self) -> int:
        return int(self.record.request["seed"])

    @property
    def games(self) -> int:
        return int(self._result["games"])

    @property
    def games_reused(self) -> int:
        return int(self._result["games_reused"])

    @property
    def histogram(self) -> dict[int, int]:
        """Games by score."""
        return {int(score): games for score, games in self._result["histogram"].items()}

    @property
    def wins(self) -> int:
        return int(self._result["wins"])

    @property
    def win_rate(self) -> float:
        return float(self._result["win_rate"])

    @property
    def win_interval(self) -> tuple[float, float]:
        """The exact 95% interval."""
        low, high = self._result["win_interval"]
        return low, high

    @property
    def mean(self) -> float:
        return float(self._result["mean"])

    @property
    def mean_interval(self) -> tuple[float, float]:
        low, high = self._result["mean_interval"]
        return low, high

    @property
    def best(self) -> list[BestGame]:
        """Up to ten games, ties to the lowest index."""
        return [BestGame(**best) for best in self._result["best"]]

    @property
    def stopped_at(self) -> int | None:
        """The index of the win that met a stop rule."""
        index: int | None = self._result["stopped_at"]
        return index

    @property
    def checksum(self) -> str:
        return str(self._result["checksum"])

    def _columns(self) -> Mapping[str, Sequence[Any]]:
        return run.columns(self._finished())

    def _figure(self) -> "Figure":
        return run.figure(self._finished())

    def _summary(self) -> str:
        cell = 'style="text-align:left"'
        facts = run.facts(self.record).items()
        rows = (f"<tr><th {cell}>{label}</th><td {cell}>{html.escape(fact)}</td></tr>" for label, fact in facts)
        return f"<table>{''.join(rows)}</table>"


class Sweep(Result):
    """Several runs. Its table has a row for each."""

    def __init__(self, record: RunRecord, mlflow_run_id: str | None = None, runs: Sequence[Run] = ()) -> None:
        super().__init__(record, mlflow_run_id)
        self.runs = list(runs)

    def _columns(self) -> Mapping[str, Sequence[Any]]:
        return sweep.columns(self._finished())

    def _figure(self) -> "Figure":
        return sweep.figure(self._finished())

    def _summary(self) -> str:
        return _html_table(sweep.cells(self.record))


def result_of(record: RunRecord, mlflow_run_id: str | None = None) -> Result:
    """A record as the class of its kind. A sweep's `runs` are for the caller to fill in."""
    if record.kind == "compare":
        from oial_dist.api.comparing import Comparison

        return Comparison(record, mlflow_run_id)
    classes: dict[str, type[Result]] = {"run": Run, "sweep": Sweep}
    return classes.get(record.kind, Result)(record, mlflow_run_id)
