"""Rare odds in words, and their ladder as a table and a chart."""

from collections.abc import Iterator

from oial_dist.present import rounding, text
from oial_dist.present.charts import INTERVALS, Axis, Chart, Layer, Mark, Measure, Panel, Plot
from oial_dist.present.document import Fact, Plots, Sheets
from oial_dist.present.finding import UNRELIABLE, Finding, with_ends
from oial_dist.present.finding_document import FindingDocument, speed_fact
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.rounding import Rounded
from oial_dist.present.tables import INTERVAL, Columns, Table, as_columns
from oial_dist.studies.rare.numbers import RarePlan, RareResult, Rung


class RareDocument(FindingDocument):
    def __init__(self, found: Finding, plan: RarePlan, result: RareResult) -> None:
        super().__init__(found)
        self._plan, self._result, self._ladder = plan, result, result.ladder or []
        self._wins = found.variant.winning_scores(found.target)
        self.is_one_number = not self._ladder

    def facts(self) -> Iterator[Fact]:
        result, found = self._result, self.found
        if result.reliable:
            yield self.odds_fact()
        elif result.win_rate:
            yield Fact("odds", f"{UNRELIABLE}: roughly {text.one_in(result.win_rate, 1)} so far", "inconclusive")
        else:
            yield Fact("odds", f"{UNRELIABLE}: no winning deal was found, and none may exist", "inconclusive")
            yield Fact("try", "another seed, which learns another guide", only="terminal")
        yield Fact("a win", found.win)
        yield self.rules_fact()
        yield Fact("effort", self._effort() if result.win_rate else "")
        if any(one.capped and one.deal for one in [result, *self._ladder]):
            cap = text.counted(self._plan.games, "game")
            yield Fact("stop", f"at the cap of {cap} for an estimate. Raise games to go on.")
        if deal := result.deal:
            yield Fact("deal", " ".join(deal.cards))
            yield Fact("replay", result.rules.replay_command(deal.cards, deal.seed), only="terminal")
        if result.games:
            yield speed_fact(result.games_per_second, result.games_reused, result.engine)
            yield Fact("checksum", result.checksum)

    def _effort(self) -> str:
        result, equivalent = self._result, self._result.equivalent_games
        evenness = f"{result.effective_replicates:,.0f} effective, the largest {text.percent(result.largest_share, 2)}"
        plain = f", as good as {text.rounded(equivalent, 2)} plain games" if equivalent else ""
        return f"{text.counted(result.replicates, 'replicate')} ({evenness}){plain}"

    def tables(self) -> Iterator[Table]:
        yield self.odds_table()
        rows, unit = [], self.found.variant.unit
        for rung in self._ladder:
            or_better = rounding.share(rung.or_better, rung.or_better_interval).value if rung.is_sum_known else ""
            share, ends = _share(rung)
            rows.append({unit: str(rung.score), "this score": share, INTERVAL: ends, "or better": or_better})
        if rows:
            tones = ["win" if rung.score in self._wins else "" for rung in self._ladder]
            yield Table.of(f"{self.name}: the chance of each score", rows, [INTERVAL]).but(tones=tones)

    def sheets(self) -> Sheets:
        return {"ladder": self._columns}

    def _columns(self) -> Columns:
        """A row for each score of the ladder, or else one for the win."""
        rows = [
            {"score": rung.score, **with_ends("share", rung.share, rung.share_interval)}
            | {**with_ends("or_better", rung.or_better, rung.or_better_interval), "reliable": rung.reliable}
            for rung in self._ladder
        ]
        win = {"target": self.found.target, **with_ends("win_rate", self.found.win_rate, self.found.win_interval)}
        return as_columns(rows or [win | {"reliable": self.found.reliable}])

    def plots(self) -> Plots:
        return {"ladder": self._plot} if self.found.win_rate or any(rung.share for rung in self._ladder) else {}

    def _plot(self, choices: PlotChoices) -> Plot:
        choices.allow("a rare estimate")
        found, rungs = self.found, [rung for rung in self._ladder if rung.share]
        marks = [self._mark(one.score, one.share, one.share_interval, one.reliable, _share(one)) for one in rungs]
        marks = sorted(marks) or [
            self._mark(self._plan.target, found.win_rate, found.win_interval, found.reliable, found.odds())
        ]
        axis = Axis.of_numbers(f"score, in {found.variant.unit}", marks[0].place - 0.9, marks[-1].place + 0.9)
        panel = Panel(axis, Measure("chance of the score" if rungs else "chance of a win", "odds"), marks)
        chart = Chart("The chance of each score", [panel], [Layer(), Layer(f"a win: {found.win}")], note=INTERVALS)
        return Plot(self.title, f"Odds: {found.odds()}.", [chart])

    def _mark(self, score: int, chance: float, ends: tuple[float, float], is_reliable: bool, shown: Rounded) -> Mark:
        mark = Mark(
            score, chance, ends, int(score in self._wins), (text.score_in_words(self.found.variant, score), str(shown))
        )
        return mark if is_reliable else mark._replace(interval=None, kind="unknown")


def _share(rung: Rung) -> Rounded:
    if rung.reliable and rung.share:
        return rounding.share(rung.share, rung.share_interval)
    return Rounded(UNRELIABLE if rung.share else "none found")
