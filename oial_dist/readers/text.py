"""From a user's file, or `-` for standard input, to text with plain line ends, a block at a time."""

import codecs
import csv
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from oial_dist.errors import InputError

Source = str | os.PathLike[str]

MAX_LINE = 100_000

_BLOCK = 1 << 16
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\ufe0e\ufe0f\u200b-\u200f\u2060\u00ad]")
# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip archive. Save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "an Office file. Save it as CSV or plain text",
    b"{\\rtf": "rich text. Save it as plain text",
    b"%PDF": "a PDF. Copy its text into a plain text file",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"PAR1": "a Parquet file. Save it as CSV",
}


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


# Bytes that are not UTF-8 can show up anywhere in a stream, so they are decoded where they are met.
codecs.register_error("oial_cp1252", _as_windows_text)


def printable(text: str, most: int = 200) -> str:
    """Users' text cut to fit a one-line message, with nothing in it that a terminal would obey."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:most])
    return shown + "…" * (len(text) > most)


def as_seen(text: str) -> str:
    """Without colour codes, emoji selectors and other marks that do not show, and with plain digits and spaces."""
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", text))


def name_of(path: Source) -> str:
    """What messages call the file."""
    return "standard input" if path == "-" else printable(os.fspath(path))


def _open(path: Source) -> AbstractContextManager[BinaryIO]:
    if path == "-":
        return nullcontext(sys.stdin.buffer)
    try:
        return Path(path).expanduser().open("rb")
    except OSError as error:
        raise InputError(f"{name_of(path)}: {(error.strerror or 'cannot be read').lower()}.") from None


def _decoder(head: bytes, name: str) -> codecs.IncrementalDecoder:
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise InputError(f"{name}: this file is {kind}.")
    encoding = next((encoding for mark, encoding in _MARKS.items() if head.startswith(mark)), None)
    if encoding is None and head.count(0) > len(head) // 4:
        # UTF-16 without a mark: the high byte of every ASCII character is zero.
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    if encoding is None:
        return codecs.getincrementaldecoder("utf-8")("oial_cp1252")
    return codecs.getincrementaldecoder(encoding)("replace")


def blocks(path: Source) -> Iterator[str]:
    """The text in pieces of bounded size, whatever its encoding and however long its lines."""
    with _open(path) as stream:
        block = stream.read(_BLOCK)
        decoder = io.IncrementalNewlineDecoder(_decoder(block, name_of(path)), translate=True)
        while True:
            last = len(block) < _BLOCK
            text = decoder.decode(block, last)
            if "\0" in text:
                raise InputError(f"{name_of(path)}: this is not a text file. Save it as plain text in UTF-8.")
            # Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
            yield text.replace("\ufeff", "").replace("\x1a", "")
            if last:
                return
            block = stream.read(_BLOCK)


def read_text(path: Source, limit: int) -> str:
    """The whole text, which is refused as soon as it passes `limit` characters."""
    pieces, size = [], 0
    for block in blocks(path):
        size += len(block)
        if size > limit:
            raise InputError(f"{name_of(path)}: the file is too large. The limit is {limit:,} characters.")
        pieces.append(block)
    return "".join(pieces)


def lines(text: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """The lines in blocks of text, numbered from 1."""
    number, unfinished = 0, ""
    for block in text:
        *finished, unfinished = pieces = (unfinished + block).split("\n")
        if len(longest := max(pieces, key=len)) > MAX_LINE:
            where = number + 1 + pieces.index(longest)
            raise line_error(name, where, f"the line is too long. The limit is {MAX_LINE:,} characters")
        yield from enumerate(finished, number + 1)
        number += len(finished)
    if unfinished:
        yield number + 1, unfinished


def line_error(name: str, line: int, fault: str) -> InputError:
    return InputError(f"{name}, line {line}: {fault}.")


def cells(line: str, delimiter: str) -> list[str]:
    """One line of CSV, or of its kin, without quotes and padding."""
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip().strip("'*`") for cell in row]
