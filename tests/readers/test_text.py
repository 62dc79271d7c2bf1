import io
import sys

import pytest

from oial_dist.base.errors import InputError
from oial_dist.readers.text import MAX_LINE, blocks, lines, printable, read_text

TEXT = "café – 10\nsecond line\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding, ending):
    # Long enough for characters and line ends to straddle blocks.
    (tmp_path / "f").write_bytes((TEXT * 9001).replace("\n", ending).encode(encoding))
    assert read_text(tmp_path / "f", 10**6) == TEXT * 9001


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("start", ["", "a", "ab", "abc", "AS KD\n" * 12_000], ids=len)
def test_suit_symbols_may_straddle_the_first_block_or_follow_it(tmp_path, encoding, start):
    text = start + "🂡 K♠ 10♦\n" * 6000
    (tmp_path / "f").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "f", 10**6) == text


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert read_text("-", 100) == TEXT


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"PK\x03\x04...", "spreadsheet"), (b"\x1f\x8b...", "compressed"), (b"some\0thing binary", "not a text file")],
)
def test_other_kinds_of_file_are_named(tmp_path, content, cause):
    (tmp_path / "f").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "f", 100)


def test_missing_files_and_folders_are_bad_input(tmp_path):
    with pytest.raises(InputError, match="nothing: no such file"):
        read_text(tmp_path / "nothing", 100)
    with pytest.raises(InputError, match="is a directory"):
        read_text(tmp_path, 100)


def test_limits_are_stated(tmp_path):
    (tmp_path / "f").write_text("short\n" + "x" * (MAX_LINE + 1))
    with pytest.raises(InputError, match="limit is 1,000 characters"):
        read_text(tmp_path / "f", 1000)
    with pytest.raises(InputError, match="line 2: the line is too long"):
        list(lines(blocks(tmp_path / "f"), "f"))


def test_lines_are_numbered_across_blocks():
    assert list(lines(["a\nb", "c\n\n", "d"], "f")) == [(1, "a"), (2, "bc"), (3, ""), (4, "d")]


def test_messages_hold_no_terminal_codes():
    assert printable("\x1b[2Jhello\n", 8) == "\\x1b[2Jhell…"
