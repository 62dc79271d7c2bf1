"""What the scheduler and an executor say to each other: orders go out, and events come back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol, TypeVar

from oial_dist.base.errors import OialError
from oial_dist.series import Piece, Series, Span, Tally


@dataclass(frozen=True)
class Job:
    """Games to play. The series have one `deal_source`, and each is played on every span."""

    series: tuple[Series, ...]
    spans: tuple[Span, ...]
    engine: str = "auto"
    is_doubted: bool = False  # Whether a spot check of these series has failed before.
    may_end_early: bool = False  # By a stop rule.


class Finished(NamedTuple):
    """One shard of the job with this number, as one piece for each of its series."""

    job: int
    pieces: tuple[Piece, ...]


class Task(NamedTuple):
    """One call to a worker: a shard, or the few small adjoining ones at the ragged end of a span."""

    number: int
    series: tuple[Series, ...]
    engine: str
    shards: tuple[Span, ...]
    sample: Span | None = None  # A part of one shard whose own tallies are wanted too, for a spot check.

    @property
    def span(self) -> Span:
        return Span(self.shards[0].start, self.shards[-1].stop)


class Assign(NamedTuple):
    """A worker plays its tasks as they reach it, which is nearly always in the order in which they were assigned."""

    worker: int
    task: Task


class Dismiss(NamedTuple):
    worker: int


class Want(NamedTuple):
    """Keep this many workers, as far as there is room, and replace those that are lost."""

    workers: int


class Abandon(NamedTuple):
    """No task assigned so far is needed any longer."""


class Joined(NamedTuple):
    worker: int
    node: str
    hardware: Mapping[str, str]


class Played(NamedTuple):
    worker: int
    task: int
    shards: Sequence[tuple[Piece, ...]]
    sample: Sequence[Tally]
    seconds: float
    preparing_seconds: float


class Refused(NamedTuple):
    """The engine cannot play a task's games, here or anywhere."""

    worker: int
    task: int
    error: OialError
    seconds: float


class Pickled(NamedTuple):
    """A worker's answer as it came, so that the process that passes it on need not open it."""

    event: bytes


class Lost(NamedTuple):
    worker: int
    cause: str


class Relieved(NamedTuple):
    """A worker is to finish the tasks that it holds, and get no more."""

    worker: int


class Advisory(NamedTuple):
    """Something that the user should know."""

    text: str


class Fatal(NamedTuple):
    """Trying again would not help."""

    error: OialError


Order = Assign | Dismiss | Want | Abandon
Event = Joined | Played | Refused | Pickled | Lost | Relieved | Advisory | Fatal


class Executor(Protocol):
    def send(self, orders: Sequence[Order]) -> None: ...

    def receive(self, timeout: float) -> list[Event]:
        """All that has happened, after waiting up to `timeout` seconds for anything to."""

    def close(self) -> None: ...


_Item = TypeVar("_Item")


def drain(queue: SimpleQueue[_Item], timeout: float) -> list[_Item]:
    """Everything in a queue that has one reader, after waiting up to `timeout` seconds for a first item."""
    try:
        first = queue.get(timeout=timeout)
    except Empty:
        return []
    return [first, *(queue.get() for _ in range(queue.qsize()))]
