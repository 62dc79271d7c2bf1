"""A sweep as a ranked table of its points, and a figure."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError, join
from oial_dist.config import left_out_in_words, name_of
from oial_dist.games import Variant
from oial_dist.present import text
from oial_dist.present.charts import Plot
from oial_dist.present.document import Document, Fact, Plots, Sheets, Verdict
from oial_dist.present.finding import UNRELIABLE, Summary, names_apart
from oial_dist.present.finding_document import speed_fact
from oial_dist.present.finding_tables import in_rank_order, point_rows, quantity_of, rank, ranked_table, shared_keys
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.rule_words import authors_fields
from oial_dist.present.tables import Columns, Table, as_columns
from oial_dist.studies.sweep.effects import MOST_VALUES
from oial_dist.studies.sweep.effects_document import EffectsDocument
from oial_dist.studies.sweep.layout import lay_out
from oial_dist.studies.sweep.numbers import SweepResult

MOST_DESCRIBED = 20
_MOST_REASONS = 5


class SweepDocument(Document):
    def __init__(
        self, name: str, asked: int, result: SweepResult, rules_key: str = "", variants: Iterable[Variant] = ()
    ) -> None:
        points = result.points
        seeds = {point.seed for point in points}
        scope = [
            (f"{len(points):,} of " if len(points) < asked else "") + text.counted(asked, "point"),
            text.counted(sum(point.games for point in points), "game"),
            *(f"seed {seed}" for seed in seeds if len(seeds) == 1),
        ]
        super().__init__(name, ", ".join(scope))
        self._points, self._result, self._rules_key = points, result, rules_key
        self._authors_fields = authors_fields(variants)

    @cached_property
    def _effects(self) -> EffectsDocument | None:
        """With one key, the ranking says it all."""
        effects = self._result.effects
        is_known = any(one.share is not None or one.mean_share is not None for one in effects)
        return EffectsDocument(effects) if is_known and effects[1:] else None

    def sentences(self) -> list[str]:
        return [f"{self._effects.sentence()} {' '.join(self._effects.caveats())}".strip()] if self._effects else []

    def headline(self) -> str:
        return f"{self.scope}, {self._best()}"

    def brief(self) -> str:
        return self._best(terse=True)

    def _best(self, terse: bool = False) -> str:
        points = self._points
        if len(units := dict.fromkeys(point.measure or "wins" for point in points)) > 1:
            return f"counting {join(list(units))}"
        values = [point.win_rate * point.reliable if point.has_win else point.mean or 0 for point in points]
        best, name = points[at := values.index(max(values))], names_apart(points, terse).names[at]
        if best.has_win and not best.is_estimated:
            return "no win" if all(point.reliable for point in points) else UNRELIABLE
        others = {"tied": values.count(values[at]) - 1, UNRELIABLE: sum(not point.reliable for point in points)}
        remarks = "".join(f", {count:,} more {what}" for what, count in others.items() if count)
        return f"{'best' if best.has_win else 'highest'} {best.key_figure().value}: {name}{remarks}"

    def verdict(self) -> Verdict | None:
        failing = [point.name for point in self._points if point.law == "fail"]
        return Verdict("fail", f"the exact law does not fit {text.listed(failing, 3, '; ')}") if failing else None

    def facts(self) -> Iterator[Fact]:
        names, points = names_apart(self._points).names, self._points
        for at, _ in in_rank_order(points)[:MOST_DESCRIBED]:
            yield Fact(names[at], points[at].key_figure(), only="paper")
        if others := len(self._points[MOST_DESCRIBED:]):
            yield Fact("others", f"{others:,} more in points.csv", only="paper")
        if capped := sum(point.capped for point in self._points):
            yield Fact("stop", f"{text.counted(capped, 'point')} reached the cap first. Raise games to go on.")
        result = self._result
        yield Fact("senseless", text.listed(left_out_in_words(result.left_out), _MOST_REASONS, " ", "…"))
        if result.repeats:
            differ = "differs" if result.distinct_points == 1 else "differ"
            yield Fact("equal", f"{len(self._points):,} points, of which {result.distinct_points:,} {differ}")
        yield Fact("effects", " ".join(self.sentences()))
        yield speed_fact(result.games_per_second, result.games_reused)

    def tables(self) -> list[Table]:
        ranked = ranked_table(self.title, self._points, shared_keys(self._points))
        tables = [ranked, *([self._repeats()] if self._result.repeats else [])]
        return [*tables, *(self._effects.tables() if self._effects else ())]

    def _repeats(self) -> Table:
        repeats, points = self._result.repeats, self._points
        rows = [
            {
                "point": _values(points[one.point]),
                "has the same": one.same,
                "as with": _values(points[one.same_as], unlike=points[one.point]),
            }
            for one in repeats[:MOST_DESCRIBED]
        ]
        note = f"And {more:,} more, in points.csv." if (more := len(repeats) - len(rows)) else ""
        return Table.of("Points that repeat others", rows, rows[0], note)

    def sheets(self) -> Sheets:
        return {"points": self._columns, **(self._effects.sheets() if self._effects else {})}

    def _columns(self) -> Columns:
        same_as = {one.point: self._points[one.same_as].run_id for one in self._result.repeats}
        same = {one.point: one.same for one in self._result.repeats}
        return as_columns(
            row | ranked._asdict() | {"same": same.get(place), "same_as": same_as.get(place)}
            for place, (row, ranked) in enumerate(zip(point_rows(self._points), rank(self._points), strict=True))
        )

    def plots(self) -> Plots:
        return {quantity_of(self._points): self._plot, **({"effects": self._plot_effects} if self._effects else {})}

    def _plot_effects(self, choices: PlotChoices) -> Plot:
        choices.allow("the effects of a sweep", "effects", "y")
        if not self._effects:
            needs = f"a grid of two or more rules with at most {MOST_VALUES:,} values, and odds or means that compare"
            raise InputError(f"this sweep has no effects to draw. They take {needs}. Repeat a sweep of version 1.")
        return Plot(self.name, self.scope, self._effects.charts(choices.y))

    def _plot(self, choices: PlotChoices) -> Plot:
        if choices.effects:
            return self._plot_effects(choices)
        choices.allow("a sweep", "x", "colour", "panel", "y", "effects")
        if choices.y == "mean" and all(point.mean is None for point in self._points):
            raise InputError(f"{argument('y', 'mean')}: this sweep has no mean scores. Choose odds.")
        if choices.y == "odds" and quantity_of(self._points) != "odds":
            raise InputError(f"{argument('y', 'odds')}: some scores of this sweep have no win. Choose mean.")
        charts = lay_out(self._points, choices, self._authors_fields)
        return Plot(self.name, ".  ".join(filter(None, [self.scope, self._rules_key])), charts)


def _values(point: Summary, unlike: Summary | None = None) -> str:
    """As they were swept, since points with the same rules have the same name."""
    shared = unlike.swept if unlike and unlike.swept.keys() == point.swept.keys() else {}
    told = {key.removeprefix("rules."): value for key, value in point.swept.items() if shared.get(key) != value}
    return name_of("", told) or point.name
