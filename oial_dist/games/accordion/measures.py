"""What can be scored in a game besides its piles. None of these has a natural win."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from oial_dist.games.accordion.rules import Rules
from oial_dist.games.steps import Step


class Measure(NamedTuple):
    unit: str
    higher_is_better: bool
    of_game: Callable[[Rules, Sequence[Step]], int]


def _piles(_rules: Rules, steps: Sequence[Step]) -> int:
    return len(steps[-1].row)


def _moves(_rules: Rules, steps: Sequence[Step]) -> int:
    return sum(step.move is not None for step in steps)


def _widest_row(_rules: Rules, steps: Sequence[Step]) -> int:
    return max(len(step.row) for step in steps)


def _longest_cascade(_rules: Rules, steps: Sequence[Step]) -> int:
    return max(Counter(step.dealt for step in steps if step.move).values(), default=0)


def _choices(rules: Rules, steps: Sequence[Step]) -> int:
    return sum(len(rules.legal_moves(before)) > 1 for before, step in pairwise(steps) if step.move)


# The fixed player's kernel knows them by their places.
MEASURES = {
    "piles": Measure("piles", False, _piles),
    "moves": Measure("moves", True, _moves),
    "widest_row": Measure("piles at the widest", False, _widest_row),
    "longest_cascade": Measure("moves in one cascade", True, _longest_cascade),
    "choices": Measure("choices", True, _choices),
}
