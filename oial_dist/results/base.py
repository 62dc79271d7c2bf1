"""What every result can do, given its numbers in full, its rounded tables and its plot."""

import base64
import html
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from oial_dist.base.errors import InputError
from oial_dist.present import typesetting
from oial_dist.present.documents import Columns
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.store import tables

if TYPE_CHECKING:
    import pandas

    from oial_dist.present.figures import Figure

_ROWS_DISPLAYED = 60
_PICTURE = "max-width:100%;width:720px"


class Presentable(ABC):
    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""

    @abstractmethod
    def show(self) -> None:
        """Print the report that the command line prints."""

    @abstractmethod
    def plot(self, *, title: str | None = None) -> "Figure":
        """A new Matplotlib figure, which pyplot does not know of. An empty title leaves the heading out."""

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
            main, *others = self._rounded_tables()
            parts.append(_html_table(main))
            with suppress(InputError):  # There may be nothing to draw.
                picture = base64.b64encode(self.plot()._repr_png_()).decode()
                parts.append(f'<img alt="plot" style="{_PICTURE}" src="data:image/png;base64,{picture}">')
            for table in others:
                parts.append(f"<details><summary>{html.escape(table.caption)}</summary>{_html_table(table)}</details>")
        parts.append(f"<pre>{html.escape(command)}</pre>")
        # Notebooks would take the dollars in a name for mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _html_table(table: RoundedTable) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        made = (f'<{tag} style="text-align:{sides[at]}">{html.escape(cell)}</{tag}>' for at, cell in enumerate(cells))
        return f"<tr>{''.join(made)}</tr>"

    sides = ["left" if at in table.left else "right" for at in range(len(table.headings))]
    rows, more = "".join(row(cells, "td") for cells in table.rows[:_ROWS_DISPLAYED]), len(table.rows) - _ROWS_DISPLAYED
    note = f"And {more:,} more rows. {table.note}" if more > 0 else table.note
    head = row(table.headings, "th")
    return f"<table><thead>{head}</thead><tbody>{rows}</tbody></table><p><small>{html.escape(note)}</small></p>"
