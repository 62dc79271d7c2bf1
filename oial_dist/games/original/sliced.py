"""The original study's procedure, one game a bit. Here rows differ in length from game to game."""

from collections.abc import Iterator, Sequence

from oial_dist.cards import MAX_CARDS
from oial_dist.engines.sliced.planes import Behind, Card, CardRow, Count, Games, choose, everybody, nobody
from oial_dist.engines.sliced.vectors import Memory, Value, Variable, break_if, integer, loop, select, when
from oial_dist.games.accordion.sliced.preference import Specialised
from oial_dist.games.accordion.sliced.whole_piles import move_or_close_gap


def original(rules: Specialised, block: Value, size: Value, cards_at: Value, scores_at: Value) -> None:
    dealt, table = CardRow.at(cards_at), _RaggedTable(rules)
    for card in loop(0, size):
        # The newest pile takes no part in the sound moves, so they can be made before it is laid down.
        _move_leftmost_first(table, rules)
        table.append(dealt[card])
        _misplace(table, rules)
    table.piles.write(scores_at, block)


def _move_leftmost_first(table: "_RaggedTable", rules: Specialised) -> None:
    for _ in loop(0, MAX_CARDS):
        waiting, cards = Variable(everybody()), Behind(table.row)
        for position, distances in table.positions(integer(1)):
            with cards.at(position):
                move_or_close_gap(cards, distances, table.has_pile_at[position], waiting, rules)
        break_if((~waiting.value).is_zero())
        table.shorten(~waiting.value)


def _misplace(table: "_RaggedTable", rules: Specialised) -> None:
    row = table.row
    for position in loop(0, MAX_CARDS):
        looking = Variable(everybody())
        for later, distances in table.positions(position + 1):
            for distance in rules.in_order(distances):
                target = row[later - distance]
                found = looking.value & table.has_pile_at[later] & rules.matches(row[later], target, distance)
                row[later - distance] = choose(found, row[position], target)
                looking.value &= ~found
        # Whoever finds nothing right of this position finds nothing right of the next.
        break_if((~looking.value).is_zero())
        for later in loop(position + 1, table.length.value):
            row[later - 1] = choose(looking.value, row[later - 1], row[later])
        table.shorten(~looking.value)


class _RaggedTable:
    def __init__(self, rules: Specialised) -> None:
        self._reach = rules.reach
        self.row, self.has_pile_at = CardRow.scratch(rules.kept_planes), Memory.scratch(MAX_CARDS + 1)
        self.length = Variable(integer(0))  # Of the longest row.
        self.piles = Count(rules.score_bits, 1)  # The study counts an empty pile.
        self.has_pile_at[0] = nobody()

    def positions(self, start: Value) -> Iterator[tuple[Value, Sequence[int]]]:
        """Each position from `start` on, with the distances that stay inside the row."""
        for position in range(1, self._reach[-1]):
            with when((start < position + 1) & (self.length.value > position)):
                yield integer(position), [distance for distance in self._reach if distance <= position]
        far_enough = select(start > self._reach[-1], start, integer(self._reach[-1]))
        for later_position in loop(far_enough, self.length.value):
            yield later_position, self._reach

    def append(self, card: Card) -> None:
        self.row[self.length.value] = card
        self.length.value += 1
        self.has_pile_at[self.length.value] = nobody()
        for position in loop(self.length.value - 1, 0, -1):
            self.has_pile_at[position] = self.has_pile_at[position - 1]
            self.row[position - 1] = choose(self.has_pile_at[position], self.row[position - 1], card)
        self.has_pile_at[0] = everybody()
        self.piles.increase(everybody())

    def shorten(self, games: Games) -> None:
        for position in loop(0, self.length.value):
            self.has_pile_at[position] = select(games, self.has_pile_at[position + 1], self.has_pile_at[position])
        with when(self.has_pile_at[self.length.value - 1].is_zero()):
            self.length.value -= 1
        self.piles.decrease(games)
