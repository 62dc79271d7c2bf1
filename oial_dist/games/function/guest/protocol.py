"""What a guest and its host share."""

import ctypes
import mmap
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from oial_dist.cards import MAX_CARDS

MOST_ROWS = 2**13
PREPARING, IN_PYTHON, COMPILED = range(3)


class Blackboard(ctypes.Structure):
    """Memory that both see: the deals to play, their scores, and which one is in play."""

    _fields_ = (
        ("row", ctypes.c_int64),
        ("doing", ctypes.c_int64),
        ("calls", ctypes.c_int64),  # Of the function in Python, which may be for one row.
        ("scores", ctypes.c_uint16 * MOST_ROWS),
        ("decks", ctypes.c_uint8 * (MOST_ROWS * MAX_CARDS)),
    )

    @classmethod
    def in_folder(cls, folder: Path) -> "Blackboard":
        with (folder / "board").open("a+b") as file:
            file.truncate(ctypes.sizeof(cls))
            return cls.from_buffer(mmap.mmap(file.fileno(), 0))


class Terms(NamedTuple):
    arguments: Mapping[str, object]
    cards: int  # In a deal.
    highest: int
    takes_truths: bool  # Whether it is clear what True and False mean as scores.
    measure: str | None = None  # The name of the score, among several numbers.


class FaultError(Exception):
    """Something is wrong with the game. With no line, the game's `def` is meant."""

    def __init__(self, problem: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(problem, file, line)
        self.problem, self.file, self.line = problem, file, line


class DifferenceError(Exception):
    """Compiled code and Python have given the board's row two scores."""


class Speed(NamedTuple):
    seconds: float  # For a deal in compiled code.
    share_left: float  # To Python.
    setback: tuple[str, str, int] | None  # The commonest cause of that, with its file and line.
