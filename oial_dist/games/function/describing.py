"""What a function that is marked as a game says of itself, and the fields that its arguments make."""

import inspect
import re
import typing
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from types import FunctionType
from typing import Any

from oial_dist.base.errors import InputError
from oial_dist.games.fields import Field, spelt, whole
from oial_dist.games.function.declaring import declared
from oial_dist.games.function.kept import Description

_TAKEN = ("deck", "name", "game", "games", "code", "defaults")
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_LARGEST = 10**18 - 1
_MOST_ITEMS = 256


def describe(function: Any, name: str, place: str) -> Description:
    if not (told := declared(function)):
        raise InputError(f"{name} is not a game. Put @game(win=0) above its `def`.")
    parameters = list(inspect.signature(function).parameters.values())
    if not parameters or parameters[0].kind > inspect.Parameter.POSITIONAL_OR_KEYWORD:
        raise InputError(f"{place}: the first argument of {name} must be the cards.")
    choices = {one.name: options for one in parameters[1:] if (options := _choices(function, one.annotation))}
    for one in parameters[1:]:
        problem = objection(one.name, frozen(one.default))
        if one.kind not in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY) or one.default is one.empty:
            problem = "needs a name and a default, since it is a field of the rules"
        elif one.default not in choices.get(one.name, [one.default]):
            problem = "has a default that is not among its choices"
        if problem:
            raise InputError(f"{place}: the argument {one.name} {problem}.")
    return Description(name, told, function.limits, {one.name: frozen(one.default) for one in parameters[1:]}, choices)


def _choices(function: FunctionType, annotation: object) -> tuple[object, ...]:
    with suppress(Exception):  # An annotation need not mean anything.
        hint = eval(annotation, function.__globals__) if isinstance(annotation, str) else annotation
        if typing.get_origin(hint) is typing.Literal:
            return tuple(one for one in typing.get_args(hint) if one is None or type(one) in (str, int, bool))
    return ()


def objection(name: str, default: object) -> str | None:
    """Why this cannot be a field. Its default must read back from the way in which it is typed."""
    if name in _TAKEN or not re.fullmatch("[a-z_][a-z0-9_]*", name):
        return f"needs another name: one in small letters that is none of {', '.join(_TAKEN)}"
    with suppress(ValueError):
        if default is None or repr(field_of(default).parse(default)) == repr(default):
            return None
    return "must be True or False, a number, one word or a list of whole numbers"


def named_numbers(result: Any) -> Mapping[Any, object]:
    """Those of a dict or a named tuple. Any other result has none."""
    if isinstance(result, tuple) and hasattr(result, "_fields"):
        return dict(zip(result._fields, result, strict=True))
    return result if isinstance(result, dict) else {}


def frozen(value: object) -> object:
    return tuple(value) if isinstance(value, list) else value


def thawed(function: FunctionType, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Fields are kept as tuples, but one whose default is a list must be a list, and a new one for each deal."""
    lists = _list_fields(function)
    return {name: list(value) if name in lists else value for name, value in arguments.items()}


@lru_cache(maxsize=8)
def _list_fields(function: FunctionType) -> set[str]:
    return {one.name for one in inspect.signature(function).parameters.values() if isinstance(one.default, list)}


def field_of(default: object, choices: Collection[object] = ()) -> Field:
    """It takes its choices, or else values of its default's type. None stands for a whole number that is not given."""
    options = {spelt(one): one for one in choices if one is not None}

    def number(value: object) -> object:
        try:
            return whole(0, -_LARGEST, _LARGEST, "").parse(value)
        except ValueError:
            raise ValueError("give whole numbers" if isinstance(default, tuple) else "give a whole number") from None

    def parse(value: object) -> object:
        text = spelt(value).strip()
        if options:
            return _require(text in options, f"one of {', '.join(options)}") and options[text]
        if isinstance(default, tuple):
            items = re.findall(r"[^\s,;\[\]()]+", text)
            return _require(len(items) <= _MOST_ITEMS, f"at most {_MOST_ITEMS} numbers") and tuple(map(number, items))
        if isinstance(default, bool):
            return _require(text.lower() in _TRUTHS, "true or false") and _TRUTHS[text.lower()]
        if isinstance(default, float):
            return _require(re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?", text), "a number") and float(text)
        if isinstance(default, str):
            return _require(text == default == "" or re.fullmatch(r"[\w.+-]{1,100}", text), "one word") and text
        return number(value)

    return Field(default, "", parse, options)


def _require(holds: object, allowed: str) -> bool:
    if not holds:
        raise ValueError(f"give {allowed}")
    return True
