"""Copying some runs and their games into a new store. Nothing is mended on the way, so the copy audits as they do."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from oial_dist.base.errors import InputError
from oial_dist.store.files import UNFINISHED_SUFFIX, LocalFiles, blame, cause
from oial_dist.store.pruning import Needs, is_spare
from oial_dist.store.store import Store


def copy_runs(store: Store, run_ids: Sequence[str], needs: Needs, others: Mapping[str, bytes], folder: Path) -> None:
    """`others` are further files, by their paths in the new store."""
    copy, files = Store(str(folder), store.note), LocalFiles(folder)
    copy.require_writable()
    for run_id in run_ids:
        with store.failing_to("read"):
            contents = store.run_folder(run_id).contents()
        for name, content in contents.items():
            files.write(f"runs/{run_id}/{name}", content)
    for key, games in needs.items():
        with store.failing_to("read"):
            pieces, _, damaged = store.series_folder(key).inspect()
        if damaged:
            store.note(f"Series {key} has a damaged file, whose games the copy may lack.")
        if needed := [piece for piece in pieces if not is_spare(games, piece)]:
            copy.series_folder(key).add(needed)
    for notice in store.suspects.about(needs):
        copy.suspects.save(notice)
    for path, content in others.items():
        files.write(path, content)


@contextmanager
def new_folder(path: Path, name: str) -> Iterator[Path]:
    """A folder to fill, which then appears at `path` whole or not at all. Errors say `name`."""
    if os.path.lexists(path):
        raise InputError(f"{name}: it exists already. Name a new folder, since a store is written only into one.")
    unfinished = path.absolute().with_name(f".{secrets.token_hex(8)}{UNFINISHED_SUFFIX}")
    try:
        unfinished.mkdir()
        yield unfinished
        unfinished.rename(path)  # It fails if anything but an empty folder has come to be there.
    except OSError as error:
        raise blame(error)(f"{name}: {cause(error).lower()}.") from None
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
