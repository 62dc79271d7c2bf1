"""Trying every order of moves, in plain Python."""

from collections.abc import Callable, Iterator, Sequence

from oial_dist.base.errors import TooLargeError
from oial_dist.cards import Card
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.steps import START, Move, Row, Step

# The most rows that one search may visit. Each takes some 250 bytes. The compiled search goes in the same order and
# has room for more, so it decides every deal that this one does.
MAX_ROWS = 2_000_000

Line = tuple[Move, ...]


def too_large(rules: Rules, most_rows: int) -> TooLargeError:
    return TooLargeError(
        f"rules.player={rules.flat_fields()['player']}: the search of one deal in plain Python outgrew its bound of "
        f"{most_rows:,} rows. Use a smaller deck, fewer distances or another player."
    )


def settle(
    rules: Rules, starts: Sequence[Step], seen: set[object], most_rows: int | None = None
) -> Iterator[tuple[Step, Line]]:
    """Every unseen row with no move left that these can become, depth first, with the moves that lead to it."""
    most_rows = most_rows or MAX_ROWS
    untried: list[tuple[Step, Line]] = [(start, ()) for start in reversed(starts)]
    while untried:
        last, line = untried.pop()
        # Buried cards matter only where they can be uncovered, and the last move only where no other may follow.
        piles = last.row if rules.moves == "top_card" else last.tops
        state = (last.dealt, rules.cascade == "none" and not last.move, *piles)
        if state in seen:
            continue
        seen.add(state)
        if len(seen) > most_rows:
            raise too_large(rules, most_rows)
        if moves := rules.legal_moves(last):
            untried += [(rules.after(last, move), (*line, move)) for move in reversed(moves)]
        else:
            yield last, line


def best_line(rules: Rules, last: Step, worth: Callable[[Row], int], lowest: int | None = None) -> Line:
    """The first line of moves found that settles the row where `worth` is lowest. It cannot be below `lowest`."""
    outcomes, worths = list(settle(rules, [last], set())), []
    if len(outcomes) == 1:
        return outcomes[0][1]
    for settled, _ in outcomes:
        worths.append(worth(settled.row))
        if worths[-1] == lowest:
            break
    return outcomes[worths.index(min(worths))][1]


def fewest_piles(rules: Rules, cards: Sequence[Card]) -> int:
    """The lowest score that any choices give. It goes depth first, and so ends early where a win is possible."""
    seen: set[object] = set()

    def endings(last: Step) -> Iterator[int]:
        if last.dealt == len(cards):
            yield len(last.row)
        else:
            for settled, _ in settle(rules, [last.with_card(cards[last.dealt])], seen):
                yield from endings(settled)

    fewest = len(cards)
    for piles in endings(START):
        if (fewest := min(fewest, piles)) == 1:
            break
    return fewest


def few_piles(rules: Rules, cards: Sequence[Card], most_rows: int) -> tuple[int, bool, Line]:
    """A low score found by following only the shortest rows from card to card, whether none was dropped, and how."""
    rows: list[tuple[Step, Line]] = [(START, ())]
    has_all = True
    for card in cards:
        seen: set[object] = set()
        starts, rows = sorted(rows, key=lambda found: len(found[0].row)), []
        try:
            for start, earlier in starts:
                for settled, line in settle(rules, [start.with_card(card)], seen, most_rows):
                    rows.append((settled, earlier + line))
        except TooLargeError:
            has_all = False
    last, line = min(rows, key=lambda found: len(found[0].row))
    return len(last.row), has_all, line
