"""Python's values as overrides. They are validated as the command line's are, and only a command spells them out."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TypeAlias, TypedDict

from oial_dist.base.errors import InputError, suggest
from oial_dist.base.safe_text import without_interpolation
from oial_dist.config.keys import flatten, shown, with_leaves
from oial_dist.config.overrides import MAX_POINTS, Assignment, Override, Word, quoted
from oial_dist.games import Variant, parse_variant

# A preset's name, a file's path, a function with `@game`, or fields such as {"deck": {"ranks": 8}}.
Rules: TypeAlias = str | os.PathLike[str] | Callable[..., int] | Mapping[str, object] | Variant
_Plain: TypeAlias = "str | list[_Plain] | dict[str, _Plain] | None"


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


def override(key: str, value: object) -> Override:
    plain = _plain(value)
    return Override(f"{key}={_typed(plain)}", key, [_assigning(key, plain)], 1, False)


def sweeping(key: str, values: Iterable[object]) -> Override:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{key}: give a list of values to sweep over, not {values!r}.")
    choices = list(map(_plain, islice(values, MAX_POINTS + 1)))
    if not 0 < len(choices) <= MAX_POINTS:
        raise InputError(f"{key}: a sweep takes from 1 to {MAX_POINTS:,} values.")
    listed = _typed(choices)[1:-1]
    text = listed if None in choices else f"choice({listed})"  # Hydra's `choice` takes no null.
    if isinstance(values, range):
        text = f"range({values.start},{values.stop},{values.step})"
    return Override(f"{key}={text}", key, [_assigning(key, one) for one in choices], len(choices), True)


def _plain(value: object) -> _Plain:
    if value is None:
        return None
    if callable(value):
        from oial_dist.games.function.live import define

        return define(value).code.game
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(_plain, value))
    return str(os.fspath(value) if isinstance(value, os.PathLike) else value)


def _assigning(key: str, value: _Plain) -> Assignment:
    """A `${...}` in Python's text names nothing."""
    return Assignment("", key, with_leaves(value, lambda text: text and without_interpolation(text)))


def _typed(value: _Plain) -> str:
    """As it would be typed after KEY=."""
    return shown(value, partial(quoted, among_others=not isinstance(value, str)))


def rules_words(rules: Rules) -> list[Word]:
    if isinstance(rules, Variant):
        return [*rules.overrides()]
    if isinstance(rules, Mapping):
        fields = dict(rules)
        if fields.pop("code", None):
            parse_variant(rules)  # The game of a past run becomes known by its name, but not trusted.
        return [override(*field) for field in flatten(fields, "rules.").items()]
    if isinstance(rules, os.PathLike):
        # A Path is a file, even where its text would pass for a preset's name.
        return [override("rules", os.path.join(".", rules))]  # noqa: PTH118 - Path would drop the dot.
    return [override("rules", rules)]


def words_of(rules: Rules | None, options: Options, **keys: object) -> list[Word]:
    """`until_wins` stands for the key `until.wins`. A key that is None is left to its default."""
    for name in options:
        if name not in Options.__annotations__:
            raise InputError(f"{name}: no such option. {suggest(name, Options.__annotations__)}")
    others, keys = options.get("overrides") or (), keys | {key: options.get(key) for key in _KEYS if key in options}
    given = [override(key.replace("_", "."), value) for key, value in keys.items() if value is not None]
    return [*([] if rules is None else rules_words(rules)), *given, *([others] if isinstance(others, str) else others)]
