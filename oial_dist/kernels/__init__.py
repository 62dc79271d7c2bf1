"""The engines that play games. Importing this package is cheap: Numba loads when a compiled engine first plays."""

from oial_dist.kernels.engines import ENGINES, choose_engine, engines_for, typical_speed
from oial_dist.kernels.known_answers import prepare
from oial_dist.kernels.machine import build_id, hardware
from oial_dist.kernels.playing import deals, play, score_decks, scores

__all__ = [
    "ENGINES",
    "build_id",
    "choose_engine",
    "deals",
    "engines_for",
    "hardware",
    "play",
    "prepare",
    "score_decks",
    "scores",
    "typical_speed",
]
