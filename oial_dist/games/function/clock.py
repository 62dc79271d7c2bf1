"""CPU time, with that of the processes in which functions are played. Their checks of the first deals are left out."""

import time
from collections.abc import Callable

_lent = [0.0]


def add(seconds: float) -> None:
    _lent[0] += seconds


def cpu_time(own: Callable[[], float] = time.process_time) -> float:
    return own() + _lent[0]
