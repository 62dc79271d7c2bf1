"""What a user imports to write a game as a function."""

from collections.abc import Callable
from types import FunctionType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from oial_dist.base.errors import InputError
from oial_dist.games.function.dealt import Dealt

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

HIGHEST_SCORE = 2**16 - 1

_RANKS, _SUITS = [code % 16 + 1 for code in range(64)], [code // 16 for code in range(64)]

Highest = int | Literal["cards"]
Function = TypeVar("Function", bound=Callable[..., int])
Cards = TypeVar("Cards", int, "NDArray[np.integer[Any]]")


class Declared(NamedTuple):
    win: int | None = None
    unit: str = "points"
    higher_is_better: bool = False
    highest: Highest | dict[str, Highest] = HIGHEST_SCORE


class Limits(NamedTuple):
    """For one deal."""

    seconds: float = 120
    megabytes: int = 4096


def game(
    *,
    win: int | None = None,
    unit: str = "points",
    higher_is_better: bool = False,
    highest: Highest | dict[str, Highest] = HIGHEST_SCORE,
    seconds: float = Limits().seconds,
    megabytes: int = Limits().megabytes,
) -> Callable[[Function], Function]:
    """Mark a function from a deal to its score as a game. Its other arguments become the fields of the rules.

    `win` is the score, or better, that wins: 0 unless told. `highest` is a score that no deal can pass, or "cards"
    for the size of the deck. Giving it narrows the interval of the mean. For several named numbers it may be a dict.
    A deal that takes more than `seconds` or `megabytes` ends the run.
    """
    top = highest if type(highest) is int else HIGHEST_SCORE
    tops = highest.values() if isinstance(highest, dict) else [highest]
    are_tops = all(one == "cards" or (type(one) is int and 0 < one <= HIGHEST_SCORE) for one in tops)
    for is_wrong, message in (
        (not are_tops, 'highest is 1 to 65535, or "cards"'),
        (win is not None and not (type(win) is int and 0 <= win <= top), f"win is a score from 0 to {top}"),
        (not (isinstance(unit, str) and unit.isprintable() and 0 < len(unit) <= 40), 'unit is a word, such as "cards"'),
        (type(higher_is_better) is not bool, "higher_is_better is True or False"),
        (
            higher_is_better and win is None and highest != "cards" and top == HIGHEST_SCORE,
            "say which score wins, as in win=10",
        ),
        (not (type(seconds) in (int, float) and 0 < seconds <= 10**6), "seconds is a number from above 0 to 1,000,000"),
        (not (type(megabytes) is int and 128 <= megabytes <= 2**20), "megabytes is a number from 128 to 1,048,576"),
    ):
        if is_wrong:
            raise InputError(f"@game: {message}.")

    def declare(function: Function) -> Function:
        if not isinstance(function, FunctionType) or hasattr(function, "__wrapped__") or "<" in function.__name__:
            raise InputError("@game must stand right above a `def`, as its only decorator.")
        vars(function).update(
            declared=Declared(win, unit, higher_is_better, highest), limits=Limits(seconds, megabytes)
        )
        return function

    return declare


def declared(value: object) -> Declared | None:
    """What `@game` said of a function, if it is one."""
    found = vars(value).get("declared") if isinstance(value, FunctionType) else None
    return found if isinstance(found, Declared) else None


def rank(card: Cards) -> Cards:
    """1 for an ace to 13 for a king, and 14 for a joker."""
    return _RANKS[card] if type(card) is Dealt else (card >> Dealt.shift & 15) + 1


def suit(card: Cards) -> Cards:
    """0 to 3 for clubs, diamonds, hearts and spades."""
    return _SUITS[card] if type(card) is Dealt else card >> 4 + Dealt.shift
