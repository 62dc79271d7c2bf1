"""What every result can do, given its numbers in full, its rounded tables and its plot."""

import base64
import html
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from oial_dist.errors import InputError
from oial_dist.render import typesetting
from oial_dist.render.documents import Columns
from oial_dist.render.rounded_tables import RoundedTable
from oial_dist.store import tables

if TYPE_CHECKING:
    import pandas

    from oial_dist.render.figures import Figure

_ROWS_DISPLAYED = 60


class Presentable(ABC):
    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""

    @abstractmethod
    def show(self) -> None:
        """Print the report that the command line prints."""

    @abstractmethod
    def plot(self) -> "Figure":
        """A new Matplotlib figure, which pyplot does not know of."""

    @abstractmethod
    def _headline(self) -> str: ...

    @abstractmethod
    def _columns(self) -> Columns: ...

    @abstractmethod
    def _rounded_tables(self) -> Sequence[RoundedTable]: ...

    def to_arrow(self) -> tables.Table:
        """Its table, with the numbers in full."""
        return tables.to_arrow(self._columns())

    def to_pandas(self) -> "pandas.DataFrame":
        """Its table, with the numbers in full."""
        return self.to_arrow().to_pandas()

    def to_markdown(self) -> str:
        """Tables for readers, rounded to what their intervals earn."""
        return typesetting.to_markdown(self._rounded_tables())

    def to_latex(self) -> str:
        """Tables for a paper, rounded to what their intervals earn."""
        return typesetting.to_latex(self._rounded_tables())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._headline()}>"

    def _repr_html_(self) -> str:
        return self._page()

    def _page(self, command: str = "", has_numbers: bool = True) -> str:
        parts = [f"<p><b>{html.escape(self._headline())}</b></p>"]
        if has_numbers:
            parts += map(_html_table, self._rounded_tables())
            with suppress(InputError):  # Some kinds have no plot.
                picture = base64.b64encode(self.plot()._repr_png_()).decode()
                parts.append(
                    f'<img alt="plot" style="max-width:100%" width="900" src="data:image/png;base64,{picture}">'
                )
        return f"<div>{''.join(parts)}<pre>{html.escape(command)}</pre></div>"


def _html_table(table: RoundedTable) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        made = (f'<{tag} style="text-align:{sides[at]}">{html.escape(cell)}</{tag}>' for at, cell in enumerate(cells))
        return f"<tr>{''.join(made)}</tr>"

    sides = ["left" if at in table.left else "right" for at in range(len(table.headings))]
    rows, more = "".join(row(cells, "td") for cells in table.rows[:_ROWS_DISPLAYED]), len(table.rows) - _ROWS_DISPLAYED
    note = f"And {more:,} more rows. {table.note}" if more > 0 else table.note
    return (
        f"<p>{html.escape(table.caption)}</p>"
        f"<table><thead>{row(table.headings, 'th')}</thead><tbody>{rows}</tbody></table>"
        f"<p><small>{html.escape(note)}</small></p>"
    )
