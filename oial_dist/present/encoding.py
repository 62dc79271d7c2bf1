"""Output on a stream that lacks some of our characters, such as an ASCII one."""

import codecs
import re
import unicodedata
from typing import TextIO

_STAND_INS = str.maketrans("×÷−–", "x/--")


def is_unicode(stream: TextIO) -> bool:
    return "utf" in (stream.encoding or "utf-8").lower()


def spell_out_on(stream: TextIO) -> None:
    """Have the stream write `8 x 10^67`, or an escape, where it would fail. A question mark would lose the number."""
    if hasattr(stream, "reconfigure") and stream.errors in ("strict", "surrogateescape"):
        stream.reconfigure(errors=__name__)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", error.object[error.start : error.end])
    spelled = unicodedata.normalize("NFKC", lacking).translate(_STAND_INS)
    return spelled.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error(__name__, _spell_out)
