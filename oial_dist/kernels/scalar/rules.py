"""A variant as the scalar kernels take it: numbers and arrays, so that one compilation serves all."""

from typing import NamedTuple

import numpy as np

from oial_dist.games.accordion import matches
from oial_dist.games.cards import Card
from oial_dist.games.variant import Variant
from oial_dist.kernels.compiling import helper
from oial_dist.kernels.scalar.dealing import Cards

LEFTMOST, RIGHTMOST, NO_CASCADE = range(3)


class Rules(NamedTuple):
    reach: Cards  # Nearest first.
    order: Cards  # Preferred first.
    matching: np.uint64  # Bit x is set when two cards match whose codes differ by the XOR x.
    cascade: int
    top_card: bool
    random: bool


def encode(variant: Variant) -> Rules:
    reach = np.array(variant.reach, np.uint8)
    matching = sum(matches(Card(0, 0), Card.from_code(code), variant) << code for code in range(64))
    return Rules(
        reach=reach,
        order=(reach[::-1] if variant.prefer == "far" else reach).copy(),
        matching=np.uint64(matching),
        cascade={"leftmost": LEFTMOST, "rightmost": RIGHTMOST, "none": NO_CASCADE}[variant.cascade],
        top_card=variant.moves == "top_card",
        random=variant.prefer == "random",
    )


@helper
def match(one: int, other: int, rules: Rules) -> bool:
    return bool(rules.matching >> np.uint64((one ^ other) & 63) & np.uint64(1))


@helper
def preferred_target(row: Cards, source: int, rules: Rules) -> int:
    """Where the pile at `source` would go, or -1."""
    for distance in rules.order:
        target: int = source - np.int64(distance)
        if target >= 0 and match(row[np.uint64(source)], row[np.uint64(target)], rules):
            return target
    return -1


@helper
def close_gap(row: Cards, gap: int, length: int) -> int:
    """Remove a position, and return the new length."""
    # Walking to a sentinel keeps LLVM from vectorising a loop that is almost always shorter than a vector.
    row[np.uint64(length)] = 255
    position = np.uint64(gap)
    while row[position + np.uint64(1)] != 255:
        row[position] = row[position + np.uint64(1)]
        position += np.uint64(1)
    return length - 1
