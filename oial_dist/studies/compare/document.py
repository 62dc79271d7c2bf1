"""A comparison in words, tables and figures."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from oial_dist.present import text
from oial_dist.present.charts import Chart, Plot
from oial_dist.present.document import Document, Fact, Plots, Sheets
from oial_dist.present.finding import Finding, names_apart, rules_key
from oial_dist.present.finding_charts import histogram_chart
from oial_dist.present.finding_tables import MEAN_INTERVAL, odds_table, quantity_of
from oial_dist.present.plot_choices import PlotChoices
from oial_dist.present.tables import INTERVAL, Medium, Table, as_columns
from oial_dist.stats.tails import SMALLEST_P
from oial_dist.studies.compare import wording
from oial_dist.studies.compare.charts import forest
from oial_dist.studies.compare.numbers import CompareResult, Pair, Side, TellingDeal
from oial_dist.studies.run.document import undecided_games, unused_scale

_DESCRIBED = 8  # MLflow holds only so much of a description, and the artifacts hold the rest.
_VERDICTS = {"better": "more often", "worse": "less often", "equivalent": "as often", "undecided": "cannot tell"}


class CompareDocument(Document):
    def __init__(self, name: str, findings: Sequence[Finding], result: CompareResult) -> None:
        shared = " on the same deals" if all(pair.paired for pair in result.comparisons) else ""
        most = "up to " * (len({found.games for found in findings}) > 1)
        super().__init__(name, f"{most}{text.counted(result.games, 'game')} each{shared}, seed {result.seed}")
        self._in_full, self._stored, (names, _) = findings, result, names_apart(findings)
        self._findings = [structs.replace(found, name=name) for found, name in zip(findings, names, strict=True)]
        self._result = result.relabelled(names)
        self._pairs = self._result.comparisons
        self._quantity = quantity_of(findings)

    def headline(self) -> str:
        told, best = wording.summary(self._result), max(self._findings, key=lambda found: found.win_rate)
        is_named = not self._pairs[wording.SUMMARISED_IN_FULL :] or self._result.on == "mean" or not best.is_estimated
        return told if is_named else f"{told} The best odds seen are {best.odds().value}, for {best.name}."

    def brief(self) -> str:
        """MLflow's columns of a ratio and a p-value are of the pair that this names."""
        if self._pairs[1:]:
            return f"clearest of {len(self._pairs):,} pairs: {wording.verdict(self._result, self._result.clearest)}"
        return f"{self._odds()}: {self.headline()}"

    def method(self) -> str:
        tests = " or ".join(dict.fromkeys("McNemar's" if pair.paired else "Fisher's" for pair in self._pairs))
        corrected = f", corrected for {len(self._pairs)} comparisons by Holm's method" if self._pairs[1:] else ""
        if self._result.margin:
            return "The intervals and p allow for stopping when decided, and for all the verdicts."
        return f"The p-value is from {tests} exact test of the wins{corrected}." if self._quantity == "odds" else ""

    def _odds(self) -> str:
        """In the order of the names in the run's own."""
        return text.listed([found.key_figure().value for found in self._findings], _DESCRIBED, " vs ")

    def facts(self) -> Iterator[Fact]:
        result = self._result
        yield Fact(self._quantity, self._odds(), only="paper")
        yield Fact("verdict", self.headline() if self._pairs[_DESCRIBED:] else "", only="paper")
        for number, pair in enumerate(self._pairs):
            yield from (fact._replace(only=None if number < _DESCRIBED else "terminal") for fact in self._of_pair(pair))
            yield Fact("", " ", only="terminal")
        for found in self._findings[:_DESCRIBED]:
            undecided = f", {found.undecided:,} undecided" if found.undecided else ""
            odds = f"{found.odds()}, " if found.has_win else ""
            yield Fact(found.name, f"{odds}mean {found.mean_score().value}{undecided}. {found.in_words}", only="paper")
        yield Fact("stop", wording.stop(result), "inconclusive" * (not result.decided))
        wins = {found.name: found.win for found in self._findings}
        each = "; ".join(f"{win} for {name}" for name, win in wins.items())
        yield Fact("a win", self._findings[0].win if len(set(wins.values())) == 1 else each)
        yield Fact(
            "no win", "; ".join(f"{one.name}, since {one.impossible}" for one in self._findings if one.impossible)
        )
        yield Fact(
            "search", "; ".join(f"{one.label} {undecided_games(one)}" for one in result.variants if one.undecided)
        )
        scales = ((one.label, unused_scale(one.rules.variant, one)) for one in result.variants)
        yield Fact("scale", next((f"for {label}, {words}" for label, words in scales if words), ""))
        for winner, _, deal in _telling_deals(result)[:1]:
            yield Fact("replay", winner.rules.replay_command(deal.index, result.seed), only="terminal")
        for place, found in enumerate(self._findings):
            only: Medium | None = None if place < _DESCRIBED else "terminal"
            yield Fact("" if place else "checksums", f"{found.checksum} for {found.name}", only=only)
        if result.games_reused:
            reused = text.counted(result.games_reused, "game")
            yield Fact("reused", f"{reused} of each variant, from the store", only="terminal")

    def _of_pair(self, pair: Pair) -> Iterator[Fact]:
        result, sides = self._result, self._result.sides(pair)
        per, named = (10**6, "a million") if all(side.win_interval[1] < 0.01 for side in sides) else (100, "a hundred")
        yield Fact("verdict", wording.verdict(result, pair))
        if pair.win_difference is not None and pair.win_difference_interval:
            ratio = wording.ratio(pair.win_ratio, pair.win_ratio_interval)
            wins = wording.difference(pair.win_difference, pair.win_difference_interval, per)
            yield Fact("win rate", f"ratio {ratio}; wins in {named} {wins}")
        if pair.mean_difference is not None and pair.mean_difference_interval:
            ratio, unit = wording.ratio(pair.mean_ratio, pair.mean_ratio_interval), sides[0].rules.variant.unit
            yield Fact(
                "mean",
                f"ratio {ratio}; {unit} {wording.difference(pair.mean_difference, pair.mean_difference_interval)}",
            )
        yield Fact("games", f"{pair.games:,} of each" if pair.games and self._pairs[1:] else "")
        yield Fact("test", wording.test(result, pair))
        yield from (Fact(*line) for line in wording.pairing(pair))

    def tables(self) -> list[Table]:
        """Without groups, since the tests of the pairs see differences that the intervals alone cannot."""
        note = f"The ratio is that of the win rates, and the difference that of the mean scores. {self.method()}"
        note = note if self._quantity == "odds" else "The difference is that of the mean scores."
        words = ["name", "against", "wins", INTERVAL, MEAN_INTERVAL]
        pairs = Table.of(f"{self.name}: the differences", map(_cells, self._pairs), words, note)
        return [odds_table(self.title, sorted(self._in_full, key=lambda one: -one.win_rate)), pairs.but(only="paper")]

    def sheets(self) -> Sheets:
        words = ("first", "second", "paired", "win_verdict", "mean_verdict", *["games"] * bool(self._result.margin))
        deals = [
            {"winner": winner.label, "loser": loser.label, "index": deal.index}
            | {"winner_score": deal.scores[0], "loser_score": deal.scores[1]}
            for winner, loser, deal in _telling_deals(self._stored)
        ]
        return {
            "comparisons": lambda: as_columns(
                {name: getattr(pair, name) for name in words} | pair.numbers() for pair in self._stored.comparisons
            ),
            "variants": lambda: as_columns(
                {
                    "name": one.name,
                    "games": one.games,
                    **one.numbers(),
                    "checksum": one.checksum,
                    "undecided": one.undecided,
                }
                for one in self._in_full
            ),
            "histograms": lambda: as_columns(
                {"name": one.name, "score": score, "games": games, "share": games / one.games}
                for one in self._in_full
                for score, games in one.games_by_score().items()
            ),
            **({"deals": lambda: as_columns(deals)} if deals else {}),
        }

    def plots(self) -> Plots:
        return {"forest": self._forest, "overlay": self._overlay}

    def plot(self, choices: PlotChoices) -> Plot:
        return self._overlay(choices) if choices.histogram else self._forest(choices)

    def _forest(self, choices: PlotChoices) -> Plot:
        choices.allow("a comparison", "y", "histogram")
        return self._plot_of(forest(self._pairs, choices.y if self._quantity == "odds" else "mean"))

    def _overlay(self, choices: PlotChoices) -> Plot:
        choices.allow("a comparison's histograms", "histogram")
        return self._plot_of([histogram_chart(self._in_full)])

    def _plot_of(self, charts: Sequence[Chart]) -> Plot:
        return Plot(self.name, f"{self.scope}.  {rules_key(self._in_full)}", charts)


def _telling_deals(result: CompareResult) -> list[tuple[Side, Side, TellingDeal]]:
    """The first deals that one variant of a pair wins and the other loses, with the winner and its score first."""
    found = []
    for pair in result.comparisons:
        if pair.deals:
            first, second = result.sides(pair)
            found += [(first, second, deal) for deal in pair.deals.first_only]
            found += [(second, first, TellingDeal(one.index, one.scores[::-1])) for one in pair.deals.second_only]
    return found


def _cells(pair: Pair) -> dict[str, str]:
    ratio, means = wording.ratio(pair.win_ratio, pair.win_ratio_interval), ("", "")
    if pair.mean_difference is not None and pair.mean_difference_interval:
        means = wording.difference(pair.mean_difference, pair.mean_difference_interval)
    cells = {"name": pair.second, "against": pair.first}
    if pair.win_verdict and pair.p_value and pair.p_corrected:
        is_bound = pair.p_value <= SMALLEST_P
        p_value = f"< {text.figure(pair.p_corrected, 2, text.UP)}" if is_bound else text.figure(pair.p_corrected, 2)
        cells |= {"wins": _VERDICTS[pair.win_verdict], "ratio": ratio.value, INTERVAL: ratio.interval, "p": p_value}
    return cells | {"difference": means[0], MEAN_INTERVAL: means[1]}
