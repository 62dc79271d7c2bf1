"""The API's arguments. They become overrides, so Python and the command line accept and refuse the same things."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias, TypedDict

from oial_dist.base.errors import InputError, suggest
from oial_dist.config.keys import flatten
from oial_dist.config.overrides import quoted
from oial_dist.games import Variant, parse_variant

# A preset's name, a file's path, a function with `@game`, or fields such as {"deck": {"ranks": 8}}.
Rules: TypeAlias = str | os.PathLike[str] | Callable[..., int] | Mapping[str, object] | Variant


class Options(TypedDict, total=False):
    """Each is the command-line key of the same name, except the last three."""

    games: int | float | str
    seed: int | str
    target: int
    engine: str
    store: str | os.PathLike[str]
    cluster: str
    overrides: Sequence[str]  # Any other KEY=VALUE words.
    config_dir: str | os.PathLike[str]
    progress: bool  # Whether to show progress on stderr, as is the default.


_KEYS = ("games", "seed", "target", "engine", "store", "cluster")


def typed(value: object, among_others: bool = False) -> str:
    """A Python value as it would be typed after KEY=, or `among_others` in a list or a sweep."""
    if value is None:
        return "null"
    if callable(value):
        from oial_dist.games.function.live import define

        return quoted(define(value).code.game, among_others)
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}:{typed(item, among_others=True)}" for key, item in value.items()) + "}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return f"[{','.join(typed(item, among_others=True) for item in value)}]"
    return quoted(os.fspath(value) if isinstance(value, os.PathLike) else str(value), among_others)


def rules_words(rules: Rules) -> list[str]:
    if isinstance(rules, Variant):
        return rules.overrides()
    if isinstance(rules, Mapping):
        fields = dict(rules)
        if fields.pop("code", None):
            parse_variant(rules)  # The game of a past run becomes known by its name, but not trusted.
        return [f"{key}={typed(value)}" for key, value in flatten(fields, "rules.").items()]
    if isinstance(rules, os.PathLike):
        # A Path is a file, even where its text would pass for a preset's name.
        return [f"rules={typed(os.path.join('.', rules))}"]  # noqa: PTH118 - Path would drop the dot.
    return [f"rules={typed(rules)}"]


def option_words(options: Options) -> list[str]:
    for name in options:
        if name not in Options.__annotations__:
            raise InputError(f"{name}: no such option. {suggest(name, Options.__annotations__)}")
    others = options.get("overrides") or ()
    given = [f"{key}={typed(options.get(key))}" for key in _KEYS if options.get(key) is not None]
    return [*given, *([others] if isinstance(others, str) else others)]
