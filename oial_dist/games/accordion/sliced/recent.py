"""The last few piles of a row, for kernels in which each game adds piles at its own pace."""

from oial_dist.engines.sliced.planes import Card, CardRow, Games, choose, everybody, nobody
from oial_dist.engines.sliced.vectors import Variable
from oial_dist.games.accordion.sliced.preference import Specialised


class RecentPiles:
    """Top cards by their distance from the next pile. It starts empty; `filler` only stands where no pile is."""

    def __init__(self, rules: Specialised, filler: Card) -> None:
        self._rules, self._furthest_first = rules, range(rules.reach[-1], 0, -1)
        self._has_pile_at = [Variable(everybody()), *(Variable(nobody()) for _ in self._furthest_first)]
        self.cards = CardRow.scratch(rules.kept_planes, rules.reach[-1] + 1)
        for distance in self._furthest_first:
            self.cards[distance] = filler

    def open_moves(self, card: Card) -> dict[int, Games]:
        return {
            distance: self._has_pile_at[distance].value & self._rules.matches(card, self.cards[distance], distance)
            for distance in self._rules.reach
        }

    def push(self, card: Card, games: Games) -> None:
        self.cards[0] = card
        for distance in self._furthest_first:
            self.cards[distance] = choose(games, self.cards[distance - 1], self.cards[distance])
            self._has_pile_at[distance].value |= games & self._has_pile_at[distance - 1].value
