"""A histogram, on a linear scale for its shape and on a logarithmic one for its rare scores."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from oial_dist.games import Variant
from oial_dist.present import binning, figures, text
from oial_dist.present.figures import Axes, Figure
from oial_dist.stats.intervals import win_interval

INTERVALS = "Upright lines are 95% intervals."
BAR = "#a9cfe8"
_MOST_LOG_TICKS = 8
_PANEL_INCHES = 2.0
_LABEL_INCHES = 0.45


@figures.default_style()
def plot_histogram(
    histogram: Mapping[int, int],
    variant: Variant,
    target: int,
    title: str,
    subtitle: str,
    undecided: int = 0,
    is_exact: bool = False,
) -> Figure:
    bins, wins = binning.score_bins(histogram, variant, target), variant.winning_scores(target)
    heights = binning.mean_shares(histogram, bins, undecided)
    shares = {scores: share for scores, share in zip(bins, heights, strict=True) if share}
    middles, widths = [(scores[0] + scores[-1]) / 2 for scores in shares], [len(scores) - 0.18 for scores in shares]
    has_wins = any(scores[0] in wins for scores in shares)
    legend = figures.Legend([f"a win: {text.win_in_words(variant, target)}"] if has_wins else [])
    figure, linear, logarithmic = share_panels(
        title, subtitle, "The shares are exact." if is_exact else INTERVALS, legend
    )
    # An outline keeps the bar of a single score in sight among wide ones.
    outline = 0.6 if is_binned(bins) else 0
    win: dict[str, Any] = {"facecolor": figures.WIN, "edgecolor": "#7a3500", "hatch": "/////", "linewidth": outline}
    for axes in (linear, logarithmic):
        bars = axes.bar(middles, list(shares.values()), widths, color=BAR, edgecolor=BAR, linewidth=outline)
        for bar, scores in zip(bars, shares, strict=True):
            if scores[0] in wins:
                bar.set(**win, zorder=1.1)
        axes.set_xlim(bins[0][0] - 0.9, bins[-1][-1] + 0.9)
    if not is_exact:
        draw_intervals((linear, logarithmic), middles, bin_intervals(histogram, list(shares), undecided))
    legend.draw(figure, figure.top, [Patch(**win)])
    share_axes(linear, logarithmic, variant.unit, min(shares.values(), default=1))
    mark_bins(linear, logarithmic, [bins])
    return figure


def share_panels(title: str, subtitle: str, note: str, legend: figures.Legend) -> tuple[Figure, Axes, Axes]:
    """A figure with room for the legend at its top, its linear panel and its logarithmic one."""
    height = legend.height + 0.08 + _PANEL_INCHES + _LABEL_INCHES
    figure = figures.new_figure(title, subtitle, height=height, note=note)
    bottom = figure.top - height + _LABEL_INCHES
    linear, logarithmic = figure.grid(1, 2, (0.7, bottom, figures.PAGE - 0.15, bottom + _PANEL_INCHES), (1.3, 0))
    return figure, figure.add_subplot(linear), figure.add_subplot(logarithmic)


def bin_intervals(histogram: Mapping[int, int], bins: Sequence[range], undecided: int) -> list[Sequence[float]]:
    """Those of `binning.mean_shares`."""
    games = sum(histogram.values()) + undecided
    return [
        [end / len(scores) for end in win_interval(binning.games_in(histogram, scores), games, undecided=undecided)]
        for scores in bins
    ]


def draw_intervals(
    panels: Sequence[Axes], places: Sequence[float], intervals: Sequence[Sequence[float]], colour: str = figures.INK
) -> None:
    for axes in panels:
        axes.vlines(places, [low for low, _ in intervals], [high for _, high in intervals], colour, linewidth=0.7)


def is_binned(bins: Sequence[range]) -> bool:
    return any(len(scores) > 1 for scores in bins)


def mark_bins(linear: Axes, logarithmic: Axes, binnings: Sequence[Sequence[range]]) -> None:
    """Where scores are binned, say what a height means, and leave a long tail to the log scale."""
    if any(map(is_binned, binnings)):
        shown = [binning.without_long_tail(bins) for bins in binnings]
        start, stop = min(scores.start for scores in shown), max(scores.stop for scores in shown)
        linear.set_xlim(start - 0.5 - (stop - start) / 50, stop - 0.5)
        logarithmic.set_xlim(auto=True)
        logarithmic.margins(x=0.02)
        linear.set_ylabel("share of games per score")
        logarithmic.set_ylabel("share per score, on a log scale")


def share_axes(linear: Axes, logarithmic: Axes, unit: str, rarest: float) -> None:
    """Style two panels on which the same shares of games have been drawn, the smallest being `rarest`."""
    for axes, label in ((linear, "share of games"), (logarithmic, "share of games, on a log scale")):
        figures.style(axes, f"score, in {unit}", label)
        axes.xaxis.set_major_locator(
            MaxNLocator(8 if axes.dataLim.x1 < 100 else 4, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        )

    linear.set_ylim(bottom=0)
    linear.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    linear.yaxis.set_major_formatter(FuncFormatter(lambda share, _place: f"{100 * share:g}%"))

    decades = math.ceil(-math.log10(rarest / 2))
    step = next(step for step in (1, 2, 5, 10, 20) if decades <= step * _MOST_LOG_TICKS)
    odds = [10**power for power in range(0, decades + 1, step)]
    logarithmic.set_yscale("log")
    logarithmic.set_ylim(10.0**-decades, 1)
    logarithmic.set_yticks([1 / one for one in odds], [f"1 in {text.round_count(one)}" for one in odds])
    logarithmic.yaxis.set_minor_locator(NullLocator())
