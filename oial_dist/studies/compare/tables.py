"""A comparison's pairs as a table for a paper."""

from oial_dist.present import rounding, text
from oial_dist.present.rounded_tables import RoundedTable
from oial_dist.stats.tails import SMALLEST_P
from oial_dist.studies.compare import wording
from oial_dist.studies.compare.numbers import Pair, Result
from oial_dist.studies.odds_table import INTERVAL, MEAN_INTERVAL

_VERDICTS = {"better": "more often", "worse": "less often", "undecided": "cannot tell"}


def pair_table(caption: str, result: Result) -> RoundedTable:
    pairs = result.comparisons
    tests = dict.fromkeys("McNemar's" if pair.paired else "Fisher's" for pair in pairs)
    corrected = f", corrected for {len(pairs)} comparisons by Holm's method" if len(pairs) > 1 else ""
    note = (
        "The ratio is that of the win rates, and the difference that of the mean scores. "
        f"p is from {' or '.join(tests)} exact test of the wins{corrected}."
    )
    return RoundedTable.of(caption, map(_cells, pairs), ["name", "against", "wins", INTERVAL, MEAN_INTERVAL], note)


def _cells(pair: Pair) -> dict[str, str]:
    ratio, means = wording.ratio(pair.win_ratio, pair.win_ratio_interval), ("", "")
    if pair.mean_difference is not None and pair.mean_difference_interval:
        means = rounding.mean(pair.mean_difference, pair.mean_difference_interval)
    is_bound = pair.p_value <= SMALLEST_P
    p_value = f"< {text.figure(pair.p_corrected, 2, text.UP)}" if is_bound else text.figure(pair.p_corrected, 2)
    named = {"name": pair.second, "against": pair.first, "wins": _VERDICTS[pair.win_verdict]}
    wins = {"ratio": ratio[0], INTERVAL: ratio[1], "p": p_value}
    return named | wins | {"difference": means[0], MEAN_INTERVAL: means[1]}
