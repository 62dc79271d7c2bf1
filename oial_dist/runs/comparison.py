"""A comparison's request, and the numbers that follow from it and its tallies alone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from oial_dist.errors import CheckError
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.scoring import score_scale
from oial_dist.model.series import Paired, Sampled, Series
from oial_dist.model.tally import Tally
from oial_dist.model.validation import parse_variant
from oial_dist.runs import answer as single
from oial_dist.stats import contrast
from oial_dist.stats.contrast import Difference, Ratio
from oial_dist.stats.intervals import LEVEL, MeanEstimate, mean_interval
from oial_dist.stats.tails import fisher_test, holm, mcnemar_test

_WON_OR_LOST = range(2), range(2)


class Entrant(NamedTuple):
    """One of the variants compared. No two have the same label."""

    label: str
    name: str
    variant: Variant
    target: int

    def to_dict(self) -> dict[str, Any]:
        return {"label": self.label, "rules": {"name": self.name} | self.variant.to_dict(), "target": self.target}


class Plan(NamedTuple):
    entrants: tuple[Entrant, ...]
    games: int
    seed: int
    all_pairs: bool  # Otherwise each is held against the first.

    @classmethod
    def from_request(cls, request: Mapping[str, Any]) -> "Plan":
        entrants = tuple(
            Entrant(one["label"], one["rules"]["name"], parse_variant(one["rules"]), one["target"])
            for one in request["variants"]
        )
        return cls(entrants, request["games"], request["seed"], request["all_pairs"])

    def to_request(self) -> dict[str, Any]:
        return {
            "variants": [entrant.to_dict() for entrant in self.entrants],
            "games": self.games,
            "seed": self.seed,
            "all_pairs": self.all_pairs,
            "evidence": [{"series": series.to_dict(), "games": self.games} for series in self.series()],
        }

    def pairs(self) -> list[tuple[Entrant, Entrant]]:
        every = combinations(self.entrants, 2)
        return [pair for pair in every if self.all_pairs or pair[0] is self.entrants[0]]

    def alone(self, entrant: Entrant) -> Sampled:
        """The same series as `oial run` plays, so that each command reuses the other's games."""
        return Sampled(entrant.variant, self.seed)

    def joint(self, first: Entrant, second: Entrant) -> Paired | None:
        """None for different decks, which share no deals."""
        if first.variant.deck != second.variant.deck:
            return None
        return Paired(first.variant, second.variant, self.seed, (first.target, second.target))

    def series(self) -> list[Series]:
        """All that must be played, once each."""
        needed = (one for pair in self.pairs() for one in (*map(self.alone, pair), self.joint(*pair)))
        return list(dict.fromkeys(filter(None, needed)))


class _Side(NamedTuple):
    """An entrant, its games and what a run of it alone would report."""

    entrant: Entrant
    tally: Tally
    report: dict[str, Any]

    @property
    def win_rate(self) -> MeanEstimate:
        return MeanEstimate(self.report["win_rate"], *self.report["win_interval"])

    @property
    def scale(self) -> range:
        return score_scale(self.entrant.variant)


def answer(request: Mapping[str, Any], tallies: Sequence[Tally]) -> dict[str, Any]:
    """What a comparison reports of its games. An audit calls this again to check a stored result."""
    plan = Plan.from_request(request)
    tally_of = {tally.series: tally for tally in tallies}
    sides = {}
    for entrant in plan.entrants:
        tally = tally_of[plan.alone(entrant)]
        report = single.answer({"target": entrant.target, "until_wins": None}, [tally])
        del report["games"], report["stopped_at"]
        sides[entrant] = _Side(entrant, tally, report)

    pairs = plan.pairs()
    bonferroni_level = 1 - (1 - LEVEL) / len(pairs)
    comparisons: list[dict[str, Any]] = []
    for first, second in pairs:
        both, series = (sides[first], sides[second]), plan.joint(first, second)
        joint = tally_of[series] if series else None
        comparisons.append(
            {"first": first.label, "second": second.label, "paired": joint is not None}
            | _compare_wins(*both, joint)
            | _compare_means(*both, joint, bonferroni_level)
        )
    for one, corrected in zip(comparisons, holm([one["p_value"] for one in comparisons]), strict=True):
        direction = "better" if one["win_difference"] > 0 else "worse"
        one |= {"p_corrected": corrected, "win_verdict": direction if corrected < 1 - LEVEL else "undecided"}
    variants = [side.entrant.to_dict() | side.report for side in sides.values()]
    return {"seed": plan.seed, "games": plan.games, "variants": variants, "comparisons": comparisons}


def _compare_wins(first: _Side, second: _Side, joint: Tally | None) -> dict[str, Any]:
    if joint is None:
        rates = first.win_rate, second.win_rate
        p_value = fisher_test(first.report["wins"], second.report["wins"], first.tally.span.size)
        estimates = _estimates("win", contrast.unpaired_ratio(*rates), contrast.unpaired_difference(*rates))
        return estimates | {"wins": None, "deals": None, "p_value": p_value}
    assert isinstance(joint.series, Paired)
    table: Counter[tuple[int, int]] = Counter()
    for outcome, games in joint.histogram.items():
        table[joint.series.wins(outcome)] += games
    ratio, difference = contrast.paired_ratio(table, _WON_OR_LOST), contrast.paired_difference(table, _WON_OR_LOST)
    return _estimates("win", ratio, difference) | {
        "wins": {"both": table[1, 1], "first_only": table[1, 0], "second_only": table[0, 1], "neither": table[0, 0]},
        "deals": {"first_only": list(_deals(joint, (True, False))), "second_only": list(_deals(joint, (False, True)))},
        "p_value": mcnemar_test(table[1, 0], table[0, 1]),
    }


def _compare_means(first: _Side, second: _Side, joint: Tally | None, strict_level: float) -> dict[str, Any]:
    """The verdict rests on an interval at `strict_level`, which corrects it for the number of comparisons."""
    scores = _joint_scores(first, second, joint) if joint else None
    game = GAMES[first.entrant.variant.game]
    if game.unit != GAMES[second.entrant.variant.game].unit:
        return _estimates("mean", None, None) | {"mean_verdict": None}
    scales, levels = (first.scale, second.scale), (LEVEL, strict_level)
    if scores:
        ratio = contrast.paired_ratio(scores, scales)
        difference, strict = (contrast.paired_difference(scores, scales, level) for level in levels)
    else:
        means = [[mean_interval(side.tally.histogram, side.scale, at) for side in (first, second)] for at in levels]
        ratio = contrast.unpaired_ratio(*means[0])
        difference, strict = (contrast.unpaired_difference(*pair) for pair in means)
    direction = "better" if (difference.value > 0) == game.higher_is_better else "worse"
    verdict = "undecided" if strict.low <= 0 <= strict.high else direction
    return _estimates("mean", ratio, difference) | {"mean_verdict": verdict}


def _estimates(of: str, ratio: Ratio | None, difference: Difference | None) -> dict[str, Any]:
    return {
        f"{of}_ratio": ratio and ratio.value,
        f"{of}_ratio_interval": ratio and [ratio.low, ratio.high],
        f"{of}_difference": difference and difference.value,
        f"{of}_difference_interval": difference and [difference.low, difference.high],
    }


def _deals(joint: Tally, wins: tuple[bool, bool]) -> Iterator[dict[str, Any]]:
    assert isinstance(joint.series, Paired)
    for best in joint.best:
        if joint.series.wins(best.outcome) == wins:
            yield {"index": best.game, "scores": list(Paired.scores(best.outcome))}


def _joint_scores(first: _Side, second: _Side, joint: Tally) -> contrast.Joint:
    """The joint table, once its margins are seen to equal the histograms, which may come from other engines or days."""
    scores = {Paired.scores(outcome): games for outcome, games in joint.histogram.items()}
    for place, side in enumerate((first, second)):
        margin: Counter[int] = Counter()
        for pair, games in scores.items():
            margin[pair[place]] += games
        if margin != Counter(side.tally.histogram):
            raise CheckError(
                f"series {joint.series.key} and {side.tally.series.key} give {side.entrant.label} different scores "
                "on the same deals. `oial audit --all --full` finds the games at fault."
            )
    return scores
