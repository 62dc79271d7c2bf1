"""The plots of results that no study owns: a lifetime's chance, and a few labelled shares."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import FuncFormatter

from oial_dist.present import figures, text
from oial_dist.stats.lifetime import WEEKS_A_YEAR, Habit
from oial_dist.stats.tails import at_least

_STEPS = 200
_MOST_ROWS = 40


class Row(NamedTuple):
    label: str
    share: float | None
    remark: str  # For the right margin.
    interval: tuple[float, float] | None = None
    stands_out: bool = False


def _tick(share: float, _place: object) -> str:
    return text.one_in(share) if 0 < share < 1e-6 else f"{100 * share:g}%"


@figures.default_style()
def plot_lifetime(habit: Habit, rate: float, interval: Sequence[float], title: str, subtitle: str) -> figures.Figure:
    games = np.unique(np.linspace(0, habit.games, _STEPS).round().astype(np.int64)).tolist()
    years = [count / (habit.per_week * WEEKS_A_YEAR) for count in games]
    chance, low, high = ([at_least(habit.wins, count, one) for count in games] for one in (rate, *interval))
    figure, colour = figures.new_figure(title, subtitle), figures.COLOURS[0]
    labels = f"years of play, at {habit.per_week:,g} a week", f"chance of at least {text.counted(habit.wins, 'win')}"
    axes = figures.style(figure.subplots(), *labels)
    if rate or not interval[1]:
        axes.plot(years, chance, color=colour, label="estimate", clip_on=False)
    if interval[0] < interval[1]:
        axes.fill_between(years, low, high, color=colour, alpha=0.2, linewidth=0, label="95% interval")
        axes.legend(frameon=False)
    axes.set(xlim=(0, years[-1]), ylim=(0, min(1, 1.05 * high[-1]) or 1))
    axes.yaxis.set_major_formatter(FuncFormatter(_tick))
    return figure


@figures.default_style()
def plot_shares(rows: Sequence[Row], measure: str, title: str, subtitle: str) -> figures.Figure:
    shown = rows[:_MOST_ROWS]
    note = f"The first {_MOST_ROWS} of {len(rows):,} are shown." if len(rows) > _MOST_ROWS else ""
    figure = figures.new_figure(title, subtitle, height=0.5 + 0.22 * len(shown), note=note)
    axes = figures.style(figure.subplots(), measure, grid="x")
    axes.set_yticks(range(len(shown)), [figures.literal(text.shortened(row.label, 45)) for row in shown])
    for place, row in enumerate(shown):
        axes.barh(place, row.share or 0, 0.6, color=figures.COLOURS[row.stands_out])
        axes.plot(row.interval or [], [place] * len(row.interval or []), color=figures.INK, linewidth=1)
        weight = "bold" if row.stands_out else "normal"
        axes.text(1.02, place, row.remark, transform=axes.get_yaxis_transform(), va="center", weight=weight)
    axes.set(ylim=(len(shown) - 0.5, -0.5), xlim=(0, min(1, axes.get_xlim()[1]) if any(r.share for r in shown) else 1))
    axes.xaxis.set_major_formatter(FuncFormatter(_tick))
    return figure
