"""Which target a pile takes when it has several."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from oial_dist.kernels.sliced.drawing import VECTORS_PER_DRAW
from oial_dist.kernels.sliced.planes import Games, anyone, everybody, nobody
from oial_dist.kernels.sliced.vectors import Memory, Value, loop


class Rules(NamedTuple):
    """All that a game's kernel is specialised for. The deck's size is not, so decks share kernels."""

    reach: tuple[int, ...]
    match: str
    prefer: str
    score_bits: int

    def in_order(self, distances: Sequence[int]) -> list[int]:
        return sorted(distances, reverse=self.prefer == "far")


class Preference:
    """The order of the distances at one turn, in every game."""

    def __init__(self, rules: Rules, orders_at: Value, turn: Value) -> None:
        pairs = list(combinations(rules.reach, 2))
        self._before: dict[tuple[int, int], Games] = {}
        for plane, (near, far) in enumerate(pairs):
            if rules.prefer == "random":
                self._before[near, far] = Memory.at(orders_at)[turn * len(pairs) + plane]
            else:
                self._before[near, far] = everybody() if rules.prefer == "near" else nobody()
            self._before[far, near] = ~self._before[near, far]

    def pick(self, open_moves: Mapping[int, Games]) -> dict[int, Games]:
        """For each distance, the games that can move by it and cannot by one that they prefer."""
        return {
            one: games & ~anyone(open_moves[other] & self._before[other, one] for other in open_moves if other != one)
            for one, games in open_moves.items()
        }


def order_distances(distances: int, _block: Value, turns: Value, draws_at: Value, orders_at: Value) -> None:
    """From the draws of `prefer: random`: for each turn and pair of distances, the games that put the nearer first."""
    draws, orders = Memory.at(draws_at, 8), Memory.at(orders_at, 8)
    pairs = list(combinations(range(distances), 2))
    for turn in loop(0, turns):
        for plane in range(len(pairs)):
            orders[turn * len(pairs) + plane] = nobody()
        for vector in loop(0, VECTORS_PER_DRAW):
            slots = (turn * (distances - 1) + number for number in range(distances - 1))
            drawn = [draws[slot * VECTORS_PER_DRAW + vector] for slot in slots]
            places = [_place_in_order(distance, drawn) for distance in range(distances)]
            own_bit = (vector.like(1) << vector).spread(8)
            for plane, (near, far) in enumerate(pairs):
                orders[turn * len(pairs) + plane] |= places[far].above_signed(places[near]) & own_bit


def _place_in_order(distance: int, drawn: Sequence[Value]) -> Value:
    """How many draws pass a distance by. Its place among those left sinks as nearer ones go, until a draw hits it."""
    among_left, passed, waiting = drawn[0].like(distance), drawn[0].like(0), drawn[0].like(-1)
    for draw in drawn:
        waiting &= (among_left ^ draw).above_signed(0)
        passed -= waiting
        among_left += among_left.above_signed(draw)
    return passed
