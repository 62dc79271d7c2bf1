"""What the original study's programs did, slips included. It reproduces their published table."""

from collections.abc import Iterator, Sequence

from oial_dist.games.accordion import after, moves_of
from oial_dist.games.cards import Card
from oial_dist.games.table import Move, Row, Step
from oial_dist.games.variant import Variant


def first_move(sources: range, row: Row, variant: Variant) -> Move | None:
    for source in sources:
        if options := moves_of(source, row, variant):
            return options[-1] if variant.prefer == "far" else options[0]
    return None


def misplace(move: Move, row: Row) -> Row:
    """Put a pile on the target and remove its position, which loses the pile when it is its own target."""
    piles = list(row)
    piles[move.target] += row[move.source]
    del piles[move.source]
    return tuple(piles)


def play_original(cards: Sequence[Card], variant: Variant) -> Iterator[Step]:
    row: Row = ()
    for dealt, card in enumerate(cards, 1):
        row += ((card,),)
        yield Step(dealt, None, row)
        while move := first_move(range(len(row) - 1), row, variant):
            row = after(move, row, variant)
            yield Step(dealt, move, row)
        position = 0
        while position < len(row):
            if found := first_move(range(position + 1, len(row)), row, variant):
                # The slip: the pile at `position` moves, not the one that matched.
                move = Move(position, found.target)
                row = misplace(move, row)
                yield Step(dealt, move, row)
            position += 1
