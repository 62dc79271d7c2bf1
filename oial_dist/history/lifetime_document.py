"""The odds of a lifetime of play in words, a table and a figure. A report's calculator words them alike."""

from collections.abc import Iterator, Sequence

import numpy as np

from oial_dist.history.lifetime import Basis, Lifetime, LifetimeChance
from oial_dist.present import rounding, text
from oial_dist.present.charts import Axis, Chart, Layer, Mark, Measure, Panel, Plot
from oial_dist.present.document import Document, Fact, Plots, Sheets
from oial_dist.present.finding import down_to_the_worst_seen, with_ends
from oial_dist.present.finding_document import rare_command
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.rounding import Rounded
from oial_dist.present.tables import INTERVAL, Table, as_columns
from oial_dist.stats.intervals import win_interval
from oial_dist.stats.lifetime import WEEKS_A_YEAR
from oial_dist.stats.tails import SMALLEST_P, at_least

_ALL_BUT_SURE = 0.9999
_STEPS = 200
_IN_A_YEAR = {"years": 1, "weeks": WEEKS_A_YEAR}
_DAYS = 7 * WEEKS_A_YEAR


class LifetimeDocument(Document):
    def __init__(self, line: Lifetime) -> None:
        origin = "from the exact law"
        if source := line.source:
            games = text.counted(source.games, "guided game" if source.is_guided else "game")
            origin = f"from {games}, seed {source.seed}, run {source.run_id}"
            origin += f"; only the intervals allow for its {source.undecided:,} undecided" if source.undecided else ""
        super().__init__(line.label, origin)
        self._line, self._habit, self._wins = line, line.habit, text.counted(line.habit.wins, "win")

    def headline(self) -> str:
        chance = _in_a_lifetime(self._line, self._line.win_interval).value
        return f"{self.name}, at least {self._wins} in {text.counted(self._habit.games, 'game')}: {chance}"

    def facts(self) -> Iterator[Fact]:
        line, habit, wins = self._line, self._habit, self._wins
        rate, interval = line.win_rate, line.win_interval
        pace = f"{habit.per_week:,.15g} a week for {habit.years:,.15g} {text.plural(habit.years, 'year')}"
        yield Fact("a win", text.win_in_words(line.rules.variant, line.target))
        yield Fact("play", f"{text.counted(habit.games, 'game')}: {pace}")
        if interval[1] == 0:
            reason = line.rules.variant.why_impossible(line.target) or "no deal gives one"
            yield Fact("odds", f"a win is impossible: {reason}")
            return
        yield Fact("odds", rounding.odds(rate, interval).followed_by(" a game" if 0 < rate < 1 else ""))
        yield Fact("chance", _in_a_lifetime(line, interval).followed_by(f" for at least {wins}"))
        if not (line.expected_wins and line.wait_years and line.wait_games):
            years, games = (
                rounding.bound(ends[0] or 0, text.DOWN) for ends in (line.wait_years_interval, line.wait_games_interval)
            )
            yield Fact("wait", f"over {years} years ({games} games) on average for {wins}")
            yield Fact("try", rare_command(line.rules, line.target), only="terminal")
            return
        expected = _average(line.expected_wins, line.expected_wins_interval)
        waited = text.significant(line.wait_games, 2)
        yield Fact("expect", expected.of("wins").followed_by(" in all"))
        in_games = f", or about {_average(waited, (0, 0)).of('games')}, on average for {wins}"
        yield Fact("wait", _wait(line.wait_years, [end or 0 for end in line.wait_years_interval]).followed_by(in_games))

    def tables(self) -> list[Table]:
        variant, habit, ladder = self._line.rules.variant, self._habit, down_to_the_worst_seen(self._line.ladder)
        rows = [{variant.unit: str(one.score), **_cells(one, self._line.source)} for one in ladder]
        times = {1: "once", 2: "twice"}.get(habit.wins, f"{habit.wins:,} times")
        key = f"In a lifetime: that score or better at least {times} in {text.counted(habit.games, 'game')}."
        tones = ["win" if one.score in variant.winning_scores(self._line.target) else "" for one in ladder]
        scores = Table.of(f"The odds of each score, {self.name}", rows, [INTERVAL], key).but(tones=tones)
        return [self.table_of_facts().but(caption=f"A lifetime of {self.name}, {self.scope}"), scores]

    def sheets(self) -> Sheets:
        rows = (
            {"score": one.score, "share": one.share, **with_ends("or_better", one.or_better, one.or_better_interval)}
            | with_ends("chance", one.chance, one.chance_interval)
            for one in self._line.ladder
        )
        return {"ladder": lambda: as_columns(rows)}

    def plots(self) -> Plots:
        return {"lifetime": self._plot}

    def _plot(self, choices: PlotChoices) -> Plot:
        """The chance against the years of play. Without a win there is only its upper limit, and never a zero."""
        habit, rate, interval, marks = self._habit, self._line.win_rate, self._line.win_interval, []
        for games in np.unique(np.linspace(0, habit.games, _STEPS).round().astype(np.int64)).tolist():
            chance, low, high = (at_least(habit.wins, games, one) for one in (rate or interval[1], *interval))
            marks.append(Mark(games / (habit.per_week * WEEKS_A_YEAR), chance, (low, high)))
        axis = Axis.of_numbers(f"years of play, at {habit.per_week:,g} a week", 0, marks[-1].place, finest=0)
        panel = Panel(axis, Measure(f"chance of at least {self._wins}", "share"), marks)
        note = "The band is the 95% interval." if interval[0] < interval[1] else ""
        note += " No win was seen, so the line is its upper limit." if interval[1] > rate == 0 else ""
        chart = Chart("The chance in a lifetime", [panel], [Layer("", "band")], note=note)
        return Plot(self.headline(), f"The odds of a game come {self.scope}.", [chart])


def _average(value: float, interval: Sequence[float]) -> Rounded:
    """It needs no more than three digits, even if it is exact."""
    return rounding.ratio(text.significant(value, 3) if interval[0] == interval[1] else value, interval)


def _wait(years: float, interval: Sequence[float]) -> Rounded:
    """In the longest unit of which it has two."""
    unit, in_a_year = next(((unit, many) for unit, many in _IN_A_YEAR.items() if years * many >= 2), ("days", _DAYS))
    if years * in_a_year <= 1:
        return Rounded("a day or less")
    shown, ends = _average(years * in_a_year, [end * in_a_year for end in interval]).of(unit)
    return Rounded(shown, ends and f"{ends} {unit}")


def _cells(one: LifetimeChance, source: Basis | None) -> dict[str, str]:
    (low, high), share = one.or_better_interval, one.share
    or_better = rounding.chance(one.or_better, (low, high))
    if not high or one.or_better_fraction == "1" or (low == 1 and source):
        or_better = Rounded("certain" if high else "impossible")
    elif source and one.or_better in (0, 1):
        or_better = or_better._replace(value="all seen" if one.or_better else "none seen")
    if not share:
        alone = "impossible" if not (source and high) else "" if share is None else "none seen"
    elif source and source.is_guided:  # Its interval is in the run's own table.
        alone = text.chance(share, 2)
    else:
        ends = win_interval(round(share * source.games), source.games) if source else (share, share)
        alone = rounding.chance(share, ends).value
    lifetime = _in_a_lifetime(one, one.or_better_interval).value
    return {"this score": alone, "or better": or_better.value, INTERVAL: or_better.interval, "in a lifetime": lifetime}


def _in_a_lifetime(line: Lifetime | LifetimeChance, rates: tuple[float, float]) -> Rounded:
    """A probability that must not be rounded to 0 or 1, unless it is that."""
    low, high = line.chance_interval
    if rates[1] == 0 or rates[0] == 1:
        return Rounded("certain" if rates[1] else "never")
    if high < SMALLEST_P:
        return Rounded("under 1 in 10³⁰⁰")
    if line.chance is None or low < SMALLEST_P:
        return Rounded("unknown" if high > _ALL_BUT_SURE else f"under {text.chance(high, 2, text.UP)}")
    if line.chance > _ALL_BUT_SURE:
        return Rounded("over 99.99%", f"over {text.chance(low, 4, text.DOWN)}" if low <= _ALL_BUT_SURE else "")
    return rounding.chance(line.chance, (low, high))
