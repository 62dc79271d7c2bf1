"""Which engines can play a series, and roughly how fast."""

from collections.abc import Sequence

from oial_dist.errors import InputError
from oial_dist.games.variant import Variant
from oial_dist.model.series import Exhaustive, Series

ENGINES = ("sliced", "scalar", "reference")  # Fastest first.

# Games a second on one core with 52 cards, on the low side. They size first shards; measurements do the rest.
_SPEEDS = {
    "sliced": {"fixed": 1e7},
    "scalar": {"fixed": 4e5, "greedy": 1e5, "hindsight": 1e3},
    "reference": {"fixed": 500.0, "greedy": 200.0, "hindsight": 5.0},
}


def can_slice(variant: Variant) -> bool:
    if variant.moves == "top_card" and variant.cascade != "none":
        return variant.cascade == "leftmost" and variant.prefer != "random"
    return variant.player == "fixed"


def engines_for(series: Series) -> tuple[str, ...]:
    """The engines that can play this series, fastest first."""
    sliceable = not isinstance(series, Exhaustive) and all(map(can_slice, series.variants))
    return ENGINES if sliceable else ENGINES[1:]


def choose_engine(series: Series, requested: str = "auto") -> str:
    able = engines_for(series)
    if requested == "auto":
        return able[0]
    if requested not in ENGINES:
        raise InputError(f"engine={requested}: choose from auto, {', '.join(ENGINES)}.")
    if requested not in able:
        raise InputError(f"engine={requested}: it cannot play these rules. Choose from auto, {', '.join(able)}.")
    return requested


def typical_speed(series: Sequence[Series], engine: str = "auto") -> float:
    """A rough guess at the indices a second that one core gets through, playing all of `series` on each."""
    engines = {variant: choose_engine(one, engine) for one in series for variant in one.variants}
    seconds = 0.0
    for variant, chosen in engines.items():
        growth = 4 if variant.player == "hindsight" else 2
        effort = 5 if variant.moves == "top_card" and chosen == "sliced" else 1
        seconds += effort * max(variant.deck.size / 52, 0.3) ** growth / _SPEEDS[chosen][variant.player]
    return 1 / seconds
