"""What every result can do, given its document."""

import base64
import html
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

from oial_dist.base.arguments import called_from_python
from oial_dist.present import typesetting
from oial_dist.present.document import Document
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.table_choices import Shape, TableChoices
from oial_dist.present.tables import Table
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
    def _document(self) -> Document: ...

    def show(self) -> None:
        """Print the report that the command line prints."""
        self._document().show()

    @called_from_python()
    def plot(
        self,
        *,
        x: str | None = None,
        colour: str | None = None,
        panel: str | None = None,
        y: str | None = None,
        title: str | None = None,
    ) -> "Figure":
        """A new Matplotlib figure, which pyplot does not know of. An empty title leaves the heading out.

        `x`, `colour` and `panel` are keys of a sweep, and `y` is "odds" or "mean".
        """
        return self._document().figure(PlotChoices(x=x, colour=colour, panel=panel, y=y, title=title))

    def to_arrow(self) -> tables.Table:
        """Its table, with the numbers in full."""
        for sheet in self._document().sheets().values():
            return tables.to_arrow(sheet())
        return tables.to_arrow({key: [one] for key, one in self.to_dict().items() if not isinstance(one, dict | list)})

    def to_pandas(self) -> "pandas.DataFrame":
        """Its table, with the numbers in full."""
        return self.to_arrow().to_pandas()

    @called_from_python()
    def to_markdown(self, **shape: Unpack[Shape]) -> str:
        """Tables for readers, rounded to what their intervals allow."""
        return typesetting.to_markdown(self._tables(TableChoices.of(**shape)))

    @called_from_python()
    def to_latex(self, **shape: Unpack[Shape]) -> str:
        """Tables for a paper, rounded to what their intervals allow."""
        return typesetting.to_latex(self._tables(TableChoices.of(**shape)))

    def _tables(self, choices: TableChoices) -> list[Table]:
        return choices.applied_to(self._document().tables_for("paper"))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._document().headline()}>"

    def _repr_html_(self) -> str:
        return for_notebook(self._document().headline(), self._document())


def for_notebook(headline: str, document: Document | None, command: str = "") -> str:
    parts = [f"<p><b>{html.escape(headline)}</b></p>"]
    if document:
        main, *others = document.tables_for("paper")
        parts.append(_html_table(main))
        if document.plots():
            picture = base64.b64encode(document.figure()._repr_png_()).decode()
            parts.append(f'<img alt="plot" style="{_PICTURE}" src="data:image/png;base64,{picture}">')
        for table in others:
            parts.append(f"<details><summary>{html.escape(table.caption)}</summary>{_html_table(table)}</details>")
    parts.append(f"<pre>{html.escape(command)}</pre>")
    # Notebooks would take the dollars in a name for mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _html_table(table: Table) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        made = (f'<{tag} style="text-align:{sides[at]}">{html.escape(cell)}</{tag}>' for at, cell in enumerate(cells))
        return f"<tr>{''.join(made)}</tr>"

    sides = ["left" if at in table.left else "right" for at in range(len(table.headings))]
    rows, more = "".join(row(cells, "td") for cells in table.rows[:_ROWS_DISPLAYED]), len(table.rows) - _ROWS_DISPLAYED
    note = f"And {more:,} more rows. {table.note}" if more > 0 else table.note
    head = row(table.headings, "th")
    return f"<table><thead>{head}</thead><tbody>{rows}</tbody></table><p><small>{html.escape(note)}</small></p>"
