"""Rare odds in words, a table and a plot."""

import shlex

from rich.text import Text

from oial_dist.base.errors import InputError
from oial_dist.present import rounding, terminal, text
from oial_dist.present.documents import Columns, as_columns
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.studies.odds_table import INTERVAL, UNRELIABLE, OddsRow, odds_table
from oial_dist.studies.protocol import Artifacts, Plot, View
from oial_dist.studies.rare.numbers import Request, Result
from oial_dist.studies.run.view import brief_odds, speed, with_ends


class RareView(View[Request, Result]):
    @property
    def scope(self) -> str:
        return f"{text.counted(self.result.games, 'guided game')}, seed {self.request.seed}"

    def headline(self) -> str:
        result = self.result
        if result.impossible or not result.reliable:
            return "no win possible" if result.impossible else UNRELIABLE
        return f"{text.odds(result.win_rate, result.win_interval)} from {text.counted(result.games, 'guided game')}"

    def brief(self) -> str:
        result = self.result
        is_known = result.reliable and not result.impossible
        return brief_odds(result.win_rate, result.win_interval) if is_known else self.headline()

    def show(self) -> None:
        terminal.show_heading(self.name, self.scope)
        if self.result.ladder:
            self._show_ladder()
        terminal.show_facts(self.lines())

    def _show_ladder(self) -> None:
        wins = self.request.rules.variant.winning_scores(self.request.target)
        styles = [terminal.WIN if rung.score in wins else None for rung in self.result.ladder or ()]
        terminal.show_rounded(self._ladder_table(), styles)
        terminal.console().print()

    def _ladder_table(self) -> RoundedTable:
        unit, rows = self.request.rules.variant.unit, []
        for rung in self.result.ladder or ():
            share, ends = UNRELIABLE if rung.share else "none found", ""
            if rung.reliable and rung.share:
                share, ends = rounding.chance(rung.share, rung.share_interval)
            or_better = rounding.chance(rung.or_better, rung.or_better_interval)[0] if rung.is_sum_known else ""
            rows.append({unit: str(rung.score), "this score": share, INTERVAL: ends, "or better": or_better})
        return RoundedTable.of(f"{self.name}: the chance of each score", rows, [INTERVAL])

    def odds_rows(self) -> list[OddsRow]:
        return [OddsRow.of(self.result, name=self.name, wins=None)]

    def rounded_tables(self) -> list[RoundedTable]:
        win = f"A win is {text.win_in_words(self.request.rules.variant, self.request.target)}."
        ladder = [self._ladder_table()] if self.result.ladder else []
        return [odds_table(self.title, self.odds_rows(), note=win), *ladder]

    def lines(self) -> dict[str, Text]:
        result, rules, deal = self.result, self.request.rules, self.result.deal
        lines = {"odds": self._odds(), "a win": Text(text.win_in_words(rules.variant, result.target))}
        lines |= {"effort": Text(self._effort()), "stop": Text(self._stop())}
        if deal:
            replay = ["oial", "replay", "-", *rules.words, *([f"seed={deal.seed}"] if deal.seed else [])]
            lines["deal"] = Text(" ".join(deal.cards))
            lines["replay"] = Text(terminal.plain(f"{shlex.join(replay)} <<< '{' '.join(deal.cards)}'"))
        if result.games:
            lines["speed"] = Text(speed(result.games_per_second, result.games_reused, result.engine))
            lines["checksum"] = Text(result.checksum)
        return {label: line for label, line in lines.items() if line}

    def facts(self) -> dict[str, str]:
        return {label: line.plain for label, line in self.lines().items() if label not in ("replay", "speed")}

    def _odds(self) -> Text:
        result, rate, interval = self.result, self.result.win_rate, self.result.win_interval
        if result.impossible:
            return Text(f"a win is impossible: {result.impossible}", "bold")
        if result.reliable:
            return terminal.with_interval(text.odds(rate, interval), text.odds_interval(rate, interval))
        so_far = f"roughly {text.one_in(rate, 1)} so far" if rate else "no winning deal was found, and none may exist"
        return Text(f"{UNRELIABLE}: {so_far}", terminal.VERDICTS["inconclusive"])

    def _effort(self) -> str:
        result = self.result
        if not result.win_rate:
            return ""
        evenness = f"{result.effective_replicates:,.0f} effective, the largest {text.percent(result.largest_share, 2)}"
        equivalent = result.equivalent_games
        plain = f", as good as {text.rounded(equivalent, 2)} plain games" if equivalent else ""
        return f"{text.counted(result.replicates, 'replicate')} ({evenness}){plain}"

    def _stop(self) -> str:
        if not any(one.capped and one.deal for one in [self.result, *(self.result.ladder or ())]):
            return ""
        return f"at the cap of {text.counted(self.request.games, 'game')} for an estimate. Raise games to go on."

    def params(self) -> dict[str, object]:
        asked = {name: getattr(self.request, name) for name in ("seed", "games", "target", "ladder")}
        return {**self.request.rules.params, **asked, "until.precision": self.request.precision}

    def tags(self) -> dict[str, str | None]:
        result = self.result
        return {"checksum": result.checksum, "engine": result.engine, "reliable": "yes" if result.reliable else "no"}

    def metrics(self) -> dict[str, float | None]:
        result = self.result
        counts = ("games", "games_reused", "games_per_second", "equivalent_games", "replicates", "effective_replicates")
        return {
            **with_ends("win_rate", result.win_rate, result.win_interval),
            **{name: getattr(result, name) for name in (*counts, "largest_share")},
            "one_in": 1 / result.win_rate if result.win_rate else None,
        }

    def table(self) -> Columns:
        """A row for each score of the ladder, or else one for the win."""
        result = self.result
        rows = [
            {"score": rung.score, **with_ends("share", rung.share, rung.share_interval)}
            | {**with_ends("or_better", rung.or_better, rung.or_better_interval), "reliable": rung.reliable}
            for rung in result.ladder or ()
        ]
        win = {"target": result.target, **with_ends("win_rate", result.win_rate, result.win_interval)}
        return as_columns(rows or [win | {"reliable": result.reliable}])

    def plot(self, choices: PlotChoices = AUTOMATIC) -> Plot:
        from oial_dist.studies.rare.plot import plot_ladder

        choices.allow("a rare estimate")
        if not self._has_an_estimate():
            raise InputError(f"run {self.record.run_id} has nothing to draw: {self._odds()}.")
        return plot_ladder(self.result, *choices.heading(self.title, self.odds_rows()[0].in_words()))

    def _has_an_estimate(self) -> bool:
        result = self.result
        return result.win_rate > 0 or any(rung.share for rung in result.ladder or ())

    def artifacts(self) -> Artifacts:
        picture = {"ladder.png": self.plot} if self._has_an_estimate() else {}
        return {"ladder.csv": self.table, **picture} if self.result.ladder else {}
