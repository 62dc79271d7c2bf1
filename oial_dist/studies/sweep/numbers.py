"""A sweep's plan and result."""

from msgspec import Struct

from oial_dist import config
from oial_dist.present.finding import Summary
from oial_dist.studies.sweep.effects import Effect, Repeat


class SweepPlan(Struct, frozen=True):
    points: int
    swept: dict[str, list[str]]  # The values of each key.
    functions: tuple[config.NamedRules, ...] = ()  # One variant of each, for its code.
    left_out: tuple[config.LeftOut, ...] = ()


class SweepResult(Struct, frozen=True):
    points: list[Summary]
    games: int
    games_reused: int
    games_per_second: float | None
    left_out: tuple[config.LeftOut, ...] = ()
    distinct_points: int | None = None
    repeats: list[Repeat] = []
    effects: list[Effect] = []
