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
        self._best_dropped = -math.inf

    def drop(self, running: Mapping[Runner, Merit]) -> list[Runner]:
        """Those to drop now. Of equals, the first stays."""
        ordered = sorted(running, key=running.__getitem__, reverse=True)
        bar = running[ordered[: self._top][-1]].low + self._allowance
        # New leaders answer for the earlier drops too, or else a chain of ties could add up to more than the margin.
        if bar < self._best_dropped:
            return []
        dropped = [runner for runner in ordered[self._top :] if running[runner].high <= bar]
        self._best_dropped = max([self._best_dropped, *(running[runner].high for runner in dropped)])
        return dropped
