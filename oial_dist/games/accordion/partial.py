"""Accordion card by card, with hints at how a row will end."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import and_, attrgetter

import numpy as np

from oial_dist.cards import JOKER, Card
from oial_dist.games.accordion.match import partners_by_distance
from oial_dist.games.accordion.players import Player
from oial_dist.games.accordion.rules import MAX_DISTANCE, Rules
from oial_dist.games.partial import BIT, Hints, Laid, Numbers, PartialDeals, log
from oial_dist.games.steps import START, Step


@dataclass(frozen=True)
class PartialRows(PartialDeals):
    rules: Rules
    player: Player
    play_on: Callable[[Step, Sequence[Card], int, int, int], Iterable[Step]]

    hints = 12

    @property
    def room(self) -> int:
        from oial_dist.games.accordion.scalar.partial import room_for

        return room_for(self.rules)

    def outcomes(self, dealt: int, level: int) -> range:
        return range(level if self.rules.cascade == "none" else 1, level + self.rules.deck.size - dealt + 1)

    def lay(self, table: tuple[Step, int] | None, cards: Sequence[Card], dealt: int, seed: int) -> Laid:
        last, moves_made = table or (START, 0)
        steps = list(self.play_on(last, cards[: dealt + 1], moves_made, seed, 0))
        tops = steps[-1].tops
        return Laid((steps[-1], moves_made + len(steps) - 1), len(tops), self._hints(tops, cards[dealt + 1 :]))

    def _hints(self, tops: Sequence[Card], left: Sequence[Card]) -> list[int]:
        whole, aims = self.rules.deck.cards, partners_by_distance(self.rules.match, self.rules.reach)
        # Cards that are left match each other more often when they crowd into few suits, ranks or colours.
        crowding = []
        for trait in map(attrgetter, ("suit", "rank", "is_red")):
            before, now = Counter(map(trait, whole)), Counter(map(trait, left))
            crowding.append(-sum(log(count) for kind in before for count in range(now[kind] + 1, before[kind] + 1)))
            crowding.append(BIT * (len(before) - len(now)))
        kinds, nearest = set(left), aims[0][1]
        movers = {card for distance, partners in aims if distance <= len(tops) for card in partners[tops[-distance]]}
        takers = [kinds & nearest[top] for top in reversed(tops[-MAX_DISTANCE:])]
        return [
            *crowding,
            BIT * (left.count(JOKER) - whole.count(JOKER)),
            log(len(kinds & movers)),  # Cards that would move if they came next.
            log(len(kinds & nearest[tops[0]])),  # Those that match the first pile,
            sum(log(len(some)) for some in takers),  # each of the last piles,
            sum(log(len(one & other)) for one, other in pairwise(takers)),  # two neighbours among them,
            sum(log(len(some)) for some in accumulate(takers, and_)),  # or all from the right up to each.
        ]

    def lay_all(self, tables: Numbers, dealt: int, seed: int) -> tuple[Numbers, Hints]:
        from oial_dist.games.accordion.scalar.partial import look

        self.player.partial_kernel(self.rules, tables, dealt, seed)
        hints = np.empty((self.hints, len(tables)), np.int16)
        return look(self.rules, tables, dealt, hints), hints
