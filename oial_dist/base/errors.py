"""The failures that users are told about in one line, each with its exit status."""

import difflib
from collections.abc import Iterable, Sequence


class OialError(Exception):
    """Any failure whose message is meant for the user."""

    exit_status = 3


class CheckError(OialError):
    """Two things that must agree do not: a result cannot be trusted."""

    exit_status = 1


class MiscompiledError(CheckError):
    """Compiled code does not score as the user's function does. Python can play the games instead."""

    def __init__(self, reason: str, *games: str) -> None:
        super().__init__(reason)
        self.games = games


class InputError(OialError, ValueError):
    """The request is wrong. The message names the value and what is allowed."""

    exit_status = 2


class RunError(OialError):
    """The request is sound, but the work could not be finished."""

    exit_status = 3


class TooLargeError(RunError):
    """A search in plain Python has run out of room. Only the compiled search can say what becomes of the deal."""


def line_error(name: str, line: int, fault: str) -> InputError:
    """Line 0 is the whole file."""
    return InputError(f"{name}, line {line}: {fault}." if line else f"{name}: {fault}.")


def suggest(unknown: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid names nearest to `unknown`, or all of them when none is near."""
    names = list(valid)
    nearest = difflib.get_close_matches(unknown.lower(), names, n=3)
    return f"Did you mean {' or '.join(nearest)}?" if nearest else f"Choose from {', '.join(names)}."


def join(phrases: Sequence[str], most: int = 4) -> str:
    """`a, b and c` for a message, or `a, b, c and 7 more`."""
    if len(phrases) > most:
        phrases = [*phrases[: most - 1], f"{len(phrases) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))
