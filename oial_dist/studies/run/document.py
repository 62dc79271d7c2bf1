"""A run in words."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from oial_dist.games import Variant
from oial_dist.present import rounding, text
from oial_dist.present.charts import Plot
from oial_dist.present.document import Fact, Plots, Sheets, Verdict
from oial_dist.present.finding import Finding
from oial_dist.present.finding_document import FindingDocument, rare_command, speed_fact
from oial_dist.present.finding_tables import undecided_key
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.tables import Table
from oial_dist.studies.run.conditional import Conditional
from oial_dist.studies.run.numbers import Estimate, RunPlan, RunResult

_LAW_VERDICTS = {
    "pass": "the scores fit the exact law",
    "fail": "the scores do not fit the exact law",
    "inconclusive": "too few games to confirm the exact law",
}


class RunDocument(FindingDocument):
    def __init__(self, found: Finding, plan: RunPlan, result: RunResult) -> None:
        super().__init__(found)
        self._plan, self._result = plan, result

    @cached_property
    def _conditional(self) -> Conditional | None:
        return Conditional(self._plan.by, self._result.by) if self._plan.by and self._result.by else None

    def tables(self) -> list[Table]:
        return [*super().tables(), *([self._conditional.table()] if self._conditional else [])]

    def sheets(self) -> Sheets:
        return {**({"by": self._conditional.columns} if self._conditional else {}), **super().sheets()}

    def plots(self) -> Plots:
        return {**({"by": self._by} if self._conditional else {}), **super().plots()}

    def _by(self, choices: PlotChoices) -> Plot:
        if choices.histogram or not self._conditional:
            return self._histogram(choices)
        choices.allow("odds by score", "histogram")
        return Plot(self.title, self._conditional.caption, [self._conditional.chart()])

    def verdict(self) -> Verdict | None:
        if (law := self._result.law) and law.verdict == "fail":
            return Verdict("fail", f"{_LAW_VERDICTS['fail']}, {text.p_value(law.p_value)}")
        return None

    def facts(self) -> Iterator[Fact]:
        result, found = self._result, self.found
        share = f" ({rounding.share(found.win_rate, found.win_interval, least=0).value})" if result.wins else ""
        shown = result.best[0].index if result.best else result.undecided_indices[0]
        if found.has_win:
            yield self.odds_fact()
            yield Fact("wins", f"{text.counted(result.wins, 'game')} with {found.win}{share}")
        yield self.rules_fact()
        yield Fact("search", f"{undecided_games(result)}. {undecided_key(found.has_win)}" if result.undecided else "")
        yield Fact("stop", self._stop())
        yield Fact("try", "" if result.wins else rare_command(result.rules, result.target), only="terminal")
        yield self.mean_fact()
        yield Fact("scale", unused_scale(found.variant, result))
        yield Fact("law", self._law(), "fail" if self.verdict() else "")
        yield Fact("best", self._best())
        yield Fact("replay", result.rules.replay_command(shown, result.seed), only="terminal")
        yield speed_fact(result.games_per_second, result.games_reused, result.engine)
        yield Fact("checksum", result.checksum)

    def _stop(self) -> str:
        needed, result = self._plan.until_wins, self._result
        if needed is None:
            return ""
        if result.stopped_at is None:
            return f"at the cap, with {result.wins:,} of {text.counted(needed, 'win')}. Raise games to go on."
        return f"at {'the first win' if needed == 1 else f'win {needed:,}'}, which is game {result.stopped_at}"

    def _law(self) -> str:
        if (law := self._result.law) is None:
            return ""
        exactly = f", whose odds are {rounding.odds(law.win_rate, [law.win_rate] * 2)}" if law.win_rate else ""
        return f"{law.verdict} ({text.p_value(law.p_value)}): {_LAW_VERDICTS[law.verdict]}{exactly}"

    def _best(self) -> str:
        groups = groupby(self._result.best, key=lambda best: best.score)
        indices = {score: [str(best.index) for best in games] for score, games in groups}
        return "; ".join(
            f"{text.score_in_words(self.found.variant, score)} in {text.plural(len(games), 'game')} {', '.join(games)}"
            for score, games in indices.items()
        )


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
