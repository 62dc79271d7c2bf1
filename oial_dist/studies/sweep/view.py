"""A sweep as a table of its points."""

from rich.text import Text

from oial_dist.quantities import whole_number
from oial_dist.render import terminal, text
from oial_dist.render.documents import Columns, as_columns
from oial_dist.studies.protocol import Artifacts, Plot, View
from oial_dist.studies.rare.view import UNRELIABLE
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
        shown = self.cells()
        # In a narrow terminal, these give way before any number is broken across lines.
        for heading in ("law", "wins", "mean"):
            width = sum(max(map(len, [name, *column])) + 2 for name, column in shown.items()) - 2
            if width > terminal.console().width and "fail" not in shown.get(heading, ()):
                shown.pop(heading, None)
        made = terminal.table(*shown, left=range(list(shown).index("games")))
        for point, *row in zip(self.result.points, *shown.values(), strict=True):
            styles = {"odds": "bold", "law": terminal.ALARM if point.law == "fail" else ""}
            made.add_row(*(Text(cell, styles.get(heading, "")) for heading, cell in zip(shown, row, strict=True)))
        terminal.show_table(made)
        terminal.console().print()
        capped = sum(point.capped for point in self.result.points)
        stop = f"{text.counted(capped, 'point')} reached the cap first. Raise games to go on." if capped else ""
        terminal.show_facts({"stop": stop, "speed": speed(self.result.games_per_second, self.result.games_reused)})

    def cells(self) -> dict[str, list[str]]:
        """The table as it is shown, by column. Empty columns are left out."""
        points = self.result.points
        # A column for each swept key or, where the points differ in unlike keys, one with their names.
        naming = {"point": [point.name for point in points]}
        if len({tuple(point.swept) for point in points}) == 1 and points[0].swept:
            keys = [key for key in points[0].swept if key != "games"]
            naming = {key.removeprefix("rules."): [point.swept[key] for point in points] for key in keys}
        return naming | {heading: column for heading, column in as_columns(map(_cells, points)).items() if any(column)}

    def facts(self) -> dict[str, str]:
        points, facts = self.result.points, {}
        for point in points[:_POINTS_DESCRIBED]:
            cells = _cells(point)
            facts[point.name] = f"{cells['odds']} ({cells['95% interval']})".removesuffix(" ()")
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
            }
            for point in self.result.points
        )

    def plot(self) -> Plot:
        from oial_dist.studies.sweep.plot import plot_odds

        points = [point for point in self.result.points if point.reliable] or self.result.points
        return plot_odds(points, self.name, f"{self.scope}. Odds of a win, with 95% intervals.")

    def artifacts(self) -> Artifacts:
        return {"points.csv": self.table, "odds.png": self.plot}


def _cells(point: Point) -> dict[str, str]:
    rate, interval = point.win_rate, point.win_interval
    instead = "impossible" if point.impossible else None if point.reliable else UNRELIABLE
    return {
        "games": f"{point.games:,}",
        "wins": "" if point.wins is None else f"{point.wins:,}",
        "undecided": f"{point.undecided:,}" if point.undecided else "",
        "odds": instead or text.odds(rate, interval),
        "95% interval": "" if instead else text.odds_interval(rate, interval, is_short=True),
        "mean": "" if point.mean is None else f"{point.mean:.3f}",
        "law": point.law or "",
    }
