"""The version of the stored formats, and JSON documents that notice when they are changed."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from oial_dist.base.codec import from_json
from oial_dist.base.errors import CheckError, InputError
from oial_dist.store.files import Files, T

FORMAT = 1


class DamageError(Exception):
    """A file is not what was written. The message completes the sentence "FILE ..."."""


def refuse_newer(version: object, address: str) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{address} has format {version}, and this oial-dist reads up to format {FORMAT}. Upgrade oial-dist."
        )


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def seal(content: Any) -> bytes:
    document = {"format": FORMAT, "sha256": _content_digest(content), "content": content}
    return json.dumps(document, indent=1).encode() + b"\n"


def unseal(sealed: bytes, address: str) -> Any:
    try:
        document = json.loads(sealed)
        refuse_newer(document["format"], address)
        is_intact = document["format"] == FORMAT and document["sha256"] == _content_digest(document["content"])
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DamageError("is cut short or garbled") from None
    if not is_intact:
        raise DamageError("was changed after it was written")
    return document["content"]


def load(files: Files, path: str) -> Any:
    """The content of a sealed file. None if it is missing, and CheckError if it is damaged."""
    sealed = files.read(path)
    try:
        return None if sealed is None else unseal(sealed, files.address(path))
    except DamageError as damage:
        raise CheckError(f"{files.address(path)} {damage}.") from None


def load_if_sound(files: Files, path: str, kind: type[T], note: Callable[[str], None] | None = None) -> T | None:
    """None if it is missing, damaged or of another shape."""
    try:
        content = load(files, path)
    except CheckError as damage:
        if note:
            note(f"{damage} It is passed over.")
        return None
    with suppress(ValueError):
        return from_json(content, kind)
    return None


def load_all(files: Files, folder: str, kind: type[T], note: Callable[[str], None] | None = None) -> list[T]:
    """The sound ones of a folder's sealed files, in no order."""
    names = [entry.name for entry in files.entries(folder) if entry.name.endswith(".json") and entry.name[0] != "."]
    found = files.each(lambda name: load_if_sound(files, f"{folder}/{name}", kind, note), names)
    return [one for one in found if one is not None]


def _content_digest(content: Any) -> str:
    return digest(json.dumps(content, separators=(",", ":"), allow_nan=False).encode())
