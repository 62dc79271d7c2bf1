"""What each way to settle a row leads to: exactly while few cards are left, and otherwise from sampled games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import factorial

import numpy as np

from oial_dist.base.errors import InputError, RunError
from oial_dist.cards import Card
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.accordion.scalar.expert import play_out
from oial_dist.games.accordion.search import settle
from oial_dist.games.choices import Prospects, Way
from oial_dist.games.kernels import Codes
from oial_dist.games.steps import Step

ALWAYS_EXACT = 8  # Cards left.

_MOST_ROWS = 5000  # On the way to settling the row. No card of a real game starts so many.
_SOLVING_STEPS, _SAMPLING_STEPS = 30_000_000, 20_000_000  # Each is a few seconds.
_PERFECT_ENDING = 4  # Averaging over every order of the last cards is worth several times as many games.
_TRIAL_GAMES, _FEWEST_GAMES, _MOST_GAMES = 32, 100, 50_000

Rows = Sequence[Sequence[Card]]  # Their top cards.


def outlook(rules: Rules, last: Step, left: Sequence[Card], target: int, seed: int, games: int | None) -> Prospects:
    try:
        settled = list(settle(rules, [last], set(), _MOST_ROWS))
    except RunError:
        raise InputError("row: there are too many ways to make the moves that are due. Make some first.") from None
    rows, left = [step.tops for step, _ in settled], sorted(left)

    def as_ways(counts: list[tuple[Mapping[int, int], Mapping[int, int]]]) -> list[Way]:
        return [Way(line, step.row, *its) for (step, line), its in zip(settled, counts, strict=True)]

    if solved := _solve(rules, rows, left, target):
        return Prospects(as_ways([({wins: 1}, {piles: 1}) for wins, piles in solved]), factorial(len(left)), None)
    if len(left) <= ALWAYS_EXACT:
        raise InputError("row: there are too many ways to play on from it to try them all.")
    games = games or _affordable(rules, rows, left, target)
    ways = as_ways([_sample(rules, row, left, target, seed, games)[:2] for row in rows])
    assumes = f"the expert's play, and perfect play in the last {_PERFECT_ENDING} cards"
    return Prospects(ways, factorial(_PERFECT_ENDING), assumes)


def _solve(rules: Rules, rows: Rows, left: Sequence[Card], target: int) -> list[tuple[int, int]] | None:
    """The wins and the piles of each settled row, summed over every order of the cards left, unless that is slow."""
    if len(left) > ALWAYS_EXACT + 2 and len(left) + max(map(len, rows)) > 14:
        return None
    steps_left, solved = _SOLVING_STEPS * (1 if len(left) > ALWAYS_EXACT else 20), []
    for row in rows:
        # Dealt one by one, the top cards of a settled row make no move.
        wins, piles, steps = play_out(rules, _codes(row)[None], [*row, *left], len(left), target, steps_left)
        if (steps_left := steps_left - steps) < 0:
            return None
        solved.append((int(wins[0]), int(piles[0])))
    return solved


def _affordable(rules: Rules, rows: Rows, left: Sequence[Card], target: int) -> int:
    """It is settled by other games than those that count, since an interval needs a number fixed in advance."""
    steps = sum(_sample(rules, row, left, target, 2**64, _TRIAL_GAMES)[2] for row in rows)
    return min(max(int(float(f"{_SAMPLING_STEPS * _TRIAL_GAMES / steps:.0e}")), _FEWEST_GAMES), _MOST_GAMES)


def _sample(
    rules: Rules, row: Sequence[Card], left: Sequence[Card], target: int, seed: int, games: int
) -> tuple[Counter[int], Counter[int], int]:
    """Games by their wins and by their piles, and the steps taken. Every row meets the same orders of the cards."""
    bits, all_wins, all_piles, all_steps = np.random.PCG64(seed), Counter[int](), Counter[int](), 0
    for first in range(0, games, 1000):  # So that Ctrl-C is answered.
        count = min(1000, games - first)
        orders = bits.random_raw((count, len(left))).argsort(kind="stable")[:, :-_PERFECT_ENDING]
        decks = np.hstack([np.tile(_codes(row), (count, 1)), _codes(left)[orders]])
        wins, piles, steps = play_out(rules, decks, [*row, *left], _PERFECT_ENDING, target)
        all_wins.update(wins.tolist())
        all_piles.update(piles.tolist())
        all_steps += steps
    return all_wins, all_piles, all_steps


def _codes(cards: Sequence[Card]) -> Codes:
    return np.array([card.code for card in cards], np.uint8)
