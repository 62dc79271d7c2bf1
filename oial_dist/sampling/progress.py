"""What a display is told while games are played."""

from collections.abc import Callable

from oial_dist.base.record import Snapshot


class Progress:
    """This one shows nothing."""

    def update(self, snapshot: Snapshot) -> None:
        """More games are held."""

    def clear(self) -> None:
        """Play has ended, for whatever reason."""


class Adjusted(Progress):
    def __init__(self, display: Progress, adjust: Callable[[Snapshot], Snapshot]) -> None:
        self._display, self._adjust = display, adjust

    def update(self, snapshot: Snapshot) -> None:
        self._display.update(self._adjust(snapshot))

    def clear(self) -> None:
        self._display.clear()
