"""A comparison's plots: a forest of ratios and differences with a row for each pair, and the histograms overlaid."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from oial_dist.present import binning, figures, histogram_plot, rounding
from oial_dist.studies.compare import wording
from oial_dist.studies.compare.numbers import Pair, Side

_LOOKS = {
    "better": {"color": figures.COLOURS[0], "marker": "o"},
    "worse": {"color": figures.COLOURS[1], "marker": "s"},
    "undecided": {"color": figures.MUTED, "marker": "o", "markerfacecolor": "white"},
}
_KEY = "Lines are 95% intervals. A full circle is better, a square is worse, and a hollow circle is undecided."
_NAME_INCHES = 2.1
_ROW_INCHES = 0.42
_LABEL_INCHES = 0.45
_TALLEST = 110  # Inches. Rows crowd beyond that.


class _Row(NamedTuple):
    """An end that is None is open, and runs to the edge of the plot."""

    value: float | None
    low: float | None
    high: float | None
    verdict: str
    caption: str


@figures.default_style()
def plot_forest(pairs: Sequence[Pair], title: str, subtitle: str, quantity: str | None = None) -> figures.Figure:
    """The ratios of the odds, the differences of the means, or by default both."""
    drawers = [draw for name, draw in (("odds", _draw_ratios), ("mean", _draw_differences)) if quantity in (name, None)]
    is_open = quantity != "mean" and any(row.value is None and (row.low or row.high) for row in map(_ratio_row, pairs))
    note = f"{_KEY}{' A triangle ends an interval that is open.' if is_open else ''}"
    names = [_name(pair) for pair in pairs]
    rows_height = min(len(pairs) * max(_ROW_INCHES, max(map(figures.height_of, names)) + 0.08) + 0.1, _TALLEST)
    figure = figures.new_figure(title, subtitle, height=rows_height + _LABEL_INCHES, note=note)
    left = max(map(figures.width_of, names)) + 0.25
    box = left, figure.top - rows_height, figures.PAGE - 0.2, figure.top
    for draw, place in zip(drawers, figure.grid(1, len(drawers), box, (0.35, 0)), strict=True):
        draw(figure.add_subplot(place, yticks=[]), pairs)
    figure.axes[0].set_yticks(range(len(pairs)), names)
    figure.axes[0].tick_params(axis="y", pad=5)
    return figure


def _draw_ratios(axes: figures.Axes, pairs: Sequence[Pair]) -> None:
    rows = [_ratio_row(pair) for pair in pairs]
    low, high = _extent(rows, 1)
    margin = max(high / low, 1 + 1e-9) ** 0.12 if high > low else 2
    axes.set_xscale("log")
    axes.set_xlim(low / margin, high * margin)
    steps = (1, 2, 5) if high / low < 40 else (1,)
    axes.xaxis.set_major_locator(MaxNLocator(3) if high / low < 4 else LogLocator(subs=steps, numticks=4))
    _draw(axes, rows, 1, "ratio of win rates")


def _draw_differences(axes: figures.Axes, pairs: Sequence[Pair]) -> None:
    rows = [_difference_row(pair) for pair in pairs]
    low, high = _extent(rows, 0)
    margin = 0.12 * (high - low) or 1
    axes.set_xlim(low - margin, high + margin)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    _draw(axes, rows, 0, "difference of mean scores")


def _name(pair: Pair) -> str:
    lines = pair.second, f"against {pair.first}{'' if pair.paired else ', unpaired'}"
    return "\n".join(figures.wrapped(line, _NAME_INCHES) for line in lines)


def _ratio_row(pair: Pair) -> _Row:
    low, high = pair.win_ratio_interval
    # A logarithmic axis has no zero.
    caption = "{} ({})".format(*wording.ratio(pair.win_ratio, (low, high)))
    return _Row(pair.win_ratio or None, low or None, high, pair.win_verdict, caption)


def _difference_row(pair: Pair) -> _Row:
    if pair.mean_verdict is None or pair.mean_difference is None or pair.mean_difference_interval is None:
        return _Row(None, None, None, "undecided", "not compared")
    low, high = pair.mean_difference_interval
    caption = "{} ({})".format(*rounding.mean(pair.mean_difference, (low, high)))
    return _Row(pair.mean_difference, low, high, pair.mean_verdict, caption)


def _extent(rows: Sequence[_Row], no_effect: float) -> tuple[float, float]:
    ends = [no_effect, *(end for row in rows for end in (row.low, row.high) if end is not None)]
    return min(ends), max(ends)


def _draw(axes: figures.Axes, rows: Sequence[_Row], no_effect: float, label: str) -> None:
    figures.style(axes, label, grid="x")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _place: f"{value:,.10g}"))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_ylim(len(rows) - 0.45, -0.6)
    axes.axvline(no_effect, color=figures.MUTED, linewidth=0.8)
    left, right = axes.get_xlim()
    backing = {"facecolor": "white", "linewidth": 0, "pad": 1}
    for place, row in enumerate(rows):
        look: dict[str, Any] = {**_LOOKS[row.verdict], "markersize": 5, "clip_on": False}
        caption = axes.text(0.5, place - 0.2, row.caption, transform=axes.get_yaxis_transform(), bbox=backing)
        caption.set(ha="center", va="center", size=7, color=figures.INK)
        if row.low is None and row.high is None:
            continue
        ends = left if row.low is None else row.low, right if row.high is None else row.high
        axes.plot(ends, [place + 0.17] * 2, color=look["color"], linewidth=1.4, solid_capstyle="butt")
        if row.value is None:
            look["marker"] = "<" if row.low is None else ">"
        axes.plot(ends[row.low is not None] if row.value is None else row.value, place + 0.17, **look)


@figures.default_style()
def plot_overlay(variants: Sequence[Side], title: str, subtitle: str) -> figures.Figure:
    odds = ["cannot win" if one.impossible else rounding.odds(one.win_rate, one.win_interval)[0] for one in variants]
    legend = figures.Legend([f"{side.label}: {words}" for side, words in zip(variants, odds, strict=True)])
    figure, linear, logarithmic = histogram_plot.share_panels(title, subtitle, histogram_plot.INTERVALS, legend)
    binnings = [binning.score_bins(side.histogram, side.rules.variant, side.target) for side in variants]
    rarest = 1.0
    for number, (side, bins) in enumerate(zip(variants, binnings, strict=True)):
        shares = binning.mean_shares(side.histogram, bins, side.undecided)
        rarest, scores = min([rarest, *filter(None, shares)]), [(one[0] + one[-1]) / 2 for one in bins]
        look = figures.series_look(number, size=2.5)
        # On the log scale a score with no games is a gap in the line.
        for axes, unseen in ((linear, 0), (logarithmic, math.nan)):
            axes.plot(scores, [share or unseen for share in shares], **look)
        intervals = histogram_plot.bin_intervals(side.histogram, list(compress(bins, shares)), side.undecided)
        histogram_plot.draw_intervals((linear, logarithmic), list(compress(scores, shares)), intervals, look["color"])

    units = " or ".join(dict.fromkeys(side.rules.variant.unit for side in variants))
    histogram_plot.share_axes(linear, logarithmic, units, rarest)
    histogram_plot.mark_bins(linear, logarithmic, binnings)
    legend.draw(figure, figure.top, linear.get_lines())
    return figure
