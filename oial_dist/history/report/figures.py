"""Tables and charts as HTML, and the data that the scripts need for them."""

from oial_dist.history.report.charts import Chart
from oial_dist.pages.markup import Markup, tag
from oial_dist.render.rounded_tables import RoundedTable

_ROWS_A_PAGE = 100
_MOST_ROWS_UNFOLDED = 8
_LONGEST_UNBROKEN = 28
_FILTER = Markup('<input type="search" placeholder="Filter the rows" aria-label="Filter the rows" class="scripted">')


class Figures:
    def __init__(self) -> None:
        self.charts: list[Chart] = []
        self.rows: list[list[list[str]]] = []  # Of each table that has more than a page.

    def table(self, table: RoundedTable) -> Markup:
        kinds, is_paged = _kinds_of_column(table), len(table.rows) > _ROWS_A_PAGE

        def line(cell: str, row: list[str]) -> Markup:
            return tag("tr", (tag(cell + kind, words) for kind, words in zip(kinds, row, strict=True)))

        body = tag("tbody", (line("td", row) for row in table.rows[:_ROWS_A_PAGE]))
        grid = tag("table", tag("thead", line("th", table.headings)), body)
        scrolling = tag("div.scrolling", grid, tabindex=0, role="group", aria_label=table.caption)
        caption, note = tag("figcaption", table.caption), tag("p.muted", table.note) if table.note else None
        if not is_paged:
            return tag("figure", caption, scrolling, note)
        self.rows.append(table.rows)
        place = tag("output.muted", f"The first {_ROWS_A_PAGE} of {len(table.rows):,} rows")
        pager = tag("div.buttons.pager", _FILTER, place, (tag("button.scripted", way) for way in ("Previous", "Next")))
        return tag("figure", caption, pager, scrolling, note, data_rows=len(self.rows) - 1)

    def detail(self, table: RoundedTable) -> Markup:
        """A table that is folded away unless it is short."""
        if len(table.rows) <= _MOST_ROWS_UNFOLDED:
            return self.table(table)
        return tag("details", tag("summary", table.caption), self.table(table))

    def chart(self, chart: Chart) -> Markup:
        self.charts.append(chart)
        panels = tag("div.panels", (tag("div") for _ in chart.panels))
        parts = tag("figcaption", chart.caption), tag("div.legend"), panels, tag("p.muted", chart.note)
        return tag("figure.scripted", parts, data_chart=len(self.charts) - 1)


def _kinds_of_column(table: RoundedTable) -> list[str]:
    """Their classes in report.css."""
    words = (".prose" if width > _LONGEST_UNBROKEN else "" for width in table.widths())
    kinds = (kind if at in table.left else ".number" for at, kind in enumerate(words))
    return [".odds" if heading == "odds" else kind for heading, kind in zip(table.headings, kinds, strict=True)]
