"""The effects of a sweep's rules in words, tables and charts."""

import math
import re
from collections.abc import Iterator, Sequence

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError, join
from oial_dist.config import in_order
from oial_dist.present import rounding, text
from oial_dist.present.charts import INTERVALS, Axis, Chart, Kind, Layer, Mark, Measure, Panel
from oial_dist.present.document import Sheets
from oial_dist.present.finding import with_ends
from oial_dist.present.rounding import Rounded
from oial_dist.present.tables import INTERVAL, Table, as_columns
from oial_dist.studies.sweep.effects import Effect, Interval, ValueEffect

_MOST_ROWS_DRAWN = 40
_OF_ODDS = "share", "odds_ratio", Measure("odds ratio", "ratio", 1)
_OF_MEAN = "mean_share", "mean_difference", Measure("difference of mean scores", "number", 0)
_MEAN_INTERVAL = "its interval"
_SHARES = "Shares are of the variance between the settings. That of a pair is what the two do only together."
_VALUES = "Each value is held against the first of its key, other keys being equal."


class EffectsDocument:
    def __init__(self, effects: Sequence[Effect]) -> None:
        self._effects, self._singles = effects, [effect for effect in effects if effect.values]
        self._values = [(effect.keys[0], value) for effect in self._singles for value in effect.values]
        self._has_odds, self._has_means = effects[0].share is not None, effects[0].mean_share is not None

    def sentence(self) -> str:
        first = self._singles[0]
        of_odds, of_mean = _shares(first)
        share, quantity = (of_odds, "log-odds") if self._has_odds else (of_mean, "mean score")
        if not share.interval or not (first.share or first.mean_share):
            return ""
        return f"The rule with the largest share of the variance in the {quantity} is {_name(first)}: {share}."

    def caveats(self) -> Iterator[str]:
        values = self._singles[0].values
        settings, with_odds = sum(one.settings for one in values), sum(one.settings_with_odds for one in values)
        combinations = math.prod(len(effect.values) for effect in self._singles)
        if self._has_odds and with_odds < settings:
            yield (
                f"The effects on the odds leave out {settings - with_odds:,} of {settings:,} settings, which have "
                "no win, no loss or no reliable estimate."
            )
            if barren := [f"{_short(key)}={one.value}" for key, one in self._values if not one.settings_with_odds]:
                yield f"None is left with {join(barren).replace(' and ', ' or ')}."
            yield "A rule that prevents wins matters more than its share says."
        if not self._has_odds:
            yield "Fewer than two settings have wins and losses, so the effects are on the mean alone."
        if not self._has_means:
            yield "The points have no mean scores in one unit, so there are no effects on the mean."
        if (with_odds if self._has_odds else settings) < combinations:
            yield "The grid has holes, so each share is what the other keys cannot explain, and they need not add up."

    def tables(self) -> Iterator[Table]:
        shares = [
            {"keys": _name(one), **_cells("share in log-odds", "share in mean", *_shares(one))} for one in self._effects
        ]
        values = [
            {"key": _short(key), "value": one.value, "with odds": self._with_odds(one)}
            | _cells("odds ratio", "mean difference", *self._changes(one))
            for key, one in self._values
        ]
        words = "keys", "key", "value", INTERVAL, _MEAN_INTERVAL
        for caption, rows, note in (("What each value does", values, _VALUES), ("Which rule matters", shares, _SHARES)):
            yield Table.of(caption, rows, words, note).but(spare=[_MEAN_INTERVAL])

    def _with_odds(self, one: ValueEffect) -> str:
        is_short = self._has_odds and one.settings_with_odds < one.settings
        return f"{one.settings_with_odds:,} of {one.settings:,}" if is_short else ""

    def _changes(self, one: ValueEffect) -> tuple[Rounded, Rounded]:
        ratio, difference = (Rounded("unknown" if has else "") for has in (self._has_odds, self._has_means))
        if one.odds_ratio is not None and (ends := one.odds_ratio_interval):
            ratio = rounding.ratio(one.odds_ratio, ends)
        if one.mean_difference is not None and (ends := one.mean_difference_interval):
            difference = rounding.mean(one.mean_difference, ends)
        return ratio, difference

    def sheets(self) -> Sheets:
        shares = [{"keys": " ".join(one.keys), **_numbers(one, "share", "mean_share")} for one in self._effects]
        values = [
            {"key": key, "value": one.value, "settings": one.settings, "settings_with_odds": one.settings_with_odds}
            | _numbers(one, "odds_ratio", "mean_difference")
            for key, one in self._values
        ]
        return {"effects": lambda: as_columns(shares), "values": lambda: as_columns(values)}

    def charts(self, quantity: str | None) -> list[Chart]:
        """Of the odds if there are any, unless the mean is asked for."""
        of_mean = quantity == "mean" or not (quantity or self._has_odds)
        if not (self._has_means if of_mean else self._has_odds):
            raise InputError(f"{argument('y', quantity)}: this sweep has no effects on that.")
        share, change, measure = _OF_MEAN if of_mean else _OF_ODDS
        shares = [(_name(one), one, _shares(one)[of_mean]) for one in self._effects]
        values = [(f"{_short(key)}={one.value}", one, self._changes(one)[of_mean]) for key, one in self._values]
        variance = Measure(f"share of the variance in the {'mean score' if of_mean else 'log-odds'}", "share")
        note = " ".join([_SHARES, *self.caveats()])
        return [
            _chart("Which rule matters", shares, share, variance, note)._replace(series=[Layer("", "bars")]),
            _chart("What each value does", values, change, measure, _VALUES),
        ]


def _chart(caption: str, rows: Sequence[tuple[str, object, Rounded]], field: str, measure: Measure, note: str) -> Chart:
    marks = []
    for place, (name, found, shown) in enumerate(rows[:_MOST_ROWS_DRAWN]):
        value, interval = getattr(found, field), getattr(found, f"{field}_interval")
        kind: Kind = "unknown" if value is None else "estimate"
        marks.append(Mark(place, value, interval, 0, (name, str(shown)), shown.value, kind))
    more = f" The first {len(marks)} of {len(rows):,} rows are shown." if len(marks) < len(rows) else ""
    panel = Panel(Axis.of_names("", [mark.words[0] for mark in marks]), measure, marks)
    return Chart(caption, [panel], is_sideways=True, note=f"{INTERVALS} {note}{more}")


def _short(key: str) -> str:
    return key.removeprefix("rules.")


def _name(effect: Effect) -> str:
    return " × ".join(map(_short, in_order(effect.keys)))


def _shares(effect: Effect) -> tuple[Rounded, Rounded]:
    return _percent(effect.share, effect.share_interval), _percent(effect.mean_share, effect.mean_share_interval)


def _percent(share: float | None, interval: Interval | None) -> Rounded:
    if share is None or interval is None:
        return Rounded("" if share is None else "unknown")
    # A hundredth of a percent is fine enough to rank rules by.
    low, high = (text.to_place(100 * end, -2, way) for end, way in zip(interval, (text.DOWN, text.UP), strict=True))
    shown, ends = (re.sub(r"(?<=\.\d\d)0+", "", one) for one in rounding.mean(round(100 * share, 2), (low, high)))
    return Rounded(f"{shown}%", ends and f"{ends}%")


def _cells(odds_heading: str, mean_heading: str, of_odds: Rounded, of_mean: Rounded) -> dict[str, str]:
    return dict(zip((odds_heading, INTERVAL, mean_heading, _MEAN_INTERVAL), (*of_odds, *of_mean), strict=True))


def _numbers(found: object, *fields: str) -> dict[str, object]:
    parts = (with_ends(field, getattr(found, field), getattr(found, f"{field}_interval")) for field in fields)
    return {name: number for part in parts for name, number in part.items()}
