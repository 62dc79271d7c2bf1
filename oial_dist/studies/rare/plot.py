"""The chance of each score, on a logarithmic scale."""

from math import log10

from matplotlib.ticker import MaxNLocator

from oial_dist.render import figures, text
from oial_dist.render.scale import Scale
from oial_dist.studies.rare.numbers import Result


@figures.default_style()
def plot_ladder(result: Result, title: str, subtitle: str) -> figures.Figure:
    variant, wins = result.rules.variant, result.rules.variant.winning_scores(result.target)
    points = [(rung.score, rung.share, rung.share_interval) for rung in result.ladder or () if rung.reliable]
    label = "chance of the score" if points else "chance of a win"
    points = points or [(result.target, result.win_rate, result.win_interval)]
    notes = [figures.INTERVALS]
    if any(score in wins for score, _, _ in points):
        notes.append(f"A square is a win: {text.win_in_words(variant, result.target)}.")
    if unknown := [str(rung.score) for rung in result.ladder or () if not rung.reliable]:
        notes.append(f"There is no reliable estimate for a score of {', '.join(unknown)}.")
    figure = figures.new_figure(title, subtitle, height=3.2, note=" ".join(notes))
    axes = figures.style(figure.subplots(), f"score, in {variant.unit}", label, grid="both")
    for score, chance, interval in points:
        look = figures.series_look(score in wins)
        axes.plot([score, score], list(map(log10, interval)), color=look["color"], linewidth=1)
        axes.plot(score, log10(chance), **look)
    scale = Scale.of([log10(end) for _, _, interval in points for end in interval])
    axes.set_yticks(*zip(*scale.ticks(9), strict=True))
    axes.set_ylim(scale.extent)
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    return figure
