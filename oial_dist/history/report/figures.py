"""Tables and charts as HTML, and the data that the scripts need for them."""

from oial_dist.present.charts import Chart, Mark, Panel
from oial_dist.present.pages.markup import Markup, tag
from oial_dist.present.scale import Scale, scales_of
from oial_dist.present.tables import Table

_MOST_ROWS_WRITTEN = 100
_MOST_ROWS_UNPAGED = 40
_MOST_ROWS_UNFOLDED = 8
_LONGEST_UNBROKEN = 28
_MOST_TICKS = 8
_LETTERS_ON_A_PHONE = 40
_NAMING = ("name", "rules", "point", "figure")  # On a phone, these columns head their rows.
_FILTER = Markup(
    '<input type="search" placeholder="Words or column=value" aria-label="Filter the rows" class="scripted">'
)
_KEYS = {
    "at most": "A hollow mark is only a bound.",
    "at least": "A hollow mark is only a bound.",
    "impossible": "An impossible win has no mark.",
    "unknown": "What has no reliable estimate has no mark.",
}


class Figures:
    def __init__(self) -> None:
        self.charts: list[object] = []
        self.rows: list[list[list[str]]] = []  # Of each table that has more than a page.

    def table(self, table: Table) -> Markup:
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

    def detail(self, table: Table) -> Markup:
        """A table that is folded away unless it is short."""
        return self.table(table) if len(table.rows) <= _MOST_ROWS_UNFOLDED else self.folded(table)

    def folded(self, table: Table) -> Markup:
        return tag("details", tag("summary", table.caption), self.table(table))

    def chart(self, chart: Chart) -> Markup:
        scales, caption = scales_of(chart), chart.caption + (f" ({chart.title})" if chart.title else "")
        series = [{"name": one.name, "form": one.form} for one in chart.series]
        placed = [_placed(panel, scales[panel.measure]) for panel in chart.panels]
        self.charts.append({"caption": caption, "isSideways": chart.is_sideways, "series": series, "panels": placed})
        kinds = {mark.kind for mark in chart.marks}
        note = " ".join(dict.fromkeys([chart.note, *(key for kind, key in _KEYS.items() if kind in kinds)]))
        panels = tag("div.panels", (tag("div") for _ in chart.panels), style=f"--columns: {chart.columns}")
        parts = (
            tag("figcaption", caption),
            tag("div.legend", tag("b", chart.legend) if chart.legend else None),
            panels,
            tag("p.muted", note),
        )
        return tag("figure.scripted", parts, data_chart=len(self.charts) - 1)


def _placed(panel: Panel, scale: Scale) -> dict[str, object]:
    """For charts.js, which takes every place from 0 to 1."""

    def along(place: float) -> float:
        return _within(panel.axis.extent, place)

    def placed(mark: Mark) -> dict[str, object]:
        worth, low, high = (_within(scale.extent, scale.place(end)) for end in (mark.value, *(mark.interval or (0, 0))))
        sizes = {"at": along(mark.place), "breadth": round(along(mark.place + mark.width) - along(mark.place), 4)}
        told = {"series": mark.series, "words": mark.words, "isBound": mark.kind != "estimate"}
        return sizes | {"worth": worth, "low": low, "high": high} | told

    values = [(_within(scale.extent, place), label) for place, label in scale.ticks(_MOST_TICKS)]
    return {
        "title": panel.title.replace("\n", "; "),
        "along": {"title": panel.axis.label, "ticks": [(along(place), label) for place, label in panel.axis.ticks]},
        "value": {"title": panel.measure.label, "ticks": values},
        "marks": [placed(mark) for mark in panel.marks if _is_drawn(mark, scale)],
    }


def _is_drawn(mark: Mark, scale: Scale) -> bool:
    return mark.kind not in ("impossible", "unknown") and scale.holds(mark.value)


def _within(extent: tuple[float, float], place: float) -> float:
    return round((place - extent[0]) / (extent[1] - extent[0]), 4)
