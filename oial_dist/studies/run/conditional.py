"""The odds of a win, given the score of a second variant on the same deal."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Self

from msgspec import Struct

from oial_dist import config
from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import amount
from oial_dist.config.catalogue import UserFiles
from oial_dist.present import binning, rounding
from oial_dist.present.charts import INTERVALS, Axis, Chart, Mark, Panel
from oial_dist.present.finding import with_ends
from oial_dist.present.finding_charts import MEASURES
from oial_dist.present.tables import INTERVAL, Columns, Table, as_columns
from oial_dist.series import Counts, Paired
from oial_dist.stats.intervals import win_interval
from oial_dist.studies.variant_arguments import as_argument, variant_words


@dataclass(frozen=True)
class Condition:
    """The value of `--by`, once it is read. As text, it is that value on any machine."""

    rules: config.NamedRules
    files: UserFiles

    @classmethod
    def read(cls, by: config.Rules, run: config.Settings, config_dir: config.ConfigDir) -> Self:
        """It takes the run's deck, since it must play the same deals."""
        deck = [f"rules.deck.{name}={count}" for name, count in asdict(run.variant.deck).items()]
        try:
            loaded = config.load_sweep([*deck, *variant_words(by, run.rules)], config_dir, False, "rules", None)
        except InputError as error:
            raise InputError(f"{argument('by')}: {error}") from None
        if (rules := loaded.points[0].settings.rules).variant.deck != run.variant.deck:
            raise InputError(f"{argument('by', by)}: it plays the run's deals, so it cannot have another deck.")
        if run.until:
            raise InputError(f"until: {argument('by')} takes a fixed count of games. Leave out the stop rule.")
        run.require_target(argument("by"))
        return cls(rules, loaded.files)

    def __str__(self) -> str:
        return as_argument(self.rules)


class Given(Struct, frozen=True):
    """The games in which the second variant had one score."""

    score: int | None  # None for those that its search gave up.
    games: int
    wins: int
    undecided: int
    win_rate: float
    win_interval: tuple[float, float]

    @classmethod
    def of(cls, score: int | None, games: int, wins: int, undecided: int, unplaced: "Given | None" = None) -> Self:
        """Any of the `unplaced` games, whose second score is not known, may belong here."""
        lost, won = (unplaced.games - unplaced.wins, unplaced.wins + unplaced.undecided) if unplaced else (0, 0)
        interval = win_interval(wins, games + lost)[0], win_interval(wins + undecided + won, games + won)[1]
        return cls(score, games, wins, undecided, wins / games, interval)


def by_score(series: Paired, joint: Counts, alone: Counts) -> list[Given]:
    series.require_margin(joint, 0, alone.histogram, "the run's rules")
    histograms = defaultdict[int, dict[int, int]](dict)
    for outcome, games in joint.histogram.items():
        own, given = series.scores(outcome)
        histograms[given][own] = games
    counts = {}
    for given, histogram in sorted(histograms.items()):
        decided, undecided = series.first.split(histogram)
        counts[given] = sum(histogram.values()), series.first.count_wins(decided, series.targets[0]), undecided
    unplaced = [Given.of(None, *counts.pop(given)) for given in list(counts) if series.second.is_undecided(given)]
    return [Given.of(given, *its, *unplaced) for given, its in counts.items()] + unplaced


class Conditional:
    """Those rows for a reader. On a long scale, neighbouring scores share a row."""

    def __init__(self, rules: config.NamedRules, rows: Sequence[Given]) -> None:
        self._rules, self._rows, scored = rules, rows, {row.score: row for row in rows if row.score is not None}
        unplaced = next((row for row in rows if row.score is None), None)
        self._pooled: dict[range | None, Given] = {}
        for scores in binning.table_rows({score: row.games for score, row in scored.items()}, rules.variant, None):
            if inside := [scored[score] for score in scores if score in scored]:
                games, wins, undecided = map(
                    sum, zip(*((row.games, row.wins, row.undecided) for row in inside), strict=True)
                )
                self._pooled[scores] = Given.of(scores[0], games, wins, undecided, unplaced)
        self._pooled |= {None: unplaced} if unplaced else {}
        self.caption = f"The odds, given the {rules.variant.unit} of {rules.label} on the same deal"

    def table(self) -> Table:
        cells = [
            [
                binning.name_of(scores) if scores else "undecided",
                f"{row.games:,}",
                f"{row.wins:,}",
                *rounding.odds(row.win_rate, row.win_interval),
            ]
            for scores, row in self._pooled.items()
        ]
        headings = [f"given {self._rules.variant.unit}", "games", "wins", "odds", INTERVAL]
        note = f"Each row has the deals on which {self._rules.label} ends so."
        return Table(self.caption, headings, cells, [4]).noting(rows=note)

    def columns(self) -> Columns:
        return as_columns(
            {"score": row.score, "games": row.games, "wins": row.wins, "undecided": row.undecided}
            | with_ends("win_rate", row.win_rate, row.win_interval)
            for row in self._rows
        )

    def chart(self) -> Chart:
        marks = []
        for scores, row in ((scores, row) for scores, row in self._pooled.items() if scores):
            words = (
                amount(binning.name_of(scores), self._rules.variant.unit),
                str(rounding.odds(row.win_rate, row.win_interval)),
            )
            mark = Mark((scores[0] + scores[-1]) / 2, row.win_rate, row.win_interval, 0, words)
            marks.append(mark if row.wins else mark._replace(value=row.win_interval[1], interval=None, kind="at most"))
        places = [mark.place for mark in marks] or [0]
        axis = Axis.of_numbers(f"{self._rules.variant.unit} of {self._rules.label}", places[0] - 0.9, places[-1] + 0.9)
        return Chart(self.caption, [Panel(axis, MEASURES["odds"], marks)], note=INTERVALS)
