"""The few things that the store asks of a file system, and a local folder that does them."""

import errno
import os
import secrets
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from oial_dist.base.errors import InputError, OialError, RunError

T = TypeVar("T")
R = TypeVar("R")

UNFINISHED_SUFFIX = ".tmp"


class OutageError(OSError):
    """A failure that may pass by itself."""


class FileInfo(NamedTuple):
    name: str
    size: int
    modified: float


class Files(ABC):
    """Whole files, by paths such as `runs/r1/run.json`. Failures are OSErrors."""

    location: str
    patience = 0.0  # Seconds for which an outage is waited out.
    parallel_requests = 1
    keeps_deleted = False  # Whether a file that was deleted has been seen to go on taking room.

    @abstractmethod
    def entries(self, folder: str) -> list[FileInfo]:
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

    @abstractmethod
    def address(self, path: str) -> str:
        """Where users find the file."""

    def move(self, path: str, target: str) -> None:
        """The content is under one of the names at every moment. A file that is already gone is no failure."""
        if (content := self.read(path)) is not None:
            self.write(target, content)
            self.delete(path)

    def delete_if_empty(self, folder: str) -> None:  # noqa: B027
        """Only some file systems have empty folders."""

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

    def entries(self, folder: str) -> list[FileInfo]:
        try:
            return list(map(_entry, os.scandir(self.root / folder)))
        except (FileNotFoundError, NotADirectoryError):
            _refuse_broken_link(self.root / folder)
            return []

    def read(self, path: str) -> bytes | None:
        try:
            return (self.root / path).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            _refuse_broken_link(self.root / path)
            return None

    def write(self, path: str, content: bytes) -> None:
        try:
            self._write(self.root / path, content)
        except FileNotFoundError:  # Another process took the folder away while it was empty.
            self._write(self.root / path, content)

    def _write(self, target: Path, content: bytes) -> None:
        _refuse_broken_link(target.parent)
        created = [folder for folder in target.parents if not folder.exists()]
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, content)
        except BaseException:
            for folder in created:
                with suppress(OSError):
                    folder.rmdir()
            raise
        for new in (target, *created):
            _sync_folder(new.parent)

    def move(self, path: str, target: str) -> None:
        """Within one volume it takes no room, so it serves on a full disk."""
        (self.root / target).parent.mkdir(parents=True, exist_ok=True)
        try:
            (self.root / path).replace(self.root / target)
        except OSError as error:
            if error.errno not in (errno.EXDEV, errno.ENOENT):
                raise
            super().move(path, target)
        _sync_folder((self.root / target).parent)

    def delete(self, path: str) -> None:
        (self.root / path).unlink(missing_ok=True)

    def delete_if_empty(self, folder: str) -> None:
        with suppress(OSError):
            (self.root / folder).rmdir()

    def address(self, path: str) -> str:
        return f"{self.location.rstrip('/')}/{path}"


def _entry(found: os.DirEntry[str]) -> FileInfo:
    """Even a broken link or a file that has just moved is listed, so that the folder does not pass for empty."""
    with suppress(FileNotFoundError):
        return FileInfo(found.name, found.stat().st_size, found.stat().st_mtime)
    return FileInfo(found.name, 0, 0)


def _refuse_broken_link(missing: Path) -> None:
    """What lies on a volume that is away is unknown, and not absent."""
    nearest = next(filter(os.path.lexists, (missing, *missing.parents)))
    if nearest.is_symlink() and not nearest.exists():
        raise OSError(f"{nearest} is a link to {nearest.readlink()}, which is not there")


def write_whole(target: Path, content: bytes, like_old: bool = False) -> None:
    """Write beside `target`, then rename. With `like_old`, the new file has the old one's owner and permissions."""
    unfinished = target.with_name(f".{secrets.token_hex(8)}{UNFINISHED_SUFFIX}")
    try:
        with open(unfinished, "xb", opener=partial(os.open, mode=0o600 if like_old else 0o666)) as file:
            if like_old:
                old = target.stat()
                for owner in ((-1, old.st_gid), (old.st_uid, -1)):
                    with suppress(OSError):  # Any member may keep the group, but only root the user.
                        os.chown(file.fileno(), *owner)
                with suppress(OSError):  # Some file systems have no permissions.
                    shutil.copystat(target, unfinished)
                    os.utime(unfinished)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    except BaseException:
        with suppress(OSError):
            unfinished.unlink()
        raise


def _sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut, where the file system can. Compaction then deletes the old ones."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def unless_full() -> Iterator[None]:
    """Like `suppress`, for a full disk."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise


def blame(error: OSError) -> type[OialError]:
    """A place that cannot be written to was a bad choice, unless it is full or out of order."""
    is_full_or_broken = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
    return RunError if is_full_or_broken or isinstance(error, OutageError) else InputError


def cause(error: OSError) -> str:
    """What went wrong, in a few words."""
    return (error.strerror or str(error)).strip().rstrip(".")
