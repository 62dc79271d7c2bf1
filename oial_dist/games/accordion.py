"""Once In A Lifetime: the moves, and the player with fixed habits.

KS 5D 7C AS   →   AS 5D 7C      AS matches neither 7C (distance 1) nor may it look at 5D (distance 2),
└────────┘                      so it goes on KS (distance 3) and the gap closes.
"""

from collections.abc import Iterator, Sequence

from oial_dist.games.cards import Card
from oial_dist.games.table import Chance, Move, Row, Step
from oial_dist.games.variant import Variant


def matches(one: Card, other: Card, variant: Variant) -> bool:
    if one.rank == other.rank and variant.match != "suit":
        return True
    return one.suit == other.suit and variant.match != "rank"


def moves_of(source: int, row: Row, variant: Variant) -> list[Move]:
    """The moves open to one pile, nearest target first."""
    return [
        Move(source, source - distance)
        for distance in variant.reach
        if distance <= source and matches(row[source][-1], row[source - distance][-1], variant)
    ]


def legal_moves(row: Row, variant: Variant) -> list[Move]:
    """Every move on the table: piles from the left, targets from the nearest."""
    return [move for source in range(len(row)) for move in moves_of(source, row, variant)]


def after(move: Move, row: Row, variant: Variant) -> Row:
    """The row once the move is made and any gap is closed."""
    piles = list(row)
    lifted = row[move.source] if variant.moves == "pile" else row[move.source][-1:]
    piles[move.target] += lifted
    piles[move.source] = row[move.source][: -len(lifted)]
    return tuple(pile for pile in piles if pile)


def fixed_move(row: Row, variant: Variant, chance: Chance, turn: int) -> Move | None:
    """The move that `cascade` and `prefer` call for, if there is one."""
    positions = range(len(row))
    sources = {"leftmost": positions, "rightmost": positions[::-1], "none": positions[-1:]}[variant.cascade]
    for source in sources:
        if options := moves_of(source, row, variant):
            if variant.prefer == "random" and len(options) > 1:
                order = chance(turn)
                return min(options, key=lambda move: order.index(move.source - move.target))
            return options[-1] if variant.prefer == "far" else options[0]
    return None


def play_fixed(cards: Sequence[Card], variant: Variant, chance: Chance) -> Iterator[Step]:
    row: Row = ()
    moves_made = 0
    for dealt, card in enumerate(cards, 1):
        row += ((card,),)
        yield Step(dealt, None, row)
        while move := fixed_move(row, variant, chance, dealt - 1 if variant.cascade == "none" else moves_made):
            row = after(move, row, variant)
            moves_made += 1
            yield Step(dealt, move, row)
            if variant.cascade == "none":
                break
