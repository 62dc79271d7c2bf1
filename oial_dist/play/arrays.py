"""Many games as arrays: their cards from the compiled dealer, and their scores from the scalar engine."""

import numpy as np
from numpy.typing import NDArray

from oial_dist.base.errors import InputError
from oial_dist.base.quantities import MAX_INDEX, parse_count
from oial_dist.config import Settings
from oial_dist.games import Codes
from oial_dist.games.playing import chunk_size, or_in_python
from oial_dist.games.scorekeeping import UNDECIDED
from oial_dist.present import terminal
from oial_dist.readers.deck_arrays import Decks, read_array, require_room
from oial_dist.series import Sampled, Span


def deal_array(settings: Settings, games: object) -> Codes:
    indices = games if isinstance(games, range) else range(parse_count("games", games))
    if indices.step != 1 or not 0 <= indices.start <= indices.stop <= MAX_INDEX + 1:
        raise InputError(f"games={indices}: give indices that rise in steps of 1, from 0 to 2^63.")
    span = Span(indices.start, indices.stop)
    require_room("games", span.size, settings.variant)
    return settings.variant.deals(settings.seed, span)


def score_array(settings: Settings, decks: Decks, first: int) -> NDArray[np.int64]:
    variant, codes = settings.variant, read_array(decks, settings.variant)
    if first + len(codes) > MAX_INDEX + 1:
        raise InputError(f"first={first}: the last game has the index 2^63.")
    if warning := variant.kernels.warning("scalar"):
        terminal.note(warning)
    Sampled(variant, 0).prepare("scalar")
    scores, size = np.empty(len(codes), np.int64), chunk_size(["scalar"], 1 / variant.kernels.seconds("scalar"))

    def score_all() -> None:
        for start, stop in Span(0, len(codes)).chunks(size):
            scores[start:stop] = variant.kernels.score_decks(codes[start:stop], settings.seed, first + start)

    or_in_python(score_all, [variant], terminal.note)
    return np.ma.masked_array(scores, scores == UNDECIDED) if variant.searches else scores
