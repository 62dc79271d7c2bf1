"""The procedure of the original study."""

from oial_dist.games.original.game import Original

__all__ = ["Original"]
