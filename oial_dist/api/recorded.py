"""The results that are runs in a store. Any study's has its fields as attributes, and a subclass gives them types."""

import copy
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from oial_dist import config
from oial_dist.api.presentable import Presentable, for_notebook
from oial_dist.base.arguments import called_from_python
from oial_dist.base.codec import to_json
from oial_dist.base.record import Recorded
from oial_dist.history.citing import method
from oial_dist.history.tabulating import tables_of
from oial_dist.present.document import Document
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.table_choices import TableChoices
from oial_dist.present.tables import Table
from oial_dist.studies.registry import headline, study_of
from oial_dist.studies.study import AnyStudy

if TYPE_CHECKING:
    from oial_dist.present.figures import Figure

Rows = list[dict[str, Any]]  # As JSON has them.


class Whereabouts(NamedTuple):
    """Where a run is kept."""

    words: Sequence[config.Word] = ()
    folder: config.ConfigDir = None

    @classmethod
    def of(cls, options: config.Options) -> "Whereabouts":
        words = [one for one in config.words_of(None, options) if re.match(r"(store|tracking)\b", config.key_of(one))]
        return cls(words, options.get("config_dir"))

    def under(self, options: config.Options) -> "Whereabouts":
        """The options, and those of the place that they leave open."""
        given = config.words_of(None, options)
        kept = [word for word in self.words if config.key_of(word) not in map(config.key_of, given)]
        return Whereabouts([*kept, *given], options.get("config_dir", self.folder))


class Result(Presentable):
    """What a command found."""

    _KINDS: ClassVar[dict[str, type["Result"]]] = {}

    def __init_subclass__(cls, kind: str = "") -> None:
        if kind:
            cls._KINDS[kind] = cls

    def __init__(self, run: Recorded, place: Whereabouts, points: Sequence[Recorded] = ()) -> None:
        self.record, self.mlflow_run_id = run
        self.run_id, self.name, self.status = run.record.run_id, run.record.name, run.record.status
        self.command = run.record.command  # The command line that reproduces it.
        self._place, self._points = place, [result_of(point, place) for point in points]

    @cached_property
    def _study(self) -> AnyStudy:
        return study_of(self.record)

    if not TYPE_CHECKING:  # Type checkers would accept any misspelt name.

        def __getattr__(self, name: str) -> object:
            if name.startswith("_") or not (name in type(self).__annotations__ or name in (self.record.result or ())):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            if (self.record.result or {}).get(name, "") is None:
                return None
            value = getattr(self._study.result, name)
            is_table = name in type(self).__annotations__ and isinstance(value, list)
            return to_json(value) if is_table else copy.copy(value)

        def __dir__(self) -> list[str]:
            return [*super().__dir__(), *type(self).__annotations__]

    def to_dict(self) -> dict[str, Any]:
        self.record.require_result()
        return copy.deepcopy(Recorded(self.record, self.mlflow_run_id).json_line())

    def _document(self) -> Document:
        self.record.require_result()
        return self._study.document()

    def _tables(self, choices: TableChoices) -> list[Table]:
        self.record.require_result()
        return tables_of([self.record, *(point.record for point in self._points)], choices)

    def to_method(self) -> str:
        """A paragraph for a paper on how the result was found, and the citation."""
        return method(self.record, [point.record for point in self._points])

    def show(self) -> None:
        if self.record.result is not None:
            super().show()

    def _headline(self) -> str:
        return f"{self.name}: {headline(self.record) or self.status}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.run_id} {self._headline()}>"

    def _repr_html_(self) -> str:
        return for_notebook(self._headline(), None if self.record.result is None else self._document(), self.command)


def result_of(run: Recorded, place: Whereabouts, points: Sequence[Recorded] = ()) -> Any:
    is_readable = getattr(study_of(run.record), "kind", None) == run.record.kind
    return (Result._KINDS.get(run.record.kind, Result) if is_readable else Result)(run, place, points)


class _Seeded(Result):
    @property
    def seed(self) -> int:
        return int(self._study.plan.seed)


class _OfRules(Result):
    @property
    def rules(self) -> dict[str, Any]:
        """Every field, and the name. Any function that takes rules takes this."""
        return dict(self._study.plan.rules.to_dict())


class IndexedScore(NamedTuple):
    index: int  # type: ignore[assignment]
    score: int


class Run(_Seeded, _OfRules, kind="run"):
    """Many games of one variant. Its table is the histogram."""

    games: int
    games_reused: int
    histogram: dict[int, int]  # Games by score.
    wins: int  # This, the rate and its interval are None under a `rules.score` that has no win.
    undecided: int  # Games that a search gave up. The intervals allow for them.
    undecided_indices: list[int]  # The first ten.
    win_rate: float
    win_interval: tuple[float, float]  # The exact 95% interval.
    mean: float | None  # Of the decided games.
    mean_interval: tuple[float, float]
    stopped_at: int | None  # The index of the win that met a stop rule.
    checksum: str
    by: Rows | None  # For each `score` of the rules given as `by`, the `games`, `wins`, `win_rate` and `win_interval`.

    @property
    def best(self) -> list[IndexedScore]:
        """Up to ten games, ties to the lowest index."""
        return [IndexedScore(best.index, best.score) for best in self._study.result.best]


class Exact(_OfRules, kind="exact"):
    """Every deal of one variant. Its table has a row for each score."""

    deals: int
    histogram: dict[int, int]  # Deals by score.
    wins: int
    win_rate: float
    mean: float
    checksum: str | None  # None where a formula gave the law.

    @property
    def fractions(self) -> dict[int, Fraction]:
        """The chance of each score."""
        return {score: Fraction(chance) for score, chance in self._study.result.fractions.items()}

    @property
    def win_fraction(self) -> Fraction | None:
        return None if self.wins is None else Fraction(self._study.result.win_fraction)

    @property
    def mean_fraction(self) -> Fraction:
        return Fraction(self._study.result.mean_fraction)


class Rare(_Seeded, _OfRules, kind="rare"):
    """Odds that were found by splitting. Its table has a row for each score of the ladder, or else one for the win."""

    win_rate: float
    win_interval: tuple[float, float]
    reliable: bool  # If not, the interval reaches up to 1.
    games: int  # The guided games that it took.
    equivalent_games: float | None
    checksum: str

    @property
    def deal(self) -> list[str] | None:
        """A deal that wins, if one was found."""
        return list(deal.cards) if (deal := self._study.result.deal) else None


class Sweep(Result, kind="sweep"):
    """Several runs. Its table has a row for each."""

    effects: Rows  # For each key and pair of keys, its `share` of the variance, and what each of its `values` does.

    @property
    def runs(self) -> list[Run]:
        return self._points

    @called_from_python()
    def plot_effects(self, *, y: str | None = None, title: str | None = None) -> "Figure":
        """Which rule matters. `y` is "odds" or "mean"."""
        return self._document().figure(PlotChoices(effects=True, y=y, title=title))


class Comparison(_Seeded, kind="compare"):
    """Variants on the same deals. Its table has a row for each pair that was compared, and its plot is the forest."""

    games: int  # How many each variant played or, with a margin, the most that any did.
    verdict: str  # The outcome in plain words.
    decided: bool | None  # With a margin, whether every pair was decided before the cap.
    comparisons: Rows  # For each pair, the ratios and differences of `second` to `first`, the test and the verdicts.

    @property
    def variants(self) -> dict[str, dict[str, Any]]:
        """Each variant's rules, histogram, odds and mean, by its label."""
        return {side.label: to_json(side) for side in self._study.result.variants}

    def plot_histograms(self, *, title: str | None = None) -> "Figure":
        """The variants' histograms, one over another."""
        return self._document().figure(PlotChoices(histogram=True, title=title))


class Race(_Seeded, kind="race"):
    """The search for the best of many variants. Its table has a row for each, the winners first."""

    decided: bool  # If not, the cap was reached first.
    games: int  # Of all points together.
    points: Rows  # Winners first, each with its `rules`, `games`, `wins`, `win_rate`, `win_interval` and `dropped_at`.


class Verification(Result, kind="verify"):
    """Engines, a program, a table, odds or a shuffle, held to the rules. What only one has is in `to_dict`."""

    verdict: str  # pass, fail or inconclusive.
    games: int
    mismatch_rate: float | None
    distance: float | None
    p_value: float | None
    plays_like: list[str] | None  # The overrides that give its scores.

    @property
    def diagnosis(self) -> str | None:
        """What seems to be wrong, or why a program gave no scores."""
        return getattr(self._study.result, "failure", None) or self._study.result.diagnosis  # type: ignore[no-any-return]

    def _headline(self) -> str:
        return super()._headline().replace(f": {self._study.plan.implementation}: ", ": ", 1)
