"""The chance of each score, on a logarithmic scale."""

from math import log10

from matplotlib.ticker import MaxNLocator

from oial_dist.present import figures, text
from oial_dist.present.scale import Scale
from oial_dist.studies.rare.numbers import Result


@figures.default_style()
def plot_ladder(result: Result, title: str, subtitle: str) -> figures.Figure:
    variant, wins = result.rules.variant, result.rules.variant.winning_scores(result.target)
    points = [(one.score, one.share, one.share_interval, one.reliable) for one in result.ladder or () if one.share]
    label = "chance of the score" if points else "chance of a win"
    points = points or [(result.target, result.win_rate, result.win_interval, result.reliable)]
    notes = [figures.INTERVALS]
    if any(score in wins and is_reliable for score, *_, is_reliable in points):
        notes.append(f"A square is a win: {text.win_in_words(variant, result.target)}.")
    if not all(is_reliable for *_, is_reliable in points):
        notes.append("A question mark is an estimate that is not yet reliable.")
    figure = figures.new_figure(title, subtitle, height=3.2, note=" ".join(notes))
    axes, drawn = figures.style(figure.subplots(), f"score, in {variant.unit}", label, grid="both"), []
    for score, chance, interval, is_reliable in points:
        look = figures.series_look(score in wins)
        if not is_reliable:
            look.update(marker="$?$", markersize=6)
        ends = list(map(log10, interval if is_reliable else (chance, chance)))
        axes.plot([score, score], ends, color=look["color"], linewidth=1)
        axes.plot(score, log10(chance), **look)
        drawn += ends
    scale = Scale.of(drawn)
    axes.set_yticks(*zip(*scale.ticks(9), strict=True))
    axes.set_ylim(scale.extent)
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    return figure
