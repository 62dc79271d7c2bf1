"""The user's file and function, as Python runs them."""

import io
import random
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import Any

from oial_dist.base.errors import OialError
from oial_dist.base.safe_text import printable
from oial_dist.games.function.code import MODULE
from oial_dist.games.function.dealt import ADVICE, CARDS, Dealt, Refusal
from oial_dist.games.function.describing import named_numbers, thawed
from oial_dist.games.function.guest.confining import Confinement, is_users
from oial_dist.games.function.guest.protocol import IN_PYTHON, Blackboard, FaultError, Terms

FILE = f"/{MODULE}.py"
CHANCE = (
    "A score must follow from the cards, with nothing kept from an earlier deal. They are shuffled already, and for "
    "more chance you can seed a generator with them: chance = random.Random(str(cards))"
)

_DEEPEST = 5000  # Calls. Compiled code gives up long before.


class Impatience(BaseException):
    """The function's own `except Exception` must not catch it."""


class Script:
    def __init__(self, text: str, path: Path, confinement: Confinement) -> None:
        self.text, self._path, self.confinement = text, path, confinement
        self.name = ""  # Of the game.
        self.load()

    def load(self) -> None:
        """Run the file and its neighbours anew, which undoes whatever deals have left in them."""
        for name in self.confinement.users_modules():
            del sys.modules[name]
        self.module = sys.modules[MODULE] = ModuleType(MODULE)
        self.module.__file__, sys.argv = str(self._path), [str(self._path)]
        self._run(lambda: exec(compile(self.text, FILE, "exec", dont_inherit=True), vars(self.module)))
        self._run(self.confinement.check_libraries)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST))

    @property
    def function(self) -> Any:
        return vars(self.module)[self.name]

    def call(self, cards: Sequence[int], terms: Terms) -> Any:
        result = self._run(self.function, list(cards), **thawed(self.function, terms.arguments))
        if terms.measure is None:
            return result
        if terms.measure not in (numbers := named_numbers(result)):
            raise FaultError(f"{self.name} returned no number named {terms.measure}. Give every deal the same names")
        return numbers[terms.measure]

    def score_row(self, board: Blackboard, row: int, terms: Terms, is_guarded: bool = False) -> int:
        board.row, board.doing, board.calls = row, IN_PYTHON, board.calls + 1
        codes = board.decks[row * terms.cards : (row + 1) * terms.cards]
        given = self.call([CARDS[code] for code in codes] if is_guarded else codes, terms)
        if type(given) is int and 0 <= given <= terms.highest:
            return given
        if is_truth(given) and not terms.takes_truths:
            raise FaultError(
                f"{self.name} returned {given}, and it is not clear what that means here. Return only numbers, or "
                "write @game(win=1, higher_is_better=True) if True wins, or @game(win=0) if False wins"
            )
        if type(given) is Dealt:
            Refusal(f"{self.name} returned a card. {ADVICE}")
            raise FaultError(str(Refusal.latest))
        if not (is_truth(given) or (isinstance(given, Integral) and 0 <= int(given) <= terms.highest)):
            shown = "a huge number" if isinstance(given, int) and given.bit_length() > 64 else printable(repr(given))
            raise FaultError(f"{self.name} returned {shown}, and a score is a whole number from 0 to {terms.highest:,}")
        return int(given)

    def check_imports(self) -> None:
        self._run(self.confinement.check_imports, is_watched=False)

    def _run(self, work: Any, /, *given: object, is_watched: bool = True, **named: object) -> Any:
        Refusal.latest, self.confinement.is_watching = None, is_watched
        try:
            result = work(*given, **named)
            if Refusal.latest:
                raise Refusal.latest
            return result
        except Impatience:
            raise
        except BaseException as error:
            self.confinement.is_watching = False
            raise _fault(Refusal.latest or error) from None
        finally:
            self.confinement.is_watching = False


def _fault(error: BaseException) -> FaultError:
    problem = str(error) if isinstance(error, OialError | Refusal) else f"{type(error).__name__}: {error}"
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places: list[tuple[Any, Any]] = [place for place in frames if is_users(place[0])]
    if isinstance(error, SyntaxError) and is_users(error.filename or "<"):
        places, problem = [(error.filename, error.lineno or 1)], f"this is not valid Python: {error.msg}"
    elif isinstance(error, ModuleNotFoundError):
        problem += ". It must be installed on every node, or else lie beside the game and be imported at its top"
    elif isinstance(error, TypeError) and "game() takes 0 positional" in problem:
        problem = "@game takes named arguments in brackets, as in @game(win=0)"
    return FaultError(printable(problem, 300).rstrip(": ."), *(places[-1] if places else ()))


def is_truth(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy's too.


def shared_chance() -> object:
    """The state of the generators that any code may draw on."""
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), numpy and repr(numpy.get_state()[2:]) + numpy.get_state()[1].tobytes().hex()


def new_output() -> "io.TextIOWrapper[io.BytesIO]":
    return io.TextIOWrapper(io.BytesIO(), "utf-8", "replace", write_through=True)


@contextmanager
def quietly() -> Iterator[None]:
    with redirect_stdout(new_output()), redirect_stderr(new_output()):
        yield


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Raises Impatience, even if the function has caught it."""
    interruptions: list[Impatience] = []

    def interrupt(*_: object) -> None:
        interruptions.append(Impatience())
        raise interruptions[0]

    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        if interruptions:
            raise interruptions[0]
