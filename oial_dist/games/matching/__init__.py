"""The two-deck matching games."""

from oial_dist.games.matching.game import AllPairs, UntilMiss

__all__ = ["AllPairs", "UntilMiss"]
