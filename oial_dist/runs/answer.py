"""A run's request, and the numbers that follow from it and its tally alone."""

from collections.abc import Mapping, Sequence
from typing import Any

from oial_dist.errors import InputError
from oial_dist.games.variant import Variant
from oial_dist.model.scoring import count_wins, score_scale, why_impossible
from oial_dist.model.tally import Tally, format_checksum
from oial_dist.stats.fit import fit_law
from oial_dist.stats.intervals import mean_interval, stopped_interval, win_interval, wins_for_precision


def wins_to_stop_at(wins: int | None, precision: float | None) -> int | None:
    """Both stop rules come down to a number of wins, and the first to be met ends the run."""
    return min(filter(None, [wins, wins_for_precision(precision) if precision else None]), default=None)


def require_possible_win(label: str, variant: Variant, target: int) -> None:
    """Refuse to search for a win that the rules exclude."""
    if reason := why_impossible(variant, target):
        easiest = next(score for score in score_scale(variant) if not why_impossible(variant, score))
        raise InputError(
            f"{label}: a win is impossible, since {reason}. Leave out the stop rule, or give target={easiest} or more."
        )


def answer(request: Mapping[str, Any], tallies: Sequence[Tally]) -> dict[str, Any]:
    """What a run reports of its games. An audit calls this again to check a stored result."""
    (tally,) = tallies
    variant, games, target = tally.series.variants[0], tally.span.size, request["target"]
    wins = count_wins(tally.histogram, variant, target)
    stopped = wins == request["until_wins"]
    mean = mean_interval(tally.histogram, score_scale(variant))
    return {
        "games": games,
        "histogram": {str(score): count for score, count in tally.histogram.items()},
        "target": target,
        "wins": wins,
        "win_rate": wins / games,
        "win_interval": list((stopped_interval if stopped else win_interval)(wins, games)),
        "impossible": why_impossible(variant, target),
        "stopped_at": games - 1 if stopped else None,
        "mean": mean.mean,
        "mean_interval": [mean.low, mean.high],
        "checksum": format_checksum(tally.checksum),
        "best": [{"index": best.game, "score": best.outcome} for best in tally.best],
    }


def check_against_law(tally: Tally, law: Mapping[int, int], target: int) -> dict[str, Any]:
    """The verdict on a sample whose exact law is known, and the win rate that the law gives."""
    exact_rate = count_wins(law, tally.series.variants[0], target) / sum(law.values())
    return fit_law(tally.histogram, law).to_dict() | {"win_rate": exact_rate}
