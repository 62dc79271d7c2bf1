"""A comparison's verdicts and estimates in plain words. Each speaks of a pair's second variant against its first."""

from collections.abc import Iterator

from oial_dist.present import rounding, text
from oial_dist.present.rounding import Rounded
from oial_dist.stats.tails import SMALLEST_P
from oial_dist.studies.compare.numbers import ComparePlan, CompareResult, Pair

SUMMARISED_IN_FULL = 3
_LONGEST_LABEL = 24  # A longer name would push all lines to the right.
_MEASURED = {"wins": "win rate", "mean": "mean score"}


def summary(result: CompareResult) -> str:
    """The whole comparison in one line."""
    pairs = result.comparisons
    on = result.on or ("wins" if pairs[0].win_verdict else "mean")
    if len(pairs) == 1:
        return verdict(result, pairs[0])
    if len(pairs) <= SUMMARISED_IN_FULL:
        return " ".join((_on_means if on == "mean" else _on_wins)(result, pair) for pair in pairs)
    verdicts = [pair.mean_verdict if on == "mean" else pair.win_verdict for pair in pairs]
    differing, ties = verdicts.count("better") + verdicts.count("worse"), verdicts.count("equivalent")
    told = f"{_MEASURED[on].capitalize()}s are shown to differ in {differing} of {len(pairs)} comparisons"
    return f"{told}, and to be within {text.share_as_typed(result.margin)} in {ties}." if result.margin else f"{told}."


def verdict(result: CompareResult, pair: Pair) -> str:
    first, second = (side.rules.variant for side in result.sides(pair))
    if pair.win_verdict is None:
        return _on_means(result, pair)
    if first == second:
        return _on_wins(result, pair)
    subject = "Its mean score" if pair.win_verdict in ("better", "worse") else None
    return f"{_on_wins(result, pair)} {_on_means(result, pair, subject)}"


def _on_means(result: CompareResult, pair: Pair, subject: str | None = None) -> str:
    first, second = (side.rules.variant for side in result.sides(pair))
    if first.unit != second.unit:
        return f"Mean scores are not compared, since one counts {first.unit} and the other {second.unit}."
    if any(side.mean is None for side in result.sides(pair)):
        return "Mean scores are not compared, since one has no decided game."
    if pair.mean_difference is None:
        return f"Mean scores are not compared, since more {first.unit} are better in one and worse in the other."
    if pair.mean_verdict == "undecided":
        return f"No difference in mean score is shown{f' for {pair.second}' * bool(result.comparisons[1:])}."
    subject = subject or f"The mean score of {pair.second}"
    if pair.mean_verdict == "equivalent":
        return f"{subject} is that of {pair.first}, to within {text.share_as_typed(result.margin or 0)}."
    if result.margin:  # Play ended as soon as the sign was clear, but not the size.
        return f"{subject} is {pair.mean_verdict} than that of {pair.first}."
    return f"{subject} is {pair.mean_verdict} by {text.figure(abs(pair.mean_difference), 2)} {first.unit}."


def _on_wins(result: CompareResult, pair: Pair) -> str:
    (first, second), a, b, ratio = result.sides(pair), pair.first, pair.second, pair.win_ratio
    if (first.rules.variant, first.target) == (second.rules.variant, second.target):
        return f"{b} has the same rules as {a}, and shows no difference."
    if pair.win_verdict == "equivalent":
        return f"{b} wins as often as {a}, to within {text.share_as_typed(result.margin or 0)}."
    if not (first.wins or second.wins or first.undecided or second.undecided):
        return f"Neither {b} nor {a} won a game."
    if pair.win_verdict == "undecided":
        return f"No difference is shown in how often {b} and {a} win."
    if first.undecided or second.undecided or result.margin:
        return f"{b} wins {'more' if pair.win_verdict == 'better' else 'less'} often than {a}."
    if ratio is None:
        return f"{b} wins more often than {a}, which won no game."
    if not second.wins:
        return f"{b} won no game, and wins less often than {a}."
    if not 0.1 < ratio < 2:
        return f"{b} wins {text.figure(ratio, 2)} times as often as {a}."
    return f"{b} wins {text.percent(abs(ratio - 1), 2)} {'more' if ratio > 1 else 'less'} often than {a}."


def ratio(value: float | None, interval: tuple[float, float | None] | None) -> Rounded:
    low, high = interval or (0, None)
    if value is None or high is None:
        return Rounded("no estimate", f"at least {rounding.bound(low, text.DOWN)}" if low else "any ratio")
    return rounding.ratio(value, (low, high))


def difference(value: float, interval: tuple[float, float], per: int = 1) -> Rounded:
    """Over `per` games."""
    shown, ends = rounding.mean(per * value, [per * end for end in interval])
    return Rounded(f"+{shown}" if value > 0 else shown, ends)


def test(result: CompareResult, pair: Pair) -> str:
    if pair.p_value is None or pair.p_corrected is None:
        return ""
    name = "the sequential" if result.margin else f"{'McNemar' if pair.paired else 'Fisher'}'s exact"
    # The smallest p-value is only a bound, and so is its multiple.
    corrected, count = text.p_value(pair.p_corrected, is_bound=pair.p_value <= SMALLEST_P), len(result.comparisons)
    told = f"{name} test of the wins, {text.p_value(pair.p_value)}"
    if result.margin:
        return f"{told}; corrected for {2 * count} verdicts, {corrected}"
    return told if count == 1 else f"{told}; corrected for {count} comparisons (Holm), {corrected}"


def stop(result: CompareResult) -> str:
    if not result.margin:
        return ""
    if not result.decided:
        return "at the cap, undecided. Raise games to go on, which leaves the verdicts as safe."
    return "when decided, which may be before the size of a difference is known well. The intervals allow for that."


def foreseen_stop(result: CompareResult, plan: ComparePlan) -> str:
    if result.decided:
        return f"when decided, which is foreseen from a trial, and at {plan.games:,} games at the latest"
    return "It is not likely to be decided before the cap, so the cap is priced."


def least_difference(share: float | None, plan: ComparePlan) -> str:
    games, measured = text.counted(plan.games, "game"), _MEASURED[plan.on]
    if share is None:
        return f"A pair has no {'win' if plan.on == 'wins' else 'score'} yet, so what {games} can show is not known."
    if plan.margin:
        return f"{games} would decide four times in five if the {measured}s differ by about {text.percent(share, 2)}"
    return f"{games} would show {measured}s that differ by about {text.percent(share, 2)}, four times in five"


def pairing(pair: Pair) -> Iterator[tuple[str, str]]:
    """Labelled lines on who won which deals."""
    if not pair.paired:
        yield "unpaired", "the decks differ, so the two played different deals and are compared as independent"
    if not (pair.wins and pair.deals):
        return
    yield "both won", text.counted(pair.wins.both, "deal")
    for name, count, deals in (
        (pair.first, pair.wins.first_only, pair.deals.first_only),
        (pair.second, pair.wins.second_only, pair.deals.second_only),
    ):
        indices = ", ".join([*(str(deal.index) for deal in deals), *(["..."] if count > len(deals) else [])])
        won = text.counted(count, "deal") + (indices and f": {indices}")
        yield (f"only {name}", won) if len(name) <= _LONGEST_LABEL else ("only", f"{name} won {won}")
