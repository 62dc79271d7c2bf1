"""Games that users write as plain functions, with `@game`. Each is compiled if it can be, and else runs as it is."""

from oial_dist.games.function.game import FunctionGame

__all__ = ["FunctionGame"]
