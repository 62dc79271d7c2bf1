"""The players who search: `greedy` looks at the row, `hindsight` at the whole deck."""

from collections.abc import Iterator, Sequence

from oial_dist.errors import RunError
from oial_dist.games.accordion import after, legal_moves
from oial_dist.games.cards import Card
from oial_dist.games.table import Move, Row, Step
from oial_dist.games.variant import Variant

# The most rows that one search in Python may visit. Each takes some 250 bytes.
MAX_ROWS = 2_000_000

Line = tuple[Move, ...]
Seen = set[tuple[object, ...]]


def search_too_large(variant: Variant, bound: str) -> RunError:
    return RunError(
        f"rules.player={variant.player}: the search of one deal outgrew its bound of {bound}, so the deal has no "
        "score. Use a smaller deck, fewer distances or another player."
    )


def settle(row: Row, dealt: int, variant: Variant, seen: Seen, line: Line = ()) -> Iterator[tuple[Row, Line]]:
    """Every unseen row with no move left that `row` can become, depth first, with the moves that lead to it."""
    # Whole piles move, so the top cards and the count of cards dealt decide all that can follow.
    state = (dealt, *[pile[-1] for pile in row])
    if state in seen:
        return
    seen.add(state)
    if len(seen) > MAX_ROWS:
        raise search_too_large(variant, f"{MAX_ROWS:,} rows")
    moves = legal_moves(row, variant)
    if not moves:
        yield row, line
    for move in moves:
        yield from settle(after(move, row, variant), dealt, variant, seen, (*line, move))


def greedy_line(row: Row, variant: Variant) -> Line:
    """The first line of moves found that leaves the fewest piles."""
    return min(settle(row, 0, variant, set()), key=lambda outcome: len(outcome[0]))[1]


def hindsight_lines(cards: Sequence[Card], variant: Variant) -> tuple[Line, ...]:
    """The moves to make after each card, so as to end with the fewest piles."""
    seen: Seen = set()

    def endings(row: Row, lines: tuple[Line, ...]) -> Iterator[tuple[int, tuple[Line, ...]]]:
        if len(lines) == len(cards):
            yield len(row), lines
        else:
            for settled, line in settle((*row, (cards[len(lines)],)), len(lines), variant, seen):
                yield from endings(settled, (*lines, line))

    fewest = len(cards) + 1
    best: tuple[Line, ...] = ()
    for piles, lines in endings((), ()):
        if piles < fewest:
            fewest, best = piles, lines
        if fewest == 1:
            break
    return best


def play_searching(cards: Sequence[Card], variant: Variant) -> Iterator[Step]:
    plan = hindsight_lines(cards, variant) if variant.player == "hindsight" else None
    row: Row = ()
    for dealt, card in enumerate(cards, 1):
        row += ((card,),)
        yield Step(dealt, None, row)
        for move in plan[dealt - 1] if plan else greedy_line(row, variant):
            row = after(move, row, variant)
            yield Step(dealt, move, row)
