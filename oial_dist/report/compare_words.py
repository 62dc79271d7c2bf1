"""A comparison's verdicts and estimates in plain words. Each speaks of a pair's second variant against its first."""

from collections.abc import Mapping
from typing import Any

from oial_dist.games.registry import GAMES
from oial_dist.model.validation import parse_variant
from oial_dist.report import text
from oial_dist.stats.tails import SMALLEST_P

Line = Mapping[str, Any]

_SUMMARISED_IN_FULL = 3
_LABEL_END = 20
_TINY = 1e-6  # Below this, decimals give way to a power of ten.


def sides(result: Line, pair: Line) -> tuple[Line, Line]:
    by_label = {variant["label"]: variant for variant in result["variants"]}
    return by_label[pair["first"]], by_label[pair["second"]]


def unit(variant: Line) -> str:
    return GAMES[variant["rules"]["game"]].unit


def shortened(label: str) -> str:
    """A label that leaves room beside it. Labels differ at their ends, so the middle goes."""
    return label if len(label) <= 2 * _LABEL_END + 1 else f"{label[:_LABEL_END]}…{label[-_LABEL_END:]}"


def summary(result: Line) -> str:
    """The whole comparison in one line."""
    pairs = result["comparisons"]
    if len(pairs) == 1:
        return verdict(result, pairs[0])
    if len(pairs) <= _SUMMARISED_IN_FULL:
        return " ".join(_on_wins(result, pair) for pair in pairs)
    decided = sum(pair["win_verdict"] != "undecided" for pair in pairs)
    return f"Win rates are shown to differ in {decided} of {len(pairs)} comparisons."


def verdict(result: Line, pair: Line) -> str:
    first, second = sides(result, pair)
    if _same_rules(first, second):
        return _on_wins(result, pair)
    if pair["mean_verdict"] is None:
        on_means = f"Mean scores are not compared, since one counts {unit(first)} and the other {unit(second)}."
    elif pair["mean_verdict"] == "undecided":
        on_means = "No difference in mean score is shown."
    else:
        subject = f"The mean score of {pair['second']}" if pair["win_verdict"] == "undecided" else "Its mean score"
        on_means = (
            f"{subject} is {pair['mean_verdict']} by {text.figure(abs(pair['mean_difference']), 2)} {unit(first)}."
        )
    return f"{_on_wins(result, pair)} {on_means}"


def _same_rules(first: Line, second: Line) -> bool:
    return parse_variant(first["rules"]) == parse_variant(second["rules"])


def _on_wins(result: Line, pair: Line) -> str:
    first, second = sides(result, pair)
    a, b = pair["first"], pair["second"]
    if _same_rules(first, second):
        return f"{b} has the same rules as {a}, and shows no difference."
    if not first["wins"] and not second["wins"]:
        return f"Neither {b} nor {a} won a game."
    if pair["win_verdict"] == "undecided":
        return f"No difference is shown in how often {b} and {a} win."
    if not first["wins"]:
        return f"{b} wins more often than {a}, which won no game."
    if not second["wins"]:
        return f"{b} won no game, and wins less often than {a}."
    ratio = pair["win_ratio"]
    if not 0.1 < ratio < 2:
        return f"{b} wins {text.figure(ratio, 2)} times as often as {a}."
    return f"{b} wins {text.percent(abs(ratio - 1), 2)} {'more' if ratio > 1 else 'less'} often than {a}."


def odds(variant: Line) -> tuple[str, str]:
    """A variant's odds, and their interval."""
    if variant["impossible"]:
        return "cannot win", ""
    rate, interval = variant["win_rate"], variant["win_interval"]
    return text.odds(rate, interval), text.odds_interval(rate, interval)


def ratio(pair: Line, of: str) -> tuple[str, str]:
    """The ratio of `win` rates or of `mean` scores, and its interval."""
    value, (low, high) = pair[f"{of}_ratio"], pair[f"{of}_ratio_interval"]
    if high is None:
        return "no estimate", f"at least {text.figure(low)}" if low else "any ratio"
    digits = text.digits_to_tell(value, low, high)
    return text.figure(value, digits), f"{text.figure(low, digits)} to {text.figure(high, digits)}"


def difference(pair: Line, of: str, per: int = 1) -> tuple[str, str]:
    """The difference of `win` rates or of `mean` scores over `per` games, and its interval."""
    value, low, high = (per * part for part in (pair[f"{of}_difference"], *pair[f"{of}_difference_interval"]))
    shown, ends = text.estimate(value, (low, high))
    if max(abs(low), abs(high)) < _TINY:
        shown, ends = text.figure(value), f"{text.figure(low)} to {text.figure(high)}"
    return "+" * (value > 0) + shown, ends


def test(result: Line, pair: Line) -> str:
    name = "McNemar's exact test" if pair["paired"] else "Fisher's exact test"
    told, count = f"{name} of the wins, {text.p_value(pair['p_value'])}", len(result["comparisons"])
    corrected = text.p_value(pair["p_corrected"])
    if pair["p_value"] <= SMALLEST_P:  # It is only a bound, and so is its multiple.
        corrected = corrected.replace("=", "<")
    return told if count == 1 else f"{told}; corrected for {count} comparisons (Holm), {corrected}"


def pairing(pair: Line) -> dict[str, str]:
    """Labelled lines on who won which deals."""
    if not pair["paired"]:
        return {"unpaired": "the decks differ, so the two played different deals and are compared as independent"}
    wins = pair["wins"]
    are_told_apart = shortened(pair["first"]) != shortened(pair["second"])
    lines = {"both won": text.counted(wins["both"], "deal")}
    for side in ("first", "second"):
        count, indices = wins[f"{side}_only"], [str(deal["index"]) for deal in pair["deals"][f"{side}_only"]]
        listed = f": {', '.join(indices)}{', ...' * (count > len(indices))}" if indices else ""
        lines[f"only {shortened(pair[side])}" if are_told_apart else f"only the {side}"] = (
            text.counted(count, "deal") + listed
        )
    return lines
