"""Errors are written for the command line. Python's callers read them with arguments in place of flags."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from oial_dist.base.errors import OialError

# The flags that are arguments here, each with the space before its value if a value follows.
_FLAG = re.compile(
    r"(?<!\S)--(config-dir|decks|games|histogram|judge|name|output|partial|per-week|program|timeout|title|wins|years"
    r"|colour|columns|panel|x|y)\b( (?=[-0-9N]|.*: ))?"
)


@contextmanager
def naming_arguments() -> Iterator[None]:
    """Under this, an error says `per_week=0` where the command line says `--per-week 0`."""
    try:
        yield
    except OialError as error:
        told, *command = re.split(r"(?=\boial )", str(error), maxsplit=1)  # A command to type keeps its flags.
        told = _FLAG.sub(lambda flag: flag[1].replace("-", "_") + ("=" if flag[2] else ""), told)
        error.args = ("".join([told, *command]),)
        raise
