"""The expert's network, compiled. The cards left are the bits of a word, each of which stands for a card of a stock."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oial_dist.engines.bits import add_rows, as_word, count_bits
from oial_dist.engines.compiling import helper
from oial_dist.engines.dealing import Cards
from oial_dist.games.accordion.expert.network import (
    ALIKE,
    BRIDGES,
    BRIDGING,
    CARDS_LEFT,
    CHANCES,
    DOUBT_OF_A_PILE,
    FARTHEST,
    FEWEST_LEFT,
    FIRST_NEURONS,
    INPUTS,
    LEFTMOST,
    LONELY,
    LONGEST_ROW,
    MOST_LEFT,
    ONE,
    PAIRS,
    PILES,
    PLACES,
    SECOND_NEURONS,
    SHARES,
    WEIGHT_BITS,
    Network,
)
from oial_dist.games.accordion.scalar.rows import card_at

_RANKS = 4  # Where the ranks begin among the traits, after the suits.
_BRIDGES = np.array(BRIDGES)
_SECOND, _LAST = INPUTS * FIRST_NEURONS, (INPUTS + SECOND_NEURONS) * FIRST_NEURONS


class Judge(NamedTuple):
    weights: NDArray[np.int32]  # Layer after layer, and a row for each input of one. Empty without a network.
    traits: NDArray[np.int64]  # The cards of the stock that have each suit, and each rank.
    inputs: NDArray[np.int32]  # A number and an amount, in turn.
    neurons: NDArray[np.int32]


def make_judge(network: Network | None) -> Judge:
    layers = [network.first.ravel(), network.second.ravel(), network.last] if network else [np.empty(0)]
    traits, inputs = np.zeros(_RANKS + 16, np.int64), np.empty(2 * INPUTS, np.int32)
    return Judge(np.concatenate(layers).astype(np.int32), traits, inputs, np.empty(FIRST_NEURONS, np.int32))


@helper
def sort_stock(judge: Judge, stock: Cards, count: int) -> None:
    for trait in range(len(judge.traits)):
        judge.traits[trait] = 0
    for bit in range(count):
        judge.traits[stock[bit] >> 4 & 3] |= 1 << bit
        judge.traits[_RANKS + (stock[bit] & 15)] |= 1 << bit


@helper
def guess_chance(judge: Judge, row: Cards, length: int, left: int) -> int:
    doubt = DOUBT_OF_A_PILE * length
    if len(judge.weights) and length <= LONGEST_ROW and FEWEST_LEFT <= count_bits(left) <= MOST_LEFT:
        doubt += _output(judge, describe(judge, row, length, left))
    chance: int = CHANCES[min(max(doubt, 0), len(CHANCES) - 1)]
    return chance


@helper
def _output(judge: Judge, end: int) -> int:
    add_rows(judge.weights, 0, FIRST_NEURONS, judge.inputs, end, judge.neurons)
    end, output = as_word(0), 0
    for neuron in range(FIRST_NEURONS):
        end = _add(judge, end, neuron, max(judge.neurons[neuron] >> WEIGHT_BITS, 0))
    add_rows(judge.weights, _SECOND, SECOND_NEURONS, judge.inputs, end, judge.neurons)
    for neuron in range(SECOND_NEURONS):
        output += max(judge.neurons[neuron] >> WEIGHT_BITS, 0) * judge.weights[_LAST + neuron]
    return output >> WEIGHT_BITS


@helper
def _add(judge: Judge, end: int, number: int, amount: int) -> int:
    judge.inputs[np.uint64(end)], judge.inputs[np.uint64(end + 1)] = number, amount
    return end + 2 * (amount != 0)


@helper
def _match(one: int, other: int) -> bool:
    return (one ^ other < 16) | ((one ^ other) & 15 == 0)


@helper
def _sharing(judge: Judge, card: int) -> tuple[int, int]:
    return judge.traits[np.uint64(card >> 4)], judge.traits[np.uint64(_RANKS + (card & 15))]


@helper
def describe(judge: Judge, row: Cards, length: int, left: int) -> int:
    """Fill `judge.inputs`, and return where they end."""
    count = count_bits(left)
    share = 4 * ONE * 256 // count
    end, one = as_word(0), as_word(ONE)
    end = _add(judge, end, PILES + length - 1, one)
    end = _add(judge, end, CARDS_LEFT + min(count, 10 + count // 4) - FEWEST_LEFT, one)
    for slot in range(PLACES + LEFTMOST):
        at = slot if slot < PLACES else slot - PLACES
        if at >= length:
            continue
        position, inwards = (length - 1 - at, -1) if slot < PLACES else (at, 1)
        card = card_at(row, position)
        same_suit, same_rank = _sharing(judge, card)
        end = _add(judge, end, SHARES + 2 * slot, count_bits(left & same_suit) * share >> 8)
        end = _add(judge, end, SHARES + 2 * slot + 1, count_bits(left & same_rank) * share >> 7)
        if not left & (same_suit | same_rank):
            may_be_covered = False
            for later in range(position + 1, length):
                may_be_covered |= _match(card, card_at(row, later))
            end = _add(judge, end, LONELY + 2 * slot + may_be_covered, one)
        for gap in range(min(FARTHEST - 1, length - at - 2)):
            other = card_at(row, position + inwards * (gap + 2))
            number = PAIRS + 2 * (slot * (FARTHEST - 1) + gap) + (card ^ other > 15)
            end = _add(judge, end, number, ONE * _match(card, other))
    for number in range(len(_BRIDGES)):
        if _BRIDGES[number, 1] < length:
            near = _sharing(judge, card_at(row, length - 1 - _BRIDGES[number, 0]))
            far = _sharing(judge, card_at(row, length - 1 - _BRIDGES[number, 1]))
            bridges = count_bits(left & (near[0] | near[1]) & (far[0] | far[1]))
            end = _add(judge, end, BRIDGING + number, bridges * share >> 7)
    for number in range(2):
        alike = 0
        for trait in range(_RANKS * number, _RANKS + 13 * number):
            cards = count_bits(left & judge.traits[np.uint64(trait)])
            alike += cards * (cards - 1) >> 1
        end = _add(judge, end, ALIKE + number, alike * share // count >> 7 - number)
    return end
