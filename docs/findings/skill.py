"""What a person could copy from the expert, and how far the expert is from perfect play."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import factorial
from typing import NamedTuple

import numpy as np

from oial_dist.cards import Card
from oial_dist.cards.span import Span
from oial_dist.engines.bits import as_word
from oial_dist.engines.compiling import bare_kernel, helper
from oial_dist.games import CLASSIC, parse_variant
from oial_dist.games.accordion.scalar import lookahead
from oial_dist.games.accordion.scalar.expert import play_out
from oial_dist.games.accordion.scalar.lookahead import LENGTH, LISTED, look_ahead, make_forced_moves, start_afresh
from oial_dist.games.accordion.scalar.rows import NO_MOVE, as_bytes, card_at, copy_row, make_rows, put
from oial_dist.games.accordion.search import settle
from oial_dist.games.steps import Row


class Habit(NamedTuple):
    """How to choose among the shortest rows, of the first six that are found."""

    near_misses: bool = False  # The most matching piles that are 2 or 4 apart.
    counted: int = 0  # With so many cards left or fewer: the most of them that could move if they came next.


SHORTEST, MOST_MOVERS = "a shortest row", "of the rows of its length, one on which most cards left could move"
HABITS = {
    "the first found": Habit(),
    "the one with most matching piles 2 or 4 apart": Habit(near_misses=True),
    "the one on which most cards left could move, in the last 10 cards": Habit(counted=10),
    "the one on which most cards left could move, throughout": Habit(counted=52),
}


@helper
def match(one: int, other: int) -> bool:
    return (one ^ other) < 16 or (one ^ other) & 15 == 0


@helper
def points(row: np.ndarray, length: int, left: np.ndarray, habit: Habit) -> int:
    total = -1000 * length
    for distance in (2, 4):
        for position in range(distance, length if habit.near_misses else 0):
            total += match(card_at(row, position), card_at(row, position - distance))
    for place in range(len(left) if len(left) <= habit.counted else 0):
        card = left[place]
        total += match(card, card_at(row, length - 1)) or (length > 2 and match(card, card_at(row, length - 3)))
    return total


@bare_kernel
def count_wins(room: lookahead.LookaheadRoom, row: np.ndarray, decks: np.ndarray, habit: Habit) -> int:
    wins = 0
    for deck in decks:
        length = as_word(0)
        for dealt, card in enumerate(deck, 1):
            put(row, length, card)
            length, move = make_forced_moves(row, length + 1, length, room.rules)
            if move != NO_MOVE:
                start_afresh(room)
                look_ahead(room, row, length, as_word(1), as_word(0))
                best = -(2**62)
                for way in range(room.state[LISTED]):
                    rating = points(room.listed_rows[way], room.listed[way, LENGTH], deck[dealt:], habit)
                    if rating > best:
                        best, length = rating, copy_row(room.listed_rows[way], row, room.listed[way, LENGTH])
        wins += length == 1
    return wins


def wins_by_habit(games: int, seed: int) -> Counter[str]:
    room, row, wins = lookahead.make_room(CLASSIC, None, 52, target=1), make_rows(1, 52)[0], Counter[str]()
    for span in Span(0, games).chunks(1 << 15):
        decks = as_bytes(CLASSIC.deals(seed, span), lookahead.EVERY_TRAIT)
        wins.update({name: count_wins(room, row, decks, habit) for name, habit in HABITS.items()})
    return wins


def _movers(row: Row, left: Sequence[Card]) -> int:
    targets = [pile[-1] for pile in row[:-4:-2]]
    return sum(any(card.suit == top.suit or card.rank == top.rank for top in targets) for card in left)


def expert_choices(games: int, seed: int) -> dict[str, list[tuple[bool, float]]]:
    """For each turn at which a habit matters: whether the expert kept it, and how often a blind pick would."""
    expert, kept = parse_variant({"player": "expert"}), {SHORTEST: [], MOST_MOVERS: []}
    for index in range(games):
        cards = expert.deal(seed, index)
        settled = {step.dealt: step for step in expert.play(cards).steps}.values()
        for before, after in pairwise(settled):
            ways = [way.row for way, _ in settle(expert, [before.with_card(cards[before.dealt])], set())]
            if len(lengths := {len(way) for way in ways}) > 1:
                shortest = [len(way) == min(lengths) for way in ways]
                kept[SHORTEST].append((len(after.row) == min(lengths), np.mean(shortest)))
            left = cards[after.dealt :]
            movers = [_movers(way, left) for way in ways if len(way) == len(after.row)]
            if min(movers) < (most := max(movers)):
                kept[MOST_MOVERS].append((_movers(after.row, left) == most, movers.count(most) / len(movers)))
    return kept


def perfect_chance(ranks: int) -> float:
    """By expectimax over every order of the cards. All first cards are alike."""
    rules = parse_variant({"deck": {"ranks": ranks}})
    first, *others = rules.deck.cards
    wins = play_out(rules, np.array([[first.code]], np.uint8), rules.deck.cards, len(others))[0]
    return int(wins[0]) / factorial(len(others))
