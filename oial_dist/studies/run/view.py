"""A run in words, tables and a plot."""

import shlex
from functools import lru_cache
from itertools import groupby

from rich.text import Text

from oial_dist.base.record import BY_DOUBLING
from oial_dist.config import NamedRules
from oial_dist.games import Variant
from oial_dist.present import terminal, text
from oial_dist.present.documents import Columns
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.stats.intervals import win_interval
from oial_dist.studies.odds_table import UNDECIDED_KEY, OddsRow, odds_table, score_table
from oial_dist.studies.protocol import Artifacts, Plot, View
from oial_dist.studies.run.numbers import Estimate, Odds, Request, Result

_LAW_VERDICTS = {
    "pass": "the scores fit the exact law",
    "fail": "the scores do not fit the exact law",
    "inconclusive": "too few games to confirm the exact law",
}
_curve_interval = lru_cache(4096)(win_interval)  # A record is viewed once for its files, and again for MLflow.


class RunView(View[Request, Result]):
    @property
    def _variant(self) -> Variant:
        return self.request.rules.variant

    @property
    def scope(self) -> str:
        return f"{text.counted(self.result.games, 'game')}, seed {self.request.seed}"

    def headline(self) -> str:
        result, games = self.result, text.counted(self.result.games, "game")
        if result.wins:
            odds = f"{text.odds(result.win_rate, result.win_interval)} from {games}"
        else:
            odds = f"no win {'possible' if result.impossible else 'seen'} in {games}"
        undecided = f", {result.undecided:,} undecided" if result.undecided else ""
        return f"{odds}, mean {self._mean_score.value}{undecided}"

    def brief(self) -> str:
        result = self.result
        undecided = f", {result.undecided:,} undecided" if result.undecided else ""
        odds = "no win possible" if result.impossible else brief_odds(result.win_rate, result.win_interval)
        return f"{odds}{undecided}, mean {self._mean_score.value}, {text.counted(result.games, 'game')}"

    def verdict(self) -> tuple[str, str] | None:
        law = self.result.law
        return (
            ("fail", f"{_LAW_VERDICTS['fail']}, {text.p_value(law.p_value)}") if law and law.verdict == "fail" else None
        )

    def show(self) -> None:
        terminal.show_heading(self.name, self.scope)
        result = self.result
        terminal.show_histogram(result.histogram, self._variant, result.target, undecided=result.undecided)
        terminal.show_facts(self.lines())

    def lines(self) -> dict[str, Text]:
        result, variant, law = self.result, self._variant, self.result.law
        wins = f"{text.counted(result.wins, 'game')} with {text.win_in_words(variant, result.target)}"
        if result.wins:
            wins += f" ({text.percent(result.win_rate, text.digits_to_tell(result.win_rate, *result.win_interval))})"
        shown = result.best[0].index if result.best else result.undecided_indices[0]
        replay = ["oial", "replay", str(shown), *result.rules.words, f"seed={result.seed}"]
        lines = {
            "odds": self._odds(),
            "wins": Text(wins),
            "search": Text(f"{undecided_games(result)}. {UNDECIDED_KEY}" if result.undecided else ""),
            "stop": Text(self._stop()),
            "try": Text(terminal.plain(rare_command(result.rules, result.target)) if not result.wins else ""),
            "mean": terminal.with_interval(self._mean(), self._mean_score.interval),
            "scale": Text(unused_scale(variant, result)),
            "law": Text(self._law(), terminal.ALARM if law and law.verdict == "fail" else ""),
            "best": Text(self._best()),
            "replay": Text(terminal.plain(shlex.join(replay))),
            "speed": Text(speed(result.games_per_second, result.games_reused, result.engine)),
            "checksum": Text(result.checksum),
        }
        return {label: line for label, line in lines.items() if line}

    def facts(self) -> dict[str, str]:
        return {label: line.plain for label, line in self.lines().items() if label not in ("try", "replay", "speed")}

    def _odds(self) -> Text:
        if self.result.impossible:
            return Text(f"a win is impossible: {self.result.impossible}", "bold")
        rate, interval = self.result.win_rate, self.result.win_interval
        return terminal.with_interval(text.odds(rate, interval), text.odds_interval(rate, interval))

    @property
    def _mean_score(self) -> text.Estimate:
        return text.mean_score(self._variant, self.result.mean, self.result.mean_interval)

    def _mean(self) -> str:
        return "unknown" if self.result.mean is None else f"{self._mean_score.value} {self._variant.unit}"

    def _stop(self) -> str:
        needed, result = self.request.until_wins, self.result
        if needed is None:
            return ""
        if result.stopped_at is None:
            return f"at the cap, with {result.wins:,} of {text.counted(needed, 'win')}. Raise games to go on."
        return f"at {'the first win' if needed == 1 else f'win {needed:,}'}, which is game {result.stopped_at}"

    def _law(self) -> str:
        if (law := self.result.law) is None:
            return ""
        exactly = f", whose odds are {text.one_in(law.win_rate, 6)}" if law.win_rate else ""
        return f"{law.verdict} ({text.p_value(law.p_value)}): {_LAW_VERDICTS[law.verdict]}{exactly}"

    def _best(self) -> str:
        groups = groupby(self.result.best, key=lambda best: best.score)
        indices = {score: [str(best.index) for best in games] for score, games in groups}
        return "; ".join(
            f"{text.score_in_words(self._variant, score)} in {text.plural(len(games), 'game')} {', '.join(games)}"
            for score, games in indices.items()
        )

    def params(self) -> dict[str, object]:
        request = self.request
        until = {f"until.{rule}": value for rule, value in vars(request.until).items() if value is not None}
        return {**request.rules.params, "seed": request.seed, "games": request.games, "target": request.target, **until}

    def request_tags(self) -> dict[str, str]:
        return {"series": self.request.series}

    def tags(self) -> dict[str, str | None]:
        law = self.result.law
        return {"checksum": self.result.checksum, "engine": self.result.engine, "law": law.verdict if law else None}

    def metrics(self) -> dict[str, float | None]:
        result = self.result
        return {
            **numbers_of(result),
            "games": result.games,
            "games_reused": result.games_reused,
            "games_per_second": result.games_per_second,
            "one_in": 1 / result.win_rate if result.wins else None,
            **({"law_p_value": result.law.p_value, "law_distance": result.law.distance} if result.law else {}),
        }

    def curves(self) -> dict[str, list[tuple[int, float]]]:
        """The estimates after 1,024 games, 2,048 games and so on, ending with the result itself."""
        result = self.result
        rows = {n: (wins / n, *_curve_interval(wins, n), mean) for n, wins, mean in result.convergence}
        rows[result.games] = (result.win_rate, *result.win_interval, result.mean or 0)
        names = ("win_rate", "win_rate_low", "win_rate_high", *(["mean"] if result.histogram else []))
        curves = {name: [(games, row[column]) for games, row in rows.items()] for column, name in enumerate(names)}
        # MLflow's axis of steps is linear, and there all but the last few doublings lie on top of each other.
        return curves | {
            f"{BY_DOUBLING}/{name}": [((games - 1).bit_length(), value) for games, value in curve]
            for name, curve in curves.items()
            if len(curve) > 1
        }

    def table(self) -> Columns:
        """Undecided games have a row with no score."""
        result, games = self.result, self.result.games
        counts = result.histogram | ({None: result.undecided} if result.undecided else {})
        return {"score": list(counts), "games": list(counts.values()), "share": [n / games for n in counts.values()]}

    def odds_rows(self) -> list[OddsRow]:
        return [OddsRow.of(self.result, name=self.name, law="fail" if self.verdict() else None)]

    def rounded_tables(self) -> list[RoundedTable]:
        result, win = self.result, f"A win is {text.win_in_words(self._variant, self.result.target)}."
        scores = score_table(self.name, self._variant, result.histogram, result.target, result.undecided)
        return [odds_table(self.title, self.odds_rows(), note=win), scores]

    def plot(self, choices: PlotChoices = AUTOMATIC) -> Plot:
        from oial_dist.present.histogram_plot import plot_histogram

        choices.allow("a run", "histogram")
        result, subtitle = self.result, f"{self.odds_rows()[0].in_words()}  Mean: {self._mean()}."
        subtitle += f"  Undecided: {text.counted(result.undecided, 'game')}." if result.undecided else ""
        heading = choices.heading(self.title, subtitle)
        return plot_histogram(result.histogram, self._variant, result.target, *heading, result.undecided)

    def artifacts(self) -> Artifacts:
        return {"histogram.csv": self.table, "histogram.png": self.plot}


def brief_odds(rate: float, interval: tuple[float, float]) -> str:
    """`1 in 1,730 (1,716 to 1,744)`, with the 95% interval."""
    return f"{text.odds(rate, interval)} ({text.odds_interval(rate, interval, is_short=True).removeprefix('1 in ')})"


def rare_command(rules: NamedRules, target: int) -> str:
    """The way to the odds of a win that was not seen, if there is one."""
    if rules.variant.why_unsplittable or rules.variant.why_impossible(target):
        return ""
    return shlex.join(["oial", "rare", *rules.words, *([] if target == rules.variant.win else [f"target={target}"])])


def unused_scale(variant: Variant, found: Estimate) -> str:
    """A word on an interval of the mean that is wide mostly because of scores that may never occur."""
    (low, high), seen, top = found.mean_interval, max(found.histogram, default=0), variant.scores[-1]
    if found.mean is None or not variant.is_wide or 2 * seen > top or high - found.mean < 2 * (found.mean - low):
        return ""
    return (
        f"the interval of the mean allows for scores up to {top:,}, and the highest seen is {seen:,}. "
        "More games narrow it, and so does declaring the game's highest score."
    )


def undecided_games(found: Estimate) -> str:
    """What the search did: `left 2 games undecided (24, 59)`."""
    first = [*map(str, found.undecided_indices), *(["..."] if found.undecided > len(found.undecided_indices) else [])]
    return f"left {text.counted(found.undecided, 'game')} undecided ({', '.join(first)})"


def numbers_of(odds: Odds) -> dict[str, float | None]:
    """By their names in tables and in MLflow."""
    rate = with_ends("win_rate", odds.win_rate, odds.win_interval)
    undecided = {"undecided": odds.undecided} if odds.undecided else {}  # Audits compare older copies, which lack it.
    return {"wins": odds.wins, **rate, **with_ends("mean", odds.mean, odds.mean_interval), **undecided}


def with_ends(name: str, value: float | None, interval: tuple[float, float | None] | None) -> dict[str, float | None]:
    low, high = interval or (None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def speed(games_per_second: float | None, games_reused: int, engine: str | None = None) -> str:
    """How fast the new games were played, and how many were not new."""
    if games_per_second is None and games_reused:
        return "all games were reused from the store"
    parts = [
        games_per_second and f"{text.compact(games_per_second)} games a second",
        engine and f"{engine} engine",
        games_reused and f"{text.counted(games_reused, 'game')} reused from the store",
    ]
    return ", ".join(map(str, filter(None, parts)))
