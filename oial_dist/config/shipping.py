"""The user's files that some settings were read from, packed for another machine."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.config.catalogue import UserFiles

MAX_BYTES = 20 * 2**20


class Shipment(NamedTuple):
    """The files lie as they do here, so every relative path holds."""

    files: dict[str, bytes]
    folder: str  # Among them, the one that stands for the current folder.
    moved: dict[str, str]  # For each absolute path that was typed, the relative one that takes its place.


def pack(read: Sequence[UserFiles]) -> Shipment:
    rules = {typed: file for files in read for typed, file in files.rules.items()}
    games = [game for files in read for game in files.games]
    sources = {Path(typed): file for typed, file in rules.items()}
    sources |= {file: file for files in read for file in (*files.presets, *(game.path for game in files.games))}
    if sum(file.expanduser().stat().st_size for file in sources.values()) > MAX_BYTES:
        raise InputError(f"a job takes at most {MAX_BYTES // 2**20} MB of files along.")
    contents = {_absolute(path): file.expanduser().read_bytes() for path, file in sources.items()}
    # A game goes with all that it uses from other files.
    contents |= {_absolute(game.path): game.source.encode() for game in sorted(games, key=lambda one: len(one.source))}
    for game in games:
        if game.named_in and _is_absolute(game.written):
            raise InputError(f"game: {printable(game.written)}: for a job, give its path from its YAML file's folder.")
    typed = [*rules, *(game.written for game in games if not game.named_in and game.path == Path(game.written))]
    root = os.path.commonpath([Path.cwd(), *(path.parent for path in contents)])
    files = {os.path.relpath(path, root): content for path, content in contents.items()}
    return Shipment(files, os.path.relpath(".", root), {path: relative(path) for path in typed if _is_absolute(path)})


def relative(path: str | os.PathLike[str]) -> str:
    return f"./{os.path.relpath(_absolute(path))}"


def _absolute(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.normpath(Path(path).expanduser().absolute()))


def _is_absolute(path: str) -> bool:
    return path.startswith(("/", "~"))
