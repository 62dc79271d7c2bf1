"""The players who search: `greedy` looks at the row, `hindsight` at the whole deck."""

from collections.abc import Iterator, Sequence

from oial_dist.errors import RunError
from oial_dist.games.accordion import after, legal_moves
from oial_dist.games.cards import Card
from oial_dist.games.table import Move, Row, Step
from oial_dist.games.variant import Variant

# The most rows that a search in Python may visit for one card. Each holds up to a few kilobytes.
MAX_ROWS = 200_000

Tops = tuple[Card, ...]
Line = tuple[Move, ...]


def search_too_large(variant: Variant, bound: str) -> RunError:
    return RunError(
        f"rules.player={variant.player}: the search of one deal outgrew its bound of {bound}, so the deal has no "
        "score. Use a smaller deck, fewer distances or another player."
    )


def settle(row: Row, variant: Variant, seen: set[Tops], line: Line = ()) -> Iterator[tuple[Row, Line]]:
    """Every row with no move left that `row` can become, depth first, with the moves that lead to it."""
    # Whole piles move, so the top cards alone decide all that can follow.
    tops = tuple(pile[-1] for pile in row)
    if tops in seen:
        return
    seen.add(tops)
    if len(seen) > MAX_ROWS:
        raise search_too_large(variant, f"{MAX_ROWS:,} rows")
    moves = legal_moves(row, variant)
    if not moves:
        yield row, line
    for move in moves:
        yield from settle(after(move, row, variant), variant, seen, (*line, move))


def greedy_line(row: Row, variant: Variant) -> Line:
    """The first line of moves found that leaves the fewest piles."""
    return min(settle(row, variant, set()), key=lambda outcome: len(outcome[0]))[1]


def hindsight_lines(row: Row, undealt: Sequence[Card], variant: Variant) -> tuple[Line, ...]:
    """The moves to make now and after each undealt card, so as to end with the fewest piles."""
    carried: list[tuple[Row, tuple[Line, ...]]] = [(settled, (line,)) for settled, line in settle(row, variant, set())]
    for card in undealt:
        seen: set[Tops] = set()
        carried = [
            (settled, (*lines, line))
            for before, lines in carried
            for settled, line in settle((*before, (card,)), variant, seen)
        ]
    return min(carried, key=lambda outcome: len(outcome[0]))[1]


def play_searching(cards: Sequence[Card], variant: Variant) -> Iterator[Step]:
    plan = hindsight_lines((), cards, variant) if variant.player == "hindsight" else None
    row: Row = ()
    for dealt, card in enumerate(cards, 1):
        row += ((card,),)
        yield Step(dealt, None, row)
        for move in plan[dealt] if plan else greedy_line(row, variant):
            row = after(move, row, variant)
            yield Step(dealt, move, row)
