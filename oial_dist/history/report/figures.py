"""Tables and charts as HTML, and the data that the scripts need for them."""

from oial_dist.history.report.charts import Chart
from oial_dist.present.pages.markup import Markup, tag
from oial_dist.present.rounded_tables import RoundedTable

_MOST_ROWS_WRITTEN = 100
_MOST_ROWS_UNPAGED = 40
_MOST_ROWS_UNFOLDED = 8
_LONGEST_UNBROKEN = 28
_LETTERS_ON_A_PHONE = 40
_NAMING = ("name", "rules", "point", "figure")  # On a phone, these columns head their rows.
_FILTER = Markup(
    '<input type="search" placeholder="Words or column=value" aria-label="Filter the rows" class="scripted">'
)


class Figures:
    def __init__(self) -> None:
        self.charts: list[Chart] = []
        self.rows: list[list[list[str]]] = []  # Of each table that has more than a page.

    def table(self, table: RoundedTable) -> Markup:
        widths = table.widths()
        kinds = [".prose" if width > _LONGEST_UNBROKEN else "" for width in widths]
        kinds = [kind if at in table.left else ".number" for at, kind in enumerate(kinds)]
        kinds = [f"{kind}.heads" if name in _NAMING else kind for kind, name in zip(kinds, table.headings, strict=True)]

        def line(name: str, row: list[str]) -> Markup:
            cells = zip(kinds, row, table.headings, strict=True)
            return tag("tr", (tag(name + kind, cell, data_label=heading) for kind, cell, heading in cells))

        body = tag("tbody", (line("td", row) for row in table.rows[:_MOST_ROWS_WRITTEN]))
        is_broad = sum(widths) + 2 * len(widths) > _LETTERS_ON_A_PHONE
        grid = tag("table.broad" if is_broad else "table", tag("thead", line("th", table.headings)), body)
        scrolling = tag("div.scrolling", grid, tabindex=0, role="group", aria_label=table.caption)
        caption, note = tag("figcaption", table.caption), tag("p.muted", table.note) if table.note else None
        if len(table.rows) <= _MOST_ROWS_UNPAGED:
            return tag("figure", caption, scrolling, note)
        self.rows.append(table.rows)
        place = tag("output.muted", f"Rows 1 to {min(len(table.rows), _MOST_ROWS_WRITTEN)} of {len(table.rows):,}")
        pager = tag("div.buttons.pager", _FILTER, place, (tag("button.scripted", way) for way in ("Previous", "Next")))
        return tag("figure", caption, pager, scrolling, note, data_rows=len(self.rows) - 1)

    def detail(self, table: RoundedTable) -> Markup:
        """A table that is folded away unless it is short."""
        if len(table.rows) <= _MOST_ROWS_UNFOLDED:
            return self.table(table)
        return tag("details", tag("summary", table.caption), self.table(table))

    def chart(self, chart: Chart) -> Markup:
        self.charts.append(chart)
        panels = tag("div.panels", (tag("div") for _ in chart.panels), style=f"--columns: {chart.columns}")
        parts = tag("figcaption", chart.caption), tag("div.legend"), panels, tag("p.muted", chart.note)
        return tag("figure.scripted", parts, data_chart=len(self.charts) - 1)
