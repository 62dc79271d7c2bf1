"""All that a study works with while it is computed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from oial_dist.base.record import RunRecord, Snapshot
from oial_dist.cluster import Pool
from oial_dist.config import Settings
from oial_dist.sampling.filling import Filled, OnFilled, Show, Wanted, fill
from oial_dist.sampling.thrift import thrifty
from oial_dist.store import Store
from oial_dist.tracking.recorder import Recorder

_WARNINGS_SHOWN = 3


@dataclass
class Session:
    record: RunRecord
    settings: Settings
    store: Store
    pool: Pool
    recorder: Recorder
    show: Show
    note: Callable[[str], None]
    warned: set[str] = field(default_factory=set)

    def showing(self, adjust: Callable[[Snapshot], Snapshot]) -> "Session":
        """For a study whose progress is not simply that of the games that it asks for."""
        return replace(self, show=lambda snapshot: self.show(adjust(snapshot)))

    def fill(self, wanted: Sequence[Wanted], on_filled: OnFilled = lambda _place, _filled: None) -> list[Filled]:
        """Play the games that the store lacks. The record learns who played them, however that ends."""
        warnings = (variant.kernels.warning(one.engine) for one in wanted for variant in one.series.variants)
        for warning in list(dict.fromkeys(filter(None, warnings)))[:_WARNINGS_SHOWN]:
            if warning not in self.warned:
                self.warned.add(warning)
                self.note(warning)
        try:
            return fill(thrifty(wanted), self.store, self.pool, self.show, on_filled, self.record)
        finally:
            self.record.environment["cluster"] = self.pool.describe()
