"""From the text of a file to a game. The file is run where it lies, and then with only what was kept of it."""

import ast
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from oial_dist.base.errors import InputError
from oial_dist.cards import Card, Deck
from oial_dist.cards.deal import shuffled
from oial_dist.engines.translating.routines import own_nodes
from oial_dist.games.function.code import MODULE, Code
from oial_dist.games.function.dealt import ADVICE
from oial_dist.games.function.declaring import HIGHEST_SCORE, Limits
from oial_dist.games.function.guest.protocol import FaultError
from oial_dist.games.function.guest.python import CHANCE
from oial_dist.games.function.host import Host, StoppedError, host_of
from oial_dist.games.function.kept import MAX_CHARACTERS, Description, Inputs, Kept

_TRIAL_DEALS = 24
_TRIAL_LIMITS = Limits(seconds=3)  # The default fields and deck may not be those that the game is meant for.
_SEEDS_NUMPY = re.compile(r"(?:default_rng|RandomState|random\.seed)\(")
_MAKES_A_SET = re.compile(r"\b(?:frozen)?set\(|(?<![\w'\"])\{[^:{}]+}")

_self_contained: dict[tuple[str, str | None], Kept] = {}


@cache
def trial_deals(deck: Deck = Deck(), count: int = _TRIAL_DEALS) -> list[bytes]:  # noqa: B008
    return [bytes(card.code for card in shuffled(deck, 0, index)) for index in range(count)]


def discover(draft: Code, home: Path | Inputs, name: str | None) -> Kept:
    """`draft` has the text, and `home` is its path or the files that it brings."""
    if kept := _self_contained.get((draft.source, name)):
        return kept
    try:
        kept, outcomes = _tried_in_place(draft, home, name)
        draft = Code(kept.game, draft.source, draft.file, draft.places)
        if len(kept.source) > MAX_CHARACTERS:
            raise FaultError(f"with all that it uses, the game is over {MAX_CHARACTERS:,} characters")
        with suppress(StoppedError):
            _try_as_kept(kept, outcomes)
    except FaultError as fault:
        end = "" if "The deal is" in fault.problem else "."
        raise InputError(f"{draft.place(fault.line, fault.file or MODULE)}: {fault.problem}{end}") from None
    if not any(kept.inputs):
        _self_contained[draft.source, name] = kept
    return kept


def _tried_in_place(draft: Code, home: Path | Inputs, name: str | None) -> tuple[Kept, list[object]]:
    host, outcomes = Host(hash_seed=1), []
    try:
        host.ask("load_in_place", draft.source, home, str(Path.cwd()), sys.path)
        description, inputs = host.ask("choose", name, draft.file.removesuffix(f":{name}"))
        with suppress(StoppedError):
            outcomes = host.ask("trial", trial_deals(), limits=_TRIAL_LIMITS)
            description, inputs = host.ask("findings")
            # In an array, a card cannot refuse to be read as a number.
            if "numpy" in inputs.libraries and not _SEEDS_NUMPY.search(draft.source):
                renumbered = host.ask("trial", trial_deals()[: len(outcomes)], True, limits=_TRIAL_LIMITS)
                pairs = zip(outcomes, renumbered, strict=False)
                if any(isinstance(one, int) and isinstance(other, int) and one != other for one, other in pairs):
                    line = _line_of(re.compile(r"array\("), draft.source)
                    raise FaultError(f"the score changes when the cards are numbered otherwise. {ADVICE}", None, line)
    finally:
        host.end()
    return Kept(draft.source, _with_its_win(description, draft.source, outcomes), inputs), outcomes


def _try_as_kept(kept: Kept, outcomes: Sequence[object]) -> None:
    """In another order, and with other hashes of strings."""
    deals = trial_deals()[: len(outcomes)]
    with host_of(kept, kept.game) as host:
        again = host.ask("trial", deals[::-1], limits=_TRIAL_LIMITS)
        for index, second in zip(reversed(range(len(deals))), again, strict=False):
            if not isinstance(first := outcomes[index], FaultError) and first != second:
                is_steady_here = host.ask("trial", [deals[index]], limits=_TRIAL_LIMITS) == [second]
                fault = second if isinstance(second, FaultError) else unsteady(kept, first, second, is_steady_here)
                cards = " ".join(str(Card.from_code(code)) for code in deals[index])
                raise FaultError(
                    f"{fault.problem}. The deal is game {index} of seed 0: {cards}", fault.file, fault.line
                )


def _with_its_win(description: Description, text: str, outcomes: Sequence[object]) -> Description:
    """True wins, unless `win=0` is written."""
    told, scores = description.told, [one for one in outcomes if isinstance(one, int)]
    if told.win == 0 or told.higher_is_better:
        return description
    functions = [node for node in ast.parse(text).body if getattr(node, "name", "") == description.name]
    returned = [
        node.value for function in functions[-1:] for node in own_nodes(function) if isinstance(node, ast.Return)
    ]
    says_true = bool in map(type, scores) or any(map(_is_a_truth, returned))
    if says_true and told.win in (None, 1) and all(type(one) is bool or one == 0 for one in scores):
        return description._replace(told=told._replace(win=1, higher_is_better=True, highest=1))
    is_yes_or_no = told.win == 1 and told.highest == HIGHEST_SCORE and len(scores) > 8 and max(scores) <= 1
    if told.win == told.highest or is_yes_or_no:
        raise FaultError(
            f"with win={told.win}, every deal would win, since lower scores win too. "
            "Write higher_is_better=True if they lose, and otherwise give the `highest` score",
            None,
            _line_of(re.compile(r"\bwin *="), text),
        )
    return description


def _is_a_truth(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Compare) or (isinstance(node, ast.Constant) and node.value is True)


def unsteady(kept: Kept, first: object, second: object, may_be_order: bool = True) -> FaultError:
    """Two processes have given one deal these scores."""
    problem = f"{kept.description.name} gave one deal two scores, {first} and {second}"
    if (
        may_be_order
        and not re.search(r"(?m)^[^#\n]*\brandom\b", kept.text)
        and (line := _line_of(_MAKES_A_SET, kept.text))
    ):
        advice = "The order of a set of text or of objects differs each time that Python starts, so sort this one"
        return FaultError(f"{problem}. {advice}", None, line)
    return FaultError(f"{problem}. {CHANCE}")


def _line_of(pattern: re.Pattern[str], text: str) -> int | None:
    return next((number for number, line in enumerate(text.split("\n"), 1) if pattern.search(line)), None)
