"""What a display is told while games are played."""

from oial_dist.base.record import Snapshot


class Progress:
    """This one shows nothing."""

    def update(self, snapshot: Snapshot) -> None:
        """More games are held."""

    def clear(self) -> None:
        """Play has ended, for whatever reason."""
