"""A comparison's plan and result, and the numbers that follow from its tallies."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from oial_dist.config import NamedRules
from oial_dist.present.finding import with_ends
from oial_dist.series import Counts, Evidence, Paired, Sampled, Series, Span
from oial_dist.stats import contrast
from oial_dist.stats.intervals import LEVEL, MeanEstimate, mean_interval
from oial_dist.stats.tails import fisher_test, holm, mcnemar_test
from oial_dist.studies.run.numbers import Estimate, estimate
from oial_dist.studies.staged_study import Quantity

Verdict = Literal["better", "worse", "equivalent", "undecided"]

_WON_OR_LOST = range(2), range(2)


class Entrant(Struct, frozen=True):
    """One of the variants compared. No two have the same label."""

    label: str
    rules: NamedRules
    target: int | None  # Unless all have one, none has.


class ComparePlan(Struct, frozen=True):
    variants: list[Entrant]
    games: int
    seed: int
    all_pairs: bool  # Otherwise each is held against the first.
    evidence: list[Evidence] = []
    margin: float | None = None  # With one, each pair is played until it is decided, and `games` is a cap.
    on: Quantity = "wins"  # What must be decided.

    def pairs(self) -> list[tuple[Entrant, Entrant]]:
        return [pair for pair in combinations(self.variants, 2) if self.all_pairs or pair[0] is self.variants[0]]

    def alone(self, entrant: Entrant) -> Sampled:
        """The same series as `oial run` plays, so that each command reuses the other's games."""
        return Sampled(entrant.rules.variant, self.seed)

    def joint(self, first: Entrant, second: Entrant) -> Paired | None:
        """None for different decks, which share no deals."""
        one, other = first.rules.variant, second.rules.variant
        return Paired(one, other, self.seed, (first.target, second.target)) if one.deck == other.deck else None

    def series_of(self, pairs: Iterable[tuple[Entrant, Entrant]]) -> list[Series]:
        needed = (one for pair in pairs for one in (*map(self.alone, pair), self.joint(*pair)))
        return list(dict.fromkeys(filter(None, needed)))

    def with_evidence(self) -> "ComparePlan":
        """That of a fixed count is known beforehand."""
        known = [] if self.margin else self.series_of(self.pairs())
        return replace(self, evidence=[Evidence(series, self.games) for series in known])


class Side(Estimate, frozen=True, kw_only=True):
    """An entrant, and what a run of it alone would report."""

    label: str
    rules: NamedRules
    games: int | None = None  # Only with a margin, under which variants may stop at different counts.


class Winners(Struct, frozen=True):
    """Of the deals that both variants decide."""

    both: int
    first_only: int
    second_only: int
    neither: int


class TellingDeal(Struct, frozen=True):
    index: int
    scores: tuple[int, int]


class TellingDeals(Struct, frozen=True):
    """The first deals that only one of a pair wins."""

    first_only: list[TellingDeal]
    second_only: list[TellingDeal]


class Pair(Struct, frozen=True):
    """The second variant against the first. Means are not compared if they differ in unit or in direction."""

    first: str
    second: str
    paired: bool
    win_ratio: float | None
    win_ratio_interval: tuple[float, float | None] | None
    win_difference: float | None
    win_difference_interval: tuple[float, float] | None
    wins: Winners | None
    deals: TellingDeals | None
    p_value: float | None
    mean_ratio: float | None = None
    mean_ratio_interval: tuple[float, float | None] | None = None
    mean_difference: float | None = None
    mean_difference_interval: tuple[float, float] | None = None
    mean_verdict: Verdict | None = None
    p_corrected: float | None = 1.0
    win_verdict: Verdict | None = "undecided"
    games: int | None = None  # Only with a margin.

    def without_wins(self) -> "Pair":
        """For scores under which nothing wins."""
        of_wins = [name for name in self.__struct_fields__ if name.startswith(("win", "p_", "deals"))]
        return replace(self, **dict.fromkeys(of_wins))

    def numbers(self) -> dict[str, float | None]:
        """By their names in tables and in MLflow."""
        numbers: dict[str, float | None] = {}
        for name in ("win_ratio", "win_difference", "mean_ratio", "mean_difference"):
            numbers |= with_ends(name, getattr(self, name), getattr(self, f"{name}_interval"))
        numbers |= {"p_value": self.p_value, "p_corrected": self.p_corrected}
        return numbers | {f"wins_{name}": getattr(self.wins, name, None) for name in Winners.__struct_fields__}


class CompareResult(Struct, frozen=True):
    seed: int
    games: int
    variants: list[Side]
    comparisons: list[Pair]
    verdict: str = ""  # In words.
    games_reused: int = 0
    engine: str = ""
    margin: float | None = None
    on: Quantity | None = None
    decided: bool | None = None  # Whether every pair was, before the cap.

    def sides(self, pair: Pair) -> tuple[Side, Side]:
        by_label = {side.label: side for side in self.variants}
        return by_label[pair.first], by_label[pair.second]

    @property
    def clearest(self) -> Pair:
        """The pair whose win rates are most surely different, or else the first."""
        return min(self.comparisons, key=lambda pair: 1 if pair.p_value is None else pair.p_value)

    def relabelled(self, labels: Sequence[str]) -> "CompareResult":
        new = {side.label: label for side, label in zip(self.variants, labels, strict=True)}
        pairs = [replace(pair, first=new[pair.first], second=new[pair.second]) for pair in self.comparisons]
        return replace(self, variants=[replace(one, label=new[one.label]) for one in self.variants], comparisons=pairs)


def answer(plan: ComparePlan, tallies: Mapping[Series, Counts]) -> CompareResult:
    sides = {one.label: side_of(one, tallies[plan.alone(one)]) for one in plan.variants}
    bonferroni_level, pairs = 1 - (1 - LEVEL) / len(plan.pairs()), []
    for first, second in plan.pairs():
        both = sides[first.label], sides[second.label]
        pairs.append(compared(*both, plan.joint(first, second), tallies, bonferroni_level))
    for place, corrected in enumerate(holm([pair.p_value or 1 for pair in pairs])):
        direction = "better" if (pairs[place].win_difference or 0) > 0 else "worse"
        verdict = direction if corrected < 1 - LEVEL else "undecided"
        pairs[place] = replace(pairs[place], p_corrected=corrected, win_verdict=verdict)
    return CompareResult(plan.seed, plan.games, list(sides.values()), pairs)


def compared(first: Side, second: Side, series: Paired | None, tallies: Mapping[Series, Counts], level: float) -> Pair:
    """`level` is for the verdict on the means. That on the wins is left to the caller."""
    joint, games = _Joint(series, tallies[series]) if series else None, first.undecided + sum(first.histogram.values())
    return (_compare_undecided if first.undecided or second.undecided else _compare)(first, second, joint, games, level)


def side_of(entrant: Entrant, tally: Counts) -> Side:
    return Side(**asdict(estimate(tally, entrant.target)), label=entrant.label, rules=entrant.rules)


class _Joint(NamedTuple):
    series: Paired
    tally: Counts

    def winners(self) -> Counter[tuple[int, int]]:
        """The decided deals, by whether the first variant won and whether the second did."""
        table: Counter[tuple[int, int]] = Counter()
        for outcome, count in self.tally.histogram.items():
            if not self.series.is_undecided(outcome):
                table[self.series.wins(outcome)] += count
        return table

    def supposing(self, *assumed: int) -> "_Joint":
        """As if each variant's undecided games had the score that is assumed for it."""
        histogram: Counter[int] = Counter()
        for outcome, count in self.tally.histogram.items():
            sides = zip(self.series.variants, self.series.scores(outcome), assumed, strict=True)
            first, second = (instead if variant.is_undecided(score) else score for variant, score, instead in sides)
            histogram[self.series.base * first + second] += count
        return _Joint(self.series, dataclasses.replace(self.tally, histogram=histogram))

    def deals(self, *wins: bool) -> list[TellingDeal]:
        won = (best for best in self.tally.best if self.series.wins(best.outcome) == wins)
        return [TellingDeal(best.game, self.series.scores(best.outcome)) for best in won]

    def scores(self, *sides: Side) -> contrast.Joint:
        """The joint table, once its margins are seen to equal the histograms."""
        for place, side in enumerate(sides):
            self.series.require_margin(self.tally, place, side.histogram, side.label)
        return {self.series.scores(outcome): games for outcome, games in self.tally.histogram.items()}


def _compare(first: Side, second: Side, joint: _Joint | None, games: int, strict_level: float) -> Pair:
    return _with_means(_compare_wins(first, second, joint, games), first, second, joint, strict_level)


def _compare_undecided(first: Side, second: Side, joint: _Joint | None, games: int, strict_level: float) -> Pair:
    """What holds both if all undecided games end in the first variant's favour, and if all end in the second's."""
    extremes = []
    for places in ((0, -1), (-1, 0)):
        assumed = [side.rules.variant.scale[place] for side, place in zip((first, second), places, strict=True)]
        sides = _supposing(first, assumed[0], games), _supposing(second, assumed[1], games)
        extremes.append(_compare(*sides, joint and joint.supposing(*assumed), games, strict_level))
    low, high = extremes
    leans_one_way = (low.win_difference or 0) * (high.win_difference or 0) > 0

    def widened(name: str) -> Any:
        lows, highs = zip(getattr(low, name), getattr(high, name), strict=True)
        return min(lows), None if None in highs else max(highs)

    pair = Pair(
        *(first.label, second.label, low.paired),
        *(second.wins / first.wins if first.wins else None, widened("win_ratio_interval")),
        *(second.win_rate - first.win_rate, widened("win_difference_interval")),
        *(_winners(joint.winners()) if joint else None, low.deals),
        p_value=max(low.p_value or 1, high.p_value or 1) if leans_one_way else 1.0,
    )
    if low.mean_verdict is None or first.mean is None or second.mean is None:
        return pair
    return replace(
        pair,
        mean_ratio=second.mean / first.mean if first.mean else None,
        mean_ratio_interval=widened("mean_ratio_interval"),
        mean_difference=second.mean - first.mean,
        mean_difference_interval=widened("mean_difference_interval"),
        mean_verdict=low.mean_verdict if low.mean_verdict == high.mean_verdict else "undecided",
    )


def _supposing(side: Side, score: int, games: int) -> Side:
    """As if its undecided games had this score."""
    histogram = Counter(side.histogram) + Counter({score: side.undecided})
    tally = Counts(Sampled(side.rules.variant, 0), Span(0, games), histogram, 0, ())
    return side_of(Entrant(side.label, side.rules, side.target), tally)


def _winners(table: Counter[tuple[int, int]]) -> Winners:
    return Winners(table[1, 1], table[1, 0], table[0, 1], table[0, 0])


def _compare_wins(first: Side, second: Side, joint: _Joint | None, games: int) -> Pair:
    if joint is None:
        rates = [MeanEstimate(side.win_rate, *side.win_interval) for side in (first, second)]
        ratio, difference = contrast.unpaired_ratio(*rates), contrast.unpaired_difference(*rates)
        wins, deals, p_value = None, None, fisher_test(first.wins, second.wins, games)
    else:
        table = joint.winners()
        ratio, difference = contrast.paired_ratio(table, _WON_OR_LOST), contrast.paired_difference(table, _WON_OR_LOST)
        wins = _winners(table)
        p_value = mcnemar_test(wins.first_only, wins.second_only)
        deals = TellingDeals(joint.deals(True, False), joint.deals(False, True))
    estimates = ratio.value, ratio[1:], difference.mean, difference[1:]
    return Pair(first.label, second.label, joint is not None, *estimates, wins, deals, p_value)


def _with_means(pair: Pair, first: Side, second: Side, joint: _Joint | None, strict_level: float) -> Pair:
    """The verdict rests on an interval at `strict_level`, which corrects it for the number of comparisons."""
    scores = joint.scores(first, second) if joint else None
    one, other = first.rules.variant, second.rules.variant
    if (one.unit, one.higher_is_better) != (other.unit, other.higher_is_better):
        return pair
    scales, levels = (one.scores, other.scores), (LEVEL, strict_level)
    if scores:
        ratio = contrast.paired_ratio(scores, scales)
        difference, strict = (contrast.paired_difference(scores, scales, level) for level in levels)
    else:
        sides = first, second
        means = [[mean_interval(side.histogram, side.rules.variant.scores, at) for side in sides] for at in levels]
        ratio = contrast.unpaired_ratio(*means[0])
        difference, strict = (contrast.unpaired_difference(*both) for both in means)
    direction = "better" if (difference.mean > 0) == one.higher_is_better else "worse"
    return replace(
        pair,
        mean_ratio=ratio.value,
        mean_ratio_interval=ratio[1:],
        mean_difference=difference.mean,
        mean_difference_interval=difference[1:],
        mean_verdict="undecided" if strict.low <= 0 <= strict.high else direction,
    )
