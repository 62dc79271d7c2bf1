"""A comparison that plays each pair until it is decided, and what a count of games can show."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self

from msgspec.structs import asdict, replace
from scipy.special import ndtri

from oial_dist.series import Counts, Series
from oial_dist.stats.intervals import LEVEL, TAIL
from oial_dist.stats.sequential import Contest
from oial_dist.stats.tails import as_p_value
from oial_dist.studies.compare.numbers import (
    ComparePlan,
    CompareResult,
    Entrant,
    Pair,
    Side,
    Verdict,
    compared,
    side_of,
)
from oial_dist.studies.staged_study import Quantity, estimate_at_any_stop

Tallies = Mapping[Series, Counts]

_POWER = 0.8
_COST_OF_STAKES = 2.5  # The logarithm of the share that the good stakes have, roughly.


class _Duel(NamedTuple):
    """A bet on the second variant, and one on the first. Each takes all undecided games to end against it."""

    second: Contest
    first: Contest

    @classmethod
    def of(cls, plan: ComparePlan, pair: tuple[Entrant, Entrant], tallies: Tallies, on: Quantity) -> Self:
        scales = [range(2) if on == "wins" else one.rules.variant.scores for one in pair]
        winning, joint = [one.rules.variant.winning_scores(one.target) for one in pair], plan.joint(*pair)

        def value(side: int, score: int, is_backed: bool) -> int:
            if pair[side].rules.variant.is_undecided(score):
                return scales[side][0 if is_backed else -1]
            return score in winning[side] if on == "wins" else score

        def bet(side: int, other: int) -> Contest:
            if joint:
                table = Counter[tuple[int, int]]()
                for outcome, games in tallies[joint].histogram.items():
                    scores = joint.scores(outcome)
                    table[value(side, scores[side], True), value(other, scores[other], False)] += games
                return Contest.paired(((*both, games) for both, games in table.items()), scales[side], scales[other])
            histograms = Counter[int](), Counter[int]()
            for one, histogram in zip((side, other), histograms, strict=True):
                for score, games in tallies[plan.alone(pair[one])].histogram.items():
                    histogram[value(one, score, one == side)] += games
            return Contest.unpaired(*histograms, scales[side], scales[other])

        return cls(bet(1, 0), bet(0, 1))

    def intervals(self, tail: float) -> tuple[tuple[float, float | None], tuple[float, float]]:
        """Of the ratio and of the difference, the second to the first."""
        inverse = self.first.lowest_ratio(tail)
        ratio = self.second.lowest_ratio(tail), 1 / inverse if inverse else None
        return ratio, (self.second.lowest_difference(tail), -self.first.lowest_difference(tail))


def _tail(plan: ComparePlan) -> float:
    """Each pair has two verdicts, and each of those can err on two sides. So all hold at once, whatever the margin."""
    return TAIL / (2 * len(plan.pairs()))


def _verdict(plan: ComparePlan, pair: tuple[Entrant, Entrant], duel: _Duel, on: Quantity, tail: float) -> Verdict:
    first, second = pair
    are_equal = first.rules.variant == second.rules.variant and (on == "mean" or first.target == second.target)
    are_hopeless = on == "wins" and all(one.rules.variant.why_no_win(one.target) for one in pair)
    if are_equal or are_hopeless or all(bet.exceeds(1 / (1 + (plan.margin or 0)), tail) for bet in duel):
        return "equivalent"
    more, less = (bet.exceeds(1, tail) for bet in duel)
    if more == less:
        return "undecided"
    return "better" if more == (on == "wins" or first.rules.variant.higher_is_better) else "worse"


def answer(plan: ComparePlan, counts: Sequence[int], look: Callable[[int, Sequence[Series]], Tallies]) -> CompareResult:
    """A pair that is decided stays as it was then, and a variant is played for as long as any of its pairs is."""
    undecided, pairs, latest = dict(enumerate(plan.pairs())), dict[int, Pair](), dict[Series, Counts]()
    tail = _tail(plan)
    for games in counts:
        latest |= look(games, plan.series_of(undecided.values()))
        for place, pair in list(undecided.items()):
            verdict = _verdict(plan, pair, _Duel.of(plan, pair, latest, plan.on), plan.on, tail)
            if verdict != "undecided" or games == plan.games:
                pairs[place] = _pair(plan, undecided.pop(place), latest, games, tail)
        if not undecided:
            break
    sides = []
    for one in plan.variants:
        found, played = estimate_at_any_stop(tally := latest[plan.alone(one)], one.target, TAIL), tally.span.size
        sides.append(Side(**asdict(found), label=one.label, rules=one.rules, games=played))
    ordered = [pair for _, pair in sorted(pairs.items())]
    verdicts = {pair.win_verdict if plan.on == "wins" else pair.mean_verdict for pair in ordered}
    is_decided = verdicts.isdisjoint(["undecided", None])
    return CompareResult(plan.seed, games, sides, ordered, margin=plan.margin, on=plan.on, decided=is_decided)


def _pair(plan: ComparePlan, pair: tuple[Entrant, Entrant], tallies: Tallies, games: int, tail: float) -> Pair:
    """The estimates of a fixed count, with intervals and verdicts that allow for the stopping."""
    first, second = (side_of(one, tallies[plan.alone(one)]) for one in pair)
    found, wins = compared(first, second, plan.joint(*pair), tallies, LEVEL), _Duel.of(plan, pair, tallies, "wins")
    p_value = as_p_value(2 * math.exp(-max(0, *(bet.log_fortune(1) for bet in wins))))
    ratio, difference = wins.intervals(tail)
    found = replace(found, win_ratio_interval=ratio, win_difference_interval=difference, games=games)
    found = replace(found, p_value=p_value, p_corrected=min(1.0, p_value * TAIL / tail))
    if found.mean_verdict:
        means = _Duel.of(plan, pair, tallies, "mean")
        ratio, difference = means.intervals(tail)
        found = replace(found, mean_ratio_interval=ratio, mean_difference_interval=difference)
        found = replace(found, mean_verdict=_verdict(plan, pair, means, "mean", tail))
    return replace(found, win_verdict=_verdict(plan, pair, wins, "wins", tail))


def least_difference(plan: ComparePlan, sample: Tallies) -> float | None:
    """The relative one that the plan's games would show four times in five, in the pair where that is hardest."""
    tail = TAIL / len(plan.pairs())
    deviate = math.sqrt(2 * (_COST_OF_STAKES - math.log(_tail(plan)))) if plan.margin else -ndtri(tail)
    shares = []
    for pair in plan.pairs():
        seen = _Duel.of(plan, pair, sample, plan.on).second
        weights, is_apart = seen.counts / seen.counts.sum(), not (plan.margin or plan.joint(*pair))
        parts = (seen.backed, seen.rival) if is_apart else (seen.backed - seen.rival,)
        if not (level := weights @ (seen.backed + seen.rival) / 2):
            return None
        spread = math.sqrt(max(sum(weights @ (one - weights @ one) ** 2 for one in parts), 1 / plan.games))
        shares.append(float((deviate + ndtri(_POWER)) * spread / math.sqrt(plan.games) / level))
    return max(shares)
