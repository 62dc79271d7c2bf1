"""What a display is told while games are played."""

from typing import NamedTuple, Protocol


class Standing(NamedTuple):
    games: int  # Held so far, reused ones included.
    total: int  # Under a stop rule, an estimate.
    games_per_second: float | None
    wins: int | None  # None where wins are not followed.
    slowdown: float = 1.0  # How much longer a game that is left takes than one that was played, as in a sweep.


class Progress(Protocol):
    def update(self, standing: Standing) -> None: ...

    def clear(self) -> None:
        """Play has ended, for whatever reason."""


class Silent:
    def update(self, standing: Standing) -> None:
        pass

    def clear(self) -> None:
        pass
