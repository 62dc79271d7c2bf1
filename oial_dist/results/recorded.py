"""The results that are runs in a store, with a class for each kind."""

import copy
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from oial_dist.base.codec import to_json
from oial_dist.base.record import Recorded, RunRecord
from oial_dist.config.arguments import Options
from oial_dist.present.documents import Columns
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.results.base import Presentable
from oial_dist.results.flags import naming_arguments
from oial_dist.studies.compare.view import CompareView
from oial_dist.studies.exact.view import ExactView
from oial_dist.studies.protocol import View
from oial_dist.studies.rare.view import RareView
from oial_dist.studies.registry import headline, study_of
from oial_dist.studies.run.view import RunView
from oial_dist.studies.sweep.view import SweepView
from oial_dist.studies.verify.view import VerifyView

if TYPE_CHECKING:
    from oial_dist.present.figures import Figure


class Result(Presentable):
    """What a command found. Each kind of command that has more to offer has a subclass."""

    def __init__(self, record: RunRecord, mlflow_run_id: str | None = None, *, place: Options | None = None) -> None:
        self.record, self.mlflow_run_id = record, mlflow_run_id
        self.run_id, self.name, self.status = record.run_id, record.name, record.status
        self.command = record.command  # The command line that reproduces it.
        self._place = place or {}  # The options that find it again.

    @cached_property
    def _view(self) -> View[Any, Any]:
        return study_of(self.record).view

    def to_dict(self) -> dict[str, Any]:
        self.record.require_result()
        return copy.deepcopy(Recorded(self.record, self.mlflow_run_id).json_line())

    def plot(
        self,
        *,
        x: str | None = None,
        colour: str | None = None,
        panel: str | None = None,
        y: str | None = None,
        title: str | None = None,
    ) -> "Figure":
        """A new Matplotlib figure. `x`, `colour` and `panel` are keys of a sweep, and `y` is "odds" or "mean"."""
        with naming_arguments():
            return self._view.plot(PlotChoices(x=x, colour=colour, panel=panel, y=y, title=title))

    def show(self) -> None:
        if self.record.result is not None:
            self._view.show()

    def _headline(self) -> str:
        return f"{self.name}: {headline(self.record) or self.status}"

    def _columns(self) -> Columns:
        return self._view.table()

    def _rounded_tables(self) -> Sequence[RoundedTable]:
        return self._view.rounded_tables()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.run_id} {self._headline()}>"

    def _repr_html_(self) -> str:
        return self._page(self.command, has_numbers=self.record.result is not None)


class BestGame(NamedTuple):
    index: int  # type: ignore[assignment]
    score: int


def _of(part: str, name: str) -> Any:
    """An attribute that reads a field of the request or of the result."""
    return property(lambda self: copy.copy(getattr(getattr(self._view, part), name)))


class Run(Result):
    """Many games of one variant. Its table is the histogram."""

    _view: RunView
    seed: int = _of("request", "seed")
    games: int = _of("result", "games")
    games_reused: int = _of("result", "games_reused")
    histogram: dict[int, int] = _of("result", "histogram")  # Games by score.
    wins: int = _of("result", "wins")
    undecided: int = _of("result", "undecided")  # Games that a search gave up. The intervals allow for them.
    undecided_indices: list[int] = _of("result", "undecided_indices")  # The first ten.
    win_rate: float = _of("result", "win_rate")
    win_interval: tuple[float, float] = _of("result", "win_interval")  # The exact 95% interval.
    mean: float | None = _of("result", "mean")  # Of the decided games.
    mean_interval: tuple[float, float] = _of("result", "mean_interval")
    stopped_at: int | None = _of("result", "stopped_at")  # The index of the win that met a stop rule.
    checksum: str = _of("result", "checksum")

    @property
    def rules(self) -> dict[str, Any]:
        """Every field, and the name. Any function that takes rules takes this."""
        return self._view.request.rules.to_dict()

    @property
    def best(self) -> list[BestGame]:
        """Up to ten games, ties to the lowest index."""
        return [BestGame(best.index, best.score) for best in self._view.result.best]


class Exact(Result):
    """Every deal of one variant. Its table has a row for each score."""

    _view: ExactView
    deals: int = _of("result", "deals")
    histogram: dict[int, int] = _of("result", "histogram")  # Deals by score.
    wins: int = _of("result", "wins")
    win_rate: float = _of("result", "win_rate")
    mean: float = _of("result", "mean")
    checksum: str | None = _of("result", "checksum")  # None where a formula gave the law.

    @property
    def rules(self) -> dict[str, Any]:
        return self._view.request.rules.to_dict()

    @property
    def fractions(self) -> dict[int, Fraction]:
        """The chance of each score."""
        return {score: Fraction(chance) for score, chance in self._view.result.fractions.items()}

    @property
    def win_fraction(self) -> Fraction:
        return Fraction(self._view.result.win_fraction)

    @property
    def mean_fraction(self) -> Fraction:
        return Fraction(self._view.result.mean_fraction)


class Rare(Result):
    """Odds that were found by splitting. Its table has a row for each score of the ladder, or else one for the win."""

    _view: RareView
    seed: int = _of("request", "seed")
    win_rate: float = _of("result", "win_rate")
    win_interval: tuple[float, float] = _of("result", "win_interval")
    reliable: bool = _of("result", "reliable")  # If not, the interval reaches up to 1.
    games: int = _of("result", "games")  # The guided games that it took.
    equivalent_games: float | None = _of("result", "equivalent_games")
    checksum: str = _of("result", "checksum")

    @property
    def deal(self) -> list[str] | None:
        """A deal that wins, if one was found."""
        return list(deal.cards) if (deal := self._view.result.deal) else None


class Sweep(Result):
    """Several runs. Its table has a row for each."""

    _view: SweepView

    def __init__(
        self,
        record: RunRecord,
        mlflow_run_id: str | None = None,
        runs: Sequence[Run] = (),
        *,
        place: Options | None = None,
    ) -> None:
        super().__init__(record, mlflow_run_id, place=place)
        self.runs = list(runs)


class Comparison(Result):
    """Variants on the same deals. Its table has a row for each pair that was compared, and its plot is the forest."""

    _view: CompareView
    seed: int = _of("request", "seed")
    games: int = _of("request", "games")  # How many each variant played.
    verdict: str = _of("result", "verdict")  # The outcome in plain words.

    @property
    def variants(self) -> dict[str, dict[str, Any]]:
        """Each variant's rules, histogram, odds and mean, by its label."""
        return {side.label: to_json(side) for side in self._view.result.variants}

    @property
    def comparisons(self) -> list[dict[str, Any]]:
        """For each pair, the ratios and differences of `second` to `first`, the test and the verdicts."""
        return [to_json(pair) for pair in self._view.result.comparisons]

    def plot_histograms(self, *, title: str | None = None) -> "Figure":
        """The variants' histograms, one over another."""
        return self._view.plot_histograms(PlotChoices(title=title))


class Verification(Result):
    """Engines, a program, a table or a shuffle, held to the rules. What only one of them has is in `to_dict`."""

    _view: VerifyView
    verdict: str = _of("result", "verdict")  # pass, fail or inconclusive.
    games: int = _of("result", "games")
    mismatch_rate: float | None = _of("result", "mismatch_rate")
    distance: float | None = _of("result", "distance")
    p_value: float | None = _of("result", "p_value")
    plays_like: list[str] | None = _of("result", "plays_like")  # The overrides that give its scores.

    @property
    def diagnosis(self) -> str | None:
        """What seems to be wrong, or why a program gave no scores."""
        return getattr(self._view.result, "failure", None) or self._view.result.diagnosis

    def _headline(self) -> str:
        return super()._headline().replace(f": {self._view.request.implementation}: ", ": ", 1)


_KINDS: dict[type, type[Result]] = {
    RunView: Run, CompareView: Comparison, ExactView: Exact, RareView: Rare, VerifyView: Verification,
}  # fmt: skip


def result_of(run: Recorded, points: Sequence[Recorded], place: Options) -> Result:
    view = study_of(run.record).view
    if isinstance(view, SweepView):
        return Sweep(*run, [cast("Run", result_of(point, (), place)) for point in points], place=place)
    return _KINDS.get(type(view), Result)(*run, place=place)
