"""Charts as a Matplotlib figure."""

import math
import re
from collections.abc import Sequence
from typing import Any

from oial_dist.present import figures
from oial_dist.present.charts import Chart, Mark, Panel, Plot
from oial_dist.present.figures import EDGE, LINE, PAGE, Line2D, Patch, height_of, to_rgb, width_of, wrapped
from oial_dist.present.scale import Scale, scales_of

_KEYS = {
    "at most": "A triangle is only a bound.",
    "at least": "A triangle is only a bound.",
    "impossible": "A cross means that a win is impossible.",
    "unknown": "A question mark means that there is no reliable estimate.",
}
_MARKERS = {"at most": "v<", "at least": "^>", "impossible": "xx", "unknown": ("$?$",) * 2}  # Upright, and sideways.
_BARS: tuple[dict[str, Any], ...] = (
    {"facecolor": "#a9cfe8", "edgecolor": "#a9cfe8", "linewidth": 0.4},  # An outline keeps a thin bar in sight.
    {"facecolor": figures.COLOURS[1], "edgecolor": "#7a3500", "linewidth": 0.4, "hatch": "/////", "zorder": 1.1},
)
_ROW_INCHES = 0.19
_NAME_INCHES = 2.2
_GAP_INCHES = 0.18
_LETTER_INCHES = 0.072
_PANEL_INCHES = {1: 2.3, 2: 1.6, 3: 1.35, 4: 1.1, 5: 1, 6: 0.9, 7: 0.7}  # By the number of rows of panels.
_LOWEST_PANEL, _TALLEST_PANEL = 0.55, 140
_HEADING_TYPE = 7
_DENSE = 30  # Marks for each inch of a panel, from which they are drawn small.


@figures.default_style()
def draw(plot: Plot) -> figures.Figure:
    drawings = list(map(_Drawing, plot.charts))
    kinds = {mark.kind for chart in plot.charts for mark in chart.marks}
    sentences = (one for chart in plot.charts for one in re.split(r"(?<=\.) ", chart.note))  # Charts share some.
    notes = dict.fromkeys([*sentences, *(key for kind, key in _KEYS.items() if kind in kinds)])
    height = sum(drawing.height for drawing in drawings)
    figure = figures.new_figure(plot.title, plot.subtitle, height=height, note=" ".join(filter(None, notes)))
    top = figure.top
    for drawing in drawings:
        drawing.draw(figure, top)
        top -= drawing.height
    return figure


class _Drawing:
    """A chart, measured in inches so that the figure can be made to fit it."""

    def __init__(self, chart: Chart) -> None:
        self.chart, self.scales, axis = chart, scales_of(chart), chart.panels[0].axis
        self.are_alike = len(self.scales) == 1  # Then only the outer panels label their scales.
        self.rows = math.ceil(len(chart.panels) / chart.columns)
        is_list = chart.is_sideways and len(chart.marks) == len(axis.ticks) and len(chart.panels) == 1
        self.captions = {mark.place: wrapped(mark.caption, _NAME_INCHES, 1) for mark in chart.marks if is_list}
        self.title = wrapped(chart.title, 0.8 * PAGE)
        self.legend = figures.Legend([series.name for series in chart.series if series.name], chart.legend)
        self.over_rows = wrapped(axis.label, PAGE / 2, 1) if chart.is_sideways else ""

        if chart.is_sideways:
            names = [
                (place, "\n".join(wrapped(one, _NAME_INCHES) for one in name.split("\n"))) for place, name in axis.ticks
            ]
            row = max(
                _ROW_INCHES, 0 if is_list else 0.075 * len(chart.series), *(height_of(one) + 0.04 for _, one in names)
            )
            self.panel_height = min(max(row * len(names), 0.3), _TALLEST_PANEL)
            self.left_ticks = dict.fromkeys(self.scales, names)
        else:
            self.panel_height = _PANEL_INCHES.get(self.rows, _LOWEST_PANEL)
            most = round(self.panel_height / 0.35) + 2
            self.left_ticks = {measure: scale.ticks(most) for measure, scale in self.scales.items()}
        widths = [max((width_of(name) for _, name in ticks), default=0) for ticks in self.left_ticks.values()]
        self.left = widths[0] + (0.15 if chart.is_sideways else 0.35)
        self.gap = _GAP_INCHES + (0 if self.are_alike else max(widths[1:]) + 0.3)
        self.right = PAGE - 0.15 - max(map(width_of, self.captions.values()), default=0)
        self.panel_width = (self.right - self.left + self.gap) / chart.columns - self.gap
        self.headings = [
            "\n".join(wrapped(line, self.panel_width + 0.08, size=_HEADING_TYPE) for line in panel.title.splitlines())
            for panel in chart.panels
        ]
        self.above_panel = 0.85 * max(map(height_of, self.headings)) + 0.12
        self.panels_height = self.rows * (self.above_panel + self.panel_height)
        self.above = height_of(self.title) + self.legend.height + height_of(self.over_rows)
        self.height = self.above + self.panels_height + 0.5

    def draw(self, figure: figures.Figure, top: float) -> None:
        chart = self.chart
        figure.write(EDGE, top, self.title, weight="bold")
        handles = [
            (Patch if series.form == "bars" else _line)(**self._look(number))
            for number, series in enumerate(chart.series)
            if series.name
        ]
        self.legend.draw(figure, top - height_of(self.title), handles)
        figure.write(EDGE, top - self.above + LINE - 0.05, self.over_rows, color=figures.MUTED)
        top, bottom = top - self.above - self.above_panel, top - self.above - self.panels_height
        grid = figure.grid(self.rows, chart.columns, (self.left, bottom, self.right, top), (self.gap, self.above_panel))
        for number, (panel, heading) in enumerate(zip(chart.panels, self.headings, strict=True)):
            axes, scale = figure.add_subplot(grid[number]), self.scales[panel.measure]
            is_leftmost = number % chart.columns == 0 or not self.are_alike
            self._frame(axes, panel, is_leftmost, is_lowest=number + chart.columns >= len(chart.panels))
            axes.set_title(heading, loc="left", color=figures.INK, fontsize=_HEADING_TYPE, pad=3, y=1)
            is_dense = len(panel.marks) > _DENSE * (self.panel_height if chart.is_sideways else self.panel_width)
            for series in sorted({mark.series for mark in panel.marks}):
                self._draw_series(axes, scale, [mark for mark in panel.marks if mark.series == series], is_dense)
        for number, panel in enumerate(chart.panels[: 1 if self.are_alike else None]):
            left = self.left + number * (self.panel_width + self.gap)
            middle = (self.left + self.right) / 2 if self.are_alike else left + self.panel_width / 2
            label = panel.measure.label if chart.is_sideways else panel.axis.label
            across = wrapped(label, PAGE / (1.3 if self.are_alike else 2.5), 1)
            figure.write(middle, bottom - 0.24, across, ha="center")
            if not chart.is_sideways:
                upward = wrapped(panel.measure.label, top - bottom + 0.4, 1)
                figure.write(
                    left - self.gap + 0.2 if number else EDGE, (top + bottom) / 2, upward, rotation=90, va="center"
                )

    def _look(self, series: int) -> dict[str, Any]:
        form = self.chart.series[series].form
        if form == "bars":
            return _BARS[series % len(_BARS)]
        return figures.series_look(series) | {"marks": {"linestyle": ""}, "line": {}, "band": {"marker": ""}}[form]

    def _frame(self, axes: figures.Axes, panel: Panel, is_leftmost: bool, is_lowest: bool) -> None:
        scale, is_sideways = self.scales[panel.measure], self.chart.is_sideways
        letters = self.panel_width / _LETTER_INCHES
        figures.style(axes, grid="both" if is_sideways else "y")
        if is_sideways:
            axes.set(xlim=scale.extent, ylim=panel.axis.extent[::-1])
            lower = scale.ticks_across(letters)
        else:
            axes.set(xlim=panel.axis.extent, ylim=scale.extent)
            lower = [(place, wrapped(name, self.panel_width, 1)) for place, name in panel.axis.spaced_ticks(letters)]
        left = self.left_ticks[panel.measure]
        for axis, ticks, is_outer in ((axes.xaxis, lower, is_lowest), (axes.yaxis, left, is_leftmost)):
            axis.set_ticks([place for place, _ in ticks], [name if is_outer else "" for _, name in ticks])
        if (reference := panel.measure.reference) is not None:
            (axes.axvline if is_sideways else axes.axhline)(scale.place(reference), color=figures.MUTED, linewidth=0.8)
        for place, caption in self.captions.items():
            axes.text(1.02, place, caption, transform=axes.get_yaxis_transform(), va="center", color=figures.INK)

    def _draw_series(self, axes: figures.Axes, scale: Scale, marks: Sequence[Mark], is_dense: bool) -> None:
        is_sideways, series = self.chart.is_sideways, marks[0].series
        form, look = self.chart.series[series].form, self._look(series)
        places, heights = [mark.place for mark in marks], [scale.place(mark.value) for mark in marks]
        lines = [(mark.place, *map(scale.place, mark.interval)) for mark in marks if mark.interval]
        if lines and form == "band":
            along, lows, highs = zip(*lines, strict=True)
            axes.fill_between(along, lows, highs, color=look["color"], alpha=0.2, linewidth=0)
        elif lines:
            colour = look.get("color", figures.INK)
            # A thicket of lines is pale, so that the marks stand out from it.
            colour = [0.65 + 0.35 * part for part in to_rgb(colour)] if is_dense else colour
            draw_lines = axes.hlines if is_sideways else axes.vlines
            draw_lines(*zip(*lines, strict=True), color=colour, linewidth=0.5 if is_dense else 0.9, zorder=1.8)
        if form == "bars":
            base, lengths = scale.extent[0], [height - scale.extent[0] for height in heights]
            (axes.barh if is_sideways else axes.bar)(places, lengths, [mark.width for mark in marks], base, **look)
            return
        if is_dense or (self.panel_height < 1 and not is_sideways):
            look = look | {"markersize": 1.8 if is_dense else 2.8, "markeredgewidth": 0.4}
        for kind in dict.fromkeys(mark.kind for mark in marks):
            # A line has a gap where a value is of another kind, or is a zero on a log scale.
            values = [
                height if mark.kind == kind and scale.holds(mark.value) else math.nan
                for mark, height in zip(marks, heights, strict=True)
            ]
            own: dict[str, Any] = {}
            if kind != "estimate":
                own = {"linestyle": "", "markersize": 1.4 * look["markersize"], "marker": _MARKERS[kind][is_sideways]}
                own |= {"markerfacecolor": "white"} if kind.startswith("at") else {}
            axes.plot(*((values, places) if is_sideways else (places, values)), **look | own)


def _line(**look: Any) -> Line2D:
    return Line2D([], [], **look)
