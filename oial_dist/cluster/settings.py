"""Where games are played."""

from dataclasses import dataclass

from oial_dist.cluster.addresses import check_address
from oial_dist.errors import InputError


@dataclass(frozen=True)
class ClusterSettings:
    kind: str = "local"  # Or "inline": threads of this process, and no Ray.
    address: str | None = None  # An existing Ray cluster, to use instead of a private one.
    workers: int | None = None  # By default every usable core or free CPU, and one when inline.
    shard_games: int | None = None  # Rounded down to a power of two. By default a few seconds' worth.
    timeout: float = 120.0  # Seconds to go on waiting while there is no worker.

    def __post_init__(self) -> None:
        if self.address is None:
            return
        if self.kind == "inline":
            raise InputError(f"cluster.address={self.address}: cluster=inline uses no Ray, so it takes no address.")
        check_address(self.address)
