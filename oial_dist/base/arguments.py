"""Naming an argument in a message as its giver wrote it: `--per-week 0` in a shell, and `per_week=0` in Python."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from oial_dist.base.safe_text import printable

_IS_FROM_PYTHON = ContextVar("is_from_python", default=False)


@contextmanager
def called_from_python() -> Iterator[None]:
    token = _IS_FROM_PYTHON.set(True)
    try:
        yield
    finally:
        _IS_FROM_PYTHON.reset(token)


def argument(name: str, value: object = None) -> str:
    """`name` is the one in Python."""
    named, joint = (name, "=") if _IS_FROM_PYTHON.get() else (f"--{name.replace('_', '-')}", " ")
    return named if value is None else f"{named}{joint}{printable(str(value))}"
