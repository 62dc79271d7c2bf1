"""A race in words, a table and a figure."""

import math
from collections.abc import Iterator, Sequence

from oial_dist.base.errors import join
from oial_dist.config import LeftOut, left_out_in_words
from oial_dist.present import text
from oial_dist.present.charts import Axis, Chart, Layer, Mark, Panel, Plot
from oial_dist.present.document import Document, Fact, Plots, Sheets
from oial_dist.present.finding import Finding, names_apart
from oial_dist.present.finding_charts import MEASURES, mark_of
from oial_dist.present.finding_tables import odds_table, point_rows, shared_keys
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.rounding import Rounded
from oial_dist.present.tables import Columns, Table, as_columns
from oial_dist.studies.race.numbers import RaceResult

_MOST_LOSERS_SHOWN = 10
_MOST_LINES = 5
_MOST_TOLD = 5
_INTERVALS = "The intervals hold for all points at once, with 95% confidence, and so allow for choosing a winner."


class RaceDocument(Document):
    def __init__(self, name: str, findings: Sequence[Finding], result: RaceResult, left_out: Sequence[LeftOut]) -> None:
        scope = f"{text.counted(len(findings), 'point')}, {text.counted(result.games, 'game')}, seed {result.seed}"
        super().__init__(name, scope)
        self._findings, self._result, self._left_out = findings, result, left_out
        self._left = findings[: sum(not point.dropped_at for point in result.points)]
        self._names = names_apart(findings).names
        self._quantity = "mean" if result.on == "mean" else "odds"

    def _value(self, found: Finding) -> Rounded:
        return found.odds() if self._result.on == "wins" else found.mean_score().of(found.variant.unit)

    def _aim(self) -> str:
        aim, variant = self._result.aim, self._findings[0].variant
        if self._result.on == "mean":
            return (
                f"the {'most' if variant.higher_is_better == (aim == 'best') else 'fewest'} {variant.unit} on average"
            )
        return f"the {aim} odds" if isinstance(aim, str) else f"the odds nearest to {_as_asked(aim)}"

    def headline(self) -> str:
        named = join([f"{self._names[at]} ({self._value(found).value})" for at, found in enumerate(self._left)])
        if not self._result.decided:
            return f"It is not yet known which has {self._aim()}. Still in the race: {named}."
        margin = text.share_as_typed(self._result.margin)
        return f"{named} {'have' if self._left[1:] else 'has'} {self._aim()}, to within {margin}."

    def brief(self) -> str:
        told = f"{self._value(self._findings[0]).value}: {names_apart(self._findings, terse=True).names[0]}"
        return told if self._result.decided else f"undecided among {len(self._left):,}, led by {told}"

    def method(self) -> str:
        return _INTERVALS

    def facts(self) -> Iterator[Fact]:
        result = self._result
        yield Fact("verdict", self.headline(), "" if result.decided else "inconclusive")
        for found, name in zip(self._left[: min(result.top, _MOST_TOLD)], self._names, strict=False):
            yield Fact(self._quantity, f"{self._value(found)}{f' for {name}' if self._left[1:] else ''}")
            yield Fact("rules", found.in_words, only="paper")
        if twins := [name for point in result.points[: len(self._left)] for name in point.same_as]:
            yield Fact("also", f"{join(twins)}, by the same rules")
        yield Fact("stop", "" if result.decided else "at the cap. Raise games to go on, or widen until.margin.")
        share = result.games / (len(result.points) * max(point.games for point in result.points))
        yield Fact("effort", f"{text.percent(share, 2)} of the games that the longest count would take for all points")
        if repeats := sum(len(point.same_as) for point in result.points):
            yield Fact("equal", f"{repeats:,} more of the points had the rules of another, and were not played again")
        yield from (Fact("senseless", words) for words in left_out_in_words(self._left_out)[:_MOST_TOLD])
        reused = f"{text.counted(result.games_reused, 'game')}, from the store" if result.games_reused else ""
        yield Fact("reused", reused, only="terminal")

    def tables(self) -> list[Table]:
        result, rows, stays = self._result, self._findings, "won" if self._result.decided else "still in"
        outcomes = [{"race": "dropped" if point.dropped_at else stays} for point in result.points]
        whole = odds_table(self.title, rows, shared_keys(rows), outcomes, _INTERVALS)
        whole = whole.but(left=[0, *whole.left], tones=["win" * (one["race"] == "won") for one in outcomes])
        # The count of games is the story of a race, so it never gives way.
        whole = whole.but(
            spare=[name for name in whole.spare if name != "games" and (result.on == "wins" or name == "wins")]
        )
        if not (others := len(rows[(shown := len(self._left) + _MOST_LOSERS_SHOWN) :])):
            return [whole]
        first = whole.but(rows=whole.rows[:shown], tones=whole.tones[:shown], only="terminal")
        return [whole.but(only="paper"), first.noting(rest=f"And {others:,} more, in points.csv.")]

    def sheets(self) -> Sheets:
        return {"points": self._columns}

    def _columns(self) -> Columns:
        rows = zip(point_rows(self._findings), self._result.points, strict=True)
        return as_columns(row | {"dropped_at": point.dropped_at} for row, point in rows)

    def plots(self) -> Plots:
        return {"race": self._plot}

    def _plot(self, choices: PlotChoices) -> Plot:
        """A line for each of the leaders, and a mark for each other point where it ended."""
        choices.allow("a race")
        result, lines, marks = self._result, min(_MOST_LINES, len(self._findings)), []
        for series, (found, point) in enumerate(zip(self._findings[:lines], result.points, strict=False)):
            nudge = 0.07 * (series - (lines - 1) / 2)
            for games, value in point.trail[:-1]:
                words = found.name, f"after {text.counted(games, 'game')}"
                marks += [Mark(math.log2(games) + nudge, value, None, series, words)] if value else []
            marks.append(mark_of(found, math.log2(found.games) + nudge, series, self._quantity))
        for number, found in reversed(list(enumerate(self._findings[lines:]))):
            mark = mark_of(found, math.log2(found.games) + 0.06 * (number % 9 - 4), lines, self._quantity)
            marks.append(mark._replace(interval=None))
        counts = sorted({games for point in result.points for games, _ in point.trail})
        ticks = [(math.log2(games), text.compact(games) if counts[8:] else f"{games:,}") for games in counts]
        axis = Axis("games of each point", ticks, (ticks[0][0] - 0.6, ticks[-1][0] + 0.6))
        measure = MEASURES[self._quantity]._replace(reference=None if isinstance(result.aim, str) else result.aim)
        layers = [
            *(Layer(f"{self._names[at]}: {self._value(self._findings[at]).value}", "line") for at in range(lines)),
            *[Layer("the others, where they ended")] * (lines < len(self._findings)),
        ]
        chart = Chart(f"The race for {self._aim()}", [Panel(axis, measure, marks)], layers, note=_INTERVALS)
        return Plot(self.name, f"{chart.caption}: {self.scope}", [chart])


def _as_asked(rate: float) -> str:
    return f"1 in {1 / rate:,.10g}" if math.isclose(1 / rate, round(1 / rate)) else text.share_as_typed(rate)
