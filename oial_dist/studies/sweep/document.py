"""A sweep as a ranked table of its points, and a figure."""

from collections.abc import Iterator, Sequence

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import whole_number
from oial_dist.config import LeftOut, left_out_in_words
from oial_dist.present import text
from oial_dist.present.charts import Plot
from oial_dist.present.document import Document, Fact, Plots, Sheets, Verdict
from oial_dist.present.finding import UNRELIABLE, Summary
from oial_dist.present.finding_document import speed_fact
from oial_dist.present.finding_tables import rank, ranked_table
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.tables import Columns, Table, as_columns
from oial_dist.studies.sweep.layout import lay_out

MOST_DESCRIBED = 20
_MOST_REASONS = 5


class SweepDocument(Document):
    def __init__(
        self,
        name: str,
        asked: int,
        points: Sequence[Summary],
        speed: float | None,
        reused: int,
        left_out: Sequence[LeftOut] = (),
    ) -> None:
        seeds = {point.seed for point in points}
        scope = [
            (f"{len(points):,} of " if len(points) < asked else "") + text.counted(asked, "point"),
            text.counted(sum(point.games for point in points), "game"),
            *(f"seed {seed}" for seed in seeds if len(seeds) == 1),
        ]
        super().__init__(name, ", ".join(scope))
        self._points, self._speed, self._left_out = points, speed_fact(speed, reused), left_out

    def headline(self) -> str:
        return f"{self.scope}, {self._range()}"

    def brief(self) -> str:
        return f"{self._range()} over {text.counted(len(self._points), 'point')}"

    def _range(self) -> str:
        won = sorted((point for point in self._points if point.is_estimated), key=lambda point: -point.win_rate)
        otherwise = "no win" if all(point.reliable for point in self._points) else UNRELIABLE
        return " to ".join(dict.fromkeys(point.odds().value for point in won[:1] + won[-1:])) or otherwise

    def verdict(self) -> Verdict | None:
        failing = [point.name for point in self._points if point.law == "fail"]
        return Verdict("fail", f"the exact law does not fit {text.listed(failing, 3, '; ')}") if failing else None

    def facts(self) -> Iterator[Fact]:
        yield from (Fact(point.name, point.odds(), only="paper") for point in self._points[:MOST_DESCRIBED])
        if others := len(self._points[MOST_DESCRIBED:]):
            yield Fact("others", f"{others:,} more in points.csv", only="paper")
        if capped := sum(point.capped for point in self._points):
            yield Fact("stop", f"{text.counted(capped, 'point')} reached the cap first. Raise games to go on.")
        yield Fact("senseless", text.listed(left_out_in_words(self._left_out), _MOST_REASONS, " ", "…"))
        yield self._speed

    def tables(self) -> list[Table]:
        """With a column for each swept key, unless the points differ in unlike keys."""
        are_alike = len({tuple(point.swept) for point in self._points}) == 1
        return [
            ranked_table(
                self.title, self._points, [key for key in self._points[0].swept if are_alike and key != "games"]
            )
        ]

    def sheets(self) -> Sheets:
        return {"points": self._columns}

    def _columns(self) -> Columns:
        """A row for each point: what was swept, and what came of it."""
        keys = dict.fromkeys(key for point in self._points for key in point.swept)
        counts = [key for key in keys if key.startswith("rules.deck.") or key == "until.wins"]
        return as_columns(
            {
                "name": point.name,
                **{key: whole_number(point.swept.get(key)) if key in counts else point.swept.get(key) for key in keys},
                **{"seed": point.seed, "target": point.target, "games": point.games, **point.numbers()},
                **{"checksum": point.checksum, "run_id": point.run_id, "undecided": point.undecided},
                **ranked._asdict(),
            }
            for point, ranked in zip(self._points, rank(self._points), strict=True)
        )

    def plots(self) -> Plots:
        return {"odds": self._plot}

    def _plot(self, choices: PlotChoices) -> Plot:
        choices.allow("a sweep", "x", "colour", "panel", "y")
        if choices.y == "mean" and all(point.mean is None for point in self._points):
            raise InputError(f"{argument('y', 'mean')}: this sweep has no mean scores. Choose odds.")
        return Plot(self.name, self.scope, lay_out(self._points, choices))
