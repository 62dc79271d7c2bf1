"""`suspect/`: a notice of each failed spot check, and beside it the games that were set aside for it."""

import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property

from oial_dist.store.files import Files
from oial_dist.store.formats import load_all, seal
from oial_dist.store.joining import OTHERS


@dataclass
class Notice:
    reason: str
    series: list[str]  # Keys.
    machines: list[str] | None  # None if no machine is above suspicion.
    is_carried_out: bool = False
    notice_id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def folder(self) -> str:
        return f"suspect/{self.notice_id}"

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(self.series)

    def blames(self, hosts: Iterable[str]) -> bool:
        """A joined row cannot be taken apart, and need not name all of its hosts."""
        machines = {machine_of(node) for listed in hosts for node in listed.split(",")}
        return self.machines is None or not machines.isdisjoint([*self.machines, OTHERS])


def machine_of(node: str) -> str:
    """A node's name ends in an id that changes whenever Ray starts, and its hardware does not."""
    return node.partition("/")[0]


class Suspects:
    def __init__(self, files: Files) -> None:
        self._files = files

    def save(self, notice: Notice) -> None:
        self._files.write(f"{notice.folder}.json", seal(asdict(notice)))

    def about(self, keys: Iterable[str]) -> list[Notice]:
        wanted = set(keys)
        return [notice for notice in load_all(self._files, "suspect", Notice) if notice.keys & wanted]
