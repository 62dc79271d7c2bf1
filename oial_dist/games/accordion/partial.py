"""Accordion card by card, with hints at how a row will end."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import and_

from oial_dist.cards import Card
from oial_dist.engines.bundles import Bundles
from oial_dist.games.accordion.match import partners_by_distance
from oial_dist.games.accordion.players import Player
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.partial import BIT, Bytes, Hints, Numbers, PartialDeals, Played, log
from oial_dist.games.steps import START, Step

_Table = tuple[Step, int]  # With the moves made.


@dataclass(frozen=True)
class PartialRows(PartialDeals):
    rules: Rules
    player: Player
    play_on: Callable[[Step, Sequence[Card], int, int, int], Iterable[Step]]

    hints = 11
    stride = 2

    @property
    def room(self) -> int:
        return 3 * self.rules.deck.size + 8

    @property
    def is_sliced(self) -> bool:
        """A row of top cards lacks the buried ones that may come back, and the count of moves that picks a coin."""
        rules = self.rules
        is_short_deck = (rules.moves != "top_card" or rules.cascade == "none") and rules.prefer != "random"
        return is_short_deck and "sliced" in self.player.speeds(rules)

    def outcomes(self, dealt: int, level: int) -> range:
        return range(level if self.rules.cascade == "none" else 1, level + self.rules.deck.size - dealt + 1)

    def lay(self, table: _Table | None, cards: Sequence[Card], seed: int) -> tuple[_Table, int]:
        last, moves_made = table or (START, 0)
        steps = list(self.play_on(last, cards, moves_made, seed, 0))
        return (steps[-1], moves_made + sum(bool(step.move) for step in steps)), len(steps[-1].row)

    def hints_of(self, table: _Table, left: Sequence[Card]) -> list[int]:
        tops, aims = table[0].tops, partners_by_distance(self.rules.match, self.rules.reach)

        def partners(card: Card) -> set[Card]:
            return {other for _, matching in aims for other in matching[card]}

        def count(card: Card, among: Sequence[Card]) -> int:
            copies = Counter(among)
            return sum(min(copies[other], 2) for other in partners(card))

        # Every card but one must be covered by a later one, so its chance grows with its partners among those.
        in_left = [count(card, left) - 1 for card in left]
        in_later = [count(top, [*tops[place + 1 :], *left]) for place, top in enumerate(tops)]
        movers = {card for distance, matching in aims if distance <= len(tops) for card in matching[tops[-distance]]}
        takers = [partners(top) & {*left} for top in reversed(tops)]
        # One card can sweep up a whole stretch of piles. These are the cards that can, for as few stretches as may be.
        sweepers = takers[:1]
        for some in takers[1:]:
            sweepers[-1:] = [sweepers[-1] & some] if sweepers[-1] & some else [sweepers[-1], some]
        return [
            sum(map(log, in_left)),
            BIT * in_left.count(0),
            sum(log(count(top, left)) for top in tops),
            sum(map(log, in_later)),
            BIT * in_later.count(0),
            sum(log(len(one & other)) for one, other in pairwise(takers)),
            log(len(movers & {*left})),  # Cards that would move if they came next.
            log(len(takers[-1])),
            BIT * len(sweepers),
            sum(log(len(some)) for some in sweepers),
            BIT * sum(map(bool, accumulate(takers, and_))),
        ]

    def lay_all(self, tables: Bytes, levels: Numbers, cards: Bytes, dealt: int, stop: int, seed: int) -> None:
        self.player.partial_kernel(self.rules, tables, levels, cards, dealt, stop, seed)

    def lay_sliced(self, tables: Bytes, levels: Numbers, bundles: Bundles) -> Played:
        from oial_dist.engines.sliced.bundles import SlicedBundles
        from oial_dist.games.accordion.sliced.preference import specialise
        from oial_dist.games.accordion.sliced.whole_piles import short_decks

        rules = self.rules.cascade, specialise(self.rules)
        played = SlicedBundles(short_decks, rules, bundles, tables, levels[bundles.parents])
        return Played(played.scores, None if self.rules.cascade == "none" else played.rows)

    def look(self, tables: Bytes, levels: Numbers, cards: Bytes, dealt: int) -> Hints:
        from oial_dist.games.accordion.scalar.partial import look

        return look(self.rules, tables, levels, cards, dealt, self.hints)
