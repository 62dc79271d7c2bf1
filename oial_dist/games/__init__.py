"""The games, a folder each, and what they have in common."""

from oial_dist.games.kernels import Codes
from oial_dist.games.registry import CLASSIC, all_fields, parse_variant
from oial_dist.games.variant import GAMES, Variant

__all__ = ["CLASSIC", "GAMES", "Codes", "Variant", "all_fields", "parse_variant"]
