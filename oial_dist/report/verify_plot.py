"""An implementation's scores beside those that the rules give."""

from collections.abc import Mapping, Sequence

from matplotlib.ticker import PercentFormatter

from oial_dist.report.figures import COLOURS, Figure, literal, new_figure, set_title, style

_BARS = "#c3c9d1"
_MOST_TICKS = 14


def plot_fit(
    observed: Mapping[str, float], expected: Mapping[str, Sequence[float]], unit: str, title: str, subtitle: str
) -> Figure:
    """Bars for the games in each bin, and a line for what each variant would give, on linear and log scales."""
    figure = new_figure(title, subtitle)
    games, places = sum(observed.values()), range(len(observed))
    # The last bin keeps its label, since it may be an open one.
    ticks = places[:: -1 - len(places) // _MOST_TICKS]
    linear, logarithmic = figure.subplots(1, 2)
    for axes, heading in ((linear, "Share of games"), (logarithmic, "The same on a log scale")):
        set_title(style(axes, unit), heading)
        marks: list[object] = [axes.bar(places, [count / games for count in observed.values()], color=_BARS)]
        for counts, colour in zip(expected.values(), COLOURS, strict=False):
            marks += axes.plot(places, [count / games for count in counts], "o-", color=colour, markersize=3, lw=1)
        axes.set_xticks(ticks, [list(observed)[tick] for tick in ticks])
    linear.yaxis.set_major_formatter(PercentFormatter(1))
    linear.legend(marks, ["observed", *(literal(name[:50]) for name in expected)], frameon=False, fontsize=9)
    logarithmic.set_yscale("log", nonpositive="mask")
    return figure
