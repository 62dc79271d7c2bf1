"""Several variants' histograms, one over another, on a linear and on a logarithmic scale."""

import math
from collections.abc import Sequence
from itertools import cycle, product

from oial_dist.report import compare_words as words
from oial_dist.report import figures
from oial_dist.report.compare_words import Line
from oial_dist.report.run_plot import share_axes

_LEGEND_ROW_INCHES = 0.24


def plot_overlay(variants: Sequence[Line], title: str, scope: str) -> figures.Figure:
    legend_inches = _LEGEND_ROW_INCHES * math.ceil(len(variants) / 2)
    figure = figures.new_figure(title, scope, height=4.4 + legend_inches)
    panels = figure.subplot_mosaic("ab;cc", height_ratios=(3.2, legend_inches), gridspec_kw={"wspace": 0.06})
    linear, logarithmic, key = panels["a"], panels["b"], panels["c"]
    rarest = 1.0
    for variant, (dashes, colour) in zip(variants, cycle(product(("-", "--", ":", "-."), figures.COLOURS))):
        games = sum(variant["histogram"].values())
        shares = {int(score): count / games for score, count in variant["histogram"].items()}
        scores = range(min(shares), max(shares) + 1)
        rarest = min(rarest, *shares.values())
        label = figures.literal(f"{words.shortened(variant['label'])}: {words.odds(variant)[0]}")
        # On the log scale a score with no games is a gap in the line.
        for axes, unseen in ((linear, 0), (logarithmic, math.nan)):
            heights = [shares.get(score, unseen) for score in scores]
            axes.plot(scores, heights, color=colour, linestyle=dashes, linewidth=1.4, marker="o", ms=2.6, label=label)

    share_axes(linear, logarithmic, " or ".join(dict.fromkeys(map(words.unit, variants))), rarest)
    key.set_axis_off()
    lines = linear.get_lines()
    key.legend(lines, [str(line.get_label()) for line in lines], loc="center", ncols=2, frameon=False, fontsize=9)
    return figure
