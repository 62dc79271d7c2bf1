"""What `engine=auto` comes to: the engine with the least whole price, compiling included. No answer depends on it."""

from collections.abc import Sequence
from dataclasses import replace

from oial_dist.sampling.collector import Wanted
from oial_dist.series import Paired, Sampled, Series, typical_speed
from oial_dist.series.compiling import in_all, uncompiled


def thrifty(wanted: Sequence[Wanted]) -> list[Wanted]:
    """The series with fewer games than some power of two get the scalar engine, whose one kernel serves many rules.

    So series that are compared stay on one engine, and go on sharing their deals.
    """
    games: dict[Series, int] = {}
    for one in filter(_has_choice, wanted):
        games[one.series] = max(one.games, games.get(one.series, 0))
    if not any(uncompiled(series, "auto") for series in games):
        return list(wanted)
    options = {
        engine: [(count / typical_speed([one], engine), uncompiled(one, engine)) for one, count in games.items()]
        for engine in ("auto", "scalar")
    }

    def price(limit: int) -> float:
        chosen = [options["scalar" if count < limit else "auto"][place] for place, count in enumerate(games.values())]
        return sum(seconds for seconds, _ in chosen) + in_all(parts for _, parts in chosen)

    limit = min(sorted({0, *(1 << count.bit_length() for count in games.values())}), key=price)
    return [replace(one, engine="scalar") if _has_choice(one) and games[one.series] < limit else one for one in wanted]


def _has_choice(wanted: Wanted) -> bool:
    """A function is compiled alike for both engines."""
    return wanted.engine == "auto" and isinstance(wanted.series, Sampled | Paired) and not wanted.series.functions
