"""The two-deck matching games, one game a bit."""

from oial_dist.engines.sliced.planes import CardRow, Count, differ, everybody
from oial_dist.engines.sliced.vectors import Value, Variable, break_if, loop

_SCORE_BITS = 6


def until_miss(_rules: None, block: Value, size: Value, first_at: Value, second_at: Value, scores_at: Value) -> None:
    first, second, pairs = CardRow.at(first_at), CardRow.at(second_at), Count(_SCORE_BITS)
    unbroken = Variable(everybody())
    for position in loop(0, size):
        unbroken.value &= ~differ(first[position], second[position])
        break_if(unbroken.value.is_zero())
        pairs.increase(unbroken.value)
    pairs.write(scores_at, block)


def all_pairs(_rules: None, block: Value, size: Value, first_at: Value, second_at: Value, scores_at: Value) -> None:
    first, second, pairs = CardRow.at(first_at), CardRow.at(second_at), Count(_SCORE_BITS)
    for position in loop(0, size):
        pairs.increase(~differ(first[position], second[position]))
    pairs.write(scores_at, block)
