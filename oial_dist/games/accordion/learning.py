"""Learn the expert's network: `python -m oial_dist.games.accordion.learning WEIGHTS.json`.

Wins are too rare to learn from. So the network is fitted to its own verdict one card later, averaged over every card
that may come, and to the exact chance when few are left. The games that it learns from draw helpful cards more often
than a shuffle does, since those lead to the positions that matter.

Every product of matrices is of whole numbers that a float holds exactly, so all CPUs learn the same weights.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.cards import Deck
from oial_dist.engines.bits import as_word, count_bits, lowest_bit
from oial_dist.engines.compiling import kernel
from oial_dist.engines.dealing import Cards
from oial_dist.games.accordion import Accordion
from oial_dist.games.accordion.expert.network import (
    CERTAIN,
    CHANCES,
    DOUBT_OF_A_PILE,
    FEWEST_LEFT,
    FIRST_NEURONS,
    INPUTS,
    LONGEST_ROW,
    SECOND_NEURONS,
    WEIGHT_BITS,
    Network,
)
from oial_dist.games.accordion.scalar.judging import describe, make_judge, sort_stock
from oial_dist.games.accordion.scalar.lookahead import (
    EVERY_TRAIT,
    LENGTH,
    LISTED,
    LookaheadRoom,
    look_ahead,
    make_room,
    start_afresh,
)
from oial_dist.games.accordion.scalar.rows import as_bytes, copy_row, make_rows, put

Floats = NDArray[np.float64]

ROUNDS = 28_000
_GAMES = 256  # Side by side. A round takes each of them one card further.
_ROUNDS_KEPT = 40
_FITS_A_ROUND = 3
_FIRST_STEP = 1.0  # Of a weight. It falls evenly to nothing.
_STRAYING = 0.25  # How often a game takes any way on the shortlist, so that the network knows the poor ones too.
_SMALL = CERTAIN >> 12  # Below this chance, an error matters less and less.


class Games(NamedTuple):
    rows: Cards
    lengths: NDArray[np.int64]
    left: NDArray[np.int64]
    first_cards: Cards  # Of the games that have no row yet.


class Lessons(NamedTuple):
    inputs: NDArray[np.int16]
    piles: NDArray[np.int64]
    cards_left: NDArray[np.int64]
    chances: Floats


def learn(rounds: int = ROUNDS) -> Network:
    random = np.random.RandomState(0)  # Unlike NumPy's newer generators, it is promised never to change.
    shapes = (INPUTS, FIRST_NEURONS), (FIRST_NEURONS, SECOND_NEURONS), (SECOND_NEURONS,)
    fitter = Fitter([random.randint(-40, 41, shape).astype(float) for shape in shapes])
    room, kept = make_room(Accordion(), None, 52, target=1), _GAMES * _ROUNDS_KEPT
    room.stock[:] = as_bytes(np.array([card.code for card in Deck().cards], np.uint8), EVERY_TRAIT)
    (lengths, left), (piles, cards_left) = np.zeros((2, _GAMES), np.int64), np.zeros((2, kept), np.int64)
    games = Games(make_rows(_GAMES, 52), lengths, left, np.zeros(_GAMES, np.uint8))
    lessons = Lessons(np.zeros((kept, INPUTS), np.int16), piles, cards_left, np.zeros(kept))
    for done in range(rounds):
        for game in np.flatnonzero((np.bitwise_count(games.left) < FEWEST_LEFT) | (games.lengths > LONGEST_ROW)):
            _begin(games, int(game), room.stock, random)
        first = done * _GAMES % kept
        new = Lessons._make(column[first : first + _GAMES] for column in lessons)
        new.inputs[:] = 0
        room = room._replace(judge=make_judge(fitter.network))
        _play_a_card(room, games, random.random_sample((_GAMES, 2)), new, np.zeros(52))
        for _ in range(_FITS_A_ROUND):
            picked = random.randint(min((done + 1) * _GAMES, kept), size=_GAMES)
            fitter.fit(Lessons._make(column[picked] for column in lessons), _FIRST_STEP * (1 - done / rounds))
    return Network(*(layer.astype(np.int32) for layer in fitter.network))


def _begin(games: Games, game: int, stock: Cards, random: np.random.RandomState) -> None:
    """Some games have fewer ranks, and half begin late, since the end is the hardest to judge."""
    size = 52 if random.randint(8) else 4 * random.randint(2, 13)
    order = random.permutation(size)
    first, *left = order if random.randint(2) else order[: random.randint(size // 4 + FEWEST_LEFT, size + 1)]
    games.first_cards[game], games.lengths[game] = stock[first], 0
    games.left[game] = sum(1 << int(bit) for bit in left)


@kernel
def _play_a_card(room: LookaheadRoom, games: Games, draws: Floats, lessons: Lessons, weights: Floats) -> None:
    sort_stock(room.judge, room.stock, len(room.stock))
    for game in range(len(draws)):
        row, length, left = games.rows[game], games.lengths[game], games.left[game]
        if length == 0:
            put(row, length, games.first_cards[game])
            length += 1
        for at in range(0, describe(room.judge, row, length, left), 2):
            lessons.inputs[game, room.judge.inputs[at]] = room.judge.inputs[at + 1]
        count, total, weight, untried = count_bits(left), 0.0, 0.0, left
        depth, unit = (count - 1, float(CERTAIN)) if count == FEWEST_LEFT else (0, 1.0)
        for cards in range(2, depth + 1):
            unit /= cards
        start_afresh(room)
        while untried:
            bit, untried = lowest_bit(untried), untried & untried - 1
            put(row, length, room.stock[bit])
            chance = look_ahead(room, row, length + 1, left ^ 1 << bit, depth)[0] * unit
            root = np.sqrt(chance + 1)
            total, weight = total + chance, weight + root * np.sqrt(root)
            weights[bit] = weight
        lessons.piles[game], lessons.cards_left[game], lessons.chances[game] = length, count, total / count
        bit = 0
        while not left >> bit & 1 or weights[bit] < draws[game, 0] * weight:
            bit += 1
        start_afresh(room)
        put(row, length, room.stock[bit])
        look_ahead(room, row, length + 1, left ^ 1 << bit, as_word(0))
        way = int(draws[game, 1] / _STRAYING * room.state[LISTED]) if draws[game, 1] < _STRAYING else 0
        games.lengths[game] = copy_row(room.listed_rows[way], row, room.listed[way, LENGTH])
        games.left[game] = left ^ 1 << bit


class Fitter:
    """Gradient descent by the method Adam."""

    def __init__(self, layers: list[Floats]) -> None:
        self._layers = layers
        self._means = [np.zeros_like(layer) for layer in layers]
        self._squares = [np.zeros_like(layer) for layer in layers]
        self._seen = 0.0  # The weight that the running mean of squares has gathered.
        self.network = Network(*map(np.rint, layers))

    def fit(self, lessons: Lessons, step: float) -> None:
        inputs, network = lessons.inputs.astype(float), self.network
        first, second, output = network.neurons(inputs)
        guesses = CHANCES[np.clip(output.astype(int) + DOUBT_OF_A_PILE * lessons.piles, 0, len(CHANCES) - 1)]
        # The relative error is zero on average when the guess is the mean chance, as an error of logarithms is not.
        errors = np.minimum((lessons.chances - guesses) / (guesses + _SMALL), 128)
        # Close to the end the errors are so large that they would drown the rest, and the expert looks ahead anyway.
        at_last = np.rint(8 * errors * (1 << np.minimum(lessons.cards_left - FEWEST_LEFT, 5)))
        at_second = np.outer(at_last, network.last) * (second > 0)
        at_first = np.rint(at_second @ network.second.T / (1 << WEIGHT_BITS)) * (first > 0)
        slopes = inputs.T @ at_first, first.T @ at_second, second.T @ at_last
        self._seen += (1 - self._seen) / 512
        for layer, slope, mean, square in zip(self._layers, slopes, self._means, self._squares, strict=True):
            mean += (slope - mean) / 8
            square += (slope * slope - square) / 512
            layer -= step * mean / np.sqrt(square / self._seen + 1)
        self.network = Network(*map(np.rint, self._layers))


def as_json(network: Network) -> str:
    text = json.dumps({name: layer.tolist() for name, layer in network._asdict().items()}, separators=(",", ":"))
    return text.replace("],", "],\n") + "\n"


if __name__ == "__main__":
    (file,) = sys.argv[1:]
    Path(file).write_text(as_json(result := learn()))
    print(f"The digest is {result.digest}.")
