"""The two-deck matching games, one game a bit."""

from oial_dist.kernels.sliced.planes import Count, Row, everybody, matches
from oial_dist.kernels.sliced.preference import Rules
from oial_dist.kernels.sliced.vectors import Value, Variable, break_if, loop


def until_miss(rules: Rules, block: Value, size: Value, first_at: Value, second_at: Value, scores_at: Value) -> None:
    first, second, pairs = Row.at(first_at), Row.at(second_at), Count(rules.score_bits)
    unbroken = Variable(everybody())
    for position in loop(0, size):
        unbroken.value &= matches(first[position], second[position], "both")
        break_if(unbroken.value.is_zero())
        pairs.increase(unbroken.value)
    pairs.write(scores_at, block)


def all_pairs(rules: Rules, block: Value, size: Value, first_at: Value, second_at: Value, scores_at: Value) -> None:
    first, second, pairs = Row.at(first_at), Row.at(second_at), Count(rules.score_bits)
    for position in loop(0, size):
        pairs.increase(matches(first[position], second[position], "both"))
    pairs.write(scores_at, block)
