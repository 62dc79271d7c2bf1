"""Which runners of a race may be dropped, given limits that hold for all of them at every look."""

import math
from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

Runner = TypeVar("Runner", bound=Hashable)


class Merit(NamedTuple):
    """Limits on a scale of logarithms, where more is better. One that is surely higher sorts after another."""

    low: float
    high: float

    @classmethod
    def of(cls, low: float, high: float, aim: float) -> "Merit":
        """How near a quantity within these limits is to `aim`. An aim of 0 or infinity is for the least or the most."""
        low, high = (math.log(end) if end else -math.inf for end in (low, high))
        if aim in (0, math.inf):
            return cls(low, high) if aim else cls(-high, -low)
        below, above = math.log(aim) - low, high - math.log(aim)
        return cls(-max(below, above), min(below, above, 0))


class Field(Generic[Runner]):
    """It is decided once `top` runners are left, none of which is worse than a dropped one by more than the margin."""

    def __init__(self, top: int, margin: float) -> None:
        self._top, self._allowance = top, math.log1p(margin)
        self._proven: dict[Runner, float] = {}

    def drop(self, running: Mapping[Runner, Merit]) -> list[Runner]:
        """Those to drop now. Of equals, the first stays."""
        # What a runner has once shown stands. So the bar never falls, and ties cannot add up to more than the margin.
        proven = self._proven = {one: max(its.low, self._proven.get(one, -math.inf)) for one, its in running.items()}
        ordered = sorted(running, key=lambda one: (proven[one], running[one].high), reverse=True)
        bar = proven[ordered[: self._top][-1]] + self._allowance
        return [runner for runner in ordered[self._top :] if running[runner].high <= bar]
