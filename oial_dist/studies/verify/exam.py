"""The deals that a program is examined on: random ones, and wins, since random ones rarely reach the end game."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from oial_dist.base.arguments import argument
from oial_dist.base.errors import RunError
from oial_dist.games import Codes, Variant
from oial_dist.games.kernels import Scores
from oial_dist.games.playing import affordable, score_span
from oial_dist.series import Span

_RANDOM_DEALS_PER_WIN = 50
_LEAST_WINS = 10


@dataclass(frozen=True)
class Exam:
    decks: Codes  # Deals 0, 1, 2… of the seed, and then the wins. Those that we leave undecided are left out.
    indices: list[int | None]  # None for a deal that was made up.
    scores: Scores
    other_games: Counter[int]  # Our scores on further deals: a sample that is independent of the random ones.
    random_games: int
    undecided: int


def set_exam(variant: Variant, seed: int, games: int) -> Exam:
    wanted = max(_LEAST_WINS, games // _RANDOM_DEALS_PER_WIN)
    search = Span(games, games + max(wanted, min(affordable(variant, 1.5), 2500 * wanted)))
    searched = score_span(variant, seed, search, "scalar")
    indices: list[int | None] = list(range(games))
    if variant.tableau.in_pairs:
        wins = _ladder(variant.deals(seed, Span(0, 1))[0])
        indices += [None] * len(wins)
    else:
        best = [search.start + int(place) for place in np.argsort(_places(variant, searched), kind="stable")[:wanted]]
        found = np.concatenate([variant.deals(seed, Span(index, index + 1)) for index in best])
        wins = _improve(variant, found, seed, search.size // wanted)
        indices += [index if same else None for index, same in zip(best, (wins == found).all(axis=1), strict=True)]
    decks = np.concatenate([variant.deals(seed, Span(0, games)), wins])
    scores, others = variant.kernels.score_decks(decks), Counter(variant.split(Counter(searched.tolist()))[0])
    kept = [not variant.is_undecided(score) for score in scores.tolist()]
    if not (others and any(kept[:games])):
        raise RunError(f"the search left too many of our games undecided. Give more with {argument('games')}.")
    return Exam(decks[kept], list(compress(indices, kept)), scores[kept], others, sum(kept[:games]), kept.count(False))


def _ladder(deal: Codes) -> Codes:
    """A deck against itself with its last cards moved round by one, which gives every possible score."""
    deck = deal[: len(deal) // 2]
    return np.array([[*deck, *deck[:kept], *np.roll(deck[kept:], 1)] for kept in reversed(range(len(deck)))])


def _places(variant: Variant, scores: Scores) -> NDArray[np.int64]:
    """On the game's scale, so that lower is better."""
    return (scores.astype(np.int64) - variant.scale.start) * variant.scale.step


def _improve(variant: Variant, decks: Codes, seed: int, rounds: int) -> Codes:
    """Where wins are too rare to be found, climb towards them: swap two cards, and keep the swap unless it hurts."""
    decks, scores = decks.copy(), _places(variant, variant.kernels.score_decks(decks))
    best_possible = max(len(variant.winning_scores(variant.win)) - 1, variant.scale.index(variant.possible_scores()[0]))
    random = np.random.default_rng(seed)
    for _ in range(rounds):
        if not (lost := np.flatnonzero(scores > best_possible)).size:
            break
        trials, rows = decks[lost], np.arange(lost.size)
        one, other = random.integers(decks.shape[1], size=(2, lost.size))
        trials[rows, one], trials[rows, other] = trials[rows, other], trials[rows, one]
        trial_scores = _places(variant, variant.kernels.score_decks(trials))
        kept = trial_scores <= scores[lost]
        decks[lost[kept]], scores[lost[kept]] = trials[kept], trial_scores[kept]
    return decks
