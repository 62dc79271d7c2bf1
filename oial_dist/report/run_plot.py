"""A run's histogram, on a linear scale for its shape and on a logarithmic one for its rare scores."""

import math
from collections.abc import Mapping

from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter

from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.scoring import winning_scores
from oial_dist.report import figures, text


def plot_histogram(
    histogram: Mapping[int, int], variant: Variant, target: int, title: str, subtitle: str
) -> figures.Figure:
    games, wins = sum(histogram.values()), winning_scores(variant, target)
    shares = [count / games for count in histogram.values()]
    colours = [figures.WIN if score in wins else figures.COLOURS[0] for score in histogram]
    figure = figures.new_figure(title, subtitle)
    linear, logarithmic = figure.subplots(1, 2, gridspec_kw={"wspace": 0.06})
    for axes in (linear, logarithmic):
        axes.bar(list(histogram), shares, width=0.82, color=colours)
        figures.style(axes, GAMES[variant.game].unit)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.set_xlim(min(histogram) - 0.9, max(histogram) + 0.9)

    figures.set_title(linear, "Share of games")
    linear.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    linear.yaxis.set_major_formatter(PercentFormatter(1))
    if figures.WIN in colours:
        key = Patch(color=figures.WIN, label=f"a win: {text.win_in_words(variant, target)}")
        linear.legend(
            handles=[key], loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, frameon=False, fontsize=9
        )

    figures.set_title(logarithmic, "The same on a log scale")
    rarest = math.floor(math.log10(min(shares) / 2))
    logarithmic.set_yscale("log")
    logarithmic.set_ylim(10.0**rarest, 1)
    powers = range(0, 1 - rarest, 1 if rarest > -10 else 2)
    logarithmic.set_yticks(
        [10.0**-power for power in powers], [f"1 in {text.round_count(10**power)}" for power in powers]
    )
    logarithmic.yaxis.set_minor_locator(NullLocator())
    return figure
