"""From a user's file, or `-` for standard input, to text with plain line ends, a block at a time."""

import codecs
import csv
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from charset_normalizer import from_bytes

from oial_dist.base.errors import InputError, line_error
from oial_dist.base.safe_text import printable

Source = str | os.PathLike[str]
Line = tuple[int, str]  # Its number and its text.

MAX_LINE = 100_000

_BLOCK = 1 << 16
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\ufe0e\ufe0f\u200b-\u200f\u2060\u00ad]")
# Among all the world's encodings, a file of digits and suit symbols has too few words to tell its own.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# A block may end in the middle of a character. This stops where one begins, in each of those encodings.
_WHOLE_CHARACTERS = re.compile(rb"(?:....)*(?=[^\x80-\xbf\xdc-\xdf][^\xdc-\xdf])|", re.S)
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a document or a zip archive. Save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "an Office file. Save it as CSV or plain text",
    b"{\\rtf": "rich text. Save it as plain text",
    b"%PDF": "a PDF. Copy its text into a plain text file",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"PAR1": "a Parquet file. Save it as CSV",
}


def as_seen(text: str) -> str:
    """Without colour codes, emoji selectors and other marks that do not show, and with plain digits and spaces."""
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", text))


def name_of(path: Source) -> str:
    """What messages call the file."""
    return "standard input" if path == "-" else printable(os.fspath(path))


def blocks(path: Source) -> Iterator[str]:
    """The text in pieces of bounded size, whatever its encoding and however long its lines."""
    not_text = InputError(f"{name_of(path)}: this is not a text file, or its encoding is unclear. Save it in UTF-8.")
    try:
        opened = nullcontext(sys.stdin.buffer) if path == "-" else Path(path).expanduser().open("rb")
    except OSError as error:
        raise InputError(f"{name_of(path)}: {(error.strerror or 'cannot be read').lower()}.") from None
    with opened as stream:
        block = stream.read(_BLOCK)
        for signature, kind in _NOT_TEXT.items():
            if block.startswith(signature):
                raise InputError(f"{name_of(path)}: this file is {kind}.")
        sample = block if len(block) < _BLOCK else _WHOLE_CHARACTERS.findall(block)[0]
        if (match := from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()) is None:
            raise not_text
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(match.encoding)("replace"), translate=True)
        while block:
            if "\0" in (text := decoder.decode(block, final=len(block) < _BLOCK)):
                raise not_text
            # Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
            yield text.replace("\ufeff", "").replace("\x1a", "")
            block = stream.read(_BLOCK) if len(block) == _BLOCK else b""


def read_text(path: Source, limit: int) -> str:
    """The whole text, which is refused as soon as it passes `limit` characters."""
    text = ""
    for block in blocks(path):
        if len(text := text + block) > limit:
            raise InputError(f"{name_of(path)}: the file is too large. The limit is {limit:,} characters.")
    return text


def lines(text: Iterable[str], name: str) -> Iterator[Line]:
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


def cells(line: str, delimiter: str) -> list[str]:
    """One line of CSV, or of its kin, without quotes and padding."""
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip().strip("'*`") for cell in row]
