"""A comparison in the terminal, in tables and in MLflow."""

import re
import shlex
from collections.abc import Iterator
from functools import cached_property

from rich.text import Text

from oial_dist.present import terminal, text
from oial_dist.present.documents import Columns, as_columns
from oial_dist.present.plot_choices import AUTOMATIC, PlotChoices
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.studies.compare import wording
from oial_dist.studies.compare.numbers import Deal, Pair, Request, Result, Side, Winners
from oial_dist.studies.compare.tables import pair_table
from oial_dist.studies.odds_table import UNDECIDED_KEY, OddsRow, odds_table
from oial_dist.studies.protocol import Artifacts, Plot, View
from oial_dist.studies.run.view import numbers_of, undecided_games, unused_scale, with_ends

# MLflow holds 8,000 characters of a description, and the artifacts hold the rest.
_DESCRIBED = 8
_LONGEST_KEY = 80


class CompareView(View[Request, Result]):
    @property
    def scope(self) -> str:
        shared = " on the same deals" if all(pair.paired for pair in self.result.comparisons) else ""
        return f"{text.counted(self.result.games, 'game')} each{shared}, seed {self.result.seed}"

    def headline(self) -> str:
        return wording.summary(self.result)

    def brief(self) -> str:
        return f"{self._odds()}: {self.headline()}"

    def _odds(self) -> str:
        """In the order of the names in the run's own."""
        return text.listed([wording.odds(side)[0] for side in self.result.variants], _DESCRIBED, " vs ")

    def show(self) -> None:
        result, out = self.result, terminal.console()
        terminal.show_heading(self.name, self.scope)
        made = terminal.table("variant", "wins", "odds", "95% interval", "mean", "95% interval", left=(0, 3, 5))
        for side in result.variants:
            (odds, ends), mean = (
                wording.odds(side, is_short=True),
                text.mean_score(side.rules.variant, side.mean, side.mean_interval),
            )
            cells = f"{side.wins:,}", Text(odds, terminal.WIN), ends, mean.value, mean.interval
            made.add_row(terminal.plain(side.label), *cells)
        terminal.show_table(made)
        for pair in result.comparisons:
            out.print()
            out.print(Text(terminal.plain(wording.verdict(result, pair)), "bold"))
            self._show_estimates(pair)
            facts = {"test": wording.test(result, pair)} | wording.pairing(pair)
            terminal.show_facts({f"  {terminal.plain(label)}": fact for label, fact in facts.items()})
        out.print()
        terminal.show_facts(self._general_facts())

    def _show_estimates(self, pair: Pair) -> None:
        sides = self.result.sides(pair)
        made = terminal.table("", "ratio", "95% interval", "difference", "95% interval", left=(0, 2, 4))
        per, named = (10**6, "a million") if all(side.win_interval[1] < 0.01 for side in sides) else (100, "a hundred")
        wins = wording.difference(pair.win_difference, pair.win_difference_interval, per)
        rows = {f"wins in {named}": wording.ratio(pair.win_ratio, pair.win_ratio_interval) + wins}
        if pair.mean_difference is not None and pair.mean_difference_interval:
            means = wording.difference(pair.mean_difference, pair.mean_difference_interval)
            rows[f"mean {sides[0].rules.variant.unit}"] = (
                wording.ratio(pair.mean_ratio, pair.mean_ratio_interval) + means
            )
        for label, cells in rows.items():
            made.add_row(Text(f"  {label}", terminal.QUIET), *cells)
        terminal.show_table(made)

    def _general_facts(self) -> dict[str, str]:
        result = self.result
        wins = {side.label: text.win_in_words(side.rules.variant, side.target) for side in result.variants}
        each = "; ".join(f"{win} for {label}" for label, win in wins.items())
        facts = {"a win": wins[result.variants[0].label] if len(set(wins.values())) == 1 else each}
        facts["no win"] = "; ".join(f"{one.label}, since {one.impossible}" for one in result.variants if one.impossible)
        if undecided := [f"{one.label} {undecided_games(one)}" for one in result.variants if one.undecided]:
            facts["search"] = f"{'; '.join(undecided)}. {UNDECIDED_KEY}"
        scales = ((one.label, unused_scale(one.rules.variant, one)) for one in result.variants)
        facts["scale"] = next((f"for {label}, {words}" for label, words in scales if words), "")
        if first := next(self._telling_deals(), None):
            winner, _, deal = first
            rules = winner.rules.words if winner.rules.variant.function else winner.rules.variant.overrides()
            facts["replay"] = shlex.join(["oial", "replay", str(deal.index), *rules, f"seed={result.seed}"])
        if result.games_reused:
            facts["reused"] = f"{text.counted(result.games_reused, 'game')} of each variant, from the store"
        return facts

    def _telling_deals(self) -> Iterator[tuple[Side, Side, Deal]]:
        """The first deals that one variant of a pair wins and the other loses, with the winner and its score first."""
        for pair in self.result.comparisons:
            if pair.deals:
                first, second = self.result.sides(pair)
                yield from ((first, second, deal) for deal in pair.deals.first_only)
                yield from ((second, first, Deal(deal.index, deal.scores[::-1])) for deal in pair.deals.second_only)

    def facts(self) -> dict[str, str]:
        result = self.result
        facts = {"odds": self._odds()}
        facts |= {"verdict": wording.summary(result)} if len(result.comparisons) > _DESCRIBED else {}
        for pair in result.comparisons[:_DESCRIBED]:
            ratio = terminal.with_interval(*wording.ratio(pair.win_ratio, pair.win_ratio_interval))
            facts[f"{pair.second} against {pair.first}"] = (
                f"{wording.verdict(result, pair)} Ratio of win rates: {ratio}. "
                f"{'Paired' if pair.paired else 'Unpaired, since the decks differ'}: {wording.test(result, pair)}."
            )
        for side in result.variants[:_DESCRIBED]:
            mean = text.mean_score(side.rules.variant, side.mean, side.mean_interval).value
            undecided = f", {side.undecided:,} undecided" if side.undecided else ""
            facts[side.label] = f"{terminal.with_interval(*wording.odds(side))}, mean {mean}{undecided}"
        return facts

    @cached_property
    def _keys(self) -> dict[str, str]:
        """A distinct name for each label, in the characters that MLflow allows in a key."""
        labels = [entrant.label for entrant in self.request.variants]
        plain = [re.sub(r"\W+", "_", label, flags=re.ASCII).strip("_").lower()[:_LONGEST_KEY] for label in labels]
        return {
            label: key if key and plain.count(key) == 1 else f"{number}-{key or 'variant'}"
            for number, (label, key) in enumerate(zip(labels, plain, strict=True), 1)
        }

    def _pair_key(self, pair: Pair) -> str:
        return f"{self._keys[pair.second]} vs {self._keys[pair.first]}"

    def params(self) -> dict[str, object]:
        params = {name: getattr(self.request, name) for name in ("seed", "games", "all_pairs")}
        for one in self.request.variants:
            fields = " ".join(f"{name}={value}" for name, value in one.rules.variant.recorded_fields().items())
            params |= {f"rules.{self._keys[one.label]}": fields, f"target.{self._keys[one.label]}": one.target}
        return params

    def request_tags(self) -> dict[str, str]:
        return {f"series.{self._keys[one.label]}": self.request.alone(one).key for one in self.request.variants}

    def tags(self) -> dict[str, str]:
        result = self.result
        checksums = {f"checksum.{self._keys[side.label]}": side.checksum for side in result.variants}
        verdicts = {f"verdict.{self._pair_key(pair)}": wording.verdict(result, pair) for pair in result.comparisons}
        return {"engine": result.engine} | checksums | verdicts

    def metrics(self) -> dict[str, float | None]:
        groups = {self._keys[side.label]: numbers_of(side) for side in self.result.variants}
        groups |= {self._pair_key(pair): _pair_numbers(pair) for pair in self.result.comparisons}
        metrics = {f"{key}/{name}": value for key, numbers in groups.items() for name, value in numbers.items()}
        return {
            "games": self.result.games,
            "games_reused": self.result.games_reused,
            **self._common_metrics(),
            **metrics,
        }

    def _common_metrics(self) -> dict[str, float | None]:
        """Of two variants, under keys that hold no names, so that one column or chart serves all such comparisons."""
        pair, *others = self.result.comparisons
        if others:
            return {}
        sides = zip(("first", "second"), self.result.sides(pair), strict=True)
        odds = {f"one_in_{place}": 1 / side.win_rate if side.wins else None for place, side in sides}
        ratio = with_ends("win_ratio", pair.win_ratio, pair.win_ratio_interval)
        return odds | ratio | {"mean_difference": pair.mean_difference, "p_value": pair.p_value}

    def parts(self) -> list[Side]:
        return self.result.variants

    def table(self) -> Columns:
        words = ("first", "second", "paired", "win_verdict", "mean_verdict")
        pairs = self.result.comparisons
        return as_columns({name: getattr(pair, name) for name in words} | _pair_numbers(pair) for pair in pairs)

    def odds_rows(self) -> list[OddsRow]:
        result = self.result
        return [OddsRow.of(side, name=side.label, seed=result.seed, games=result.games) for side in result.variants]

    def rounded_tables(self) -> list[RoundedTable]:
        """Without groups, since the tests of the pairs see differences that the intervals alone cannot."""
        ranked = sorted(self.odds_rows(), key=lambda row: -row.win_rate)
        return [odds_table(self.title, ranked), pair_table(f"{self.name}: the differences", self.result)]

    def artifacts(self) -> Artifacts:
        sides, games = self.result.variants, self.result.games
        deals = [
            {"winner": winner.label, "loser": loser.label, "index": deal.index}
            | {"winner_score": deal.scores[0], "loser_score": deal.scores[1]}
            for winner, loser, deal in self._telling_deals()
        ]
        return {
            "variants.csv": lambda: as_columns(
                {"variant": one.label, "games": games, **numbers_of(one)}
                | {"checksum": one.checksum, "undecided": one.undecided, "name": one.label}
                for one in sides
            ),
            "comparisons.csv": self.table,
            "histograms.csv": lambda: as_columns(
                {"variant": one.label, "score": score, "games": count, "name": one.label, "share": count / games}
                for one in sides
                for score, count in one.histogram.items()
            ),
            **({"deals.csv": lambda: as_columns(deals)} if deals else {}),
            "forest.png": self.plot,
            "overlay.png": self.plot_histograms,
        }

    def plot(self, choices: PlotChoices = AUTOMATIC) -> Plot:
        from oial_dist.studies.compare.plot import plot_forest

        if choices.histogram:
            return self.plot_histograms(choices)
        choices.allow("a comparison", "y", "histogram")
        return plot_forest(self.result.comparisons, *choices.heading(self.name, self.scope), choices.y)

    def plot_histograms(self, choices: PlotChoices = AUTOMATIC) -> Plot:
        from oial_dist.studies.compare.plot import plot_overlay

        choices.allow("a comparison's histograms", "histogram")
        return plot_overlay(self.result.variants, *choices.heading(self.name, self.scope))


def _pair_numbers(pair: Pair) -> dict[str, float | None]:
    numbers: dict[str, float | None] = {}
    for name in ("win_ratio", "win_difference", "mean_ratio", "mean_difference"):
        numbers |= with_ends(name, getattr(pair, name), getattr(pair, f"{name}_interval"))
    numbers |= {"p_value": pair.p_value, "p_corrected": pair.p_corrected}
    return numbers | {f"wins_{name}": getattr(pair.wins, name, None) for name in Winners.__struct_fields__}
