"""The few things that the store asks of a file system, and a local folder that does them."""

import os
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")
R = TypeVar("R")

UNFINISHED_SUFFIX = ".tmp"


class Entry(NamedTuple):
    name: str
    size: int
    modified: float


class Files(ABC):
    """Whole files, by paths such as `runs/r1/run.json`. Failures are OSErrors."""

    location: str
    patience = 0.0  # Seconds for which a failure may pass by itself.
    parallel_requests = 1

    @abstractmethod
    def entries(self, folder: str) -> list[Entry]:
        """The files and folders directly in `folder`; none if it does not exist."""

    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """The content, or None if there is no such file."""

    @abstractmethod
    def write(self, path: str, content: bytes) -> None:
        """Readers see the old file or the whole new one, whenever the writer dies."""

    @abstractmethod
    def delete(self, path: str) -> None:
        """A file that is already gone is no failure."""

    def address(self, path: str) -> str:
        """Where users find the file."""
        return f"{self.location.partition('?')[0].rstrip('/')}/{path}"

    def without_waiting(self) -> "Files":
        """The same files, for callers that have better things to do than to wait for an outage to end."""
        return self

    def each(self, action: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """Like `map`, with as many requests at once as pays."""
        if self.parallel_requests == 1:
            return list(map(action, items))
        threads = ThreadPoolExecutor(self.parallel_requests)
        try:
            return list(threads.map(action, items))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


class LocalFiles(Files):
    def __init__(self, root: Path) -> None:
        self.root = root
        self.location = str(root)

    def entries(self, folder: str) -> list[Entry]:
        found = []
        with suppress(FileNotFoundError, NotADirectoryError):
            for path in (self.root / folder).iterdir():
                with suppress(FileNotFoundError):
                    status = path.stat()
                    found.append(Entry(path.name, status.st_size, status.st_mtime))
        return found

    def read(self, path: str) -> bytes | None:
        try:
            return (self.root / path).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, path: str, content: bytes) -> None:
        target = self.root / path
        created = [folder for folder in target.parents if not folder.exists()]
        unfinished = target.with_name(f".{secrets.token_hex(8)}{UNFINISHED_SUFFIX}")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with unfinished.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(target)
        except BaseException:
            for undo in (unfinished.unlink, *(folder.rmdir for folder in created)):
                with suppress(OSError):
                    undo()
            raise
        for new in (target, *created):
            _sync_folder(new.parent)

    def delete(self, path: str) -> None:
        (self.root / path).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut, where the file system can. Compaction then deletes the old ones."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def cause(error: OSError) -> str:
    """What went wrong, in a few words."""
    return (error.strerror or str(error)).strip().rstrip(".")
