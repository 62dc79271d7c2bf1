"""A sweep as a table of its points."""

from oial_dist.base.errors import InputError
from oial_dist.base.quantities import whole_number
from oial_dist.present import terminal, text
from oial_dist.present.documents import Columns, as_columns
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.studies.odds_table import HEADINGS, MEAN, MEAN_INTERVAL, UNRELIABLE, OddsRow, rank, ranked_table
from oial_dist.studies.protocol import Artifacts, Plot, View
from oial_dist.studies.run.view import numbers_of, speed
from oial_dist.studies.sweep.numbers import Point, Request, Result

_POINTS_DESCRIBED = 20


class SweepView(View[Request, Result]):
    @property
    def scope(self) -> str:
        points, asked = self.result.points, text.counted(self.request.points, "point")
        seeds = {point.seed for point in points}
        parts = [
            f"{len(points):,} of {asked}" if len(points) < self.request.points else asked,
            text.counted(sum(point.games for point in points), "game"),
            *(f"seed {seed}" for seed in seeds if len(seeds) == 1),
        ]
        return ", ".join(parts)

    def headline(self) -> str:
        return f"{self.scope}, {self._range()}"

    def brief(self) -> str:
        return f"{self._range()} over {text.counted(len(self.result.points), 'point')}"

    def verdict(self) -> tuple[str, str] | None:
        failing = [point.name for point in self.result.points if point.law == "fail"]
        return ("fail", f"the exact law does not fit {text.listed(failing, 3, '; ')}") if failing else None

    def _range(self) -> str:
        won = sorted((point for point in self.result.points if point.is_estimated), key=lambda point: -point.win_rate)
        ends = dict.fromkeys(text.odds(point.win_rate, point.win_interval) for point in won[:1] + won[-1:])
        return " to ".join(ends) or "no win"

    def show(self) -> None:
        terminal.show_heading(self.name, self.scope)
        (table,) = self.rounded_tables()
        has_failed = ["law" in table.headings and row[-1] == "fail" for row in table.rows]
        # In a narrow terminal, these give way before any number is broken across lines.
        for heading in (*([] if any(has_failed) else ["law"]), MEAN_INTERVAL, "wins", MEAN, "games"):
            if sum(table.widths()) + 2 * (len(table.headings) - 1) > terminal.console().width:
                table = table.without(heading)
        terminal.show_rounded(table, [terminal.ALARM if failed else None for failed in has_failed])
        terminal.console().print()
        capped = sum(point.capped for point in self.result.points)
        stop = f"{text.counted(capped, 'point')} reached the cap first. Raise games to go on." if capped else ""
        pace = speed(self.result.games_per_second, self.result.games_reused)
        terminal.show_facts({"key": table.note, "stop": stop, "speed": pace})

    def odds_rows(self) -> list[OddsRow]:
        """With a column for each swept key, unless the points differ in unlike keys."""
        points = self.result.points
        keys = [key for key in points[0].swept if key != "games"]
        if len({tuple(point.swept) for point in points}) > 1:
            keys = []
        return [OddsRow.of(point, names={_heading(key): point.swept[key] for key in keys}) for point in points]

    def rounded_tables(self) -> list[RoundedTable]:
        return [ranked_table(self.title, self.odds_rows())]

    def facts(self) -> dict[str, str]:
        points = self.result.points
        facts = {point.name: _odds(point) for point in points[:_POINTS_DESCRIBED]}
        if len(points) > _POINTS_DESCRIBED:
            facts["others"] = f"{len(points) - _POINTS_DESCRIBED:,} more in points.csv"
        return facts

    def params(self) -> dict[str, object]:
        swept = self.request.swept.items()
        listed = {key: text.listed(values, _POINTS_DESCRIBED, ",", "…") for key, values in swept}
        return {"points": self.request.points, **listed}

    def metrics(self) -> dict[str, float | None]:
        counts = {name: getattr(self.result, name) for name in ("games", "games_reused", "games_per_second")}
        return counts | {"points": len(self.result.points)}

    def table(self) -> Columns:
        """A row for each point: what was swept, and what came of it."""
        keys = dict.fromkeys(key for point in self.result.points for key in point.swept)
        counts = [key for key in keys if key.startswith("rules.deck.") or key == "until.wins"]
        return as_columns(
            {
                "name": point.name,
                **{key: whole_number(point.swept.get(key)) if key in counts else point.swept.get(key) for key in keys},
                **{"seed": point.seed, "target": point.target, "games": point.games, **numbers_of(point)},
                **{"checksum": point.checksum, "run_id": point.run_id, "undecided": point.undecided},
                **ranked._asdict(),
            }
            for point, ranked in zip(self.result.points, rank(self.odds_rows()), strict=True)
        )

    def plot(self, choices: PlotChoices = AUTOMATIC) -> Plot:
        from oial_dist.studies.sweep.plot import plot_sweep

        choices.allow("a sweep", "x", "colour", "panel", "y")
        if choices.y == "mean" and all(point.mean is None for point in self.result.points):
            raise InputError("--y mean: this sweep has no mean scores. Choose odds.")
        return plot_sweep(self.result.points, *choices.heading(self.name, self.scope), choices)

    def artifacts(self) -> Artifacts:
        return {"points.csv": self.table, "odds.png": self.plot}


def _heading(key: str) -> str:
    """A game's field may have the name of one of our columns."""
    return key if (short := key.removeprefix("rules.")) in HEADINGS else short


def _odds(point: Point) -> str:
    if point.impossible or not point.reliable:
        return "impossible" if point.impossible else UNRELIABLE
    rate, interval = point.win_rate, point.win_interval
    return f"{text.odds(rate, interval)} ({text.odds_interval(rate, interval, is_short=True)})"
