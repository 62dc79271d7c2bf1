"""A sweep's odds or mean scores, drawn where `layout.py` puts them. Its charts stand one below another."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D

from oial_dist.present import figures, rounding
from oial_dist.present.figures import EDGE, LINE, PAGE, height_of, width_of, wrapped
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.scale import Scale
from oial_dist.studies.sweep.layout import Chart, Mark, lay_out
from oial_dist.studies.sweep.numbers import Point

_KEYS = {
    "estimate": figures.INTERVALS,
    "bound": "A triangle is an upper bound, where no game was won.",
    "impossible": "A cross means that a win is impossible.",
    "unknown": "A question mark means that there is no reliable estimate.",
}
_ROW_INCHES = 0.19
_NAME_INCHES = 2.2
_GAP_INCHES = 0.18
_LETTER_INCHES = 0.072
_PANEL_INCHES = {1: 2.5, 2: 1.6, 3: 1.35, 4: 1.1, 5: 1, 6: 0.9, 7: 0.7}  # By the number of rows of panels.
_LOWEST_PANEL = 0.55
_HEADING_TYPE = 7
_DENSE = 30  # Marks for each inch of a panel, from which they are drawn small.


class _Reading(NamedTuple):
    kind: str  # One of `_KEYS`.
    caption: str
    value: float | None = None
    low: float | None = None
    high: float | None = None


def _read(point: Point, quantity: str) -> _Reading:
    if quantity == "mean":
        if point.mean is None or point.mean_interval is None:
            return _Reading("unknown", "unknown")
        caption, _ = rounding.mean(point.mean, point.mean_interval)
        return _Reading("estimate", caption, point.mean, *point.mean_interval)
    rate, interval = point.win_rate, point.win_interval
    if point.is_estimated:
        return _Reading("estimate", rounding.odds(rate, interval)[0], *map(math.log10, (rate, *interval)))
    if point.impossible or not point.reliable:
        return _Reading("impossible", "impossible") if point.impossible else _Reading("unknown", "not yet reliable")
    return _Reading("bound", rounding.odds(0, interval)[1], math.log10(interval[1]))


@figures.default_style()
def plot_sweep(points: Sequence[Point], title: str, subtitle: str, choices: PlotChoices = AUTOMATIC) -> figures.Figure:
    quantity, charts = choices.y or "odds", lay_out(points, choices)
    drawings = [_Drawing(chart, quantity) for chart in charts]
    kinds = {_read(point, quantity).kind for point in points}
    notes = dict.fromkeys([*(key for kind, key in _KEYS.items() if kind in kinds), *(chart.note for chart in charts)])
    height = sum(drawing.height for drawing in drawings)
    figure = figures.new_figure(title, subtitle, height=height, note=" ".join(filter(None, notes)))
    top = figure.top
    for drawing in drawings:
        drawing.draw(figure, top)
        top -= drawing.height
    return figure


class _Drawing:
    """A chart, measured in inches so that the figure can be made to fit it."""

    def __init__(self, chart: Chart, quantity: str) -> None:
        self.chart, self.quantity = chart, quantity
        self.rows = math.ceil(len(chart.panels) / chart.columns)
        marks = [mark for panel in chart.panels for series in panel.series.values() for mark in series]
        readings = [_read(mark.point, quantity) for mark in marks]
        ends = [end for one in readings for end in (one.value, one.low, one.high) if end is not None]
        self.scale = Scale.of(ends, quantity == "odds", has_floor=any(one.value is None for one in readings))
        is_list = chart.is_sideways and len(marks) == len(chart.ticks) and len(chart.panels) == 1
        self.captions = {mark.place: one.caption for mark, one in zip(marks, readings, strict=True) if is_list}
        self.title = wrapped(chart.title, 0.8 * PAGE)
        self.legend = figures.Legend(chart.series if chart.legend else [], chart.legend)
        self.over_rows = wrapped(chart.axis, PAGE / 2, 1) if chart.is_sideways else ""

        if chart.is_sideways:
            self.left_ticks = [(place, wrapped(name, _NAME_INCHES)) for place, name in chart.ticks]
            names_height = max(height_of(name) for _, name in self.left_ticks) + 0.04
            row = max(_ROW_INCHES, 0.075 * len(chart.series), names_height)
            self.panel_height = max(row * len(chart.ticks), 0.3)
        else:
            self.panel_height = _PANEL_INCHES.get(self.rows, _LOWEST_PANEL)
            self.left_ticks = self.scale.ticks(round(self.panel_height / 0.35) + 2)
        self.left = max((width_of(name) for _, name in self.left_ticks), default=0) + (
            0.15 if chart.is_sideways else 0.35
        )
        self.right = PAGE - 0.15 - max(map(width_of, self.captions.values()), default=0)
        self.panel_width = (self.right - self.left + _GAP_INCHES) / chart.columns - _GAP_INCHES
        self.headings = [
            "\n".join(wrapped(line, self.panel_width + 0.08, 3, _HEADING_TYPE) for line in panel.title.splitlines())
            for panel in chart.panels
        ]
        self.above_panel = 0.85 * max(map(height_of, self.headings)) + 0.12
        self.panels_height = self.rows * (self.above_panel + self.panel_height)
        self.above = height_of(self.title) + self.legend.height + height_of(self.over_rows)
        self.height = self.above + self.panels_height + 0.5

    def draw(self, figure: figures.Figure, top: float) -> None:
        chart = self.chart
        figure.write(EDGE, top, self.title, weight="bold")
        handles = [Line2D([], [], **self._look(name)) for name in chart.series]
        self.legend.draw(figure, top - height_of(self.title), handles)
        figure.write(EDGE, top - self.above + LINE - 0.05, self.over_rows, color=figures.MUTED)
        top, bottom = top - self.above - self.above_panel, top - self.above - self.panels_height
        grid = figure.grid(
            self.rows, chart.columns, (self.left, bottom, self.right, top), (_GAP_INCHES, self.above_panel)
        )
        for number, (panel, heading) in enumerate(zip(chart.panels, self.headings, strict=True)):
            axes = figure.add_subplot(grid[number])
            self._frame(axes, number % chart.columns == 0, number + chart.columns >= len(chart.panels))
            axes.set_title(heading, loc="left", color=figures.INK, fontsize=_HEADING_TYPE, pad=3, y=1)
            length = self.panel_height if chart.is_sideways else self.panel_width
            is_dense = sum(map(len, panel.series.values())) > _DENSE * length
            for name, marks in panel.series.items():
                self._draw_series(axes, marks, self._look(name), is_dense)
        across = self.scale.label if chart.is_sideways else wrapped(chart.axis, PAGE / 2, 1)
        figure.write((self.left + self.right) / 2, bottom - 0.24, across, ha="center")
        if not chart.is_sideways:
            figure.write(EDGE, (top + bottom) / 2, self.scale.label, rotation=90, va="center")

    def _look(self, name: str) -> dict[str, Any]:
        return figures.series_look(self.chart.series.index(name)) | ({} if self.chart.is_joined else {"linestyle": ""})

    def _frame(self, axes: figures.Axes, is_leftmost: bool, is_lowest: bool) -> None:
        """All panels have the same scales, and only the outer ones label them."""
        chart, letters = self.chart, self.panel_width / _LETTER_INCHES
        figures.style(axes, grid="both" if chart.is_sideways else "y")
        if chart.is_sideways:
            axes.set(xlim=self.scale.extent, ylim=chart.extent[::-1])
            lower_ticks = self.scale.ticks_across(letters)
        else:
            axes.set(xlim=chart.extent, ylim=self.scale.extent)
            lower_ticks = [(place, wrapped(name, self.panel_width, 1)) for place, name in chart.spaced_ticks(letters)]
        for axis, ticks, is_outer in ((axes.xaxis, lower_ticks, is_lowest), (axes.yaxis, self.left_ticks, is_leftmost)):
            axis.set_ticks([place for place, _ in ticks], [name if is_outer else "" for _, name in ticks])
        for place, caption in self.captions.items():
            axes.text(1.02, place, caption, transform=axes.get_yaxis_transform(), va="center", color=figures.INK)

    def _draw_series(self, axes: figures.Axes, marks: Sequence[Mark], look: dict[str, Any], is_dense: bool) -> None:
        is_sideways = self.chart.is_sideways
        places, readings = [mark.place for mark in marks], [_read(mark.point, self.quantity) for mark in marks]
        if is_dense or (self.panel_height < 1 and not is_sideways):
            look = look | {"markersize": 1.8 if is_dense else 2.8, "markeredgewidth": 0.4}
        lines = [
            (place, one.low, one.high) for place, one in zip(places, readings, strict=True) if one.kind == "estimate"
        ]
        if lines:
            draw_lines = axes.hlines if is_sideways else axes.vlines
            # A thicket of lines is pale, so that the marks stand out from it.
            colour = [0.65 + 0.35 * part for part in to_rgb(look["color"])] if is_dense else look["color"]
            draw_lines(*zip(*lines, strict=True), color=colour, linewidth=0.5 if is_dense else 0.9, zorder=1.8)
        markers = {
            "estimate": look["marker"],
            "bound": "<" if is_sideways else "v",
            "impossible": "x",
            "unknown": "$?$",
        }
        heights = [self.scale.floor if one.value is None else one.value for one in readings]
        for kind, marker in markers.items():
            if any(one.kind == kind for one in readings):
                values = [value if one.kind == kind else math.nan for one, value in zip(readings, heights, strict=True)]
                own = {} if kind == "estimate" else {"linestyle": "", "markersize": 1.4 * look["markersize"]}
                own |= {"marker": marker} | ({"markerfacecolor": "white"} if kind == "bound" else {})
                axes.plot(*((values, places) if is_sideways else (places, values)), **look | own)
