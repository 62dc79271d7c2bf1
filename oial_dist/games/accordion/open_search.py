"""The search of the open game, in plain Python. The kernel takes the same steps in the same order.

Nearly every full deal can be won, but a depth-first search that starts badly never gets out again. So it makes many
short tries, each with other tie-breaks. A row whose every move has been tried is dead for all later tries, and the try
that kills the first row has proved the best line found to be the best there is.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from oial_dist.cards import JOKER, Card, Deck
from oial_dist.games.accordion.match import partners_by_distance
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.accordion.search import Line, too_large
from oial_dist.games.steps import Move, Step, laid_out

MAX_DEAD_ROWS = 200_000  # Far fewer than the kernel has room for.

# These change no score, only how soon it is found. But they settle which deals are undecided, as the budget does.
ROWS_A_CARD = 4  # The rows that one try may open. More than one, so that each try kills some.
BURYING_A_PARTNER, BURYING_A_SWEEPER, MOVING_A_SWEEPER = 48, 300, 100
TRIES_A_SPREAD = 8


def noise(number: int) -> int:
    """From 0 to 63, in place of a die."""
    mixed = number * 0x9E3779B1 & 0xFFFFFFFF
    return ((mixed ^ mixed >> 15) * 0x2C1B3C6D & 0xFFFFFFFF) >> 26


@cache
def all_partners(match: str, reach: tuple[int, ...]) -> Mapping[Card, frozenset[Card]]:
    """The cards that each card matches at any distance."""
    aims = [partners for _, partners in partners_by_distance(match, reach)]
    return {card: frozenset().union(*(partners[card] for partners in aims)) for card in Deck(jokers=1).cards}


@cache
def stand_ins(match: str, reach: tuple[int, ...]) -> Mapping[Card, Card]:
    """For each card, the first that matches what it matches. Rows that differ only in such cards are one."""
    aims, firsts = partners_by_distance(match, reach), dict[object, Card]()
    return {card: firsts.setdefault(tuple(its[card] for _, its in aims), card) for card in Deck(jokers=1).cards}


def best_line(rules: Rules, cards: Sequence[Card]) -> Line:
    """Moves that leave the fewest piles."""
    alike = stand_ins(rules.match, rules.reach)
    search, start, tries = _Search(rules), laid_out([alike[card] for card in cards]), 0
    floor = max(search.groups(start.tops), rules.reach[0])
    while not search.try_from(start, floor, tries):
        if len(search.dead) > MAX_DEAD_ROWS:
            raise too_large(rules, MAX_DEAD_ROWS)
        tries += 1
    return search.best


def _sweeping_rank(tops: Sequence[Card], tries: int) -> int:
    """A rank that lies far to the right. Its cards, the sweepers, are kept to the end, when they can take any suit."""

    def merit(rank: int) -> int:
        places = sum(place for place, card in enumerate(tops) if card.rank == rank)
        return places + noise(16 * tries + rank) * (1 + tries // TRIES_A_SPREAD)

    return max(range(JOKER.rank + 1), key=merit)


class _Search:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.partners = rules, all_partners(rules.match, rules.reach)
        self.best: Line = ()
        self.dead: set[tuple[Card, ...]] = set()  # Rows that cannot beat it.
        self.opened = 0

    def groups(self, tops: Sequence[Card]) -> int:
        """Into how many sets the cards fall that no chain of matches joins. Each leaves a pile."""
        left, count = set(tops), 0
        while left:
            reached, count = [left.pop()], count + 1
            for card in reached:
                reached += left & self.partners[card]
                left -= self.partners[card]
        return count

    def try_from(self, start: Step, floor: int, tries: int) -> bool:
        """Whether the best line is now known to be the best there is."""
        size, sweeping = len(start.row), _sweeping_rank(start.tops, tries)
        most_opened = self.opened + ROWS_A_CARD * size

        def exhausts(last: Step, line: Line) -> bool:
            self.best = max(self.best, line, key=len)
            tops, fewest = last.tops, size - len(self.best)
            if fewest <= floor or self.groups(tops) >= fewest or tops in self.dead:
                return True
            if self.opened == most_opened:
                return False
            self.opened += 1
            moves = self.rules.legal_moves(last)
            moves.sort(key=lambda move: self._cost(move, tops, sweeping))
            if not all(exhausts(self.rules.after(last, move), (*line, move)) for move in moves):
                return False
            self.dead.add(tops)
            return True

        return exhausts(start, ())

    def _cost(self, move: Move, tops: Sequence[Card], sweeping: int) -> int:
        """A card with few partners to its right will be hard to cover later, so it goes first."""
        buried = tops[move.source if self.rules.moves == "under" else move.target]
        return (
            BURYING_A_PARTNER * len(self.partners[buried].intersection(tops[move.source + 1 :]))
            + BURYING_A_SWEEPER * (buried.rank == sweeping)
            + MOVING_A_SWEEPER * (tops[move.source].rank == sweeping)
            + noise(2048 * self.opened + 8 * move.source + move.source - move.target - 1)
        )
