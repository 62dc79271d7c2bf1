"""What a display is told while games are played."""

from oial_dist.record import Standing


class Progress:
    """This one shows nothing."""

    def update(self, standing: Standing) -> None:
        """More games are held."""

    def clear(self) -> None:
        """Play has ended, for whatever reason."""
