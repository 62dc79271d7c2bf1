"""Cards that show whether a function reads them as numbers from 0 to 51. Scores come from plain codes alone."""

from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, Self

ADVICE = "A card is not a number from 0 to 51. Read it with rank(card) and suit(card)"


class Refusal(BaseException):
    """The function's own `except Exception` must not catch it, and no other may hide it."""

    latest: ClassVar["Refusal | None"] = None

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        Refusal.latest = self


def _refuse(*_: object) -> NoReturn:
    raise Refusal(f"this does sums with a card. {ADVICE}")


def _compared(name: str) -> Callable[["Dealt", Any], Any]:
    compare = getattr(int, name)

    def method(card: "Dealt", other: Any) -> Any:
        # A number that no card has may stand for none.
        if type(other) is not Dealt and isinstance(other, int | float) and 0 <= other < len(CARDS):
            raise Refusal(f"this compares a card with {other}. {ADVICE}, and write None for no card")
        return compare(card, other)

    return method


class Dealt(int):
    """It can be compared with other cards, and serve as a key or as a place in a list."""

    __slots__ = ()
    shift: ClassVar[int] = 0  # Plain numbers that stand for cards are their codes, shifted left by so much.

    __hash__ = int.__hash__
    __eq__, __ne__, __lt__ = _compared("__eq__"), _compared("__ne__"), _compared("__lt__")
    __le__, __gt__, __ge__ = _compared("__le__"), _compared("__gt__"), _compared("__ge__")
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __divmod__ = __pow__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rdivmod__ = _refuse
    __and__ = __or__ = __xor__ = __rand__ = __ror__ = __rxor__ = __lshift__ = __rshift__ = _refuse
    __neg__ = __invert__ = __abs__ = _refuse

    def __bool__(self) -> bool:
        if self is CARDS[0]:
            raise Refusal("this asks whether a card is true, and the ace of clubs is 0. Write `is not None`")
        return True

    def __copy__(self, _copies: object = None) -> Self:
        return self

    __deepcopy__ = __copy__


class Renumbered(int):
    """For an array, in which a card cannot refuse anything. Only its number differs from the code's."""

    def __hash__(self) -> int:
        return self >> Dealt.shift

    def __repr__(self) -> str:
        return str(self >> Dealt.shift)


CARDS = tuple(map(Dealt, range(64)))
