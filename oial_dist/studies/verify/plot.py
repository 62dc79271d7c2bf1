"""An implementation's scores beside those that the rules give."""

import math
from collections.abc import Mapping, Sequence

from matplotlib.patches import Patch

from oial_dist.present import figures, histogram_plot
from oial_dist.stats.intervals import win_interval

_BARS = "#c3c9d1"
_MOST_TICKS = 14
_LETTERS_ON_AN_AXIS = 22


@figures.default_style()
def plot_fit(
    observed: Mapping[str, float], expected: Mapping[str, Sequence[float]], unit: str, title: str, subtitle: str
) -> figures.Figure:
    """Bars for the games in each bin, and a line for what each variant would give, on linear and log scales."""
    legend = figures.Legend(["observed", *(f"expected of {name}" for name in expected)])
    note = "Upright lines are 95% intervals of the observed shares."
    figure, linear, logarithmic = histogram_plot.share_panels(title, subtitle, note, legend)
    games, places = sum(observed.values()), range(len(observed))
    # The last bin keeps its label, since it may be an open one.
    most_ticks = min(_MOST_TICKS, _LETTERS_ON_AN_AXIS // max(map(len, observed)))
    ticks = places[:: -1 - len(places) // most_ticks]
    for axes in (linear, logarithmic):
        axes.bar(places, [count / games for count in observed.values()], color=_BARS)
        for number, counts in enumerate(expected.values()):
            look = figures.series_look(number, size=2.5)
            axes.plot(places, [count / games or math.nan for count in counts], **look)
    intervals = [win_interval(round(count), round(games)) for count in observed.values()]
    histogram_plot.draw_intervals((linear, logarithmic), places, intervals)
    rarest = min(count for counts in (observed.values(), *expected.values()) for count in counts if count)
    histogram_plot.share_axes(linear, logarithmic, unit, max(rarest, 0.5) / games)
    for axes in (linear, logarithmic):
        axes.set_xticks(ticks, [list(observed)[tick] for tick in ticks])
    legend.draw(figure, figure.top, [Patch(color=_BARS), *linear.get_lines()])
    return figure
