"""Once In A Lifetime: its fields and its moves.

KS 5D 7C AS   →   AS 5D 7C      AS matches neither 7C (distance 1) nor may it look at 5D (distance 2),
└────────┘                      so it goes on KS (distance 3) and the gap closes.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, combinations
from operator import attrgetter
from typing import Self

from oial_dist.games.accordion.match import MATCH, as_match, partners_by_distance, tests_of
from oial_dist.games.fields import Field, choice, spelt
from oial_dist.games.rule_fields import RELEASED_FIELDS
from oial_dist.games.steps import Move, Row, Step, Tableau
from oial_dist.games.variant import Variant

MAX_DISTANCE = 8
MOVES = ("pile", "top_card", "under")
CASCADES = ("leftmost", "rightmost", "none")
PREFERENCES = ("near", "far", "random")


def _parse_reach(given: object) -> tuple[int, ...]:
    items = given if isinstance(given, list | tuple) else re.findall(r"[^\s,;\[\]()]+", spelt(given))
    if not items:
        raise ValueError(f"give at least one distance from 1 to {MAX_DISTANCE}, as in [1,3]")
    if not all(re.fullmatch(rf"\s*0*[1-{MAX_DISTANCE}](\.0*)?\s*", str(item)) for item in items):
        raise ValueError(f"distances run from 1 to {MAX_DISTANCE}")
    return tuple(sorted({int(float(item)) for item in items}))


@dataclass(frozen=True)
class Rules(Variant):
    reach: tuple[int, ...] = Field((1, 3), f"how far left a pile may go: 1 to {MAX_DISTANCE}", _parse_reach).declared()
    match: str = MATCH.declared()
    moves: str = choice(MOVES, "what moves, and where to").declared()
    cascade: str = choice(CASCADES, "which pile goes first").declared()
    prefer: str = choice(PREFERENCES, "which target a pile takes").declared()

    unit = "piles"
    always_written = RELEASED_FIELDS

    @property
    def tests(self) -> Mapping[int, str]:
        """What `match` asks at each distance."""
        return tests_of(self.match, self.reach)

    def moves_of(self, sources: range, row: Row) -> list[Move]:
        """The moves open to some piles: piles from the left, targets from the nearest."""
        aims = partners_by_distance(self.match, self.reach)
        return [
            Move(source, source - distance)
            for source in sources
            for distance, partners in aims
            if distance <= source and row[source - distance][-1] in partners[row[source][-1]]
        ]

    def legal_moves(self, last: Step) -> list[Move]:
        """With no cascade only the card just dealt moves, once."""
        sources = range(len(last.row))
        if self.cascade == "none":
            sources = range(0) if last.move else sources[-1:]
        return self.moves_of(sources, last.row)

    def after(self, last: Step, move: Move) -> Step:
        """The row once the move is made and any gap is closed."""
        piles = list(last.row)
        lifted = piles[move.source][-1:] if self.moves == "top_card" else piles[move.source]
        piles[move.target] = lifted + piles[move.target] if self.moves == "under" else piles[move.target] + lifted
        piles[move.source] = piles[move.source][: -len(lifted)]
        return Step(last.dealt, move, tuple(pile for pile in piles if pile))

    def checked(self) -> Self:
        prefer = self.prefer if len(self.reach) > 1 else "near"
        return replace(super().checked(), match=as_match(self.tests), prefer=prefer)

    @property
    def tableau(self) -> Tableau:
        return Tableau(preposition="under" if self.moves == "under" else "on")

    @property
    def is_symmetric(self) -> bool:
        # Of three suits, clubs alone are black.
        return self.deck.suits != 3 or "colour" not in self.match

    @property
    def kept_apart(self) -> str | None:
        """The trait, if there is one, that all cards of a pile must share."""
        tests = set(self.tests.values())
        implying = {"rank": {"rank"}, "suit": {"suit"}, "colour": {"suit", "colour"}}
        return None if self.deck.jokers else next((trait for trait in implying if tests <= implying[trait]), None)

    @property
    def scores(self) -> range:
        return range(1, self.cards_played + 1)

    def why_too_few(self, piles: int) -> str | None:
        """The reason why no deal can end in so few piles, where the rules alone show it."""
        shortest_row = min(self.reach[0], self.cards_played)
        if piles < shortest_row:
            return f"the shortest distance is {self.reach[0]}, so a row of {shortest_row} piles has no move"
        if trait := self.kept_apart:
            kinds = Counter(map(attrgetter(trait.replace("colour", "is_red")), self.deck.cards)).most_common()
            fewest = 1 + sum(cards < self.cards_played for cards in accumulate(count for _, count in kinds))
            if piles < fewest:
                return f"cards of different {trait}s never meet, so at least {fewest} piles remain"
        return None


def every_aim() -> list[tuple[tuple[int, ...], str]]:
    """Every reach, with each preference that it allows."""
    distances = range(1, MAX_DISTANCE + 1)
    reaches = [reach for size in distances for reach in combinations(distances, size)]
    return [(reach, prefer) for reach in reaches for prefer in (PREFERENCES if len(reach) > 1 else ["near"])]
