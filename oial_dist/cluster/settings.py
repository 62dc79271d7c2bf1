"""Where games are played."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ClusterSettings:
    kind: str = "local"  # Or "inline": threads of this process, and no Ray.
    address: str | None = None  # An existing Ray cluster, to use instead of a private one.
    workers: int | None = None  # By default every usable core or free CPU, and one when inline.
    shard_games: int | None = None  # Rounded down to a power of two. By default a few seconds' worth.
    timeout: float = 120.0  # Seconds to go on waiting while there is no worker.
