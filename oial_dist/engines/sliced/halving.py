"""From draws to cards by halving the pack, in bit planes. It pays only on CPUs with three-way logic.

A draw is a place among the cards left. It lies in the pack's lower half if more cards than that are left there, and
else in the upper half, less their number. Six halvings give the six bits of the card. A deck of fewer than 52 cards is
the start of the pack, since its draws reach no further.
"""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from oial_dist.engines.sliced.planes import PLANES, Card, Count, Games, everybody, nobody
from oial_dist.engines.sliced.vectors import Memory, Value, Variable, select, stores_stall_logic, three_way, unfused

Number = Sequence[Value]  # Bit planes, the lowest first.

_CARDS = 52
_QUARTER = 16


class Quarters:
    """The first two halvings, for which it is cheaper to keep count of the cards left than to count them."""

    def __init__(self) -> None:
        self._half, self._first, self._third = Count(6, 2 * _QUARTER), Count(5, _QUARTER), Count(5, _QUARTER)

    def take(self, draw: Number) -> Number:
        """The draw within its quarter, and above that the quarter's two bits."""
        in_half, draw = _halve(draw, self._half.bits)
        in_quarter, draw = _halve(draw, _either(in_half, self._first.bits, self._third.bits))
        self._half.decrease(in_half)
        self._first.decrease(in_half & in_quarter)
        self._third.decrease(~in_half & in_quarter)
        return [*draw, ~in_quarter, ~in_half]


class Pack:
    """The other four halvings, from a plane for each card that says which games have it left."""

    def __init__(self) -> None:
        self._is_left = Memory.scratch(_CARDS)
        for card in range(_CARDS):
            self._is_left[card] = everybody()
        self._taken = [Variable(everybody()) for _ in range(PLANES)]  # No card is 63.

    def take(self, quartered: Number) -> Card:
        *draw, odd, upper = quartered
        cards, bits = [self._in_quarter(within, odd, upper) for within in range(_QUARTER)], [odd, upper]
        for half in (8, 4, 2, 1):
            in_lower, draw = _halve(draw, _count(cards[:half]))
            cards, bits = _either(in_lower, cards[:half], cards[half:]), [~in_lower, *bits]
        for variable, bit in zip(self._taken, bits, strict=True):
            variable.value = bit
        return bits

    def _in_quarter(self, within: int, odd: Games, upper: Games) -> Games:
        """The games that have this card of their quarter left."""
        four = [self._without_taken(card) for card in range(within, _CARDS, _QUARTER)]
        if len(four) < 4:
            return select(upper, four[2], select(odd, four[1], four[0]))
        return select(upper, select(odd, four[3], four[2]), select(odd, four[1], four[0]))

    def _without_taken(self, card: int) -> Games:
        """The last card taken is struck out only now, which saves loading every plane twice."""
        taken = [bit.value for bit in self._taken]
        low, high = three_way(partial(_spell, card), *taken[:3]), three_way(partial(_spell, card >> 3), *taken[3:])
        if stores_stall_logic():
            is_left = self._is_left[card] & ~unfused(low & high)
        else:
            is_left = three_way(lambda a, b, c: a & ~(b & c), self._is_left[card], low, high)
        self._is_left[card] = is_left
        return is_left


def _halve(draw: Number, in_lower: Number) -> tuple[Games, list[Value]]:
    """The games whose draw is in the lower half, and each draw within its half."""
    borrow, changes = ~draw[0] & in_lower[0], [in_lower[0]]
    for ours, theirs in zip(draw[1:], in_lower[1:], strict=True):
        changes.append(theirs ^ borrow)
        borrow = three_way(lambda borrow, a, b: ~a & b | ~(a ^ b) & borrow, borrow, ours, theirs)
    pairs = zip(draw[:-1], changes, strict=False)
    return borrow, [three_way(lambda bit, change, stays: bit ^ change & ~stays, *pair, borrow) for pair in pairs]


def _either(games: Games, chosen: Sequence[Value], otherwise: Sequence[Value]) -> list[Value]:
    return [select(games, one, other) for one, other in zip(chosen, otherwise, strict=True)]


def _count(sets: Sequence[Games]) -> Number:
    """In how many of the sets each game is."""
    if len(sets) == 1:
        return sets
    total, carries = sets[0], []
    for pair in zip_longest(sets[1::2], sets[2::2], fillvalue=nobody()):
        carries.append(three_way(lambda a, b, c: a & b | c & (a | b), total, *pair))
        total = three_way(lambda a, b, c: a ^ b ^ c, total, *pair)
    return [total, *_count(carries)]


def _spell(number: int, one: int, two: int, four: int) -> int:
    """Where three bits are the lowest three of the number."""
    return (one if number & 1 else ~one) & (two if number & 2 else ~two) & (four if number & 4 else ~four)
