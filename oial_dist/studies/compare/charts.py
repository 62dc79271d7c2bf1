"""A comparison's ratios and differences, with a row for each pair."""

import math
from collections.abc import Sequence

from oial_dist.present import rounding
from oial_dist.present.charts import INTERVALS, Axis, Chart, Layer, Mark, Measure, Panel
from oial_dist.studies.compare import wording
from oial_dist.studies.compare.numbers import Pair

_VERDICTS = ("better", "worse", "undecided", "equivalent")


def forest(pairs: Sequence[Pair], quantity: str | None) -> list[Chart]:
    """The ratios of the odds, the differences of the means, or by default both."""
    axis = Axis.of_names(
        "", [f"{one.second}\nagainst {one.first}{'' if one.paired else ', unpaired'}" for one in pairs]
    )
    panels = {
        "odds": Panel(axis, Measure("ratio of win rates", "ratio", 1), [_ratio(*one) for one in enumerate(pairs)]),
        "mean": Panel(
            axis, Measure("difference of mean scores", "number", 0), [_difference(*one) for one in enumerate(pairs)]
        ),
    }
    series = list(map(Layer, _VERDICTS if pairs[0].games else _VERDICTS[:-1]))  # Only a margin makes ties.
    chosen = [panel for name, panel in panels.items() if quantity in (name, None)]
    return [Chart(f"The {panel.measure.label}", [panel], series, is_sideways=True, note=INTERVALS) for panel in chosen]


def _mark(place: int, pair: Pair, verdict: str, shown: rounding.Rounded) -> Mark:
    caption = "{} ({})".format(*shown) if shown.interval else shown.value
    words = f"{pair.second} against {pair.first}", str(shown)
    return Mark(place, None, None, _VERDICTS.index(verdict), words, caption, "unknown")


def _ratio(place: int, pair: Pair) -> Mark:
    value, (low, high) = pair.win_ratio, pair.win_ratio_interval or (0, None)
    mark = _mark(place, pair, pair.win_verdict or "undecided", wording.ratio(value, (low, high)))
    if not (low or high):
        return mark
    mark = mark._replace(interval=(low, high or math.inf))
    # A logarithmic scale has no zero.
    return mark._replace(value=value or low or high, kind="estimate" if value else "at least" if low else "at most")


def _difference(place: int, pair: Pair) -> Mark:
    value, interval = pair.mean_difference, pair.mean_difference_interval
    if pair.mean_verdict is None or value is None or interval is None:
        return _mark(place, pair, "undecided", rounding.Rounded("not compared"))
    mark = _mark(place, pair, pair.mean_verdict, wording.difference(value, interval))
    return mark._replace(value=value, interval=interval, kind="estimate")
