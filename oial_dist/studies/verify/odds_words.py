"""The check of a published chance in words: how it was read, what was assumed, and what we find."""

import re

from oial_dist.base.chances import StatedChance
from oial_dist.present import rounding, text
from oial_dist.stats.fit import FAIL_LEVEL
from oial_dist.studies.verify.by_odds import bears_out
from oial_dist.studies.verify.numbers import OfOdds

_MOST_GAMES_ADVISED = 10**11


def our_odds(result: OfOdds) -> rounding.Rounded:
    return (rounding.odds if _is_one_in(result) else rounding.share)(result.win_rate, result.win_interval)


def odds_facts(result: OfOdds) -> dict[str, str]:
    assert result.rules
    source = f"from {text.counted(result.games, 'game')} of ours" if result.games else "by the exact law"
    return {
        "read as": _reading(result),
        "assumed": _assumption(result),
        "a win": text.win_in_words(result.rules.variant, result.target),
        "we find": f"{our_odds(result)}, {source}",
        "fit": f"{text.p_value(result.p_value or 0)}; a true figure fails at most {text.one_in(FAIL_LEVEL)} times",
        "to tell": _doubt(result) if result.verdict == "inconclusive" else "",
    }


def _is_one_in(result: OfOdds) -> bool:
    """Whether it was published as `1 in N`, so that we can answer in kind."""
    return bool(re.search(r"(?i)(?<![\w.,])(1|one)( ?/|\W[a-z ]*(in|of)\b)", result.published))


def _reading(result: OfOdds) -> str:
    low, high = result.published_rounding
    if low == high:
        return "a figure that is not rounded"
    if low and _is_one_in(result):
        return f"rounded from between 1 in {1 / high:,.13g} and 1 in {1 / low:,.13g}"
    return f"rounded from between {100 * low:.15g}% and {100 * high:.15g}%"


def _assumption(result: OfOdds) -> str:
    if result.published_error:
        return "its ± is a 95% interval, and so --games can only set the size of our own sample"
    if result.published_games:
        return f"it comes from a sample of {text.counted(result.published_games, 'game')}"
    return "it has no error of sampling. If it comes from a sample, give the size of that with --games"


def _doubt(result: OfOdds) -> str:
    figure = StatedChance(result.published_rate, result.published_rounding, result.published_error)
    has_enough = result.games_to_pass and not 0 < result.games < result.games_to_pass
    if has_enough and not bears_out(figure, result.win_rate):
        return "what we find lies outside the figure, though chance on either side may explain that"
    return f"nothing is amiss so far, but a pass takes {_remedy(result)}"


def _remedy(result: OfOdds) -> str:
    if not (needed := result.games_to_pass):
        return "more games behind the published figure"
    if needed <= result.games:
        return "fewer undecided games" if result.undecided else "more games of ours"
    rare = ". `oial rare` estimates odds as long as these" if needed > _MOST_GAMES_ADVISED else ""
    return f"a larger sample of ours, as in games={needed:,}{rare}"
