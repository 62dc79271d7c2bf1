"""The functions that ask a question and record its answer. A study that has none here gets one from its command."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Unpack, cast

from oial_dist import config
from oial_dist.api.recorded import (
    Comparison,
    Exact,
    Race,
    Rare,
    Result,
    Run,
    Sweep,
    Verification,
    Whereabouts,
    result_of,
)
from oial_dist.base.arguments import called_from_python
from oial_dist.base.errors import InputError
from oial_dist.config import Options, Rules, words_of
from oial_dist.readers.deck_arrays import Decks
from oial_dist.studies.commands import commands
from oial_dist.studies.registry import ask
from oial_dist.studies.request import Request
from oial_dist.studies.runner import conduct
from oial_dist.tracking.given_tags import parse_tags

Tags = Mapping[str, object] | None  # As `oial tag` gives them.


@called_from_python()
def _answer(
    kind: str, words: Sequence[config.Word], options: Options, tags: Tags, sweeps: bool = False, /, **arguments: object
) -> Any:
    launch = ask(Request(kind, words, arguments, options.get("config_dir"), sweeps, parse_tags(tags)))
    if launch.study.points and not sweeps:
        raise InputError(f"{launch.study.record.name}: call `sweep` for a sweep.")
    done = conduct(launch, options.get("progress", True))
    return result_of(done.run, Whereabouts.of(options), done.points)


def function_of(kind: str) -> Callable[..., Result]:
    """It takes the rules, the command's own arguments and the usual options."""
    declared = commands()[kind]

    @called_from_python()
    def function(rules: Rules | None = None, *, tags: Tags = None, **given: Any) -> Result:
        arguments = {one.name: one.read(given.pop(one.name, one.default)) for one in declared.options}
        stop_rules = {name: given.pop(name) for name in ("until_wins", "until_precision") if name in given}
        options = cast("Options", given)
        return cast("Result", _answer(kind, words_of(rules, options, **stop_rules), options, tags, **arguments))

    function.__name__ = function.__qualname__ = kind
    function.__doc__ = f"{declared.summary.capitalize()}, as `oial {kind}` does."
    return function


def run(
    rules: Rules | None = None,
    *,
    until_wins: int | None = None,
    until_precision: float | None = None,
    by: Rules | None = None,
    tags: Tags = None,
    **options: Unpack[Options],
) -> Run:
    """Play many games of one variant, as `oial run` does. `by` adds the odds for each score of other rules."""
    words = words_of(rules, options, until_wins=until_wins, until_precision=until_precision)
    return cast("Run", _answer("run", words, options, tags, by=by))


def sweep(
    over: str | Mapping[str, Iterable[Any]],
    rules: Rules | None = None,
    *,
    until_wins: int | None = None,
    until_precision: float | None = None,
    by: Rules | None = None,
    tags: Tags = None,
    **options: Unpack[Options],
) -> Sweep:
    """Play a named sweep, or every combination of some keys' values: `{"rules.deck.ranks": range(4, 14)}`."""
    words = words_of(rules, options, until_wins=until_wins, until_precision=until_precision)
    return cast("Sweep", _answer("run", [*words, *_swept(over)], options, tags, True, by=by))


def _swept(over: str | Mapping[str, Iterable[Any]]) -> list[config.Word]:
    if isinstance(over, str):
        return [config.override("sweep", over)]
    return [config.sweeping(key, values) for key, values in over.items()]


def compare(
    *rules: Rules,
    all_pairs: bool = False,
    until_margin: float | str | None = None,
    on: str | None = None,
    tags: Tags = None,
    **options: Unpack[Options],
) -> Comparison:
    """Play variants on the same deals and hold each against the first, or with `all_pairs` against every other.

    With `until_margin`, each pair is played until it is decided `on` its "wins" or its "mean".
    """
    words, arguments = words_of(None, options, until_margin=until_margin), {"all_pairs": bool(all_pairs), "on": on}
    return cast("Comparison", _answer("compare", words, options, tags, variants=rules, **arguments))


def race(
    over: str | Mapping[str, Iterable[Any]],
    rules: Rules | None = None,
    *,
    aim: str | float = "best",
    top: int = 1,
    until_margin: float | str | None = None,
    on: str | None = None,
    tags: Tags = None,
    **options: Unpack[Options],
) -> Race:
    """Find the `top` points of a sweep, as `oial race` does. `aim` is "best", "worst", or odds such as "1/365"."""
    words = [*words_of(rules, options, until_margin=until_margin), *_swept(over)]
    return cast("Race", _answer("race", words, options, tags, aim=str(aim), top=top, on=on))


def exact(rules: Rules | None = None, *, tags: Tags = None, **options: Unpack[Options]) -> Exact:
    """Count every deal of a small deck, or give a matching game's law, as `oial exact` does."""
    return cast("Exact", _answer("exact", words_of(rules, options), options, tags))


def rare(
    rules: Rules | None = None,
    *,
    until_precision: float | None = None,
    ladder: bool = False,
    tags: Tags = None,
    **options: Unpack[Options],
) -> Rare:
    """Estimate the chance of a win however small it is, and with `ladder` that of every score, as `oial rare` does."""
    words = words_of(rules, options, until_precision=until_precision)
    return cast("Rare", _answer("rare", words, options, tags, ladder=bool(ladder)))


def verify(
    rules: Rules | None = None,
    *,
    program: str | Callable[[list[Any]], int] | None = None,
    histogram: str | os.PathLike[str] | Mapping[Any, float] | None = None,
    columns: str | None = None,
    odds: str | float | None = None,
    decks: str | os.PathLike[str] | Decks | None = None,
    judge: bool = False,
    name: str | None = None,
    timeout: float | None = None,
    tags: Tags = None,
    **options: Unpack[Options],
) -> Verification:
    """Check a program or function, games by score, odds, a shuffle's decks, or else our engines, as `oial verify` does.

    A failure is a verdict, and raises nothing. `games` is the command's `--games`.
    """
    given = {"program": program, "histogram": histogram, "columns": columns, "decks": decks, "judge": bool(judge)}
    given |= {"odds": odds, "name": name, "timeout": timeout, "games": options.pop("games", None)}
    return cast("Verification", _answer("verify", words_of(rules, options), options, tags, **given))
