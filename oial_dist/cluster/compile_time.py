"""How long a batch's workers will yet spend on compiling, going by the variants that they have met."""

from collections.abc import Sequence

from oial_dist.cluster.protocol import Job


class CompileTime:
    def __init__(self, jobs: Sequence[Job]) -> None:
        self._not_begun = {
            number: {variant for series in job.series for variant in series.variants} for number, job in enumerate(jobs)
        }
        self._unmet = set().union(*self._not_begun.values())
        self._first = self._met = 0
        self._first_seconds = 0.0
        self.pauses = 0.0  # The seconds that it has taken since play began.

    def note(self, job: int, seconds: float) -> None:
        """A shard of the job has come, from a worker that first prepared for so long."""
        if new := self._unmet & self._not_begun.pop(job, set()):
            self._unmet -= new
            if self._first:
                self._met += len(new)
                self.pauses += seconds
            else:
                self._first, self._first_seconds = len(new), seconds

    @property
    def seconds_left(self) -> float:
        """The first variants also paid for loading the compiler, so they count only until others have been met."""
        each = self.pauses / self._met if self._met else self._first_seconds / max(1, self._first)
        return len(self._unmet) * each
