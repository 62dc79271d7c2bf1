"""The fixed player.

A pile is a number: a bit each for its top card's rank, colour and suit, under its size and that card's place in the
deck. A joker has all those bits. Two piles match when they share one that the test looks at.
"""

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards import JOKER, Card
from oial_dist.cards.deal import preference_layout
from oial_dist.engines.bits import as_word, count_bits, highest_bit, lowest_bit
from oial_dist.engines.compiling import helper, kernel
from oial_dist.engines.dealing import Cards, DrawSource, draw_distance, make_source
from oial_dist.games.accordion.measures import MEASURES
from oial_dist.games.accordion.rules import MAX_DISTANCE, Rules
from oial_dist.games.accordion.scalar.encoding import FAR, LEFTMOST, NO_CASCADE, RANDOM, Encoded, encode

Piles = NDArray[np.int64]
Scores = NDArray[np.uint16]

_SIZE, PLACE = 20, 28  # Where each starts.
_CHOICES = list(MEASURES).index("choices")
_SIZES = 255 << _SIZE
FIRST = 8  # The row starts here, after empty piles that match nothing.
_BITS = {"rank": 0x01FFF, "colour": 0x0C000, "suit": 0xF0000}
_PILES = np.array([1 << one.rank | 1 << 14 + one.is_red | 1 << 16 + one.suit for one in map(Card.from_code, range(64))])
_PILES[JOKER.code] = sum(_BITS.values())


def as_mask(traits: list[str]) -> list[int]:
    return [sum(bits for trait, bits in _BITS.items() if trait in traits)]


def score_fixed(
    rules: Rules, decks: Cards, seed: int, first_index: int, sizes: Cards | None = None, measure: str = "piles"
) -> Scores:
    """A row of `sizes` for each game takes those of its piles."""
    scores, sizes = np.empty(len(decks), np.uint16), np.empty((0, 0), np.uint8) if sizes is None else sizes
    chance = make_source(rules.deck, seed, (preference_layout(len(rules.reach)),))
    _fixed(decks, encode(rules, as_mask), chance, np.uint64(first_index), list(MEASURES).index(measure), scores, sizes)
    return scores


@kernel
def _fixed(
    decks: Cards, rules: Encoded, chance: DrawSource, first: np.uint64, measure: int, scores: Scores, sizes: Cards
) -> None:
    row, under = np.zeros(FIRST + decks.shape[1] + 1, np.int64), np.zeros(decks.shape[1], np.int64)
    for game in range(len(decks)):
        end, moves_made, index = as_word(FIRST), as_word(0), first + np.uint64(game)
        widest = longest = choices = as_word(0)
        for dealt in range(decks.shape[1]):
            row[np.uint64(end)], under[dealt] = as_pile(decks[game, dealt]) | 1 << _SIZE | dealt << PLACE, 0
            widest = max(widest, end + 1 - FIRST)
            end, moves, chosen = settle(row, under, end, dealt, moves_made, rules, chance, index, measure == _CHOICES)
            moves_made, longest, choices = moves_made + moves, max(longest, moves), choices + chosen
        scores[game] = (end - FIRST, moves_made, widest, longest, choices)[measure]
        for pile in range(end - FIRST if len(sizes) else 0):
            sizes[game, pile] = row[FIRST + pile] >> _SIZE


@helper
def settle(
    row: Piles,
    under: Piles,
    end: int,
    dealt: int,
    moves_made: int,
    rules: Encoded,
    chance: DrawSource,
    index: np.uint64,
    counts_choices: bool,
) -> tuple[int, int, int]:
    """Make every move that follows from the card at `end`. Returns the row's new end, the moves and the choices."""
    source = settled = end  # No pile left of `settled` can move.
    end, moves, choices = end + 1, 0, 0
    while settled <= source < end:
        distances = open_distances(row, source, rules)
        if not distances:
            source += 1 if rules.cascade == LEFTMOST else -1
            continue
        if counts_choices:
            choices += _count_moves(row, settled, end, rules) > 1
        if rules.prefer == RANDOM and distances & distances - 1:
            turn = dealt if rules.cascade == NO_CASCADE else moves_made + moves
            distances = draw_distance(chance, index, turn, rules.reach, distances)
        target = source - preferred(distances, rules)
        moved, covered, uncovered = row[np.uint64(source)], row[np.uint64(target)], 0
        if rules.top_card:
            uncovered, under[np.uint64(moved >> PLACE)] = under[np.uint64(moved >> PLACE)], covered
            row[np.uint64(source)] = uncovered
            moved = moved & ~_SIZES | 1 << _SIZE
        row[np.uint64(target)] = covered + (moved & _SIZES) if rules.goes_under else moved + (covered & _SIZES)
        if not uncovered:
            end = close_gap(row, source, end)
        settled, moves = min(settled, target), moves + 1
        if rules.cascade == NO_CASCADE:
            break
        source = target if rules.cascade == LEFTMOST else end - 1
    return end, moves, choices


@helper
def _count_moves(row: Piles, first: int, end: int, rules: Encoded) -> int:
    count = 0
    for source in range(first, end):
        count += count_bits(open_distances(row, source, rules))
    return count


@helper
def as_pile(card: int) -> int:
    pile: int = _PILES[card]
    return pile


@helper
def open_distances(row: Piles, source: int, rules: Encoded) -> int:
    card, found = row[np.uint64(source)], 0
    for bit in range(MAX_DISTANCE):  # The test of a distance that is not in reach has no bits.
        if not rules.reach >> bit:
            break
        found |= (card & rules.tests[bit] & row[np.uint64(source - 1 - bit)] != 0) << bit
    return found


@helper
def preferred(distances: int, rules: Encoded) -> int:
    bit: int = highest_bit(distances) if rules.prefer == FAR else lowest_bit(distances)
    return bit + 1


@helper
def close_gap(row: Piles, gap: int, end: int) -> int:
    """Remove a position, and return the row's new end."""
    # Walking to a sentinel keeps LLVM from vectorising a loop that is almost always shorter than a vector.
    row[np.uint64(end)] = 0
    while row[np.uint64(gap + 1)]:
        row[np.uint64(gap)] = row[np.uint64(gap + 1)]
        gap += 1
    return end - 1
